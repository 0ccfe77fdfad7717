"""Realm's combat: weapons, damage, Heroic Fortitude and death saves."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import names
from rules.dice import Dice, Modifier, throw, total
from rules.errors import Refusal

FORTITUDE_PENALTY = -20
FATAL_ABOVE = 10
SURVIVES_ON = 5
# What is left to someone who makes their death save, or wakes from a knockout.
WAKING_WOUNDS = 1


@dataclass(frozen=True)
class Weapon:
    """What a weapon adds to its d10 of damage: `flat`, plus the wielder's Strength Bonus if it is `strong`."""

    flat: int = 0
    strong: bool = True

    def __str__(self) -> str:
        return f"SB{self.flat:+}".removesuffix("+0") if self.strong else str(self.flat)

    def damage(self, strength_bonus: int) -> int:
        return self.flat + (strength_bonus if self.strong else 0)


UNARMED = Weapon(-2)


def read_weapon(text: str) -> Weapon:
    """Read a weapon's value, such as `3` or `SB+1`. Every weapon throws a d10, so `1d10+3` is 3."""
    terms = re.sub(r" ?([+-]) ?", r"\1", names.key(text))
    if terms:
        # "1d10+3" becomes "+3", and "d10" alone becomes "0".
        terms = re.sub(r"^1?d10(?=[+-]|$)", "", terms) or "0"
    # "2+sb" becomes "sb+2".
    terms = re.sub(r"^\+?(-?[0-9]+)\+sb$", r"sb+\1", terms).replace("+-", "-")
    # Matches "sb", "sb-2" or "3".
    match = re.fullmatch(r"\+?(sb)([+-][0-9]{1,2})?|\+?([0-9]{1,2})", terms)
    if not match:
        raise Refusal("A weapon's value is a number from 0 to 99, SB, or SB plus or minus a number, such as SB+1.")
    strength_bonus, added, number_alone = match.groups()
    return Weapon(int(added or number_alone or 0), strong=bool(strength_bonus))


@dataclass(frozen=True)
class Damage:
    """A damage roll, with its bonuses and what the target takes off it. `faces` is empty for flat damage."""

    faces: tuple[int, ...]
    bonuses: tuple[Modifier, ...]
    armor: int
    toughness_bonus: int

    @property
    def suffered(self) -> int:
        return max(0, sum(self.faces) + total(self.bonuses) - self.armor - self.toughness_bonus)

    @property
    def thrown(self) -> tuple[int, ...]:
        return self.faces

    @property
    def can_improve(self) -> bool:
        return replace(self, faces=(10,)).suffered > self.suffered

    def again(self, dice: Dice) -> "Damage":
        return roll_damage(self, dice)

    def better(self, other: "Damage") -> "Damage":
        return other if other.faces > self.faces else self


def roll_damage(damage: Damage, dice: Dice) -> Damage:
    return replace(damage, faces=throw(dice, 1, 10))


def wounded(wounds: int, suffered: int) -> int:
    return max(0, wounds - suffered)


def given_back(taken: int, later: Iterable[tuple[int, int, int]]) -> int:
    """The wounds that return when a blow is taken back.

    `later` blows are each (wounds missing before it, damage suffered, wounds taken). What had been healed by then is
    not given back twice, and what they lost to the floor at 0 now comes out of the rest.
    """
    for missing, suffered, wounds in later:
        taken = max(0, min(taken, missing) - (suffered - wounds))
    return taken


@dataclass(frozen=True)
class FortitudeRoll:
    """A Heroic Fortitude roll, which decides whether a hit is fatal to a PC who is already at 0 wounds."""

    suffered: int
    face: int
    earlier_hits: int

    @property
    def total(self) -> int:
        return self.suffered + self.face + self.earlier_hits

    @property
    def fatal(self) -> bool:
        return self.total > FATAL_ABOVE

    @property
    def thrown(self) -> tuple[int, ...]:
        return (self.face,)

    @property
    def can_improve(self) -> bool:
        return self.fatal and not replace(self, face=1).fatal

    def again(self, dice: Dice) -> "FortitudeRoll":
        return roll_fortitude(self.suffered, self.earlier_hits, dice)

    def better(self, other: "FortitudeRoll") -> "FortitudeRoll":
        return other if other.face < self.face else self


def roll_fortitude(suffered: int, earlier_hits: int, dice: Dice) -> FortitudeRoll:
    return FortitudeRoll(suffered, dice(10), earlier_hits)


def calls_for_fortitude(wounds: int, suffered: int, absorbed_counts: bool = True) -> bool:
    return wounds == 0 and (suffered > 0 or absorbed_counts)


@dataclass(frozen=True)
class DeathSave:
    """A death save: a d8 and a modifier, which decide whether a dying character lives."""

    face: int
    modifier: int = 0

    @property
    def lives(self) -> bool:
        return self.face + self.modifier >= SURVIVES_ON


def roll_death_save(modifier: int, dice: Dice) -> DeathSave:
    return DeathSave(dice(8), modifier)


def heals_at_the_close(state: str, in_a_scene: bool) -> bool:
    return state not in ("dying", "dead") and not in_a_scene
