"""`/log`: a line or two for each action, a page at a time from the newest."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from heapq import nlargest
from itertools import groupby
from typing import ClassVar

from bot.cards.card import Button, Card, Line, Panel, Screen, Tone, Weight, users
from bot.cards.layout.budget import cut, room
from bot.cards.layout.length import length
from bot.cards.reports import passage_lines, story_of
from rules.events.base import Event, Topic
from rules.events.campaign.changes import OfferEvent
from rules.events.lifecycle import ImportedLine, topic_of
from rules.events.stories.relevance import Relevance
from rules.events.stories.sentence import Sentence
from rules.events.stories.story import Story
from rules.model.base import value
from rules.names import complete, unaccented
from rules.service.reader import Reader
from rules.service.view import View

_MOST_BELOW_TITLE, _MOST_FOUND_BELOW_TITLE = 2, 4
_LONGEST_BELOW_TITLE = 3  # Rows.
_ROOM_ON_A_BUTTON = 22  # For the words of a search.
_NOT_SEARCHED = re.compile(r'["\\“”]')


@value
class LogPage(Screen):
    turns_page: ClassVar[bool] = True
    up_to: int | None = None
    skip: int = 0  # How many of that action's entries are on newer pages.
    words: str = ""
    fleet: int | None = None
    topic: Topic | None = None

    @classmethod
    def narrowed(cls, view: View, search: str, fleet: str, topic: Topic | None) -> "LogPage":
        """A fleet that is gone or out of sight is searched for by name, like any other word."""
        is_known = fleet and complete(fleet, view.state.fleets.values())
        typed = search if is_known else f"{fleet} {search}"
        words = " ".join(_NOT_SEARCHED.sub(" ", unaccented(typed)).split())
        return cls(words=words, fleet=view.fleet(fleet).id if is_known else None, topic=topic)

    async def show(self, view: View, reader: Reader) -> Card:
        card = self._page(view, [])
        stories: list[Story] = []
        source = older = None
        async with aclosing(self._entries(reader)) as entries:
            async for start, events in entries:
                source = source or start  # So that its Details stay the same as play goes on.
                with_next = [story_of(view, events), *stories]
                longer = self._page(view, with_next)
                if stories and room(longer) < 0:
                    older = start
                    break
                card, stories = longer, with_next
        words = _for_a_button(self.words)
        if older:
            card.controls.append(Button("Older", replace(older, words=words)))
        if self.up_to is not None:
            card.controls.append(Button("Newest", replace(self, up_to=None, skip=0)))
        if stories and words == self.words:  # With fewer words, Details would tell of others too.
            card.story = lambda: [x for each in stories for x in passage_lines(view, each.working)]
        card.source = replace(source or self, words=words)
        return card

    async def _entries(self, reader: Reader) -> AsyncGenerator[tuple["LogPage", list[Event]], None]:
        """Newest first, each with the page that it would end. An imported line is an entry."""
        async with aclosing(reader.log(self.up_to)) as log:
            async for action in log:
                version, events = action.version, [*filter(self._is_wanted, action.events)]
                entries = [[e for e in events if not isinstance(e, ImportedLine)]]
                entries += ([e] for e in reversed(events) if isinstance(e, ImportedLine))
                for number in range(self.skip if version == self.up_to else 0, len(entries)):
                    if entries[number]:
                        yield replace(self, up_to=version, skip=number), entries[number]

    def _is_wanted(self, event: Event) -> bool:
        """Only its wording is searched, since its fields may hold what its readers missed."""
        if self.topic not in (None, topic_of(event)):
            return False
        if self.fleet and all(subject.fleet != self.fleet for subject in event.subjects):
            return False
        if not self.words:
            return True
        text = unaccented(f"{event.text} {event.in_retrospect}")
        return all(word in text for word in self.words.split())

    def _page(self, view: View, stories: list[Story]) -> Card:
        fleet = view.state.fleets.get(self.fleet or 0)
        asked = (fleet.name if fleet else "", self.topic, self.words and f"“{self.words}”")
        terms = [term for term in asked if term]
        lines: list[Line] = []
        for week, of_week in groupby(stories, lambda story: story.events[-1].week):
            lines.append(Line(f"Week {week}", Weight.STRONG, is_summary=True))
            lines += (x for story in of_week for x in _entry(view, story, is_found=bool(terms)))
        title = f"The log: {', '.join(terms)}" if terms else f"The log of {view.state.header.name}"
        nothing = Line("Nothing that you saw matches.")
        return Card([Panel(title, lines or [nothing], Tone.QUIET)])


def _for_a_button(search: str) -> str:
    """As many of its words as fit, the longest for choice, since those narrow it most."""
    words = search.split()
    while len(words) > 1 and length(" ".join(words)) > _ROOM_ON_A_BUTTON:
        words.remove(min(words, key=len))
    kept = " ".join(words)
    while length(kept) > _ROOM_ON_A_BUTTON:
        kept = kept[:-1]
    return kept


def _entry(view: View, story: Story, *, is_found: bool) -> list[Line]:
    """Under its title goes the gravest news or, for a search, more of whatever was found."""
    # Whoever an offer pinged had no part in it, and would seem to have made it.
    is_deal = isinstance(story.outcome, OfferEvent)
    people = () if is_deal else users(view, story.outcome.members)
    news = [
        s for s in story.lines if s.text and s.text not in story.title and not _is_dice(s, story)
    ]
    least = Relevance.ORDINARY if is_found else Relevance.DAMAGE
    news = [s for s in news if story.relevance(s) >= least]
    most = _MOST_FOUND_BELOW_TITLE if is_found else _MOST_BELOW_TITLE
    gravest = nlargest(most, news, key=lambda s: (story.relevance(s), s.severity))
    below = [
        Line(cut(s.text, _LONGEST_BELOW_TITLE), Weight.SMALL, is_summary=True)
        for s in news
        if s in gravest
    ]
    return [Line(story.title, users=people, is_summary=True), *below]


def _is_dice(sentence: Sentence, story: Story) -> bool:
    return sentence.events is story.headline.events and bool(sentence.dice)
