"""The effects, as data. A new one needs a class here, a rule in the grammar, a spelling and a way to apply it."""

from dataclasses import dataclass
from typing import Literal

from rules.changes import Change
from rules.realm.runes import Quality

ItemKind = Literal["weapon", "armor", "shield", "other"]
Ends = Literal["check", "scene", "turn", "never"]
UNMOVED = Change("add", 0)


@dataclass(frozen=True)
class Numbers:
    """Numbers on a sheet, a domain or its payroll, by the names that were typed. `reason` names any coin."""

    changes: tuple[tuple[str, Change], ...]
    reason: str = ""
    kind: Literal["numbers"] = "numbers"


@dataclass(frozen=True)
class GainItem:
    """Whatever was not said is None, and is left to the game."""

    name: str
    quantity: int = 1
    item_kind: ItemKind | None = None
    value: str | None = None
    quality: Quality | None = None
    ranged: bool | None = None
    kind: Literal["item"] = "item"


@dataclass(frozen=True)
class LoseItem:
    name: str
    quantity: int = 1
    kind: Literal["lose"] = "lose"


@dataclass(frozen=True)
class LearnSpell:
    name: str
    kind: Literal["spell"] = "spell"


@dataclass(frozen=True)
class GainTrait:
    """A condition if it `ends`, and otherwise a talent. With no `stat` it bears on every roll."""

    name: str
    modifier: int = 0
    stat: str | None = None
    ends: Ends | None = None
    reroll: bool = False
    ease_in_armor: bool = False
    kind: Literal["trait"] = "trait"


@dataclass(frozen=True)
class GainHolding:
    name: str
    income: Change | None = None
    upkeep: Change | None = None
    kind: Literal["holding"] = "holding"


@dataclass(frozen=True)
class LoseHolding:
    name: str
    kind: Literal["lose holding"] = "lose holding"


@dataclass(frozen=True)
class Reveal:
    """Gives a character a place, and these words about it. They need not be true."""

    name: str
    words: str = ""
    kind: Literal["reveal"] = "reveal"


@dataclass(frozen=True)
class Claim:
    name: str
    kind: Literal["claim"] = "claim"


Reward = Numbers | GainItem | LoseItem | LearnSpell | GainTrait | GainHolding | LoseHolding | Reveal | Claim


@dataclass(frozen=True)
class WorkOn:
    """Advances a project, or starts one that is given a total. `done` is what it gives its owner when finished."""

    name: str
    progress: Change = UNMOVED
    total: int | None = None
    cost: int | None = None
    done: tuple[Reward, ...] = ()
    kind: Literal["project"] = "project"


Effect = Reward | WorkOn


@dataclass(frozen=True)
class Line:
    """An effect, the number of the line that it was typed on, and the names before its colon, if any."""

    number: int
    who: tuple[str, ...]
    effect: Effect
