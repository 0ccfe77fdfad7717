"""The pieces of regular expressions that the readers of effects share."""

import re

from rules import new_names
from rules.effects.vocabulary import EXAMPLES

SMALL_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "twelve": 12}

QUOTED = new_names.IN_QUOTES
# Matches `300`, `1,200`, `1.5k` or `10%`.
DIGITS = r"[0-9]{1,13}(?:[, '][0-9]{3}(?![0-9])){0,4}(?:\.[0-9]{1,3})?(?:k\b)?%?"
# A dash with a space after it may only separate, so it is no sign.
SIGN = r"(?:\+ ?|[-−–])"
SIGNED = rf"{SIGN}{DIGITS}"
AMOUNT = rf"{SIGN}?{DIGITS}"
# Matches `gold pieces`, `gp`, `crowns` or the g of `50g`.
COIN = r"(?:gold(?: (?:coins|pieces|crowns))?|gp|gc|(?<=[0-9])g|coins?|crowns?)\b"
# Matches `/turn`, `per month`, `a turn` or `monthly`.
EACH_TURN = r"(?:(?:/ ?|per |each |every |a )(?:turn|month)|monthly)\b"
# Matches `for three turns`, `for the next 2 months` or `3 turns`.
TURNS = rf"(?:for (?:the next )?(?:{'|'.join(SMALL_NUMBERS)})|(?:for (?:the next )?)?[0-9]{{1,4}}) (?:turn|month)s?\b"

VERBS = "gains?|gets?|receives?|loses?|pays?|spends?|learns?|takes?|suffers?|heals?|recruits?|claims"
# Words that may come before a keyword and add nothing to it, such as `gains a new `.
_GAINS = r"(?:(?:gains?|gets?|receives?|adds?|starts?) (?:the |an? )?)?(?:new )?"
SYNONYMS = {
    "loses": "lose",
    "remove": "lose",
    "reveals": "reveal",
    "claims": "claim",
    "learn": "spell",
    "learns": "spell",
}
# The words that say which kind of effect follows, as in `item Rope`, `gains the talent Steady` or `learns Firebolt`.
KEYWORD = rf"{_GAINS}(?:learns? (?:the )?(?=spell))?(?P<keyword>{'|'.join([*EXAMPLES, *SYNONYMS])})(?: ?: ?| |$)"


def pattern(expression: str) -> re.Pattern[str]:
    """Compile an expression to ignore letter case, as every reader of effects does."""
    return re.compile(expression, re.IGNORECASE)
