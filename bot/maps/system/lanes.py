"""The lines between places: distances, and the courses that fleets fly along them."""

from collections.abc import Iterator
from itertools import pairwise

from bot.maps.allegiance import Allegiance
from bot.maps.canvas import Canvas
from bot.maps.labels import Label, Room
from bot.maps.plane import Point, unit
from bot.maps.system.glyphs import RADIUS
from bot.maps.system.layout import Layout
from bot.maps.system.traffic import Group
from bot.maps.text import Style, Text
from bot.maps.theme import LINE, PANEL, WHITE, dim
from rules.campaign.routes import distance
from rules.model.geography import Position, System

_CLEARANCE = RADIUS + 8
# Past these, more lines would hide the map and tell nothing.
_MOST_ADDED_LEGS = 8
_MOST_COURSES = 8
_LABEL_SPOTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9)

Leg = tuple[int, int]


class Lanes:
    """The layout's links, and any other legs that fleets are on or about to fly."""

    def __init__(self, system: System, layout: Layout, groups: list[Group]) -> None:
        self._system = system
        self._points = layout.points
        courses = ((each.allegiance, each.at, course) for each in groups for course in each.courses)
        self._courses = list(dict.fromkeys(courses))[:_MOST_COURSES]
        self._charted = {_leg(link.start, link.end): link.weeks for link in layout.links}
        used = dict.fromkeys(self._legs_in_use(groups))
        added = [leg for leg in used if leg not in self._charted][:_MOST_ADDED_LEGS]
        self._added = {leg: distance(system, *leg) for leg in added}

    def locate(self, at: Position) -> Point:
        if at.toward is None:
            return self._points[at.place]
        start, end = self._span(at.place, at.toward)
        weeks = distance(self._system, at.place, at.toward)
        # The GM may have shortened or removed the leg since the fleet set out.
        share = at.covered / weeks if weeks and at.covered < weeks else 0.5
        return start + (end - start) * share

    def draw(self, canvas: Canvas, room: Room) -> None:
        for leg, weeks in self._charted.items():
            canvas.stroke(self._span(*leg), LINE, 3 if weeks else 7)
        for leg in self._added:
            canvas.dashes(*self._span(*leg), LINE, 3, period=14)
        for leg in self._charted | self._added:
            room.avoid(*self._span(*leg))
        for allegiance, at, course in reversed(self._courses):
            self._draw_course(canvas, room, allegiance, at, course)

    def draw_distances(self, canvas: Canvas, room: Room) -> None:
        for leg, weeks in (self._charted | self._added).items():
            if weeks is not None:
                start, end = self._span(*leg)
                label = Label(Text(f" {weeks} ", Style.TAG, WHITE))
                spots = (label.at(start + (end - start) * share) for share in _LABEL_SPOTS)
                if box := room.take_first(spots):
                    canvas.plate(box.grown(1), dim(LINE, 0.8))
                    canvas.plate(box, PANEL)
                    label.write(canvas, box)

    def _draw_course(
        self, canvas: Canvas, room: Room, side: Allegiance, at: Position, course: tuple[int, ...]
    ) -> None:
        spans = [self._span(*leg) for leg in pairwise((_origin(at, course[0]), *course))]
        if at.in_deep_space:
            spans[0] = self.locate(at), spans[0][1]
        for start, end in spans:
            canvas.stroke([start, end], dim(side.color, 0.3), 7)
            canvas.dashes(start, end, side.color, 4, period=16)
            canvas.arrowhead(end, end - start, side.color)
            room.avoid(start, end)

    def _legs_in_use(self, groups: list[Group]) -> Iterator[Leg]:
        for group in groups:
            if group.at.toward is not None:
                yield _leg(group.at.place, group.at.toward)
        for _, at, course in self._courses:
            yield from (_leg(*leg) for leg in pairwise((_origin(at, course[0]), *course)))

    def _span(self, first: int, second: int) -> tuple[Point, Point]:
        """The line between two places, stopping short of their glyphs."""
        start, end = self._points[first], self._points[second]
        gap = unit(end - start) * _CLEARANCE
        return start + gap, end - gap


def _leg(first: int, second: int) -> Leg:
    return min(first, second), max(first, second)


def _origin(at: Position, next_stop: int) -> int:
    """The place behind a fleet."""
    return at.toward if at.toward is not None and next_stop == at.place else at.place
