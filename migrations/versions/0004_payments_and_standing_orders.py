"""Payments between domains, and standing orders"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _create(table: str, refers: dict[str, str], *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in refers),
        *columns,
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], f"fk_{table}_campaign_id", initially="DEFERRED", deferrable=True
        ),
        *(
            sa.ForeignKeyConstraint(
                ["campaign_id", name],
                [f"{other}.campaign_id", f"{other}.id"],
                f"fk_{table}_campaign_id_{name}",
                initially="DEFERRED",
                deferrable=True,
            )
            for name, other in refers.items()
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{table}"),
    )


def upgrade() -> None:
    _create(
        "payments",
        {"domain_id": "domains", "to_id": "domains"},
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("payer", "payee", "note")),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("turn", "amount")),
        sa.Column("monthly", sa.Boolean(), nullable=False),
    )
    _create(
        "standing_orders",
        {"member_id": "members", "character_id": "characters"},
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("slot", "text", "champion")),
    )
