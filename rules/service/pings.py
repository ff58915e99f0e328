"""Pinging whoever an action has touched: once, and only where its result is told."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.forces import seats
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY, Audience, Viewer, everyone
from rules.events.base import Aside, Event, HarmSeverity, Subject
from rules.events.campaign.travel import Arrived
from rules.events.tactical.turns import TacticalBattleEnded
from rules.model.campaign import Campaign
from rules.model.settings import Clock


class _Touch(NamedTuple):
    event: Event
    subject: Subject
    severity: HarmSeverity


def ping_the_touched(tx: Transaction, before: Campaign, actor: Viewer | None) -> None:
    """Whoever has just acted is here already, and their co-captains hear only of damage."""
    here = actor.member if actor else None
    worst: dict[int, _Touch] = {}
    touches = sorted(_touches(tx, before), key=lambda touch: (touch.severity, touch.event.public))
    for touch in touches:
        captains = _captains(tx.state, before, touch.subject)
        if here not in captains or touch.severity >= HarmSeverity.DAMAGED:
            worst |= {member: touch for member in captains if member != here}
    pings = [event for event in tx.events if event.pings]
    told: dict[tuple[Audience, int | None], list[int]] = {}
    for member, (event, subject, _) in worst.items():
        if not any(member in ping.members and _leads_to(ping, event) for ping in pings):
            audience = everyone(tx.state) if event.public else GM_ONLY | {subject.faction or 0}
            told.setdefault((audience, event.encounter), []).append(member)
    for (audience, tx.encounter), members in told.items():
        ping = Aside(text="This concerns you", members=tuple(members), pings=True)
        tx.tell(audience, ping)


def _touches(tx: Transaction, before: Campaign) -> Iterator[_Touch]:
    """Harm that a player faction knows of, and the end of an encounter that it was in."""
    state, players = tx.state, tx.state.player_factions
    is_scheduled = state.rules.clock is Clock.SCHEDULED
    ended = {key: each for key, each in before.encounters.items() if key not in state.encounters}
    for event in tx.events:
        # Its captains are pinged for their decisions and for its end, and not for every shot.
        if event.encounter in state.battles:
            continue
        harms = event.harms
        # A schedule asks nobody, so a captain who is not told would lie idle for weeks.
        if isinstance(event, Arrived) and not event.is_passing and is_scheduled:
            harms = {event.fleet: HarmSeverity.MET}
        if encounter := ended.get(event.encounter or 0):
            fleets = Subject.each(before.fleets_in(encounter))
            named = {subject.faction for subject in event.subjects}
            is_for_all = isinstance(event, TacticalBattleEnded)
            harms = {
                f: HarmSeverity.MET for f in fleets if is_for_all or f.faction in named
            } | harms
        for subject, severity in harms.items():
            if subject.faction in players and (event.public or subject.faction in event.seen_by):
                yield _Touch(event, subject, severity)


def _captains(state: Campaign, before: Campaign, subject: Subject) -> tuple[int, ...]:
    """The fleet may be gone by now. A place, or a fleet with no captain, is its leaders'."""
    fleet = state.fleets.get(subject.fleet or 0) or before.fleets.get(subject.fleet or 0)
    if fleet and fleet.captains and fleet.faction == subject.faction:
        return fleet.captains
    return seats.leaders(state, subject.faction or 0)


def _leads_to(ping: Event, event: Event) -> bool:
    """Whether following a ping brings someone to the event. A public one shows no secret."""
    return event.public or not ping.public
