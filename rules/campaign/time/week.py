"""The week, and runs of them."""

from rules.campaign.battle import npc_attacks
from rules.campaign.changes import incidents
from rules.campaign.characters.fitness import heal_one_week
from rules.campaign.landing.defences import make_munitions
from rules.campaign.logistics import crews, refits, repairs, stores
from rules.campaign.time import readiness
from rules.campaign.time.readiness import LONGEST_RUN
from rules.campaign.transaction import Transaction
from rules.campaign.travel import flight, sightings, voyages, warp
from rules.campaign.visibility import everyone
from rules.errors import Refusal
from rules.events.campaign.travel import WeeksPassed
from rules.model.campaign import Campaign
from rules.model.forces import Fleet


def require_calm(state: Campaign) -> None:
    if state.is_mid_encounter:
        raise Refusal("A battle or landing is open, and must be settled first. See /status.")


def run_weeks(tx: Transaction, weeks: int) -> None:
    """Pass up to so many weeks, stopping at the first that brings news for a player fleet."""
    state = tx.state
    require_calm(state)
    first, tx.encounter = state.week, None
    for fleet in [f for f in state.fleets.values() if f.stood_by != f.standing_by]:
        tx.update(fleet, stood_by=fleet.standing_by)
    for _ in range(min(weeks, LONGEST_RUN)):
        told, fleets = len(tx.events), [f.id for f in state.fleets.values() if not state.is_npc(f)]
        _pass_week(tx)
        affected = readiness.affected(state, tx.events[told:])
        readiness.ask_again(tx, affected)
        if affected or state.is_mid_encounter or any(key not in state.fleets for key in fleets):
            break
    for fleet in [f for f in state.fleets.values() if f.ready_weeks or f.holding_clock]:
        tx.update(fleet, ready_weeks=0, holding_clock=False, held_by=())
    tx.tell(everyone(state), WeeksPassed(weeks=state.week - first))


def _pass_week(tx: Transaction) -> None:
    state = tx.state
    before = state.copy()
    week = state.week + 1
    tx.update_header(marks=tuple(flag for flag in state.header.marks if flag.until >= week))
    told = len(tx.events)
    voyages.carry_on(tx)  # Dated by the week that is ending, as a captain's own order would be.
    tx.update_header(week=week)
    # Players first, so that a result stated for "the next roll" is theirs.
    moving = [fleet for fleet in state.fleets.values() if fleet.course or fleet.warp_weeks]
    in_warp = {fleet.id for fleet in moving if fleet.warp_weeks}
    arriving = [fleet.id for fleet in sorted(moving, key=state.is_npc) if _move(tx, fleet)]
    flight.make_stops(tx, arriving)
    refits.work_one_week(tx)
    incidents.pass_one_week(tx, in_warp, tx.events[told:])
    sightings.announce_new(tx, before)
    repairs.repair_one_week(tx)
    crews.mend_one_week(tx)
    heal_one_week(tx)
    make_munitions(tx)
    stores.use_one_week(tx)
    npc_attacks.launch_all(tx)
    tx.encounter = None


def _move(tx: Transaction, fleet: Fleet) -> bool:
    """Tell whether it has reached its next stop."""
    if crews.loses_the_week(tx, fleet):
        return False
    return warp.pass_one_week(tx, fleet) if fleet.warp_weeks else flight.fly_one_week(tx, fleet)
