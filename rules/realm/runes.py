"""Realm's runes, which are words of power on items, and how many an item can bear."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules import names
from rules.errors import Refusal

Quality = Literal["poor", "normal", "good", "master"]
SLOTS: dict[Quality, int] = {"poor": 0, "normal": 1, "good": 2, "master": 3}


@dataclass(frozen=True)
class Rune:
    """A word of power on an item.

    `bonus` adds to the item's value, as damage or armor, and `modifier` to checks made with it.
    """

    word: str
    master: bool = False
    bonus: int = 0
    modifier: int = 0

    @property
    def slots(self) -> int:
        return 2 if self.master else 1


def free_slots(quality: Quality, borne: Sequence[Rune]) -> int:
    return SLOTS[quality] - sum(rune.slots for rune in borne)


def misfit(item: str, quality: Quality, borne: Sequence[Rune], rune: Rune) -> str:
    """Why the item cannot take the rune, or nothing."""
    if any(names.key(other.word) == names.key(rune.word) for other in borne):
        return f"{item} already bears the word {rune.word}, and no item bears a word twice."
    free = free_slots(quality, borne)
    if rune.slots > free:
        return (
            f"{'A master word takes 2 slots' if rune.master else 'A word takes 1 slot'}, and {item} has "
            f"{max(0, free)} free: an item of {quality} quality holds {SLOTS[quality]}."
        )
    return ""


def check_fits(item: str, quality: Quality, borne: Sequence[Rune], rune: Rune) -> None:
    if why := misfit(item, quality, borne, rune):
        raise Refusal(why)
