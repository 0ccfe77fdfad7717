"""d100 checks."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Dice, Modifier, total

Style = Literal["degrees", "pass/fail", "no criticals"]


@dataclass(frozen=True)
class Challenge:
    """Everything about a check that is known before the die falls."""

    stat: str
    value: int
    modifiers: tuple[Modifier, ...] = ()
    style: Style = "degrees"

    @property
    def target(self) -> int:
        return self.value + total(self.modifiers)


@dataclass(frozen=True)
class Check:
    challenge: Challenge
    face: int

    @property
    def critical(self) -> bool:
        return self.face in (1, 100) and self.challenge.style != "no criticals"

    @property
    def passed(self) -> bool:
        return self.face == 1 if self.critical else self.face <= self.challenge.target

    @property
    def degrees(self) -> int:
        margin = self.challenge.target - self.face
        against_the_margin = self.critical and self.passed != (margin >= 0)
        return 0 if against_the_margin or self.challenge.style == "pass/fail" else abs(margin) // 10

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
    one, other = (check.degrees if check.passed else -1 for check in (first, second))
    return (one > other) - (one < other)
