"""House rules, the dice of each close, events with choices, the GMs' plans and a project's pace"""

import json

import sqlalchemy as sa
from alembic import op

from bot.store.formats import to_format_5

revision = "0016"
down_revision = "0015"

# Those that may have made or removed a row of a table that gains a column.
ENTRIES = """
    SELECT campaign_id, number, footprint FROM entries
    WHERE (
        footprint LIKE '%"characters"%' OR footprint LIKE '%"holdings"%' OR footprint LIKE '%"castings"%'
        OR footprint LIKE '%"orders"%' OR footprint LIKE '%"projects"%'
    )
    AND (campaign_id, number) > (:campaign_id, :number) ORDER BY campaign_id, number LIMIT 1000
"""
SAVE_ENTRY = "UPDATE entries SET footprint = :footprint WHERE campaign_id = :campaign_id AND number = :number"
CHANNELS_OF_SAY = "SELECT DISTINCT sent_to FROM notices WHERE campaign_id = :id AND topic = 'post' AND sent_to > 0"
SAVE_POST_CHANNELS = "UPDATE campaigns SET post_channels = :channels WHERE id = :id"
# A mention of the role let its holders into private threads, and nobody noted who they were. The bot asks Discord
# about these as it starts, and shuts out any who does not hold it.
MAY_HOLD_THE_GM_ROLE = """
    UPDATE members SET has_gm_role = TRUE
    WHERE user_id IS NOT NULL
    AND campaign_id IN (SELECT id FROM campaigns WHERE gm_role_id IS NOT NULL)
    AND campaign_id IN (SELECT campaign_id FROM private_threads)
    AND NOT EXISTS (
        SELECT 1 FROM characters WHERE characters.campaign_id = members.campaign_id AND member_id = members.id
    )
"""


def create_table(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        *columns,
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], f"fk_{name}_campaign_id", initially="DEFERRED", deferrable=True
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=f"pk_{name}"),
    )


def upgrade_journal() -> None:
    connection = op.get_bind()
    last = {"campaign_id": 0, "number": 0}
    while entries := connection.execute(sa.text(ENTRIES), last).mappings().all():
        upgraded = []
        for entry in entries:
            footprint = json.loads(entry["footprint"])
            to_format_5.upgrade_footprint(footprint)
            upgraded.append(dict(entry) | {"footprint": json.dumps(footprint)})
        connection.execute(sa.text(SAVE_ENTRY), upgraded)
        last = {key: entries[-1][key] for key in last}


def follow_channels_of_say() -> None:
    connection = op.get_bind()
    for campaign_id, stored in connection.execute(sa.text("SELECT id, post_channels FROM campaigns")).all():
        said_in = connection.scalars(sa.text(CHANNELS_OF_SAY), {"id": campaign_id})
        channels = json.dumps(list(dict.fromkeys([*json.loads(stored), *said_in])))
        connection.execute(sa.text(SAVE_POST_CHANNELS), {"id": campaign_id, "channels": channels})


def upgrade() -> None:
    create_table("house_rules", sa.Column("text", sa.Text(), nullable=False))
    create_table(
        "stored_dice",
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("faces", sa.Text(), nullable=False),
    )
    for name, columns in {
        "questions": [
            sa.Column("options", sa.Text(), nullable=False),
            sa.Column("is_put", sa.Boolean(), nullable=False),
        ],
        "gm_plans": [],
    }.items():
        create_table(
            name,
            sa.Column("character_id", sa.BigInteger(), nullable=True),
            sa.Column("turn", sa.BigInteger(), nullable=False),
            sa.Column("text", sa.Text(), nullable=False),
            sa.Column("since", sa.DateTime(), nullable=False),
            *columns,
            sa.ForeignKeyConstraint(
                ["campaign_id", "character_id"],
                ["characters.campaign_id", "characters.id"],
                f"fk_{name}_campaign_id_character_id",
                initially="DEFERRED",
                deferrable=True,
            ),
        )
    op.create_index("ix_questions_campaign_id_turn", "questions", ["campaign_id", "turn"])
    with op.batch_alter_table("orders") as orders:
        orders.add_column(sa.Column("question_id", sa.BigInteger(), nullable=True))
        orders.add_column(sa.Column("option", sa.BigInteger(), nullable=True))
        orders.create_foreign_key(
            "fk_orders_campaign_id_question_id",
            "questions",
            ["campaign_id", "question_id"],
            ["campaign_id", "id"],
            initially="DEFERRED",
            deferrable=True,
        )
    op.add_column("projects", sa.Column("pace", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("characters", sa.Column("numbers", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("holdings", sa.Column("quantity", sa.BigInteger(), nullable=False, server_default="1"))
    op.add_column("castings", sa.Column("drawn", sa.Text(), nullable=False, server_default=""))
    op.add_column("members", sa.Column("has_gm_role", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(MAY_HOLD_THE_GM_ROLE)
    op.add_column("campaigns", sa.Column("says_kept_until", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("campaigns", sa.Column("unchecked_channels", sa.Text(), nullable=False, server_default="[]"))
    op.execute("UPDATE campaigns SET says_kept_until = last_entry")
    follow_channels_of_say()
    upgrade_journal()
    # Some cards are worded anew.
    op.execute("DELETE FROM search_progress")
