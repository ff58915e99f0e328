"""The card for an action: what happened, and then what play waits for."""

from collections.abc import Iterable, Sequence

from bot.cards import prompts
from bot.cards.card import Button, Card, Line, Panel, Screen, Tone, Weight, notice, small, users
from rules.files.campaign.reading import HISTORY
from rules.model.base import value
from rules.model.events import Event, Rank, headline
from rules.service import history
from rules.service.referee import Referee
from rules.service.view import View
from rules.store.records import Post

_TONES = {
    **dict.fromkeys(("result", "challenge", "starving", "wiped out", "repulsed"), Tone.DANGER),
    **dict.fromkeys(("contact", "chance", "stores", "aborted", "landing losses"), Tone.WARY),
    **dict.fromkeys(("arrival", "evaded", "repaired", "landed", "started"), Tone.GOOD),
    **dict.fromkeys(("undo", "edit", "seat", "gm"), Tone.QUIET),
}


def event_lines(view: View, events: Iterable[Event]) -> list[Line]:
    lines = []
    for event in events:
        weight = Weight.PLAIN if event.rank is Rank.DETAIL else Weight.STRONG
        lines.append(Line(event.text, weight, users(view, event.members)))
        lines += [small(str(roll)) for roll in event.rolls]
    return lines


def story(view: View, events: Sequence[Event]) -> Card:
    """The outcome is the title, and the working is below it."""
    if not (events := [event for event in events if event.kind != HISTORY]):
        return notice("Done")
    top = headline(events)
    lines = event_lines(view, (e for e in events if e is not top or e.rolls or e.members))
    return Card([Panel(top.text, lines, _TONES.get(top.kind, Tone.CALM))])


def public_card(table: View, post: Post, *, with_prompts: bool) -> Card:
    events = post.entry.events
    card = story(table, events)
    if with_prompts:
        card.extend(prompts.after(table, events))
    if table.has_rivals:  # Always, since a button that came and went would itself be a clue.
        report = PrivateReport(version=post.entry.version)
        card.controls.append(Button("My report", report, outlasts_board=True))
    card.pings = users(table, tuple(dict.fromkeys(m for e in events if e.pings for m in e.members)))
    week = max(event.week for event in events if event.kind != HISTORY)
    card.footer = f"{table.state.header.name} · week {week} · post {post.number}"
    return card


def private_card(view: View, events: Sequence[Event]) -> Card:
    card = story(view, events)
    # Where the table gets a card with the same buttons, the GM needs no second set.
    is_repeat = view.viewer.is_gm and any(event.public for event in events)
    if not is_repeat or view.state.is_mid_encounter != view.table.state.is_mid_encounter:
        card.extend(prompts.after(view, events))
    return card


@value
class PrivateReport(Screen):
    version: int

    async def show(self, referee: Referee, view: View) -> Card:
        events = await history.report(referee, view, self.version)
        return story(view, events).extend(prompts.after(view, events))
