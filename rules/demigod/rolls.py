"""Demigod's dice pools: reading one from text, rolling its d10s and counting the successes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from rules import names, stats
from rules.demigod.sheet import ALIASES, ATTRIBUTES
from rules.dice import Dice, Modifier, throw, total
from rules.errors import Refusal

HIT = 6
OVERWHELMING = 7
MAX_POOL = 300
RATINGS = (
    "subhuman",
    "weak mortal",
    "average mortal",
    "above average mortal",
    "top tier mortal",
    "pinnacle of mortal achievement",
    "superhuman",
    "epic",
    "legendary",
    "godlike",
    "mythic",
    "cosmic",
)


@dataclass(frozen=True)
class Pool:
    """The dice that a character rolls: an attribute, at most one ability, and any modifiers."""

    attribute: str
    attribute_rank: int
    ability: str = ""
    ability_rank: int = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.attribute} + {self.ability}" if self.ability else self.attribute

    @property
    def ranks(self) -> int:
        return self.attribute_rank + self.ability_rank

    @property
    def size(self) -> int:
        return max(0, self.ranks + total(self.modifiers))


@dataclass(frozen=True)
class PoolRoll:
    """A pool that has been rolled, with its faces.

    `penalty` is the success that a curse costs. `automatic` is the result of a task that needed no dice.
    """

    pool: Pool
    faces: tuple[int, ...]
    penalty: int = 0
    automatic: bool | None = None

    @property
    def successes(self) -> int:
        return max(0, sum(face >= HIT for face in self.faces) - self.penalty)

    def meets(self, difficulty: int) -> bool:
        return self.successes >= difficulty if self.automatic is None else self.automatic

    @property
    def thrown(self) -> tuple[int, ...]:
        return tuple(sorted(self.faces, reverse=True))

    @property
    def can_improve(self) -> bool:
        return replace(self, faces=(10,) * len(self.faces)).successes > self.successes

    def again(self, dice: Dice) -> "PoolRoll":
        return roll(self.pool, dice, self.penalty)

    def better(self, other: "PoolRoll") -> "PoolRoll":
        return other if other.successes > self.successes else self


def rating(successes: int) -> str:
    return RATINGS[min(successes, len(RATINGS) - 1)]


def read_pool(text: str, attributes: Mapping[str, int], abilities: Mapping[str, int]) -> Pool:
    """Read a pool such as `Might + Storm Call`, in either order or with a comma.

    `Agility + Agility` takes the ability of that name.
    """
    parts = [part.strip() for part in text.replace(",", "+").split("+")]
    if len(parts) > 2 or not all(parts):
        raise Refusal("A pool is one attribute and at most one ability, such as Might + Storm Call.")
    # An ability may be named like an attribute, so a part that can only be the attribute comes first.
    ability_keys = {names.key(name) for name in abilities}
    candidates = [part for part in parts if stats.bare(part) in ALIASES]
    attribute = min(candidates, key=lambda part: names.key(part) in ability_keys, default=None)
    if attribute is None:
        for part in parts:
            if names.key(part) not in ability_keys:
                advice = f"The attributes are {names.listed(ATTRIBUTES)}."
                raise names.unknown("attribute or ability", part, [*ATTRIBUTES, *abilities], advice)
        raise Refusal(f"A pool needs one attribute, such as Might + {parts[0]}.")
    parts.remove(attribute)
    attribute = ALIASES[stats.bare(attribute)]
    if not parts:
        return Pool(attribute, attributes[attribute])
    if stats.bare(parts[0]) in ALIASES and names.key(parts[0]) not in ability_keys:
        raise Refusal("A pool has only one attribute. Add an ability to it, or roll the attribute alone.")
    ability = names.pick("ability", parts[0], {name: name for name in abilities}, "/sheet lists the abilities.")
    if abilities[ability] < 1:
        raise Refusal(f"{ability} has no ranks yet. Once the GM has given it a tier, buy one with /ability buy.")
    return Pool(attribute, attributes[attribute], ability, abilities[ability])


def automatic(modifiers: Iterable[Modifier]) -> bool | None:
    """Whether overwhelming circumstances settle an immediate task. Only what the GM granted counts."""
    granted = total(modifier for modifier in modifiers if not modifier.claimed)
    return granted > 0 if abs(granted) >= OVERWHELMING else None


def roll(pool: Pool, dice: Dice, penalty: int = 0) -> PoolRoll:
    if pool.size > MAX_POOL:
        raise Refusal(f"That pool has {pool.size} dice, and the limit is {MAX_POOL}.")
    return PoolRoll(pool, throw(dice, pool.size, 10), penalty)


def attempt(pool: Pool, dice: Dice, penalty: int = 0, forced: bool = False) -> PoolRoll:
    """Roll for an immediate, unopposed task, unless overwhelming circumstances settle it without dice."""
    settled = None if forced else automatic(pool.modifiers)
    return roll(pool, dice, penalty) if settled is None else PoolRoll(pool, (), automatic=settled)
