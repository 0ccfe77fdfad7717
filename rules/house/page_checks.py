"""Checks a page as a whole: its names must not clash or go in a circle, and it must not make a close take long."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules import names
from rules.effects import amounts
from rules.effects.numbers import is_coin
from rules.effects.values import (
    Arrangement,
    ChangeNumbers,
    Effect,
    GainHolding,
    LoseHolding,
    PutEvent,
    RollTable,
    Words,
)
from rules.errors import Refusal, on_line
from rules.house.page import MONTHLY, EffectList, Event, Page, Table
from rules.notation import formula_grammar
from rules.notation.terms import Condition, Name, Node, Term, walk

# How far one number may rest on others, or one roll lead to others.
MAX_NESTING = 8
# The most that the page may do to one character at one close, and again through all of their actions.
MAX_STEPS = 100
MAX_SLOW_STEPS = 20
MAX_TERMS = 3_000


@dataclass(frozen=True)
class Cost:
    """The most work that something can be."""

    # Its numbers, signs and dice, with those of every formula that it rests on.
    terms: int = 0
    steps: int = 0
    # Those of its steps that have to be tried before they are applied.
    slow_steps: int = 0
    nesting: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        steps, slow_steps = self.steps + other.steps, self.slow_steps + other.slow_steps
        return Cost(self.terms + other.terms, steps, slow_steps, max(self.nesting, other.nesting))

    def checked(self) -> "Cost":
        if self.steps > MAX_STEPS:
            raise Refusal(f"This makes over {MAX_STEPS} effects for one character at a time, which is the limit.")
        if self.slow_steps > MAX_SLOW_STEPS:
            raise Refusal(
                f"The limit is {MAX_SLOW_STEPS} effects at a time on one character's sheet, gear, land or projects. "
                "The page's own numbers, the treasury and holdings do not count."
            )
        if self.terms > MAX_TERMS:
            raise Refusal(
                f"Written out in full, this makes over {MAX_TERMS:,} numbers, signs and dice for one character at a "
                "time, which is the limit."
            )
        return self


def is_simple(page: Page, effect: Effect) -> bool:
    """Whether the effect is one change, which cannot be left half done and so needs no trial."""
    if effect.turns:
        return False
    if isinstance(effect, ChangeNumbers):
        changed = [name for name, _ in effect.changes]
        return all(map(page.number, changed)) or (len(changed) == 1 and is_coin(changed[0]))
    if isinstance(effect, GainHolding):
        return not (effect.income or effect.upkeep)
    return isinstance(effect, LoseHolding | RollTable | Words | Arrangement)


class _Costs:
    """Works out the cost of each number and roll once, and refuses a circle on the way."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._known: dict[str, Cost] = {}
        self._path: list[str] = []

    def expression(self, node: Node | Condition) -> Cost:
        cost = Cost()
        for each in walk(node):
            cost += Cost(terms=each.count if isinstance(each, Term) else 1)
            if isinstance(each, Name):
                cost += self.number(names.key(each.text))
        return cost

    def formula(self, text: str) -> Cost:
        return self.expression(formula_grammar.formula(text))

    def _once(self, name: str, parts: Iterator[Cost]) -> Cost:
        if name in self._path:
            circle = " → ".join([*self._path[self._path.index(name) :], name])
            raise Refusal(f"These go in a circle: {circle}.")
        if name not in self._known and len(self._path) <= MAX_NESTING:
            self._path.append(name)
            cost = sum(parts, Cost())
            self._path.pop()
            self._known[name] = cost + Cost(nesting=cost.nesting + 1)
        if name not in self._known or self._known[name].nesting > MAX_NESTING:
            raise Refusal(f"Numbers or rolls rest on each other more than {MAX_NESTING} deep, which is the limit.")
        return self._known[name].checked()

    def number(self, key: str) -> Cost:
        rule = self._page.numbers.get(key)
        if rule is None:
            return Cost()
        formulas = [rule.formula, *(formula for _, formula in self._page.bonuses.get(key, ()))]
        return self._once(rule.name, (self.formula(text) for text in formulas if text))

    def table(self, table: Table) -> Cost:
        def parts() -> Iterator[Cost]:
            yield self.formula(table.formula)
            bands = [self.effects(band.effects) for band in table.bands] or [Cost()]
            yield Cost(*map(max, zip(*((it.terms, it.steps, it.slow_steps, it.nesting) for it in bands), strict=True)))

        return self._once(f"roll {table.name}", parts())

    def effects(self, effects: Iterable[Effect]) -> Cost:
        cost = Cost()
        for effect in effects:
            cost += Cost(steps=1, slow_steps=not is_simple(self._page, effect))
            cost += sum(map(self.expression, amounts.expressions(effect)), Cost())
            if isinstance(effect, RollTable):
                cost += self.table(find_table(self._page, effect.name))
        return cost


def find_table(page: Page, typed: str) -> Table:
    if table := page.tables.get(names.key(typed)):
        return table
    advice = f"The house rules start one with a line such as “Roll {typed[:40]}: 2d6”, or just “Roll {typed[:40]}:”."
    raise names.unknown("roll", typed, (each.name for each in page.tables.values()), advice)


def find_event(page: Page, typed: str) -> Event:
    if event := page.events.get(names.key(typed)):
        return event
    advice = f"The house rules hold one as “Event {typed[:40]}: its words”, with its choices on the lines below."
    raise names.unknown("event", typed, (each.name for each in page.events.values()), advice)


def weight(page: Page, effect: Effect) -> int:
    """How many effects one counts as, toward a limit: a roll counts as the most that it can lead to."""
    table = page.tables.get(names.key(effect.name)) if isinstance(effect, RollTable) else None
    return max(1, _Costs(page).table(table).steps) if table else 1


def _check_names(page: Page) -> None:
    for rule in page.numbers.values():
        if page.is_coin(rule.name):
            raise Refusal(f"Line {rule.line}: {rule.name} is the money, and so is the treasury already.")
    for key, kind in page.holdings.items():
        with on_line(kind.line):
            if key in page.numbers:
                raise Refusal(f"{kind.name} is a number already. In a formula, a holding's name is how many are held.")
            for added in kind.adds.keys() - page.numbers.keys() - set(MONTHLY):
                advice = "A holding adds to the numbers under Numbers, or has an “income 3” or an “upkeep 2”."
                raise names.unknown("number", added, (each.name for each in page.numbers.values()), advice)


def _check_rolls_and_events_exist(page: Page, lines: Iterable[EffectList]) -> None:
    for line in lines:
        for effect in line.effects:
            if isinstance(effect, PutEvent):
                with on_line(line.line):
                    find_event(page, effect.name)
            if isinstance(effect, RollTable):
                with on_line(line.line):
                    find_table(page, effect.name)
                    if effect.turns:
                        raise Refusal("A roll on the page takes no length of time, as it could then multiply itself.")


def check(page: Page) -> None:
    _check_names(page)
    _check_rolls_and_events_exist(page, page.effect_lists())
    costs = _Costs(page)
    # Every number is read at a close, for the report.
    close = Cost()
    for key, rule in page.numbers.items():
        with on_line(rule.line):
            close = (close + costs.number(key)).checked()
    for table in page.tables.values():
        with on_line(table.line):
            costs.table(table)
    for action in page.menu.values():
        with on_line(action.line):
            costs.effects(action.effects * page.actions).checked()
    for choice in (choice for event in page.events.values() for choice in event.choices):
        with on_line(choice.line):
            costs.effects(choice.effects).checked()
    for kind in page.holdings.values():
        with on_line(kind.line):
            close = sum((costs.formula(kind.adds[side]) for side in MONTHLY if side in kind.adds), close).checked()
    for income in page.income or ():
        with on_line(income.line):
            close = (close + costs.formula(income.formula)).checked()
    for line in (line for steps in (*page.before, *page.after) for line in steps.lines):
        with on_line(line.line):
            close = (close + costs.effects(line.effects)).checked()
