"""What the board says has happened: a few lines of the round, and all of it under Details."""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import takewhile

from bot.cards.battle.roster import roster
from bot.cards.card import Card, Line, Panel, Screen, Tone, Weight, heading, small
from bot.cards.layout.budget import line_height
from bot.cards.layout.fitting import long_names, with_short_names
from rules.events.base import Event, HarmSeverity
from rules.events.stories.relevance import Relevance
from rules.events.stories.sentence import Sentence
from rules.events.stories.story import Story
from rules.events.tactical.attacks import VolleyFired
from rules.events.tactical.base import TacticalEvent
from rules.events.tactical.battlefield import TerrainFound
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.movement import ManeuverTried, ShipMoved
from rules.events.tactical.turns import BattleJoined, RoundBegan, TacticalBattleEnded, WentOnWithout
from rules.model.base import value
from rules.service.reader import Reader
from rules.service.view import View

Actions = Sequence[Sequence[Event]]  # Each one's events, oldest first.
_SUMMARY_ROWS = 10


def readers(view: View) -> Collection[int]:
    """The factions whose ships are the reader's own. The GM and the table take the players'."""
    return (() if view.viewer.is_gm else view.viewer.factions) or view.state.player_factions


def flattened(actions: Actions) -> list[Event]:
    """From the opening of the battle on, without the standoff that led to it."""
    events = [event for action in actions for event in action if not event.pings]
    return events[next((n for n, e in enumerate(events) if isinstance(e, BattleJoined)), 0) :]


def last_fighting(actions: Actions) -> Sequence[Event]:
    """The newest action that did more than save someone's choice."""
    return next((a for a in reversed(actions) if any(isinstance(e, TacticalEvent) for e in a)), ())


def still_news(actions: Actions, round_number: int, *, follows_summary: bool) -> list[Event]:
    """The round so far. What led up to it is told until its first fighting, if no summary has it.

    A battle's first board follows none, even if it is for a later round.
    """
    events, fighting = flattened(actions), last_fighting(actions)
    is_opening = any(isinstance(event, BattleJoined) for event in fighting)
    recent = set(map(id, fighting if is_opening or not follows_summary else ()))
    start = next((n for n, e in enumerate(events) if round_begun(e) == round_number), 0)
    return [
        event
        for place, event in enumerate(events)
        if id(event) in recent
        or (place >= start and not isinstance(event, BattleJoined | TerrainFound))
    ]


def round_begun(event: Event) -> int:
    return event.round if isinstance(event, RoundBegan) else 0


def worst_harm(view: View, events: Sequence[Event]) -> Event | None:
    """The worst of these events, if it cripples one of the reader's ships or worse."""
    own = readers(view)
    worst = max(events, key=lambda event: event.severity_for(own), default=None)
    return worst if worst and worst.severity_for(own) >= HarmSeverity.CRIPPLED else None


def story_lines(
    view: View, events: Sequence[Event], actions: Actions, rows: int, *, is_summary: bool = False
) -> list[Line]:
    """As much as fits, in order. The worst to befall the reader gives way only to a kill.

    The last of `actions` is the one that the reader has just caused. A board may let a kill go
    once it has been read, but a round's summary is there for good.
    """
    latest = flattened(actions[-1:])
    fresh = set(map(id, latest))
    # Then the reader has only made a choice or taken one action, which is told however minor.
    is_quiet = not any(isinstance(event, ShipMoved | VolleyFired) for event in latest)
    events = [e for e in events if (is_quiet and id(e) in fresh) or not _is_npc_routine(view, e)]
    if not events:
        return []
    story = Story(events, readers(view))

    def is_fresh(sentence: Sentence) -> bool:
        return id(sentence.events[-1]) in fresh

    def is_told(sentence: Sentence) -> bool:
        first = sentence.events[0]
        if is_fresh(sentence) and (is_quiet or isinstance(first, ManeuverTried | WentOnWithout)):
            return not isinstance(first, ShipMoved)
        return isinstance(first, CrewActionTaken) or story.relevance(sentence) >= Relevance.ORDINARY

    def weight(sentence: Sentence) -> tuple[bool, ...]:
        """What keeps a sentence when room is short, the strongest claim first."""
        relevance, first = story.relevance(sentence), sentence.events[0]
        is_own_volley = isinstance(first, VolleyFired) and first.ship.faction in story.readers
        is_answer = is_quiet or is_own_volley or isinstance(first, WentOnWithout)
        return (
            relevance is Relevance.DISASTER and sentence is story.worst,
            relevance is Relevance.DISASTER,
            (is_summary or is_fresh(sentence)) and sentence.severity >= HarmSeverity.CRIPPLED,
            sentence is story.worst,
            is_fresh(sentence) and is_answer and relevance is not Relevance.MINOR,
            is_fresh(sentence) and relevance is Relevance.IMPORTANT,
            is_fresh(sentence) and isinstance(first, VolleyFired),
            sentence.severity_for(story.readers) >= HarmSeverity.DAMAGED,
            relevance is Relevance.IMPORTANT,
            is_fresh(sentence),
            relevance is Relevance.DAMAGE,
        )

    told = [s for s in story.sentences if s is story.worst or is_told(s)]
    kept: dict[int, Line] = {}
    for place in sorted(range(len(told)), key=lambda n: (weight(told[n]), n), reverse=True):
        line = _line(view, story, told[place])
        if (told[place] is story.worst and not kept) or line_height(line) <= rows:
            kept[place], rows = line, rows - line_height(line)
    return [kept[place] for place in sorted(kept)]


def _is_npc_routine(view: View, event: Event) -> bool:
    """What an NPC officer does aboard their own ship, which is left to Details."""
    if not isinstance(event, CrewActionTaken) or event.target:
        return False
    ship = view.state.ships.get(event.ship.id)
    officers = view.state.bridge(ship)[0] if ship else ()
    return all(officer.station is not event.station for officer in officers)


def _line(view: View, story: Story, sentence: Sentence) -> Line:
    is_grave = story.relevance(sentence) >= Relevance.IMPORTANT
    line = Line(
        str(sentence),
        Weight.STRONG if is_grave else Weight.PLAIN,
        keep=Relevance.WORST if sentence is story.worst else None,
        is_summary=True,
    )
    return with_short_names(Card([Panel("", [line])], names=long_names(view))).panels[0].lines[0]


def _span(first: int, last: int) -> str:
    return f"Round {last}" if first == last else f"Rounds {first} to {last}"


def _until_after(last: int, events: Sequence[Event]) -> list[Event]:
    def is_within(event: Event) -> bool:
        return round_begun(event) <= last and not isinstance(event, TacticalBattleEnded)

    return list(takewhile(is_within, events))


def round_summary(view: View, battle: int, actions: Actions, first: int, last: int) -> Card:
    """What a board becomes once its round is over."""
    events = _until_after(last, flattened(actions))
    events = events[next((n for n, e in enumerate(events) if round_begun(e) == first), 0) :]
    closing = [e for e in flattened(actions[-1:]) if isinstance(e, TacticalEvent)]
    is_over = any(isinstance(event, TacticalBattleEnded) for event in closing)
    # The card that ends the battle, just under this one, has the last blows.
    below = {id(e) for s in Story(closing).sentences for e in s.events} if is_over else ()
    news = [event for event in events if id(event) not in below]
    worst = worst_harm(view, news)
    panel = Panel(_span(first, last) + (f": {worst.text}" if worst else ""), tone=Tone.QUIET)
    card = Card([panel], names=long_names(view))
    panel.lines = story_lines(view, news, actions, _SUMMARY_ROWS, is_summary=True)
    panel.lines = panel.lines or [Line("The battle ends." if is_over else "The ships maneuver.")]
    card.source = RoundReport(battle=battle, first=first, last=last)
    card.story = partial(working, events) if events else None
    return card


def working(events: Sequence[Event]) -> list[Line]:
    lines = []
    for event in events:
        lines.append(heading(event.text) if round_begun(event) else Line(event.text))
        lines += [small(str(roll)) for roll in event.rolls]
    return lines


@value
class RoundReport(Screen):
    """Behind a board's Details: every die of some rounds and, while they last, the ships."""

    battle: int
    first: int
    last: int

    async def show(self, view: View, reader: Reader) -> Card:
        events = flattened(await reader.battle_actions(self.battle, self.first))
        card = Card([Panel(_span(self.first, self.last))], names=long_names(view))
        card.story = partial(working, _until_after(self.last, events))
        if self.battle in view.state.battles:
            battle = view.state.battle(self.battle)
            if battle.round == self.last:
                acting = battle.active
                own = acting if acting and view.knows(acting.faction) else None
                card.details = [heading("The ships"), *roster(battle, own)]
        return card
