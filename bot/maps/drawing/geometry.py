"""Points and boxes in a picture's pixels, with y growing downward."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

Point = complex  # x + yj: adding moves a point, and multiplying scales and turns it.


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, center: Point, width: int, height: int) -> "Box":
        left, top = round(center.real - width / 2), round(center.imag - height / 2)
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, points: Iterable[Point], padding: float = 0) -> "Box":
        xs, ys = zip(*pixels(points), strict=True)
        return cls(
            math.floor(min(xs) - padding),
            math.floor(min(ys) - padding),
            math.ceil(max(xs) + padding),
            math.ceil(max(ys) + padding),
        )

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def corner(self) -> Point:
        return complex(self.left, self.top)

    @property
    def center(self) -> Point:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def gap(self, point: Point) -> float:
        return abs(self.nearest(point) - point)

    def nearest(self, point: Point) -> Point:
        (left, top, right, bottom), x, y = self, point.real, point.imag
        return complex(
            left if x < left else right if x > right else x,
            top if y < top else bottom if y > bottom else y,
        )


def bearing(degrees: float) -> Point:
    """One pixel in a direction, measured clockwise from straight up."""
    return cmath.rect(1, math.radians(degrees - 90))


def unit(vector: Point) -> Point:
    return vector / abs(vector) if vector else 0j


def arc(center: Point, radius: float, start: float = 0, end: float = 360) -> list[Point]:
    """Points along a circle between two bearings, close enough together to look round."""
    steps = max(2, math.ceil(abs(end - start) / 360 * 8 * math.sqrt(radius + 4)))
    return [center + radius * bearing(start + (end - start) * n / steps) for n in range(steps + 1)]


def along(start: Point, end: Point, spacing: float) -> list[Point]:
    """Evenly spread points from `start` to `end`, both included, at most `spacing` apart."""
    steps = max(1, math.ceil(abs(end - start) / spacing))
    step = (end - start) / steps
    return [start + step * n for n in range(steps + 1)]


def pixels(points: Iterable[Point]) -> list[tuple[float, float]]:
    """Points as Pillow takes them."""
    return [(point.real, point.imag) for point in points]
