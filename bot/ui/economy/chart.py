"""The ledger's chart, which reads at a phone's width: a PNG for Discord, and an SVG for the chronicle.

It is a few plain marks, since a plotting library takes a tenth of a second for each chart and 50 MiB to load.
"""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

from bot.services.economy.ledger import TurnTotal

ALT_TEXT = "Treasury and net income by turn"
_WIDTH, _HEIGHT = 336, 224
# The plot's edges. Its left edge depends on the width of the amounts beside it.
_TOP, _BOTTOM, _RIGHT = 30, 188, 322
_FONT_SIZE = 11
_LETTER_WIDTH = 6.4
_STROKE = 1.6
_DOT_RADIUS = 2.5
_INK = "#1f4e79"
_BAR = "#8fb8de"
_DEBT = "#d98880"
_TEXT = "#222222"
_GRID = "#e6e6e6"
_AXIS = "#808080"
# With more turns than this, dots would run together.
_MOST_DOTTED = 36

Point = tuple[float, float]


@dataclass(frozen=True)
class _Box:
    left: float
    top: float
    right: float
    bottom: float
    color: str
    rounding: float = 0


@dataclass(frozen=True)
class _Path:
    points: Sequence[Point]


@dataclass(frozen=True)
class _Label:
    x: float
    baseline: float
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"


def turn_positions(totals: Sequence[TurnTotal]) -> list[int]:
    """Give each total's position on the turn axis. The opening balance comes just before the first turn."""
    start = min((each.turn for each in totals if each.turn), default=1) - 1
    return [each.turn or start for each in totals]


def _step(span: float, most: int) -> int:
    """Find the smallest of 1, 2, 5, 10, 20 and so on that crosses the span in at most so many steps."""
    magnitude = 1
    while True:
        for digit in (1, 2, 5):
            step = digit * magnitude
            if step * most >= span:
                return step
        magnitude *= 10


def _ticks(totals: Sequence[TurnTotal]) -> range:
    """Choose round amounts for the grid's lines, which take in zero and every amount that is plotted."""
    amounts = [0]
    for total in totals:
        amounts += [total.net, total.treasury]
    step = _step(max(amounts) - min(amounts), 5)
    low = min(amounts) // step * step
    rounded_up = (max(amounts) + step - 1) // step * step
    high = max(rounded_up, low + step)
    return range(low, high + 1, step)


def _dot(x: float, y: float) -> _Box:
    return _Box(x - _DOT_RADIUS, y - _DOT_RADIUS, x + _DOT_RADIUS, y + _DOT_RADIUS, _INK, _DOT_RADIUS)


def _legend() -> Iterator[_Box | _Path | _Label]:
    yield _dot(86, 13)
    yield _Path([(76, 13), (96, 13)])
    yield _Label(102, 17, "Treasury", "start")
    yield _Box(172, 9, 192, 17, _BAR)
    yield _Label(198, 17, "Net income", "start")


def _marks(totals: Sequence[TurnTotal]) -> Iterator[_Box | _Path | _Label]:
    """Lay the chart out as boxes, paths and labels, in the order in which both formats draw them."""
    turns = turn_positions(totals)
    ticks = {amount: f"{amount:,}" for amount in _ticks(totals)}
    low, high = min(ticks), max(ticks)
    left = 12 + _LETTER_WIDTH * max(len(text) for text in ticks.values())
    # The axis spans at least four turns, with a margin at each end.
    first = min(turns) - 0.7
    last = max(*turns, min(turns) + 3) + 0.7

    def x(turn: float) -> float:
        return left + (_RIGHT - left) * (turn - first) / (last - first)

    def y(amount: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (amount - low) / (high - low)

    # The grid and the two axes.
    for amount, text in ticks.items():
        yield _Box(left, y(amount) - 0.3, _RIGHT, y(amount) + 0.3, _GRID if amount else _AXIS)
        yield _Label(left - 5, y(amount) + 4, text, "end")
    every = _step(last - first, 8)
    first_labeled = math.ceil(first / every) * every
    for turn in range(first_labeled, int(last) + 1, every):
        yield _Label(x(turn), _BOTTOM + 15, str(turn))
    yield _Label((left + _RIGHT) / 2, _BOTTOM + 30, "Turn")

    # Bars for net income.
    for turn, total in zip(turns, totals, strict=True):
        if total.net:
            top = y(max(total.net, 0))
            bottom = y(min(total.net, 0))
            yield _Box(x(turn - 0.4), top, x(turn + 0.4), bottom, _BAR if total.net > 0 else _DEBT)

    # A line for the treasury.
    points = [(x(turn), y(total.treasury)) for turn, total in zip(turns, totals, strict=True)]
    yield _Path(points)
    if len(points) <= _MOST_DOTTED:
        for point in points:
            yield _dot(*point)
    yield from _legend()


def svg(totals: Sequence[TurnTotal]) -> bytes:
    tags = []
    for mark in (_Box(0, 0, _WIDTH, _HEIGHT, "white"), *_marks(totals)):
        if isinstance(mark, _Box):
            size = f'width="{mark.right - mark.left:.2f}" height="{mark.bottom - mark.top:.2f}" rx="{mark.rounding}"'
            tags.append(f'<rect x="{mark.left:.2f}" y="{mark.top:.2f}" {size} fill="{mark.color}"/>')
        elif isinstance(mark, _Path):
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
            tags.append(f'<polyline points="{points}" fill="none" stroke="{_INK}" stroke-width="{_STROKE}"/>')
        else:
            place = f'x="{mark.x:.1f}" y="{mark.baseline:.1f}" text-anchor="{mark.anchor}"'
            tags.append(f"<text {place}>{escape(mark.text)}</text>")
    style = f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="{_FONT_SIZE}" fill="{_TEXT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {style}>{"".join(tags)}</svg>'.encode()


def png(totals: Sequence[TurnTotal]) -> bytes:
    """Draw the chart as a PNG. This imports Pillow, so call it off the event loop."""
    from PIL import Image, ImageDraw, ImageFont

    # Drawn at twice the size that is sent, since Pillow leaves lines jagged.
    scale = 4
    image = Image.new("RGB", (_WIDTH * scale, _HEIGHT * scale), "white")
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(_FONT_SIZE * scale)
    for mark in _marks(totals):
        if isinstance(mark, _Box):
            corners = [side * scale for side in (mark.left, mark.top, mark.right, mark.bottom)]
            if mark.rounding:
                pen.ellipse(corners, mark.color)
            else:
                pen.rectangle(corners, mark.color)
        elif isinstance(mark, _Path):
            pen.line([(x * scale, y * scale) for x, y in mark.points], _INK, round(_STROKE * scale), "curve")
        else:
            anchor = {"start": "ls", "middle": "ms", "end": "rs"}[mark.anchor]
            pen.text((mark.x * scale, mark.baseline * scale), mark.text, _TEXT, font, anchor)
    out = io.BytesIO()
    image.reduce(2).save(out, "PNG")
    return out.getvalue()
