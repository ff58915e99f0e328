"""Where each place is drawn, and which distances are.

Places sit on a staggered lattice whose spacing leaves each one room for its label. Each in turn
takes the slot where its links are nearest their ideal length and cross the least.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from operator import or_
from threading import Lock

from cachetools import LRUCache, cached

from bot.maps.drawing.frame import HEADER
from bot.maps.drawing.geometry import Box, Point, along
from bot.maps.drawing.theme import WIDTH
from bot.maps.system.links import Geography, Link, other_links, spanning_tree, walk

COLUMN = 196
_ROW = 204
_HEADROOM = 120
_FEW, _ROWS_OF_FEW = 6, 3  # Discord shrinks a picture that is taller than it is wide.
_FOOTROOM = 162
_CELL = 28  # Of the coarse grid on which lines and places collide. A set of cells is an integer.
_CELLS_ACROSS = WIDTH // _CELL + 1
_SLOTS_TRIED = 14
_EFFORT = 150  # Moves of one place, which small systems spend on starting afresh.
_PASSES = 3
_MOST_ROOMY = 8  # Only so few places leave room to show scale, and to keep lines off fleets.
_COVERING_COST = 3.0
_CROSSING_COST = 1.5
_DEPTH_COST = 0.6
_ABREAST_COST = 0.6
_CROWDING_COST = 0.6


@dataclass(frozen=True, slots=True)
class Layout:
    points: Mapping[int, Point]
    spanning_tree: tuple[Link, ...]
    links: tuple[Link, ...]  # Those that are drawn.
    bottom: int


def _size(layout: Layout) -> int:
    """Roughly, in bytes, with its key if that has every distance."""
    return 500 + 400 * len(layout.points) + 40 * len(layout.points) ** 2


@cached(LRUCache(5_000_000, _size), lock=Lock())
def lay_out(geography: Geography) -> Layout:
    tree = spanning_tree(geography)
    order = walk(geography, tree)
    if not order:
        return Layout({}, (), (), HEADER + _ROW)
    spare = other_links(geography, tree)
    draws_all = len(tree) + len(spare) <= geography.link_budget
    links = tree + spare if draws_all else tree
    slots = _lattice(len(order))
    starts = slots[: max(1, _EFFORT // (_PASSES * len(order)))][:4]
    best = min(
        (_Arrangement(order, links, slots, start) for start in starts), key=_Arrangement.cost
    )
    if not draws_all:
        links = tree + best.clear_links(spare, geography.link_budget - len(tree))
    points = _spread(best.points)
    drawn = tuple(link for link in links if link.weeks is not None)
    return Layout(points, tuple(tree), drawn, Box.around(points.values()).bottom + _FOOTROOM)


class _Arrangement:
    def __init__(self, order: list[int], links: list[Link], slots: list[Point], start: Point):
        self._slots = slots
        longest = max((link.weeks or 0 for link in links), default=0) or 1
        self._roomy = len(order) <= _MOST_ROOMY
        stretch = 1.2 if self._roomy else 0.3
        self._ideals: dict[int, dict[int, float]] = {place: {} for place in order}
        for first, second, weeks in links:
            ideal = 1 + stretch * (weeks or 0) / longest
            self._ideals[first][second] = self._ideals[second][first] = ideal
        self.points = {order[0]: start}
        self._lines: dict[tuple[int, int], int] = {}
        for place in order[1:] + order * (_PASSES - 1):
            self._settle(place)

    def cost(self) -> float:
        return sum(self._cost(place, at, *self._others(place)) for place, at in self.points.items())

    def clear_links(self, links: list[Link], most: int) -> list[Link]:
        """The first of these links that are short and cross nothing."""
        discs, lines = self._others(None)
        clear: list[Link] = []
        for link in links:
            start, end = self.points[link.start], self.points[link.end]
            if len(clear) < most and abs(end - start) < 2 * COLUMN:
                cells = _line_cells(start, end)
                if not cells & (discs | lines):
                    clear.append(link)
                    lines |= cells
        return clear

    def _settle(self, place: int) -> None:
        """Move a place to the best slot near its neighbors."""
        neighbors = [other for other in self._ideals[place] if other in self.points]
        near = [self.points[other] for other in neighbors] or self._slots[:1]
        middle = sum(near) / len(near)
        current = [self.points.pop(place)] if place in self.points else []
        used = set(self.points.values())
        free = [slot for slot in self._slots if slot not in used]
        free.sort(key=lambda slot: abs(slot - middle))
        discs, lines = self._others(place)
        slot, least = 0j, math.inf
        for at in current + free[:_SLOTS_TRIED]:
            if (cost := self._cost(place, at, discs, lines, least)) < least:
                slot, least = at, cost
        self.points[place] = slot
        for other in neighbors:
            ends = min(place, other), max(place, other)
            self._lines[ends] = _line_cells(slot, self.points[other])

    def _others(self, place: int | None) -> tuple[int, int]:
        """The cells under the other places, and under the links between them."""
        discs = [_disc_cells(at) for other, at in self.points.items() if other != place]
        lines = [cells for ends, cells in self._lines.items() if place not in ends]
        return reduce(or_, discs, 0), reduce(or_, lines, 0)

    def _cost(
        self, place: int, slot: Point, discs: int, lines: int, limit: float = math.inf
    ) -> float:
        """It stops counting once it is past the limit."""
        cost = _DEPTH_COST * slot.imag / _ROW / (2 if len(self._ideals) <= _FEW else 1)
        cost += _COVERING_COST * (_disc_cells(slot) & lines).bit_count()
        for other, ideal in self._ideals[place].items():
            if (end := self.points.get(other)) is not None:
                cost += (abs(end - slot) / COLUMN - ideal) ** 2
                if cost > limit:
                    return cost
                cells = _line_cells(slot, end)
                cost += _COVERING_COST * (cells & discs).bit_count()
                cost += _CROSSING_COST * (cells & lines).bit_count()
                lines |= cells
        return cost + self._crowding(place, slot) if self._roomy and cost < limit else cost

    def _crowding(self, place: int, slot: Point) -> float:
        """The cost of being next to a stranger, or level with a neighbor, where fleets orbit."""
        cost = 0.0
        for other, at in self.points.items():
            if other in self._ideals[place]:
                cost += _ABREAST_COST * (at - slot in (COLUMN, -COLUMN))
            else:
                cost += _CROWDING_COST * (0 < abs(at - slot) < 1.1 * COLUMN)
        return cost


def _lattice(places: int) -> list[Point]:
    """Rows of four and three slots, with enough to spare that links can get through."""
    rows = _ROWS_OF_FEW if places <= _FEW else math.ceil(places / 2.6) + 2
    return [
        complex(WIDTH / 2 + COLUMN * column, _HEADROOM + row * _ROW)
        for row in range(rows)
        for column in ((-1, 0, 1) if row % 2 else (-1.5, -0.5, 0.5, 1.5))
    ]


def _spread(points: Mapping[int, Point]) -> dict[int, Point]:
    """Center the places under the title, and give a small system's fleets more room."""
    box = Box.around(points.values())
    widening = max(1, 2.6 * COLUMN / max(box.width, COLUMN))
    deepening = min(max(1, (_ROWS_OF_FEW - 1) * _ROW / max(box.height, 1)), 1.6)
    return {
        place: complex(
            WIDTH / 2 + (point.real - box.center.real) * widening,
            HEADER + _HEADROOM + (point.imag - box.top) * deepening,
        )
        for place, point in points.items()
    }


def _cells(points: Iterable[Point]) -> int:
    numbers = {int(at.imag) // _CELL * _CELLS_ACROSS + int(at.real) // _CELL for at in points}
    return sum(1 << number for number in numbers)


@cache
def _disc_cells(center: Point) -> int:
    steps = (-_CELL, 0, _CELL)
    return _cells(center + complex(x, y) for x in steps for y in steps)


@lru_cache(maxsize=2048)  # Of under 1 KB each.
def _line_cells(start: Point, end: Point) -> int:
    return _cells(along(start, end, _CELL / 2)) & ~_disc_cells(start) & ~_disc_cells(end)
