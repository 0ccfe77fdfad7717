"""An index of the undone entries, which every close looks through"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    undone = sa.text("undone_by IS NOT NULL")
    op.create_index(
        "ix_entries_campaign_id_undone_by",
        "entries",
        ["campaign_id", "undone_by"],
        sqlite_where=undone,
        postgresql_where=undone,
    )
