"""Exporting and importing again changes nothing, whatever is going on."""

import random

import pytest
import yaml

from rules.campaign.battle import standoff
from rules.campaign.landing import descents, ground
from rules.campaign.time.week import run_weeks
from rules.files.campaign.problems import FileProblems
from rules.files.campaign.schema import CampaignFile
from rules.model.base import adapter
from rules.model.battle import Frame, Token, TokenBlip
from rules.model.combatant import Heading
from rules.model.encounters import Choice, Mode, Operation
from tests.encounters import battle_in, take_default
from tests.world import Game, fleet, write_campaign

NE = Heading.NE
TUBES = {"name": "Tubes", "kind": "torpedoes", "mount": "prow", "strength": 4}
OWN = [
    {"name": "No", "stores": 1, "manifest": [{"name": "Guard", "kind": "troops", "amount": 500}]},
    {"name": "null", "station": False, "sheet": {"class": "station", "speed": 1}},
    {"name": "1984 🚀", "sheet": {"class": "cruiser", "weapons": [TUBES]}},
]


def quiet():
    return Game(
        fleet("A", at="Gallows", ships=OWN),
        fleet("B", "Maw", "Gallows", ships=[{"sheet": {"class": "cruiser", "weapons": [TUBES]}}]),
        fleet("C", "Haulers", course={"to": "Gallows", "remaining": 3}),
        wrecks=[{"name": "Hulk", "at": "Gate", "toward": "Halcyon", "covered": 2}],
        templates=[{"name": "Cutter", "sheet": {"class": "raider"}}],
        reminders={"schedule": {"days": "friday", "at": "19:30", "zone": "Europe/Oslo"}},
        rng=random.Random(1),
    )


def weeks_later():
    run_weeks(game := quiet(), 3)
    return game


def in_a_standoff():
    standoff.challenge(game := quiet(), game["A"], game["B"])
    return game


def in_a_landing():
    game = quiet()
    load = ground.available(game.state, game["A"], Operation.LAND)
    descents.prepare(game, game["A"], Operation.LAND, load)
    return game


def in_a_tactical_battle():
    standoff.challenge(game := quiet(), game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    take_default(game)
    battle = battle_in(game.state)
    # A salvo's `craft` is empty, both as a key and in a frame's list.
    salvo = Token(id=99, owner=battle.acting, side=0, weapon="Tubes", count=2, x=1, y=1, heading=NE)
    battle.tokens[salvo.id] = salvo
    battle.frames += (Frame(round=1, ships=(), tokens=(TokenBlip(0, None, 1, 1, NE),)),)
    game.state.put_battle(battle)
    return game


@pytest.mark.parametrize(
    "scene", [quiet, weeks_later, in_a_standoff, in_a_landing, in_a_tactical_battle]
)
def test_an_export_loads_as_the_same_game(scene):
    before = scene().finish()
    after = Game(text=write_campaign(before).decode()).finish()
    after.bookkeeping = before.bookkeeping
    assert after == before


def test_leaving_empty_values_out_of_an_export_loses_nothing():
    for kind in adapter(CampaignFile).json_schema()["$defs"].values():
        for key, shape in kind.get("properties", {}).items():
            if {"type": "null"} in shape.get("anyOf", ()):
                assert shape.get("default", "required") is None, key


@pytest.mark.parametrize("scene", [in_a_standoff, in_a_landing, in_a_tactical_battle])
def test_a_fleet_cannot_be_edited_out_of_an_open_decision(scene):
    tree = yaml.safe_load(write_campaign(scene().finish()))
    del tree["fleets"][0]
    with pytest.raises(FileProblems, match="delete this entry"):
        Game(text=yaml.safe_dump(tree))


def test_a_place_with_a_namesake_is_written_with_its_system():
    systems = [{"name": name, "places": [{"name": "Gate"}]} for name in ("Ash", "Elm")]
    bells = {"text": "Bells", "at": {"place": "Gate", "system": "Elm"}}
    game = Game(text=write_campaign(Game(systems=systems, events=[bells]).finish()).decode())
    [incident] = game.state.incidents.values()
    assert game.state.places[incident.at].system == game["Elm"].id
