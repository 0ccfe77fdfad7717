"""The ledger's chart, which reads at a phone's width: a PNG for Discord, and an SVG for the chronicle.

It is a few plain marks, since a plotting library takes a tenth of a second for each chart and 50 MiB to load.
"""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import count
from typing import Literal

from bot.services.economy.ledger import TurnTotal

DESCRIBED = "Treasury and net income by turn"
_WIDTH, _HEIGHT, _TOP, _BOTTOM, _RIGHT = 336, 224, 30, 188, 322
_TYPE, _LETTER, _STROKE, _DOT = 11, 6.4, 1.6, 2.5
_INK, _BAR, _DEBT, _TEXT, _GRID, _AXIS = "#1f4e79", "#8fb8de", "#d98880", "#222222", "#e6e6e6", "#808080"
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


def places(totals: Sequence[TurnTotal]) -> list[int]:
    """Where each total goes on the chart. What was there at the start comes just before the first turn."""
    start = min((each.turn for each in totals if each.turn), default=1) - 1
    return [each.turn or start for each in totals]


def _step(span: float, most: int) -> int:
    """The smallest round number that crosses the span in so many steps."""
    return next(step for power in count() for first in (1, 2, 5) if (step := first * int(10**power)) * most >= span)


def _marks(totals: Sequence[TurnTotal]) -> Iterator[_Box | _Path | _Label]:
    turns, amounts = places(totals), [0, *(amount for each in totals for amount in (each.net, each.treasury))]
    step = _step(max(amounts) - min(amounts), 5)
    low = min(amounts) // step * step
    high = max(-(-max(amounts) // step) * step, low + step)
    ticks = {amount: f"{amount:,}" for amount in range(low, high + 1, step)}
    left = 12 + _LETTER * max(map(len, ticks.values()))
    first, last = min(turns) - 0.7, max(*turns, min(turns) + 3) + 0.7

    def x(turn: float) -> float:
        return left + (_RIGHT - left) * (turn - first) / (last - first)

    def y(amount: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (amount - low) / (high - low)

    for amount, text in ticks.items():
        yield _Box(left, y(amount) - 0.3, _RIGHT, y(amount) + 0.3, _GRID if amount else _AXIS)
        yield _Label(left - 5, y(amount) + 4, text, "end")
    every = _step(last - first, 8)
    for turn in range(math.ceil(first / every) * every, int(last) + 1, every):
        yield _Label(x(turn), _BOTTOM + 15, str(turn))
    yield _Label((left + _RIGHT) / 2, _BOTTOM + 30, "Turn")
    for turn, each in zip(turns, totals, strict=True):
        if each.net:
            top, bottom = y(max(each.net, 0)), y(min(each.net, 0))
            yield _Box(x(turn - 0.4), top, x(turn + 0.4), bottom, _BAR if each.net > 0 else _DEBT)
    points = [(x(turn), y(each.treasury)) for turn, each in zip(turns, totals, strict=True)]
    yield _Path(points)
    for across, down in [*(points if len(points) <= _MOST_DOTTED else ()), (86, 13)]:
        yield _Box(across - _DOT, down - _DOT, across + _DOT, down + _DOT, _INK, _DOT)
    yield from (_Path([(76, 13), (96, 13)]), _Label(102, 17, "Treasury", "start"))
    yield from (_Box(172, 9, 192, 17, _BAR), _Label(198, 17, "Net income", "start"))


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
    style = f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="{_TYPE}" fill="{_TEXT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {style}>{"".join(tags)}</svg>'.encode()


def png(totals: Sequence[TurnTotal]) -> bytes:
    """Imports Pillow, so call it off the event loop."""
    from PIL import Image, ImageDraw, ImageFont

    # Drawn at twice the size that is sent, since Pillow leaves lines jagged.
    scale = 4
    image = Image.new("RGB", (_WIDTH * scale, _HEIGHT * scale), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_TYPE * scale)
    for mark in _marks(totals):
        if isinstance(mark, _Box):
            corners = [side * scale for side in (mark.left, mark.top, mark.right, mark.bottom)]
            (pen.ellipse if mark.rounding else pen.rectangle)(corners, mark.color)
        elif isinstance(mark, _Path):
            pen.line([(x * scale, y * scale) for x, y in mark.points], _INK, round(_STROKE * scale), "curve")
        else:
            anchor = {"start": "ls", "middle": "ms", "end": "rs"}[mark.anchor]
            pen.text((mark.x * scale, mark.baseline * scale), mark.text, _TEXT, font, anchor)
    out = io.BytesIO()
    image.reduce(2).save(out, "PNG")
    return out.getvalue()
