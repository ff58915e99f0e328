"""What moves time on: who play waits for between encounters, and the clock's buttons."""

from collections.abc import Sequence

from bot.cards.card import (
    GAP,
    Button,
    Card,
    Emphasis,
    Line,
    Live,
    Panel,
    Weight,
    small,
    strong,
    users,
)
from rules.campaign.landing.descents import has_aborted
from rules.campaign.time import clock
from rules.campaign.time.readiness import LONGEST_RUN
from rules.events.base import Event, Note
from rules.events.clock import CaptainReady, CaptainsAwaited, ClockHeld
from rules.events.stories.relevance import Relevance
from rules.model.settings import Clock
from rules.service.actions.player.weeks import Fly, Hold, StandBy
from rules.service.view import View

_FLY_LEGEND = Line("I am ready, this once", lead="Fly on:")
_STANDING_LEGEND = (
    Line("ready until my fleet has news", lead="Stand by:", keep=Relevance.MINOR),
    Line("time must wait for me", lead="Hold:", keep=Relevance.MINOR),
)


def clock_lines(view: View) -> list[Line]:
    """The next step, for `/status`, when no decision is open."""
    state = view.state
    if state.rules.clock is Clock.SCHEDULED:
        return [Line("The next week passes", Weight.STRONG, moment=state.bookkeeping.week_due)]
    if state.rules.clock is Clock.GM:
        return [strong("Play is waiting for the GM to move time on"), small("Use /gm advance")]
    if _is_flying(view):
        return [strong("Play is waiting for a captain to press Fly on")]
    return [
        strong("Play is waiting for a captain to set a course"),
        small("Or /wait where you are"),
    ]


def holding_lines(view: View) -> list[Line]:
    holding = view.roll_call.holding
    return [Line("✋ Holding the clock", users=users(view, holding))] if holding else []


def is_roll_call(events: Sequence[Event]) -> bool:
    """Whether all that happened is that a captain answered the clock."""
    answers = [event for event in events if not isinstance(event, Note | CaptainsAwaited)]
    return bool(answers) and all(isinstance(each, CaptainReady | ClockHeld) for each in answers)


def roll_call_card(view: View) -> Card:
    """Who is ready and who is not. Each takes the place of the week's last."""
    call = view.roll_call
    waited_for = tuple(member for member in call.unready if member not in call.holding)
    rows = (("✅ Ready", call.ready), ("⏳ Waiting for", waited_for))
    lines = [Line(text, users=users(view, members)) for text, members in rows if members]
    lines += holding_lines(view)
    if view.is_clock_stopped:
        lines.append(Line("Time moves once every battle and landing is settled."))
    elif call.unshown:
        lines.append(Line("This week, each rival is asked in private."))
    elif not call.unready:
        lines.append(Line("Nobody has asked for time yet. Use /travel or /wait."))
    week = view.state.week
    panel, live = (
        Panel("", [*lines, GAP, _FLY_LEGEND, *_STANDING_LEGEND]),
        Live("clock", edition=week),
    )
    return Card([panel], [*_fly_buttons(week), *_standing_buttons(week)], live=live)


def clock_buttons(view: View) -> list[Button]:
    state, call = view.state, view.roll_call
    # One press would run a schedule's weeks ahead of everyone. A GM has /gm advance for that.
    if state.rules.clock is Clock.SCHEDULED or not clock.may_ask(state, view.viewer):
        return []
    captains = (*call.ready, *call.unready, *call.unshown)
    is_shared = len(captains) > 1 and state.rules.clock is Clock.TABLE
    is_waiting = any(wait.encounter is None for wait in view.waits) or bool(call.holding)
    # Among rivals the buttons are always there, since they would otherwise betray a course.
    is_due = _is_flying(view) or is_waiting or (view.has_rivals and is_shared)
    fly, answer = _fly_buttons(state.week), _standing_buttons(state.week)
    if not (is_due or view.is_clock_stopped) and _has_aborted(view):
        return [Button("Wait 1 week", Fly(week=state.week, weeks=1), Emphasis.PRIMARY)]
    if not is_shared:
        return fly if is_due and not view.is_clock_stopped else []
    if is_due:
        return fly + answer
    # While others fight, an idle captain can answer ahead of being asked.
    return answer if view.is_clock_stopped else []


def clock_legend(view: View) -> Card:
    """For a departure, and for `/status`. On every card, it would crowd out the news."""
    is_offered = any(isinstance(button.target, StandBy) for button in clock_buttons(view))
    return Card([Panel("", [*_STANDING_LEGEND])] if is_offered else [])


def _fly_buttons(week: int) -> list[Button]:
    return [
        Button("Fly on", Fly(week=week, weeks=LONGEST_RUN), Emphasis.PRIMARY),
        Button("Fly 1 week", Fly(week=week, weeks=1)),
    ]


def _standing_buttons(week: int) -> list[Button]:
    """These mean something only where there are other captains."""
    return [Button("Stand by", StandBy(week=week)), Button("Hold", Hold(week=week))]


def _has_aborted(view: View) -> bool:
    return any(has_aborted(view.state, fleet) for fleet in view.acting_fleets)


def _is_flying(view: View) -> bool:
    state = view.state
    ours = (f for f in state.fleets.values() if view.knows(f.faction) and not state.is_npc(f))
    return any(fleet.under_way for fleet in ours)
