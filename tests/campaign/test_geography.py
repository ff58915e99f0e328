"""Changing a system while fleets are in it."""

import pytest

from rules.campaign.sector import editing, routes
from rules.errors import Refusal
from rules.model.campaign import MAX_PLACES_IN_SYSTEM
from rules.model.geography import Place
from tests.world import Game, fleet


def apart(game, one, other):
    return routes.leg_length(game.state, game[one].id, game[other].id)


def resurvey(game, one, other, weeks):
    editing.set_distance(game, game[one], game[other], weeks)
    editing.replan(game, game["Cinder"].id)


def test_a_new_distance_replaces_that_pairs_and_no_other():
    game = Game()
    resurvey(game, "Halcyon", "Gate", 9)
    assert (apart(game, "Gate", "Halcyon"), apart(game, "Gate", "Shroud")) == (9, 3)
    resurvey(game, "Gate", "Halcyon", None)
    assert apart(game, "Gate", "Halcyon") == 6


def test_a_fleet_stays_on_a_leg_that_shrinks_while_it_has_a_middle():
    game = Game(fleet("A", course={"to": "Halcyon", "remaining": 1}))
    resurvey(game, "Gate", "Halcyon", 2)
    assert routes.describe(game.state, game["A"].at).endswith("1 from Gate and 1 from Halcyon")
    with pytest.raises(Refusal, match="in deep space on that leg"):
        resurvey(game, "Gate", "Halcyon", 1)


def test_a_removed_place_takes_its_distances_and_frees_what_was_inside():
    game = Game()
    editing.remove_place(game, game["Shroud"])
    assert (apart(game, "Gate", "Pale"), apart(game, "Gate", "Gallows")) == (5, None)
    assert game["Gallows"].inside is None


@pytest.mark.parametrize("place", ["Gate", "Shroud", "Gallows"])
def test_a_place_that_a_fleet_is_at_or_bound_for_stays(place):
    game = Game(fleet("A", course={"to": "Gallows"}))
    with pytest.raises(Refusal, match="Move it first"):
        editing.remove_place(game, game[place])


def test_a_system_fills_up():
    game = Game()

    def add():
        editing.add_place(game, Place(id=game.new_id(), system=game["Lantern"].id, name="Rock"))

    for _ in range(MAX_PLACES_IN_SYSTEM - 1):
        add()
    with pytest.raises(Refusal, match="at most"):
        add()
