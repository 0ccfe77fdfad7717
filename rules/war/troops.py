"""The troops in a battle: their fighting profiles, their units, and how they move from the reserve to a wing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.economy.wages import Wage
from rules.errors import Refusal, within

Side = Literal["attackers", "defenders"]
Wing = Literal["left", "center", "right"]
Position = Literal[Wing, "reserve"]

SIDES: tuple[Side, ...] = ("attackers", "defenders")
# A wing faces the enemy's wing of the same name.
WINGS: tuple[Wing, ...] = ("left", "center", "right")
WOUNDS_A_MAN = 12
# With more held back, a few knights would fight alone, lose nobody and win on their army's share.
RESERVE_AT_MOST = Fraction(1, 3)
# The least of a commander's men, by weight, who hold a wing. With less, one knight would keep a whole wing busy.
THINNEST_WING = Fraction(1, 6)
PROFILE_LIMITS = {"skill": 100, "damage": 99, "guard": 99, "morale": 100}


@dataclass(frozen=True)
class TroopProfile:
    """The fighting numbers of one role of troops, such as levy or knight."""

    skill: int
    damage: int
    guard: int
    morale: int
    shoots: bool = False

    def __post_init__(self) -> None:
        for name, most in PROFILE_LIMITS.items():
            within(name.title(), getattr(self, name), 0, most)

    @property
    def weight(self) -> int:
        """How many unarmored men one of these counts as: his Guard less 2, and at least 1.

        Without it, the levy beside a knight would take every blow, and losing him would cost no more than one of them.
        """
        return max(1, self.guard - 2)

    def __str__(self) -> str:
        numbers = f"Skill {self.skill}, Damage {self.damage}, Guard {self.guard}, Morale {self.morale}"
        return numbers + (", shoots" if self.shoots else "")


@dataclass(frozen=True)
class Troop(Wage):
    """A line of a wage chart that gives its role a profile."""

    profile: TroopProfile

    def __str__(self) -> str:
        return f"{super().__str__()} ({self.profile})"


PROFILES = {
    "levy": TroopProfile(25, 3, 3, 45),
    "archer": TroopProfile(35, 4, 3, 50, shoots=True),
    "crossbowman": TroopProfile(50, 4, 4, 65, shoots=True),
    "man-at-arms": TroopProfile(55, 8, 10, 70),
    "knight": TroopProfile(95, 10, 11, 90),
}


@dataclass(frozen=True)
class Unit:
    """The men of one role and one commander in one place. All start in reserve, and are sent out from there."""

    side: Side
    commander: int
    role: str
    profile: TroopProfile
    men: int
    position: Position = "reserve"
    wounds: int = 0
    fled: bool = False
    # It has just come round from a wing with no enemy.
    flanking: bool = False

    @property
    def fallen(self) -> int:
        return min(self.men, self.wounds // WOUNDS_A_MAN)

    @property
    def standing(self) -> int:
        return 0 if self.fled else self.men - self.fallen

    @property
    def weight(self) -> int:
        """The weight of the men who still stand."""
        return self.standing * self.profile.weight

    @property
    def full_weight(self) -> int:
        """The weight of all its men, as they came to the battle."""
        return self.men * self.profile.weight

    @property
    def wounds_left(self) -> int:
        """How many more wounds would fell the last of its men. Those who have fled have none left."""
        return 0 if self.fled else max(0, self.men * WOUNDS_A_MAN - self.wounds)


@dataclass(frozen=True)
class March:
    """An order that sends some of a commander's men from the reserve to a wing."""

    commander: int
    role: str
    wing: Wing
    men: int


def enemy_of(side: Side) -> Side:
    return "defenders" if side == "attackers" else "attackers"


def standing(units: Iterable[Unit]) -> int:
    return sum(unit.standing for unit in units)


def weight(units: Iterable[Unit]) -> int:
    return sum(unit.weight for unit in units)


def on_the_field(units: Iterable[Unit], side: Side) -> list[Unit]:
    return [unit for unit in units if unit.side == side and unit.position != "reserve"]


def in_wing(units: Sequence[Unit], side: Side, wing: Position) -> dict[int, Unit]:
    """The units of a side that still stand in this wing, by their index in the list."""
    return {at: unit for at, unit in enumerate(units) if unit.position == wing and unit.side == side and unit.standing}


def even_split(units: Iterable[Unit]) -> list[March]:
    """The marches that split each unit over the three wings. Odd men go to the center, and then the left."""
    marches = []
    for unit in units:
        each, odd = divmod(unit.men, 3)
        shares = dict.fromkeys(WINGS, each)
        if odd > 0:
            shares["center"] += 1
        if odd > 1:
            shares["left"] += 1
        marches += [March(unit.commander, unit.role, wing, men) for wing, men in shares.items() if men]
    return marches


def march(units: Sequence[Unit], marches: Iterable[March]) -> tuple[Unit, ...]:
    """The units after these marches. Men join any of their kind in that wing, and no more go than the reserve has."""
    after = list(units)

    def find(order: March, position: Position) -> int | None:
        wanted = order.commander, order.role, position
        for at, unit in enumerate(after):
            if (unit.commander, unit.role, unit.position) == wanted and unit.standing:
                return at
        return None

    for order in marches:
        source = find(order, "reserve")
        if source is None:
            continue
        waiting = after[source]
        men = min(order.men, waiting.standing)
        after[source] = replace(waiting, men=waiting.men - men)
        there = find(order, order.wing)
        if there is None:
            after.append(replace(waiting, men=men, position=order.wing, wounds=0))
        else:
            after[there] = replace(after[there], men=after[there].men + men)
    return tuple(unit for unit in after if unit.men)


def check_deployment(men: int, sent: int) -> None:
    most = int(men * RESERVE_AT_MOST)
    if men - sent > most:
        raise Refusal(f"That leaves {men - sent:,} in reserve. At most a third may be, which is {most:,}.")


def thin_wing(units: Sequence[Unit], marches: Sequence[March]) -> Wing | None:
    """A wing to which one commander's first marches send too few to hold it, if any. An even split never has one."""
    if set(marches) == set(even_split(units)):
        return None
    placed = march(units, marches)
    weights = {wing: weight(unit for unit in placed if unit.position == wing) for wing in WINGS}
    return next((wing for wing in WINGS if 0 < weights[wing] < THINNEST_WING * sum(weights.values())), None)
