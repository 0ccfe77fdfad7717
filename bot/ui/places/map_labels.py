"""The lettering of the map's picture, in the one font that is sure to be there."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from pathlib import Path

from PIL import ImageFont

# Pixels in the file for each of a phone's 360.
SCALE = 3
_FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
_NO_CHARACTER = "\uffff"
_SIZES = (14, 13, 12, 11, 10)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size * SCALE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _is_missing(letter: str) -> bool:
    """Whatever the font lacks comes out as one and the same box."""
    return bytes(font(_SIZES[0]).getmask(letter)) == bytes(font(_SIZES[0]).getmask(_NO_CHARACTER))


def can_draw(text: str) -> bool:
    """The font has some letters that would come out unjoined, backward or piled up."""
    return all(
        unicodedata.bidirectional(each) not in ("R", "AL")
        and unicodedata.category(each)[0] not in "MC"
        and not _is_missing(each)
        for each in text
    )


def _fits(text: str, size: int, width: float) -> bool:
    return font(size).getlength(text) <= width * SCALE


def shortened(text: str, size: int, width: float) -> str:
    cuts = (text[:length].rstrip() + "…" for length in range(len(text), -1, -1))
    return text if _fits(text, size, width) else next(cut for cut in cuts if _fits(cut, size, width))


def label(name: str, number: int, width: float) -> tuple[list[str], int]:
    """One or two lines, and their size. A name that cannot be given whole has its number in the list."""
    if not can_draw(name):
        return [f"No. {number}"], _SIZES[0]
    breaks = sorted((at + 1 for at, each in enumerate(name) if each in " -"), key=lambda at: abs(2 * at - len(name)))
    whole = [[name], *([name[:at].rstrip(), name[at:]] for at in breaks[:2])]
    hyphenated = [f"{name[: len(name) // 2].rstrip()}-", name[len(name) // 2 :].lstrip()]
    for size, lines in (*product(_SIZES, whole), *product(_SIZES[2:], [hyphenated])):
        if all(_fits(line, size, width) for line in lines):
            return lines, size
    size, text = _SIZES[-1], f"{number}. {name}"
    first = shortened(text, size, width).removesuffix("…")
    first = first[: first.rindex(" ")] if first.count(" ") > 1 else first
    return [first, shortened(text[len(first) :].strip(), size, width)], size


def initials(owners: Iterable[str]) -> dict[str, str]:
    """A mark for each, which no other has: one letter, two, or else a number."""
    marks: dict[str, str] = {}
    for owner in owners:
        letters = (each for each in (owner[:1].upper(), owner[:2].title()) if each.isalpha() and can_draw(each))
        numbers = map(str, range(1, len(marks) + 2))
        marks[owner] = next(each for each in (*letters, *numbers) if each not in marks.values())
    return marks
