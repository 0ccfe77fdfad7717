"""First schema"""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.schema import SchemaItem

revision = "0001"
down_revision = None


def _owned(table: str, *items: SchemaItem, key: tuple[str, ...] = ("id",)) -> None:
    """A table whose rows belong to a campaign."""
    op.create_table(
        table,
        *(sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=False) for name in ("campaign_id", *key)),
        *items,
        sa.PrimaryKeyConstraint("campaign_id", *key, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=f"fk_{table}_campaign_id", deferrable=True, initially="DEFERRED"
        ),
    )


def _refers(table: str, column: str, other: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["campaign_id", column],
        [f"{other}.campaign_id", f"{other}.id"],
        name=f"fk_{table}_campaign_id_{column}",
        deferrable=True,
        initially="DEFERRED",
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("last_entry", sa.BigInteger(), nullable=False),
        sa.Column("last_id", sa.BigInteger(), nullable=False),
        sa.Column("channels", sa.Text(), nullable=False),
        sa.Column("home_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("gm_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("gm_role_id", sa.BigInteger(), nullable=True),
        sa.Column("private_channels", sa.Text(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
    )
    op.create_index("ix_campaigns_guild_id", "campaigns", ["guild_id"])

    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_facts"),
    )
    _owned(
        "entries",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("footprint", sa.Text(), nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=True),
        sa.Column("scene_id", sa.BigInteger(), nullable=True),
        sa.Column("faces", sa.Text(), nullable=False),
        sa.Column("final", sa.Boolean(), nullable=False),
        sa.Column("undid", sa.Text(), nullable=False),
        sa.Column("redid", sa.Text(), nullable=False),
        sa.Column("undone_by", sa.BigInteger(), nullable=True),
        key=("number",),
    )
    op.create_index("ix_entries_campaign_id_member_id_number", "entries", ["campaign_id", "member_id", "number"])
    op.create_index("ix_entries_interaction_id", "entries", ["interaction_id"], unique=True)

    _owned(
        "events",
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        key=(
            "entry",
            "position",
        ),
    )
    op.create_index("ix_events_campaign_id_audience_entry", "events", ["campaign_id", "audience", "entry"])

    _owned(
        "members",
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("is_gm", sa.Boolean(), nullable=False),
        sa.Column("reminders", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("campaign_id", "user_id", name="uq_members_campaign_id_user_id"),
    )
    _owned(
        "mishaps",
        sa.Column("severity", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )
    _owned(
        "notices",
        sa.Column("entry", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("shown", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("private_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("pings", sa.Text(), nullable=False),
        sa.Column("unread", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("repost", sa.Boolean(), nullable=False),
        sa.Column("sent_to", sa.BigInteger(), nullable=True),
        sa.Column("message_ids", sa.Text(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("failure", sa.Text(), nullable=False),
        sa.Column("flagged", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_notices_campaign_id_entry", "notices", ["campaign_id", "entry"])
    op.create_index("ix_notices_campaign_id_flagged", "notices", ["campaign_id", "flagged"])
    op.create_index("ix_notices_campaign_id_topic_subject", "notices", ["campaign_id", "topic", "subject"])
    op.create_index("ix_notices_due", "notices", ["due"])

    _owned(
        "scenes",
        sa.Column("round_began", sa.DateTime(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("initiative", sa.Boolean(), nullable=False),
        sa.Column("witnesses", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
    )
    op.create_index("ix_scenes_campaign_id_open", "scenes", ["campaign_id", "open"])

    _owned(
        "spells",
        sa.Column("casting_value", sa.BigInteger(), nullable=False),
        sa.Column("effect", sa.Text(), nullable=False),
        sa.Column("damage", sa.BigInteger(), nullable=True),
        sa.Column("per_die", sa.BigInteger(), nullable=False),
        sa.Column("lasting", sa.Boolean(), nullable=False),
        sa.Column("ease_in_armor", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
    )
    _owned(
        "turns",
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("opened", sa.DateTime(), nullable=False),
        sa.Column("entry", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=True),
        sa.Column("news", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
    )
    _owned(
        "uploaded_charts",
        sa.Column("wages", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
    )
    _owned(
        "wage_charts",
        sa.Column("wages", sa.Text(), nullable=False),
    )
    _owned(
        "characters",
        sa.Column("is_pc", sa.Boolean(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("frozen", sa.Boolean(), nullable=False),
        sa.Column("gm_note", sa.Text(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("chosen", sa.BigInteger(), nullable=False),
        sa.Column("ally", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("template_id", sa.BigInteger(), nullable=True),
        sa.Column("portrait", sa.Text(), nullable=False),
        sa.Column("stats", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("fate_ready", sa.BigInteger(), nullable=False),
        sa.Column("fate_most", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.Column("npc_level", sa.BigInteger(), nullable=False),
        sa.Column("defenses", sa.Text(), nullable=False),
        sa.Column("skills", sa.Text(), nullable=False),
        sa.Column("rolled", sa.Boolean(), nullable=False),
        sa.Column("wounds_lost", sa.BigInteger(), nullable=False),
        sa.Column("wounds_granted", sa.BigInteger(), nullable=False),
        sa.Column("hits_at_zero", sa.BigInteger(), nullable=False),
        sa.Column("armor", sa.BigInteger(), nullable=False),
        sa.Column("power", sa.BigInteger(), nullable=False),
        sa.Column("rune_lore", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("characters", "member_id", "members"),
        _refers("characters", "template_id", "characters"),
    )
    op.create_index("ix_characters_campaign_id_member_id", "characters", ["campaign_id", "member_id"])

    _owned(
        "abilities",
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("proposed", sa.Text(), nullable=False),
        sa.Column("review", sa.Text(), nullable=False),
        sa.Column("gm_note", sa.Text(), nullable=False),
        sa.Column("batch", sa.BigInteger(), nullable=False),
        sa.Column("tier", sa.BigInteger(), nullable=True),
        sa.Column("ranks", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("abilities", "character_id", "characters"),
    )
    op.create_index("ix_abilities_campaign_id_character_id", "abilities", ["campaign_id", "character_id"])

    _owned(
        "blows",
        sa.Column("attacker_id", sa.BigInteger(), nullable=True),
        sa.Column("target_id", sa.BigInteger(), nullable=False),
        sa.Column("damage", sa.Text(), nullable=False),
        sa.Column("weapon_id", sa.BigInteger(), nullable=True),
        sa.Column("stat", sa.Text(), nullable=False),
        sa.Column("landed", sa.Boolean(), nullable=False),
        sa.Column("wounds_taken", sa.BigInteger(), nullable=False),
        sa.Column("felled", sa.Boolean(), nullable=False),
        sa.Column("fortitude", sa.Text(), nullable=True),
        _refers("blows", "attacker_id", "characters"),
        _refers("blows", "target_id", "characters"),
    )
    op.create_index("ix_blows_campaign_id_target_id", "blows", ["campaign_id", "target_id"])

    _owned(
        "contests",
        sa.Column("scene_id", sa.BigInteger(), nullable=False),
        sa.Column("attacker_id", sa.BigInteger(), nullable=False),
        sa.Column("target_id", sa.BigInteger(), nullable=False),
        sa.Column("goal_id", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("attack", sa.Text(), nullable=False),
        sa.Column("defense", sa.Text(), nullable=True),
        sa.Column("resistance", sa.BigInteger(), nullable=False),
        sa.Column("empty_tie", sa.Boolean(), nullable=False),
        sa.Column("shown", sa.Boolean(), nullable=False),
        sa.Column("scored", sa.BigInteger(), nullable=False),
        _refers("contests", "attacker_id", "characters"),
        _refers("contests", "scene_id", "scenes"),
        _refers("contests", "target_id", "characters"),
    )
    op.create_index("ix_contests_campaign_id_scene_id", "contests", ["campaign_id", "scene_id"])

    _owned(
        "domains",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("prosperity", sa.BigInteger(), nullable=False),
        sa.Column("tax", sa.BigInteger(), nullable=False),
        sa.Column("locked_tax", sa.BigInteger(), nullable=True),
        sa.Column("population", sa.BigInteger(), nullable=False),
        sa.Column("resources", sa.Text(), nullable=False),
        sa.Column("staff", sa.Text(), nullable=False),
        _refers("domains", "character_id", "characters"),
    )
    op.create_index("ix_domains_campaign_id_character_id", "domains", ["campaign_id", "character_id"])

    _owned(
        "goals",
        sa.Column("target_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("thing", sa.Text(), nullable=False),
        sa.Column("scene_id", sa.BigInteger(), nullable=True),
        sa.Column("threshold", sa.BigInteger(), nullable=False),
        sa.Column("level_only", sa.Boolean(), nullable=False),
        sa.Column("victories", sa.BigInteger(), nullable=False),
        sa.Column("gained", sa.BigInteger(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("goals", "scene_id", "scenes"),
        _refers("goals", "target_id", "characters"),
    )
    _owned(
        "items",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.Column("strong", sa.Boolean(), nullable=False),
        sa.Column("ranged", sa.Boolean(), nullable=False),
        sa.Column("quality", sa.Text(), nullable=False),
        sa.Column("worn", sa.Boolean(), nullable=False),
        sa.Column("runes", sa.Text(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("items", "character_id", "characters"),
    )
    op.create_index("ix_items_campaign_id_character_id", "items", ["campaign_id", "character_id"])

    _owned(
        "lore",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("spell_id", sa.BigInteger(), nullable=False),
        sa.Column("known", sa.Boolean(), nullable=False),
        _refers("lore", "character_id", "characters"),
        _refers("lore", "spell_id", "spells"),
    )
    op.create_index("ix_lore_campaign_id_character_id", "lore", ["campaign_id", "character_id"])

    _owned(
        "moves",
        sa.Column("scene_id", sa.BigInteger(), nullable=False),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("nth", sa.BigInteger(), nullable=False),
        _refers("moves", "character_id", "characters"),
        _refers("moves", "scene_id", "scenes"),
    )
    op.create_index("ix_moves_campaign_id_scene_id_round", "moves", ["campaign_id", "scene_id", "round"])

    _owned(
        "offers",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("picks", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        _refers("offers", "character_id", "characters"),
    )
    op.create_index("ix_offers_campaign_id_character_id", "offers", ["campaign_id", "character_id"])

    _owned(
        "orders",
        sa.Column("turn_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("champion", sa.Text(), nullable=False),
        sa.Column("champion_id", sa.BigInteger(), nullable=True),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("effects", sa.Text(), nullable=False),
        sa.Column("resolved", sa.Boolean(), nullable=False),
        sa.Column("rune", sa.Text(), nullable=True),
        sa.Column("item_id", sa.BigInteger(), nullable=True),
        sa.Column("failed", sa.Boolean(), nullable=False),
        _refers("orders", "champion_id", "characters"),
        _refers("orders", "character_id", "characters"),
        _refers("orders", "member_id", "members"),
        _refers("orders", "turn_id", "turns"),
    )
    op.create_index("ix_orders_campaign_id_turn_id", "orders", ["campaign_id", "turn_id"])

    _owned(
        "posts",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        _refers("posts", "character_id", "characters"),
        _refers("posts", "member_id", "members"),
    )
    _owned(
        "presences",
        sa.Column("scene_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("defeated", sa.Boolean(), nullable=False),
        sa.Column("cursing", sa.Boolean(), nullable=False),
        _refers("presences", "character_id", "characters"),
        _refers("presences", "scene_id", "scenes"),
    )
    _owned(
        "projects",
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("progress", sa.BigInteger(), nullable=False),
        sa.Column("cost", sa.BigInteger(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("projects", "character_id", "characters"),
    )
    op.create_index("ix_projects_campaign_id_character_id", "projects", ["campaign_id", "character_id"])

    _owned(
        "reports",
        sa.Column("turn_id", sa.BigInteger(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("figures", sa.Text(), nullable=True),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.Column("unread_since", sa.DateTime(), nullable=True),
        _refers("reports", "character_id", "characters"),
        _refers("reports", "turn_id", "turns"),
    )
    op.create_index("ix_reports_campaign_id_turn_id", "reports", ["campaign_id", "turn_id"])

    _owned(
        "rolls",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("entry", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=True),
        sa.Column("against", sa.Text(), nullable=True),
        sa.Column("scene_id", sa.BigInteger(), nullable=True),
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("talent", sa.Text(), nullable=False),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("second", sa.Text(), nullable=True),
        _refers("rolls", "character_id", "characters"),
    )
    op.create_index("ix_rolls_campaign_id_character_id_id", "rolls", ["campaign_id", "character_id", "id"])
    op.create_index("ix_rolls_campaign_id_fate", "rolls", ["campaign_id", "fate"])

    _owned(
        "tasks",
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=True),
        sa.Column("progress", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("tasks", "character_id", "characters"),
    )
    _owned(
        "traits",
        sa.Column("ends", sa.Text(), nullable=True),
        sa.Column("stat", sa.Text(), nullable=False),
        sa.Column("modifier", sa.BigInteger(), nullable=False),
        sa.Column("reroll", sa.Boolean(), nullable=False),
        sa.Column("ease_in_armor", sa.Boolean(), nullable=False),
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("traits", "character_id", "characters"),
    )
    op.create_index("ix_traits_campaign_id_character_id", "traits", ["campaign_id", "character_id"])

    _owned(
        "calls",
        sa.Column("character_id", sa.BigInteger(), nullable=False),
        sa.Column("entry", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.BigInteger(), nullable=True),
        sa.Column("modifiers", sa.Text(), nullable=False),
        sa.Column("style", sa.Text(), nullable=False),
        sa.Column("forced", sa.Boolean(), nullable=False),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("order_id", sa.BigInteger(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        _refers("calls", "character_id", "characters"),
        _refers("calls", "order_id", "orders"),
    )
    op.create_index("ix_calls_campaign_id_open", "calls", ["campaign_id", "open"])
    op.create_index("ix_calls_campaign_id_order_id", "calls", ["campaign_id", "order_id"])

    _owned(
        "castings",
        sa.Column("caster_id", sa.BigInteger(), nullable=False),
        sa.Column("spell_id", sa.BigInteger(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("cast", sa.Text(), nullable=False),
        sa.Column("target_id", sa.BigInteger(), nullable=True),
        sa.Column("blow_id", sa.BigInteger(), nullable=True),
        sa.Column("counters", sa.BigInteger(), nullable=True),
        sa.Column("scene_id", sa.BigInteger(), nullable=True),
        sa.Column("round", sa.BigInteger(), nullable=False),
        sa.Column("audience", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("lasts", sa.Boolean(), nullable=False),
        sa.Column("dispelled", sa.Text(), nullable=False),
        sa.Column("cursed", sa.Boolean(), nullable=False),
        _refers("castings", "blow_id", "blows"),
        _refers("castings", "caster_id", "characters"),
        _refers("castings", "counters", "castings"),
        _refers("castings", "spell_id", "spells"),
        _refers("castings", "target_id", "characters"),
    )
    op.create_index("ix_castings_campaign_id_cursed", "castings", ["campaign_id", "cursed"])
    op.create_index("ix_castings_campaign_id_dispelled", "castings", ["campaign_id", "dispelled"])
    op.create_index("ix_castings_campaign_id_lasts", "castings", ["campaign_id", "lasts"])
    op.create_index("ix_castings_campaign_id_scene_id_round", "castings", ["campaign_id", "scene_id", "round"])

    _owned(
        "expenses",
        sa.Column("domain_id", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("once", sa.Boolean(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        _refers("expenses", "domain_id", "domains"),
    )
    op.create_index("ix_expenses_campaign_id_domain_id", "expenses", ["campaign_id", "domain_id"])

    _owned(
        "ledger",
        sa.Column("domain_id", sa.BigInteger(), nullable=False),
        sa.Column("turn", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        _refers("ledger", "domain_id", "domains"),
    )
    op.create_index("ix_ledger_campaign_id_domain_id", "ledger", ["campaign_id", "domain_id"])
