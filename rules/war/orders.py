"""The inputs to a round of battle: commanders' stances and marches, heroes' actions and the GM's modifiers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.war.troops import March, Side, Unit, Wing

Stance = Literal["charge", "hold", "skirmish", "withdraw"]
STANCES: tuple[Stance, ...] = ("charge", "hold", "skirmish", "withdraw")
BEATS: Mapping[Stance, Stance] = {"charge": "skirmish", "skirmish": "hold", "hold": "charge"}
DEFAULT_STANCE: Stance = "hold"


@dataclass(frozen=True)
class WingModifier:
    """The GM's named modifier on a wing's strikes, for ground, walls or a stratagem."""

    side: Side
    wing: Wing
    name: str
    amount: int


@dataclass(frozen=True)
class HeroAid:
    """A hero's action that worked in a round of battle. A spell has the dice that it was cast with, and its damage."""

    side: Side
    wing: Wing
    hero: str
    kind: Literal["lead", "rally", "spell"]
    dice: int = 0
    damage: int = 0


@dataclass(frozen=True)
class RoundOrders:
    """Everything that both sides and the GM have decided for one round of a battle."""

    # By commander and wing.
    stances: Mapping[tuple[int, str], Stance] = field(default_factory=dict)
    marches: tuple[March, ...] = ()
    edges: tuple[WingModifier, ...] = ()
    helps: tuple[HeroAid, ...] = ()

    def stance(self, unit: Unit) -> Stance:
        return self.stances.get((unit.commander, unit.position), DEFAULT_STANCE)
