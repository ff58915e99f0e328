"""One action's events as a title, a few lines and the full working, in plain text.

Cards, the log and the chronicle all tell events through this. Give it only what the reader may see.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from propcache.api import cached_property

from rules.events.base import Event, HarmSeverity, Rank, Subject
from rules.events.campaign.battle import PrizeTaken, QuickBattleDecided
from rules.events.campaign.changes import IncidentHappened
from rules.events.campaign.contact import FleetsMet
from rules.events.campaign.fates import FateMet, FleetLost
from rules.events.campaign.landing import Bombarded, Landed
from rules.events.campaign.standoff import Challenged
from rules.events.campaign.summary import summary
from rules.events.campaign.travel import WeekFlown, WeeksPassed
from rules.events.narration import Narrated
from rules.events.seats import StationTaken
from rules.events.stories.relevance import Relevance
from rules.events.stories.sentence import Sentence, rolls_of
from rules.events.tactical.attacks import (
    OrdnanceLaunched,
    RaidFought,
    RamOrBoardingTried,
    VolleyFired,
)
from rules.events.tactical.base import TacticalEvent
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.damage import OutOfAction
from rules.events.tactical.movement import ManeuverTried, ShipMoved
from rules.events.tactical.summary import summary as battle_summary
from rules.events.tactical.turns import RoundBegan, TacticalBattleEnded
from rules.model.combatant import Fate
from rules.model.rolls import Roll

# Several ships' turns make a long report. A round or a ship's move starts a paragraph of it.
_OPENERS = (RoundBegan, ManeuverTried, ShipMoved)
_LANDMARKS = (RoundBegan, VolleyFired, FateMet, PrizeTaken)
_DEEDS = (CrewActionTaken, VolleyFired, RaidFought, RamOrBoardingTried, OrdnanceLaunched)
_LAST_BLOWS = 2


class Passage(NamedTuple):
    """One event in full, with the dice behind it."""

    event: Event
    rolls: tuple[Roll, ...]
    starts_paragraph: bool = False

    @property
    def text(self) -> str:
        return self.event.text

    @property
    def is_strong(self) -> bool:
        return self.event.rank >= Rank.HEADLINE or isinstance(self.event, _LANDMARKS)


class Story:
    """`readers` are the factions whose fortunes the reader cares about."""

    def __init__(self, events: Sequence[Event], readers: Collection[int] = ()) -> None:
        self.events, self.readers = events, readers

    @cached_property
    def sentences(self) -> list[Sentence]:
        """The short story, in order. There must be at least one event."""
        told = battle_summary([e for e in self.events if isinstance(e, TacticalEvent)])
        rest = [e for e in self.events if not isinstance(e, TacticalEvent)]
        if any(isinstance(event, TacticalBattleEnded) for event in self.events):
            told, rest = self._last_blows(told), [e for e in rest if e.rank is not Rank.STEP]
        told += summary(rest)
        return self._in_order(told) or [Sentence(self.events[0].text, self.events[:1])]

    def _in_order(self, told: list[Sentence]) -> list[Sentence]:
        order = {id(event): number for number, event in enumerate(self.events)}
        return sorted(told, key=lambda sentence: order.get(id(sentence.events[0]), 0))

    def _last_blows(self, told: list[Sentence]) -> list[Sentence]:
        """How a battle ended. Each ship's fate follows, and the rounds keep their own summaries."""
        told = self._in_order(told)
        volleys = [s for s in told if isinstance(s.events[0], VolleyFired) and s.events[0].damage]
        ends = [s for s in told if s.rank is Rank.HEADLINE and s not in volleys]
        ends = [s for s in ends if not _is_wrecked(s.events[0])]
        outcome = [s for s in told if s.rank is Rank.OUTCOME]
        return [*volleys[-_LAST_BLOWS:], *ends[-_LAST_BLOWS:], *outcome]

    def relevance(self, sentence: Sentence) -> Relevance:
        felt, events = sentence.severity_for(self.readers), sentence.events
        if felt >= HarmSeverity.CRIPPLED:
            return Relevance.DISASTER
        if sentence.rank >= Rank.HEADLINE:
            return Relevance.IMPORTANT
        if sentence.severity >= HarmSeverity.DAMAGED:
            return Relevance.DAMAGE
        if sentence.rank is Rank.STEP:
            return Relevance.MINOR
        if any(self._is_own_deed(event) for event in events):
            return Relevance.OWN_DEED
        if sentence.rank is Rank.NEWS:
            return Relevance.ORDINARY
        return Relevance.DETAIL

    def _is_own_deed(self, event: Event) -> bool:
        return isinstance(event, _DEEDS) and event.ship.faction in self.readers

    @cached_property
    def worst(self) -> Sentence | None:
        """The worst thing to befall the reader. Losing a last ship is worse than losing one."""
        worst = max(
            self.sentences,
            key=lambda s: (
                s.severity_for(self.readers),
                isinstance(s.events[0], FleetLost),
                isinstance(s.events[0], FateMet),
            ),
        )
        return worst if worst.severity_for(self.readers) else None

    @cached_property
    def headline(self) -> Sentence:
        """How it came out, if anything was decided; and else what matters most to the reader."""
        if outcome := next((s for s in self.sentences if s.rank is Rank.OUTCOME), None):
            # An attack waits for an answer, and a GM's event only for a reader.
            attacks = (s for s in self.sentences if isinstance(s.events[0], Challenged))
            is_told = isinstance(outcome.events[0], IncidentHappened)
            return next(attacks, outcome) if is_told else outcome
        return self._disaster or max(self.sentences, key=self._claim_to_title)

    def _claim_to_title(self, sentence: Sentence) -> tuple[Relevance, HarmSeverity]:
        """Meeting a friend does not outweigh the arrival that led to it."""
        first = sentence.events[0]
        is_friend = isinstance(first, FleetsMet) and first.is_friendly
        felt = HarmSeverity.NONE if is_friend else sentence.severity_for(self.readers)
        return self.relevance(sentence), felt

    @property
    def _disaster(self) -> Sentence | None:
        is_grave = self.worst and self.relevance(self.worst) is Relevance.DISASTER
        return self.worst if is_grave else None

    @property
    def outcome(self) -> Event:
        return max(self.headline.events, key=lambda event: event.rank)

    @property
    def title(self) -> str:
        """An outcome never hides what it cost the reader."""
        headline, disaster = self.headline, self._disaster
        if isinstance(self.outcome, Narrated):
            return self.outcome.parts[0]
        if disaster is None or disaster is headline:
            return headline.text
        harmed = {subject.faction for event in disaster.events for subject in event.harms}
        is_despite = any(each.faction in harmed for each in _winners(self.outcome))
        return f"{headline.text}{', but ' if is_despite else '. '}{disaster.text}"

    @property
    def lines(self) -> list[Sentence]:
        """The story under the title. Of the title's own sentence, only dice and people are left.

        But harm stays in its place among other harm, or the wrong blow would seem to have done it.
        """
        headline = self.headline
        told = self.sentences
        if any(isinstance(event, WeekFlown) for event in self.events):  # That line has the weeks.
            told = [s for s in told if not isinstance(s.events[0], WeeksPassed)]
        if (cost := self._disaster) and cost is not headline and _is_only_words(cost):
            people = [Sentence("", cost.events)] if any(e.members for e in cost.events) else []
            told = [line for s in told for line in (people if s is cost else [s])]
        blows = [s for s in told if s.severity >= HarmSeverity.DAMAGED and s.rank < Rank.OUTCOME]
        if len(blows) > 1 and any(blow is headline for blow in blows):
            return told
        rolls = rolls_of(headline.events) if headline.dice else []
        purposes = ", ".join(dict.fromkeys(roll.purpose for roll in rolls))
        rest = Sentence(purposes, headline.events, headline.dice)
        if isinstance(self.outcome, Narrated):
            rest = Sentence(self.outcome.parts[1], headline.events)
        elif isinstance(self.outcome, StationTaken):
            officer = self.outcome.officer
            rest = Sentence(f"Skill {officer.skill:+}, attack {officer.attack:+}", headline.events)
        is_needed = rest.text or rest.dice or any(event.members for event in rest.events)
        return [rest if s is headline else s for s in told if s is not headline or is_needed]

    @property
    def leaves_out_working(self) -> bool:
        is_each_told = [s.text for s in self.sentences] == [event.text for event in self.events]
        return not is_each_told or any(event.rolls for event in self.events)

    @property
    def working(self) -> list[Passage]:
        """Every event, with every roll."""
        before = [None, *self.events]
        return [
            Passage(event, event.rolls, _starts_paragraph(event, previous))
            for previous, event in zip(before, self.events, strict=False)
        ]


def _is_only_words(sentence: Sentence) -> bool:
    """So that a title with its words leaves nothing to add but whom it concerns."""
    return not (sentence.dice or any(isinstance(e, TacticalEvent) for e in sentence.events))


def _is_wrecked(event: Event) -> bool:
    return isinstance(event, OutOfAction) and event.fate in (Fate.DESTROYED, Fate.HULKED)


def _winners(outcome: Event) -> tuple[Subject, ...]:
    match outcome:
        case QuickBattleDecided() if outcome.victor:
            return outcome.higher
        case TacticalBattleEnded():
            return outcome.remaining
        case Landed() | Bombarded():
            return (outcome.fleet,)
        case _:
            return ()


def _starts_paragraph(event: Event, previous: Event | None) -> bool:
    is_open = previous is None or isinstance(previous, RoundBegan | ManeuverTried)
    return isinstance(event, _OPENERS) and not is_open
