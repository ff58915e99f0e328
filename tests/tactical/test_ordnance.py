"""T23 and T24: torpedoes and attack craft."""

from dataclasses import replace

import pytest

from rules.model.battle import MAX_TOKENS, Token
from rules.model.combatant import Craft, Heading
from rules.tactical.orders import Assign, Fire, Sortie, StopBattle, Surrender
from rules.tactical.ship.components import ordnance_left
from tests.tactical.table import BAY, GUN, TUBES, Table, by, faults, refit, vitals

LAUNCH = Fire(ship=1, target=2, weapon=0)
TURRETS_MISS = 7  # Crew +2 and 2 turrets need an 8.


def armed(weapon, apart):
    table = Table(apart)
    refit(table.ours, weapons=(weapon,))
    return table


def tokens(table):
    return [(token.count, token.x, token.y) for token in table.state.tokens.values()]


def test_a_salvo_flies_ten_a_turn_for_sixty():
    table = armed(TUBES, 20)
    table.do(LAUNCH)
    table.theirs.x = 9
    for y in (10, 20, 30, 40, 50):
        assert tokens(table) == [(4, 0, y)]
        table.next_round()
    assert not tokens(table)


def test_a_salvo_moves_only_as_its_owners_turn_begins_and_never_looks_back():
    table = armed(TUBES, 40)
    table.do(LAUNCH)
    table.add("Behind", 1, y=9)
    table.end_turn()
    assert tokens(table) == [(4, 0, 10)]
    table.end_turn()
    table.end_turn()
    assert (tokens(table), ordnance_left(table.ours.sheet, TUBES)) == ([(4, 0, 20)], 2)


def test_a_salvo_holds_its_line_between_the_headings():
    table = armed(TUBES, 40)
    table.theirs.x = -10
    table.do(LAUNCH)
    assert tokens(table) == [(4, -3, 10)]


def test_tubes_fire_in_their_arc_and_range():
    armed(TUBES, 61).refuses(LAUNCH, "reaches 60")
    table = armed(TUBES, 60)
    table.ours.heading = Heading.E
    table.refuses(LAUNCH, "lies port")


def test_tubes_hold_three_salvos_and_take_a_turn_to_reload():
    table = armed(TUBES, 60)
    for _ in range(3):
        table.do(LAUNCH)
        table.state.tokens.clear()
        table.next_round()
        table.refuses(LAUNCH, "reloading")
        table.next_round()
    table.refuses(LAUNCH, "nothing left")


@pytest.mark.parametrize(("x", "faces"), [(1, (TURRETS_MISS, 7)), (2, ())])
def test_a_salvo_attacks_even_a_friend_that_it_passes_within_one(x, faces):
    table = armed(TUBES, 30)
    table.add("Friend", 0, x=x, y=6)
    table.do(LAUNCH, *faces)
    assert bool(tokens(table)) is not bool(faces)


@pytest.mark.parametrize(
    ("turrets", "attack", "hits"),
    [(7, 7, 0), (7, 8, 1), (7, 10, 2), (7, 20, 4), (8, 20, 3), (11, 20, 3), (12, 20, 2)],
)
def test_turrets_thin_a_salvo_and_the_rest_hit_past_shields(turrets, attack, hits):
    table = armed(TUBES, 11)
    table.do(LAUNCH, turrets, attack, *[4, 5] * hits)
    assert vitals(table.theirs) == (35 - 5 * hits, 100 - 5 * hits, 100 - 5 * hits)
    assert not tokens(table)


def test_turrets_can_down_a_whole_salvo():
    table = armed(TUBES, 5)
    table.do(LAUNCH, 20)
    assert not tokens(table)


def test_a_ten_on_a_warhead_is_a_critical_on_a_d6():
    table = armed(TUBES, 5)
    refit(table.theirs, turrets=0)
    table.do(LAUNCH, 8, 1, 10, 2)
    assert (faults(table.theirs), table.rolls[-1].sides) == ([f"{GUN} damaged"], 6)


def test_a_crippled_ship_launches_half():
    table = armed(TUBES, 30)
    refit(table.ours, hull=0)
    table.do(LAUNCH)
    assert tokens(table) == [(2, 0, 10)]


def launched(craft, apart, strength=2):
    table = armed(replace(BAY, strength=strength), apart)
    table.do(Assign(ship=1, weapon=0, target=2, craft=craft))
    table.do(Fire(ship=1))
    return table


def intruder(table, count, y):
    table.state.tokens[9] = Token(
        id=9, owner=2, side=1, weapon="Bay", craft=Craft.BOMBERS, count=count, x=0, y=y, heading=4
    )


STRIKE, HOME = Sortie(ship=1, wing=1, target=2), Sortie(ship=1, wing=1)
INTERCEPT = Sortie(ship=1, wing=1, token=9)


def test_a_bay_holds_three_launches():
    table = armed(BAY, 30)
    for _ in range(3):
        table.do(LAUNCH)
        table.next_round()
    assert tokens(table) == [(2, 0, 0)] * 3
    table.refuses(LAUNCH, "nothing left")


@pytest.mark.parametrize(
    ("craft", "order", "speed"),
    [
        (Craft.FIGHTERS, INTERCEPT, 10),
        (Craft.BOMBERS, STRIKE, 6),
        (Craft.ASSAULT_BOATS, STRIKE, 10),
    ],
)
def test_a_wing_flies_its_speed_once_a_turn(craft, order, speed):
    table = launched(craft, speed + 2)
    intruder(table, 1, speed + 2)
    table.do(order)
    assert tokens(table)[0] == (2, 0, speed)
    table.refuses(order, "once a turn")


def test_a_wing_stops_as_soon_as_it_is_next_to_its_target():
    table = launched(Craft.BOMBERS, 1)
    table.do(STRIKE, TURRETS_MISS, 1)
    assert tokens(table) == [(2, 0, 0)]
    table.next_round()
    table.theirs.y = 2
    table.do(STRIKE, TURRETS_MISS, 1)
    assert tokens(table) == [(2, 0, 1)]


def test_a_bay_of_no_stated_strength_counts_as_one():
    table = launched(Craft.BOMBERS, 30, strength=None)
    assert tokens(table) == [(1, 0, 0)]
    assert ordnance_left(table.ours.sheet, table.ours.sheet.weapons[0]) == 2


def test_a_wing_has_fuel_for_four_turns():
    table = launched(Craft.BOMBERS, 30)
    for _ in range(4):
        assert tokens(table)
        table.next_round()
    assert (tokens(table), ordnance_left(table.ours.sheet, BAY)) == ([], 4)


@pytest.mark.parametrize("order", [HOME, StopBattle()])
def test_squadrons_that_dock_can_launch_again(order):
    table = launched(Craft.BOMBERS, 30)
    table.do(order)
    assert (tokens(table), ordnance_left(table.ours.sheet, BAY)) == ([], 6)


def test_wings_are_lost_with_their_carrier():
    table = launched(Craft.BOMBERS, 30)
    table.add("Friend", 0, x=5)
    table.do(Surrender(ship=1))
    assert not tokens(table)


@pytest.mark.parametrize(("d20", "left"), [(8, 6), (9, 5), (11, 4), (20, 2)])
def test_fighters_down_two_each_at_most(d20, left):
    table = launched(Craft.FIGHTERS, 30)
    intruder(table, 6, 11)
    table.refuses(STRIKE, "only enemy torpedoes")
    table.refuses(Sortie(ship=1, wing=1, token=1), "only enemy torpedoes")
    table.do(INTERCEPT, d20)
    assert table.state.tokens[9].count == left


@pytest.mark.parametrize(
    ("faces", "damage", "criticals"),
    [
        ((TURRETS_MISS, 8), 0, 0),
        ((TURRETS_MISS, 9, 10), 0, 0),
        ((TURRETS_MISS, 11, 10, 10), 10, 0),
        ((TURRETS_MISS, 16, *[1] * 4), 2, 0),
        ((TURRETS_MISS, 17, *[1] * 4, 3), 2, 1),
        ((8, 16, *[3] * 3), 3, 0),
        ((12,), 0, 0),
    ],
)
def test_bombers_pass_shields_and_meet_armor_once(faces, damage, criticals):
    table = launched(Craft.BOMBERS, 7)
    table.refuses(INTERCEPT, "Only fighters")
    table.do(STRIKE, *faces)
    assert table.theirs.sheet.hull == 35 - damage
    assert [roll.sides for roll in table.rolls if roll.purpose == "Critical"] == [4] * criticals


@pytest.mark.parametrize(("d20", "raids"), [(7, 0), (8, 1), (10, 2), (20, 3)])
def test_each_assault_boat_that_lands_raids(d20, raids):
    table = launched(Craft.ASSAULT_BOATS, 11, strength=3)
    table.do(STRIKE, TURRETS_MISS, d20, *[1, 1, 6, 6] * raids)


def test_a_crew_that_cannot_raid_cannot_use_boats_for_it():
    table = launched(Craft.ASSAULT_BOATS, 11)
    refit(table.ours, morale=20)
    table.refuses(STRIKE, "too shaken")


def test_a_jammed_carrier_cannot_direct_its_wings():
    table = launched(Craft.BOMBERS, 10)
    table.end_turn()
    table.crew("jam", *by(0, 9))
    table.end_turn()
    table.refuses(HOME, "cannot direct")


def test_a_map_that_is_full_of_ordnance_takes_no_more():
    table = armed(TUBES, 30)
    table.do(LAUNCH)
    [salvo] = table.state.tokens.values()
    table.state.tokens = {key: replace(salvo, id=key) for key in range(MAX_TOKENS)}
    table.ours.effects, table.ours.shot, table.ours.acted = (), False, frozenset()
    table.refuses(LAUNCH, "no room for more ordnance")
