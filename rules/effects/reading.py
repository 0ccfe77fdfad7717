"""Effects as people type them. Any text gives effects, or a refusal that names the line."""

import re

from lark import UnexpectedInput

from rules import names
from rules.effects import grammar
from rules.effects.grammar import EXAMPLES
from rules.effects.values import Effect, Line
from rules.errors import Refusal, on_line

MAX_TEXT = 4000
MAX_EFFECTS = 200

_BULLET = re.compile(r"^(?:[-–—*>] |[•·◦] ?|-(?=[^\W\d])|[0-9]{1,3}[.)] )+")
_PLAIN = str.maketrans("：；，＋", ":;,+")


def suggestion(text: str) -> str:
    """An example of the effect that the text starts with, or nearly does."""
    for start in reversed(re.findall(r"(?:^|[:;,]) ?(\w+)", names.key(text))):
        for word, example in EXAMPLES.items():
            if names.slips(start, word) <= 1:
                return f"Write it like “{example}”."
    return ""


def _tidy(line: str) -> str:
    plain = " ".join(re.sub(r"\*\*|^```\w*$|`", "", line).translate(_PLAIN).split())
    return _BULLET.sub("", plain).rstrip(". ")


def _parts(line: str) -> list[grammar.Part]:
    general = "Effects look like “WP +3”, “treasury -300 for Timber” or “item Rope x2”."
    if re.search(r"\breveal [^;:]*:[^;\"“]*;", line, re.IGNORECASE):
        general += " If a finding's words hold a “;”, put them in quotes."
    try:
        return grammar.parse(line)
    except UnexpectedInput as error:
        at = len(line) if getattr(error, "token", None) == "" else error.pos_in_stream or 0
        problem = f"I cannot read “{line[at : at + 40]}”" if line[at:] else f"“{line[-40:]}” is unfinished"
        raise Refusal(f"{problem}. {suggestion(line[:at].rpartition(';')[2]) or general}") from None
    except Refusal as refusal:
        raise Refusal(f"{refusal} {(';' not in line and suggestion(line)) or general}") from None


def read(text: str) -> tuple[Line, ...]:
    """Names hold to the end of their line. On a line of their own, they hold for the lines below."""
    names.prose(text, MAX_TEXT, "The list of effects")
    lines: list[Line] = []
    heading: tuple[str, ...] = ()
    # Blank lines are counted too, so that a refusal's number is the one in the box.
    for number, typed in enumerate(text.splitlines(), 1):
        if not (line := _tidy(names.line(typed, MAX_TEXT))):
            continue
        with on_line(number):
            parts = _parts(line)
            if parts[0][0] and not any(effect for _, effect in parts):
                heading = parts[0][0]
            who = heading
            for named, effect in parts:
                who = named or who
                if effect:
                    lines.append(Line(number, who, effect))
            if len(lines) > MAX_EFFECTS:
                raise Refusal(f"The limit is {MAX_EFFECTS} effects at a time.")
    if heading and not lines:
        raise Refusal(f"Nothing follows “{', '.join(heading)[:60]}:”. Write what changes, such as “WP +3”.")
    return tuple(lines)


def read_for_one(text: str) -> tuple[Effect, ...]:
    """Effects whose target is settled elsewhere, as a spell's is."""
    lines = read(text)
    for line in lines:
        if line.who:
            raise Refusal(f"Line {line.number}: these effects cannot name whom they are for. Leave out the name.")
    return tuple(line.effect for line in lines)
