"""New columns, and an audience for whatever was made in private"""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.formats import to_format_2

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]
BATCH = 1000
NEW_COLUMNS: list[tuple[str, str, Any, Any]] = [
    *((table, "audience", sa.BigInteger(), "0") for table in ("abilities", "items", "traits", "lore", "goals")),
    *((table, "audience", sa.BigInteger(), "0") for table in ("tasks", "calls")),
    ("blows", "wounds_before", sa.BigInteger(), "0"),
    ("items", "quantity", sa.BigInteger(), "1"),
    *((table, "does", sa.Text(), '{"numbers":[],"conditions":[]}') for table in ("spells", "castings")),
    ("castings", "enchantments", sa.Text(), "[]"),
    ("blows", "burnt", sa.Text(), "none"),
    ("tasks", "tried", sa.Text(), "[]"),
    ("reports", "changes", sa.Text(), "[]"),
    ("reports", "news", sa.Text(), "[]"),
    ("orders", "sealed", sa.Text(), "[]"),
    ("orders", "standing", sa.Boolean(), sa.false()),
    ("projects", "paused", sa.Boolean(), sa.false()),
    ("calls", "rolled_for", sa.Boolean(), sa.false()),
    ("rolls", "spoiler", sa.Boolean(), sa.false()),
    *((table, "profiles", sa.Text(), "{}") for table in ("wage_charts", "uploaded_charts")),
    ("scenes", "private", sa.Boolean(), sa.false()),
    ("campaigns", "table_channels", sa.Text(), "[]"),
    ("campaigns", "trusted", sa.Text(), "{}"),
    ("notices", "sealed", sa.Boolean(), sa.false()),
    ("notices", "unopened", sa.Boolean(), sa.false()),
    ("notices", "digest", sa.BigInteger(), "0"),
]


def _read(statement: str, **values: Any) -> list[Json]:
    return [dict(row) for row in op.get_bind().execute(sa.text(statement), values).mappings()]


def _write(statement: str, *values: Json) -> None:
    if values:
        op.get_bind().execute(sa.text(statement), list(values))


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("campaign_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("members", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "id", name="pk_groups"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_groups_campaign_id", deferrable=True, initially="DEFERRED"
        ),
    )
    for table, name, kind, default in NEW_COLUMNS:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))
    scenes: dict[int, list[Json]] = {}
    for scene in _read("SELECT campaign_id, id, witnesses FROM scenes"):
        witnesses = scene["witnesses"] and json.loads(scene["witnesses"])
        scenes.setdefault(scene["campaign_id"], []).append(scene | {"witnesses": witnesses})
    # PostgreSQL will not alter a table once it has changed rows whose references are still to be checked.
    with op.batch_alter_table("scenes") as batch:
        batch.drop_column("witnesses")
    for campaign in _read("SELECT * FROM campaigns"):
        _find_the_table(campaign)
        _give_audiences(campaign["id"], scenes.get(campaign["id"], []))
    _mark_notices()


def _find_the_table(campaign: Json) -> None:
    """Bound channels were not told apart from those that were merely played in. The first is where it was made."""
    private = {None, campaign["gm_channel_id"], *json.loads(campaign["private_channels"]).values()}
    candidates = [*json.loads(campaign["channels"])[:1], campaign["home_channel_id"]]
    table = json.dumps([each for each in candidates if each not in private][:1])
    _write("UPDATE campaigns SET table_channels = :table WHERE id = :id", {"table": table, "id": campaign["id"]})


def _give_audiences(campaign_id: int, scenes: list[Json]) -> None:
    def rows_of(table: str, columns: str = "campaign_id, id") -> list[Json]:
        return _read(f"SELECT {columns} FROM {table} WHERE campaign_id = :ours", ours=campaign_id)  # noqa: S608

    rows = {table: rows_of(table) for table in to_format_2.WITH_AN_AUDIENCE}
    rows |= {"scenes": scenes, "characters": rows_of("characters", "id, is_pc")}
    to_format_2.upgrade({"rows": rows, "journal": _journal(campaign_id)})
    this_row = "WHERE campaign_id = :campaign_id AND id = :id"
    for table in to_format_2.WITH_AN_AUDIENCE:
        # A secret roll's channel is only where it was typed, which others may be able to read.
        unposted = ", channel_id = NULL" if table in to_format_2.FOLLOWED_UP else ""
        private = (row for row in rows[table] if row["audience"])
        _write(f"UPDATE {table} SET audience = :audience{unposted} {this_row}", *private)  # noqa: S608
    _write(f"UPDATE scenes SET private = :private {this_row}", *scenes)  # noqa: S608
    groups = (
        {"ours": campaign_id, "id": each["id"], "members": json.dumps(each["members"])} for each in rows["groups"]
    )
    _write("INSERT INTO groups (campaign_id, id, members) VALUES (:ours, :id, :members)", *groups)


def _journal(campaign_id: int) -> Iterator[Json]:
    """Each entry as an export has it. Those that the reader changes are written back."""
    for low in count(1, BATCH):
        span = {"ours": campaign_id, "low": low, "high": low + BATCH - 1}
        entries = _read(
            "SELECT campaign_id, number, footprint, faces, scene_id, undid, redid FROM entries "
            "WHERE campaign_id = :ours AND number BETWEEN :low AND :high ORDER BY number",
            **span,
        )
        if not entries:
            return
        events: dict[int, list[Json]] = {}
        for event in _read(
            "SELECT campaign_id, entry, position, audience FROM events "
            "WHERE campaign_id = :ours AND entry BETWEEN :low AND :high ORDER BY entry, position",
            **span,
        ):
            events.setdefault(event["entry"], []).append(event)
        for stored in entries:
            entry = stored | {name: json.loads(stored[name]) for name in ("footprint", "faces", "undid", "redid")}
            entry["events"] = events.get(entry["number"], [])
            before = repr(entry)
            yield entry
            if repr(entry) != before:
                _save(entry)


def _save(entry: Json) -> None:
    _write(
        "UPDATE entries SET footprint = :footprint, faces = :faces, scene_id = :scene_id "
        "WHERE campaign_id = :campaign_id AND number = :number",
        entry | {name: json.dumps(entry[name]) for name in ("footprint", "faces")},
    )
    _write(
        "UPDATE events SET audience = :audience "
        "WHERE campaign_id = :campaign_id AND entry = :entry AND position = :position",
        *entry["events"],
    )


def _mark_notices() -> None:
    """A notice that is still to be posted in a private place must not be sent to the table if that fails."""
    op.execute("UPDATE notices SET sealed = (audience <> 0), unopened = (unread <> '')")
    op.execute(
        "UPDATE notices SET audience = -1 WHERE audience = 0 AND topic IN ('', 'scene', 'post') AND EXISTS "
        "(SELECT 1 FROM events WHERE events.campaign_id = notices.campaign_id AND events.entry = notices.entry "
        "GROUP BY events.entry HAVING count(CASE WHEN events.audience = 0 THEN 1 END) = 0)"
    )
