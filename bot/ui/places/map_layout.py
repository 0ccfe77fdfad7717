"""Where each place goes on the map's picture.

Places are set down one at a time, in the order in which the reader learned of them. Springs settle each among those
that are there already, and it takes the free cell nearby whose links are shortest and clearest. So labels never meet,
and the map keeps its shape as it grows. Only a piece that is joined to an older one is set down afresh.
"""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count

Point = complex
"""In cells' widths, across and down."""
Graph = list[list[int]]
"""For each place, those that it is linked to."""

# Odd rows are set half a cell in, so that a link can pass between their places.
ROW = 0.66
# How near a link may come to a place that it does not lead to.
CLEARANCE = 0.17
_NEAR, _SPRING, _STEPS = 2.5, 0.5, 12
# How many of its own links and of those nearby a place takes into account, which keeps a crowded map quick.
_MOST_LINKS, _MOST_ROADS = 4, 40


def _row(number: int, columns: int) -> list[Point]:
    inset = number % 2
    return [complex(column + (1 + inset) / 2, number * ROW) for column in range(columns - inset)]


def is_in_the_way(point: Point, start: Point, end: Point) -> bool:
    along = (point - start) / (end - start)
    return 0.01 < along.real < 0.99 and abs(along.imag * (end - start)) < CLEARANCE


def cross(start: Point, end: Point, one: Point, other: Point) -> bool:
    def parted(a: Point, b: Point, c: Point, d: Point) -> bool:
        return ((c - a) / (b - a)).imag * ((d - a) / (b - a)).imag < -1e-9

    return parted(start, end, one, other) and parted(one, other, start, end)


def _length(link: Point) -> float:
    """Going across counts for less than going down, so that a road winds and the picture stays short."""
    return abs(complex(0.6 * link.real, 1.3 * link.imag))


def _shaping(size: int, links: Sequence[tuple[int, int]]) -> Graph:
    """The links that decide where places go. One that is found later, between old places of one piece, does not."""
    graph: Graph = [[] for _ in range(size)]
    pieces = list(range(size))
    newest = 0
    for one, other in links:
        newest, ours, theirs = max(newest, one, other), pieces[one], pieces[other]
        if other not in graph[one] and (ours != theirs or newest in (one, other)):
            graph[one].append(other)
            graph[other].append(one)
            pieces = [ours if each == theirs else each for each in pieces]
    return graph


def _in_order(graph: Graph, first: int) -> Iterator[int]:
    """Each time, the oldest place that is linked to one already given."""
    waiting, seen = [first], {first}
    while waiting:
        yield (place := heapq.heappop(waiting))
        for other in set(graph[place]) - seen:
            seen.add(other)
            heapq.heappush(waiting, other)


def _settled(ends: Sequence[Point], near: Sequence[Point]) -> Point:
    """Fruchterman and Reingold's springs for one moving point. A graph library takes 20 MiB to do this."""
    at = sum(ends) / len(ends) + complex(0.05, 0.3)
    across, down = zip(*((each.real, each.imag) for each in (at, *near)), strict=True)
    stride = max(max(across) - min(across), max(down) - min(down)) / 10
    for step in range(_STEPS):
        push = sum((at - each) * (_SPRING / max(abs(at - each), 0.01)) ** 2 for each in near)
        force = push - sum((at - end) * abs(at - end) / _SPRING for end in ends)
        at += force / max(abs(force), 0.01) * stride * (1 - step / (_STEPS + 1))
    return at


def _cell(graph: Graph, place: int, placed: dict[int, Point], columns: int) -> Point:
    linked = sorted(each for each in graph[place] if each in placed)[:_MOST_LINKS]
    ends = [placed[each] for each in linked]
    middle = sum(ends) / len(ends)
    near = {each: point for each, point in placed.items() if abs(point - middle) < _NEAR or each in linked}
    wanted, taken = _settled(ends, list(near.values())), set(placed.values())
    roads = [(near[one], near[other]) for one in near for other in graph[one] if other in near and one < other]

    def awkwardness(cell: Point) -> float:
        blocked = sum(is_in_the_way(point, cell, end) for end in ends for point in near.values())
        blocked += sum(is_in_the_way(cell, *road) for road in roads[:_MOST_ROADS])
        crossings = sum(cross(cell, end, *road) for end in ends for road in roads[:_MOST_ROADS])
        length = sum(_length(cell - end) for end in ends) / len(ends)
        # A region that grows both up and down from its first place has to join its two ends with long links.
        is_above_the_first = cell.imag < 0
        return 0.3 * abs(cell - wanted) + length + 0.8 * blocked + 0.6 * crossings + is_above_the_first

    free: list[Point] = []
    row = round(wanted.imag / ROW)
    for reach in count():
        rows = sorted({row - reach, row + reach})
        free += (cell for number in rows for cell in _row(number, columns) if cell not in taken)
        if reach >= 2 and len(free) >= 6:
            break
    return min(sorted(free, key=lambda cell: abs(cell - wanted))[:14], key=awkwardness)


def lay_out(size: int, links: Sequence[tuple[int, int]], columns: int) -> list[Point]:
    """For places numbered from 0. Each linked piece has a band of its own, and the unlinked share the last."""
    graph = _shaping(size, links)
    points: dict[int, Point] = {}
    top = 0.0
    for first in (place for place in range(size) if graph[place] and place not in points):
        placed: dict[int, Point] = {}
        for place in _in_order(graph, first):
            placed[place] = _cell(graph, place, placed, columns) if placed else _row(0, columns)[(columns - 1) // 2]
        down = top - min(point.imag for point in placed.values())
        points |= {place: point + down * 1j for place, point in placed.items()}
        top = max(point.imag for point in points.values()) + ROW
    for index, place in enumerate(place for place in range(size) if not graph[place]):
        points[place] = _row(0, columns)[index % columns] + (top + index // columns * ROW) * 1j
    return [points[place] for place in range(size)]
