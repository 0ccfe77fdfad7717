"""Major battles, and the dead who wait to be reported"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

NUMBER, TEXT, FLAG = sa.BigInteger(), sa.Text(), sa.Boolean()
# By table, its columns. One that ends in a question mark may be null.
TABLES: dict[str, dict[str, Any]] = {
    "battles": {"name": TEXT, "since": sa.DateTime(), "round": NUMBER, "open": FLAG, "units": TEXT, "edges": TEXT}
    | {"victor": TEXT, "spoils": TEXT, "audience": NUMBER, "channel_id?": NUMBER},
    "commanders": {"name": TEXT, "battle_id": NUMBER, "side": TEXT, "character_id?": NUMBER, "domain_id?": NUMBER},
    "plans": {"battle_id": NUMBER, "commander_id": NUMBER, "round": NUMBER, "stances": TEXT, "marches": TEXT},
    "feats": {"battle_id": NUMBER, "round": NUMBER, "character_id": NUMBER, "side": TEXT, "wing": TEXT, "kind": TEXT}
    | {"passed": FLAG, "roll_id?": NUMBER, "casting_id?": NUMBER},
    "clashes": {"battle_id": NUMBER, "fought": TEXT},
    "deaths": {"domain_id": NUMBER, "role": TEXT, "count": NUMBER, "battle": TEXT},
}
REFERS = {f"{noun}_id": f"{noun}s" for noun in ("battle", "character", "domain", "commander", "roll", "casting")}


def _key(table: str, ours: list[str], theirs: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(ours, theirs, "_".join(["fk", table, *ours]), initially="DEFERRED", deferrable=True)


def upgrade() -> None:
    for table, kinds in TABLES.items():
        columns = [sa.Column(name.rstrip("?"), kind, nullable=name.endswith("?")) for name, kind in kinds.items()]
        refers = {column.name: REFERS[column.name] for column in columns if column.name in REFERS}
        op.create_table(
            table,
            sa.Column("campaign_id", NUMBER, nullable=False),
            sa.Column("id", NUMBER, autoincrement=False, nullable=False),
            *columns,
            _key(table, ["campaign_id"], ["campaigns.id"]),
            *(_key(table, ["campaign_id", name], [f"{to}.campaign_id", f"{to}.id"]) for name, to in refers.items()),
            sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{table}"),
        )
    for table in ("plans", "feats"):
        op.create_index(f"ix_{table}_campaign_id_battle_id_round", table, ["campaign_id", "battle_id", "round"])
