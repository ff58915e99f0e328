"""Finding room for labels, so that none covers another or a symbol."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import copysign

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box, Point, along, bearing, unit
from bot.maps.drawing.text import Text
from bot.maps.drawing.theme import SPACE, WIDTH, dim

_CELL = 4
_PADDING = 4
_GAP = 5
_PLATE_OPACITY = 0.66
# A spot for a label: from a symbol's center to its edge, and on to the label's, in half sizes.
_SIDES = (1j, -1j, 1, -1)
_SLANTS = [bearing(turn + side) for turn in (45, 20, 70) for side in range(0, 360, 90)]
_CENTERED = [(side, side) for side in _SIDES]
_SLID = [(side, side + side * slide) for side in _SIDES for slide in (0.75j, -0.75j)]
_CORNERED = [(way, complex(copysign(1, way.real), copysign(1, way.imag))) for way in _SLANTS]


class LabelSpace:
    """What is free in part of a picture. Each row of cells is the bits of an integer."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken = [0] * (bounds.bottom // _CELL + 1)
        self._lines = self._taken.copy()

    def take(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._taken[rows] = [row | bits for row in self._taken[rows]]

    def release(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._taken[rows] = [row & ~bits for row in self._taken[rows]]

    def avoid(self, path: Sequence[Point]) -> None:
        """Note a line, which a label covers only if it must."""
        for point in (point for ends in pairwise(path) for point in along(*ends, 2 * _CELL)):
            row, column = int(point.imag) // _CELL, int(point.real) // _CELL
            if 0 <= row < len(self._lines) and column >= 0:
                self._lines[row] |= 1 << column

    def is_free(self, box: Box) -> bool:
        if not self._bounds.holds(box):
            return False
        rows, bits = self._cells(box)
        return not any(map(bits.__and__, self._taken[rows]))

    def slid_inside(self, box: Box) -> Box:
        """The box, moved sideways if it pokes out."""
        if self._bounds.left <= box.left and box.right <= self._bounds.right:
            return box
        left = max(min(box.left, self._bounds.right - box.width), self._bounds.left)
        return Box(left, box.top, left + box.width, box.bottom)

    def take_first(self, boxes: Iterable[Box]) -> Box | None:
        if box := next(filter(self.is_free, boxes), None):
            self.take(box)
        return box

    def clearest_first(self, boxes: Iterable[Box]) -> Iterator[Box]:
        """Those that are free, starting with those that cover the least of any lines."""
        covering: list[tuple[int, int, Box]] = []
        for box in filter(self.is_free, boxes):
            rows, bits = self._cells(box)
            covered = sum(map(int.bit_count, map(bits.__and__, self._lines[rows])))
            if covered:
                covering.append((covered, len(covering), box))
            else:
                yield box
        yield from (box for *_, box in sorted(covering))

    @staticmethod
    def _cells(box: Box) -> tuple[slice, int]:
        left, top, right, bottom = box
        if left < 0 or top < 0:
            left, top, right, bottom = max(left, 0), max(top, 0), max(right, 1), max(bottom, 1)
        rows = slice(top // _CELL, (bottom - 1) // _CELL + 1)
        return rows, (2 << (right - 1) // _CELL) - (1 << left // _CELL)


class Label:
    """Centered lines of text."""

    def __init__(self, *lines: Text) -> None:
        self.lines = lines
        self.color = lines[0].color
        self.width = max(line.width for line in lines) + 2 * _PADDING
        self.height = sum(line.height for line in lines)

    def at(self, center: Point) -> Box:
        return Box.at(center, self.width, self.height)

    def beside(self, symbol: Box) -> Iterator[Box]:
        """The boxes that touch a side of the symbol's, starting with the one below it."""
        return self._around(symbol, _CENTERED)

    def next_to(self, room: LabelSpace, symbol: Box) -> Iterator[Box]:
        """The free boxes that are a small gap from a symbol, the best first."""
        boxes = self._around(symbol.grown(_GAP), _CENTERED + _SLID)
        return room.clearest_first(map(room.slid_inside, boxes))

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.plate(box, SPACE, _PLATE_OPACITY)
        self.write(canvas, box)

    def write(self, canvas: Canvas, box: Box) -> None:
        top = box.top
        for line in self.lines:
            top = canvas.write(line, complex(box.center.real - line.width / 2, top)).bottom

    def attach(
        self,
        canvas: Canvas,
        room: LabelSpace,
        symbol: Box,
        reaches: Sequence[int] = (),
        is_clear: Callable[[Box], bool] = lambda _: True,
    ) -> bool:
        """Draw the label next to a symbol, or else on a leader line as long as one of `reaches`.

        Tells whether there was room that `is_clear` allows.
        """
        if box := room.take_first(filter(is_clear, self.next_to(room, symbol))):
            self.draw(canvas, box)
            return True
        for box in filter(is_clear, self._farther(room, symbol, reaches)):
            start = box.nearest(symbol.center)
            # A line that passed over another symbol would seem to point at that one.
            route = along(start, symbol.grown(2 * _CELL).nearest(start), 2 * _CELL)
            dots = [Box.at(point, 1, 1) for point in route]
            if all(map(room.is_free, dots)):
                for dot in dots:
                    room.take(dot)
                self._lead(canvas, room, symbol, box)
                return True
        return False

    def insist(self, canvas: Canvas, room: LabelSpace, symbol: Box) -> None:
        """Draw it in the nearest room, whatever its leader line has to cross."""
        reaches = range(_CELL, WIDTH, self.height)
        if box := next(self._farther(room, symbol, reaches), None):
            self._lead(canvas, room, symbol, box)

    def _farther(self, room: LabelSpace, symbol: Box, reaches: Iterable[int]) -> Iterator[Box]:
        spots = _CENTERED + _CORNERED
        boxes = (box for reach in reaches for box in self._around(symbol.grown(reach), spots))
        return filter(room.is_free, boxes)

    def _lead(self, canvas: Canvas, room: LabelSpace, symbol: Box, box: Box) -> None:
        room.take(box)
        start, middle = box.nearest(symbol.center), symbol.center
        end = middle + unit(start - middle) * min(symbol.width, symbol.height) / 2
        canvas.stroke([start, end], dim(self.color, 0.8), 2.5)
        self.draw(canvas, box)

    def _around(self, symbol: Box, spots: Iterable[tuple[Point, Point]]) -> Iterator[Box]:
        width, height, across, down = self.width, self.height, symbol.width, symbol.height
        x, y = symbol.left + symbol.right - width, symbol.top + symbol.bottom - height
        for edge, onward in spots:
            left = round((x + edge.real * across + onward.real * width) / 2)
            top = round((y + edge.imag * down + onward.imag * height) / 2)
            yield Box(left, top, left + width, top + height)
