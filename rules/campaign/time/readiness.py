"""Which fleets are ready for weeks to pass, and what ends that."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from rules.campaign.forces.contact import (
    circumstances,
    in_contact_with,
    is_beside_enemy,
    is_flagged,
)
from rules.campaign.forces.seats import captains_by_faction
from rules.campaign.logistics.stores import in_port
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Viewer, has_rivals, insiders
from rules.events.base import Event, Rank, Subject
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import Fleet

LONGEST_RUN = 52


def answering_for(state: Campaign) -> dict[int, tuple[int, ...]]:
    """Who answers the clock for each fleet: its captains or, with none, any of its faction's."""
    captains = captains_by_faction(state)
    return {
        fleet.id: fleet.captains or captains[fleet.faction]
        for fleet in state.fleets.values()
        if fleet.faction in captains
    }


def fleets_of(state: Campaign, member: int | None) -> list[Fleet]:
    return [state.fleets[key] for key, who in answering_for(state).items() if member in who]


def holders(fleet: Fleet) -> tuple[int, ...]:
    """Who holds the clock for it. If an older save does not say, any of its captains may lift."""
    return (fleet.held_by or fleet.captains) if fleet.holding_clock else ()


def is_safe(state: Campaign, fleet: Fleet) -> bool:
    """It lies in a friendly port with no enemy, and has had no fight there this week."""
    return (
        in_port(state, fleet)
        and not (fleet.under_way or is_flagged(state, Flag.FOUGHT, fleet.ships))
        and not is_beside_enemy(state, fleet)
    )


def unready(state: Campaign) -> tuple[int, ...]:
    """The captains that the clock would wait for, in an order that says nothing of their fleets.

    Rivals are asked even in port, or the list would tell each of them who is at home.
    """
    asks_everyone = has_rivals(state)
    late: list[int] = []
    for key, captains in answering_for(state).items():
        fleet = state.fleets[key]
        if held := holders(fleet):
            late += held
        elif not fleet.is_ready and (asks_everyone or not is_safe(state, fleet)):
            late += captains
    return tuple(sorted({*late}))


def is_secret(state: Campaign) -> bool:
    """Whether rivals are kept from seeing one another's answers.

    Otherwise a captain who stood by and is asked again would be seen to have had news.
    """
    fleets = state.fleets.values()
    return any(fleet.standing_by or fleet.stood_by for fleet in fleets) and has_rivals(state)


def kept_from(state: Campaign, viewer: Viewer) -> frozenset[int]:
    """The captains whose answers this viewer may not see."""
    fleets = state.fleets.values() if is_secret(state) else ()
    foreign = (fleet for fleet in fleets if not viewer.is_among(insiders(state, fleet.faction)))
    return frozenset(captain for fleet in foreign for captain in fleet.captains) - {viewer.member}


class RollCall(NamedTuple):
    """What a viewer may know of the captains' answers: no span, and no reason."""

    ready: tuple[int, ...]
    unready: tuple[int, ...]
    holding: tuple[int, ...]  # Everyone sees a hold.
    unshown: tuple[int, ...]  # These are neither in `ready` nor in `unready`.


def roll_call(state: Campaign, viewer: Viewer) -> RollCall:
    fleets, late, unshown = state.fleets.values(), {*unready(state)}, kept_from(state, viewer)
    captains = {captain for fleet in fleets for captain in fleet.captains}
    return RollCall(
        ready=tuple(sorted(captains - late - unshown)),
        unready=tuple(sorted(late - unshown)),
        holding=tuple(sorted({member for fleet in fleets for member in holders(fleet)})),
        unshown=tuple(sorted(unshown)),
    )


def weeks_asked(state: Campaign) -> int:
    """The shortest span that anyone wants. To stand by is to want time only while under way."""
    fleets = state.fleets.values()
    is_flying = any(fleet.standing_by and fleet.under_way for fleet in fleets)
    spans = (fleet.ready_weeks for fleet in fleets if fleet.ready_weeks)
    return min(spans, default=LONGEST_RUN if is_flying else 0)


def affected(state: Campaign, events: Iterable[Event]) -> set[int]:
    """The player fleets that these events happen to, or beside, as far as their crews know."""
    found: set[int] = set()
    searched: set[Hashable] = set()
    for event in events:
        if not (event.seen_by and (event.rank >= Rank.HEADLINE or event.harms or event.encounter)):
            continue
        for subject in event.subjects:
            # A course or an arrival only names a place. A landing happens to it.
            if subject.id in state.places and not event.encounter:
                continue
            named = state.fleets.get(subject.fleet or 0)
            fleets = [named] if named else []
            if (search := (_search(state, subject, named), event.seen_by)) not in searched:
                searched.add(search)
                fleets += _around(state, subject, named)
            found |= {fleet.id for fleet in fleets if fleet.faction in event.seen_by}
    return found


def _search(state: Campaign, subject: Subject, named: Fleet | None) -> Hashable:
    """All that `_around` depends on."""
    return (circumstances(state, named), named.revealed, named.at) if named else subject.faction


def _around(state: Campaign, subject: Subject, named: Fleet | None) -> Iterator[Fleet]:
    if named is None:  # A wreck, a world or a lost fleet.
        yield from state.fleets_of(subject.faction or 0)
        return
    yield from (f for f in in_contact_with(state, named) if f.faction != named.faction)
    if named.revealed and state.is_npc(named):  # The GM has made it the whole system's business.
        system, fleets = state.system_of(named).id, state.fleets.values()
        strangers = (f for f in fleets if not state.friendly(f.faction, named.faction))
        yield from (fleet for fleet in strangers if state.system_of(fleet).id == system)


def ask_again(tx: Transaction, fleets: set[int]) -> None:
    """End the readiness of these fleets' captains, for every fleet that they answer for."""
    answering = answering_for(tx.state) if fleets else {}
    captains = {captain for key in fleets for captain in answering.get(key, ())}
    for key, who in answering.items():
        fleet = tx.state.fleets[key]
        if fleet.is_ready and not captains.isdisjoint(who):
            tx.update(fleet, ready_weeks=0, standing_by=False)
