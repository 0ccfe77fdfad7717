"""Fate dice, which a PC uses to reroll or burns to survive. Either game may have them."""

from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from rules.dice import Dice
from rules.errors import Refusal
from rules.features import FEATURES

STARTING_FATE = 3


@dataclass(frozen=True)
class Fate:
    """A character's fate dice: how many are ready to use, and how many they have in all."""

    ready: int
    most: int

    def __str__(self) -> str:
        return f"{self.ready}/{self.most}"

    @property
    def is_legal(self) -> bool:
        return self.ready <= self.most

    def use(self) -> "Fate":
        if not self.ready:
            advice = "One comes back when the turn closes." if self.most else "They are all burnt."
            raise Refusal(f"There is no fate die ready to use. {advice}")
        return Fate(self.ready - 1, self.most)

    def burn(self) -> "Fate":
        """Lose one die for good. An exhausted die goes first."""
        if not self.most:
            raise Refusal("There is no fate die left to burn.")
        return Fate(min(self.ready, self.most - 1), self.most - 1)

    def unburn(self, was_ready: bool) -> "Fate":
        ready = self.ready + 1 if was_ready else self.ready
        return Fate(ready, self.most + 1)

    def recover(self) -> "Fate":
        return Fate(min(self.ready + 1, self.most), self.most)


def has_fate(system: str, is_pc: bool, switched_on: bool) -> bool:
    """Whether a character has fate dice. In some games every PC does, and in others a campaign may switch them on."""
    return is_pc and (FEATURES[system].fate or switched_on)


class Rerollable(Protocol):
    """The protocol for the result of any roll that can be rerolled."""

    @property
    def thrown(self) -> tuple[int, ...]:
        """The faces, in the order in which a card shows them."""

    @property
    def can_improve(self) -> bool:
        """Whether any reroll could give a result that is better in play."""

    def again(self, dice: Dice) -> Self:
        """A new roll with the same inputs."""

    def better(self, other: Self) -> Self | None:
        """The one to keep, or None if that is the player's choice."""


R = TypeVar("R", bound=Rerollable)


@dataclass(frozen=True)
class Rerolled(Generic[R]):
    """A roll, its reroll, and the one that is kept, which is None if the player must choose."""

    first: R
    second: R
    kept: R | None


def reroll(first: R, dice: Dice) -> Rerolled[R]:
    second = first.again(dice)
    return Rerolled(first, second, first.better(second))


def too_late(*, overtaken: bool, fatal: bool, scene_ended: bool, turn_ended: bool, acted_since: bool) -> str:
    """Why a reroll needs the GM's leave, or nothing. A roll that leaves a PC dying waits for as long as it takes."""
    if overtaken:
        return "more has happened to its target since"
    if fatal:
        return ""
    if scene_ended:
        return "its scene has ended"
    if turn_ended:
        return "its turn has ended"
    return "the player has acted since" if acted_since else ""
