"""The quick ways with crowds, against the plain ones, and what a crowd may not do to the clock."""

import random
from fractions import Fraction
from itertools import permutations
from math import comb

import pytest

from rules.campaign import odds
from rules.campaign.battle import npc_attacks
from rules.campaign.forces import contact
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import sightings
from rules.campaign.visibility import watchers_of_each
from rules.events.campaign.contact import InterceptionTried, Sighting
from rules.model.campaign import LIMITS
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.model.rows import Rows
from tests.world import Game, fleet

RIVALS = [{"name": name, "player": True} for name in ("Varro", "Maw", "Guild")]
SPOTS = [
    {"at": "Gate"},
    {"at": "Shroud"},
    *({"at": "Gate", "toward": to, "covered": n} for to in ("Halcyon", "Shroud") for n in (1, 2)),
    {"at": "Shroud", "toward": "Halcyon", "covered": 1},
]


def scattered(pick):
    names = [each["name"] for each in RIVALS]
    fleets = (fleet(f"F{n}", pick.choice(names), ships=2, **pick.choice(SPOTS)) for n in range(9))
    game = Game(*fleets, factions=RIVALS)
    for _ in range(4):
        ships = contact.ship_ids(*pick.sample([*game.state.fleets.values()], 2))
        kind = pick.choice([Flag.MET, Flag.MET, Flag.EVADED])
        game.flag(kind, ships, ships if kind is Flag.MET else frozenset())
    return game


def reach(state, one, other):
    return contact.in_contact(state, one, other), contact.could_intercept(state, one, other)


@pytest.mark.parametrize("seed", range(20))
def test_contact_watchers_and_sightings_are_those_of_every_pair(seed):
    game = scattered(pick := random.Random(seed))
    state, before = game.state, game.state.copy()
    watchers_of_each(state, state.fleets.values())  # So that the indexes must follow the moves.
    for one, other in zip(*(pick.sample([*state.fleets.values()], 3) for _ in "ab"), strict=True):
        game.update(one, at=other.at)
    fleets = [*state.fleets.values()]
    watchers = watchers_of_each(state, fleets)
    for one in fleets:
        near = [f for f in fleets if f is one or contact.in_contact(state, one, f)]
        assert contact.in_contact_with(state, one) == near
        seeing = {f.faction for f in fleets if any(reach(state, f, one))}
        assert watchers[one.id] - {0} == seeing | {one.faction}

    sightings.announce_new(game, before)
    told = [(e.fleet, e.other) for e in game.events if isinstance(e, Sighting)]
    known = {(a.faction, b.id) for pair in told for a, b in (pair, pair[::-1])}
    for one, other in permutations(fleets, 2):
        was = reach(before, before.fleets[one.id], before.fleets[other.id])
        is_level = one.at == other.at or contact.could_intercept(state, one, other)
        if one.faction != other.faction and is_level and any(reach(state, one, other)) > any(was):
            assert (one.faction, other.id) in known
    for pair in told:
        now, then = ([each.fleets[named.id] for named in pair] for each in (state, before))
        assert reach(state, *now) != reach(before, *then)


def test_an_index_follows_every_kind_of_change():
    def letters(word):
        return word

    rows = Rows({1: "ab", 2: "bc"})
    for change in (
        lambda: rows.__setitem__(1, "cc"),
        lambda: rows.__delitem__(1),
        lambda: rows.update({3: "c"}),
        lambda: rows.pop(2),
        rows.clear,
    ):
        rows.find(letters, "c"), rows.derived(len)
        change()
        assert rows.find(letters, "c") == [word for word in rows.values() if "c" in word]
        assert rows.derived(len) == len(rows)


def test_an_npc_fleet_tries_three_interceptions_a_week():
    leg = {"at": "Gate", "toward": "Halcyon", "covered": 2}
    quarries = (fleet(f"Q{n}", navigate=10, **leg) for n in range(5))
    game = Game(fleet("Hunter", "Maw", stance="attack", navigate=-10, **leg), *quarries)
    game.rolls(*[3] * 6)
    npc_attacks.launch_all(game)
    npc_attacks.launch_all(game)
    assert sum(isinstance(event, InterceptionTried) for event in game.events) == 3


def test_a_rebuilt_wreck_waits_for_room_and_the_week_passes(monkeypatch):
    hulk = {"name": "Hulk", "faction": "Varro", "at": "Halcyon", "condition": "salvage"}
    game = Game(fleet("Flotilla"), wrecks=[hulk | {"repair_weeks": 1}])
    with monkeypatch.context() as patch:
        patch.setitem(LIMITS, Fleet, 1)
        run_weeks(game, 1)
    assert (game.state.week, len(game.state.wrecks)) == (1, 1)
    run_weeks(game, 1)
    assert [each.name for each in game.state.fleets.values()] == ["Flotilla", "Hulk"]


@pytest.mark.parametrize("length", [1, 2, 7, 30])
@pytest.mark.parametrize("percent", [1, 17, 50, 90, 99])
def test_the_week_by_which_a_journey_is_likely_over_is_the_exact_one(length, percent):
    def is_likely(weeks):
        late = (
            comb(weeks, k) * percent**k * (100 - percent) ** (weeks - k)
            for k in range(min(length, weeks + 1))
        )
        return 10 * sum(late) <= 100**weeks

    weeks = odds.journey(length, Fraction(percent, 100)).likely_by
    assert (is_likely(weeks - 1), is_likely(weeks)) == (False, True)
