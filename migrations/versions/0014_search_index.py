"""The log's search index, which starts empty and is filled by the running bot"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "search_progress",
        sa.Column("campaign_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("last_entry", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_search_progress"),
    )
    # On SQLite each campaign gets an FTS5 table of its own, when it is first indexed.
    if op.get_bind().dialect.name == "postgresql":
        op.create_table(
            "search_terms",
            sa.Column("campaign_id", sa.BigInteger(), nullable=False),
            sa.Column("entry", sa.BigInteger(), nullable=False),
            sa.Column("terms", TSVECTOR(), nullable=False),
            sa.PrimaryKeyConstraint("campaign_id", "entry", name="pk_search_terms"),
        )
        # Every search reads the whole list of pending insertions, so that is kept to 256 kB.
        op.execute("CREATE INDEX ix_search_terms ON search_terms USING gin (terms) WITH (gin_pending_list_limit = 256)")
