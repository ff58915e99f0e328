"""C4: the week, and runs of them."""

from rules.campaign import crews, encounters, repairs, stores, travel, warp
from rules.campaign.defences import make_munitions
from rules.campaign.sight import everyone
from rules.campaign.standoff import require_calm
from rules.campaign.turn import Turn
from rules.model.events import Rank
from rules.wording import count

LONGEST_RUN = 52


def run_weeks(turn: Turn, weeks: int) -> None:
    """Pass up to so many weeks, stopping at the first in which the players see news."""
    state = turn.state
    require_calm(state)
    first = state.week
    for _ in range(min(weeks, LONGEST_RUN)):
        told = len(turn.events)
        _pass_week(turn)
        news = (e for e in turn.events[told:] if e.rank >= Rank.HEADLINE)
        if state.is_mid_encounter or any(event.public or event.seen_by for event in news):
            break
    for fleet in [f for f in state.fleets.values() if f.ready_weeks or f.holding_clock]:
        turn.update(fleet, ready_weeks=0, holding_clock=False)
    passed = state.week - first
    text = f"{count(passed, 'week')} {'passes' if passed == 1 else 'pass'}: it is week {state.week}"
    turn.tell(everyone(state), "time", text, rank=Rank.NEWS)


def _pass_week(turn: Turn) -> None:
    state = turn.state
    before = encounters.sightings(state)
    week = state.week + 1
    turn.set(week=week, marks=tuple(mark for mark in state.header.marks if mark.until >= week))
    # Players first, so that a result stated for "the next roll" is theirs.
    moving = [fleet for fleet in state.fleets.values() if fleet.course or fleet.warp_weeks]
    arriving = [
        fleet.id
        for fleet in sorted(moving, key=state.is_npc)
        if not crews.loses_the_week(turn, fleet)
        and (warp.pass_one_week if fleet.warp_weeks else travel.fly_one_week)(turn, fleet)
    ]
    travel.make_stops(turn, arriving)
    encounters.announce_new(turn, before)
    repairs.repair_one_week(turn)
    crews.mend_one_week(turn)
    make_munitions(turn)
    stores.use_one_week(turn)
    encounters.provoke(turn)
