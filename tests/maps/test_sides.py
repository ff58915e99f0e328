import pytest

from bot.maps.drawing.encoding import png
from bot.maps.picture import MAX_ALT
from bot.maps.sides import result_picture, standoff_picture
from bot.maps.sides.lineup import Status, after, before
from bot.maps.sides.sides_picture import paint_sides
from rules.campaign.battle import standoff
from rules.model.encounters import Choice
from tests.maps.checks import MAX_STILL_BYTES, assert_readable, words_on
from tests.maps.fleets import FIRST_ENEMY, FLAGSHIP, OURS, THEIRS, facing, victory
from tests.maps.systems import AWKWARD_NAMES
from tests.world import Game, fleet


def waiting(state):
    return paint_sides([before(state, [state.fleets[key]]) for key in (OURS, THEIRS)])


def result(state, losses):
    events = victory(state, losses)
    return paint_sides(after(state, events[0], events))


@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (3, 4), (8, 9), (1, 100), (100, 100)])
def test_sides_of_any_size_are_readable(ours, theirs):
    state = facing(ours, theirs, AWKWARD_NAMES)
    for picture in waiting(state), result(state, 12):
        assert_readable(picture)
        assert len(png(picture)) <= MAX_STILL_BYTES
    assert len(result_picture(state, victory(state, 12)).alt) <= MAX_ALT


@pytest.mark.parametrize("ours", [1, 6, 100])
def test_the_standoff_says_who_is_aboard(ours):
    words = words_on(waiting(facing(ours, 3)))
    assert {"Patient Creditor", "Lady Varro & 1 more", "1,000 troops"} < {*words}


def test_a_prize_stays_with_the_side_that_lost_it():
    state = facing(4, 4)
    events = victory(state, 3)
    ours, theirs = after(state, events[0], events)
    assert [(ship.row.id - FIRST_ENEMY, ship.status) for ship in theirs.ships] == [
        (0, Status.DESTROYED),
        (1, Status.SALVAGE),
        (2, Status.CAPTURED),
        (3, Status.UNHARMED),
    ]
    assert [ship.row.id - FLAGSHIP for ship in ours.ships] == [2, 1, 0, 3]


def test_a_large_side_counts_its_fates():
    words = words_on(result(facing(3, 100), 10))
    assert {"2 destroyed", "2 salvage", "2 captured", "2 damaged", "90 unharmed"} < {*words}


def test_the_players_come_first_whoever_attacks():
    state = facing(2, 3)
    picture = standoff_picture(state, [state.fleets[THEIRS]], [state.fleets[OURS]])
    assert picture.alt.startswith("Varro Flotilla (2 ships) against Carrion Pack (3 ships).")


def test_events_without_a_quick_battle_have_no_picture():
    state = facing(3, 3)
    assert result_picture(state, victory(state, 3)[1:]) is None


def test_a_name_that_the_font_lacks_is_drawn_as_the_tag_that_the_alt_text_gives():
    state = facing(1, 1, ("北京の艦隊",))
    assert {"#1000", "#2000"} < {*words_on(waiting(state))}
    assert "北京の艦隊 (#1000)" in standoff_picture(state, [state.fleets[OURS]], []).alt


def test_a_beaten_fleet_is_shown_whole_once_it_has_left_sight():
    game = Game(fleet("A", ships=7), fleet("B", "Maw", ships=7))
    # A decisive victory, in which B loses one ship and that is destroyed.
    tx = game.rolls(6, 1, 4, 6, 1, 1, 1, 1, 1)
    standoff.challenge(tx, game["A"], game["B"], choice=Choice.FIGHT)
    tx.state.fleets.clear()
    assert result_picture(tx.state, tx.events).alt.startswith(
        "A (victory, 7 ships) against B (defeat, 7 ships, 1 destroyed)."
    )
