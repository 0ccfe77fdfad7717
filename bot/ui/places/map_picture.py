"""Draws the map as a PNG that reads at a phone's width.

It is slow to import and to draw, so do both off the event loop.
"""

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
_MARGIN = 4
# The height of a row of the key, and the most owners that the key lists.
_KEY_ROW = 22
_MOST_OWNERS = 24
_PAPER = "#fbf8f1"
_INK = "#23201b"
_FAINT = "#5f584d"
_ROAD = "#948a74"
_FAR_ROAD = "#cdc4b0"
# A link of this many cells or more is drawn fainter.
_FAR = 2.5
_COLORS = ("#0b62a4", "#b8430b", "#0a7554", "#8f3f97", "#846500", "#b3264f", "#3f4a5a", "#00727f")


@dataclass(frozen=True)
class MapMarker:
    """A place as the map's picture shows it."""

    name: str
    owner: str = ""
    explored: bool = True


def _colors(owners: Sequence[str]) -> dict[str, str]:
    """Color each owner by their name, so that they keep it as others come and go, unless another is less used."""
    colors: dict[str, str] = {}
    for owner in owners:
        first = zlib.crc32(owner.encode()) % len(_COLORS)
        preferred = _COLORS[first:] + _COLORS[:first]
        in_use = list(colors.values())
        colors[owner] = min(preferred, key=in_use.count)
    return colors


class _Canvas:
    """An image to draw the map on, measured in a phone's pixels."""

    def __init__(self, height: float, owners: Sequence[str]) -> None:
        self.image = Image.new("RGB", (WIDTH * SCALE, math.ceil(height) * SCALE), _PAPER)
        self._pen = ImageDraw.Draw(self.image)
        self._colors = _colors(owners)
        self._initials = map_labels.initials(owners)

    def line(self, points: Sequence[Point], color: str = _ROAD) -> None:
        self._pen.line([(each.real * SCALE, each.imag * SCALE) for each in points], color, 4, "curve")

    def text(self, at: Point, text: str, size: int, color: str, anchor: str = "mm", halo: int = 0) -> None:
        where = at.real * SCALE, at.imag * SCALE
        font = map_labels.font(size)
        self._pen.text(where, text, color, font, anchor, stroke_width=halo * SCALE, stroke_fill=_PAPER)

    def marker(self, at: Point, spot: MapMarker, radius: float) -> None:
        center = at.real * SCALE, at.imag * SCALE
        if spot.owner:
            color = self._colors[spot.owner]
            mark = self._initials[spot.owner]
            self._pen.circle(center, radius * SCALE, color if spot.explored else _PAPER, color, SCALE)
            size = radius * 1.3 if len(mark) == 1 else radius
            self.text(at, mark, round(size), "white" if spot.explored else color)
        elif spot.explored:
            self._pen.circle(center, radius * SCALE / 2, _INK)
        else:
            self._pen.circle(center, radius * SCALE * 0.85, _PAPER, _FAINT, SCALE)
            self.text(at, "?", round(radius * 1.2), _FAINT)


def _road(start: Point, end: Point, points: Sequence[Point]) -> list[Point]:
    """Give the points of a link's line, which is bowed if it would run through another place and seem to lead there."""
    if not any(map_layout.is_in_the_way(point, start, end) for point in points):
        return [start, end]
    bow = (end - start) / abs(end - start) * 0.27j
    # A level one goes over the places, since their names are under them.
    if bow.imag > 0:
        bow = -bow
    steps = 24
    curve = []
    for step in range(steps):
        straight = start + (end - start) * step / steps
        curve.append(straight + bow * math.sin(math.pi * step / steps) ** 0.8)
    return [*curve, end]


def _key(spots: Sequence[MapMarker], owners: Sequence[str]) -> list[tuple[MapMarker, str]]:
    """List the entries of the map's key, each a sample marker and what it means."""

    def named(owner: str) -> str:
        if map_labels.can_draw(owner):
            return map_labels.shortened(owner, 13, WIDTH / 3 - 30)
        first_held = next(number for number, spot in enumerate(spots, 1) if spot.owner == owner)
        return f"Holds no. {first_held}"

    key = [(MapMarker("", owner), named(owner)) for owner in owners[:_MOST_OWNERS]]
    if any(spot.explored and not spot.owner for spot in spots):
        key.append((MapMarker(""), "Explored"))
    if any(not spot.explored for spot in spots):
        key.append((MapMarker("", explored=False), "Unexplored"))
    return key


def draw(spots: Sequence[MapMarker], links: Sequence[tuple[int, int]]) -> bytes:
    """Draw places and their links, both given in the order in which they were learned.

    A link joins two indexes, and the numbers shown start at 1.
    """
    named = len(spots) <= MOST_NAMED
    columns = 4 if named else 9
    radius = 8.5 if named else 6
    cell = (WIDTH - 2 * _MARGIN) / columns
    points = map_layout.lay_out(len(spots), links, columns)
    owners = list(dict.fromkeys(spot.owner for spot in spots if spot.owner))
    key = _key(spots, owners)
    key_height = math.ceil(len(key) / 3) * _KEY_ROW + 8
    corner = complex(_MARGIN, key_height + 20)
    canvas = _Canvas(corner.imag + max(point.imag for point in points) * cell + 44, owners)

    for index, (spot, text) in enumerate(key):
        row, column = divmod(index, 3)
        at = complex(14 + column * WIDTH / 3, 15 + row * _KEY_ROW)
        canvas.marker(at, spot, 8.5)
        canvas.text(at + 13, text, 13, _INK, "lm")
    canvas.line([key_height * 1j, WIDTH + key_height * 1j], "#e3dccb")
    distinct_links = sorted({(min(link), max(link)) for link in links})
    roads = [(points[one], points[other]) for one, other in distinct_links]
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
