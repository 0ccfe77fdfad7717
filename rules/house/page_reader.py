"""Reads a page of house rules. Any text gives a page, or a refusal that names the line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from rules import names, new_names
from rules.effects import effect_reader, event_choices
from rules.effects.numbers import OTHER, can_be_counted
from rules.effects.values import ChangeNumbers, Effect, GainHolding
from rules.effects.vocabulary import Vocabulary
from rules.errors import Refusal, on_line, within
from rules.house import calendar, number_lines, outline, page_checks
from rules.house.number_lines import TO, WHOLE, whole
from rules.house.outline import Line, Part
from rules.house.page import (
    MAX_ACTIONS,
    USUAL_ACTIONS,
    Band,
    EffectList,
    Event,
    EventChoice,
    HoldingKind,
    IncomeRule,
    MenuAction,
    Named,
    NumberRule,
    Page,
    Steps,
    Table,
)
from rules.notation import formula_grammar
from rules.notation.formula_grammar import NAME
from rules.notation.terms import terms

MAX_NUMBERS = 60
MAX_KINDS = 100
MAX_MENU = 50
MAX_INCOME_LINES = 20
MAX_EFFECTS_ON_A_LINE = 10

# Matches `-4 to -1`, `0 or more`, `10+`, `<= 3` or `7`.
_BAND = re.compile(
    rf"(?i)(?:(?P<low>{WHOLE}){TO}(?P<high>{WHOLE})"
    rf"|(?P<from>{WHOLE})(?: ?\+| (?:or|and) (?:more|higher|above|over|up|better))|(?:>=|≥) ?(?P<at_least>{WHOLE})"
    rf"|(?P<to>{WHOLE})(?:-| (?:or|and) (?:less|fewer|lower|below|under))|(?:<=|≤) ?(?P<at_most>{WHOLE})"
    rf"|(?P<only>{WHOLE})) ?: ?(?P<effects>.*)"
)
_SINGLE = {"actions": "Actions", "calendar": "Calendar", "coin": "Coin", "dice": "Dice"}


N = TypeVar("N", bound=Named)


def _by_key(things: Iterable[N], what: str, limit: int) -> dict[str, N]:
    found: dict[str, N] = {}
    for each in things:
        with on_line(each.line):
            if earlier := found.get(names.key(each.name)):
                raise Refusal(f"{each.name} is on line {earlier.line} already. Give it once.")
            if len(found) == limit:
                raise Refusal(f"The limit is {limit} {what}.")
        found[names.key(each.name)] = each
    return found


def _lines_of(part: Part) -> list[Line]:
    """The part's lines, with any that follows its heading's colon."""
    return [Line(part.line, part.rest), *part.lines] if part.rest else part.lines


def _named(line: Line, example: str) -> tuple[str, str]:
    name, colon, rest = line.text.partition(":")
    if not colon:
        raise Refusal(f"I cannot read “{line.text[:60]}”. Give a name and a colon first, as in “{example}”.")
    return names.name(new_names.unquoted(name)), rest.strip()


class _Reader:
    """Reads the parts of one page, each kind by a method of its own."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        # What the other parts are read in the light of.
        self._so_far = Page(coin=self._coin(), numbers=self._numbers())
        self._vocabulary = Vocabulary(self._so_far.coin, tuple(rule.name for rule in self._so_far.settable))

    def _of(self, kind: str) -> list[Part]:
        found = [part for part in self._parts if part.kind == kind]
        if kind in _SINGLE and len(found) > 1:
            raise Refusal(f"Line {found[1].line}: {_SINGLE[kind]} is on line {found[0].line} already. Give it once.")
        return found

    def _lines(self, kind: str) -> Iterator[Line]:
        for part in self._of(kind):
            yield from _lines_of(part)

    def _only_line(self, kind: str) -> Line | None:
        """What follows a heading that has one thing to say."""
        for part in self._of(kind):
            first, *others = _lines_of(part) or [Line(part.line, "")]
            if others:
                raise Refusal(f"Line {others[0].number}: “{others[0].text[:60]}” is under no heading that takes it.")
            return first
        return None

    def _coin(self) -> str:
        line = self._only_line("coin")
        if line and not (re.fullmatch(NAME, line.text) and len(line.text) <= 20):
            raise Refusal(f"Line {line.number}: name the money in up to 20 letters, as in “Coin: crowns”.")
        return line.text if line else ""

    def _numbers(self) -> dict[str, NumberRule]:
        numbers: list[NumberRule] = []
        for line in self._lines("numbers"):
            with on_line(line.number):
                numbers += number_lines.numbers(line)
        return _by_key(numbers, "numbers", MAX_NUMBERS)

    def _dice(self) -> str:
        line = self._only_line("dice")
        if line is None:
            return ""
        with on_line(line.number):
            if not line.text or not terms(formula_grammar.formula(line.text)):
                raise Refusal("Give the dice that a number is added to, as in “Dice: 2d6”.")
        return line.text

    def _calendar(self) -> calendar.Calendar | None:
        line = self._only_line("calendar")
        if line is None:
            return None
        with on_line(line.number):
            return calendar.read(line.text)

    def _effects(self, text: str) -> tuple[Effect, ...]:
        if event_choices.is_nothing(text):
            return ()
        lines = effect_reader.read_line(text, self._vocabulary)
        if len(lines) > MAX_EFFECTS_ON_A_LINE:
            raise Refusal(f"The limit is {MAX_EFFECTS_ON_A_LINE} effects on a line.")
        for line in lines:
            if line.who:
                raise Refusal(f"I cannot place “{line.who[0]}”. The page's effects are for each PC, and name nobody.")
            for name, change in line.effect.changes if isinstance(line.effect, ChangeNumbers) else ():
                if change.kind == "dash":
                    raise Refusal(
                        f"That dash could mean two things. Write “{name} -{change.amount}” to take some off, or "
                        f"“{name} = {change.amount}” to set it."
                    )
            if isinstance(line.effect, GainHolding) and line.effect.name == OTHER and not line.effect.is_plain:
                raise Refusal("That would add to every later month too. For once, write “treasury -5 for Upkeep”.")
            for name in line.counted:
                if not can_be_counted(name) and line.effect.kind == "numbers":
                    raise effect_reader.unsigned(name)
        return tuple(line.effect for line in lines)

    def _effect_list(self, line: Line) -> EffectList:
        with on_line(line.number):
            try:
                return EffectList(line.number, self._effects(line.text))
            except Refusal:
                if re.fullmatch(r"[^0-9+=\"]+ [^0-9+=\"]+", line.text) and " -" not in line.text:
                    raise Refusal(
                        f"I cannot read “{line.text[:60]}” as an effect. Put words for the report in quotes."
                    ) from None
                raise

    def _actions(self) -> int:
        for part in self._of("actions"):
            count = re.fullmatch(r"(?i)([0-9]{1,4})(?: (?:a|per|each) (?:turn|month))?", part.rest)
            with on_line(part.line):
                if part.rest and count is None:
                    raise Refusal("Say how many actions a player has, as in “Actions: 3”. The menu goes below that.")
                if count:
                    return within("The number of actions", int(count[1]), 1, MAX_ACTIONS)
        return USUAL_ACTIONS

    def _menu(self) -> Iterator[MenuAction]:
        for part in self._of("actions"):
            for line in part.lines:
                with on_line(line.number):
                    is_only_a_name = not new_names.stray_part(line.text, phrase=True) and not re.search(
                        "[:;]", line.text
                    )
                    name, effects = (
                        (names.name(line.text), "")
                        if is_only_a_name
                        else _named(line, "Farm: treasury -2; holding Farm")
                    )
                    action = MenuAction(line.number, self._effects(effects), name)
                yield action

    def _income(self) -> Iterator[IncomeRule]:
        for part in self._of("income"):
            if not _lines_of(part):
                raise Refusal(f"Line {part.line}: Income has no lines. For no income at all, write “Income: none”.")
        for line in self._lines("income"):
            if names.key(line.text) in ("none", "nothing"):
                continue
            with on_line(line.number):
                text = line.text if ":" in line.text else line.text.replace(" =", ":", 1)
                name, formula = _named(Line(line.number, text), "Taxes: Size * 10")
                formula_grammar.formula(formula)
            yield IncomeRule(name, line.number, formula)

    def _steps(self, kind: str, title: str) -> tuple[Steps, ...]:
        lines = tuple(map(self._effect_list, self._lines(kind)))
        return (Steps(title, lines),) if lines else ()

    def _periodic(self) -> Iterator[Steps]:
        for part in self._of("every"):
            with on_line(part.line):
                every = within("The number of turns", int(part.name or 1), 1, 1000)
            title = f"Every {every} turns" if every > 1 else "Every turn"
            yield Steps(title, tuple(map(self._effect_list, _lines_of(part))), every)

    def _band(self, line: Line) -> Band:
        with on_line(line.number):
            found = _BAND.fullmatch(line.text)
            if found is None:
                raise Refusal(
                    f"“{line.text[:60]}” needs the results that it is for, such as “1 to 3:”, “10 or more:” or “7:”. "
                    "For lines that are equally likely, leave the dice out of the heading."
                )
            low = found["low"] or found["from"] or found["at_least"] or found["only"]
            high = found["high"] or found["to"] or found["at_most"] or found["only"]
            if low and high and whole(low) > whole(high):
                low, high = high, low
            effects = self._effects(found["effects"])
        return Band(line.number, effects, whole(low) if low else None, whole(high) if high else None)

    def _table(self, part: Part) -> Table:
        with on_line(part.line):
            name = names.name(new_names.unquoted(part.name))
            if part.rest:
                formula_grammar.formula(part.rest)
            elif not part.lines:
                raise Refusal(f"There is no roll called “{name}”. A roll's heading needs dice, or lines below it.")
            elif any(_BAND.fullmatch(line.text) for line in part.lines):
                raise Refusal(f"Bands of results need dice, as in “Roll {name}: 2d6”.")
        if not part.rest:
            return Table.of_equal_lines(name, part.line, list(map(self._effect_list, part.lines)))
        bands = tuple(map(self._band, part.lines))
        _check_bands(bands)
        return Table(name, part.line, part.rest, bands)

    def _event(self, part: Part) -> Event:
        with on_line(part.line):
            name = names.name(new_names.unquoted(part.name))
            if not (part.rest and part.lines):
                raise Refusal(
                    f"Give the event's words after its colon, as in “Event {name}: …”, and its choices below."
                )
        typed = []
        for line in part.lines:
            with on_line(line.number):
                typed.append(event_choices.read_line(line.number, line.text))
        event_choices.check(typed)
        choices = []
        for each in typed:
            with on_line(each.line):
                event_choices.read_effects(each.effects, self._vocabulary)
                choices.append(EventChoice(each.line, self._effects(each.effects), each.label, each.is_default))
        return Event(name, part.line, part.rest, tuple(choices))

    def page(self) -> Page:
        kinds: list[HoldingKind] = []
        for line in self._lines("holdings"):
            with on_line(line.number):
                kinds += number_lines.holdings(line, self._so_far)
        income = tuple(_by_key(self._income(), "lines of income", MAX_INCOME_LINES).values())
        return Page(
            numbers=self._so_far.numbers,
            holdings=_by_key(kinds, "kinds of holding", MAX_KINDS),
            actions=self._actions(),
            menu=_by_key(self._menu(), "actions on the menu", MAX_MENU),
            income=income if self._of("income") else None,
            before=self._steps("before", "Before orders"),
            after=(*self._steps("after", "After orders"), *self._periodic()),
            tables=_by_key(map(self._table, self._of("roll")), "rolls", MAX_KINDS),
            events=_by_key(map(self._event, self._of("event")), "events", MAX_KINDS),
            calendar=self._calendar(),
            coin=self._so_far.coin,
            dice=self._dice(),
        )


def _check_bands(bands: Sequence[Band]) -> None:
    for earlier, later in combinations(bands, 2):
        ends = [end for band in (earlier, later) for end in (band.low, band.high) if end is not None]
        for total in ends:
            if earlier.covers(total) and later.covers(total):
                raise Refusal(f"Line {later.line}: {total:,} is in this band and in that of line {earlier.line}.")


@lru_cache(maxsize=128)
def read(text: str) -> Page:
    """The page in that text. Names that are not its own are left for a campaign to check, as they need a sheet."""
    page = _Reader(outline.parts(outline.tidy(text))).page()
    page_checks.check(page)
    return page
