"""A distinct word for everything that is typed, and the record of where each went in."""

import re
from dataclasses import dataclass

from tests.sweeps import tree

_MARK = re.compile(r"qz\d+x", re.IGNORECASE)

# Text that gets past parsing with a mark in it, by the name of an option or a form's field. Any other is the mark
# alone, unless `tree` has a text for it, as it does for numbers and dates.
_SHAPES = {"text": "{}: a new idea", "bonuses": "{} +1", "link": "https://example.org/{}.png", "both": ""}
_SHAPES |= dict.fromkeys(("effects", "done"), "item {}")


@dataclass(frozen=True)
class Origin:
    # Such as `/gm call` or, for a form, its route.
    move: str
    option: str
    # What set this move apart from the plain one, such as `announce`.
    manner: str = ""

    def __str__(self):
        return f"{self.move} {self.option}" + (f" ({self.manner})" if self.manner else "")


def found_in(text):
    return {each.capitalize() for each in _MARK.findall(text)}


def takes_a_mark(option):
    return bool(_SHAPES.get(option, tree.text_for(option) == tree.ANYTHING))


class Marks:
    def __init__(self):
        self.origins = {}

    def text(self, origin):
        if not takes_a_mark(origin.option):
            return tree.text_for(origin.option)
        mark = f"Qz{len(self.origins)}x"
        self.origins[mark] = origin
        return _SHAPES.get(origin.option, "{}").format(mark)
