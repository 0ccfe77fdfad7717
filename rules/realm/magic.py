"""Casting, dispelling and the Curse of the Magi."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rules import names
from rules.dice import Modifier, total
from rules.errors import Refusal

Severity = Literal["double", "triple", "quadruple"]
SEVERITIES: dict[int, Severity] = {2: "double", 3: "triple", 4: "quadruple"}


@dataclass(frozen=True)
class Cast:
    """A roll against a casting value, to cast the spell or to dispel it."""

    faces: tuple[int, ...]
    casting_value: int
    modifiers: tuple[Modifier, ...] = ()
    dispelling: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + total(self.modifiers)

    @property
    def works(self) -> bool:
        return self.total > self.casting_value if self.dispelling else self.total >= self.casting_value

    @property
    def danger(self) -> int:
        """The size of the set that brings the Curse, or 0."""
        matched = max(Counter(self.faces).values())
        return matched if matched >= (3 if self.dispelling else 2) else 0

    @property
    def curse(self) -> Severity | None:
        return SEVERITIES.get(self.danger)

    @property
    def two_pairs(self) -> bool:
        return sorted(Counter(self.faces).values()) == [2, 2]


def check_dice(count: int, power: int, wizard: str) -> None:
    if not power:
        raise Refusal(f"{wizard} has no Power. The GM gives a wizard some with /gm set.")
    if not 1 <= count <= power:
        raise Refusal(f"{wizard} has Power {power}, so may roll from 1 to {names.count(power, 'die', 'dice')}.")


def hindrances(armor: int, shield: bool) -> tuple[Modifier, ...]:
    penalties = (Modifier("armor", -min(3, (armor + 1) // 2)), Modifier("shield", -int(shield)))
    return tuple(penalty for penalty in penalties if penalty.amount)


def better(first: Cast, second: Cast) -> Cast | None:
    """The result to keep after a reroll, or None when one works and the other has the milder Curse."""
    if first.works >= second.works and first.danger <= second.danger:
        return first
    if second.works >= first.works and second.danger <= first.danger:
        return second
    return None
