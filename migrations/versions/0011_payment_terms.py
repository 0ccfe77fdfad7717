"""A payment's number of months, and who may read its note"""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.formats import to_format_3

revision = "0011"
down_revision = "0010"

Json = dict[str, Any]

ENTRIES_WITH_PAYMENTS = """
    SELECT entries.campaign_id, entries.number, entries.footprint, events.audience
    FROM entries LEFT JOIN events
        ON events.campaign_id = entries.campaign_id AND events.entry = entries.number AND events.position = 0
    WHERE entries.footprint LIKE '%"payments"%'
    ORDER BY entries.campaign_id, entries.number
"""
SAVE_ENTRY = "UPDATE entries SET footprint = :footprint WHERE campaign_id = :campaign_id AND number = :number"
SAVE_PAYMENT = "UPDATE payments SET audience = :audience WHERE campaign_id = :campaign_id AND id = :id"


def upgrade() -> None:
    op.add_column("payments", sa.Column("months", sa.BigInteger(), nullable=True))
    op.add_column("payments", sa.Column("audience", sa.BigInteger(), nullable=False, server_default="-1"))
    payments = _by_campaign("SELECT campaign_id, id FROM payments")
    for campaign_id, entries in _by_campaign(ENTRIES_WITH_PAYMENTS).items():
        journal = [_as_exported(entry) for entry in entries]
        to_format_3.upgrade_payments({"rows": {"payments": payments[campaign_id]}, "journal": journal})
        _write(SAVE_ENTRY, [entry | {"footprint": json.dumps(entry["footprint"])} for entry in journal])
        _write(SAVE_PAYMENT, payments[campaign_id])


def _by_campaign(query: str) -> dict[int, list[Json]]:
    rows: dict[int, list[Json]] = defaultdict(list)
    for row in op.get_bind().execute(sa.text(query)).mappings():
        rows[row["campaign_id"]].append(dict(row))
    return rows


def _as_exported(entry: Json) -> Json:
    """As much of an export's entry as the upgrade reads."""
    events = [] if entry["audience"] is None else [{"audience": entry["audience"]}]
    return entry | {"footprint": json.loads(entry["footprint"]), "events": events}


def _write(statement: str, rows: list[Json]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)
