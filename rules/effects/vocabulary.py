"""A campaign's own words in an effect, and the examples in those words that a refusal gives."""

import re
from dataclasses import dataclass

from rules import names

# Each word that starts an effect, with an example that suits any game.
EXAMPLES = {
    "item": "item Signet ring",
    "lose": "lose Healing draught x2",
    "spell": "spell Firebolt",
    "talent": "talent Steady: +1",
    "condition": "condition Inspired: +1 for 3 turns",
    "project": "project Palisade +2” or “project Market 0/4, cost 100",
    "holding": "holding Market: income 300, upkeep 50",
    "reveal": "reveal Blackfen: Lights move there at night",
    "claim": "claim Blackfen",
    "roll": "roll Harvest",
    "event": "event Refugees",
    "remind": "remind in 3: The baron wants his favor",
}
_WITH_ARMS = EXAMPLES | {
    "item": "item Dwarf Axe: weapon SB+1 good",
    "talent": "talent Steady: BS +10",
    "condition": "condition Inspired: +10 for 3 turns",
}


@dataclass(frozen=True)
class Vocabulary:
    """What one campaign calls things. With no arguments, it has only what every game has."""

    # Its own name for its money.
    coin: str = ""
    # Numbers that an effect can change, of which the first two are given as examples.
    numbers: tuple[str, ...] = ()
    # Whether it has weapons, spells and percentile checks.
    arms: bool = False

    @property
    def change(self) -> str:
        """An example of a change to a number."""
        return f"{self.numbers[0]} +3" if self.numbers else "treasury +5"

    @property
    def general_advice(self) -> str:
        """How to write an effect, for text that looks like none."""
        changes = [f"“{name} {amount}”" for name, amount in zip(self.numbers, ("+3", "-5"), strict=False)]
        changes.append(f"“{self.coin or 'treasury'} -300 for Timber”")
        keywords = (each for each in EXAMPLES if self.arms or each != "spell")
        return (
            f"Give a number's name and its change, as in {names.listed(changes, 'or')}. Or start with "
            f"{names.listed(keywords, 'or')}. For someone else, put their name and a colon first."
        )

    def suggestion(self, text: str) -> str:
        """An example of the effect that the text starts with, or nearly does."""
        first_word = re.split(r"\W", names.key(text))[0]
        for keyword, example in (_WITH_ARMS if self.arms else EXAMPLES).items():
            if names.edit_distance(first_word, keyword) <= 1:
                return f"Write it like “{example}”."
        return ""


ANY_GAME = Vocabulary()
