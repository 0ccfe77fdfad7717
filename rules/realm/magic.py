"""Realm's magic: casting, dispelling and the Curse of the Magi."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from rules import names
from rules.dice import Dice, Modifier, throw, total
from rules.errors import Refusal

Severity = Literal["double", "triple", "quadruple"]
SPELLS_A_ROUND = 1
MAX_RULING = 1000
SEVERITIES: dict[int, Severity] = {2: "double", 3: "triple", 4: "quadruple"}


@dataclass(frozen=True)
class CastRoll:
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
        """How many dice match, if they are enough to bring the Curse, and otherwise 0."""
        matched = max(Counter(self.faces).values())
        return matched if matched >= (3 if self.dispelling else 2) else 0

    @property
    def curse(self) -> Severity | None:
        return SEVERITIES.get(self.danger)

    @property
    def two_pairs(self) -> bool:
        return sorted(Counter(self.faces).values()) == [2, 2]

    @property
    def thrown(self) -> tuple[int, ...]:
        return self.faces

    @property
    def can_improve(self) -> bool:
        if self.curse:
            return True
        best = replace(self, faces=(10,) * len(self.faces))
        return best.works and not self.works

    def again(self, dice: Dice) -> "CastRoll":
        return replace(self, faces=throw(dice, len(self.faces), 10))

    def better(self, other: "CastRoll") -> "CastRoll | None":
        """The result to keep after a reroll, or None when one works and the other has the milder Curse."""
        if self.works >= other.works and self.danger <= other.danger:
            return self
        if other.works >= self.works and other.danger <= self.danger:
            return other
        return None


def roll_cast(count: int, casting_value: int, modifiers: tuple[Modifier, ...], dice: Dice) -> CastRoll:
    return CastRoll(throw(dice, count, 10), casting_value, modifiers)


def roll_dispel(count: int, casting_value: int, dice: Dice) -> CastRoll:
    """Roll to dispel a spell. Armor does not hinder it."""
    return CastRoll(throw(dice, count, 10), casting_value, dispelling=True)


def check_dice(count: int, power: int, wizard: str) -> None:
    if not power:
        raise Refusal(f"{wizard} has no Power. The GM gives a wizard some with /gm set.")
    if not 1 <= count <= power:
        raise Refusal(f"{wizard} has Power {power}, so may roll from 1 to {names.count(power, 'die', 'dice')}.")


def read_damage(text: str) -> tuple[int | None, int]:
    """What a spell adds to its d10, flat and for each die cast with: `3`, `2 per die` or `d10 + 1 + 2 per die`."""
    plain = re.sub(r"^1?d10(\+|$)", "+", names.key(text).replace(" ", ""))
    if plain == "none":
        return None, 0
    # "2perdie+1" becomes "1+2perdie".
    plain = re.sub(r"^\+?([^+]+dic?e)\+([0-9]+)$", r"\2+\1", plain)
    # Matches "3", "2perdie" or "1+2/die".
    match = re.fullmatch(r"\+?(?:([0-9]{1,2})(?:\+(?!$)|$))?(?:([0-9]{1,2})(?:per|/|a|x|\*|×)dic?e)?", plain)
    if not plain or not match or text.strip().endswith("+") or re.search(r"[0-9] +[0-9]", text):
        raise Refusal("Damage is what the spell adds to its d10: 3, or 2 per die, or 1 + 2 per die, or none.")
    return int(match[1] or 0), int(match[2] or 0)


def hindrances(armor: int, shield: bool) -> tuple[Modifier, ...]:
    """The penalties to casting for armor and a shield."""
    penalties = (Modifier("armor", -min(3, (armor + 1) // 2)), Modifier("shield", -int(shield)))
    return tuple(penalty for penalty in penalties if penalty.amount)


def moved_within(value: int, amount: int, least: int, most: int) -> int:
    """How far a spell moves a number. It stops at the limit, and only that much is ever taken back."""
    return min(most, max(least, value + amount)) - value
