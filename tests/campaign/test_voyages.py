"""Journeys across systems, and patrols. A plain fleet passes its Navigate test on a 4."""

import pytest

from rules.campaign.battle.retreat import retreat
from rules.campaign.logistics import supplies
from rules.campaign.sector import editing
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages
from rules.campaign.visibility import GM_ONLY
from rules.errors import Refusal
from rules.events.campaign.travel import Arrived, Jumped, VoyageAbandoned
from rules.model.forces import Impairment
from tests.world import Game, fleet, write_campaign

WARP = [{"warp": True}]
PORT = {"faction": "Maw", "spaceport": True, "spacedock": True}


def system(name, passages, **inner):
    """A jump zone, and one place a Plasma Week from it."""
    places = [{"name": f"{name} Gate", "kind": "jumpzone"}, {"name": f"{name} Prime"} | inner]
    distances = [[f"{name} Gate", f"{name} Prime", 1]]
    return {"name": name, "places": places, "distances": distances, "passages": passages}


def sector(*fleets, middle=()):
    systems = [
        system("Ash", [["Bel", 2], ["Cor", 9]], **PORT),
        system("Bel", [["Cor", 1]]) | dict(middle),
        system("Cor", []),
        system("Dun", []),
    ]
    return Game(*fleets, systems=systems)


def sent(to, at="Ash Prime", faction="Varro", ships=WARP, **changes):
    game = sector(fleet("A", faction, at, ships), **changes)
    voyages.set_course(game, game["A"], game[to])
    return game


def test_a_voyage_takes_the_shortest_passages_and_loses_no_time_between_them():
    game = sent("Cor Prime").rolls(4, 4)
    run_weeks(game, 52)
    assert game.told(Arrived, "place", "week") == [
        ("Ash Gate", 1),
        ("Bel Gate", 3),
        ("Cor Gate", 4),
        ("Cor Prime", 5),
    ]
    assert (game.state.week, game["A"].under_way) == (5, False)


@pytest.mark.parametrize(("faction", "first_jump"), [("Varro", ("Cor", 9)), ("Maw", ("Bel", 2))])
def test_only_an_npc_goes_by_way_of_an_undiscovered_system(faction, first_jump):
    game = sent("Cor Prime", "Ash Gate", faction, middle={"hidden": True})
    assert game.told(Jumped, "system", "weeks") == [first_jump]


def test_with_no_charted_way_it_makes_one_jump_of_1d6_weeks():
    game = sent("Dun Gate").rolls(4, 5)
    run_weeks(game, 52)
    assert (game.state.week, game["A"].place) == (6, game["Dun Gate"].id)


def test_a_fleet_that_cannot_jump_is_refused_before_it_sets_out():
    with pytest.raises(Refusal, match="cannot enter the warp"):
        sent("Bel Prime", ships=1)


def test_a_voyage_ends_at_the_jump_zone_if_the_drive_fails_on_the_way():
    game = sent("Bel Prime").rolls(4)
    game.update(game["A 1"], impaired=(Impairment.WARP,))
    run_weeks(game, 52)
    assert game.told(VoyageAbandoned, "destination") == ["Bel Prime"]
    assert (game["A"].place, game["A"].under_way) == (game["Ash Gate"].id, False)


def test_stores_must_last_through_the_warp():
    game = sent("Dun Gate", "Ash Prime")
    at_the_gate = sent("Ash Gate", "Ash Prime")
    needs = [supplies.outlook(each.state, each["A"]).needed for each in (game, at_the_gate)]
    assert needs[0] - needs[1] == 6


def patrol(*route, at="Ash Prime", **fields):
    return sector(fleet("P", "Maw", at, WARP, route=list(route), **fields))


def test_a_patrol_loops_through_the_warp():
    game = patrol("Ash Prime", "Bel Prime").rolls(*[4] * 8)
    run_weeks(game, 16)
    stops = [stop for stop in game.told(Arrived, "place", "week") if "Prime" in stop[0]]
    assert stops == [("Bel Prime", 4), ("Ash Prime", 8), ("Bel Prime", 12), ("Ash Prime", 16)]


def test_a_beaten_patrol_runs_for_port_is_repaired_and_carries_on():
    game = patrol("Bel Gate", "Ash Gate", at="Ash Gate").rolls(4, 4)
    game.update(game["P 1"], condition=game["P 1"].condition.DAMAGED, repair_weeks=12)
    retreat(game, [game["P"]], GM_ONLY)
    run_weeks(game, 6)
    # A dock does four weeks' work in one.
    assert game.told(Arrived, "place", "week") == [
        ("Ash Prime", 1),
        ("Ash Gate", 4),
        ("Bel Gate", 6),
    ]


def test_a_patrol_that_loses_its_drive_keeps_to_the_stops_in_its_system():
    game = patrol("Bel Prime", "Ash Gate", "Ash Prime").rolls(4, 4)
    game.update(game["P 1"], warp=False)
    run_weeks(game, 2)
    assert game.told(Arrived, "place") == ["Ash Gate", "Ash Prime"]


def test_an_export_keeps_a_patrol_half_way_round():
    game = patrol("Ash Prime", "Bel Prime").rolls(4)
    run_weeks(game, 2)
    assert Game(text=write_campaign(game.state).decode())["P"] == game["P"]


def test_a_file_with_a_patrol_that_cannot_be_flown_says_why():
    with pytest.raises(Refusal, match="route: P cannot enter the warp"):
        sector(fleet("P", "Maw", "Ash Gate", route=["Ash Prime", "Bel Prime"]))


def test_a_stop_on_a_patrol_cannot_be_removed():
    game = patrol("Ash Prime", "Bel Prime")
    with pytest.raises(Refusal, match="P is on its way to Bel Prime"):
        editing.remove_system(game, game["Bel"])


@pytest.mark.parametrize(("faction", "weeks"), [("Varro", 1), ("Maw", 3)])
def test_only_the_players_own_patrol_stops_the_clock_as_it_arrives(faction, weeks):
    game = sector(fleet("A", faction, "Ash Gate", revealed=True), fleet("Watch", at="Dun Gate"))
    voyages.set_patrol(game, game["A"], [game["Ash Prime"], game["Ash Gate"]])
    run_weeks(game.rolls(6, 6, 6), 3)
    assert game.state.week == weeks
