"""The choices of ships that fly themselves, and forecasts made from them."""

import random
from dataclasses import replace
from itertools import count

import pytest

from benchmarks import autopilot as benchmark
from rules import tactical
from rules.dice import Dice
from rules.model.combatant import Craft, Fate, Heading, Maneuver, Standing
from rules.model.secrecy import Detail
from rules.model.settings import HouseRules
from rules.model.sheet import TEMPLATES, Harm, ShipClass
from rules.tactical import surrender
from rules.tactical.autopilot import pilot
from rules.tactical.choices.attacks import volley_preview
from rules.tactical.choices.helm import move_options
from rules.tactical.context import BattleContext
from rules.tactical.crew.situation import Situation
from rules.tactical.damage.losses import lose
from rules.tactical.geometry import distance
from rules.tactical.orders import Fire
from tests.tactical.table import BAY, TUBES, Table, harm, refit


def fly(table, ship, turns):
    """The ship plays its turns, and every other stays where it is."""
    battle = BattleContext(table.state, Dice(random.Random(1)))
    for _ in range(turns):
        table.state.acting = ship.id
        pilot.play_turn(battle, ship)


def test_a_cruiser_turns_its_broadside_to_the_enemy():
    table = Table(8, moved=False)
    table.ours.sheet = TEMPLATES[ShipClass.LIGHT_CRUISER]
    best = move_options(table.state, 1)[0]
    assert any("broadside" in gun for gun in best.guns)


def test_move_options_give_the_chance_of_the_whole_move():
    options = move_options(Table(30, moved=False).state, 1)
    chances = {
        option.order.distance: 36 * option.chance
        for option in options
        if option.order.maneuver in (Maneuver.BASIC, Maneuver.SPEED)
    }
    assert [chances[length] for length in (8, 9, 10, 11)] == [36, 30, 26, 21]
    assert {option.order.maneuver for option in options} == set(Maneuver)
    assert not move_options(Table().state, 1)


def test_fire_goes_to_the_ship_that_is_already_hurt():
    table = Table()
    hurt = table.add("Hurt", 1, x=4)
    table.run(lambda battle: lose(battle, hurt, hull=30))
    assert {each.shot.target for each in volley_preview(table.state, 1)} == {3}


def test_torpedoes_are_not_launched_through_a_friend():
    table = Table(9)
    refit(table.ours, weapons=(TUBES,))
    assert volley_preview(table.state, 1)
    table.add("Friend", 0, y=5)
    assert not volley_preview(table.state, 1)


def test_a_carrier_picks_its_craft_for_the_job():
    def choice(ship):
        return volley_preview(table.state, ship.id)[0].shot.craft

    table = Table(12)
    refit(table.ours, weapons=(BAY,))
    assert choice(table.ours) is Craft.ASSAULT_BOATS  # A frigate outruns bombers.
    refit(table.theirs, ship_class=ShipClass.TRANSPORT, weapons=(BAY,))
    assert choice(table.ours) is Craft.BOMBERS
    table.do(Fire(ship=1))
    assert choice(table.theirs) is Craft.FIGHTERS


@pytest.mark.parametrize(("standing", "stays"), [(Standing.SCREEN, True), (Standing.ATTACK, False)])
def test_a_screen_stays_by_the_friend_that_needs_it(standing, stays):
    table = Table(60, moved=False)
    table.add("Cruiser", 0, x=-40, sheet=TEMPLATES[ShipClass.CRUISER])
    ward = table.add("Transport", 0, x=12, sheet=TEMPLATES[ShipClass.TRANSPORT])
    table.ours.standing = standing
    fly(table, table.ours, 6)
    assert (distance(table.state, table.ours, ward) <= 8) is stays


def test_a_ship_ordered_to_flee_gets_away():
    table = Table(12, moved=False)
    table.ours.standing = Standing.FLEE
    while table.ours.fighting:
        fly(table, table.ours, 1)
    assert table.ours.fate is Fate.DISENGAGED


def beaten(apart):
    table = Table(apart, moved=False)
    table.ours.standing, table.ours.heading = Standing.ATTACK, Heading.S
    refit(table.ours, hull=0)
    return table


def strikes(table):
    return surrender.surrenders_unasked(table.state, table.ours)


def test_a_beaten_ship_runs_if_it_can_and_surrenders_if_it_cannot():
    table = beaten(13)
    assert (surrender.orders_in_force(table.state, table.ours), strikes(table)) == (
        Standing.FLEE,
        False,
    )
    harm(table.ours, "Bridge", Harm.DAMAGED)
    assert strikes(table)
    table = beaten(12)
    fly(table, table.ours, 1)
    assert table.ours.fate is Fate.SURRENDERED


def test_a_ship_with_any_hope_or_a_player_aboard_does_not_strike():
    tables = [beaten(4) for _ in range(3)]
    tables[0].ours.player = True
    tables[1].add("Friend", 0, x=30)
    refit(tables[2].theirs, hull=0)
    assert not any(map(strikes, tables))


@pytest.mark.parametrize(
    ("morale", "player", "yields"), [(40, False, True), (41, False, False), (1, True, False)]
)
def test_a_beaten_and_shaken_npc_yields_to_a_demand(morale, player, yields):
    table = beaten(15)
    table.ours.player = player
    refit(table.ours, morale=morale)
    assert surrender.yields_to_a_demand(table.state, table.ours) is yields


def test_the_autopilot_beats_the_plain_pilot():
    assert benchmark.win_rate(14) >= 0.7


def test_a_forecast_is_repeatable_and_favours_the_stronger_side():
    sides = benchmark.fleet(1, [ShipClass.CRUISER]), benchmark.fleet(2, [ShipClass.STATION] * 4)
    first, again = (tactical.simulate(sides, HouseRules(), seed=3, battles=4) for _ in range(2))
    assert first == again
    assert (first.battles, first.wins, first.losses[0]) == (4, (0, 1), 1)
    assert first.margin == pytest.approx(0.30, abs=0.005)  # Agresti-Coull, for 0 of 4.
    assert first.rounds > 1


@pytest.mark.parametrize(("seconds", "battles"), [(0, 1), (3, 3)])
def test_a_forecast_stops_when_its_time_is_up(seconds, battles):
    sides, ticks = benchmark.mirror(ShipClass.FRIGATE), count().__next__
    forecast = tactical.simulate(sides, HouseRules(), seed=0, seconds=seconds, clock=ticks)
    assert forecast.battles == battles


def test_an_enemy_with_no_guns_is_no_threat():
    table = Table()
    table.theirs.exposed = frozenset(Detail)
    assert Situation.of(table.state, table.ours).danger > 0
    refit(table.theirs, weapons=(replace(TUBES, range=20),))
    assert Situation.of(table.state, table.ours).danger == 0
