"""T8 and T19: what each side may know."""

from dataclasses import replace

import pytest

from rules import tactical
from rules.model.combatant import CrewOrder, Fate, Maneuver
from rules.model.secrecy import Detail
from rules.model.sheet import Harm
from rules.tactical.choices.attacks import target_options
from rules.tactical.choices.helm import move_options
from rules.tactical.damage.criticals import critical
from rules.tactical.damage.losses import lose
from rules.tactical.orders import Fire, Helm, Ram, ReplaceSheet, Skip
from tests.tactical.table import FRIGATE, GUN, Table, by, crew_options, faults, harm, refit


def stalked(apart=-30, **where):
    """A third ship, of their side, runs silent close by."""
    table = Table(apart, moved=False)
    table.add("Lurker", 1, silent=True, **{"x": 3} | where)
    return table


def test_a_silent_ship_is_refused_like_one_that_is_not_there():
    table = stalked()
    table.ours.moved = True
    for target in (3, 99):
        table.refuses(Fire(ship=1, target=target), "no such enemy")
        table.refuses(Ram(ship=1, target=target), "no such enemy")
        table.refuses(CrewOrder(ship=1, action="jam", subject=target), "not possible")


def test_a_silent_ship_is_in_no_enemy_or_neutral_view():
    table = stalked()
    table.next_round()
    table.end_turn()
    table.do(Skip())
    assert "Lurker" not in repr([tactical.seen_by(table.state, f) for f in ({1}, {1, 2}, set())])
    ours, theirs = (tactical.seen_by(table.state, {faction}) for faction in (1, 2))
    assert (ours.order, tactical.waiting(ours), len(ours.frames[0].ships)) == ((1, 2), None, 2)
    assert (theirs.order, theirs.acting, len(theirs.frames[0].ships)) == ((1, 2, 3), 3, 3)


def test_a_silent_ship_changes_no_option():
    def options(state):
        lists = (move_options, target_options, crew_options)
        return [each(state, 1) for each in lists]

    assert options(stalked(x=0, y=8).state) == options(Table(-30, moved=False).state)


@pytest.mark.parametrize(("degrees", "fate"), [(0, Fate.DISENGAGED), (-1, Fate.FIGHTING)])
def test_a_silent_ship_has_no_part_in_a_disengagement(degrees, fate):
    table = stalked()
    table.do(Helm(ship=1, distance=8, maneuver=Maneuver.DISENGAGE), *by(degrees, 6))
    assert table.ours.fate is fate
    assert "Lurker" not in table.told(table.ours)


def test_a_silent_ship_does_not_give_itself_away_by_noticing_another():
    table = stalked()
    table.ours.silent = True
    table.do(Helm(ship=1, distance=4), 1, 1)
    assert table.ours.silent


def test_a_sighting_shows_where_a_ship_is_but_not_where_it_was():
    table = stalked(trail=((9, 9), (3, 0)))
    table.add("Far lurker", 1, x=50, silent=True)
    table.ours.silent = True
    table.crew("active_augury", *by(0, 7))
    assert tactical.seen_by(table.state, {1}).ships[3].trail == ()
    assert "Far lurker" not in table.told(table.ours)
    assert not table.ours.silent


@pytest.mark.parametrize("action", ["mask", "interfere", "jam"])
def test_what_is_done_to_an_enemy_is_shown_to_it_with_the_roll(action):
    table = Table()
    table.ours.silent = True
    refit(table.ours, astropath=True, navigator=True)
    table.crew(action, 6, 6)
    assert not table.ours.silent
    assert "rolled 6+6, +1 competent crew" in table.told(table.theirs)


def test_a_blast_that_catches_a_silent_ship_does_not_show_it():
    table = stalked(x=1, y=-30)
    faces = (8, 1, 1, 1, 3, 10, 10)
    table.run(lambda battle: critical(battle, table.ours, table.theirs, 10), *faces)
    assert table.state.ships[3].sheet.hull == 25
    assert "Lurker" not in table.told(table.ours)


def test_an_unscanned_sheet_is_its_class_template_less_the_losses_seen():
    table = Table()
    refit(table.theirs, hull=60, max_hull=60, armor=25, shields=3, components=("Vault",))
    table.run(lambda battle: lose(battle, table.theirs, hull=10, morale=10))
    harm(table.theirs, "Vault", Harm.DAMAGED)
    seen = tactical.seen_by(table.state, {1}).ships[2]
    assert seen.sheet == replace(FRIGATE, hull=25, morale=90, weapons=())
    table.theirs.exposed = frozenset(Detail)
    assert tactical.seen_by(table.state, {1}).ships[2].sheet == table.theirs.sheet


@pytest.mark.parametrize("edit", [{"hull": 5}, {"hull": 90, "max_hull": 90}, {"morale": 9}])
def test_an_edit_to_an_unscanned_sheet_changes_nothing_that_an_enemy_sees(edit):
    table = Table()
    table.run(lambda battle: lose(battle, table.theirs, hull=10, morale=10))
    before = tactical.seen_by(table.state, {1})
    table.do(ReplaceSheet(ship=2, sheet=replace(table.theirs.sheet, **edit)))
    assert tactical.seen_by(table.state, {1}) == before
    table.run(lambda battle: lose(battle, table.theirs, hull=3))
    assert tactical.seen_by(table.state, {1}).ships[2].sheet.hull == 35 - 10 - 3


def test_losses_that_nobody_saw_and_recoveries_are_not_in_an_estimate():
    table = stalked()
    lurker = table.state.ships[3]
    table.run(lambda battle: lose(battle, lurker, hull=10))
    table.run(lambda battle: lose(battle, table.ours, population=10))
    table.crew("triage", 6, 6)
    lurker.silent = False
    assert tactical.seen_by(table.state, {1}).ships[3].sheet.hull == 35
    assert tactical.seen_by(table.state, {2}).ships[1].sheet.population == 90


def test_tags_are_the_same_for_all_and_leave_no_gap_for_an_unnoticed_ship():
    def tags(state):
        return {ship.name: ship.tag for ship in state.ships.values()}

    table = stalked()
    table.add("Far lurker", 1, x=50, silent=True)
    table.add("Escort", 1, y=-32)
    noticed = {"Ours": "A1", "Theirs": "B1", "Escort": "B2"}
    assert tags(tactical.seen_by(table.state, {1})) == noticed
    assert tags(table.state) == noticed | {"Lurker": "B?", "Far lurker": "B?"}
    table.crew("active_augury", *by(0, 7))
    assert tags(tactical.seen_by(table.state, {1})) == noticed | {"Lurker": "B3"}
    table.theirs.silent = True
    assert tags(tactical.seen_by(table.state, {1})) == {
        "Ours": "A1",
        "Escort": "B2",
        "Lurker": "B3",
    }
    table.run(lambda battle: battle.reveal(table.theirs, "it attacks"))
    assert table.theirs.tag == "B1"


def test_an_exchange_of_fire_shows_weapons_defences_and_the_damage_done():
    table = Table()
    refit(table.theirs, armor=25, shields=2)
    table.do(Fire(ship=1, target=2, weapon=0), 18, 1, 1, 3)
    theirs = tactical.seen_by(table.state, {1}).ships[2]
    assert (theirs.sheet.armor, theirs.sheet.shields) == (25, 2)
    assert faults(theirs) == ["Sensor arrays damaged"]
    assert [w.name for w in tactical.seen_by(table.state, {2}).ships[1].sheet.weapons] == [GUN]
