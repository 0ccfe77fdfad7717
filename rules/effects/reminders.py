"""Reads the effect that keeps a plan for the GM, as in "remind in 3: The baron wants his favor"."""

from rules import names, new_names
from rules.effects.clause import Clause
from rules.effects.patterns import SMALL_NUMBERS, pattern
from rules.effects.values import MAX_TURNS, Remind
from rules.errors import Refusal, within

MAX_PLAN = 1000

_COUNT = "|".join(["[0-9]{1,4}", *SMALL_NUMBERS])
# Matches `in 3:`, `me in three months:` or `next turn:`.
_WHEN = pattern(rf"(?:me ?)?(?:in (?P<count>{_COUNT})(?: (?:turn|month)s?)?|next (?:turn|month))? ?: ?")
# Words that start with a time, as `in turn 5: the debt` and `in 3 the debt` do, are not only words.
_A_TIME = pattern(rf"(?:me )?(?:(?:in|on|at|after) )?(?:(?:turn|month) [0-9]|[0-9]|next |(?<=in )(?:{_COUNT})\b)")


def read(text: str) -> Clause:
    """Read what follows "remind". With no time, it is for the next turn."""
    when = _WHEN.match(text)
    if when is None and _A_TIME.match(text):
        raise Refusal("Say in how many turns from this one, and put a colon after that.")
    words = names.line(new_names.unquoted(text[when.end() if when else 0 :]), MAX_PLAN, "That reminder")
    if not words:
        raise Refusal("Say what to remind you of.")
    count = ((when and when["count"]) or "1").lower()
    return Clause(
        Remind(words, within("The number of turns", SMALL_NUMBERS.get(count) or int(count), 1, MAX_TURNS)), ""
    )
