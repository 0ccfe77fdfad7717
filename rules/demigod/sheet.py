"""The rules of a Demigod character sheet: attributes, ability tiers, points, levels and the ladder of ranks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules import names
from rules.errors import Refusal, within

ATTRIBUTES = ("Agility", "Eminence", "Might", "Wits")
ALIASES = {name.lower()[:length]: name for name in ATTRIBUTES for length in (3, len(name))}
STARTING_POINTS = 100
MAX_RANK = 100


@dataclass(frozen=True)
class Tier:
    """An ability's price band, with words for its price and for how broad such an ability is."""

    price: str
    breadth: str
    unusual: bool = False


TIERS = (
    Tier("1 point per 3 ranks", "one tiny knack, such as loading bows", unusual=True),
    Tier("1 point a rank", "one narrow skill or spell, such as crossbows"),
    Tier("3 points a rank", "a field, such as archery or fire magic"),
    Tier("10 points a rank", "a whole faculty or school, such as strength"),
    Tier("30 points a rank", "close to limitless, such as all magic", unusual=True),
)
XP_BANDS = {"minor": range(1, 4), "moderate": range(4, 11), "major": range(11, 31)}


def cost(tier: int, ranks: int) -> int:
    """The points that this many ranks of an ability cost."""
    if tier == 0:
        # A point for each 3 ranks, rounded up.
        return (ranks + 2) // 3
    return ranks * (1, 3, 10, 30)[tier - 1]


def level(spent: int) -> int:
    return max(1, spent // spent_for(1))


def spent_for(level: int) -> int:
    return 100 * level


def attribute_cap(level: int) -> int:
    return 5 + level // 2


def attribute_points_left(attributes: Mapping[str, int], level: int) -> int:
    return 7 + level - sum(rank - 1 for rank in attributes.values())


def check_attributes(attributes: Mapping[str, int], changed: Iterable[str], level: int) -> None:
    """Refuse a player's choice of ranks that passes the cap or the budget."""
    for name in changed:
        within(f"At level {level}, {name}", attributes[name], 1, attribute_cap(level))
    left = attribute_points_left(attributes, level)
    if left < 0:
        raise Refusal(
            f"That takes {7 + level - left} attribute points, and level {level} has {7 + level}. "
            "Each attribute starts at 1, and each rank above that costs one point."
        )


def missing_rung(ranks: Iterable[int], whole: bool = True) -> int | None:
    """The highest rank that the ladder lacks, or None if it is legal. Without `whole`, only its top step counts."""
    rungs = [*sorted(ranks, reverse=True), 0]
    if not whole:
        rungs = rungs[:2]
    for high, low in pairwise(rungs):
        if high - low > 1:
            return high - 1
    return None


def check_ladder(ranks: Iterable[int], whole: bool = True) -> None:
    rungs = sorted((rank for rank in ranks if rank), reverse=True)
    missing = missing_rung(rungs, whole)
    if missing is not None:
        raise Refusal(
            f"Ranks of {'/'.join(map(str, rungs))} break the ladder: an ability at rank {missing + 1} "
            f"needs another at rank {missing}. Buy a lower rank, or propose more abilities and buy them together."
        )


def check_budget(points: int, spent_before: int, spent_after: int) -> None:
    """Refuse a purchase that cannot be paid for. One that only gives points back is always allowed."""
    left = points - spent_before
    if spent_after <= points or spent_after < spent_before:
        return
    if left < 0:
        raise Refusal(f"A debt of {names.count(-left, 'point')} blocks purchases until XP pays it off.")
    raise Refusal(f"That costs {names.count(spent_after - spent_before, 'point')}, and you have {left} left.")


def spent(abilities: Iterable[tuple[int | None, int]]) -> int:
    """The total price of these (tier, ranks) pairs. An ability with no tier costs nothing."""
    return sum(cost(tier, ranks) for tier, ranks in abilities if tier is not None)


def attributes_are_legal(attributes: Mapping[str, int], level: int) -> bool:
    capped = all(rank <= attribute_cap(level) for rank in attributes.values())
    return capped and attribute_points_left(attributes, level) >= 0
