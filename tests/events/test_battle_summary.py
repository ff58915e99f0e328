"""A stretch of a battle in a few sentences."""

import random

import pytest

from rules import tactical
from rules.dice import Dice
from rules.events.base import HarmSeverity, Subject
from rules.events.tactical.attacks import GunResult, VolleyFired
from rules.events.tactical.damage import (
    Blow,
    ComponentsHarmed,
    CriticalHit,
    DriveExploded,
    HullGone,
    OutOfAction,
    ShipStruck,
)
from rules.events.tactical.summary import summary
from rules.model.combatant import Fate, Square, Standing
from rules.model.sheet import Harm, WeaponKind
from tests.tactical.table import Table

MERCY, GRAVE = Subject(1, "Mercy", 1), Subject(2, "Grave", 2)
SAINT = Subject(3, "Saint", 2)


def volley(ship, target, hits=0, damage=0):
    gun = GunResult("Gun", WeaponKind.MACROBATTERY, hits, 0, damage)
    return VolleyFired(ship=ship, target=target, origin=Square(0, 0), at=Square(0, 1), guns=(gun,))


def told(*events):
    return [sentence.text for sentence in summary(events)]


def test_a_blow_is_told_with_what_came_of_it_and_misses_together():
    assert told(
        volley(GRAVE, MERCY),
        volley(MERCY, GRAVE, 2, 11),
        CriticalHit(ship=GRAVE, attacker=MERCY, row=5, name="fire"),
        ComponentsHarmed(ship=GRAVE, parts=("Battery",), states=(Harm.BURNING,)),
        volley(SAINT, MERCY),
    ) == ["Mercy hits Grave for 11 and sets its battery on fire", "Grave and Saint miss"]


def test_a_crippling_is_told_with_the_shot_that_did_it():
    first, second = told(
        volley(GRAVE, MERCY, 1, 3), volley(SAINT, MERCY, 1, 4), HullGone(ship=MERCY)
    )
    assert (first, second) == ("Grave hits Mercy for 3", "Saint hits Mercy for 4 and cripples it")


def test_torpedoes_and_an_explosion_are_told_as_one_blow():
    at = Square(0, 0)
    assert told(
        ShipStruck(ship=MERCY, attacker=GRAVE, blow=Blow.TORPEDOES, damage=24, at=at),
        DriveExploded(ship=MERCY, at=at, radius=3, rift_radius=None),
        OutOfAction(ship=MERCY, fate=Fate.DESTROYED, at=at),
    ) == ["The plasma drive of Mercy explodes", "Grave torpedoes Mercy for 24 and destroys it"]


@pytest.mark.parametrize("seed", range(8))
def test_no_damage_in_a_whole_battle_goes_untold(seed):
    table = Table(12, moved=False)
    for ship in table.state.ships.values():
        ship.standing = Standing.ATTACK
    events = tactical.advance(table.state, Dice(random.Random(seed)))
    kept = {id(event) for sentence in summary(events) for event in sentence.events}
    harmful = [e for e in events if e.severity_for({1, 2}) >= HarmSeverity.DAMAGED]
    assert harmful
    assert all(id(event) in kept for event in harmful)
