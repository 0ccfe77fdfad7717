"""Effects that wait for their moment, and what came of those that have had it."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Row, refers
from bot.store.models.declared import GMS_ONLY
from rules.effects.values import Effect


@dataclass(frozen=True)
class Aimed:
    """An effect and the characters that it is for. With none, it is for the owner of its order or project."""

    who: tuple[Count, ...]
    effect: Effect


Effects = tuple[Aimed, ...]


@dataclass(frozen=True)
class Applied:
    """One thing that an effect changed. Coin is named by its line in the ledger, and its numbers are the treasury's.

    A `thing`, such as a spell, is had (1) or not (0). For a place that is `claimed` or `lost`, `new` is its people.
    What is still to come of an effect that lasts some turns is `later`, and its name is a whole sentence.
    """

    kind: Literal["number", "coin", "thing", "found", "claimed", "lost", "later"]
    name: str
    old: int | None
    new: int
    # What was found at a place, or a remark on anything else, such as the reason for a change.
    words: str = ""
    # Of a place: who holds it, and the places that it leads to.
    owner: str = ""
    leads: tuple[str, ...] = ()

    @property
    def is_of_a_place(self) -> bool:
        return self.kind in ("found", "claimed", "lost")


# Each result, after the id of the character that it befell.
Results = list[tuple[int, Applied]]


class Scheduled(Row):
    """Effects and a note for each close from one turn to another."""

    __tablename__ = "scheduled"
    declared = GMS_ONLY
    noun: ClassVar[str] = "scheduled event"

    first_turn: Mapped[Count]
    last_turn: Mapped[Count]
    effects: Mapped[Effects] = mapped_column(Json(Effects))
    note: Mapped[GmText]
    # The characters whose reports get the note.
    concerned: Mapped[tuple[Count, ...]] = mapped_column(Json(tuple[Count, ...]))


class Completion(Row):
    """What a project does when it is finished. It is kept apart, since the project's player may have that row."""

    __tablename__ = "completions"
    declared = GMS_ONLY
    __table_args__ = (refers("project_id", "projects"),)
    noun: ClassVar[str] = "project's effects"

    project_id: Mapped[Count]
    effects: Mapped[Effects] = mapped_column(Json(Effects))

    def claims(self) -> set[str]:
        return {str(self.project_id)}
