"""What an action makes of its options, and of who gave it."""

import pytest

from rules.campaign.battle import standoff
from rules.model.changes import WARP
from rules.model.combatant import Standing
from rules.model.encounters import Choice, Mode
from rules.model.sheet import ShipClass
from rules.service.actions.base import Request, carry_out
from rules.service.actions.gm.edits.sheets import EditSheet
from rules.service.actions.gm.incidents import AddIncident
from rules.service.actions.player.battle_permissions import find_combatant
from rules.service.actions.player.battles import StartBattle
from rules.service.actions.player.tactics import Command
from rules.service.actions.player.travel import Travel
from rules.service.caller import Caller
from rules.service.confirming import NeedsConfirmation
from rules.service.view import View
from rules.tactical.orders import SetStanding
from tests.encounters import battle_in, standoff_in
from tests.scripted import Loaded
from tests.world import Game, fleet

GM, ADA, BRAM = 100, 101, 102
GUNNER = {"officers": [{"station": "guns", "member": BRAM, "name": "Oda"}]}


@pytest.fixture
def game():
    game = Game(fleet("A", ships=[{}, GUNNER], captains=[ADA]), fleet("M", "Maw"), rng=Loaded(1))
    game.update_bookkeeping(gms=(game.enrol(GM),))
    return game


def request_of(game, user):
    caller = Caller(user=user, guild=1, channel=1)
    return Request(game, caller, View(1, game.state.copy(), caller.viewer_in(game.state)))


def act(game, user, action):
    carry_out(action, request_of(game, user))


def fight(game):
    standoff.challenge(game, game["A"], game["M"], Mode.TACTICAL, Choice.FIGHT)
    return battle_in(game.state)


def test_a_course_with_weeks_is_flown_at_once(game):
    act(game, ADA, Travel(destination="Halcyon", weeks=1))
    assert game.state.week == 1


def test_an_event_is_met_in_a_system_or_in_the_warp(game):
    for within in ("Cinder", "Warp"):
        act(game, GM, AddIncident(text="A storm", within=within))
    assert [each.within for each in game.state.incidents.values()] == [game["Cinder"].id, WARP]


@pytest.mark.parametrize("mode", Mode)
def test_a_defender_may_ask_for_the_map(game, mode):
    standoff.challenge(game, game["M"], game["A"], choice=Choice.FIGHT)
    act(game, ADA, StartBattle(target="M", mode=mode))
    assert standoff_in(game.state).mode is mode


def test_a_crewed_ship_is_handed_over_only_when_sure_but_taken_back_at_once(game):
    battle, ship = fight(game), game["A 2"].id
    with pytest.raises(NeedsConfirmation):
        act(game, ADA, Command.of(battle, SetStanding(ship=ship, standing=Standing.ATTACK)))
    act(game, ADA, Command.of(battle, SetStanding(ship=ship, standing=Standing.MANUAL)))


def test_an_officers_ship_is_the_one_that_they_are_aboard(game):
    fight(game)
    assert find_combatant(request_of(game, BRAM).view, None)[1].name == "A 2"


def test_only_a_new_class_makes_a_ship_a_station_or_a_station_a_ship(game):
    game.update(game["A 1"], station=True, sheet=game["A 1"].sheet_or_template)
    act(game, GM, EditSheet(ship="A 1", hull=5))
    assert game["A 1"].station
    act(game, GM, EditSheet(ship="A 2", ship_class=ShipClass.STATION))
    assert game["A 2"].station
