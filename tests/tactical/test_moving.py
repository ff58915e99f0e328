"""T5-T8: the grid, moves, maneuvers and silent running."""

import math
from itertools import product

import pytest

from rules.errors import Refusal
from rules.model.combatant import Fate, Heading, Maneuver, Square
from rules.model.forces import Station
from rules.model.sheet import TEMPLATES, Harm, ShipClass
from rules.tactical.geometry import Arc, arcs, distance, heading_toward
from rules.tactical.movement.moves import Envelope, every_move
from rules.tactical.orders import EndTurn, Fire, Helm
from rules.tactical.ship import stats
from rules.tactical.weapons import firing
from tests.tactical.table import Table, bonus, by, harm, refit


def at_helm(apart=30):
    return Table(apart, moved=False)


def helm(length=8, turn=0, maneuver=Maneuver.BASIC, **more):
    return Helm(ship=1, distance=length, turn=turn, maneuver=maneuver, **more)


def place(ship):
    return ship.x, ship.y, ship.heading.name


@pytest.mark.parametrize("heading", Heading)
def test_arcs_match_trigonometry(heading):
    ship = Table().ours
    ship.heading = heading
    for x, y in set(product(range(-6, 7), repeat=2)) - {(0, 0)}:
        bearing = math.degrees(math.atan2(x, y)) - 45 * heading
        off = [abs((bearing - 90 * quarter + 180) % 360 - 180) for quarter in range(4)]
        assert arcs(ship, Square(x, y)) == {
            a for a, deg in zip(Arc, off, strict=True) if deg < 45.01
        }


def test_ranges_and_headings_match_trigonometry():
    state, origin = Table().state, Square(0, 0)
    for x, y in set(product(range(-9, 10), repeat=2)) - {origin}:
        state.true_distance = False
        assert distance(state, origin, Square(x, y)) == max(abs(x), abs(y))
        state.true_distance = True
        assert distance(state, origin, Square(x, y)) == round(math.hypot(x, y))
        assert heading_toward(origin, Square(x, y)) == round(math.atan2(x, y) * 4 / math.pi) % 8


@pytest.mark.parametrize(("true_distance", "squares"), [(False, 8), (True, 6)])
def test_a_diagonal_move(true_distance, squares):
    table = at_helm()
    table.state.true_distance, table.ours.heading = true_distance, Heading.SE
    table.do(helm(8, -90))
    assert place(table.ours) == (squares, -squares, "NE")


def test_a_basic_move_is_half_or_full_speed_and_free():
    table = at_helm()
    refit(table.ours, speed=7)
    table.refuses(EndTurn(ship=1), "must move")
    for length in (0, 3, 5, 8):
        table.refuses(helm(length), "Move 4 or 7 VU")
    table.do(helm(4, 45))
    assert (place(table.ours), table.ours.acted) == ((0, 4, "NE"), set())
    table.refuses(helm(4), "has moved")


@pytest.mark.parametrize(
    ("ship_class", "limit"), list(zip(ShipClass, [90, 90, 90, 90, 45, 45, 45], strict=False))
)
def test_turn_limits(ship_class, limit):
    table = at_helm()
    refit(table.ours, ship_class=ship_class)
    for turn in (limit + 45, -limit - 45, 30):
        table.refuses(helm(8, turn), f"up to {limit}")
    table.do(helm(8, -limit))


def test_a_station_never_moves():
    table = at_helm()
    table.ours.sheet = TEMPLATES[ShipClass.STATION]
    assert stats.speed(table.ours) == 0
    table.refuses(helm(0), "cannot move")
    table.do(EndTurn(ship=1))


def test_penalties_to_speed_compound_down_to_one():
    ship = at_helm().ours
    harm(ship, "Engines", Harm.CRIPPLED)
    assert stats.basic_distances(ship) == (2, 4)
    refit(ship, hull=0)
    assert stats.basic_distances(ship) == (1, 2)
    refit(ship, speed=0)
    assert stats.basic_distances(ship) == (1, 1)


def test_wrecked_engines_and_thrusters():
    table = at_helm()
    harm(table.ours, "Engines", Harm.WRECKED)
    harm(table.ours, "Thrusters", Harm.WRECKED)
    table.refuses(helm(1, 45), "thrusters are wrecked")
    table.refuses(helm(2), "Move 1 VU")


def test_damaged_thrusters_are_two_harder():
    ship = at_helm().ours
    harm(ship, "Thrusters", Harm.DAMAGED)
    assert bonus(stats.handling_modifiers(ship)) == -2


@pytest.mark.parametrize(
    ("apart", "state", "y"),
    [(3, {}, 4), (4, {}, 3), (4, {"in_warp": True}, 3), (4, {"silent": True}, 4)],
)
def test_a_ship_passes_through_but_stops_short_of_one_it_knows(apart, state, y):
    table = at_helm(apart)
    vars(table.theirs).update(state)
    table.do(helm(4))
    assert table.ours.y == y


def test_a_ship_with_no_free_square_ahead_stays_where_it_is():
    table = at_helm(1)
    refit(table.ours, speed=1)
    table.do(helm(1, 45))
    assert place(table.ours) == (0, 0, "NE")


@pytest.mark.parametrize(
    ("move", "difficulty", "degrees", "end"),
    [
        (helm(8, 90, Maneuver.BEARING, early=3), 6, -1, (0, 8, "E")),
        (helm(8, 90, Maneuver.BEARING, early=3), 6, 0, (1, 7, "E")),
        (helm(8, 90, Maneuver.BEARING, early=3), 6, 1, (2, 6, "E")),
        (helm(8, 90, Maneuver.BEARING, early=3), 6, 5, (3, 5, "E")),
        (helm(10, 0, Maneuver.SPEED), 6, -1, (0, 8, "N")),
        (helm(10, 0, Maneuver.SPEED), 6, 0, (0, 9, "N")),
        (helm(10, 0, Maneuver.SPEED), 6, 4, (0, 10, "N")),
        (helm(0, 0, Maneuver.SPEED), 6, -1, (0, 4, "N")),
        (helm(0, 0, Maneuver.SPEED), 6, 2, (0, 1, "N")),
        (helm(0, 0, Maneuver.SPEED), 6, 3, (0, 0, "N")),
        (helm(16, 0, Maneuver.SPEED), 6, 7, (0, 16, "N")),
        (helm(10, -90, Maneuver.BOTH, early=2), 8, -1, (0, 8, "W")),
        (helm(10, -90, Maneuver.BOTH, early=2), 8, 0, (-1, 8, "W")),
        (helm(10, -90, Maneuver.BOTH, early=2), 8, 1, (-2, 8, "W")),
        (helm(8, 90, Maneuver.NEW_HEADING), 7, -1, (0, 8, "E")),
        (helm(8, 90, Maneuver.NEW_HEADING), 7, 0, (4, 4, "S")),
        (helm(8, 90, Maneuver.NEW_HEADING, last_turn=-45), 7, -1, (0, 8, "NE")),
        (helm(8, 90, Maneuver.NEW_HEADING, last_turn=-45), 7, 0, (4, 4, "NE")),
    ],
)
def test_a_maneuver_gives_what_its_degrees_allow(move, difficulty, degrees, end):
    table = at_helm()
    table.do(move, *by(degrees, difficulty))
    assert (place(table.ours), table.ours.acted) == (end, {Station.HELM})


def test_a_bearing_may_turn_at_the_very_end():
    table = at_helm()
    table.do(helm(8, 90, Maneuver.BEARING, early=0), *by(0, 6))
    assert place(table.ours) == (0, 8, "E")


@pytest.mark.parametrize("degrees", [0, 2])
def test_every_early_turn_that_the_degrees_allow_is_considered(degrees):
    table = at_helm()
    moves = every_move(Envelope.of(table.ours), Maneuver.BEARING, degrees)
    assert {move.early for move in moves} == {*range(1, degrees + 2)}


def test_the_trail_is_the_start_any_corner_and_the_end():
    table = at_helm()
    table.do(helm(8, 90, Maneuver.BEARING), *by(0, 6))
    assert table.ours.trail == ((0, 0), (0, 7), (1, 7))
    table = at_helm(4)
    table.do(helm(4))
    assert table.ours.trail == ((0, 0), (0, 3))


def test_maneuvers_have_limits():
    table = at_helm()
    for length in (-1, 17):
        table.refuses(helm(length, 0, Maneuver.SPEED), "0 to 16")
    for early in (-1, 5):
        table.refuses(helm(4, 45, Maneuver.BEARING, early=early), "squares early")
    table.refuses(helm(4, 45, Maneuver.NEW_HEADING, last_turn=135), "up to 90")
    harm(table.ours, "Bridge", Harm.DAMAGED)
    table.refuses(helm(4, 0, Maneuver.EVADE), "bridge")
    table.do(helm(4))


@pytest.mark.parametrize(("degrees", "penalty"), [(-1, 0), (0, -4)])
def test_a_new_heading_spoils_this_turns_attacks(degrees, penalty):
    table = at_helm()
    table.do(helm(8, 45, Maneuver.NEW_HEADING), *by(degrees, 7))
    assert bonus(firing.ship_modifiers(table.ours, table.theirs)) == 6 + penalty
    table.end_turn()
    assert not table.ours.effects


@pytest.mark.parametrize(("degrees", "penalty"), [(-1, 0), (0, 2), (1, 2), (8, 2)])
def test_evading_spoils_attacks_both_ways_until_the_next_turn(degrees, penalty):
    table = at_helm()
    ours, theirs = table.ours, table.theirs
    refit(ours, maneuverability=4)
    table.do(helm(8, 0, Maneuver.EVADE), *by(degrees, 5))
    assert bonus(firing.ship_modifiers(ours, theirs)) == 6 - penalty
    table.end_turn()
    assert bonus(firing.ship_modifiers(theirs, ours)) == 6 - penalty
    table.end_turn()
    assert bonus(firing.ship_modifiers(theirs, ours)) == 6


FLEE = helm(8, 0, Maneuver.DISENGAGE)


def test_disengaging_needs_more_than_eight_clear():
    at_helm(-8).refuses(FLEE, "within 8")
    at_helm(-9).do(FLEE, *by(-1, 6))


@pytest.mark.parametrize(
    ("apart", "faces", "fate"),
    [
        (-12, (*by(1, 6), *by(1, 7)), Fate.DISENGAGED),
        (-12, (*by(1, 6), *by(2, 7)), Fate.FIGHTING),
        (-13, by(0, 6), Fate.DISENGAGED),
        (-13, by(-1, 6), Fate.FIGHTING),
    ],
)
def test_an_enemy_within_twenty_needs_more_degrees_to_stop_a_disengagement(apart, faces, fate):
    table = at_helm(apart)
    table.do(FLEE, *faces)
    assert table.ours.fate is fate
    if table.ours.fighting:
        table.refuses(Fire(ship=1), "cannot attack again")


@pytest.mark.parametrize(
    ("apart", "degrees", "silent"), [(24, 0, True), (24, -1, False), (25, -1, True)]
)
def test_a_silent_move_is_halved_and_checked_at_one_harder(apart, degrees, silent):
    table = at_helm(apart)
    table.ours.silent = True
    table.refuses(helm(8), "Move 2 or 4")
    table.do(helm(4), *by(degrees, 7))
    assert (table.ours.y, table.ours.silent, table.ours.acted) == (4, silent, set())


def test_a_silent_ship_disengages_uncontested_and_unseen():
    table = at_helm(-10)
    table.ours.silent = True
    table.do(helm(4, 0, Maneuver.DISENGAGE), *by(0, 7))
    assert table.ours.fate is Fate.DISENGAGED
    assert "Ours" not in table.told(table.theirs)


def test_shooting_ends_silent_running():
    table = Table()
    table.ours.silent = True
    table.do(Fire(ship=1), 1, 1)
    assert not table.ours.silent


def test_silent_running_starts_only_beyond_sensor_range():
    Table(20).refuses_crew("silent_running")
    table = Table(21)
    table.crew("silent_running")
    assert table.ours.silent
    table.next_round()
    table.crew("silent_running")
    assert not table.ours.silent


@pytest.mark.parametrize("heading", Heading)
def test_the_way_to_a_square_does_not_depend_on_where_the_map_begins(heading):
    start, (east, north) = Square(-40, 70), heading.step
    assert heading_toward(start, Square(start.x + 5 * east, start.y + 5 * north)) is heading


def test_a_turn_cannot_end_before_the_ship_has_moved():
    table = at_helm()
    with pytest.raises(Refusal, match="Ours must move every turn"):
        table.do(EndTurn(ship=1))
