"""Demigod's opposed rolls: how many victories an attack scores, and how many it takes to win a goal."""

from collections.abc import Mapping
from typing import Literal

from rules.demigod.rolls import Pool

Kind = Literal["nonlethal", "lethal", "curse"]
Attack = Literal["melee", "ranged", "charm", "mental"]

ATTACKS: dict[str, Attack] = {"Might": "melee", "Agility": "ranged", "Eminence": "charm", "Wits": "mental"}
CURSE_PENALTY = 1


def victories(attack: int, defense: int, empty_tie: bool = False) -> int:
    """The victories that an attack scores: one for a tie, and one for each success above.

    `empty_tie` lets 0 against 0 count as a tie.
    """
    if attack == 0 and not empty_tie:
        return 0
    return max(0, attack - defense + 1)


def can_score(attack: int, empty_tie: bool = False) -> bool:
    return victories(attack, 0, empty_tie) > 0


def default_defense(against: Attack, attributes: Mapping[str, int]) -> str:
    if against == "charm":
        return "Eminence"
    if against == "mental":
        return "Wits"
    return max("Agility", "Might", key=attributes.__getitem__)


def threshold(level: int, resisting: Pool, level_only: bool = False) -> int:
    """The victories that it takes to win a goal against a target of this level."""
    return level if level_only else 2 * level + resisting.ranks


def is_won(victories: int, threshold: int) -> bool:
    """Whether the victories reach the threshold. A goal has no threshold until its target first resists."""
    return 0 < threshold <= victories
