"""Holdings, scheduled events and what projects do when finished"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

NUMBER, TEXT = sa.BigInteger(), sa.Text()
# By table, its columns and the tables that some of them refer to.
TABLES: dict[str, tuple[dict[str, Any], dict[str, str]]] = {
    "holdings": ({"domain_id": NUMBER, "income": NUMBER, "upkeep": NUMBER, "name": TEXT}, {"domain_id": "domains"}),
    "scheduled": ({"first_turn": NUMBER, "last_turn": NUMBER, "effects": TEXT, "note": TEXT, "concerned": TEXT}, {}),
    "completions": ({"project_id": NUMBER, "effects": TEXT}, {"project_id": "projects"}),
}


def _key(table: str, ours: list[str], theirs: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(ours, theirs, "_".join(["fk", table, *ours]), initially="DEFERRED", deferrable=True)


def upgrade() -> None:
    for table, (columns, refers) in TABLES.items():
        op.create_table(
            table,
            sa.Column("campaign_id", NUMBER, nullable=False),
            sa.Column("id", NUMBER, autoincrement=False, nullable=False),
            *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()),
            _key(table, ["campaign_id"], ["campaigns.id"]),
            *(_key(table, ["campaign_id", name], [f"{to}.campaign_id", f"{to}.id"]) for name, to in refers.items()),
            sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{table}"),
        )
    op.create_index("ix_holdings_campaign_id_domain_id", "holdings", ["campaign_id", "domain_id"])
