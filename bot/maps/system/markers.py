"""Fleets and wrecks on the map: their markers, and their names where those cannot mislead."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, tee
from typing import NamedTuple

from bot.maps.allegiance import badge
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box, Point, bearing, unit
from bot.maps.drawing.labels import Label
from bot.maps.drawing.room import Room
from bot.maps.drawing.text import Style, Text, fitted, wrap
from bot.maps.drawing.theme import SPACE, dim
from bot.maps.system.fleet_groups import FleetGroup
from bot.maps.system.legs import Legs
from bot.maps.system.place_sprites import RADIUS
from bot.maps.system.places import is_nearest

_BADGE_WIDTH = 36
_ORBIT = (*(complex(side, up) for up in (-0.4, 0, -1, 0.4) for side in (1, -1)), -1j, 1j)
_ALTITUDE = RADIUS + 8
_NUDGES = (0, *(bearing(turn) * reach for reach in (18, 34, 54) for turn in range(0, 360, 45)))
_LEADERS = (20, 40)
_NAME_WIDTH = 240
_WRAPPED_WIDTH = 160
_MOST_NAMED = 24  # Groups.
_MOST_LINES = 3
_NEAR = 700  # No name could be taken for that of a place this far from its marker.
_APART = 12  # Any closer to a place's label, and a name reads as a line of it.


class DrawnPlaces(NamedTuple):
    points: Mapping[int, Point]
    labels: Mapping[int, Box]

    def near(self, at: Point) -> "DrawnPlaces":
        points = {place: each for place, each in self.points.items() if abs(each - at) < _NEAR}
        return DrawnPlaces(points, {place: self.labels[place] for place in points})


class Marker(NamedTuple):
    group: FleetGroup
    box: Box
    near: DrawnPlaces


def draw_fleets(
    canvas: Canvas, legs: Legs, groups: list[FleetGroup], places: DrawnPlaces
) -> list[FleetGroup]:
    """Draw markers, distances and then names. Returns the groups that got no name."""
    markers = [
        _draw_marker(canvas, group, legs, places, is_named=rank < _MOST_NAMED)
        for rank, group in enumerate(groups)
    ]
    legs.draw_distances(canvas)
    boxes = [marker.box for marker in markers if marker]
    first = zip(groups[:_MOST_NAMED], markers, strict=False)
    unnamed = [
        group for group, marker in first if not (marker and _draw_name(canvas, marker, boxes))
    ]
    return unnamed + groups[_MOST_NAMED:]


def _draw_marker(
    canvas: Canvas, group: FleetGroup, legs: Legs, places: DrawnPlaces, *, is_named: bool
) -> Marker | None:
    """Draw a group in orbit of its place, or as near its point in deep space as there is room."""
    at, color = legs.locate(group.at), group.allegiance.color
    if at is None:
        return None
    near, ships = places.near(at), Text(f"{group.ships:,}", Style.TAG, color)
    width, height = _BADGE_WIDTH + ships.width + 6, ships.height
    if group.at.in_deep_space:
        box = canvas.room.take_first(Box.at(at + nudge, width, height) for nudge in _NUDGES)
    else:
        across, down = _ALTITUDE + width / 2, _ALTITUDE + height / 2
        spots = (at + complex(way.real * across, way.imag * down) for way in _ORBIT)
        boxes = canvas.room.clearest_first(Box.at(spot, width, height) for spot in spots)
        own, again = tee(box for box in boxes if is_nearest(box, at, near.points))
        nameable = (box for box in own if _has_room_for_name(canvas.room, Marker(group, box, near)))
        box = canvas.room.take_first(chain(nameable, again) if is_named else own)
    if box is None:
        return None
    if group.at.in_deep_space and box.gap(at):
        canvas.stroke([box.center, at], dim(color, 0.7), 2.5)
    canvas.fill_rounded(box.grown(1), dim(color, 0.62))
    canvas.fill_rounded(box.grown(-1), SPACE)
    facing = unit(places.points[group.courses[0][0]] - at) if group.courses else 0
    middle = complex(box.left + _BADGE_WIDTH / 2 + 1, box.center.imag)
    canvas.paste(badge(group.allegiance, facing=facing or -1j), middle)
    canvas.write(ships, box.corner + _BADGE_WIDTH)
    return Marker(group, box, near)


def _draw_name(canvas: Canvas, marker: Marker, markers: Sequence[Box]) -> bool:
    """Label a marker as fully as there is room to, and tell whether there was any."""
    is_clear = _clearance(marker, [box for box in markers if box != marker.box])
    return any(
        label.attach(canvas, marker.box, reaches, is_clear)
        for reaches in ((), _LEADERS)
        for label in _labels(marker.group)
    )


def _has_room_for_name(room: Room, marker: Marker) -> bool:
    boxes = (box for label in _labels(marker.group) for box in label.next_to(room, marker.box))
    return any(map(_clearance(marker), boxes))


def _clearance(marker: Marker, markers: Sequence[Box] = ()) -> Callable[[Box], bool]:
    """A test of whether a name in a box could not be taken for another place's or marker's."""
    at, places = marker.group.at, marker.near
    home = None if at.in_deep_space else at.place
    own = marker.box.center if home is None else places.points[home]
    others = [box for place, box in places.labels.items() if place != home]
    others += [box.grown(-4) for box in markers]

    def is_clear(box: Box) -> bool:
        tops = range(box.top, box.bottom, Style.TAG.line_height)
        lines = (Box(box.left, top, box.right, top + tops.step) for top in tops)
        is_apart = not any(map(box.grown(_APART).overlaps, others))
        return is_apart and all(is_nearest(each, own, places.points) for each in lines)

    return is_clear


def _labels(group: FleetGroup) -> Iterator[Label]:
    color = group.allegiance.color
    if len(group.names) <= _MOST_LINES:
        yield Label(*(fitted(name, Style.TAG, color, _NAME_WIDTH) for name in group.names))
    if len(group.names) == 1:
        halves = wrap(group.title, Style.TAG, _WRAPPED_WIDTH)
        yield Label(*(Text(half, Style.TAG, color) for half in halves))
