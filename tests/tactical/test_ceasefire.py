"""T19 and T31: hailing and ceasefires, which are free."""

import random

import pytest

from rules import tactical
from rules.dice import Dice
from rules.model.battle import Ending
from rules.model.combatant import CrewOrder, Standing
from rules.model.forces import Station
from rules.model.sheet import ShipClass
from rules.tactical.orders import AnswerCeasefire, AnswerDemand, Fire, OfferCeasefire
from tests.tactical.table import Table, by, refit

OFFER = OfferCeasefire(ship=1)


def test_a_hail_uses_no_station_and_needs_no_turn():
    table = Table()
    table.crew("drive_the_crew", 1, 1)
    table.crew("hail", message="Stand off")
    table.do(CrewOrder(ship=2, action="hail", message="Never"))
    assert "“Never”" in table.told(table.ours)
    assert (table.ours.acted, table.theirs.acted) == ({Station.CAPTAIN}, set())


def test_a_surrender_is_demanded_once_a_round():
    table = Table()
    table.crew("hail")
    table.do(AnswerDemand(ship=2, surrender=False))
    table.crew("hail")
    assert not table.state.questions
    table.next_round()
    table.crew("hail")
    assert table.state.questions


def test_an_accepted_ceasefire_ends_the_battle_with_no_winner_and_no_retreat():
    table = Table()
    table.do(OFFER)
    table.refuses(Fire(ship=1), "must be answered")
    table.refuses(AnswerCeasefire(ship=1, accept=True), "settled")
    table.refuses(AnswerDemand(ship=2, surrender=True), "settled")
    table.do(AnswerCeasefire(ship=2, accept=True))
    outcome = tactical.outcome_of(table.state)
    assert (table.state.ending, outcome.winner, outcome.disengaged) == (
        Ending.CEASEFIRE,
        None,
        set(),
    )


def test_a_deadline_refuses_a_ceasefire():
    table = Table()
    table.do(OFFER)
    tactical.play_default(table.state, Dice(random.Random(0)))
    assert (table.state.over, table.state.questions) == (False, ())


def test_the_largest_ship_under_orders_is_asked():
    table = Table()
    cruisers = [table.add(f"Cruiser {x}", 1, x=x) for x in (3, 5)]
    for cruiser in cruisers:
        refit(cruiser, ship_class=ShipClass.CRUISER)
    cruisers[0].standing = Standing.ATTACK
    table.do(OFFER)
    assert tactical.waiting(table.state).ship == cruisers[1].id


def test_a_jammed_ship_cannot_offer():
    table = Table()
    table.crew("jam", *by(0, 9))
    table.refuses(OfferCeasefire(ship=2), "jammed")


@pytest.mark.parametrize(
    ("hull", "player", "agrees"), [(17, False, True), (18, False, False), (1, True, False)]
)
def test_an_npc_with_under_half_the_enemys_hull_accepts(hull, player, agrees):
    table = Table()
    table.theirs.standing, table.theirs.player = Standing.ATTACK, player
    refit(table.theirs, hull=hull)
    tactical.play(table.state, OFFER, Dice(random.Random(0)))
    assert table.state.over is agrees


def test_an_enemy_that_has_not_been_noticed_cannot_be_hailed():
    table = Table()
    table.theirs.silent = True
    table.refuses(OFFER, "knows of no enemy")
