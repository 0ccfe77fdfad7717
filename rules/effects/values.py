"""A dataclass for each kind of effect.

A new kind needs a class here, a reader, a normal form, a description and a way to apply it.
"""

from dataclasses import dataclass, field
from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from rules.changes import NumberChange
from rules.realm.runes import Quality

ItemKind = Literal["weapon", "armor", "shield", "other"]
Ends = Literal["check", "scene", "turn", "never"]
UNMOVED = NumberChange("add", 0)
MAX_TURNS = 120
# The condition of an effect that shares the verdict of the one before it, as in `holding Farm if so`.
SO = "so"
# The journal has checksums of effects from before these fields, so one that is not set is not stored.
_IF_SET = Field(exclude_if=not_)


@dataclass(frozen=True, kw_only=True)
class BaseEffect:
    """The fields that every kind of effect has, such as how many turns it lasts."""

    # It lasts this many turns and is then taken back, or with `each_turn` it happens in each of them.
    turns: Annotated[int, _IF_SET] = 0
    each_turn: Annotated[bool, _IF_SET] = False
    # If it takes back an effect whose turns are up: the number or thing that it is about. Nobody types one of these.
    wears_off: Annotated[str, _IF_SET] = ""
    # Its name was typed in quotes, so it is meant even if it looks like a slip.
    quoted: Annotated[bool, _IF_SET] = field(default=False, compare=False)
    # The amounts that are worked out when it applies, each as its place in `amounts.of` and its formula.
    formulas: Annotated[tuple[tuple[str, str], ...], _IF_SET] = ()
    # What followed its `if`.
    condition: Annotated[str, _IF_SET] = ""

    @property
    def is_plain(self) -> bool:
        """Whether it has nothing to work out."""
        return not (self.formulas or self.condition)

    @property
    def shares_a_condition(self) -> bool:
        return self.condition == SO


@dataclass(frozen=True)
class ChangeNumbers(BaseEffect):
    """An effect that changes numbers on a sheet, a domain or its payroll, by their typed names.

    `reason` says why, and is the ledger's label for any coin.
    """

    changes: tuple[tuple[str, NumberChange], ...]
    reason: str = ""
    kind: Literal["numbers"] = "numbers"


@dataclass(frozen=True)
class GainItem(BaseEffect):
    """An effect that gives a character an item. Whatever was not said is None, and is left to the game."""

    name: str
    quantity: int = 1
    item_kind: ItemKind | None = None
    value: str | None = None
    quality: Quality | None = None
    ranged: bool | None = None
    kind: Literal["item"] = "item"


@dataclass(frozen=True)
class LoseItem(BaseEffect):
    """The `lose` effect: takes away some of an item, or a talent, condition, spell or harm of that name."""

    name: str
    quantity: int = 1
    kind: Literal["lose"] = "lose"


@dataclass(frozen=True)
class LearnSpell(BaseEffect):
    """An effect that teaches a character a spell."""

    name: str
    kind: Literal["spell"] = "spell"


@dataclass(frozen=True)
class GainTrait(BaseEffect):
    """An effect that gives a condition if it `ends`, and otherwise a talent. With no `stat` it bears on every roll."""

    name: str
    modifier: int = 0
    stat: str | None = None
    ends: Ends | None = None
    reroll: bool = False
    ease_in_armor: bool = False
    kind: Literal["trait"] = "trait"


@dataclass(frozen=True)
class GainHolding(BaseEffect):
    """An effect that gives a domain a holding, or changes the income or upkeep of one that it has."""

    name: str
    income: NumberChange | None = None
    upkeep: NumberChange | None = None
    kind: Literal["holding"] = "holding"
    # How many more they have of it. With 0, that is one of a kind in the house rules, or one if they had none.
    quantity: Annotated[int, _IF_SET] = 0


@dataclass(frozen=True)
class LoseHolding(BaseEffect):
    """An effect that takes a holding from a domain."""

    name: str
    kind: Literal["lose holding"] = "lose holding"
    # How many they lose. With 0, that is one.
    quantity: Annotated[int, _IF_SET] = 0


@dataclass(frozen=True)
class Reveal(BaseEffect):
    """An effect that puts a place on a character's map, with these words about it. They need not be true."""

    name: str
    words: str = ""
    kind: Literal["reveal"] = "reveal"


@dataclass(frozen=True)
class Claim(BaseEffect):
    """An effect that brings a place into a character's domain."""

    name: str
    kind: Literal["claim"] = "claim"
    # If it wears off: the id of the character who held the place before, if anyone did.
    returns_to: Annotated[int, _IF_SET] = 0


@dataclass(frozen=True)
class RollTable(BaseEffect):
    """The `roll` effect: rolls on a table of the house rules, and applies what comes up."""

    name: str
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Words(BaseEffect):
    """An effect that only puts its quoted words in the report."""

    words: str
    kind: Literal["words"] = "words"


@dataclass(frozen=True)
class PutEvent(BaseEffect):
    """The `event` effect: puts an event of the house rules to the character's player in the next turn."""

    name: str
    kind: Literal["event"] = "event"


@dataclass(frozen=True)
class Remind(BaseEffect):
    """The `remind` effect: keeps a plan for the GMs, which comes up `after` that many turns."""

    words: str
    after: int = 1
    kind: Literal["remind"] = "remind"


# These only arrange something for a later turn, and no player is told of them.
Arrangement = PutEvent | Remind


Reward = (
    ChangeNumbers
    | GainItem
    | LoseItem
    | LearnSpell
    | GainTrait
    | GainHolding
    | LoseHolding
    | Reveal
    | Claim
    | RollTable
    | Words
    | Arrangement
)


@dataclass(frozen=True)
class AdvanceProject(BaseEffect):
    """The `project` effect: changes a project's progress, or starts a new project if it is given a total.

    `done` is what the project gives its owner when it is finished.
    """

    name: str
    progress: NumberChange = UNMOVED
    total: int | None = None
    cost: int | None = None
    done: tuple[Reward, ...] = ()
    kind: Literal["project"] = "project"


Effect = Reward | AdvanceProject


@dataclass(frozen=True)
class EffectLine:
    """An effect, the number of the line that it was typed on, and the names before its colon, if any."""

    number: int
    who: tuple[str, ...]
    effect: Effect
    # The names that came after a number with no sign, as in "15 levies". Only some things can be counted so.
    counted: tuple[str, ...] = ()
