"""Realm's d100 checks: whether one passes, by how many degrees, and who wins when two are opposed."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Dice, Modifier, total

Style = Literal["degrees", "pass/fail", "no criticals"]


@dataclass(frozen=True)
class Challenge:
    """The inputs of a d100 check: the stat, its value, the modifiers and how the result is read."""

    stat: str
    value: int
    modifiers: tuple[Modifier, ...] = ()
    style: Style = "degrees"

    @property
    def target(self) -> int:
        return self.value + total(self.modifiers)


@dataclass(frozen=True)
class Check:
    """A d100 check that has been rolled: its challenge, and the face that came up."""

    challenge: Challenge
    face: int

    @property
    def critical(self) -> bool:
        return self.face in (1, 100) and self.challenge.style != "no criticals"

    @property
    def passed(self) -> bool:
        if self.critical:
            return self.face == 1
        return self.face <= self.challenge.target

    @property
    def degrees(self) -> int:
        margin = self.challenge.target - self.face
        against_the_margin = self.critical and self.passed != (margin >= 0)
        if against_the_margin or self.challenge.style == "pass/fail":
            return 0
        return abs(margin) // 10

    @property
    def thrown(self) -> tuple[int, ...]:
        return (self.face,)

    @property
    def can_improve(self) -> bool:
        return self.face > 1

    def again(self, dice: Dice) -> "Check":
        return roll(self.challenge, dice)

    def better(self, other: "Check") -> "Check":
        return other if other.face < self.face else self


def roll(challenge: Challenge, dice: Dice) -> Check:
    return Check(challenge, dice(100))


def opposed(first: Check, second: Check) -> int:
    """1 if the first wins, -1 if the second does, and 0 for a stalemate, which two failures always are."""
    first_score = first.degrees if first.passed else -1
    second_score = second.degrees if second.passed else -1
    if first_score == second_score:
        return 0
    return 1 if first_score > second_score else -1
