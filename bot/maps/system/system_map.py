"""Putting the system map together."""

from collections.abc import Iterator
from functools import partial

from bot.maps.drawing.allegiance import badge
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.encoding import png
from bot.maps.drawing.frame import HEADER, KeyEntry, draw_stars, draw_title, paint_key
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.labels import LabelSpace
from bot.maps.drawing.theme import MARGIN, WIDTH
from bot.maps.names import drawn_name
from bot.maps.picture import Picture
from bot.maps.system.description import describe_system
from bot.maps.system.enclosures import OUTERMOST_RADIUS, draw_enclosures
from bot.maps.system.fleet_groups import FleetGroup, groups_in
from bot.maps.system.glyphs import spacedock_mark, spaceport_mark
from bot.maps.system.lanes import Lanes
from bot.maps.system.layout import Layout, lay_out
from bot.maps.system.links import Geography
from bot.maps.system.markers import PlacesDrawn, draw_marker, draw_name
from bot.maps.system.places import draw_place, draw_place_labels, place_label
from bot.maps.system.roster import paint_roster
from bot.maps.system.sun import draw_sun
from rules.campaign.sector.routes import enclosures, leg_length
from rules.model.campaign import Campaign
from rules.model.geography import Place

_KEY_BADGE = 12
_MOST_NAMED = 24


def system_picture(state: Campaign, system: int, *, viewer: int | None = None) -> Picture:
    """All that `state` holds in a system, so pass only what the viewer may see.

    Friend and foe are judged from the faction `viewer`, or else from all the players' factions.
    """
    alt = describe_system(state, system, viewer)
    return Picture(lambda: png(paint_system(state, system, viewer=viewer)), alt)


def paint_system(state: Campaign, system: int, *, viewer: int | None = None) -> list[Canvas]:
    places = sorted(state.places_in(system), key=lambda place: place.id)
    geography = geography_of(state, system)
    layout = lay_out(geography)
    chains = dict(geography.places)
    groups = groups_in(state, system, viewer)
    present = [group for group in groups if not group.warp_weeks]
    lanes = Lanes(partial(leg_length, state), layout, present)
    labels = {place.id: place_label(state, place, chains, viewer) for place in places}

    canvas = Canvas(layout.bottom)
    room = LabelSpace(Box(4, HEADER + 4, WIDTH - 4, layout.bottom - 4))
    draw_sun(canvas)
    draw_stars(canvas)
    draw_enclosures(canvas, layout, chains)
    lanes.draw(canvas, room)
    # From here on, what comes first gets the best of the room.
    for place in places:
        draw_place(canvas, room, place, layout.points[place.id], labels[place.id])
    places_drawn = PlacesDrawn(
        layout.points, draw_place_labels(canvas, room, labels, layout.points)
    )
    unnamed = _draw_traffic(canvas, room, lanes, present, places_drawn)

    draw_title(canvas, drawn_name(state.systems[system]), f"Week {state.week:,}")
    feet = [box.bottom for box, _ in canvas.written]
    feet += [round(point.imag) + OUTERMOST_RADIUS for point in layout.points.values()]
    canvas.cut_off(max(feet) + MARGIN // 2)
    listed = [group for group in groups if group.warp_weeks] + unnamed
    key = paint_key([*_symbols(places, groups), *_scale(geography, layout)])
    return [canvas, paint_roster(state, listed), key] if listed else [canvas, key]


def geography_of(state: Campaign, system: int) -> Geography:
    places = ((place.id, tuple(enclosures(state, place.id))) for place in state.places_in(system))
    return Geography(tuple(sorted(places)), state.systems[system].distances)


def _draw_traffic(
    canvas: Canvas,
    room: LabelSpace,
    lanes: Lanes,
    groups: list[FleetGroup],
    places: PlacesDrawn,
) -> list[FleetGroup]:
    """Draw markers, distances and then names. Returns the groups that found no room for a name."""
    markers = [draw_marker(canvas, room, each, lanes, places) for each in groups]
    lanes.draw_distances(canvas, room)
    boxes = [marker.box for marker in markers if marker]
    return [
        group
        for rank, (group, marker) in enumerate(zip(groups, markers, strict=True))
        if not (marker and rank < _MOST_NAMED and draw_name(canvas, room, marker, boxes))
    ]


def _symbols(places: list[Place], groups: list[FleetGroup]) -> Iterator[KeyEntry]:
    for allegiance in sorted({group.allegiance for group in groups}):
        yield badge(allegiance, _KEY_BADGE), allegiance.name.capitalize()
    if any(place.spaceport for place in places):
        yield spaceport_mark(), "Port"
    if any(place.spacedock for place in places):
        yield spacedock_mark(), "Dock"


def _scale(geography: Geography, layout: Layout) -> Iterator[KeyEntry]:
    drawn, given = len(layout.links), len(geography.distances)
    if drawn:
        some = f" ({drawn} of {given:,} shown)" if drawn < given else ""
        yield None, f"Lines: Plasma Weeks{some}"
