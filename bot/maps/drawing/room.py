"""Keeping track of what is free in a picture, so that no label covers another or a symbol."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bot.maps.drawing.geometry import Box, Point, along

CELL = 4


class Room:
    """Each row of cells is the bits of an integer."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken = [0] * (bounds.bottom // CELL + 1)
        self._lines = self._taken.copy()

    def take(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._taken[rows] = [row | bits for row in self._taken[rows]]

    def release(self, box: Box) -> None:
        rows, bits = self._cells(box)
        self._taken[rows] = [row & ~bits for row in self._taken[rows]]

    def avoid(self, path: Sequence[Point]) -> None:
        """Note a line, which a label covers only if it must."""
        for point in (point for ends in pairwise(path) for point in along(*ends, 2 * CELL)):
            row, column = int(point.imag) // CELL, int(point.real) // CELL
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
        rows = slice(top // CELL, (bottom - 1) // CELL + 1)
        return rows, (2 << (right - 1) // CELL) - (1 << left // CELL)
