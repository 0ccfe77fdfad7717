"""The tables of Demigod's goals, and of the contests that score victories toward them."""

from dataclasses import replace
from typing import Annotated, ClassVar

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, Json, Moment, Name, Named, Number, Row, refers
from bot.store.models.declared import GMS_ONLY, TableMetadata, Writer
from rules import names
from rules.demigod.contests import Kind, is_won
from rules.demigod.rolls import PoolRoll


class Goal(Named, HasAudience):
    """What attackers are trying to do to a character in Demigod, with the victories scored toward it.

    It may be aimed at a `thing` of the character's. Without a scene, it is lingering harm.
    """

    __tablename__ = "goals"
    declared = TableMetadata(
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
    """One attack in Demigod, and the defense against it.

    It waits for as long as `defense` is empty, and is kept afterwards so that fate can amend it.
    """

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
