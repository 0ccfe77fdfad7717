"""The house rules as they are once the page has been read. Each part knows the line that it was written on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from rules import names
from rules.effects.values import Effect
from rules.house.calendar import Calendar
from rules.notation import formula_grammar
from rules.notation.terms import terms

MAX_VALUE = 10**12
USUAL_ACTIONS = 2
MAX_ACTIONS = 10
# What a holding may add to besides the page's numbers: its own lines in the accounts.
MONTHLY = ("income", "upkeep")


class Named(Protocol):
    """Any part of the page that has a name."""

    @property
    def name(self) -> str: ...

    @property
    def line(self) -> int: ...


@dataclass(frozen=True)
class NumberRule:
    """A number that each PC has. One with a `formula` is worked out, and cannot be set."""

    name: str
    line: int
    low: int = -MAX_VALUE
    high: int = MAX_VALUE
    start: int = 0
    public: bool = False
    formula: str = ""

    @property
    def is_bounded(self) -> bool:
        return (self.low, self.high) != (-MAX_VALUE, MAX_VALUE)

    def clamp(self, value: int) -> int:
        return min(self.high, max(self.low, value))

    def moved(self, value: int, amount: int) -> int:
        """The value after an addition, which stops at a bound.

        Holdings may have taken it past one already. Then it goes no further, and is not pulled back either.
        """
        return min(max(value, self.high), max(min(value, self.low), value + amount))


@dataclass(frozen=True)
class HoldingKind:
    """A kind of holding, with the formula that each one adds to a number, by that number's key."""

    name: str
    line: int
    adds: Mapping[str, str]


@dataclass(frozen=True)
class IncomeRule:
    """One line of every domain's accounts."""

    name: str
    line: int
    formula: str


@dataclass(frozen=True)
class EffectList:
    """The effects on one line of the page."""

    line: int
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class MenuAction(EffectList):
    """An action that a player can pick, with what it does at the close."""

    name: str


@dataclass(frozen=True)
class EventChoice(EffectList):
    """One answer to an event, with what it does at the close."""

    label: str
    is_default: bool


@dataclass(frozen=True)
class Event:
    """An event that can be put to a player, with its choices."""

    name: str
    line: int
    text: str
    choices: tuple[EventChoice, ...]


@dataclass(frozen=True)
class Band(EffectList):
    """The results of a roll from `low` to `high`, and what they do. A missing end is open."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            text = f"{self.high} or less"
        elif self.high is None:
            text = f"{self.low} or more"
        else:
            text = str(self.low) if self.low == self.high else f"{self.low} to {self.high}"
        return text.replace("-", "−")

    def covers(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@dataclass(frozen=True)
class Table:
    """A roll with its bands of results."""

    name: str
    line: int
    formula: str
    bands: tuple[Band, ...]
    has_equal_lines: bool = False

    @classmethod
    def of_equal_lines(cls, name: str, line: int, lines: list[EffectList]) -> "Table":
        """A table on which each line is as likely as another. With one line, it needs no die."""
        bands = tuple(Band(each.line, each.effects, face, face) for face, each in enumerate(lines, 1))
        return cls(name, line, f"d{len(lines)}" if len(lines) > 1 else "1", bands, has_equal_lines=True)

    def band(self, total: int) -> Band | None:
        return next((band for band in self.bands if band.covers(total)), None)


@dataclass(frozen=True)
class Steps:
    """Effects for each PC, at each close whose turn is a multiple of `every`."""

    title: str
    lines: tuple[EffectList, ...]
    every: int = 1


@dataclass(frozen=True, kw_only=True)
class Page:
    """All of a campaign's house rules. Its mappings go by `names.key`. With no arguments, it is no page at all."""

    numbers: Mapping[str, NumberRule] = field(default_factory=dict)
    holdings: Mapping[str, HoldingKind] = field(default_factory=dict)
    actions: int = USUAL_ACTIONS
    menu: Mapping[str, MenuAction] = field(default_factory=dict)
    # None leaves the game's own income.
    income: tuple[IncomeRule, ...] | None = None
    before: tuple[Steps, ...] = ()
    # Those after orders, and then those of every few turns.
    after: tuple[Steps, ...] = ()
    tables: Mapping[str, Table] = field(default_factory=dict)
    events: Mapping[str, Event] = field(default_factory=dict)
    calendar: Calendar | None = None
    coin: str = ""
    # What a number is added to when it is rolled by its name alone.
    dice: str = ""

    @property
    def named(self) -> list[NumberRule | HoldingKind]:
        """All that a formula can name."""
        return [*self.numbers.values(), *self.holdings.values()]

    @property
    def has_public_numbers(self) -> bool:
        return any(rule.public for rule in self.numbers.values())

    def number(self, typed: str) -> NumberRule | None:
        return self.numbers.get(names.key(typed)) if self.numbers else None

    def number_meant(self, typed: str) -> NumberRule | None:
        """The number of that name, or else the only one whose singular or plural it is.

        Anything else that has just that name comes first, so ask the sheet and the domain before this.
        """
        if rule := self.number(typed):
            return rule
        if names.key(typed) in self.holdings:
            return None
        alike = [rule for rule in self.numbers.values() if names.is_the_same_noun(typed, rule.name)]
        return alike[0] if len(alike) == 1 else None

    @property
    def settable(self) -> list[NumberRule]:
        """The numbers that are not worked out by a formula."""
        return [rule for rule in self.numbers.values() if not rule.formula]

    def has_the_name(self, words: str) -> bool:
        """Whether the words are a number, a kind of holding or the treasury."""
        key = names.key(words)
        return key in self.numbers or key in self.holdings or key == "treasury"

    def has_a_name_at_the_start(self, words: str) -> bool:
        parts = names.key(words).split()
        starts = (" ".join(parts[:length]) for length in range(len(parts), 0, -1))
        return any(map(self.has_the_name, starts))

    def is_coin(self, typed: str) -> bool:
        """Whether this is the page's name for money, or its singular."""
        return bool(self.coin) and names.key(typed).removesuffix("s") == names.key(self.coin).removesuffix("s")

    def date(self, turn: int) -> str:
        """What the calendar calls that turn, if there is one."""
        return self.calendar.date(turn) if self.calendar else ""

    @cached_property
    def bonuses(self) -> Mapping[str, list[tuple[str, str]]]:
        """By a number's key, the key of each kind of holding that adds to it, with its formula."""
        found: dict[str, list[tuple[str, str]]] = {}
        for kind_key, kind in self.holdings.items():
            for number_key, formula in kind.adds.items():
                found.setdefault(number_key, []).append((kind_key, formula))
        return found

    @cached_property
    def adds_dice(self) -> bool:
        """Whether any kind of holding adds dice to a number."""
        added = (formula for kind in self.holdings.values() for formula in kind.adds.values())
        return any(terms(formula_grammar.formula(formula)) for formula in added)

    def effect_lists(self) -> Iterator[EffectList]:
        """Every line that has effects."""
        yield from self.menu.values()
        for steps in (*self.before, *self.after):
            yield from steps.lines
        for table in self.tables.values():
            yield from table.bands
        for event in self.events.values():
            yield from event.choices


NO_PAGE = Page()
