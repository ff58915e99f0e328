"""T20-T22: ramming, boarding, and hit and run."""

import pytest

from rules.model.battle import Asked
from rules.model.combatant import Fate, Heading
from rules.model.sheet import TEMPLATES, ShipClass
from rules.tactical import boarding
from rules.tactical.orders import Board, Fire, Helm, Ram, Surrender
from rules.tactical.ship import stats
from tests.tactical.table import GUN, Table, bonus, by, faults, natural, refit, vitals

RAM, BOARD = Ram(ship=1, target=2), Board(ship=1, target=2)
CONTACT, NO_CONTACT = by(0, 8), by(-1, 8)  # Maneuverability 6, +2.


@pytest.mark.parametrize(
    ("ship_class", "dice", "sides"),
    [
        (ShipClass.TRANSPORT, 1, 5),
        (ShipClass.RAIDER, 1, 5),
        (ShipClass.FRIGATE, 1, 10),
        (ShipClass.LIGHT_CRUISER, 2, 5),
        (ShipClass.CRUISER, 2, 10),
        (ShipClass.GRAND_CRUISER, 2, 10),
    ],
)
def test_a_ram_sets_armor_against_armor_past_shields(ship_class, dice, sides):
    table = Table(1)
    refit(table.ours, ship_class=ship_class, armor=20)
    table.do(RAM, *CONTACT, *[3] * dice, 5)
    assert (table.ours.sheet.hull, table.theirs.sheet.hull) == (35 - 3, 35 - 2 - 3 * dice)
    assert [roll.sides for roll in table.rolls] == [6, sides, 5]


@pytest.mark.parametrize(("hull", "found"), [(1, []), (0, ["Sensor arrays damaged"])])
def test_a_ram_on_a_ship_with_no_hull_is_a_critical(hull, found):
    table = Table(1)
    refit(table.theirs, hull=hull)
    table.do(RAM, *CONTACT, 3, 1)
    assert faults(table.theirs) == found


@pytest.mark.parametrize("order", [RAM, BOARD])
def test_a_failed_approach_spends_the_volley_and_shows_its_roll_but_not_its_difficulty(order):
    table = Table(1)
    table.do(order, *NO_CONTACT)
    assert "-2 close quarters = 5, fail)" in table.told(table.theirs)
    assert (table.theirs.sheet.hull, table.theirs.grappled) == (35, None)
    table.refuses(Fire(ship=1), "again")


@pytest.mark.parametrize("order", [RAM, BOARD])
def test_contact_needs_a_ship_that_has_moved_next_to_its_target(order):
    Table(2).refuses(order, "not adjacent")
    Table(1, moved=False).refuses(order, "must move")
    table = Table(1)
    table.ours.sheet = TEMPLATES[ShipClass.STATION]
    table.refuses(order, "station")


def test_a_ram_needs_the_fore_arc_and_boarding_a_fit_crew():
    table = Table(1)
    table.ours.heading = Heading.E
    table.refuses(RAM, "fore arc")
    refit(table.ours, morale=20)
    table.refuses(BOARD, "too shaken")
    table.refuses_crew("hit_and_run")


def locked(order=BOARD):
    """It is the defender's turn, the last of the round."""
    table = Table(1)
    table.do(order, *CONTACT)
    table.end_turn()
    return table


def melee(margin):
    """Dice for the boarder to win by so much, against 2 turrets."""
    return (*natural(8 + margin // 2), *natural(6 + margin // 2 - margin))


def test_locked_ships_neither_move_nor_shoot():
    table = locked()
    table.refuses(Helm(ship=2, distance=4), "locked")
    table.refuses(Fire(ship=2), "locked")
    table.state.acting = table.add("Friend", 0, x=1, moved=True).id
    table.refuses(Board(ship=3, target=2), "already locked")


@pytest.mark.parametrize(
    ("ours", "attacking", "defending"),
    [
        ({}, 1, 3),
        ({"population": 109, "hull": 44}, 1, 3),
        ({"population": 110}, 2, 4),
        ({"population": 81, "hull": 5}, 1, 3),
        ({"hull": 55}, 3, 5),
        ({"population": 60}, 0, 2),
        ({"morale": 50}, -1, 1),
    ],
)
def test_melee_modifiers(ours, attacking, defending):
    table = Table(1)
    refit(table.ours, **ours)
    for table.ours.boarders in (False, True):
        found = [
            bonus(boarding.melee_modifiers(table.ours, table.theirs, defending=each))
            for each in (False, True)
        ]
        assert found == [attacking + table.ours.boarders, defending + table.ours.boarders]


@pytest.mark.parametrize(("margin", "blows"), [(1, 1), (3, 1), (4, 2), (-1, 1), (-6, 3)])
def test_the_winner_strikes_once_for_each_two_points(margin, blows):
    table = locked()
    table.end_turn(*melee(margin), *[5] * blows, *[2] * blows, 1)
    loser = table.theirs if margin > 0 else table.ours
    assert vitals(loser) == (35, 100 - 5 * blows, 100 - 2 * blows)
    assert [roll.sides for roll in table.rolls] == [6, 6, 5, 5, 100]


def test_a_tie_does_nothing():
    table = locked()
    table.end_turn(*melee(0))
    assert vitals(table.ours) == vitals(table.theirs) == (35, 100, 100)


def test_saboteurs_go_for_the_hull():
    table = locked(Board(ship=1, target=2, sabotage=True))
    table.end_turn(*melee(4), 1)
    assert vitals(table.theirs) == (33, 100, 100)


@pytest.mark.parametrize(("d100", "fate"), [(99, Fate.FIGHTING), (100, Fate.SURRENDERED)])
def test_the_loser_surrenders_if_d100_exceeds_its_morale(d100, fate):
    table = locked()
    table.end_turn(*melee(1), 1, 1, d100)
    assert table.theirs.fate is fate


def test_a_players_ship_is_asked_instead():
    table = locked()
    table.theirs.player = True
    table.end_turn(*melee(1), 1, 1, 100)
    assert [(q.kind, q.ship) for q in table.state.questions] == [(Asked.OVERRUN, 2)]
    assert table.theirs.fighting


def test_breaking_free_releases_both_ships():
    table = locked()
    table.crew("break_free", *CONTACT)
    assert (table.ours.grappled, table.theirs.grappled) == (None, None)
    assert stats.must_move(table.theirs)


def test_failing_to_break_free_is_two_off_that_rounds_check():
    table = locked()
    table.crew("break_free", *NO_CONTACT)
    table.end_turn(3, 3, 3, 3)
    assert (table.rolls[1].bonus, table.theirs.effects) == (1, ())


def test_a_station_cannot_break_free():
    table = locked()
    table.theirs.sheet = TEMPLATES[ShipClass.STATION]
    table.refuses_crew("break_free")


def test_a_ship_that_goes_out_lets_go():
    table = locked()
    table.do(Surrender(ship=2))
    assert (table.ours.grappled, table.ours.boarding) == (None, False)


@pytest.mark.parametrize(("degrees", "gain"), [(0, 1), (2, 2)])
def test_preparing_to_repel_helps_against_boarders_and_raiders(degrees, gain):
    table = locked()
    table.crew("prepare_to_repel", *by(degrees, 8))
    table.end_turn(*natural(5 + gain), *natural(3))
    assert table.rolls[1].bonus == 3 + gain
    table.crew("hit_and_run", *by(0, 10), 1, 1, 6, 6)
    assert table.rolls[2].bonus == 1 + gain


@pytest.mark.parametrize(("margin", "hull"), [(1, 35), (2, 34), (5, 33)])
def test_a_raid_that_wins_takes_a_critical_and_hull(margin, hull):
    table = Table(5)
    table.crew("hit_and_run", *by(0, 10), *natural(3 + margin), 2, 2, 1, 2)
    assert (faults(table.theirs), vitals(table.theirs)) == ([f"{GUN} damaged"], (hull, 100, 100))
    assert [roll.sides for roll in table.rolls] == [6, 6, 6, 5, 5]
    assert (f"for {35 - hull} hull" in table.told(table.theirs)) is (hull < 35)


@pytest.mark.parametrize(
    ("rows", "faces", "kept"),
    [((2, 5), (1, 1), 5), ((4, 2), (), 2), ((1, 4), (1,), 4), ((3, 1), (1, 1), 1)],
)
def test_raiders_keep_the_row_that_they_prefer(rows, faces, kept):
    table = Table(5)
    table.crew("hit_and_run", *by(0, 10), 2, 2, 2, 2, *rows, *faces)
    assert f"Critical {kept} on" in table.told(table.theirs)


def test_a_raid_that_ties_is_driven_off():
    table = Table(5)
    table.crew("hit_and_run", *by(0, 10), 1, 2, 2, 2)
    assert "driven off" in table.told(table.theirs)


def test_raiders_who_land_on_a_hulk_fight_nobody():
    table = Table()
    table.theirs.fate = Fate.HULKED
    table.run(lambda battle: boarding.raid(battle, table.ours, table.theirs))
    assert not table.events
