"""Rare events, and those whose sentence turns on one of their fields."""

import pytest

from rules.events.base import HarmSeverity, Subject
from rules.events.campaign.battle import TowAbandoned
from rules.events.campaign.fates import FacilitiesLost
from rules.events.campaign.travel import CourseDropped, RefugeSought, VoyageAbandoned, WeekLost
from rules.events.stories.sentence import MOST_DICE, faces
from rules.events.tactical.attacks import MeleeFought
from rules.events.tactical.battlefield import ObjectiveSettled
from rules.events.tactical.damage import CrewHalved
from rules.events.tactical.movement import ShipReturned, ShipVanished
from rules.events.tactical.turns import TurnLost
from rules.model.battlefield import Goal
from rules.model.combatant import Square
from rules.model.rolls import Roll

KITE, ROOK, HERE = Subject(1, "Kite"), Subject(2, "Rook"), Square(0, 0)


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (TowAbandoned(fleet=KITE, wreck=ROOK), "Kite abandons Rook"),
        (FacilitiesLost(ship=KITE, facilities=(), fragments=0), "no facility"),
        (FacilitiesLost(ship=KITE, facilities=("Orb",), fragments=1), "Orb, leaving 1 fragment"),
        (CourseDropped(fleet=KITE, has_ships=True), "a station"),
        (CourseDropped(fleet=KITE, has_ships=False), "no ship"),
        (VoyageAbandoned(fleet=KITE, destination=ROOK, cause="No drive."), "on Rook. No drive"),
        (RefugeSought(fleet=KITE, refuge=None), "nowhere to run"),
        (WeekLost(fleet=KITE, week=7), "Week 7"),
        (MeleeFought(ship=KITE, target=ROOK, margin=0), "deadlocked"),
        (MeleeFought(ship=KITE, target=ROOK, margin=-3), "Rook wins"),
        (ObjectiveSettled(ship=KITE, goal=Goal.HOLD, met=True), "held"),
        (ObjectiveSettled(ship=KITE, goal=Goal.HOLD, met=False), "lost"),
        (CrewHalved(ship=KITE), "half its crew"),
        (ShipVanished(ship=KITE, at=HERE, into_warp=True), "into the warp"),
        (ShipVanished(ship=KITE, at=HERE, into_warp=False), "from the sensors"),
        (ShipReturned(ship=KITE, at=HERE), "from the warp"),
        (TurnLost(ship=KITE, surprised=True), "surprised"),
        (TurnLost(ship=KITE, surprised=False), "stricken"),
    ],
)
def test_it_says_what_happened_and_to_whom(event, words):
    assert words in event.text
    assert "Kite" in event.text
    assert not event.text.endswith(".")


@pytest.mark.parametrize("event", [TowAbandoned(fleet=KITE, wreck=ROOK), CrewHalved(ship=KITE)])
def test_a_loss_is_a_harm(event):
    assert event.harms == {KITE: HarmSeverity.DAMAGED}


def test_too_many_dice_to_read_are_counted_or_left_out():
    die = Roll(purpose="Navigate", sides=6, dice=(1,))
    tests = [die.judged(passed=True), *[die.judged(passed=False)] * MOST_DICE]
    assert (faces(tests), faces([die] * len(tests))) == (f"1 of {len(tests)} passed", "")
