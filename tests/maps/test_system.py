import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest

from bot.maps.allegiance import Allegiance, allegiance_of, badge
from bot.maps.drawing.encoding import png
from bot.maps.picture import MAX_ALT
from bot.maps.system import system_picture
from bot.maps.system.layout import lay_out
from bot.maps.system.legs import Curve, Legs
from bot.maps.system.place_sprites import RADIUS, place_sprite
from bot.maps.system.system_map import geography_of, paint_system
from rules.campaign.sector.routes import leg_length
from rules.model.geography import Place, Position
from rules.model.rows import Rows
from tests.maps.checks import MAX_STILL_BYTES, assert_readable, opened, words_on
from tests.maps.systems import (
    AWKWARD_NAMES,
    KINDS,
    NAVY,
    PIRATES,
    PLAYERS,
    SYSTEM,
    TRADERS,
    cinder,
    empty_campaign,
    random_system,
)

ZONE, HALCYON, PALE, SHROUD, GALLOWS = cinder().places
FLOTILLA, _, _, RELIEF = cinder().fleets


def drawn(state, system):
    return system_picture(state, system).draw()


def test_everything_in_a_small_system_is_named() -> None:
    picture = paint_system(cinder(), SYSTEM)
    words = words_on(picture)
    assert {"Cinder", "Week 14", "Jump Zone", "Halcyon", "Pale", "The Shroud", "Gallows"} < {*words}
    assert {"Varro Flotilla", "Carrion Pack", "Ore Convoy", "Last Light", "Red Maw"} < {*words}
    assert {"Relief Squadron", "in the warp, 3 weeks from Jump Zone"} < {*words}
    distances, ships, wrecks = [0, 1, 3, 3, 5], [3, 12, 6], [1]
    numbers = filter(str.isdigit, words_on(picture[:1]))
    assert sorted(map(int, numbers)) == sorted(distances + ships + wrecks)


def test_the_alt_text_has_the_fleets_and_wrecks() -> None:
    alt = system_picture(cinder(), SYSTEM).alt
    assert "Carrion Pack (hostile), 12 ships at The Shroud." in alt
    assert "The wreck of Last Light in deep space" in alt
    assert len(system_picture(random_system(1, 60, 300), SYSTEM).alt) <= MAX_ALT


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("places", "fleets"), [(3, 4), (6, 8), (16, 14)])
def test_a_fleets_name_is_nearer_its_own_place_than_any_other(seed, places, fleets) -> None:
    state = random_system(seed, places, fleets)
    state.fleets = Rows(
        {
            key: replace(
                fleet, name=f"F{key}", at=Position(fleet.at.place), course=(), warp_weeks=0
            )
            for key, fleet in state.fleets.items()
        }
    )
    points = lay_out(geography_of(state, SYSTEM)).points
    picture = paint_system(state, SYSTEM)
    assert any("F1" in words for words in words_on(picture))
    for box, text in picture[0].written:
        if name := re.fullmatch(r"F(\d+)", text.words):
            home = state.fleets[int(name[1])].at.place
            assert min(points, key=lambda place: abs(points[place] - box.center)) == home
            assert min(points, key=lambda place: box.gap(points[place])) == home


def test_a_passage_of_unknown_length_is_given_none() -> None:
    state = cinder()
    state.fleets[RELIEF] = replace(state.fleets[RELIEF], warp_weeks=1)
    words = words_on(paint_system(state, SYSTEM))
    assert "in the warp, bound for Jump Zone" in words


def test_other_systems_are_left_out() -> None:
    state = cinder()
    state.places[99] = Place(id=99, system=98, name="Elsewhere")
    state.fleets[97] = replace(state.fleets[FLOTILLA], id=97, at=Position(99), course=())
    assert drawn(state, SYSTEM) == drawn(cinder(), SYSTEM)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("places", "fleets"), [(2, 3), (5, 40), (9, 8), (30, 20)])
def test_labels_are_readable_and_every_place_has_one(seed: int, places: int, fleets: int) -> None:
    state = random_system(seed, places, fleets, matrix=seed % 2 == 1)
    state.places = Rows(
        {key: replace(place, name=f"Place {key}") for key, place in state.places.items()}
    )
    picture = paint_system(state, SYSTEM)
    assert_readable(picture)
    assert {place.name for place in state.places.values()} < {*words_on(picture)}


@pytest.mark.parametrize("seed", range(4))
def test_awkward_names_are_readable(seed: int) -> None:
    state = random_system(seed, 14, 25, names=AWKWARD_NAMES)
    for name, faction in zip(AWKWARD_NAMES[seed:], list(state.factions.values()), strict=False):
        state.factions[faction.id] = replace(faction, name=name)
    assert_readable(paint_system(state, SYSTEM))


@pytest.mark.parametrize(("places", "fleets"), [(30, 12), (36, 100), (60, 300)])
def test_a_large_system_is_a_small_file_with_few_lines(places: int, fleets: int) -> None:
    state = random_system(1, places, fleets, matrix=True)
    picture = paint_system(state, SYSTEM)
    assert_readable(picture)
    assert len(png(picture)) <= MAX_STILL_BYTES
    assert len(lay_out(geography_of(state, SYSTEM)).links) <= places * 1.25


def test_enclosures_too_deep_to_outline_are_named() -> None:
    state = empty_campaign()
    for key in range(10, 22):
        outer = key - 1 if key > 10 else None
        state.places[key] = Place(id=key, system=SYSTEM, name=f"Veil {key}", inside=outer)
    picture = paint_system(state, SYSTEM)
    assert_readable(picture)
    assert "in Veil 20" in words_on(picture)


def test_a_system_with_no_places_is_drawn() -> None:
    assert opened(drawn(empty_campaign(), SYSTEM)).format == "PNG"


def test_a_fleet_is_drawn_as_far_along_its_leg_as_it_has_come() -> None:
    state = cinder()
    layout = lay_out(geography_of(state, SYSTEM))
    legs = Legs(partial(leg_length, state), layout, [])
    points = [legs.locate(Position(ZONE, HALCYON, covered)) for covered in range(1, 5)]
    to_go = [abs(layout.points[HALCYON] - point) for point in points if point]
    assert len(to_go) == 4
    assert to_go == sorted(set(to_go), reverse=True)


def test_a_leg_with_no_given_distance_shows_its_length() -> None:
    state = cinder()
    state.fleets[FLOTILLA] = replace(
        state.fleets[FLOTILLA], at=Position(PALE, GALLOWS, 1), course=(PALE,)
    )
    assert "4" in words_on(paint_system(state, SYSTEM))


def test_a_fleet_whose_leg_has_been_removed_is_still_drawn() -> None:
    state = cinder()
    state.systems[SYSTEM] = replace(state.systems[SYSTEM], distances=())
    assert "Varro Flotilla" in words_on(paint_system(state, SYSTEM))


def test_a_line_bows_around_a_place_in_its_way() -> None:
    assert Curve.between(0, 400, [200 + 90j]).bow == 0
    assert abs(Curve.between(0, 400, [200]).at(0.5) - 200) > RADIUS


def test_places_stay_put_as_fleets_move() -> None:
    state = cinder()
    before = lay_out(geography_of(state, SYSTEM))
    state.fleets[FLOTILLA] = replace(state.fleets[FLOTILLA], at=Position(SHROUD), course=())
    assert lay_out(geography_of(state, SYSTEM)) is before


def test_allegiance_is_judged_from_the_viewer() -> None:
    state, factions = cinder(), (PLAYERS, PIRATES, NAVY, TRADERS)
    assert [allegiance_of(state, faction, ()) for faction in factions] == list(Allegiance)[:4]
    assert allegiance_of(state, PLAYERS, {PIRATES}) is Allegiance.HOSTILE


def test_each_allegiance_and_each_kind_has_a_shape_of_its_own() -> None:
    shapes = {badge(allegiance, 14).getchannel("a").tobytes() for allegiance in Allegiance}
    assert len(shapes) == len(Allegiance)
    assert len({place_sprite(kind).tobytes() for kind in (*KINDS, "jumpzone")}) == len(KINDS) + 1
    assert place_sprite("Ice Moon") is place_sprite("moon")


def test_the_same_state_gives_the_same_bytes_on_any_thread() -> None:
    state = random_system(7, 12, 10)
    expected = drawn(state, SYSTEM)
    lay_out.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(drawn, [state] * 8, [SYSTEM] * 8)) == {expected}
