"""What a battle's events say in ids and numbers, for cards, maps and benchmarks to read."""

import random

import pytest

from rules import tactical
from rules.dice import Dice
from rules.events.base import HarmSeverity, Subject
from rules.events.tactical.attacks import GunResult, VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.damage import (
    ComponentsHarmed,
    CrewHarmed,
    CriticalHit,
    DriveExploded,
    Hazard,
    OutOfAction,
)
from rules.events.tactical.movement import ShipMoved
from rules.model.combatant import CrewOrder, Fate, Heading, Maneuver
from rules.model.rolls import RollKind, RollOverride
from rules.model.sheet import Harm, WeaponKind
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import critical
from rules.tactical.orders import Fire, Helm, Ram
from rules.tactical.turn.execution import execute
from tests.scripted import Scripted
from tests.tactical.table import GUN, OTHER_GUN, Table, bridge, crew_options, harm, refit

OURS, THEIRS = Subject(1, "Ours", faction=1, fleet=1), Subject(2, "Theirs", faction=2, fleet=2)
FIRE = Fire(ship=1, target=2)


def test_a_volley_says_who_fired_from_where_and_what_each_gun_did():
    table = Table()
    table.do(FIRE, 12, 10, 9, 8, 3)  # 3 degrees are 4 hits, and the shield stops one.
    (volley,) = table.all(VolleyFired)
    assert (volley.ship, volley.origin, volley.target, volley.at) == (OURS, (0, 0), THEIRS, (0, 4))
    assert volley.guns == (
        GunResult(GUN, WeaponKind.MACROBATTERY, hits=4, shielded=1, damage=27 + 12 - 18),
        GunResult(OTHER_GUN, WeaponKind.MACROBATTERY),
    )
    assert [roll.natural for roll in volley.rolls if roll.kind is RollKind.ATTACK] == [12, 3]
    assert (volley.severity_for({1}), volley.severity_for({2})) == (
        HarmSeverity.NONE,
        HarmSeverity.DAMAGED,
    )


@pytest.mark.parametrize(
    ("faces", "text"),
    [
        ((5, 5), "Ours misses Theirs"),
        ((6, 5), "Ours hits Theirs, but its shields hold"),
        ((8, 10, 5), "Ours hits Theirs, but its armor holds"),
    ],
)
def test_a_volley_that_does_nothing_says_why(faces, text):
    table = Table()
    table.do(FIRE, *faces)
    assert [(event.text, event.damage) for event in table.events] == [(text, 0)]


def test_a_critical_is_followed_by_what_it_harms():
    table = Table()
    table.theirs.exposed_parts = frozenset({GUN})
    table.run(lambda battle: critical(battle, table.ours, table.theirs, 5), 2, 7)
    hit, fire, toll = table.events
    assert (type(hit), hit.ship, hit.attacker, hit.row) == (CriticalHit, THEIRS, OURS, 5)
    assert (type(fire), fire.parts, fire.states) == (ComponentsHarmed, (GUN,), (Harm.BURNING,))
    assert (type(toll), toll.hazard, toll.population, toll.morale) == (
        CrewHarmed,
        Hazard.FIRE,
        2,
        7,
    )


def test_an_explosion_says_where_and_how_far():
    table = Table()
    table.run(lambda battle: critical(battle, table.ours, table.theirs, 10), 8, 3)
    (blast,), (loss,) = table.all(DriveExploded), table.all(OutOfAction)
    assert (blast.at, blast.radius, blast.rift_radius) == ((0, 4), 3, None)
    assert (loss.fate, loss.harms) == (Fate.DESTROYED, {THEIRS: HarmSeverity.LOST})


def test_a_move_says_the_way_that_it_went():
    table = Table(20, moved=False)
    table.do(Helm(ship=1, distance=8, turn=90))
    (move,) = table.all(ShipMoved)
    assert (move.trail, move.heading) == (((0, 0), (0, 8)), Heading.E)


def test_every_crew_action_is_reported_once_under_its_key():
    def situations():
        yield bridge(30, moved=False)
        hurt = bridge()
        harm(hurt.ours, GUN, Harm.BURNING)
        refit(hurt.ours, population=90, morale=90)
        harm(hurt.ours, OTHER_GUN, Harm.DAMAGED)
        hurt.ours.recent_deaths = hurt.ours.recent_dismay = 10
        yield hurt
        hurt.ours.grappled, hurt.theirs.grappled = 2, 1
        yield hurt

    passed = set()
    for table in situations():
        for option in crew_options(table.state, 1, useful=False):
            luck = RollOverride(purpose=RollKind.CREW_ACTION, result=12)
            battle = BattleContext(table.state.copy(), Dice(random.Random(0), (luck,)))
            execute(battle, option.order)
            (report,) = (event for event in battle.events if isinstance(event, CrewActionTaken))
            assert (report.ship, report.passed) == (OURS, True)
            passed.add(report.action)
    assert passed == set(tactical.ACTIONS)


@pytest.mark.parametrize(
    ("order", "kind", "before", "after"),
    [
        (Fire(ship=1, target=2, weapon=0), RollKind.ATTACK, (), (5, 5, 5)),
        (Fire(ship=1, target=2, weapon=0), RollKind.DAMAGE, (6,), ()),
        (CrewOrder(ship=1, action="jam"), RollKind.CREW_ACTION, (), (3,)),
        (CrewOrder(ship=1, action="lock_on"), RollKind.CREW_ACTION, (), (3,)),
        (Ram(ship=1, target=2), RollKind.PILOT, (), (3, 1, 1)),
        (Helm(ship=1, distance=8, maneuver=Maneuver.EVADE), RollKind.PILOT, (), (3,)),
    ],
)
def test_a_secret_modifier_does_not_follow_from_what_players_are_told(order, kind, before, after):
    """A low die with a large secret bonus reads the same as a high die with a small one."""

    def told(die):
        table = Table(1, moved=not isinstance(order, Helm))
        secret = RollOverride(purpose=kind, modifier=10 - die, secret=True)
        script = Scripted(*before, die, *after)
        battle = BattleContext(table.state, Dice(script, (secret,)))
        execute(battle, order)
        assert not script.faces
        assert not battle.dice.tweaks
        return [event.masked() for event in battle.events]

    assert told(1) == told(6)
