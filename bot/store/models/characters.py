"""The table of characters, and the base of the tables that list what is on their sheets."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Moment, Name, Named, Number, PlayerText, refers
from bot.store.models.declared import TableMetadata
from rules import names
from rules.fate import STARTING_FATE, Fate

Stats = Mapping[Name, Count]
Numbers = Mapping[Name, Number]
Defenses = Mapping[Name, str]
State = Literal["up", "down", "dying", "knocked out", "dead"]


class Character(Named):
    """A PC or an NPC. All games use one table, since scenes, turns and the journal treat them alike."""

    __tablename__ = "characters"
    declared = TableMetadata(
        seen_by="player",
        on_sheet=False,
        owner="member_id",
        boards=("scene",),
        bound_by={
            "fate_ready": ("fate",),
            "fate_most": ("fate",),
            "wounds_lost": ("wounds",),
            "wounds_granted": ("wounds",),
            "state": ("wounds", "retirement"),
            "stats": ("wounds", "attributes", "range"),
            "retired": ("retirement",),
        },
        totals=(
            "wounds_lost",
            "wounds_granted",
            "fate_ready",
            "fate_most",
            "points",
            "stats",
            "skills",
            "armor",
            "numbers",
        ),
        tallies=("skills",),
    )
    __table_args__ = (
        refers("member_id", "members"),
        refers("template_id", "characters"),
        Index(None, "campaign_id", "member_id"),
    )
    noun: ClassVar[str] = "character"

    is_pc: Mapped[bool]
    created: Mapped[Moment]
    # A PC's player, or the player who runs this NPC as a champion.
    member_id: Mapped[Count | None] = mapped_column(default=None)
    # A second character is `waiting`: a draft that cannot play yet.
    standing: Mapped[Literal["draft", "waiting", "approved"]] = mapped_column(default="approved")
    frozen: Mapped[bool] = mapped_column(default=False)
    # What the GM asked the player to change in a draft.
    gm_note: Mapped[GmText] = mapped_column(default="")
    retired: Mapped[bool] = mapped_column(default=False)
    # The entry at which its player last chose it. The highest is the active character.
    chosen: Mapped[Count] = mapped_column(default=0)
    ally: Mapped[bool] = mapped_column(default=False)
    hidden: Mapped[bool] = mapped_column(default=False)
    template_id: Mapped[Count | None] = mapped_column(default=None)
    portrait: Mapped[PlayerText] = mapped_column(default="")
    stats: Mapped[Stats] = mapped_column(Json(Stats), default_factory=dict)
    state: Mapped[State] = mapped_column(default="up")
    fate_ready: Mapped[Count] = mapped_column(default=STARTING_FATE)
    fate_most: Mapped[Count] = mapped_column(default=STARTING_FATE)
    # Those of the house rules' numbers that have been set or changed, without what holdings add.
    numbers: Mapped[Numbers] = mapped_column(Json(Numbers), default_factory=dict)

    # Demigod
    points: Mapped[Number] = mapped_column(default=0)
    npc_level: Mapped[Count] = mapped_column(default=1)
    defenses: Mapped[Defenses] = mapped_column(Json(Defenses), default_factory=dict)

    # Realm
    skills: Mapped[Stats] = mapped_column(Json(Stats), default_factory=dict)
    rolled: Mapped[bool] = mapped_column(default=False)
    wounds_lost: Mapped[Count] = mapped_column(default=0)
    wounds_granted: Mapped[Number] = mapped_column(default=0)
    hits_at_zero: Mapped[Count] = mapped_column(default=0)
    armor: Mapped[Count] = mapped_column(default=0)
    power: Mapped[Count] = mapped_column(default=0)
    rune_lore: Mapped[Count] = mapped_column(default=0)

    @property
    def friendly(self) -> bool:
        return self.is_pc or self.ally

    @property
    def has_a_player(self) -> bool:
        """Whether it is a PC, or an NPC that a player runs as a champion."""
        return self.is_pc or self.member_id is not None

    @property
    def in_play(self) -> bool:
        return not self.retired and self.state != "dead" and self.standing != "waiting"

    @property
    def fate(self) -> Fate:
        return Fate(self.fate_ready, self.fate_most)

    def set_fate(self, fate: Fate) -> None:
        self.fate_ready = fate.ready
        self.fate_most = fate.most

    def claims(self) -> set[str]:
        return set() if self.retired else {f"{self.is_pc}/{names.key(self.name)}"}


class Belonging(Named):
    """A base for the named things on one character's sheet, such as items and abilities."""

    __abstract__ = True
    character_id: Mapped[Count]

    def claims(self) -> set[str]:
        return {f"{self.character_id}/{names.key(self.name)}"}


def on_a_sheet() -> tuple[object, ...]:
    """The foreign key and the index for a table whose rows each belong to a character."""
    return refers("character_id", "characters"), Index(None, "campaign_id", "character_id")
