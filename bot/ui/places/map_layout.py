"""Decides where each place goes on the map's picture.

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
# Places within this distance push on a new one.
_NEAR = 2.5
# A spring's natural length, and how many times the springs move a new place.
_SPRING = 0.5
_STEPS = 12
# How many of its own links and of those nearby a place takes into account, which keeps a crowded map quick.
_MOST_LINKS, _MOST_ROADS = 4, 40


def _row(number: int, columns: int) -> list[Point]:
    """Give the centers of one row's cells."""
    inset = number % 2
    return [complex(column + (1 + inset) / 2, number * ROW) for column in range(columns - inset)]


def is_in_the_way(point: Point, start: Point, end: Point) -> bool:
    """Whether the link from `start` to `end` would pass too near to a point."""
    along = (point - start) / (end - start)
    return 0.01 < along.real < 0.99 and abs(along.imag * (end - start)) < CLEARANCE


def _on_opposite_sides(start: Point, end: Point, one: Point, other: Point) -> bool:
    """Whether the line through `start` and `end` passes between two points."""
    side_of_one = ((one - start) / (end - start)).imag
    side_of_other = ((other - start) / (end - start)).imag
    return side_of_one * side_of_other < -1e-9


def cross(start: Point, end: Point, one: Point, other: Point) -> bool:
    """Whether the link from `start` to `end` crosses the link from `one` to `other`."""
    return _on_opposite_sides(start, end, one, other) and _on_opposite_sides(one, other, start, end)


def _length(link: Point) -> float:
    """Measure a link. Going across counts for less than going down, so that the picture stays short."""
    return abs(complex(0.6 * link.real, 1.3 * link.imag))


def _shaping_links(size: int, links: Sequence[tuple[int, int]]) -> Graph:
    """Keep the links that decide where places go. One found later, between old places of one piece, does not."""
    graph: Graph = [[] for _ in range(size)]
    pieces = list(range(size))
    newest = 0
    for one, other in links:
        newest = max(newest, one, other)
        ours, theirs = pieces[one], pieces[other]
        if other not in graph[one] and (ours != theirs or newest in (one, other)):
            graph[one].append(other)
            graph[other].append(one)
            pieces = [ours if each == theirs else each for each in pieces]
    return graph


def _in_order(graph: Graph, first: int) -> Iterator[int]:
    """Walk one piece of the map, always going to the oldest place that is linked to one already given."""
    waiting = [first]
    seen = {first}
    while waiting:
        place = heapq.heappop(waiting)
        yield place
        for other in set(graph[place]) - seen:
            seen.add(other)
            heapq.heappush(waiting, other)


def _settled(ends: Sequence[Point], near: Sequence[Point]) -> Point:
    """Find where a new place comes to rest, pulled by its links' `ends` and pushed by the places `near` it.

    These are Fruchterman and Reingold's springs for one moving point. A graph library takes 20 MiB to do this.
    """
    at = sum(ends) / len(ends) + complex(0.05, 0.3)
    across = [point.real for point in (at, *near)]
    down = [point.imag for point in (at, *near)]
    stride = max(max(across) - min(across), max(down) - min(down)) / 10
    for step in range(_STEPS):
        push = sum((at - each) * (_SPRING / max(abs(at - each), 0.01)) ** 2 for each in near)
        pull = sum((at - end) * abs(at - end) / _SPRING for end in ends)
        force = push - pull
        at += force / max(abs(force), 0.01) * stride * (1 - step / (_STEPS + 1))
    return at


def _free_cells(wanted: Point, taken: set[Point], columns: int) -> list[Point]:
    """List a few free cells around a point, with the nearest first."""
    free: list[Point] = []
    row = round(wanted.imag / ROW)
    for reach in count():
        for number in sorted({row - reach, row + reach}):
            free += [cell for cell in _row(number, columns) if cell not in taken]
        if reach >= 2 and len(free) >= 6:
            break
    free.sort(key=lambda cell: abs(cell - wanted))
    return free[:14]


def _best_cell(graph: Graph, place: int, placed: dict[int, Point], columns: int) -> Point:
    """Choose the cell for a place that is linked to at least one of those already `placed`."""
    linked = sorted(each for each in graph[place] if each in placed)[:_MOST_LINKS]
    ends = [placed[each] for each in linked]
    middle = sum(ends) / len(ends)
    near = {each: point for each, point in placed.items() if abs(point - middle) < _NEAR or each in linked}
    wanted = _settled(ends, list(near.values()))
    roads = []
    for one in near:
        roads += [(near[one], near[other]) for other in graph[one] if other in near and one < other]

    def awkwardness(cell: Point) -> float:
        blocked = sum(is_in_the_way(point, cell, end) for end in ends for point in near.values())
        blocked += sum(is_in_the_way(cell, *road) for road in roads[:_MOST_ROADS])
        crossings = sum(cross(cell, end, *road) for end in ends for road in roads[:_MOST_ROADS])
        length = sum(_length(cell - end) for end in ends) / len(ends)
        # A region that grows both up and down from its first place has to join its two ends with long links.
        is_above_the_first = cell.imag < 0
        return 0.3 * abs(cell - wanted) + length + 0.8 * blocked + 0.6 * crossings + is_above_the_first

    return min(_free_cells(wanted, set(placed.values()), columns), key=awkwardness)


def _lay_out_piece(graph: Graph, first: int, columns: int) -> dict[int, Point]:
    """Set down one place in the middle of a row, and around it all those that can be reached from it."""
    placed = {first: _row(0, columns)[(columns - 1) // 2]}
    for place in _in_order(graph, first):
        if place != first:
            placed[place] = _best_cell(graph, place, placed, columns)
    return placed


def lay_out(size: int, links: Sequence[tuple[int, int]], columns: int) -> list[Point]:
    """Give a point to each place, numbered from 0. Each linked piece has a band, and the unlinked share the last."""
    graph = _shaping_links(size, links)
    points: dict[int, Point] = {}
    top = 0.0
    for first in range(size):
        if first in points or not graph[first]:
            continue
        piece = _lay_out_piece(graph, first, columns)
        down = top - min(point.imag for point in piece.values())
        for place, point in piece.items():
            points[place] = point + down * 1j
        top = max(point.imag for point in points.values()) + ROW
    unlinked = [place for place in range(size) if not graph[place]]
    for index, place in enumerate(unlinked):
        row, column = divmod(index, columns)
        points[place] = _row(0, columns)[column] + (top + row * ROW) * 1j
    return [points[place] for place in range(size)]
