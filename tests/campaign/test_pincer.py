"""Splitting for a pincer, and coming back together."""

import pytest

from rules.campaign.battle import pincer, standoff
from rules.campaign.forces.contact import is_away
from rules.errors import Refusal
from rules.model.encounters import Choice
from tests.encounters import standoff_in
from tests.world import Game, fleet

SKILLED = {"navigate": 2, "command": 2}


def facing(ships, enemies, **skills):
    game = Game(fleet("A", ships=ships, **skills), fleet("B", "Maw", ships=enemies))
    standoff.challenge(game, game["A"], game["B"])
    return game


def split_and(game, choice, *faces):
    pincer.form(game, standoff_in(game.state), 0)
    assert pincer.advice(game.state, standoff_in(game.state), 0) is None
    standoff.answer(game.rolls(*faces), standoff_in(game.state), 0, choice)
    assert game.all_dice_used


def test_a_skilled_fleet_is_offered_at_most_five_wings():
    game = facing(9, 12, **SKILLED)
    assert len(pincer.advice(game.state, standoff_in(game.state), 0).wings) == 5


def test_a_split_that_would_not_help_is_refused():
    game = facing(3, 1, navigate=-2, command=-2)
    with pytest.raises(Refusal, match="No split would help"):
        pincer.form(game, standoff_in(game.state), 0)


def test_the_wings_rejoin_after_the_battle():
    game = facing(2, 2, **SKILLED)
    split_and(game, Choice.FIGHT, *(6, 1, 6, 1, 3), *(6, 1, 3))
    assert [(f.name, len(f.ships)) for f in game.state.fleets.values()] == [("A", 2), ("B", 2)]


def test_wings_that_get_away_do_not_rejoin_the_station_that_they_left():
    game = facing([{"station": True}, {}, {}], 1, **SKILLED)
    split_and(game, Choice.EVADE, 6, *(6, 3), *(6, 1, 3))
    assert (len(game["A"].ships), len(game["A wing 1"].ships)) == (1, 2)
    assert is_away(game.state, game["A wing 1"])


def test_each_side_may_split_once():
    game = facing(9, 12, **SKILLED)
    pincer.form(game, standoff_in(game.state), 0)
    battle = standoff_in(game.state)
    assert [pincer.has_split(game.state, battle, side) for side in (0, 1)] == [True, False]


def test_a_certain_winner_gains_nothing_by_splitting():
    game = facing(30, 1, **SKILLED)
    with pytest.raises(Refusal, match="No split would help"):
        pincer.form(game, standoff_in(game.state), 0)
