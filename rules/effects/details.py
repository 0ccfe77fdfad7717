"""Splits an effect into its name and its details, such as "Mill" and "income 300". What is neither is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules import names, new_names, stats
from rules.changes import NumberChange
from rules.effects.amounts import MAX_QUANTITY
from rules.effects.patterns import AMOUNT, DIGITS, QUOTED, SMALL_NUMBERS, TURNS, pattern
from rules.effects.values import MAX_TURNS
from rules.errors import Refusal, within

_QUOTED_NAME = re.compile(QUOTED)
# A gap after a word. It is closed in `Mill:` or `Mill,`, marked in `Mill (` or `Mill - new`, or else a space.
_NAME_MAY_END = re.compile(r"(?P<closed>:|(?<![0-9]),|,(?![0-9]{3}))|(?P<marked> ?[(\[] ?| [-–—] (?![0-9]))| ")
# What is skipped between details: spaces, colons, brackets, and the dash of "x2 - good".
_SEPARATORS = re.compile(r"(?:[ :()\[\]]|(?<= )[-–—] (?![0-9]))*")
_COMMA = re.compile(r", ?")


@dataclass(frozen=True)
class Detail:
    """The pattern for one kind of detail that may follow a name in an effect, such as a quantity."""

    name: str
    expression: str
    # Whether it ends a name that has no colon, bracket or dash after it, as "x3" does and "good" does not.
    ends_a_name: bool = True
    # Whether it may come after a comma, where it could also be the start of the next effect.
    follows_a_comma: bool = True

    def match(self, text: str, at: int) -> re.Match[str] | None:
        return pattern(rf"(?:{self.expression})(?![\w%])").match(text, at)


FOR_TURNS = Detail("turns", TURNS)
TIMES = Detail("quantity", rf"[x×] ?{DIGITS}")


@dataclass(frozen=True)
class Parts:
    """An effect's text once split: its name, each detail in the order typed, and whatever follows its closing comma."""

    name: str
    details: dict[str, str]
    rest: str
    # Whether a colon, bracket, dash or quotation mark showed where the name ends.
    marked: bool

    @property
    def quoted(self) -> bool:
        return isinstance(self.name, new_names.Quoted)

    @property
    def turns(self) -> int:
        return turns_in(self.details["turns"]) if "turns" in self.details else 0

    @property
    def quantity(self) -> int:
        """The number in its `x2`, or 0 if it has none."""
        quantity = self.whole("quantity", "A quantity")
        return 0 if quantity is None else within("A quantity", quantity, 1, MAX_QUANTITY)

    def amounts(self, detail: str, what: str) -> list[NumberChange]:
        """The numbers in that detail, or none if it was not given."""
        return [stats.change(each, what) for each in pattern(AMOUNT).findall(self.details.get(detail, ""))]

    def whole(self, detail: str, what: str) -> int | None:
        """The last number in that detail. It is only ever set, so a sign or a share would be misread."""
        if detail not in self.details:
            return None
        change = self.amounts(detail, what)[-1]
        if change.kind != "set" or change.percent:
            raise Refusal(f"{what} must be a plain number, with no sign.")
        return change.amount


def turns_in(text: str) -> int:
    """The number of turns in text such as "for three turns"."""
    count = text.lower().split()[-2]
    return within("The number of turns", SMALL_NUMBERS.get(count) or int(count), 1, MAX_TURNS)


def _end_of_name(text: str, details: Sequence[Detail]) -> tuple[int, bool]:
    """Where the name ends, and whether that is marked. A bracket that opens on no detail stays in the name."""
    if quoted := _QUOTED_NAME.match(text):
        return quoted.end(), True
    for gap in _NAME_MAY_END.finditer(text, 1, 2 * names.MAX_NAME):
        marked = bool(gap["closed"] or gap["marked"])
        possible = [each for each in details if marked or each.ends_a_name]
        if gap["closed"] or any(each.match(text, gap.end()) for each in possible):
            return gap.start(), marked
    return len(text), False


def _skip(separators: re.Pattern[str], text: str, at: int) -> int:
    found = separators.match(text, at)
    return found.end() if found else at


def _is_in_brackets(before: str) -> bool:
    opened = before.count("(") + before.count("[")
    closed = before.count(")") + before.count("]")
    return opened > closed


def _first_match(details: Sequence[Detail], text: str, at: int) -> tuple[Detail, re.Match[str]] | None:
    for detail in details:
        if match := detail.match(text, at):
            return detail, match
    return None


def split(text: str, details: Sequence[Detail]) -> Parts:
    """Split the text into a name and its details.

    The first of the details that fits is taken, so list the exact ones before the loose ones.
    """
    at, marked = _end_of_name(text, details)
    name = new_names.tidy(text[:at])
    name_end = at
    found: dict[str, str] = {}
    at = _skip(_SEPARATORS, text, at)
    while at < len(text):
        start = _skip(_COMMA, text, at)
        is_after_a_comma = start > at
        may_be_over = is_after_a_comma and not _is_in_brackets(text[name_end:at])
        possible = [each for each in details if each.follows_a_comma or not may_be_over]
        first = _first_match(possible, text, start)
        if first is None:
            if may_be_over:
                return Parts(name, found, text[start:], marked)
            raise Refusal(f"I cannot read “{text[start:].rstrip(')]')[:40]}”, after the name {name}.")
        detail, match = first
        if detail.name in found:
            raise Refusal(f"“{found[detail.name][:30]}” and “{match[0][:30]}” cannot both be meant. Give one.")
        found[detail.name] = match[0]
        at = _skip(_SEPARATORS, text, match.end())
    return Parts(name, found, "", marked)
