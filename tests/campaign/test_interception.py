from fractions import Fraction

import pytest

from rules.campaign.battle.npc_attacks import launch_all
from rules.campaign.forces import fleets
from rules.campaign.forces.contact import could_intercept, in_contact
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import interception
from rules.errors import Refusal
from rules.events.campaign.contact import InterceptionPossible, InterceptionTried
from rules.model.flags import Flag
from tests.encounters import standoff_in
from tests.world import Game, fleet

HUNTER = fleet("A", ships=2, course={"to": "Shroud", "remaining": 1})


def quarry(faction="Maw", at="Halcyon", to="Shroud", remaining=1, **fields):
    return fleet("B", faction, at, course={"to": to, "remaining": remaining}, **fields)


@pytest.mark.parametrize(
    ("other", "is_possible"),
    [
        (quarry(), True),
        (quarry(at="Shroud", to="Halcyon", remaining=2), True),
        (quarry(at="Gate", to="Halcyon", remaining=3), True),
        (quarry(remaining=2), False),
        (quarry(at="Gate", to="Halcyon", remaining=1), False),
        (fleet("B", "Maw", "Gallows"), False),
    ],
)
def test_both_are_between_places_and_as_far_from_a_shared_end(other, is_possible):
    game = Game(HUNTER, other)
    assert could_intercept(game.state, game["A"], game["B"]) == is_possible


@pytest.mark.parametrize(
    ("faction", "faces", "is_found"),
    [
        ("Maw", (4, 3), True),
        ("Maw", (4, 4), False),
        ("Maw", (3, 3), False),
        ("Guild", (4, 4), True),
        ("Guild", (4, 3), False),
        ("Guild", (3, 4), False),
    ],
)
def test_an_interception_needs_a_pass_and_a_failure_and_a_meeting_two_passes(
    faction, faces, is_found
):
    game = Game(HUNTER, quarry(faction)).rolls(*faces)
    before = game["A"].at, game["B"].at
    assert interception.attempt(game, game["A"], game["B"]) == is_found
    assert in_contact(game.state, game["A"], game["B"]) == is_found
    assert (game["A"].at, game["B"].at) == before


@pytest.mark.parametrize(("faction", "chance"), [("Maw", "1/6"), ("Guild", "1/3")])
def test_the_chance(faction, chance):
    game = Game(HUNTER, quarry(faction, navigate=1))
    assert interception.chance(game.state, game["A"], game["B"]) == Fraction(chance)


def test_each_pair_tries_once_a_week_even_after_a_split():
    game = Game(HUNTER, quarry()).rolls(1, 1)
    interception.attempt(game, game["A"], game["B"])
    wing = fleets.split(game, game["A"], [game["A 2"]], "Wing")
    with pytest.raises(Refusal, match="had their try"):
        interception.attempt(game, wing, game["B"])


def test_a_new_chance_stops_the_clock_and_a_standing_one_does_not():
    game = Game(HUNTER, quarry(remaining=2)).rolls(1, 1, 1, 6)
    run_weeks(game, 52)
    assert (game.state.week, game.told(InterceptionPossible, "is_friendly", "chance")) == (
        2,
        [(False, 0.25)],
    )
    run_weeks(game.rolls(1, 1, 1, 1), 2)
    assert game.state.week == 4


def test_an_npc_with_the_attack_stance_tries_on_its_own():
    game = Game(HUNTER, quarry(remaining=2, stance="attack")).rolls(1, 6, 6, 1)
    run_weeks(game, 52)
    assert game.told(InterceptionTried, "hunter", "quarry", "found") == [("B", "A", True)]
    assert standoff_in(game.state)


@pytest.mark.parametrize(("faction", "chances"), [("Maw", 1), ("Guild", 0)])
def test_a_chase_from_one_place_is_a_new_chance_and_a_convoy_is_not(faction, chances):
    bound = {"course": {"to": "Halcyon"}}
    game = Game(fleet("A", **bound), fleet("B", faction, **bound)).rolls(6, 6)
    run_weeks(game, 1)
    assert len(game.told(InterceptionPossible)) == chances


def test_a_fleet_that_the_gm_moves_leaves_its_old_company():
    game = Game(HUNTER, quarry(at="Gate", to="Halcyon", remaining=1))
    wing = fleets.split(game, game["A"], [game["A 2"]], "Wing")
    interception.force_contact(game, wing, game["B"])
    assert in_contact(game.state, game["Wing"], game["B"])
    assert not in_contact(game.state, game["A"], game["B"])
    assert not in_contact(game.state, game["A"], game["Wing"])


def test_the_halves_of_a_fleet_that_splits_in_deep_space_are_in_contact():
    game = Game(HUNTER)
    wing = fleets.split(game, game["A"], [game["A 2"]], "Wing")
    assert in_contact(game.state, game["A"], wing)


def test_forced_contact_reaches_a_fleet_that_has_fled():
    game = Game(fleet("A"), fleet("B", "Maw"))
    game.flag(Flag.RETREATED, frozenset(game["B"].ships))
    interception.force_contact(game, game["A"], game["B"])
    assert in_contact(game.state, game["A"], game["B"])


def test_two_fleets_of_the_party_are_told_when_they_could_meet():
    game = Game(HUNTER, quarry("Varro", remaining=2)).rolls(1, 6)
    run_weeks(game, 52)
    assert game.told(InterceptionPossible, "is_friendly", "chance") == [(True, 0.25)]


def test_a_second_hunter_leaves_alone_what_the_first_has_caught():
    pack = (quarry(stance="attack") | {"name": name, "ships": [{"name": name}]} for name in "BC")
    launch_all(game := Game(HUNTER, *pack).rolls(6, 1))
    assert game.told(InterceptionTried, "hunter") == ["B"]
