"""The shared clock, and the cautious answer to each thing that play can wait for."""

import pytest

from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.landing import descents, ground
from rules.campaign.time import clock, readiness
from rules.campaign.time.week import run_weeks
from rules.campaign.visibility import Viewer
from rules.errors import NotAllowed, Settled
from rules.events.campaign.landing import DescentCalledOff, LandingAborted
from rules.events.campaign.standoff import AllyAnswered, BattleCalledOff, SideAnswered
from rules.events.campaign.travel import WeeksPassed
from rules.model.encounters import Choice, Mode, Operation
from rules.model.forces import Station
from rules.tactical.orders import Pass
from tests.encounters import battle_in, landing_in, take_default, wait_in
from tests.scripted import Loaded
from tests.world import FACTIONS, Game, fleet

FAIL = 1
ADA, BRAM = 101, 102
BOUND = {"course": {"to": "Halcyon"}}


def viewer(game, user):
    return Viewer(member=game.enrol(user))


def two_captains(**fields):
    return Game(fleet("A", captains=[ADA]), fleet("B", captains=[BRAM], **BOUND), **fields)


def test_time_waits_for_each_captain_under_way_and_runs_the_shortest_span():
    game = two_captains()
    clock.ask(game, viewer(game, ADA), 2)
    assert (game.state.week, wait_in(game.state).members) == (0, game["B"].captains)
    clock.ask(game.rolls(FAIL, FAIL), viewer(game, BRAM), 9)
    assert game.told(WeeksPassed, "weeks", "week") == [(2, 2)]
    assert wait_in(game.state) is None


def test_a_captain_in_port_is_not_waited_for_unless_holding():
    game = Game(fleet("A", at="Halcyon", captains=[ADA]), fleet("B", captains=[BRAM], **BOUND))
    clock.ask(game.rolls(FAIL), viewer(game, BRAM), 1)
    assert game.told(WeeksPassed, "weeks", "week") == [(1, 1)]
    clock.hold(game, viewer(game, ADA))
    with pytest.raises(Settled):
        clock.hold(game, viewer(game, ADA))
    clock.ask(game, viewer(game, BRAM), 1)
    assert game.state.week == 1


@pytest.mark.parametrize("kind", ["gm", "scheduled"])
def test_other_clocks_are_not_the_captains_to_move_and_wait_for_none(kind):
    game = two_captains(rules={"clock": kind})
    game.update(game["A"], ready_weeks=1)
    assert wait_in(game.state) is None
    assert not clock.may_ask(game.state, viewer(game, ADA))
    with pytest.raises(NotAllowed):
        clock.ask(game, viewer(game, ADA), 1)


@pytest.mark.parametrize(("kind", "week"), [("table", 0), ("gm", 1)])
def test_a_gm_who_is_a_captain_waits_for_the_others_only_on_the_tables_clock(kind, week):
    game = two_captains(rules={"clock": kind})
    clock.ask(game.rolls(FAIL), Viewer(member=game.enrol(ADA), is_gm=True), 1)
    assert game.state.week == week


def test_a_fleet_with_no_captain_is_answered_for_by_its_factions():
    game = Game(fleet("A", at="Halcyon", captains=[ADA]), fleet("Adrift"))
    assert readiness.unready(game.state) == game["A"].captains


def test_a_captain_is_asked_again_for_each_of_their_fleets_and_nobody_else_is():
    game = Game(*(fleet(n, captains=[c]) for n, c in (("A", ADA), ("Scout", ADA), ("B", BRAM))))
    for name in ("A", "Scout", "B"):
        game.update(game[name], ready_weeks=3)
    readiness.ask_again(game, {game["Scout"].id})
    assert [game[name].ready_weeks for name in ("A", "Scout", "B")] == [0, 0, 3]


def test_a_ship_with_no_captain_waits_for_its_officers_to_steer_it():
    medic = {"officers": [{"station": "medic", "member": BRAM, "name": "Oda"}]}
    game = Game(fleet("A", ships=[medic]), fleet("B", "Maw"), rng=Loaded(1))
    standoff.challenge(game, game["A"], game["B"], mode=Mode.TACTICAL, choice=Choice.FIGHT)
    tactical_battle.play(
        game, battle_in(game.state).id, Pass(ship=game["A 1"].id, station=Station.MEDIC)
    )
    assert wait_in(game.state).members == (game.enrol(BRAM),)


def test_a_late_captain_costs_one_week():
    game = two_captains()
    clock.ask(game, viewer(game, ADA), 9)
    take_default(game.rolls(FAIL))
    assert game.state.week == 1


def test_an_attacker_calls_off():
    game = Game(fleet("A"), fleet("B", "Maw"))
    standoff.challenge(game, game["A"], game["B"])
    assert wait_in(game.state).what == "Fight or Evade"
    take_default(game)
    assert game.told(BattleCalledOff, "fleets") == [("A", "B")]


@pytest.mark.parametrize(
    ("ship", "faces", "fights"),
    [({}, [6], False), ({"station": True}, [6, 1, 2, 6, 2], True)],
)
def test_a_defender_evades_if_it_can(ship, faces, fights):
    game = Game(fleet("A", ships=[ship]), fleet("B", "Maw"))
    standoff.challenge(game, game["B"], game["A"], choice=Choice.FIGHT)
    take_default(game.rolls(*faces))
    assert (game.told(SideAnswered, "side", "fights"), game.all_dice_used) == (
        [("A", fights)],
        True,
    )


def test_an_ally_stays_out():
    game = Game(fleet("A"), fleet("G", "Guild", stance="evade"), fleet("B", "Maw"))
    standoff.challenge(game, game["B"], game["G"], choice=Choice.FIGHT)
    assert wait_in(game.state).what == "Join or Stay out"
    take_default(game.rolls(6))
    assert game.told(AllyAnswered, "faction", "joins") == [("Varro", None)]


def test_a_descent_is_called_off_a_defender_spends_1_and_1_and_a_landing_aborts():
    troops = [{"manifest": [{"name": "Guard", "kind": "troops"}]}]
    game = Game(fleet("A", at="Gallows", ships=troops), gallows={"spend": "ask"})
    load = ground.available(game.state, game["A"], Operation.LAND)
    descents.prepare(game, game["A"], Operation.LAND, load)
    take_default(game)
    assert game.told(DescentCalledOff)
    descents.prepare(game, game["A"], Operation.LAND, load)
    descents.descend(game, landing_in(game.state))
    take_default(game.rolls(1, 1, 3, 1))
    assert (game["Gallows"].munitions, landing_in(game.state).stage) == (2, "press on")
    take_default(game)
    assert game.told(LandingAborted)


def test_a_descent_waits_for_the_attacker_and_then_the_defender():
    factions = [FACTIONS[0], {"name": "Maw", "player": True, "hostile": ["Varro"]}]
    fleets = fleet("A", at="Gallows", captains=[ADA]), fleet("B", "Maw", captains=[BRAM])
    game = Game(*fleets, factions=factions, gallows={"spend": "ask"})
    descents.prepare(game, game["A"], Operation.BOMBARD, ())
    assert wait_in(game.state).members == game["A"].captains
    descents.descend(game, landing_in(game.state))
    assert wait_in(game.state).members == game["B"].captains


@pytest.mark.parametrize(("at", "is_affected"), [("Pale", True), ("Far Gate", False)])
def test_a_revealed_strangers_arrival_concerns_its_whole_system(at, is_affected):
    stranger = fleet("M", "Maw", course={"to": "Shroud", "remaining": 1}, revealed=True)
    game = Game(fleet("A", at=at), stranger)
    run_weeks(game.rolls(6), 1)
    assert (game["A"].id in readiness.affected(game.state, game.events)) is is_affected
