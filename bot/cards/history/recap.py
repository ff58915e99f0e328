"""`/recap`: what mattered lately, on one card."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from bot.cards.campaign.status import ShowStatus
from bot.cards.card import Button, Card, Line, Panel, Screen, Weight
from bot.cards.layout.budget import WITHOUT_PICTURE, cut, room
from rules.events.base import Rank
from rules.events.campaign.changes import IncidentHappened
from rules.events.stories.highlights import Highlight, highlights, paragraph
from rules.model.base import value
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count

_LONGEST_TEXT = 5  # Rows. The rest of a long narration is left to Details.
_LONGEST_SEQUEL = 3  # Sentences.
_MOST_TRIED = 2 * WITHOUT_PICTURE


@value
class Recap(Screen):
    weeks: int | None = None  # Of the game. None goes back to the last session's start.

    async def show(self, view: View, reader: Reader) -> Card:
        state = view.state
        since = None if self.weeks is None else state.week - self.weeks
        told = list(highlights(await reader.recall(since), state.player_factions))
        panel = Panel(f"Previously, in {state.header.name}")
        footer = f"It is now week {state.week}"
        card = Card([panel], [Button("Status", ShowStatus())], footer, source=self)
        candidates, kept = _each_once(told), list[int]()
        by_rank = sorted(candidates, key=lambda n: (told[n].rank, n), reverse=True)
        for number in by_rank[:_MOST_TRIED]:
            panel.lines = _by_week(candidates[n] for n in sorted([*kept, number]))
            if room(card) >= 0:
                kept.append(number)
        shown = [candidates[number] for number in sorted(kept)]
        panel.lines = _by_week(shown) or [Line("Nothing of note has happened.")]
        if shown != told:
            card.details = _by_week(told, is_summary=False)
        return card


def _each_once(told: list[Highlight]) -> dict[int, Highlight]:
    """By their places in the story. What repeats is told where it last happened, with a count."""
    keys = [_sameness(each, number) for number, each in enumerate(told)]
    times, last = Counter(keys), {key: number for number, key in enumerate(keys)}
    return {number: _brief(told[number], times[key]) for key, number in last.items()}


def _sameness(highlight: Highlight, number: int) -> str | int:
    """What two highlights share if one repeats the other."""
    if highlight.rank is Rank.OUTCOME:  # Each battle stays in its own week.
        return number
    # A tithe is the same tithe, whatever balance it leaves.
    is_incident = isinstance(highlight.event, IncidentHappened)
    return highlight.text if is_incident else paragraph([highlight])


def _brief(whole: Highlight, times: int) -> Highlight:
    text = cut(whole.text, _LONGEST_TEXT)
    if times > 1:
        text = f"{text.removesuffix('.')} ({count(times, 'time')})."
    sequel = tuple(cut(each, _LONGEST_TEXT) for each in whole.sequel[:_LONGEST_SEQUEL])
    return whole._replace(text=text, sequel=sequel)


def _by_week(told: Iterable[Highlight], *, is_summary: bool = True) -> list[Line]:
    lines = []
    for week, of_week in groupby(told, lambda each: each.week):
        lines.append(Line(f"Week {week}", Weight.HEADING, is_summary=is_summary))
        for each in of_week:
            is_bold = each.rank is Rank.OUTCOME and each.event.rank is Rank.OUTCOME
            weight = Weight.STRONG if is_bold else Weight.PLAIN
            lines.append(Line(f"• {each.text}", weight, is_summary=is_summary))
            lines += [Line(text, Weight.SMALL, is_summary=is_summary) for text in each.sequel]
    return lines
