"""The map as a PNG that reads at a phone's width. Slow to import and to draw, so do both off the event loop."""

import io
import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from bot.ui.places import map_labels, map_layout
from bot.ui.places.map_labels import SCALE
from bot.ui.places.map_layout import Point

WIDTH = 360
# With more places than this, names would make the picture too tall, so each has its number in the list.
MOST_NAMED = 80
_MARGIN, _KEY_ROW, _MOST_OWNERS = 4, 22, 24
_PAPER, _INK, _FAINT, _ROAD, _FAR_ROAD = "#fbf8f1", "#23201b", "#5f584d", "#948a74", "#cdc4b0"
# In cells.
_FAR = 2.5
_COLORS = ("#0b62a4", "#b8430b", "#0a7554", "#8f3f97", "#846500", "#b3264f", "#3f4a5a", "#00727f")


@dataclass(frozen=True)
class Spot:
    name: str
    owner: str = ""
    explored: bool = True


def _colors(owners: Sequence[str]) -> dict[str, str]:
    """By name, so that an owner keeps theirs as others come and go, unless it is taken and another is free."""
    colors: dict[str, str] = {}
    for owner in owners:
        first = zlib.crc32(owner.encode()) % len(_COLORS)
        colors[owner] = min(_COLORS[first:] + _COLORS[:first], key=list(colors.values()).count)
    return colors


class _Canvas:
    """Measured in a phone's pixels."""

    def __init__(self, height: float, owners: Sequence[str]) -> None:
        self.image = Image.new("RGB", (WIDTH * SCALE, math.ceil(height) * SCALE), _PAPER)
        self._pen = ImageDraw.Draw(self.image)
        self._colors = _colors(owners)
        self._initials = map_labels.initials(owners)

    def line(self, points: Sequence[Point], color: str = _ROAD) -> None:
        self._pen.line([(each.real * SCALE, each.imag * SCALE) for each in points], color, 4, "curve")

    def text(self, at: Point, text: str, size: int, color: str, anchor: str = "mm", halo: int = 0) -> None:
        where, font = (at.real * SCALE, at.imag * SCALE), map_labels.font(size)
        self._pen.text(where, text, color, font, anchor, stroke_width=halo * SCALE, stroke_fill=_PAPER)

    def marker(self, at: Point, spot: Spot, radius: float) -> None:
        center = at.real * SCALE, at.imag * SCALE
        if spot.owner:
            color, mark = self._colors[spot.owner], self._initials[spot.owner]
            self._pen.circle(center, radius * SCALE, color if spot.explored else _PAPER, color, SCALE)
            self.text(at, mark, round(radius * (1.3 if len(mark) == 1 else 1)), "white" if spot.explored else color)
        elif spot.explored:
            self._pen.circle(center, radius * SCALE / 2, _INK)
        else:
            self._pen.circle(center, radius * SCALE * 0.85, _PAPER, _FAINT, SCALE)
            self.text(at, "?", round(radius * 1.2), _FAINT)


def _road(start: Point, end: Point, points: Sequence[Point]) -> list[Point]:
    """Bowed if it would run through another place, and so seem to lead there."""
    if not any(map_layout.is_in_the_way(point, start, end) for point in points):
        return [start, end]
    bow = (end - start) / abs(end - start) * 0.27j
    # A level one goes over the places, since their names are under them.
    bow = -bow if bow.imag > 0 else bow
    return [start + (end - start) * step / 24 + bow * math.sin(math.pi * step / 24) ** 0.8 for step in range(24)] + [
        end
    ]


def _key(spots: Sequence[Spot], owners: Sequence[str]) -> list[tuple[Spot, str]]:
    def named(owner: str) -> str:
        if map_labels.can_draw(owner):
            return map_labels.shortened(owner, 13, WIDTH / 3 - 30)
        return f"Holds no. {next(number for number, spot in enumerate(spots, 1) if spot.owner == owner)}"

    key = [(Spot("", owner), named(owner)) for owner in owners[:_MOST_OWNERS]]
    if any(spot.explored and not spot.owner for spot in spots):
        key.append((Spot(""), "Explored"))
    if any(not spot.explored for spot in spots):
        key.append((Spot("", explored=False), "Unexplored"))
    return key


def draw(spots: Sequence[Spot], links: Sequence[tuple[int, int]]) -> bytes:
    """Both are in the order in which they were learned. A link joins two indexes, and the numbers shown start at 1."""
    named = len(spots) <= MOST_NAMED
    columns, radius = (4, 8.5) if named else (9, 6)
    cell = (WIDTH - 2 * _MARGIN) / columns
    points = map_layout.lay_out(len(spots), links, columns)
    owners = list(dict.fromkeys(spot.owner for spot in spots if spot.owner))
    key = _key(spots, owners)
    key_height = math.ceil(len(key) / 3) * _KEY_ROW + 8
    corner = complex(_MARGIN, key_height + 20)
    canvas = _Canvas(corner.imag + max(point.imag for point in points) * cell + 44, owners)

    for index, (spot, text) in enumerate(key):
        at = complex(14 + index % 3 * WIDTH / 3, 15 + index // 3 * _KEY_ROW)
        canvas.marker(at, spot, 8.5)
        canvas.text(at + 13, text, 13, _INK, "lm")
    canvas.line([key_height * 1j, WIDTH + key_height * 1j], "#e3dccb")
    roads = [(points[one], points[other]) for one, other in sorted({(min(each), max(each)) for each in links})]
    # Long links are fainter and go underneath, so that they do not hide who is next to whom.
    for start, end in sorted(roads, key=lambda road: -abs(road[1] - road[0])):
        color = _ROAD if abs(end - start) < _FAR else _FAR_ROAD
        canvas.line([corner + point * cell for point in _road(start, end, points)], color)
    for number, (spot, point) in enumerate(zip(spots, points, strict=True), 1):
        at = corner + point * cell
        lines, size = map_labels.label(spot.name, number, cell - 6) if named else ([str(number)], 9)
        for row, line in enumerate(lines):
            below = radius + 1 + (row + 0.55) * (size + 1)
            canvas.text(at + below * 1j, line, size, _INK if spot.explored else _FAINT, halo=2)
        canvas.marker(at, spot, radius)
    out = io.BytesIO()
    canvas.image.save(out, "png", compress_level=3)
    return out.getvalue()
