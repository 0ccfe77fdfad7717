"""Reads the effect that keeps a plan for the GM, as in "remind in 3: The baron wants his favor"."""

from rules import names, new_names
from rules.effects.clause import Clause
from rules.effects.patterns import SIGNED, SMALL_NUMBERS, pattern
from rules.effects.values import MAX_TURNS, Remind
from rules.errors import Refusal, within

MAX_PLAN = 1000

_COUNT = "|".join(["[0-9]{1,4}", *SMALL_NUMBERS])
# Matches `in 3:`, `me in three months:` or `next turn:`.
_WHEN = pattern(rf"(?:me ?)?\(?(?:in (?P<count>{_COUNT})(?: (?:turn|month)s?)?|next (?:turn|month))?\)? ?: ?")
# Words that start with a time, as `in July: the debt` and `in 3 the debt` do, are not only words.
_STARTS_WITH_A_TIME = pattern(r"(?:me )?\(?(?:(?:in|on|at|after|next|by)\b|[0-9])")
_A_TIME = pattern(rf"\b(?:(?:turn|month) [0-9]+|in (?:{_COUNT}) (?:turn|month)s?)\b")
_ANOTHER_EFFECT = pattern(rf", [^,0-9]+ {SIGNED}")


def time_in(words: str) -> str:
    """Any time that a plan's words give, such as “turn 5”, which would not decide when it comes up."""
    found = None if new_names.is_quoted(words) else _A_TIME.search(words)
    return found[0] if found else ""


def read(text: str) -> Clause:
    """Read what follows "remind". With no time, it is for the next turn."""
    when = _WHEN.match(text)
    typed = text[when.end() :] if when else text
    count = when["count"] if when else None
    if (when is None and _STARTS_WITH_A_TIME.match(text)) or (count is None and time_in(typed)):
        raise Refusal("Say in how many turns from this one, and put a colon after that.")
    if not new_names.is_quoted(typed) and (other := _ANOTHER_EFFECT.search(typed)):
        raise Refusal(
            f"If “{other[0][2:42]}” is an effect, put ; before it. If not, put the reminder's words in quotes."
        )
    words = names.line(new_names.unquoted(typed), MAX_PLAN, "That reminder")
    if not words:
        raise Refusal("Say what to remind you of.")
    after = SMALL_NUMBERS.get(count.lower()) or int(count) if count else 1
    return Clause(Remind(words, within("The number of turns", after, 1, MAX_TURNS)), "")
