"""The table's clock: weeks pass when every captain is ready."""

from itertools import takewhile

from rules.campaign.time import readiness
from rules.campaign.time.week import run_weeks
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Viewer, everyone
from rules.errors import NotAllowed, Settled
from rules.events.campaign.travel import WeeksPassed
from rules.events.clock import CaptainReady, ClockHeld
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.model.settings import Clock


def captained_by(state: Campaign, viewer: Viewer) -> list[Fleet]:
    return [fleet for fleet in state.fleets.values() if viewer.member in fleet.captains]


def may_ask(state: Campaign, viewer: Viewer) -> bool:
    return viewer.is_gm or state.rules.clock is Clock.TABLE


def is_asked(state: Campaign) -> bool:
    """Whether someone waits for the others. Among rivals, that must not depend on a course."""
    if state.rules.clock is not Clock.TABLE:
        return False
    return bool(readiness.weeks_asked(state)) or readiness.is_secret(state)


def weeks_agreed(state: Campaign) -> int:
    """How many weeks may pass now with every captain's leave."""
    if state.rules.clock is not Clock.TABLE or state.is_mid_encounter:
        return 0
    return 0 if readiness.unready(state) else readiness.weeks_asked(state)


def ask(tx: Transaction, viewer: Viewer, weeks: int) -> None:
    """Be ready for up to so many weeks. A GM who is not playing a captain just moves time."""
    state = tx.state
    if viewer.is_gm and not (state.rules.clock is Clock.TABLE and captained_by(state, viewer)):
        run_weeks(tx, weeks)
    else:
        _be_ready(tx, viewer, weeks)


def stand_by(tx: Transaction, viewer: Viewer) -> None:
    """Be ready for any span, run after run, until something happens to one's fleets."""
    _be_ready(tx, viewer, 0)


def _be_ready(tx: Transaction, viewer: Viewer, weeks: int) -> None:
    state, member = tx.state, _captain(tx.state, viewer)
    readiness.ask_again(tx, readiness.affected(state, tx.events))
    before = readiness.fleets_of(state, member)
    for fleet in before:
        others = tuple(holder for holder in fleet.held_by if holder != member)
        is_shared = len(fleet.captains) > 1
        spans = filter(None, (weeks, fleet.ready_weeks if is_shared else 0))
        tx.update(
            fleet,
            ready_weeks=min(spans, default=0),
            standing_by=not weeks,
            stood_by=fleet.stood_by or not weeks,
            holding_clock=bool(others),
            held_by=others,
        )
    if agreed := weeks_agreed(state):
        run_weeks(tx, agreed)
    elif tx.events or before != readiness.fleets_of(state, member):
        if readiness.is_secret(state) and not tx.events:  # So that they get their own roll call.
            tx.note(viewer.factions, f"{before[0].name} {'is ready' if weeks else 'stands by'}")
        tx.tell(everyone(state), CaptainReady())
    else:
        raise Settled("You are ready already. /status shows who the clock is waiting for.")


def hold(tx: Transaction, viewer: Viewer) -> None:
    member = _captain(tx.state, viewer)
    own = captained_by(tx.state, viewer)
    if all(fleet.holding_clock and member in fleet.held_by for fleet in own):
        raise Settled("You are holding the clock already. Fly on, Stand by or /wait lets it go.")
    for fleet in readiness.fleets_of(tx.state, member):
        # The span that a co-captain has asked for still stands when the hold is lifted.
        span = fleet.ready_weeks if len(fleet.captains) > 1 else 0
        tx.update(fleet, ready_weeks=span, standing_by=False)
    for fleet in own:
        tx.update(fleet, holding_clock=True, held_by=tuple(sorted({*fleet.held_by, member})))
    tx.tell(everyone(tx.state), ClockHeld())


def how_time_moves(state: Campaign) -> str:
    """Where that is not up to the captains."""
    if state.rules.clock is Clock.GM:
        return "In this campaign only the GM moves time."
    return f"In this campaign a week passes on {state.week_schedule}."


def _captain(state: Campaign, viewer: Viewer) -> int:
    if state.rules.clock is not Clock.TABLE:
        raise NotAllowed(how_time_moves(state))
    if viewer.member is None or not captained_by(state, viewer):
        raise NotAllowed("Only a captain can move or hold the clock. Use /fleet claim.")
    return viewer.member


def end_outdated_readiness(tx: Transaction, before: Campaign) -> None:
    """After any action, ask again each captain whose fleet it touched, moved or handed over."""
    state = tx.state
    ready = [fleet for fleet in state.fleets.values() if fleet.is_ready]
    if not ready:
        return
    # What came before an answer or a run of weeks has been taken into account already.
    newest_first = reversed(tx.events)
    unanswered = [*takewhile(lambda e: not isinstance(e, CaptainReady | WeeksPassed), newest_first)]
    touched = readiness.affected(state, unanswered)
    if len(unanswered) == len(tx.events):
        for fleet in ready:
            old = before.fleets.get(fleet.id, fleet)
            if old.at != fleet.at or not {*fleet.captains} <= {*old.captains}:
                touched.add(fleet.id)
    readiness.ask_again(tx, touched)
    # Rivals must not see a name go from ready to awaited for a reason that is hidden from them.
    if not touched <= readiness.affected(state, (event for event in unanswered if event.public)):
        for fleet in ready:
            if fleet.id in touched:
                tx.update(state.fleets[fleet.id], stood_by=True)
