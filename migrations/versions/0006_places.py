"""Places, their links, and what characters have found"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def _key(table: str, ours: list[str], theirs: list[str]) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(ours, theirs, "_".join(["fk", table, *ours]), initially="DEFERRED", deferrable=True)


def _create(table: str, refers: dict[str, str], numbers: str, texts: str, *others: sa.schema.SchemaItem) -> None:
    op.create_table(
        table,
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in numbers.split()),
        *(sa.Column(name, sa.Text(), nullable=False) for name in texts.split()),
        *others,
        _key(table, ["campaign_id"], ["campaigns.id"]),
        *(_key(table, ["campaign_id", name], [f"{to}.campaign_id", f"{to}.id"]) for name, to in refers.items()),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{table}"),
    )


def upgrade() -> None:
    owner = sa.Column("domain_id", sa.BigInteger(), nullable=True)
    _create("places", {"domain_id": "domains"}, "population", "name truth terrain resources", owner)
    _create("roads", {"from_id": "places", "to_id": "places"}, "from_id to_id", "")
    _create(
        "findings",
        {"character_id": "characters", "place_id": "places"},
        "character_id place_id turn told_in origin",
        "name words terrain owner leads teller",
        sa.Column("explored", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_places_campaign_id_domain_id", "places", ["campaign_id", "domain_id"])
    op.create_index("ix_findings_campaign_id_character_id", "findings", ["campaign_id", "character_id"])
