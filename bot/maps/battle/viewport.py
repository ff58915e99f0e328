"""Which part of the endless grid is shown, and the grid itself."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box, Point
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import LINE, MUTED, WIDTH, dim

_BORDER = 92  # Pixels around the action, for the outermost ships' labels.
_LARGEST_SQUARE = 80
_SMALLEST_SQUARE = 20
_NUMBER_SPACING = 130
_SHORTEST = 420


class Viewport(NamedTuple):
    middle: complex  # In VU.
    scale: float  # Pixels to a VU.
    height: int

    @classmethod
    def framing(cls, spots: Sequence[complex], most: int, least: int = _SHORTEST) -> "Viewport":
        """The closest view of all the spots. Within its bounds, the height follows their shape."""
        extent = Box.around(spots or [0])
        across, down = max(extent.width, 1), max(extent.height, 1)
        scale = min(_LARGEST_SQUARE, (WIDTH - 2 * _BORDER) / across, (most - 2 * _BORDER) / down)
        return cls(extent.center, scale, max(least, round(down * scale) + 2 * _BORDER))

    @property
    def box(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    @property
    def square(self) -> int:
        """The VU to a square of the drawn grid."""
        return _round_number(_SMALLEST_SQUARE / self.scale)

    def pixel(self, spot: complex) -> Point:
        return self.box.center + (spot - self.middle).conjugate() * self.scale

    def toward(self, other: "Viewport", share: float) -> "Viewport":
        """Part of the way through a pan and zoom. What both ends show stays in view."""
        scale = 1 / ((1 - share) / self.scale + share / other.scale)
        return Viewport(self.middle + (other.middle - self.middle) * share, scale, self.height)

    def columns(self, step: int) -> range:
        return _multiples(step, self.middle.real, WIDTH / 2 / self.scale)

    def rows(self, step: int) -> range:
        return _multiples(step, self.middle.imag, self.height / 2 / self.scale)


def draw_grid(canvas: Canvas, view: Viewport) -> None:
    """Lines run between squares, so that a ship sits inside its own."""
    box = view.box
    for step, color in (view.square, dim(LINE, 0.16)), (view.square * 5, dim(LINE, 0.37)):
        for x in view.columns(step):
            left = round(view.pixel(x - 0.5).real)
            canvas.fill_box(box._replace(left=left, right=left + 1), color)
        for y in view.rows(step):
            top = round(view.pixel((y - 0.5) * 1j).imag)
            canvas.fill_box(box._replace(top=top, bottom=top + 1), color)


def draw_coordinates(canvas: Canvas, view: Viewport) -> None:
    """Number the bottom and left edges, wherever nothing else has taken the room."""
    step = _round_number(_NUMBER_SPACING / view.scale)

    def number(value: int) -> Label:
        return Label(Text(str(value).replace("-", "−"), Style.SMALL_NOTE, dim(MUTED, 0.7)))

    def write(label: Label, center: Point) -> None:
        if box := canvas.room.take_first([label.at(center)]):
            label.write(canvas, box)

    for x in view.columns(step):
        write(number(x), complex(view.pixel(x).real, view.box.bottom - 18))
    for y in view.rows(step):
        label = number(y)
        write(label, complex(label.width / 2 + 6, view.pixel(y * 1j).imag))


def _round_number(at_least: float) -> int:
    """The first of 1, 5, 10, 50 and so on that is large enough."""
    numbers: Iterator[int] = (lead * 10**power for power in count() for lead in (1, 5))
    return next(number for number in numbers if number >= at_least)


def _multiples(step: int, middle: float, reach: float) -> range:
    first = math.ceil((middle - reach) / step) * step
    return range(first, math.floor(middle + reach) + 2, step)
