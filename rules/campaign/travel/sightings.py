"""Noticing new contacts and chances, and what NPC fleets do about them."""

from collections.abc import Hashable, Iterator
from itertools import product

from rules.campaign.battle import standoff
from rules.campaign.battle.retreat import is_steady
from rules.campaign.forces.contact import (
    circumstances,
    could_intercept,
    gatherings,
    grouped,
    in_contact,
    in_contact_with,
    is_away,
)
from rules.campaign.sector import routes
from rules.campaign.transaction import Transaction
from rules.campaign.travel import interception
from rules.campaign.visibility import Audience, insiders, watchers
from rules.events.base import Subject
from rules.events.campaign.contact import FleetsMet, InterceptionPossible, Sighting
from rules.model.campaign import Campaign
from rules.model.forces import Fleet, Stance
from rules.model.play import Choice, Flag
from rules.wording import count

CHASES_A_WEEK = 3  # For each NPC fleet. Otherwise a crowd would roll for every pair in it.


def announce_new(tx: Transaction, before: Campaign) -> None:
    """Tell each player faction of every fleet that it has met since, or could now intercept."""
    state = tx.state
    pairs: set[tuple[int, int]] = set()
    known: set[tuple[int, int]] = set()  # A faction, and a fleet that it has been told of.
    named: set[int] = set()
    for fleet, other, is_contact in _new_sightings(state, before):
        is_news = (fleet.faction, other.id) not in known or not (is_contact or fleet.id in named)
        if is_news and (other.id, fleet.id) not in pairs:
            pairs.add((fleet.id, other.id))
            known.add((fleet.faction, other.id))
            named.add(fleet.id)
            crews = insiders(state, fleet.faction) | insiders(state, other.faction)
            told = crews | watchers(state, fleet, other)
            tx.tell(
                told,
                _met(state, fleet, other) if is_contact else _chance(state, fleet, other, told),
            )


def _new_sightings(state: Campaign, before: Campaign) -> Iterator[tuple[Fleet, Fleet, bool]]:
    """A player fleet and another, with whether they are in contact or only could be.

    Of two groups that have fared alike, it gives enough pairs to name every fleet.
    """

    def history(fleet: Fleet) -> Hashable:
        old = before.fleets.get(fleet.id)
        return circumstances(state, fleet), old and circumstances(before, old)

    for crowd in gatherings(state):
        if all(map(state.is_npc, crowd)):
            continue
        groups = grouped(crowd, history)
        for ours, theirs in product([g for g in groups if not state.is_npc(g[0])], groups):
            fleet, others = ours[0], theirs[1:] if theirs is ours else theirs
            if others and _is_new(state, before, fleet, others[0]):
                is_contact = in_contact(state, fleet, others[0])
                yield from ((fleet, other, is_contact) for other in others)
                if theirs is not ours:
                    yield from ((each, others[0], is_contact) for each in ours[1:])


def _is_new(state: Campaign, before: Campaign, fleet: Fleet, other: Fleet) -> bool:
    old = [before.fleets[key] for key in (fleet.id, other.id) if key in before.fleets]
    was_contact = len(old) > 1 and in_contact(before, *old)
    if in_contact(state, fleet, other):
        return fleet.faction != other.faction and not was_contact
    if was_contact:  # A chase from one place is news. Friends who have set out together are not.
        return not interception.is_meeting(state, fleet, other)
    return not (len(old) > 1 and could_intercept(before, *old))


def _met(state: Campaign, fleet: Fleet, other: Fleet) -> Sighting:
    is_rival = not (state.is_npc(other) or state.friendly(fleet.faction, other.faction))
    size = count(len(state.active_ships(fleet)), "ship")
    return FleetsMet(
        first=f"{state.factions[fleet.faction].name}, {size}" if is_rival else "",
        fleet=Subject.of(fleet),
        other=Subject.of(other),
        faction=Subject.of(state.factions[other.faction]),
        ships=len(state.active_ships(other)),
        where=routes.describe(state, fleet.at),
        is_friendly=state.friendly(fleet.faction, other.faction),
    )


def _chance(state: Campaign, fleet: Fleet, other: Fleet, told: Audience) -> Sighting:
    return InterceptionPossible(
        fleet=Subject.of(fleet),
        other=Subject.of(other),
        is_friendly=interception.is_meeting(state, fleet, other),
        chance=float(interception.chance_as_told(state, fleet, other, told)),
    )


def provoke(tx: Transaction) -> None:
    """Let free NPC fleets with the attack stance strike at free enemies."""
    state = tx.state
    for crowd in list(gatherings(state)):
        hunt = _Hunt(tx, crowd)
        for fleet in crowd:
            if fleet.stance is Stance.ATTACK and state.is_npc(fleet):
                hunt.lead_with(fleet.id)


class _Hunt:
    """In one gathering. It remembers what came to nothing, so that no hunter looks there again."""

    def __init__(self, tx: Transaction, crowd: list[Fleet]) -> None:
        self._tx, self._state, self._crowd = tx, tx.state, crowd
        self._fruitless: set[Hashable] = set()  # Circumstances in which nobody can be attacked.
        self._quarries: dict[int, list[int]] = {}  # What is left to chase, for each faction.

    def lead_with(self, key: int) -> None:
        self._attack(key)
        if not (hunter := self._ready(key)) or not hunter.at.in_deep_space:
            return
        if hunter.faction not in self._quarries:
            hostile = self._state.factions[hunter.faction].hostile
            self._quarries[hunter.faction] = [f.id for f in self._crowd if f.faction in hostile]
        quarries, at = self._quarries[hunter.faction], 0
        while at < len(quarries) and (hunter := self._ready(key)) and self._may_chase(hunter):
            if not (quarry := self._at_large(quarries[at], hunter.faction)):
                del quarries[at]
                continue
            at += 1
            if interception.is_open(self._state, hunter, quarry):
                self._tx.encounter = None
                if interception.attempt(self._tx, hunter, quarry):
                    self._attack(key)

    def _attack(self, key: int) -> None:
        state = self._state
        if not (hunter := self._ready(key)):
            return
        if (situation := circumstances(state, hunter)) in self._fruitless:
            return
        refused: set[Hashable] = set()
        for other in in_contact_with(state, hunter):
            if not (state.hostile(hunter.faction, other.faction) and self._free(other.id)):
                continue
            if (theirs := circumstances(state, quarry := state.fleets[other.id])) in refused:
                continue
            if not standoff.may_attack(state, hunter, quarry):
                refused.add(theirs)
                continue
            self._tx.encounter = None
            standoff.challenge(self._tx, hunter, quarry, choice=Choice.FIGHT)
            self._fruitless.clear()
            refused.clear()
            if not (hunter := self._ready(key)):
                return
        self._fruitless.add(situation)

    def _free(self, key: int) -> Fleet | None:
        """As it is now, if it is still there and in no encounter."""
        state, fleet = self._state, self._state.fleets.get(key)
        return fleet if fleet and not (state.encounter_of(fleet) or is_away(state, fleet)) else None

    def _ready(self, key: int) -> Fleet | None:
        return fleet if (fleet := self._free(key)) and is_steady(self._state, fleet) else None

    def _at_large(self, key: int, faction: int) -> Fleet | None:
        """Catching one that the faction has caught already could lead to no second battle."""
        if not (quarry := self._free(key)):
            return None
        is_caught = any(f.faction == faction for f in in_contact_with(self._state, quarry))
        return None if is_caught else quarry

    def _may_chase(self, hunter: Fleet) -> bool:
        chases = [flag for flag in self._state.flags_on(hunter.ships) if flag.kind is Flag.CHASED]
        return sum(not flag.ships.isdisjoint(hunter.ships) for flag in chases) < CHASES_A_WEEK
