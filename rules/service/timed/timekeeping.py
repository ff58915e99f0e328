"""What happens in real time: reminders, the scheduled clock, nudges and deadlines."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from rules.campaign.battle import npc_attacks, tactical_battle
from rules.campaign.forces.seats import factions_of
from rules.campaign.time import clock, readiness, waiting
from rules.campaign.time.week import run_weeks
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import THE_TABLE, Audience, Viewer, everyone, has_rivals
from rules.events.base import Aside, Rank
from rules.events.clock import CaptainsAwaited
from rules.model.campaign import Campaign, WaitTimer
from rules.model.settings import Clock, Schedule
from rules.service.timed.reminders import remind
from rules.service.view import View

KEPT_AFTER_END = timedelta(days=30)

Chore = Callable[[Transaction, datetime], None]


def next_chore(state: Campaign) -> tuple[datetime, Chore] | None:
    bookkeeping, rules = state.bookkeeping, state.rules
    chores: list[tuple[datetime, Chore]] = []
    if due := bookkeeping.reminder_due:
        chores.append((due, partial(remind, due)))
    if bookkeeping.week_due and not (bookkeeping.is_week_late and state.is_mid_encounter):
        chores.append((bookkeeping.week_due, _pass_due_weeks))
    for timer in bookkeeping.wait_timers:
        if rules.nudge_hours and not timer.nudged:
            chores.append(
                (timer.since + timedelta(hours=rules.nudge_hours), partial(_nudge, timer))
            )
        if rules.deadline_hours:
            due = timer.since + timedelta(hours=rules.deadline_hours)
            chores.append((due, partial(_enforce_deadline, timer)))
    return min(chores, key=lambda chore: chore[0], default=None)


def put_off(tx: Transaction, now: datetime, cause: str) -> None:
    """When what is due is refused, say why, and let the other timers go on."""
    bookkeeping, chore = tx.state.bookkeeping, next_chore(tx.state)
    if bookkeeping.week_due and bookkeeping.week_due <= now:
        tx.update_bookkeeping(week_due=None)
    if chore and chore[0] == bookkeeping.reminder_due:
        tx.update_bookkeeping(reminder_due=tx.state.header.reminders.schedule.next_after(now))
    tx.update_bookkeeping(wait_timers=tuple(replace(t, since=now) for t in bookkeeping.wait_timers))
    text = f"What was due today is put off, because {cause}"
    tx.tell(everyone(tx.state), Aside(text=text, rank=Rank.NEWS))


def wake_at(state: Campaign) -> float | None:
    if state.bookkeeping.ended_at:
        return (state.bookkeeping.ended_at + KEPT_AFTER_END).timestamp()
    chore = next_chore(state)
    return chore[0].timestamp() if chore else None


def keep_time(
    tx: Transaction, before: Campaign | None, now: datetime, actor: Viewer | None
) -> None:
    """After any change, undo and import included, set the timers to match."""
    state, bookkeeping = tx.state, tx.state.bookkeeping
    reminder_due, week_due = bookkeeping.reminder_due, bookkeeping.week_due
    schedule = _reminder_schedule(state)
    # A paused reminder has no due time, and play gives it one.
    if not before or schedule != _reminder_schedule(before) or (actor and not reminder_due):
        reminder_due = schedule.next_after(now) if schedule else None
    schedule = _week_schedule(state)
    if not before or schedule != _week_schedule(before) or not week_due:
        week_due = schedule.next_after(now) if schedule else None
    if before and before.is_mid_encounter and clock.weeks_agreed(state):
        week_due = now  # The others got ready meanwhile. The weeks are a post of their own.
    tx.update_bookkeeping(
        reminder_due=reminder_due,
        week_due=week_due,
        is_week_late=bookkeeping.is_week_late and week_due == bookkeeping.week_due is not None,
        played_at=now if actor else bookkeeping.played_at,
    )
    _time_waits(tx, before, now, actor)


def _time_waits(
    tx: Transaction, before: Campaign | None, now: datetime, actor: Viewer | None
) -> None:
    """Start a timer for each new question, and ping those that it waits for."""
    state = tx.state
    running = {timer.key: timer for timer in state.bookkeeping.wait_timers}
    is_deadline_new = before and _deadline_hours(state) != _deadline_hours(before)
    timers, witnesses = [], _Witnesses(tx)
    for wait in waiting.awaited(state):
        timer = running.get(wait.key) or WaitTimer(key=wait.key, since=now)
        absent = tuple(m for m in _absent(state, actor, wait) if m not in timer.members)
        if absent and wait.encounter is None:
            tx.encounter = None
            for audience, members in _clock_audiences(state, absent):
                tx.tell(audience, CaptainsAwaited(members=members, pings=True))
        elif absent and wait.key not in running:
            witnesses.ping(wait, "Waiting for", members=absent)
        timer = replace(timer, members=wait.members)
        # A new deadline must not have passed already.
        timers.append(replace(timer, since=now) if is_deadline_new else timer)
    tx.update_bookkeeping(wait_timers=tuple(timers))


def _clock_audiences(
    state: Campaign, members: tuple[int, ...]
) -> list[tuple[Audience, tuple[int, ...]]]:
    """Where these captains are pinged: all together, or each faction's apart."""
    if not readiness.is_secret(state):
        return [(everyone(state), members)]
    apart: dict[Audience, tuple[int, ...]] = {}
    for member in members:
        own = factions_of(state, member)
        apart[own] = (*apart.get(own, ()), member)
    return [*apart.items()]


def _deadline_hours(state: Campaign) -> int:
    return 0 if state.bookkeeping.ended_at else state.rules.deadline_hours


def _absent(state: Campaign, actor: Viewer | None, wait: waiting.Wait) -> tuple[int, ...]:
    """Those to ping. Whoever has just acted is here already."""
    if actor is None:
        return wait.members
    others = tuple(member for member in wait.members if member != actor.member)
    is_here = others != wait.members or (actor.is_gm and wait.members == state.bookkeeping.gms)
    return others if wait.needs_each or not is_here else ()


def _reminder_schedule(state: Campaign) -> Schedule | None:
    reminders = state.header.reminders
    return reminders.schedule if reminders.enabled and not state.bookkeeping.ended_at else None


def _week_schedule(state: Campaign) -> Schedule | None:
    is_scheduled = state.rules.clock is Clock.SCHEDULED and not state.bookkeeping.ended_at
    return state.week_schedule if is_scheduled else None


def _wait_for(state: Campaign, key: str) -> waiting.Wait:
    return next(wait for wait in waiting.awaited(state) if wait.key == key)


class _Witnesses:
    """Who is told of each wait. Each view of the campaign is worked out once for them all."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._views: dict[Viewer, View] = {}

    def _view(self, viewer: Viewer) -> View:
        return self._views.setdefault(viewer, View(0, self._tx.state, viewer))

    def of(self, wait: waiting.Wait) -> tuple[Viewer, Audience]:
        """Where the table may not see whom it waits for, only the side awaited."""
        state = self._tx.state
        factions = frozenset(f for member in wait.members for f in factions_of(state, member))
        is_secret = (
            wait.encounter
            and factions
            and has_rivals(state)
            and all(each.key != wait.key for each in self._view(THE_TABLE).waits)
        )
        return (Viewer(factions=factions), factions) if is_secret else (THE_TABLE, everyone(state))

    def ping(
        self,
        wait: waiting.Wait,
        opening: str,
        rank: Rank = Rank.DETAIL,
        members: tuple[int, ...] = (),
    ) -> None:
        viewer, audience = self.of(wait)
        waits = self._view(viewer).waits
        seen = next((each for each in waits if each.key == wait.key), waiting.UNEXPLAINED)
        self._tx.encounter = wait.encounter
        text = f"{opening} {seen.what}"
        self._tx.tell(
            audience, Aside(text=text, rank=rank, members=members or wait.members, pings=True)
        )


def _put_timer(tx: Transaction, timer: WaitTimer) -> None:
    timers = tx.state.bookkeeping.wait_timers
    tx.update_bookkeeping(wait_timers=tuple(timer if t.key == timer.key else t for t in timers))


def _nudge(timer: WaitTimer, tx: Transaction, _now: datetime) -> None:
    _put_timer(tx, replace(timer, nudged=True))
    wait, opening = _wait_for(tx.state, timer.key), "Play is still waiting for"
    if wait.encounter:
        _Witnesses(tx).ping(wait, opening, Rank.NEWS)
        return
    for audience, members in _clock_audiences(tx.state, wait.members):
        text = f"{opening} {wait.what}"
        tx.tell(audience, Aside(text=text, rank=Rank.NEWS, members=members, pings=True))


def _enforce_deadline(timer: WaitTimer, tx: Transaction, now: datetime) -> None:
    wait = _wait_for(tx.state, timer.key)
    key = tx.encounter = wait.encounter
    # With a deadline for each turn, one absent rival would stop everyone's clock for weeks.
    ships = waiting.unattended_ships(tx.state, wait) if has_rivals(tx.state) else []
    result = "the cautious choice is taken"
    if ships:
        result = "the autopilot takes over. /orders takes a ship back"
    late = wait.members if key else ()  # Whom the clock waited for may be a secret.
    text, audience = f"The deadline has passed, so {result}", _Witnesses(tx).of(wait)[1]
    tx.note(audience, text, rank=Rank.NEWS, members=late, pings=bool(late))
    _put_timer(tx, replace(timer, since=now))
    if key and ships:
        tactical_battle.hand_to_autopilot(tx, key, ships)
        npc_attacks.launch_all(tx)
    else:
        waiting.take_default(tx, wait)


def _pass_due_weeks(tx: Transaction, _now: datetime) -> None:
    state = tx.state
    is_scheduled = state.rules.clock is Clock.SCHEDULED
    if is_scheduled and state.is_mid_encounter:
        tx.update_bookkeeping(is_week_late=True)
        tx.tell(everyone(state), Aside(text="The week is due, and will follow", rank=Rank.NEWS))
        witnesses = _Witnesses(tx)
        for wait in waiting.awaited(state):
            witnesses.ping(wait, "Waiting for")
        return
    # The next is counted from now, so weeks that were missed do not pile up.
    tx.update_bookkeeping(week_due=None)
    if weeks := 1 if is_scheduled else clock.weeks_agreed(state):
        run_weeks(tx, weeks)
