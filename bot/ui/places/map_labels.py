"""Fits names and initials onto the map's picture, in the font that ships with the bot."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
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
    """Whether the font lacks a letter. Whatever it lacks comes out as one and the same box."""
    return bytes(font(_SIZES[0]).getmask(letter)) == bytes(font(_SIZES[0]).getmask(_NO_CHARACTER))


def can_draw(text: str) -> bool:
    """Whether the font can draw a text. Some letters that it has would come out unjoined, backward or piled up."""
    for letter in text:
        is_right_to_left = unicodedata.bidirectional(letter) in ("R", "AL")
        is_mark_or_control = unicodedata.category(letter).startswith(("M", "C"))
        if is_right_to_left or is_mark_or_control or _is_missing(letter):
            return False
    return True


def _fits(text: str, size: int, width: float) -> bool:
    return font(size).getlength(text) <= width * SCALE


def shortened(text: str, size: int, width: float) -> str:
    """Cut a text to fit a width, with an ellipsis if any of it is lost."""
    if _fits(text, size, width):
        return text
    for length in range(len(text), 0, -1):
        cut = text[:length].rstrip() + "…"
        if _fits(cut, size, width):
            return cut
    return "…"


def _settings(name: str) -> Iterator[tuple[list[str], int]]:
    """Give the ways to set a whole name, as lines and a font size, with the best first."""
    breaks = [index + 1 for index, letter in enumerate(name) if letter in " -"]
    # Those nearest to the middle come first.
    breaks.sort(key=lambda index: abs(2 * index - len(name)))
    for size in _SIZES:
        yield [name], size
        for index in breaks[:2]:
            yield [name[:index].rstrip(), name[index:]], size
    middle = len(name) // 2
    hyphenated = [f"{name[:middle].rstrip()}-", name[middle:].lstrip()]
    for size in _SIZES[2:]:
        yield hyphenated, size


def label(name: str, number: int, width: float) -> tuple[list[str], int]:
    """Set a name in one or two lines, and give their font size. One that cannot be given whole has its number."""
    if not can_draw(name):
        return [f"No. {number}"], _SIZES[0]
    for lines, size in _settings(name):
        if all(_fits(line, size, width) for line in lines):
            return lines, size
    size = _SIZES[-1]
    text = f"{number}. {name}"
    first = shortened(text, size, width).removesuffix("…")
    # Break between words, unless that would leave the number alone on its line.
    if first.count(" ") > 1:
        first = first[: first.rindex(" ")]
    rest = text[len(first) :].strip()
    return [first, shortened(rest, size, width)], size


def initials(owners: Iterable[str]) -> dict[str, str]:
    """Give each owner a mark that no other has: one letter, two, or else a number."""
    marks: dict[str, str] = {}
    for owner in owners:
        letters = [owner[:1].upper(), owner[:2].title()]
        candidates = [each for each in letters if each.isalpha() and can_draw(each)]
        candidates += [str(number) for number in range(1, len(marks) + 2)]
        marks[owner] = next(each for each in candidates if each not in marks.values())
    return marks
