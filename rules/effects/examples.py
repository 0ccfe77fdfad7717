"""An example of each kind of effect, for the refusal of one that cannot be read."""

import re

from rules import names

# Each word that starts an effect, with the example that a refusal gives.
EXAMPLES = {
    "item": "item Dwarf Axe: weapon SB+1 good",
    "lose": "lose Healing draught x2",
    "spell": "spell Firebolt",
    "talent": "talent Steady: BS +10",
    "condition": "condition Inspired: +10 for 3 turns",
    "project": "project Palisade +2” or “project Market 0/4, cost 100",
    "holding": "holding Market: income 300, upkeep 50",
    "reveal": "reveal Blackfen: Lights move there at night",
    "claim": "claim Blackfen",
    "roll": "roll Harvest",
    "event": "event Refugees",
    "remind": "remind in 3: The baron wants his favor",
}
GENERAL_ADVICE = (
    "Give a number's name and its change, as in “WP +3”, “levy -5” or “treasury -300 for Timber”. Or start with "
    f"{names.listed(EXAMPLES, 'or')}. For someone else, put their name and a colon first."
)


def suggestion(text: str) -> str:
    """An example of the effect that the text starts with, or nearly does."""
    first_word = re.split(r"\W", names.key(text))[0]
    for keyword, example in EXAMPLES.items():
        if names.edit_distance(first_word, keyword) <= 1:
            return f"Write it like “{example}”."
    return ""
