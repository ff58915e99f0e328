"""Hidden places and systems."""

import pytest

from rules.campaign.battle.retreat import retreat
from rules.campaign.forces.contact import could_intercept
from rules.campaign.logistics import supplies
from rules.campaign.redaction import redact
from rules.campaign.sector import discovery, routes
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages
from rules.campaign.visibility import GM_ONLY, THE_TABLE, Viewer, visible_events
from rules.events.campaign.travel import Discovered, RefugeSought
from tests.world import FACTIONS, Game, fleet, write_campaign

RIVALS = [*FACTIONS, {"name": "Kestrel", "player": True}]
SYSTEMS = [
    {
        "name": "Cinder",
        "places": [
            {"name": "Gate", "kind": "jumpzone"},
            {"name": "Belt"},
            {"name": "Halcyon"},
            {"name": "Veil", "hidden": True, "faction": "Guild", "spaceport": True},
            {"name": "Den", "inside": "Veil"},
            {"name": "Vault", "inside": "Veil", "hidden": True},
        ],
        "distances": [
            ["Gate", "Belt", 3],
            ["Belt", "Halcyon", 3],
            ["Gate", "Veil", 2],
            ["Veil", "Halcyon", 1],
            ["Veil", "Den", 1],
            ["Veil", "Vault", 1],
        ],
        "passages": [["Deep", 2]],
    },
    {"name": "Deep", "hidden": True, "places": [{"name": "Lip", "kind": "jumpzone"}]},
]


def world(*others, **fields):
    return Game(fleet("A"), *others, **{"systems": SYSTEMS} | fields)


def known(game, faction=None):
    viewer = Viewer(factions=frozenset([game[faction].id])) if faction else THE_TABLE
    seen = redact(game.state, viewer)
    return {row.name for table in (seen.systems, seen.places) for row in table.values()}


def reveal(game, name, faction="Varro"):
    return discovery.reveal(game, game[name], [game[faction].id])


OPEN = {"Cinder", "Gate", "Belt", "Halcyon"}


@pytest.mark.parametrize(
    ("found", "news"),
    [
        ("Veil", {"Veil", "Den"}),
        ("Vault", {"Veil", "Den", "Vault"}),
        ("Deep", {"Deep", "Lip"}),
        ("Lip", {"Deep", "Lip"}),
    ],
)
def test_a_reveal_shows_what_is_around_it_and_what_is_not_hidden_inside_it(found, news):
    game = world()
    assert known(game) == OPEN
    assert reveal(game, found)
    assert known(game) == OPEN | news
    assert not reveal(game, found)


def test_a_rival_learns_nothing_of_a_discovery_and_an_export_keeps_it():
    game = world(factions=RIVALS)
    reveal(game, "Deep")
    assert not visible_events(game.events, Viewer(factions=frozenset([game["Kestrel"].id])))
    for each in game, Game(text=write_campaign(game.state).decode()):
        assert known(each, "Varro") == OPEN | {"Deep", "Lip"}
        assert known(each, "Kestrel") == known(each) == OPEN


def test_a_hidden_place_is_no_short_cut_until_it_is_discovered():
    game = world(fleet("N", "Maw"))

    def way(name):
        route = voyages.plan(game.state, game[name], game["Halcyon"]).first
        assert routes.length_of(game.state, game[name].at, route.stops) == route.length
        return route.length, [game.state.places[stop].name for stop in route.stops]

    assert (way("A"), way("N")) == ((6, ["Halcyon"]), (3, ["Veil", "Halcyon"]))
    reveal(game, "Veil")
    assert way("A") == way("N")


def test_nobody_is_advised_of_an_undiscovered_port_or_retreats_to_one():
    game = world()
    assert "no friendly port" in supplies.outlook(game.state, game["A"]).port
    retreat(game, [game["A"]], GM_ONLY)
    assert game.told(RefugeSought, "refuge") == ["Belt"]


@pytest.mark.parametrize("other", [{"faction": "Guild"}, {"faction": "Maw", "revealed": True}])
def test_even_an_ally_is_out_of_sight_on_its_way_to_an_undiscovered_place(other):
    game = world(fleet("B", course={"to": "Veil"}, **other)).rolls(4, 4)
    for _ in range(2):
        run_weeks(game, 1)
        assert game["B"].id not in redact(game.state, THE_TABLE).fleets
    assert not any("Veil" in event.text for event in visible_events(game.events, THE_TABLE))
    reveal(game, "Veil")
    assert game["B"].id in redact(game.state, THE_TABLE).fleets


def test_a_fleet_bound_for_a_hidden_place_is_level_with_none_on_the_open_lanes():
    game = world(fleet("B", toward="Belt", covered=1), fleet("N", "Maw", toward="Veil", covered=1))
    assert not could_intercept(game.state, game["B"], game["N"])
    assert game["N"].id not in redact(game.state, THE_TABLE).fleets


def test_a_faction_knows_where_its_own_fleet_starts():
    game = world(fleet("B", at="Den"))
    assert known(game) == OPEN | {"Veil", "Den"}
    assert not game.told(Discovered)
