"""Splits a page's text into its parts, each a heading with the lines below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules import names
from rules.effects import effect_reader
from rules.errors import Refusal, on_line
from rules.new_names import IN_QUOTES

MAX_PAGE = 12_000
MAX_LINES = 300
MAX_LINE = 1_200

# By the kind of part, how its heading may be written.
_HEADINGS = {
    "numbers": "numbers?",
    "holdings": "holdings?",
    "actions": "actions?",
    "income": "incomes?",
    "before": "before (?:the )?orders",
    "after": "after (?:the )?orders",
    "every": r"every (?:(?P<every>[0-9]{1,4})(?:st|nd|rd|th)? )?(?:turn|month)s?",
    "calendar": "calendar",
    "coin": "coins?",
    "dice": "dice",
    "roll": "roll (?P<roll>[^:;]+?)",
    "event": "event (?P<event>[^:;]+?)(?= ?:)",
}
_HEADING = {kind: re.compile(rf"(?i){words}(?: ?: ?(?P<rest>.*))?") for kind, words in _HEADINGS.items()}
_SECTIONS = ("numbers", "holdings", "actions", "income", "before", "after", "every")
# The parts in which a line may be an effect, such as `event Refugees`.
_WITH_EFFECTS = ("before", "after", "every", "roll")
_SPELLINGS = ("Numbers", "Holdings", "Actions", "Before orders", "After orders", "Calendar")
PARTS = (
    "Numbers, Holdings, Actions, Income, Before orders, After orders, Every 3 turns, Roll, Event, Dice, Calendar "
    "or Coin"
)

# Markdown's marks for emphasis around a whole line, and for a rule across the page.
_EMPHASIS = re.compile(r"(\*|__?)(?P<inner>[^*_ ].*?)\1(?P<after>(?::.*)?)")
_RULE = re.compile(r"[-=_*]{3,}")
# Matches the remark in `Unrest +1 // or 2?`. Quoted text is matched too, so as to skip it.
_REMARK = re.compile(rf"({IN_QUOTES})|(?:^| )//.*| # .*")
_PLAIN_QUOTES = str.maketrans("„“”«»", '"""""')


@dataclass(frozen=True)
class Line:
    """One line of the page without its Markdown, and its number."""

    number: int
    text: str
    # Whether it follows a blank line or is marked as a heading, and so stands apart from what is above it.
    stands_apart: bool = False
    # How many hashes start it. With one it may be a remark, and with more it must be a heading.
    hashes: int = 0
    # With its Markdown and its closing period, which prose keeps.
    typed: str = ""


@dataclass(frozen=True)
class Part:
    """A heading and its lines."""

    kind: str
    line: int
    # The name of a roll or an event, or the 3 of `Every 3 turns`.
    name: str
    # What follows the heading's colon.
    rest: str
    lines: list[Line] = field(default_factory=list)


def tidy(text: str) -> str:
    """The page as it is kept. It is refused if it is too long."""
    # Blank lines at its start stay, so that a refusal's number is the one in the file.
    lines = [" ".join(line.split()) for line in text[: 4 * MAX_PAGE].splitlines()]
    size = len(text) if len(text) > 4 * MAX_PAGE else len("\n".join(lines).strip())
    if size > MAX_PAGE:
        raise Refusal(f"That page has {size:,} characters, and the limit is {MAX_PAGE:,}.")
    written = sum(map(bool, lines))
    if written > MAX_LINES:
        raise Refusal(f"That page has {written:,} lines, and the limit is {MAX_LINES}.")
    return "\n".join(names.line(line, MAX_PAGE) for line in lines).rstrip()


def _lines(text: str) -> list[Line]:
    typed = text.splitlines()
    in_a_list = effect_reader.has_bullets(typed)
    lines = []
    follows_a_gap = True
    for number, each in enumerate(typed, 1):
        with on_line(number):
            plain = names.line(each, MAX_LINE, "That line").translate(_PLAIN_QUOTES)
            if plain.startswith("//"):
                continue
            hashes = len(plain) - len(plain.lstrip("#"))
            plain = _REMARK.sub(r"\1", plain[hashes:].strip())
            with_markdown = plain
            is_bold = plain.startswith("**")
            plain = "" if _RULE.fullmatch(plain) else effect_reader.tidy(plain, in_a_list)
        if emphasis := _EMPHASIS.fullmatch(plain):
            plain = emphasis["inner"] + emphasis["after"]
        if plain:
            lines.append(Line(number, plain, follows_a_gap or is_bold or bool(hashes), hashes, with_markdown))
        follows_a_gap = not plain
    return lines


def _headings_with_no_colon(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines such as `Roll Omens` that start a table, where the same words could also roll on it."""
    with_a_colon = set()
    bare: dict[str, list[Line]] = {}
    for line in lines:
        found = _HEADING["roll"].fullmatch(line.text)
        if found and found["rest"] is not None:
            with_a_colon.add(names.key(found["roll"]))
        elif found and line.stands_apart and not re.search("[<>=]", line.text):
            bare.setdefault(names.key(found["roll"]), []).append(line)
    headings = set()
    for key in [each for each in bare if each not in with_a_colon]:
        likeliest = [line for line in bare[key] if line.text[0].isupper()] or bare[key]
        if len(likeliest) > 1:
            raise Refusal(
                f"Line {likeliest[0].number}: “{likeliest[0].text[:60]}” could start that table or roll on it. "
                "Put a colon after the line that starts it."
            )
        headings.add(likeliest[0].number)
    return headings


def _heading(line: Line, bare_rolls: set[int], current: Part | None) -> Part | None:
    for kind, expression in _HEADING.items():
        found = expression.fullmatch(line.text)
        if found is None:
            continue
        if kind == "roll" and found["rest"] is None and line.number not in bare_rolls:
            return None
        # Among the accounts and the menu, these words are as likely to be a line's own name.
        if current and current.kind in ("income", "actions") and kind == "income" and found["rest"]:
            return None
        name = found[kind] if kind in ("roll", "event", "every") else ""
        rest = line.typed.partition(":")[2].lstrip("*_").strip() if kind == "event" else found["rest"]
        return Part(kind, line.number, name or "", rest or "")
    return None


def _check_is_no_slip(line: Line) -> None:
    """Refuse a misspelled heading, whose lines would otherwise join the part above it."""
    typed = names.key(line.text.partition(":")[0])
    for spelling in _SPELLINGS:
        is_close = typed[:1] == spelling[0].lower() and names.edit_distance(typed, names.key(spelling)) == 1
        if is_close and (line.stands_apart or len(typed) > 8):
            raise Refusal(f"Line {line.number}: did you mean the heading “{spelling}”?")


def _without_remarks(lines: list[Line]) -> list[Line]:
    """Where other headings have no single hash, a line with one is a remark, even if it reads as a heading."""
    others = (line for line in lines if line.hashes != 1)
    if any(_HEADING[kind].fullmatch(line.text) for line in others for kind in _SECTIONS):
        return [line for line in lines if line.hashes != 1]
    return lines


def parts(text: str) -> list[Part]:
    lines = _without_remarks(_lines(text))
    bare_rolls = _headings_with_no_colon(lines)
    found: list[Part] = []
    for line in lines:
        if heading := _heading(line, bare_rolls, found[-1] if found else None):
            found.append(heading)
            continue
        _check_is_no_slip(line)
        if found and found[-1].kind not in _WITH_EFFECTS and re.match(r"(?i)events?\b", line.text):
            raise Refusal(
                f"Line {line.number}: an event needs a name and a colon, as in “Event Spy: A stranger calls.”"
            )
        if line.hashes > 1 and found:
            raise Refusal(
                f"Line {line.number}: “{line.text[:60]}” is marked as a heading, and is none of {PARTS}. For a remark, "
                "start the line with //."
            )
        if line.hashes:
            continue
        if not found:
            raise Refusal(
                f"Line {line.number}: “{line.text[:60]}” is under no heading. A part starts with a line of its own: "
                f"{PARTS}. For a title or a remark, start the line with #."
            )
        found[-1].lines.append(line)
    return found
