"""Stored effects: those that are still to be applied, and the results of those that have been."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress
from operator import not_
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.base import Count, GmText, Json, Row, refers
from bot.store.models.declared import GMS_ONLY
from rules.effects import conditions
from rules.effects.values import Effect


@dataclass(frozen=True)
class TargetedEffect:
    """An effect and the characters that it is for. With none, it is for the owner of its order or project."""

    who: tuple[Count, ...]
    effect: Effect


Effects = tuple[TargetedEffect, ...]


def keep_only(effects: Effects, keeps: Callable[[TargetedEffect], object]) -> Effects:
    """Those that pass the test. One that shared the condition of another that is left out takes it over."""
    stays = [bool(keeps(each)) for each in effects]
    restated = conditions.passed_down([each.effect for each in effects], stays)
    return tuple(compress(map(TargetedEffect, (each.who for each in effects), restated), stays))


@dataclass(frozen=True)
class AppliedChange:
    """One change that an effect made, with the value before and after.

    A `house` number is one of the house rules'.
    Coin is named by its line in the ledger, and has the treasury's numbers.
    A `thing`, such as a spell, is had (1) or not (0). For a place that is `claimed` or `lost`, `new` is its people.
    What is still to come of an effect that lasts some turns is `later`, and its name is a whole sentence.
    So is that of a `step`, whose words are its working, and of an `unfit` effect, whose words say why it was left out.
    An effect that is only quoted words gives `words`, with them as its name.
    What is `arranged` for a later turn is a sentence too. It is for the GMs alone, so no report ever holds one.
    """

    kind: Literal[
        "number", "house", "coin", "thing", "found", "claimed", "lost", "later", "step", "words", "unfit", "arranged"
    ]
    name: str
    old: int | None
    new: int
    # What was found at a place, or a remark on anything else, such as the reason for a change.
    words: str = ""
    # Of a place: who holds it, and the places that it leads to.
    owner: str = ""
    leads: tuple[str, ...] = ()
    # Whether it shows a number that is its owner's secret even where reports are public.
    secret: Annotated[bool, Field(exclude_if=not_)] = False

    @property
    def is_of_a_place(self) -> bool:
        return self.kind in ("found", "claimed", "lost")


# Pairs of a character's id and what an effect changed for them.
Results = list[tuple[int, AppliedChange]]


class ScheduledEvent(Row):
    """A scheduled event: effects and a note for each close from its first turn to its last."""

    __tablename__ = "scheduled"
    declared = GMS_ONLY
    noun: ClassVar[str] = "scheduled event"

    first_turn: Mapped[Count]
    last_turn: Mapped[Count]
    effects: Mapped[Effects] = mapped_column(Json(Effects))
    note: Mapped[GmText]
    # The characters whose reports get the note.
    concerned: Mapped[tuple[Count, ...]] = mapped_column(Json(tuple[Count, ...]))


class ProjectCompletion(Row):
    """The effects that a project has when it is finished.

    They are kept apart from the project, since its player may have that row.
    """

    __tablename__ = "completions"
    declared = GMS_ONLY
    __table_args__ = (refers("project_id", "projects"),)
    noun: ClassVar[str] = "project's effects"

    project_id: Mapped[Count]
    effects: Mapped[Effects] = mapped_column(Json(Effects))

    def claims(self) -> set[str]:
        return {str(self.project_id)}
