"""T29 and T30: terrain and objectives."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.autopilot import fleet
from rules import tactical
from rules.dice import Dice
from rules.model.battle import Ending
from rules.model.battlefield import Goal, Mission, Patch, Terrain, Zone
from rules.model.combatant import MAX_COORDINATE, Fate, Maneuver, Square, Standing
from rules.model.settings import HouseRules
from rules.model.sheet import ShipClass
from rules.tactical import surrender
from rules.tactical.autopilot import pilot
from rules.tactical.choices.attacks import volley_preview
from rules.tactical.geometry import crosses, holds
from rules.tactical.orders import Fire, Helm, Remove, Reposition, SetObjective
from tests.tactical.table import TUBES, Table, attack_bonuses, by, refit, vitals

FIRE = Fire(ship=1, target=2, weapon=0)
SQUARES = st.builds(Square, st.integers(-9, 9), st.integers(-9, 9))


def with_patch(terrain, x, y, radius, apart=8, moved=True):
    table = Table(apart, moved=moved)
    table.state.terrain = (Patch(terrain, Zone(x, y, radius)),)
    return table


@given(SQUARES, SQUARES, st.integers(1, 5))
def test_a_line_crosses_a_zone_if_its_nearest_point_is_inside(start, end, radius):
    east, north = end.x - start.x, end.y - start.y
    parts = max(1, east * east + north * north)  # The nearest point is a whole number of these.
    points = (
        Square(start.x + east * Fraction(n, parts), start.y + north * Fraction(n, parts))
        for n in range(parts + 1)
    )
    zone = Zone(0, 0, radius)
    assert crosses(zone, start, end) is any(holds(zone, point) for point in points)


@pytest.mark.parametrize("apart", [1, 6, 21, 40])
def test_no_ship_starts_in_terrain(apart):
    sides = fleet(1, [ShipClass.RAIDER] * 12), fleet(2, [ShipClass.RAIDER] * 12)
    dice = Dice(random.Random(0))
    state, _ = tactical.open_battle(
        1, sides, HouseRules(), dice, distance=apart, surroundings=set(Terrain)
    )
    assert {patch.terrain for patch in state.terrain} == set(Terrain)
    assert not any(holds(zone, s) for _, zone in state.terrain for s in state.ships.values())


def test_a_world_blocks_fire_and_its_preview():
    table = with_patch(Terrain.WORLD, 0, 4, 2)
    table.refuses(FIRE, "world is between")
    assert not volley_preview(table.state, 1)
    assert volley_preview(with_patch(Terrain.WORLD, 3, 4, 2).state, 1)


def test_no_ship_ends_on_a_world():
    table = with_patch(Terrain.WORLD, 0, 8, 2, apart=30, moved=False)
    table.refuses(Reposition(ship=1, x=0, y=8, heading=table.ours.heading), "world")
    table.do(Helm(ship=1, distance=8))
    assert table.ours.square == (0, 5)


def test_torpedoes_are_lost_against_a_world():
    table = Table(30)
    refit(table.ours, weapons=(TUBES,))
    table.do(FIRE)
    table.state.terrain = (Patch(Terrain.WORLD, Zone(0, 15, 2)),)
    table.next_round()
    assert not table.state.tokens


def test_dust_hides_beyond_five_both_ways():
    table = with_patch(Terrain.DUST, 0, 6, 1, apart=6)
    table.refuses(FIRE, "Dust hides")
    table.refuses_crew("focused_augury")
    table.end_turn()
    table.theirs.moved = True
    table.refuses(Fire(ship=2, target=1, weapon=0), "Dust hides")
    table.crew("silent_running")
    assert table.theirs.silent
    assert volley_preview(with_patch(Terrain.DUST, 0, 5, 1, apart=5).state, 1)


@pytest.mark.parametrize(("y", "bonus"), [(4, 6 - 2), (0, 6)])
def test_debris_covers_only_the_ship_in_it(y, bonus):
    table = with_patch(Terrain.DEBRIS, 0, y, 1, apart=4)
    assert attack_bonuses(table) == [bonus] * 2
    assert volley_preview(table.state, 1)[0].hit_chance == Fraction(9 + bonus, 20)


@pytest.mark.parametrize(
    ("y", "faces", "lost"),
    [(4, by(0, 6), 0), (4, (*by(-1, 6), 7), 7), (8, (*by(-1, 6), 2), 2), (0, (), 0), (10, (), 0)],
)
def test_entering_or_crossing_debris_takes_a_pilot_check(y, faces, lost):
    table = with_patch(Terrain.DEBRIS, 0, y, 1, apart=30, moved=False)
    table.do(Helm(ship=1, distance=8), *faces)
    assert vitals(table.ours) == (35 - lost, 100 - lost, 100 - lost)


def test_the_autopilot_stops_short_of_debris_that_it_cannot_thread():
    table = with_patch(Terrain.DEBRIS, 0, 8, 1, apart=60, moved=False)
    refit(table.ours, maneuverability=14)
    assert pilot.best_move(table.state, table.ours).distance == 4


def test_the_autopilot_does_not_put_the_world_in_its_line_of_fire():
    table = with_patch(Terrain.WORLD, 2, 10, 1, moved=False)
    table.theirs.x, table.theirs.y = 5, 11
    refit(table.theirs, weapons=(), ship_class=ShipClass.STATION)
    table.do(pilot.best_move(table.state, table.ours, plain=True))
    assert volley_preview(table.state, 1)


def tasked(goal, rounds, apart=60):
    table = Table(apart, moved=False)
    table.do(SetObjective(mission=Mission(goal=goal, ship=1, rounds=rounds)))
    return table


def test_a_ship_that_reaches_the_way_out_wins_and_its_side_withdraws():
    table = tasked(Goal.ESCAPE, 1)
    table.do(Helm(ship=1, distance=8))
    outcome = tactical.outcome_of(table.state)
    assert (table.state.ending, outcome.winner, outcome.disengaged) == (Ending.OBJECTIVE, 0, {0})
    assert "with its objective met" in table.told(table.theirs)


def test_a_beaten_ship_on_autopilot_flees_unless_it_has_a_way_out_to_reach():
    for table, orders_in_force in (
        (Table(60), Standing.FLEE),
        (tasked(Goal.ESCAPE, 3), Standing.ATTACK),
    ):
        table.ours.standing = Standing.ATTACK
        refit(table.ours, hull=0)
        assert surrender.orders_in_force(table.state, table.ours) is orders_in_force


def test_a_way_out_is_not_reached_one_square_short():
    table = tasked(Goal.ESCAPE, 1)
    table.do(Helm(ship=1, distance=7, maneuver=Maneuver.SPEED), *by(0, 6))
    assert not table.state.over


def test_the_battle_goes_on_without_the_ship_that_was_to_escape():
    table = tasked(Goal.ESCAPE, 3)
    table.add("Friend", 0, x=2)
    table.do(Remove(ship=1))
    assert (table.state.over, table.state.objective) == (False, None)


@pytest.mark.parametrize(("x", "ending"), [(8, Ending.OBJECTIVE), (9, None)])
def test_a_zone_is_held_by_being_in_it_as_the_last_round_ends(x, ending):
    table = tasked(Goal.HOLD, 2)
    table.ours.x = x
    table.next_round()
    assert not table.state.over
    table.next_round()
    assert (table.state.ending, bool(table.state.objective)) == (ending, bool(ending))
    assert table.state.round == (2 if ending else 3)
    assert tactical.outcome_of(table.state).disengaged == ({1} if ending else set())


def test_a_silent_ships_objective_is_its_own_sides_secret():
    table = Table(60)
    table.ours.silent = True
    table.do(SetObjective(mission=Mission(goal=Goal.ESCAPE, ship=1, rounds=3)))
    assert not table.told(table.theirs)
    assert [bool(tactical.seen_by(table.state, [n]).objective) for n in (1, 2)] == [True, False]


def test_enemies_fire_first_on_the_ship_that_is_getting_away():
    table = Table()
    runner = table.add("Runner", 1, x=1, y=4, sheet=replace(table.theirs.sheet))
    table.do(SetObjective(mission=Mission(goal=Goal.ESCAPE, ship=runner.id, rounds=3)))
    assert {each.shot.target for each in volley_preview(table.state, 1)} == {runner.id}


@pytest.mark.parametrize("goal", Goal)
def test_the_autopilot_meets_an_objective(goal):
    table = tasked(goal, 4, apart=-60)
    refit(table.theirs, ship_class=ShipClass.STATION)
    table.ours.standing = table.theirs.standing = Standing.ATTACK
    tactical.advance(table.state, Dice(random.Random(1)))
    assert (table.state.ending, table.ours.fate) == (Ending.OBJECTIVE, Fate.FIGHTING)
    assert table.state.round <= 4


def test_a_way_out_is_moved_on_past_a_world():
    table = with_patch(Terrain.WORLD, 0, 11, 2, apart=30)  # One move of 8, and the radius of 3.
    table.do(SetObjective(mission=Mission(goal=Goal.ESCAPE, ship=1, rounds=1)))
    assert table.state.objective.zone == Zone(0, 14, 3)


def test_a_way_out_cannot_lie_off_the_map():
    table = Table()
    table.ours.y = MAX_COORDINATE
    table.refuses(SetObjective(mission=Mission(goal=Goal.ESCAPE, ship=1, rounds=1)), "the edge")
