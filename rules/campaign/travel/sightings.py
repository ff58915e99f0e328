"""Telling players of the fleets that they have met, or could intercept."""

from collections.abc import Hashable, Iterator
from itertools import product

from rules.campaign.forces.contact import (
    circumstances,
    could_intercept,
    gatherings,
    grouped,
    in_contact,
)
from rules.campaign.sector import routes
from rules.campaign.transaction import Transaction
from rules.campaign.travel import interception
from rules.campaign.visibility import Audience, insiders, watchers
from rules.events.base import Subject
from rules.events.campaign.contact import FleetsMet, InterceptionPossible, Sighting
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.wording import count


def announce_new(tx: Transaction, before: Campaign) -> None:
    """Tell each player faction of every fleet that it has met since, or could now intercept."""
    state = tx.state
    pairs: set[tuple[int, int]] = set()
    known: set[tuple[int, int]] = set()  # A faction, and a fleet that it has been told of.
    named: set[int] = set()
    for fleet, other, is_contact in _new_sightings(state, before):
        if other.route and state.is_npc(other) and state.friendly(fleet.faction, other.faction):
            continue  # An ally's patrol would stop the clock on every round that it made.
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
