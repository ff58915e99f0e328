"""The card for an action: what happened, and then what play waits for."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards import next_steps
from bot.cards.campaign.forces.supplies import supplies_card
from bot.cards.card import (
    GAP,
    Button,
    Card,
    Line,
    Panel,
    Screen,
    Tone,
    Weight,
    heading,
    notice,
    section,
    small,
    users,
)
from bot.cards.layout.budget import WIDTH
from bot.cards.layout.fitting import drawn_from
from bot.cards.layout.pages import items_of
from rules.events.base import Event, HarmSeverity
from rules.events.campaign.battle import QuickBattleDecided, Retreated, ScoreRolled
from rules.events.campaign.contact import Sighting
from rules.events.campaign.fates import LostAboard, RepairEstimated
from rules.events.campaign.landing import (
    DefencesFired,
    Landed,
    LandingAborted,
    LandingLosses,
    LoadLost,
    LoadMoved,
    Repulsed,
    WipedOut,
)
from rules.events.campaign.standoff import Ambushed, Challenged, Evaded
from rules.events.campaign.travel import Arrived, WeekFlown
from rules.events.campaign.upkeep import Repaired, Starving, StoresUsed
from rules.events.edits import Edit, Previewed
from rules.events.lifecycle import CampaignStarted, ImportedLine
from rules.events.narration import Narrated
from rules.events.seats import GmAppointed, Seating
from rules.events.stories.relevance import Relevance
from rules.events.stories.story import Passage, Story
from rules.events.tactical.turns import TacticalBattleEnded
from rules.events.timers import Reminded
from rules.events.undo import Redone, Undone
from rules.model.base import value
from rules.model.battle import Ending
from rules.service.reader import Reader
from rules.service.view import View
from rules.store.records import Post

_TONES: dict[Tone, tuple[type[Event], ...]] = {
    Tone.DANGER: (QuickBattleDecided, Challenged, Ambushed, Starving, WipedOut, Repulsed),
    Tone.WARY: (Sighting, StoresUsed, LandingAborted, LandingLosses),
    Tone.GOOD: (Arrived, Evaded, Repaired, Landed, CampaignStarted),
    Tone.QUIET: (Undone, Redone, Edit, Seating, GmAppointed),
}

# None of these makes a title, but a full card keeps them ahead of other news.
_EXPLANATIONS = (
    *(WeekFlown, ScoreRolled, DefencesFired),
    *(Retreated, RepairEstimated, LostAboard, LoadMoved, LoadLost),
)


def story_of(view: View, events: Sequence[Event]) -> Story:
    """The GM, and anyone with no side, reads it as the players do."""
    own = () if view.viewer.is_gm else view.viewer.factions
    return Story(events, own or view.state.player_factions)


def passage_lines(view: View, passages: Iterable[Passage]) -> list[Line]:
    lines: list[Line] = []
    for passage in passages:
        if passage.starts_paragraph and lines:
            lines.append(GAP)
        weight = Weight.STRONG if passage.is_strong else Weight.PLAIN
        lines.append(Line(passage.text, weight, users(view, passage.event.members)))
        lines += [small(str(roll)) for roll in passage.rolls]
    return lines


def story_lines(view: View, story: Story, *, may_ping: bool = False) -> list[Line]:
    """The short story under its title."""
    lines, is_summary = [], story.leaves_out_working
    for sentence in story.lines:
        relevance = story.relevance(sentence)
        if relevance is Relevance.DETAIL and isinstance(sentence.events[0], _EXPLANATIONS):
            relevance = Relevance.EXPLANATION
        members = dict.fromkeys(member for event in sentence.events for member in event.members)
        pings = may_ping and any(event.pings for event in sentence.events)
        is_worst = sentence is story.worst and sentence.severity >= HarmSeverity.DAMAGED
        is_plain = isinstance(sentence.events[0], Narrated | Undone | Redone)
        is_bold = relevance >= Relevance.IMPORTANT and sentence.events is not story.headline.events
        line = Line(
            str(sentence) or (story.title if pings else ""),
            Weight.STRONG if is_bold and not is_plain else Weight.PLAIN,
            users(view, tuple(members)),
            pings=pings,
            keep=Relevance.WORST if is_worst else relevance,
            is_summary=is_summary,
        )
        lines.append(line)
    return lines


def story_card(view: View, events: Sequence[Event], *, may_ping: bool = False) -> Card:
    """The title is what matters most to the reader. Every die and modifier is under Details."""
    if not (events := [event for event in events if not isinstance(event, ImportedLine)]):
        return notice("Done")
    story = story_of(view, events)
    panel = Panel(story.title, story_lines(view, story, may_ping=may_ping), _tone(story))
    names = frozenset(subject.name for event in events for subject in event.subjects)
    card = drawn_from(view, Card([panel], names=names))
    if isinstance(story.outcome, Previewed):
        panel.items = items_of(_as_listed(line) for line in panel.lines if not line.pings)
        panel.lines = [line for line in panel.lines if line.pings]
        lines: list[Line] = []
        for title, texts in story.outcome.details:
            lines += section(title, [Line(f"• {text}") for text in texts])
        card.story = lines.copy if lines else None
    elif isinstance(story.outcome, Reminded):
        card.details = [line for item in supplies_card(view).panels[0].items for line in item]
    elif story.leaves_out_working:
        card.story = lambda: passage_lines(view, story.working)
    return card


def _as_listed(line: Line) -> Line:
    """A line of a preview, with what it is about in bold."""
    if line.weight is Weight.STRONG:
        return heading(line.text)
    label, _, rest = line.text.partition(": ")
    is_label = rest and len(label) <= WIDTH and "“" not in label
    return replace(line, lead=f"{label}:", text=rest) if is_label else line


def _tone(story: Story) -> Tone:
    if story.worst and story.relevance(story.worst) is Relevance.DISASTER:
        return Tone.DANGER
    top = story.outcome
    if isinstance(top, QuickBattleDecided) and top.victor:
        return Tone.GOOD if top.higher[0].faction in story.readers else Tone.DANGER
    if isinstance(top, TacticalBattleEnded) and top.remaining and top.ending is Ending.DECIDED:
        return Tone.GOOD if top.remaining[0].faction in story.readers else Tone.DANGER
    return next((tone for tone, kinds in _TONES.items() if isinstance(top, kinds)), Tone.CALM)


def public_card(table: View, post: Post, *, with_prompts: bool) -> Card:
    """For the table, or for a faction in its home."""
    events, is_home = post.entry.events, bool(table.viewer.factions)
    card = story_card(table, events, may_ping=True)
    card.source, card.version = PrivateReport(version=post.entry.version), post.entry.version
    if with_prompts:
        card.extend(next_steps.after(table, events))
    # Always, since a button that came and went would itself be a clue.
    if table.has_rivals and not is_home:
        card.controls.append(Button("My report", card.source, outlasts_board=True))
    week = max(event.week for event in events if not isinstance(event, ImportedLine))
    card.footer = f"{table.state.header.name} · week {week}"
    if not is_home:  # A report's number counts every faction's actions.
        card.footer += f" · post {post.number}"
    return card


def private_card(view: View, events: Sequence[Event]) -> Card:
    card = story_card(view, events)
    card.source = PrivateReport(version=view.state.bookkeeping.version)
    # Where the table gets a card with the same buttons, the GM needs no second set.
    is_repeat = view.viewer.is_gm and any(event.public for event in events)
    if not is_repeat or view.has_private_choice(events):
        card.extend(next_steps.after(view, events))
    return card


@value
class PrivateReport(Screen):
    version: int

    async def show(self, view: View, reader: Reader) -> Card:
        events = await reader.report(self.version)
        return story_card(view, events).extend(next_steps.after(view, events))
