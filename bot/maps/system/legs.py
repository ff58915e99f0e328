"""The lines between places: distances, and the courses that fleets fly along them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Point, unit
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import LINE, PANEL, WHITE, dim
from bot.maps.system.fleet_groups import FleetGroup
from bot.maps.system.layout import Layout
from bot.maps.system.place_sprites import RADIUS
from rules.model.geography import Position

# Past this length in all, more lines would hide the map and tell nothing.
_MOST_ADDED_PIXELS = 4000
_MOST_COURSES = 12
_LABEL_SPOTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)
_CLEARANCE = RADIUS + 8
_BOWS = (0, 62, -62, 98, -98)  # Pixels from the straight line, at the middle.
_SEGMENTS = 12

Leg = tuple[int, int]  # The lower id first, as in a position.


class Curve(NamedTuple):
    """A line from one place to another, bowed so as not to seem to call at a third."""

    start: Point
    end: Point
    bow: float

    @classmethod
    def between(cls, start: Point, end: Point, obstacles: Sequence[Point]) -> "Curve":
        """The straightest of the curves that touch the fewest obstacles, short of both places."""
        way = unit(end - start)
        start, end = start + way * _CLEARANCE, end - way * _CLEARANCE
        length = abs(end - start)
        # Each obstacle as how far along the straight line it lies, and how far to the side.
        offsets = ((obstacle - start) * way.conjugate() for obstacle in obstacles)
        abreast = [(each.real / length, each.imag) for each in offsets if 0 < each.real < length]

        def touched(bow: float) -> int:
            return sum(abs(aside - _rise(share) * bow) < _CLEARANCE for share, aside in abreast)

        return cls(start, end, min(_BOWS, key=touched))

    @property
    def length(self) -> float:
        """As the crow flies."""
        return abs(self.end - self.start)

    def at(self, share: float) -> Point:
        chord = self.end - self.start
        return self.start + chord * share + unit(chord) * 1j * self.bow * _rise(share)

    def path(self, first: float = 0, last: float = 1) -> list[Point]:
        steps = _SEGMENTS if self.bow else 1
        return [self.at(first + (last - first) * step / steps) for step in range(steps + 1)]


def _rise(share: float) -> float:
    return 4 * share * (1 - share)


class Legs:
    """The layout's links, and other legs that fleets are on or about to fly."""

    def __init__(
        self, distance: Callable[[int, int], int | None], layout: Layout, groups: list[FleetGroup]
    ) -> None:
        self._distance = distance
        self._points = layout.points
        courses = ((each.allegiance, each.at, course) for each in groups for course in each.courses)
        self._courses = list(dict.fromkeys(courses))[:_MOST_COURSES]
        self._charted = {_leg(link.start, link.end): link.weeks for link in layout.links}
        self._curves = {leg: self._curve(leg) for leg in self._charted}
        self._added: dict[Leg, int | None] = {}
        pixels_left: float = _MOST_ADDED_PIXELS
        for leg in _legs_in_use(groups):
            if leg not in self._curves and pixels_left > 0:
                self._added[leg] = distance(*leg)
                self._curves[leg] = self._curve(leg)
                pixels_left -= self._curves[leg].length

    def locate(self, at: Position) -> Point | None:
        """Where a position is drawn, unless it lies on a leg that is not."""
        if at.toward is None:
            return self._points[at.place]
        curve = self._curves.get(_leg(at.place, at.toward))
        return curve.at(self._share(at)) if curve else None

    def draw(self, canvas: Canvas) -> None:
        for leg, curve in self._curves.items():
            path = curve.path()
            if leg in self._charted:
                canvas.stroke(path, LINE, 4 if self._charted[leg] else 8)
            else:
                canvas.dashes(path, LINE, 3, period=16)
            canvas.room.avoid(path)
        for allegiance, at, course in reversed(self._courses):
            for path in self._ahead(at, course):
                canvas.stroke(path, dim(allegiance.color, 0.3), 7)
                canvas.dashes(path, allegiance.color, 5, period=20)
                canvas.arrowhead(path[-1], path[-1] - path[-2], allegiance.color, 17)

    def draw_distances(self, canvas: Canvas) -> None:
        for leg, weeks in (self._charted | self._added).items():
            if weeks is not None:
                label = Label(Text(f" {weeks} ", Style.NOTE, WHITE))
                spots = map(self._curves[leg].at, _LABEL_SPOTS)
                if box := canvas.room.take_first(map(label.at, spots)):
                    canvas.fill_rounded(box.grown(1), dim(LINE, 0.8))
                    canvas.fill_rounded(box, PANEL)
                    label.write(canvas, box)

    def _ahead(self, at: Position, course: tuple[int, ...]) -> Iterator[list[Point]]:
        for number, (start, end) in enumerate(_hops(at, course)):
            if curve := self._curves.get(_leg(start, end)):
                behind, goal = (0, 1) if start < end else (1, 0)
                part_flown = number == 0 and at.in_deep_space
                yield curve.path(self._share(at) if part_flown else behind, goal)

    def _share(self, at: Position) -> float:
        weeks = None if at.toward is None else self._distance(at.place, at.toward)
        # The GM may have shortened or removed the leg since the fleet set out.
        return at.covered / weeks if weeks and at.covered < weeks else 0.5

    def _curve(self, leg: Leg) -> Curve:
        others = [point for place, point in self._points.items() if place not in leg]
        return Curve.between(self._points[leg[0]], self._points[leg[1]], others)


def _legs_in_use(groups: list[FleetGroup]) -> Iterator[Leg]:
    for group in groups:
        if group.at.toward is not None:
            yield _leg(group.at.place, group.at.toward)
        for course in group.courses:
            yield from (_leg(*hop) for hop in _hops(group.at, course))


def _hops(at: Position, course: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Each stop ahead of a fleet, with the place behind it."""
    behind = at.toward if at.toward is not None and course[0] == at.place else at.place
    return pairwise((behind, *course))


def _leg(first: int, second: int) -> Leg:
    return min(first, second), max(first, second)
