import math
from dataclasses import replace
from itertools import product

import pytest

from rules import tactical
from rules.dice import Dice
from rules.errors import Refusal
from rules.model.combatant import Combatant, Fate, Heading, Square
from rules.model.engagement import Engagement
from rules.model.sheet import TEMPLATES, ShipClass
from rules.tactical.battle import Battle
from rules.tactical.criticals import critical
from rules.tactical.execution import execute
from rules.tactical.geometry import Arc, arcs
from rules.tactical.orders import Fire, Helm, Maneuver, Ram
from rules.tactical.thresholds import Task, penalties
from tests.scripted import Scripted

FRIGATE = TEMPLATES[ShipClass.FRIGATE]


def duel(*faces, apart=4, moved=True):
    """Two frigates, the first acting and facing the second."""
    ours = Combatant(id=1, name="Ours", side=0, fleet=1, faction=1, sheet=FRIGATE, moved=moved)
    theirs = Combatant(id=2, name="Theirs", side=1, fleet=2, faction=2, sheet=FRIGATE, y=apart)
    state = Engagement(id=1, ships={1: ours, 2: theirs}, order=(1, 2), acting=1)
    return Battle(state, Dice(Scripted(*faces))), ours, theirs


@pytest.mark.parametrize("heading", Heading)
def test_arcs_match_trigonometry(heading):
    _, ship, _ = duel()
    ship.heading = heading
    for x, y in set(product(range(-6, 7), repeat=2)) - {(0, 0)}:
        bearing = math.degrees(math.atan2(x, y)) - 45 * heading
        off = [abs((bearing - 90 * quarter + 180) % 360 - 180) for quarter in range(4)]
        assert arcs(ship, Square(x, y)) == {a for a, by in zip(Arc, off, strict=True) if by < 45.01}


@pytest.mark.parametrize(("faces", "y"), [((1, 1), 8), ((2, 3), 9), ((3, 3), 10)])
def test_adjusting_speed_gives_what_the_degrees_allow(faces, y):
    battle, ours, _ = duel(*faces, apart=30, moved=False)
    execute(battle, Helm(ship=1, distance=10, maneuver=Maneuver.SPEED))
    assert ours.y == y


def test_a_ship_stops_short_of_another():
    battle, ours, _ = duel(moved=False)
    execute(battle, Helm(ship=1, distance=4))
    assert ours.y == 3


@pytest.mark.parametrize(("pooled", "damage"), [(False, 10 + 10), (True, 10 + 28)])
def test_a_volley_shares_shields_and_pooling_shares_armor(pooled, damage):
    battle, _, theirs = duel(14, 10, 10, 12, 10, 10)
    theirs.sheet = replace(FRIGATE, hull=50)
    battle.state.pooled_salvos = pooled
    execute(battle, Fire(ship=1))
    assert (theirs.sheet.hull, theirs.sheet.morale) == (50 - damage, 100 - damage)


def test_shooting_before_moving_is_refused():
    with pytest.raises(Refusal, match="must move"):
        execute(duel(moved=False)[0], Fire(ship=1))


def test_a_ram_hurts_both_ships():
    battle, ours, theirs = duel(3, 4, 9, 2, apart=1)
    execute(battle, Ram(ship=1, target=2))
    assert (ours.sheet.hull, theirs.sheet.hull) == (33, 26)


GUN = "Dorsal heavy battery 1"


@pytest.mark.parametrize(
    ("row", "faces", "faults", "crew"),
    [
        (1, (7, 2), [f"{GUN} depressurized"], (93, 98)),
        (2, (), [f"{GUN} damaged"], (100, 100)),
        (3, (), ["Sensor arrays damaged"], (100, 100)),
        (4, (7,), ["Thrusters damaged"], (100, 100)),
        (4, (8,), ["Thrusters wrecked"], (100, 100)),
        (5, (2, 7), [f"{GUN} on fire"], (98, 93)),
        (6, (7,), ["Engines crippled"], (100, 100)),
        (6, (8,), ["Engines wrecked"], (100, 100)),
        (7, (4, *[3] * 7, 5), [f"{GUN} unpowered"], (100, 95)),
        (8, (10, 1), [], (100, 100)),
        (8, (10, 2, 1, 1), ["Bridge depressurized"], (99, 99)),
        (8, (10, 6, 1, 1), ["Bridge depressurized", "Bridge damaged"], (99, 99)),
        (9, (1, 7), [f"{GUN} damaged", f"{GUN} depressurized"], (50, 50)),
        (9, (1, 8), [f"{GUN} destroyed"], (50, 50)),
    ],
)
def test_critical_rows(row, faces, faults, crew):
    battle, ours, theirs = duel(*faces)
    critical(battle, ours, theirs, row)
    assert [str(fault) for fault in theirs.sheet.faults] == faults
    assert (theirs.sheet.population, theirs.sheet.morale) == crew


@pytest.mark.parametrize(
    ("faces", "fate", "hull"),
    [((7,), Fate.HULKED, 35), ((8, 4, 1, 1, 3, 10, 10), Fate.DESTROYED, 25)],
)
def test_a_catastrophe_hulks_or_explodes(faces, fate, hull):
    battle, ours, theirs = duel(*faces)
    critical(battle, ours, theirs, 10)
    assert (theirs.fate, ours.sheet.hull) == (fate, hull)


@pytest.mark.parametrize(
    ("scale", "at", "task", "above", "below"),
    [
        ("population", 60, Task.LABOUR, 0, -1),
        ("population", 50, Task.HANDLING, 0, -2),
        ("population", 10, Task.LABOUR, -1, -3),
        ("morale", 80, Task.COMMAND, 0, -1),
        ("morale", 60, Task.ATTACK, 0, -1),
        ("morale", 50, Task.COMMAND, -1, -2),
        ("morale", 40, Task.ATTACK, -1, -2),
        ("morale", 40, Task.HANDLING, 0, -2),
        ("morale", 10, Task.COMMAND, -2, -3),
        ("morale", 10, Task.HANDLING, -2, -4),
        ("morale", 10, Task.DETECTION, 0, -2),
    ],
)
def test_thresholds_hold_at_their_number(scale, at, task, above, below):
    for level, expected in ((at + 1, above), (at, below)):
        assert (
            sum(m.amount for m in penalties(replace(FRIGATE, **{scale: level}), task)) == expected
        )


def test_a_silent_ship_is_refused_like_one_that_is_not_there():
    battle, _, theirs = duel()
    theirs.silent = True
    assert tactical.seen_by(battle.state, {1}).order == (1,)
    for target in (2, 99):
        with pytest.raises(Refusal, match="no such enemy"):
            execute(battle, Fire(ship=1, target=target))
