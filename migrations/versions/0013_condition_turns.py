"""How many turns a condition has left"""

import json

import sqlalchemy as sa
from alembic import op

from bot.store.formats import to_format_3

revision = "0013"
down_revision = "0012"

ENTRIES_WITH_TRAITS = """SELECT campaign_id, number, footprint FROM entries WHERE footprint LIKE '%"traits"%'"""
SAVE_ENTRY = "UPDATE entries SET footprint = :footprint WHERE campaign_id = :campaign_id AND number = :number"


def upgrade() -> None:
    op.add_column("traits", sa.Column("turns", sa.BigInteger(), nullable=False, server_default="1"))
    found = op.get_bind().execute(sa.text(ENTRIES_WITH_TRAITS)).mappings()
    journal = [dict(entry) | {"footprint": json.loads(entry["footprint"])} for entry in found]
    to_format_3.upgrade_traits({"rows": {"traits": []}, "journal": journal})
    if journal:
        upgraded = [entry | {"footprint": json.dumps(entry["footprint"])} for entry in journal]
        op.get_bind().execute(sa.text(SAVE_ENTRY), upgraded)
