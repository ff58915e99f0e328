"""What happens in real time: reminders, the scheduled clock, nudges and deadlines."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from rules.campaign import waiting
from rules.campaign.sight import THE_TABLE, Viewer, everyone
from rules.campaign.turn import Turn
from rules.campaign.week import run_weeks
from rules.model.campaign import Campaign
from rules.model.events import Rank
from rules.model.settings import Clock, Schedule
from rules.service.reminders import remind
from rules.service.view import View

KEPT_AFTER_END = timedelta(days=30)

Chore = Callable[[Turn, datetime], None]


def next_chore(state: Campaign) -> tuple[datetime, Chore] | None:
    desk, rules = state.desk, state.rules
    chores: list[tuple[datetime, Chore]] = []
    if due := desk.reminder_due:
        chores.append((due, partial(remind, due)))
    if desk.week_due:
        chores.append((desk.week_due, _pass_scheduled_week))
    if desk.waiting_since and rules.nudge_hours and not desk.nudged:
        chores.append((desk.waiting_since + timedelta(hours=rules.nudge_hours), _nudge))
    if desk.waiting_since and rules.deadline_hours:
        chores.append(
            (desk.waiting_since + timedelta(hours=rules.deadline_hours), _enforce_deadline)
        )
    return min(chores, key=lambda chore: chore[0], default=None)


def wake_at(state: Campaign) -> float | None:
    if state.desk.ended_at:
        return (state.desk.ended_at + KEPT_AFTER_END).timestamp()
    chore = next_chore(state)
    return chore[0].timestamp() if chore else None


def keep_time(turn: Turn, before: Campaign | None, now: datetime, actor: Viewer | None) -> None:
    """After any change, undo and import included, set the timers to match."""
    state, desk = turn.state, turn.state.desk
    reminder_due, week_due = desk.reminder_due, desk.week_due
    schedule = _reminder_schedule(state)
    # A paused reminder has no due time, and play gives it one.
    if not before or schedule != _reminder_schedule(before) or (actor and not reminder_due):
        reminder_due = schedule.next_after(now) if schedule else None
    schedule = _week_schedule(state)
    if not before or schedule != _week_schedule(before) or not week_due:
        week_due = schedule.next_after(now) if schedule else None
    turn.note(
        reminder_due=reminder_due, week_due=week_due, played_at=now if actor else desk.played_at
    )

    wait = waiting.awaited(state)
    if (key := wait.key if wait else "") != desk.waiting_for:
        turn.note(waiting_for=key, waiting_since=now if wait else None, nudged=False)
        if wait and (absent := _absent(state, actor, wait)):
            _ping(turn, "Waiting for", members=absent)
    elif wait and before and _deadline_hours(state) != _deadline_hours(before):
        turn.note(waiting_since=now)  # A new deadline must not have passed already.


def _deadline_hours(state: Campaign) -> int:
    return 0 if state.desk.ended_at else state.rules.deadline_hours


def _absent(state: Campaign, actor: Viewer | None, wait: waiting.Wait) -> tuple[int, ...]:
    """Those to ping. Whoever has just acted is here already."""
    if actor is None:
        return wait.members
    others = tuple(member for member in wait.members if member != actor.member)
    is_here = others != wait.members or (actor.is_gm and wait.members == state.desk.gms)
    return others if wait.needs_each or not is_here else ()


def _reminder_schedule(state: Campaign) -> Schedule | None:
    reminders = state.header.reminders
    return reminders.schedule if reminders.enabled and not state.desk.ended_at else None


def _week_schedule(state: Campaign) -> Schedule | None:
    is_scheduled = state.rules.clock is Clock.SCHEDULED and not state.desk.ended_at
    return state.week_schedule if is_scheduled else None


def _ping(
    turn: Turn, opening: str, rank: Rank = Rank.DETAIL, members: tuple[int, ...] = ()
) -> None:
    if wait := View(0, turn.state, THE_TABLE).wait:
        text = f"{opening} {wait.what}"
        turn.tell(
            everyone(turn.state),
            "waiting",
            text,
            rank=rank,
            members=members or wait.members,
            pings=True,
        )


def _nudge(turn: Turn, _now: datetime) -> None:
    turn.note(nudged=True)
    _ping(turn, "Play is still waiting for", Rank.NEWS)


def _enforce_deadline(turn: Turn, now: datetime) -> None:
    text = "The deadline has passed, so the cautious choice is taken"
    turn.tell(everyone(turn.state), "deadline", text, rank=Rank.NEWS)
    turn.note(waiting_since=now)
    waiting.take_default(turn)


def _pass_scheduled_week(turn: Turn, _now: datetime) -> None:
    # The next is counted from now, so weeks that were missed do not pile up.
    turn.note(week_due=None)
    if turn.state.is_mid_encounter:
        _ping(turn, "No week passes today, since play is waiting for", Rank.NEWS)
    else:
        run_weeks(turn, 1)
