"""T13-T17: criticals, explosions, fires, and the loss of a crew."""

import pytest

from rules.model.combatant import Fate
from rules.model.forces import Station
from rules.model.secrecy import Detail
from rules.model.sheet import TEMPLATES, Harm, ShipClass
from rules.tactical.damage.criticals import critical
from rules.tactical.damage.losses import harm_component, lose, take_out_of_action
from tests.tactical.table import GUN, OTHER_GUN, Table, by, faults, harm, refit, seat, vitals

CLEAR, CAUGHT = by(0, 8), by(-1, 8)  # Of a blast: Maneuverability 6, +2.


def suffer(table, row, *faces):
    table.run(lambda battle: critical(battle, table.ours, table.theirs, row), *faces)


@pytest.mark.parametrize(
    ("row", "faces", "sides", "found", "crew"),
    [
        (1, (7, 2), [10, 5], [f"{GUN} depressurized"], (93, 98)),
        (2, (), [], [f"{GUN} damaged"], (100, 100)),
        (3, (), [], ["Sensor arrays damaged"], (100, 100)),
        (4, (7,), [10], ["Thrusters damaged"], (100, 100)),
        (4, (8,), [10], ["Thrusters wrecked"], (100, 100)),
        (5, (2, 7), [5, 10], [f"{GUN} on fire"], (98, 93)),
        (6, (7,), [10], ["Engines crippled"], (100, 100)),
        (6, (8,), [10], ["Engines wrecked"], (100, 100)),
        (7, (4, *[3] * 6, 10, 5), [10, 5], [f"{GUN} unpowered", "Bridge unpowered"], (100, 95)),
        (8, (10, 1), [10], [], (100, 100)),
        (8, (10, 2, 1, 1), [10, 10, 5], ["Bridge depressurized"], (99, 99)),
        (8, (10, 5, 1, 1), [10, 10, 5], ["Bridge depressurized"], (99, 99)),
        (8, (10, 6, 1, 1), [10, 10, 5], ["Bridge depressurized", "Bridge damaged"], (99, 99)),
        (9, (1, 7), [4, 10], [f"{GUN} damaged", f"{GUN} depressurized"], (50, 50)),
        (9, (2, 8, 10), [4, 10, 10], [f"{GUN} destroyed", f"{OTHER_GUN} destroyed"], (50, 50)),
    ],
)
def test_critical_rows(row, faces, sides, found, crew):
    table = Table()
    suffer(table, row, *faces)
    assert (faults(table.theirs), vitals(table.theirs)) == (found, (35, *crew))
    assert [roll.sides for roll in table.rolls] == sides
    assert all(table.theirs.faction in event.seen_by for event in table.events)


def test_a_breach_rounds_the_survivors_up():
    table = Table()
    refit(table.theirs, population=91, morale=1)
    suffer(table, 9, 1, 1)
    assert vitals(table.theirs) == (35, 46, 1)


@pytest.mark.parametrize(
    ("aim", "row", "faces", "struck"),
    [
        ("Quarters", 2, (), "Quarters"),
        ("Bridge", 2, (), "Life sustainer"),
        ("Plasma drive", 2, (), "Life sustainer"),
        ("Warp drive", 2, (), "Life sustainer"),
        ("Sensors", 2, (), "Life sustainer"),  # It is not known.
        ("Plasma drive", 9, (1, 8), "Plasma drive"),
        ("Bridge", 9, (1, 8), "Life sustainer"),
    ],
)
def test_the_attacker_picks_among_what_it_knows_and_may_hit(aim, row, faces, struck):
    table = Table()
    table.ours.aim, table.theirs.warp, table.theirs.exposed = aim, True, frozenset({Detail.HULL})
    suffer(table, row, *faces)
    assert [fault.part for fault in table.theirs.sheet.faults] == [struck]


@pytest.mark.parametrize("severities", [(1, 8), (8, 1)])
def test_a_repeat_keeps_the_worse_result(severities):
    table = Table()
    for severity in severities:
        suffer(table, 6, severity)
    assert faults(table.theirs) == ["Engines wrecked"]


@pytest.mark.parametrize("row", [4, 6])
def test_a_station_ignores_thrusters_and_engines(row):
    table = Table()
    table.theirs.sheet = TEMPLATES[ShipClass.STATION]
    suffer(table, row)
    assert not faults(table.theirs)


def test_decapitation_names_who_must_dodge():
    table = Table()
    seat(table.theirs, Station.HELM, Station.GUNS)
    suffer(table, 8, 4, 5)
    assert "PC helm and PC guns of Theirs must dodge or take 9" in table.told(table.theirs)


@pytest.mark.parametrize(
    ("warp", "faces", "fate", "hull"),
    [
        (True, (7,), Fate.HULKED, 35),
        (True, (8, 3), Fate.DESTROYED, 35),
        (True, (9, 4, *CLEAR), Fate.DESTROYED, 35),
        (True, (9, 4, *CAUGHT, 1), Fate.DESTROYED, 35),
        (False, (10, 4, *CAUGHT, 3, 10, 10), Fate.DESTROYED, 25),
    ],
)
def test_a_catastrophe_hulks_or_sets_off_the_plasma_drive(warp, faces, fate, hull):
    table = Table()
    table.theirs.warp = warp
    suffer(table, 10, *faces)
    assert (table.theirs.fate, table.ours.sheet.hull) == (fate, hull)


@pytest.mark.parametrize(
    ("faces", "fate", "hull"),
    [
        ((2, 1, 3), Fate.FIGHTING, 35),
        ((2, 2, 3, *CLEAR), Fate.FIGHTING, 35),
        ((2, 2, 3, *CAUGHT, 9), Fate.FIGHTING, 26),
        ((2, 2, 4, *CLEAR, *by(0, 6)), Fate.FIGHTING, 35),
        ((2, 2, 4, *CLEAR, *by(-1, 6)), Fate.DESTROYED, 35),
    ],
)
def test_a_warp_blast_passes_shields_and_armor_and_its_rift_swallows(faces, fate, hull):
    table = Table()
    table.theirs.warp = True
    suffer(table, 10, 10, *faces)
    assert (table.ours.fate, table.ours.sheet.hull) == (fate, hull)
    assert [(len(r.dice), r.sides) for r in table.rolls[:3]] == [(1, 10), (2, 10), (1, 5)]


def test_blasts_hit_friends_and_chain():
    table = Table(10)
    friend = table.add("Friend", 1, y=8)
    refit(friend, hull=0)
    first = (8, 2, *CAUGHT, 3, 10, 10)  # 10 damage to a ship with no hull: row 10.
    suffer(table, 10, *first, 8, 8, *CAUGHT, 3, 10, 5)
    assert (friend.fate, table.ours.sheet.hull) == (Fate.DESTROYED, 30)
    radii = [(roll.purpose, roll.sides) for roll in table.rolls if "Blast" in roll.purpose]
    assert radii == [("Blast radius", 10), ("Blast hits", 5)] * 2


def test_a_station_cannot_get_clear():
    table = Table()
    table.ours.sheet = TEMPLATES[ShipClass.STATION]
    suffer(table, 10, 8, 4, 4, 10, 10)
    assert table.ours.sheet.hull == 50


def test_a_fire_left_for_a_turn_does_its_damage_and_moves_on():
    table = Table()
    suffer(table, 5, 1, 1)
    table.end_turn()
    assert faults(table.theirs) == [f"{GUN} on fire"]
    table.end_turn()
    assert faults(table.theirs) == [f"{GUN} damaged", f"{OTHER_GUN} on fire"]
    assert vitals(table.theirs) == (35, 99, 99)


def test_a_fire_that_starts_in_a_ships_own_turn_waits_for_its_next():
    table = Table()
    harm(table.ours, GUN, Harm.BURNING)
    table.end_turn()
    assert faults(table.ours) == [f"{GUN} on fire"]


def test_venting_trades_a_fire_for_vacuum():
    table = Table()
    table.refuses_crew("vent")
    harm(table.ours, GUN, Harm.BURNING)
    table.crew("vent", 5, 10, 9)
    assert (faults(table.ours), vitals(table.ours)) == ([f"{GUN} depressurized"], (35, 95, 81))
    assert [roll.sides for roll in table.rolls] == [5, 10]


def test_foul_air_takes_its_toll_each_round():
    table = Table()
    harm(table.ours, "Life sustainer", Harm.DAMAGED)
    table.end_turn(5, 3)
    assert (vitals(table.ours), table.ours.recent_deaths) == ((35, 95, 97), 5)
    assert [roll.sides for roll in table.rolls] == [5, 5]


@pytest.mark.parametrize(
    ("loss", "fate"),
    [
        ({"hull": 99, "population": 99, "morale": 99}, Fate.FIGHTING),
        ({"population": 100}, Fate.TOMB),
        ({"morale": 150}, Fate.MUTINY),
        ({"population": 100, "morale": 100}, Fate.TOMB),
    ],
)
def test_a_ship_with_no_crew_or_no_morale_is_out(loss, fate):
    table = Table()
    table.run(lambda battle: lose(battle, table.ours, **loss))
    assert table.ours.fate is fate
    assert min(vitals(table.ours)) == 0


@pytest.mark.parametrize(
    ("hull", "population", "rounds"), [(0, 20, [1, 3]), (0, 21, [1, 2, 3]), (1, 20, [1, 2, 3])]
)
def test_a_crippled_ship_with_a_skeleton_crew_acts_every_other_round(hull, population, rounds):
    table, acted = Table(), []
    refit(table.theirs, hull=hull, population=population)
    while table.state.round <= 3:
        acted += [table.state.round] * (table.state.active is table.theirs)
        table.end_turn()
    assert acted == rounds


def test_a_second_hole_in_a_component_costs_no_crew_and_is_still_told():
    table = Table()
    harm(table.theirs, GUN, Harm.DEPRESSURIZED)
    table.run(lambda battle: harm_component(battle, table.theirs, GUN, Harm.DEPRESSURIZED))
    assert vitals(table.theirs) == (35, 100, 100)
    assert "no worse than before" in table.told(table.ours)


def test_the_first_fate_to_reach_a_ship_stands():
    table = Table()
    for fate in (Fate.DESTROYED, Fate.HULKED):
        table.run(lambda battle, fate=fate: take_out_of_action(battle, table.theirs, fate))
    assert (table.theirs.fate, table.events) == (Fate.DESTROYED, [])
