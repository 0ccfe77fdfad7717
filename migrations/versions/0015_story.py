"""Ordinary messages as posts, which leave the journal's changes, and the threads that the bot makes"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.store.formats import to_format_4

revision = "0015"
down_revision = "0014"

Json = dict[str, Any]

ENTRIES_WITH_POSTS = """
    SELECT campaign_id, number, footprint, final, undone_by FROM entries
    WHERE campaign_id = :campaign_id AND (footprint LIKE '%"posts"%' OR number IN (
        SELECT entry FROM events WHERE campaign_id = :campaign_id AND event LIKE '%"post_id"%'
    ))
    ORDER BY number
"""
EVENTS = "SELECT event FROM events WHERE campaign_id = :campaign_id AND entry = :number"
POSTS = "SELECT id, audience, character_id, member_id, text FROM posts WHERE campaign_id = :campaign_id"
SAVE_ENTRY = """
    UPDATE entries SET footprint = :footprint, final = :final WHERE campaign_id = :campaign_id AND number = :number
"""
ADD_POST = """
    INSERT INTO posts (campaign_id, id, audience, character_id, member_id, text, entry, edits)
    VALUES (:campaign_id, :id, :audience, :character_id, :member_id, :text, :entry, :edits)
"""
FIND_CHANNELS = """
    UPDATE posts SET channel_id = (
        SELECT max(channel_id) FROM notices
        WHERE notices.campaign_id = posts.campaign_id AND topic = 'post' AND subject = posts.id
    )
"""


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("story_channels", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("campaigns", sa.Column("story_read", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("post_channels", sa.Text(), nullable=False, server_default="[]"))
    op.add_column("campaigns", sa.Column("threads_channel_id", sa.BigInteger(), nullable=True))
    op.add_column("members", sa.Column("opted_out", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("notices", sa.Column("reply_to", sa.BigInteger(), nullable=True))
    _change_posts()
    _add_tables()
    for campaign in _read("SELECT id FROM campaigns"):
        _take_posts_out_of_the_journal(campaign["id"])
    op.execute(FIND_CHANNELS)


def _change_posts() -> None:
    with op.batch_alter_table("posts") as posts:
        posts.drop_constraint("fk_posts_campaign_id_character_id", type_="foreignkey")
        posts.alter_column("character_id", existing_type=sa.BigInteger(), nullable=True)
        posts.add_column(sa.Column("channel_id", sa.BigInteger(), nullable=True))
        posts.add_column(sa.Column("entry", sa.BigInteger(), nullable=False, server_default="0"))
        posts.add_column(sa.Column("edits", sa.Text(), nullable=False, server_default="[]"))
        posts.add_column(sa.Column("is_ordinary", sa.Boolean(), nullable=False, server_default=sa.false()))
        posts.add_column(sa.Column("message_id", sa.BigInteger(), nullable=True))
        posts.add_column(sa.Column("digest", sa.BigInteger(), nullable=False, server_default="0"))
        posts.add_column(sa.Column("name_digest", sa.BigInteger(), nullable=False, server_default="0"))
    op.create_index("ix_posts_campaign_id_message_id", "posts", ["campaign_id", "message_id"])


def _add_table(name: str, *parts: Any) -> None:
    op.create_table(
        name,
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        *parts,
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], f"fk_{name}_campaign_id", initially="DEFERRED", deferrable=True
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{name}"),
    )


def _add_tables() -> None:
    _add_table(
        "refused_actions",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.BigInteger(), nullable=False),
        sa.Column("actions", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "member_id"],
            ["members.campaign_id", "members.id"],
            "fk_refused_actions_campaign_id_member_id",
            initially="DEFERRED",
            deferrable=True,
        ),
    )
    op.create_index("ix_refused_actions_campaign_id_message_id", "refused_actions", ["campaign_id", "message_id"])
    _add_table(
        "private_threads",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("members", sa.Text(), nullable=False),
        sa.Column("is_own", sa.Boolean(), nullable=False),
        sa.Column("keeps_story", sa.Boolean(), nullable=False),
        sa.Column("leaving", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
    )


def _take_posts_out_of_the_journal(campaign_id: int) -> None:
    ours = {"campaign_id": campaign_id}
    journal = [_as_exported(entry) for entry in _read(ENTRIES_WITH_POSTS, **ours)]
    rows: Json = {"members": [], "posts": _read(POSTS, **ours)}
    to_format_4.upgrade({"rows": rows, "journal": journal})
    _write(SAVE_ENTRY, [entry | {"footprint": json.dumps(entry["footprint"])} for entry in journal])
    _write("DELETE FROM posts WHERE campaign_id = :campaign_id", [ours])
    _write(ADD_POST, [ours | post | {"edits": json.dumps(post["edits"])} for post in rows["posts"]])


def _as_exported(entry: Json) -> Json:
    """As much of an export's entry as the upgrade reads."""
    events = _read(EVENTS, campaign_id=entry["campaign_id"], number=entry["number"])
    told = [{"event": json.loads(each["event"])} for each in events]
    return entry | {"footprint": json.loads(entry["footprint"]), "events": told}


def _read(statement: str, **values: Any) -> list[Json]:
    return [dict(row) for row in op.get_bind().execute(sa.text(statement), values).mappings()]


def _write(statement: str, rows: list[Json]) -> None:
    if rows:
        op.get_bind().execute(sa.text(statement), rows)
