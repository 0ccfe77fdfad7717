"""Demigod's own tables."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, GmText, Json, Moment, Name, Named, Number, PlayerText, Row, refers
from bot.store.models.characters import Belonging, on_a_sheet
from bot.store.models.declared import GMS_ONLY, SHEET, Declared, Writer
from rules import names
from rules.demigod.contests import Kind, is_won
from rules.demigod.rolls import PoolRoll

Tier = Annotated[int, Field(ge=0, le=4)]


class Ability(Belonging, HasAudience):
    __tablename__ = "abilities"
    declared = replace(SHEET, bound_by={"ranks": ("ladder", "budget")})
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "ability"

    since: Mapped[Moment]
    # The wording that stands, and one that waits for the GM.
    description: Mapped[PlayerText] = mapped_column(default="")
    proposed: Mapped[PlayerText] = mapped_column(default="")
    review: Mapped[Literal["waiting", "changes", "rejected", "approved"]] = mapped_column(default="waiting")
    gm_note: Mapped[GmText] = mapped_column(default="")
    # The entry that proposed it, which a whole form's worth shares.
    batch: Mapped[Count] = mapped_column(default=0)
    tier: Mapped[Tier | None] = mapped_column(default=None)
    ranks: Mapped[Count] = mapped_column(default=0)


class Goal(Named, HasAudience):
    """Victories against one character, or against a `thing` of theirs. Without a scene, it is lingering harm."""

    __tablename__ = "goals"
    declared = Declared(
        seen_by="gms",
        on_sheet=False,
        boards=("scene",),
        totals=("victories", "gained"),
        holds=lambda goal: (
            goal["gained"] <= goal["victories"]
            and goal["won"] == (goal["scene_id"] is not None and is_won(goal["victories"], goal["threshold"]))
        ),
    )
    __table_args__ = (refers("target_id", "characters"), refers("scene_id", "scenes"))
    noun: ClassVar[str] = "goal"

    name: Mapped[Annotated[Name, Writer("player", erased="Goal {id}")]]
    target_id: Mapped[Count]
    kind: Mapped[Kind]
    thing: Mapped[Annotated[Name, Writer("player", erased="thing {id}")]] = mapped_column(default="")
    scene_id: Mapped[Count | None] = mapped_column(default=None)
    # 0 until the target first resists.
    threshold: Mapped[Count] = mapped_column(default=0)
    level_only: Mapped[bool] = mapped_column(default=False)
    victories: Mapped[Count] = mapped_column(default=0)
    gained: Mapped[Count] = mapped_column(default=0)
    won: Mapped[bool] = mapped_column(default=False)

    def claims(self) -> set[str]:
        return {f"{self.target_id}/{names.key(self.thing)}/{names.key(self.name)}"}


class Contest(Row):
    """One attack. It waits for as long as `defense` is empty, and is kept so that fate can amend it."""

    __tablename__ = "contests"
    declared = replace(GMS_ONLY, finished_by="defense")
    __table_args__ = (
        refers("scene_id", "scenes"),
        refers("attacker_id", "characters"),
        refers("target_id", "characters"),
        Index(None, "campaign_id", "scene_id"),
    )
    noun: ClassVar[str] = "attack"

    scene_id: Mapped[Count]
    attacker_id: Mapped[Count]
    target_id: Mapped[Count]
    # Not a reference: a goal goes when its last victory does, and the contest stays.
    goal_id: Mapped[Count]
    since: Mapped[Moment]
    attack: Mapped[PoolRoll] = mapped_column(Json(PoolRoll))
    defense: Mapped[PoolRoll | None] = mapped_column(Json(PoolRoll), default=None)
    # The GM's modifier on the defense.
    resistance: Mapped[Number] = mapped_column(default=0)
    empty_tie: Mapped[bool] = mapped_column(default=False)
    # Whether its card showed the defense's numbers.
    shown: Mapped[bool] = mapped_column(default=False)
    scored: Mapped[Count] = mapped_column(default=0)


class Task(Named, HasAudience):
    """A long-term task, for one character or for anyone."""

    __tablename__ = "tasks"
    declared = replace(GMS_ONLY, totals=("progress", "attempts"))
    __table_args__ = (refers("character_id", "characters"),)
    noun: ClassVar[str] = "task"

    total: Mapped[Count]
    since: Mapped[Moment]
    character_id: Mapped[Count | None] = mapped_column(default=None)
    progress: Mapped[Count] = mapped_column(default=0)
    # In a task for anyone, each player has this many, less the times that their member id is in `tried`.
    attempts: Mapped[Count] = mapped_column(default=0)
    tried: Mapped[tuple[int, ...]] = mapped_column(Json(tuple[int, ...]), default=())

    def claims(self) -> set[str]:
        return {names.key(self.name)}
