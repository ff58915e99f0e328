"""Text beside a symbol, wherever there is room for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import copysign

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box, Point, along, bearing, unit
from bot.maps.drawing.room import CELL, Room
from bot.maps.drawing.text import Text
from bot.maps.drawing.theme import SPACE, WIDTH, dim

_PADDING = 4
_GAP = 5
_BACKING_OPACITY = 0.66
# A spot for a label: from a symbol's center to its edge, and on to the label's, in half sizes.
_SIDES = (1j, -1j, 1, -1)
_SLANTS = [bearing(turn + side) for turn in (45, 20, 70) for side in range(0, 360, 90)]
_CENTERED = [(side, side) for side in _SIDES]
_SLID = [(side, side + side * slide) for side in _SIDES for slide in (0.75j, -0.75j)]
_CORNERED = [(way, complex(copysign(1, way.real), copysign(1, way.imag))) for way in _SLANTS]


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

    def next_to(self, room: Room, symbol: Box) -> Iterator[Box]:
        """The free boxes that are a small gap from a symbol, the best first."""
        boxes = self._around(symbol.grown(_GAP), _CENTERED + _SLID)
        return room.clearest_first(map(room.slid_inside, boxes))

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.fill_rounded(box, SPACE, _BACKING_OPACITY)
        self.write(canvas, box)

    def write(self, canvas: Canvas, box: Box) -> None:
        top = box.top
        for line in self.lines:
            top = canvas.write(line, complex(box.center.real - line.width / 2, top)).bottom

    def attach(
        self,
        canvas: Canvas,
        symbol: Box,
        reaches: Sequence[int] = (),
        is_clear: Callable[[Box], bool] = lambda _: True,
    ) -> bool:
        """Draw the label next to a symbol, or else on a leader line as long as one of `reaches`.

        Tells whether there was room that `is_clear` allows.
        """
        if box := canvas.room.take_first(filter(is_clear, self.next_to(canvas.room, symbol))):
            self.draw(canvas, box)
            return True
        for box in filter(is_clear, self._farther(canvas.room, symbol, reaches)):
            start = box.nearest(symbol.center)
            # A line that passed over another symbol would seem to point at that one.
            route = along(start, symbol.grown(2 * CELL).nearest(start), 2 * CELL)
            dots = [Box.at(point, 1, 1) for point in route]
            if all(map(canvas.room.is_free, dots)):
                for dot in dots:
                    canvas.room.take(dot)
                self._draw_with_leader(canvas, symbol, box)
                return True
        return False

    def attach_anywhere(self, canvas: Canvas, symbol: Box) -> None:
        """Draw it in the nearest room, whatever its leader line has to cross."""
        if box := next(self._farther(canvas.room, symbol, range(CELL, WIDTH, self.height)), None):
            self._draw_with_leader(canvas, symbol, box)

    def _farther(self, room: Room, symbol: Box, reaches: Iterable[int]) -> Iterator[Box]:
        spots = _CENTERED + _CORNERED
        boxes = (box for reach in reaches for box in self._around(symbol.grown(reach), spots))
        return filter(room.is_free, boxes)

    def _draw_with_leader(self, canvas: Canvas, symbol: Box, box: Box) -> None:
        canvas.room.take(box)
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
