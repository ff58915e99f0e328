"""Whatever captains press, a fleet loses nothing in a week that its captain did not agree to."""

import random
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

import pytest

from rules.campaign.time import waiting
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import has_rivals
from rules.errors import Refusal
from rules.events.base import HarmSeverity
from rules.model.encounters import Choice
from rules.service.actions.base import Request, carry_out
from rules.service.actions.player.battles import AnswerStandoff, StartBattle
from rules.service.actions.player.travel import Travel
from rules.service.actions.player.weeks import Fly, Hold, StandBy, WaitWeeks
from rules.service.caller import Caller
from rules.service.referee import play_out
from rules.service.timed import timekeeping
from rules.service.view import View
from tests.world import FACTIONS, Game, fleet

ADA, BRAM, CY = CAPTAINS = (101, 102, 103)
PLACES = ["Gate", "Halcyon", "Pale", "Shroud", "Gallows"]
NOW = datetime(2026, 1, 1, tzinfo=UTC)
STEPS = 120
FOREVER = 10**6


def campaign(pick, *, is_friendly):
    kestrel = {"name": "Kestrel", "player": True, "hostile": ["Maw"]}
    kestrel |= {"allied": ["Varro"]} if is_friendly else {}

    def crewed(name, faction, captain):
        ships = [{"stores": pick.choice([0, 1, 2])} for _ in range(3)]
        return fleet(name, faction, pick.choice(PLACES), ships, captains=[captain])

    return Game(
        crewed("A", "Varro", ADA),
        crewed("Scout", "Varro", ADA),
        crewed("B", "Kestrel", BRAM),
        crewed("C", "Varro", CY),
        fleet("Pack", "Maw", "Gallows", stance="attack", course={"to": pick.choice(PLACES[:4])}),
        factions=[*FACTIONS, kestrel],
    ).finish()


def any_order(state, pick):
    name, week = pick.choice(["A", "Scout", "B", "C", "Pack"]), state.week
    return pick.choice(
        [
            Travel(destination=pick.choice(PLACES), fleet=name),
            WaitWeeks(weeks=pick.choice([1, 3, 52])),
            Fly(week=week, weeks=pick.choice([1, 52])),
            StandBy(week=week),
            StandBy(week=week),
            Hold(week=week),
            StartBattle(target=name),
            *(AnswerStandoff(decision=key, choice=Choice.FIGHT) for key in state.standoffs),
        ]
    )


@dataclass
class Consent:
    """What each captain has said, kept from their presses and not from the clock's own state."""

    until: dict[int, int] = field(default_factory=dict)  # The last week that each has agreed to.
    holding: set[int] = field(default_factory=set)
    weeks_checked: int = 0

    def hear(self, user, order, week):
        if isinstance(order, Hold):
            self.holding.add(user)
            self.until.pop(user, None)
        elif isinstance(order, StandBy | Fly | WaitWeeks):
            self.holding.discard(user)
            self.until[user] = week + getattr(order, "weeks", FOREVER)

    def check(self, before, after, events):
        harms = [(e.week, s.fleet, harm) for e in events for s, harm in e.harms.items()]
        for own in (own for own in before.fleets.values() if own.captains):
            user = before.members[own.captains[0]]
            if after.week > before.week:
                self.weeks_checked += 1
                assert user not in self.holding
                if after.week > self.until.get(user, 0):
                    assert not has_rivals(before)
                    self.check_untouched(own, before, after)
                # Once it is hurt, no further week is spent without a new answer.
                hurt = [
                    w for w, key, harm in harms if key == own.id and harm >= HarmSeverity.DAMAGED
                ]
                assert all(week == after.week for week in hurt)
        for _, key, harm in harms:
            if (
                harm >= HarmSeverity.DAMAGED
                and key in before.fleets
                and before.fleets[key].captains
            ):
                self.until.pop(before.members[before.fleets[key].captains[0]], None)

    @staticmethod
    def check_untouched(own, before, after):
        assert (before.places[own.place].name, own.under_way) == ("Halcyon", False)
        assert (after.fleets[own.id].at, after.fleets[own.id].ships) == (own.at, own.ships)
        for old, new in zip(before.ships_of(own), after.ships_of(own), strict=True):
            assert new.condition.severity <= old.condition.severity
            assert (new.stores or 0) >= (old.stores or 0)


@pytest.mark.parametrize("is_friendly", [False, True])
@pytest.mark.parametrize("seed", range(12))
async def test_no_fleet_loses_anything_in_a_week_that_was_not_agreed_to(seed, is_friendly):
    pick, consent = random.Random(seed), Consent()
    state = campaign(pick, is_friendly=is_friendly)
    for _ in range(STEPS):
        caller = Caller(user=pick.choice(CAPTAINS), guild=1, channel=1)
        viewer, tx, order = caller.viewer_in(state), Transaction(state, pick), None
        if state.bookkeeping.week_due:  # Everyone got ready while a battle was open.
            rule = partial(timekeeping.next_chore(state)[1], tx, NOW)
        elif state.is_mid_encounter and pick.random() < 0.3:
            rule = partial(waiting.take_default, tx, waiting.awaited(state)[0])
        else:
            order = any_order(state, pick)
            rule = partial(carry_out, order, Request(tx, caller, View(0, state, viewer)))
        with suppress(Refusal):
            play_out(tx, rule)
            timekeeping.keep_time(tx, state, NOW, viewer)
            tx.update_bookkeeping(reminder_due=None)
            consent.hear(caller.user, order, state.week)
            consent.check(state, tx.finish(), tx.events)
            state = tx.state
    assert consent.weeks_checked
