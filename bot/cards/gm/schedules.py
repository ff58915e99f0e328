"""When the next week and the next reminder come, in each reader's own time."""

from collections.abc import Sequence

from bot.cards.card import Card, Line, Panel, small
from rules.events.base import Event
from rules.events.edits import RemindersSet, WeeksScheduled
from rules.service.view import View


def schedule_card(view: View) -> Card:
    view.viewer.require_gm()
    if not (due := view.state.bookkeeping.week_due):
        advice = Line("Give days and a time, and a week will pass at each.")
        return Card([Panel("Weeks pass on no schedule", [advice])])
    title = WeeksScheduled(schedule=view.state.week_schedule).text
    advice = small("Give an option to change it. /gm rules clock ends it.")
    return Card([Panel(title, [Line("Next", moment=due), advice])])


def reminders_card(view: View) -> Card:
    view.viewer.require_gm()
    reminders, due = view.state.header.reminders, view.state.bookkeeping.reminder_due
    lines = [small("Give an option to change it.")]
    if reminders.enabled:
        lines.insert(0, Line("Next" if due else "They are paused until play goes on.", moment=due))
    return Card([Panel(RemindersSet(reminders=reminders).text, lines)])


def next_times(view: View, events: Sequence[Event]) -> list[Line]:
    """For a schedule that these events set, so that a mistaken zone shows at once."""
    timers = view.state.bookkeeping
    dues = {WeeksScheduled: timers.week_due, RemindersSet: timers.reminder_due}
    return [Line("Next", moment=due) for event in events if (due := dues.get(type(event)))]
