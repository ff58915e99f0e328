"""Putting the system map together."""

from collections.abc import Collection, Iterator
from functools import partial

from bot.maps.allegiance import badge_key
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import KeyEntry, draw_title, paint_key, star_field
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.theme import MARGIN
from bot.maps.names import drawn_name
from bot.maps.picture import Picture
from bot.maps.system.backdrop import OUTERMOST_RADIUS, draw_enclosures, draw_sun
from bot.maps.system.description import describe_system
from bot.maps.system.fleet_groups import FleetGroup, groups_in
from bot.maps.system.layout import Layout, lay_out
from bot.maps.system.legs import Legs
from bot.maps.system.links import Geography
from bot.maps.system.markers import DrawnPlaces, draw_fleets
from bot.maps.system.place_sprites import spacedock_sprite, spaceport_sprite
from bot.maps.system.places import draw_place, draw_place_labels, place_label
from bot.maps.system.roster import paint_roster
from rules.campaign.sector.routes import enclosures, leg_length
from rules.model.campaign import Campaign
from rules.model.geography import Place


def system_picture(state: Campaign, system: int, viewer: Collection[int] = ()) -> Picture:
    """All that `state` holds in a system, so pass only what the viewer may see."""
    alt = describe_system(state, system, viewer)
    return Picture.of(paint_system, state, system, viewer, alt=alt)


def paint_system(state: Campaign, system: int, viewer: Collection[int] = ()) -> list[Canvas]:
    places = sorted(state.places_in(system), key=lambda place: place.id)
    geography = geography_of(state, system)
    layout = lay_out(geography)
    enclosures_of = dict(geography.places)
    groups = groups_in(state, system, viewer)
    present = [group for group in groups if not group.warp_weeks]
    legs = Legs(partial(leg_length, state), layout, present)
    labels = {place.id: place_label(state, place, enclosures_of, viewer) for place in places}

    canvas = star_field(layout.bottom)
    draw_sun(canvas)
    draw_enclosures(canvas, layout, enclosures_of)
    legs.draw(canvas)
    draw_title(canvas, drawn_name(state.systems[system]), f"Week {state.week:,}")
    # From here on, what comes first gets the best of the room.
    for place in places:
        draw_place(canvas, place, layout.points[place.id], labels[place.id])
    drawn = DrawnPlaces(layout.points, draw_place_labels(canvas, labels, layout.points))
    unnamed = draw_fleets(canvas, legs, present, drawn)
    hazes = (Box.around([at], OUTERMOST_RADIUS) for at in layout.points.values())
    canvas.cut_off(hazes, MARGIN // 2)

    listed = [group for group in groups if group.warp_weeks] + unnamed
    key = paint_key([*_symbols(places, groups), *_scale(geography, layout)])
    return [canvas, paint_roster(state, listed), key] if listed else [canvas, key]


def geography_of(state: Campaign, system: int) -> Geography:
    places = ((place.id, tuple(enclosures(state, place.id))) for place in state.places_in(system))
    return Geography(tuple(sorted(places)), state.systems[system].distances)


def _symbols(places: list[Place], groups: list[FleetGroup]) -> Iterator[KeyEntry]:
    yield from badge_key(group.allegiance for group in groups)
    if any(place.spaceport for place in places):
        yield spaceport_sprite(), "Port"
    if any(place.spacedock for place in places):
        yield spacedock_sprite(), "Dock"


def _scale(geography: Geography, layout: Layout) -> Iterator[KeyEntry]:
    drawn, given = len(layout.links), len(geography.distances)
    if drawn:
        some = f" ({drawn} of {given:,} shown)" if drawn < given else ""
        yield None, f"Lines: Plasma Weeks{some}"
