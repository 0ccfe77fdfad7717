"""Says in plain words how a page was read, so that its GM can check it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from rules import names
from rules.effects import descriptions
from rules.effects.values import Effect
from rules.house.page import MAX_VALUE, USUAL_ACTIONS, Band, HoldingKind, Named, NumberRule, Page, Table


def _effects(effects: Iterable[Effect]) -> str:
    return ". ".join(map(descriptions.worded, effects)) or "Nothing"


def _number(rule: NumberRule) -> str:
    terms = [f"worked out as {rule.formula}" if rule.formula else f"starts at {rule.start:,}"]
    if rule.low > -MAX_VALUE:
        terms.append(f"at least {rule.low:,}")
    if rule.high < MAX_VALUE:
        terms.append(f"at most {rule.high:,}")
    return ", ".join([*terms, "public" if rule.public else "secret"])


def _numbers(page: Page) -> list[str]:
    """Numbers that are alike share a line."""
    alike: dict[str, list[str]] = {}
    for rule in page.numbers.values():
        alike.setdefault(_number(rule), []).append(rule.name)
    return [f"{', '.join(named)}: {terms}" for terms, named in alike.items()]


def _holding(page: Page, kind: HoldingKind) -> str:
    adds = (f"{page.numbers[key].name if key in page.numbers else key} {formula}" for key, formula in kind.adds.items())
    return f"{kind.name}: {', '.join(adds) or 'only counted'}"


def _gaps(table: Table) -> Iterator[str]:
    """The results between two bands that neither has."""
    ordered = sorted(table.bands, key=lambda band: -MAX_VALUE if band.low is None else band.low)
    for lower, upper in pairwise(ordered):
        if lower.high is not None and upper.low is not None and upper.low - lower.high > 1:
            yield f"{Band(0, (), lower.high + 1, upper.low - 1)}: in no band, so nothing happens"


def parts(page: Page) -> list[tuple[str, list[str]]]:
    """Each part of the page that says anything, as a heading and its lines."""
    general = []
    if page.calendar:
        general.append(f"Turns 1, 2 and 3 are {names.listed(map(page.date, (1, 2, 3)))}.")
    if page.coin:
        general.append(f"The money is {page.coin}.")
    if page.dice:
        general.append(f"A number that is rolled by its name is added to {page.dice}.")
    if page.menu or page.actions != USUAL_ACTIONS:
        general.append(f"Each player has {names.count(page.actions, 'action')}.")
    income = [f"{rule.name}: {rule.formula}" for rule in page.income or ()]
    found = [
        ("In general", general),
        ("Numbers", _numbers(page)),
        ("Holdings", [_holding(page, kind) for kind in page.holdings.values()]),
        ("The menu", [f"{action.name}: {_effects(action.effects)}" for action in page.menu.values()]),
        ("Income", income or ["None"] * (page.income is not None)),
        *((steps.title, [_effects(line.effects) for line in steps.lines]) for steps in (*page.before, *page.after)),
    ]
    for table in page.tables.values():
        bands = [*(f"{band}: {_effects(band.effects)}" for band in table.bands), *_gaps(table)]
        found.append((f"Roll {table.name}: {table.formula}", bands or ["It only shows its total"]))
    for event in page.events.values():
        choices = [f"{each.label}{' (default)' * each.is_default}: {_effects(each.effects)}" for each in event.choices]
        found.append((f"Event {event.name}, which only GMs can read here", [event.text, *choices]))
    return [(heading, lines) for heading, lines in found if lines]


def _contents(page: Page) -> dict[str, str]:
    named: dict[str, Iterable[Named]] = {
        "number": page.numbers.values(),
        "holding": page.holdings.values(),
        "action": page.menu.values(),
        "income": page.income or (),
        "roll": page.tables.values(),
        "event": page.events.values(),
    }
    labels = [f"the {what} {each.name}" for what, things in named.items() for each in things]
    labels += [f"“{steps.title}”" for steps in (*page.before, *page.after)]
    labels += ["the calendar"] * bool(page.calendar)
    return {names.key(label): label for label in labels}


def dropped(old: Page, new: Page) -> list[str]:
    """What the old page has that the new one lacks. Past the first dozen, they are only counted."""
    kept = _contents(new)
    gone = [label for key, label in _contents(old).items() if key not in kept]
    return [*gone[:12], f"{len(gone) - 12} more"] if len(gone) > 13 else gone
