"""Where play stands, and how it got there."""

from contextlib import aclosing
from typing import ClassVar

from bot.cards import prompts, voyages
from bot.cards.card import GAP, Button, Card, Line, Panel, Screen, Tone, Weight, small, users
from bot.cards.forces import fleet_summary
from bot.cards.reports import event_lines
from rules.model.base import value
from rules.model.settings import Clock
from rules.service import history
from rules.service.referee import Referee
from rules.service.view import View

_PAGE_CHARACTERS = 2500


def status_card(view: View) -> Card:
    state, desk = view.state, view.state.desk
    if wait := view.wait:
        lines = [Line(f"Play is waiting for {wait.what}", Weight.STRONG, users(view, wait.members))]
    elif state.rules.clock is Clock.SCHEDULED:
        lines = [Line("The next week passes", Weight.STRONG, moment=desk.week_due)]
    else:
        mover = "the GM" if state.rules.clock is Clock.GM else "a captain"
        lines = [Line(f"Play is waiting for {mover} to move time on", Weight.STRONG)]
    lines += [fleet_summary(view, fleet) for fleet in state.fleets.values()]
    lines += [
        Line("Holding the clock", users=users(view, f.captains))
        for f in state.fleets.values()
        if f.holding_clock
    ]
    for tweak in state.header.tweaks:
        fleet = f" for {state.fleets[tweak.fleet].name}" if tweak.fleet in state.fleets else ""
        lines.append(small(f"A one-off waits on the next {tweak.purpose or 'die'} roll{fleet}"))
    lines += [GAP, Line("GM", Weight.SMALL, users(view, desk.gms))]
    reminder = "Next supply reminder" if desk.reminder_due else "Supply reminders are off or paused"
    lines.append(Line(reminder, Weight.SMALL, moment=desk.reminder_due))
    card = Card([Panel(f"{state.header.name}, week {state.week}", lines)])
    card.extend(
        prompts.decision(view) if state.is_mid_encounter else voyages.outlook(view, with_map=False)
    )
    return card.extend(prompts.claims(view)).extend(prompts.survey(view))


@value
class LogPage(Screen):
    turns_page: ClassVar[bool] = True
    up_to: int | None = None

    async def show(self, referee: Referee, view: View) -> Card:
        lines: list[Line] = []
        card = Card()
        async with aclosing(history.log(referee, view, self.up_to)) as log:
            async for logged in log:
                entry = [
                    small(f"Week {logged.events[0].week}"),
                    *event_lines(view, logged.events),
                    GAP,
                ]
                if (
                    lines
                    and sum(len(line.text) + 10 for line in (*entry, *lines)) > _PAGE_CHARACTERS
                ):
                    card.controls.append(Button("Older", LogPage(up_to=logged.version)))
                    break
                lines = entry + lines
        if self.up_to is not None:
            card.controls.append(Button("Newest", LogPage()))
        card.panels.append(Panel(f"The log of {view.state.header.name}", lines, Tone.QUIET))
        return card
