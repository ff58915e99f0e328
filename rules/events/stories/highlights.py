"""What is worth remembering of many actions, with no dice: the matter of recaps and chronicles."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from rules.events.base import Event, HarmSeverity, Note, Rank
from rules.events.campaign.battle import PrizeTaken, Retreated
from rules.events.campaign.changes import (
    ChangeMade,
    IncidentHappened,
    IncidentWentOn,
    OfferAnswered,
    OfferMade,
    OfferWithdrawn,
)
from rules.events.campaign.characters import CharacterEdited
from rules.events.campaign.contact import FleetsMet, InterceptionPossible
from rules.events.campaign.fates import CasualtyRolled, FateMet, LostAboard
from rules.events.campaign.landing import (
    Descended,
    DescentCalledOff,
    DescentPlanned,
    LandingLosses,
    LoadMoved,
)
from rules.events.campaign.standoff import (
    Ambushed,
    Challenged,
    PincerFormed,
    SideAnswered,
    TurnedHostile,
)
from rules.events.campaign.travel import Arrived, CourseSet, Jumped, PatrolSet, WeeksPassed
from rules.events.campaign.upkeep import Repaired, Restocked, StoresUsed
from rules.events.edits import CampaignLoaded, Edit
from rules.events.lifecycle import CampaignStarted, ImportedLine, SystemSurveyed
from rules.events.regrouping import Regrouping
from rules.events.seats import GmAppointed, Seating
from rules.events.stories.sentence import Sentence
from rules.events.stories.story import Story
from rules.events.tactical.base import TacticalEvent
from rules.events.tactical.turns import TacticalBattleEnded
from rules.events.undo import Redone, Undone

# News when it happened, but only as a step toward something else, or as the table's housekeeping.
_PROCEDURE = (
    *(Note, Edit, Seating, GmAppointed, Undone, Redone, Regrouping, Restocked),
    *(CampaignStarted, CampaignLoaded, SystemSurveyed, WeeksPassed, CourseSet, PatrolSet),
    *(OfferMade, OfferWithdrawn, CharacterEdited),
    *(InterceptionPossible, SideAnswered, PincerFormed),
    *(DescentPlanned, DescentCalledOff, Descended, LandingLosses),
)
# A detail on its card, but part of how things came to be as they are.
_CONSEQUENCES = (TurnedHostile, Retreated, LostAboard, LoadMoved)
_ROUTINE = (Arrived, Jumped, FleetsMet, Repaired)
_CAUSES, _SEQUELS = (IncidentHappened, OfferAnswered), (IncidentWentOn, ChangeMade)
_ENDINGS = (".", "!", "?", "…", "。")


class Highlight(NamedTuple):
    week: int
    text: str  # With its full stop.
    rank: Rank  # In hindsight. A recap that has no room for everything keeps the highest.
    scene: int  # Of its week. Highlights that share it belong in one paragraph.
    event: Event  # The first that it tells.
    sequel: tuple[str, ...] = ()  # Sentences that make no sense without it, such as a deal's terms.


def is_memorable(event: Event, players: Collection[int]) -> bool:
    match event:
        case TacticalEvent():
            return isinstance(event, TacticalBattleEnded)
        case Arrived() | Jumped():  # A patrol's rounds are no one's story.
            return event.fleet.faction in players
        case FateMet():
            return event.harms[event.ship] >= HarmSeverity.DAMAGED
        case ImportedLine():
            return bool(event.in_retrospect)
        case CasualtyRolled():
            return event.result is not None
        case StoresUsed():
            return not event.years_left
        case _:
            is_news = event.rank >= Rank.NEWS and not isinstance(event, _PROCEDURE)
            return event.is_logged and (is_news or isinstance(event, _CONSEQUENCES))


def highlights(events: Iterable[Event], players: Collection[int]) -> Iterator[Highlight]:
    """Of events that come oldest first. Battles that were played side by side are told apart."""
    memorable = _without_waypoints(event for event in events if is_memorable(event, players))
    for week, of_week in groupby(memorable, key=lambda event: event.week):
        for number, scene in enumerate(_scenes(_without_preludes([*of_week]))):
            told: list[Highlight] = []
            for sentence in Story(scene, players).sentences:
                first, text = sentence.events[0], _told(sentence)
                if told and isinstance(first, _SEQUELS) and isinstance(told[-1].event, _CAUSES):
                    told[-1] = told[-1]._replace(sequel=(*told[-1].sequel, text))
                else:
                    rank = _rank_in_hindsight(sentence, players)
                    told.append(Highlight(week, text, rank, number, first))
            yield from told


def paragraph(scene: Iterable[Highlight]) -> str:
    """Two sentences in a row about the same fleet or faction are made one."""
    sentences: list[str] = []
    subject = place = ""
    for each in scene:
        for text in (each.text, *each.sequel):
            names = (name for name in map(str, each.event.subjects) if text.startswith(f"{name} "))
            name = max(names, key=len, default="")
            if place and text.endswith(at := f" at {place}."):
                text = f"{text.removesuffix(at)} there."
            if subject and subject == name:
                sentences[-1] = f"{sentences[-1][:-1]}, and{text.removeprefix(name)}"
                subject = ""
            else:
                sentences.append(text)
                is_prose = isinstance(each.event, IncidentHappened) and text is each.text
                subject = "" if is_prose or not text.endswith(".") else name
        place = each.event.place.name if isinstance(each.event, Arrived) else ""
    return " ".join(sentences)


def _without_waypoints(events: Iterable[Event]) -> Iterator[Event]:
    """A fleet that enters the warp has been to the jump zone."""
    for event, following in pairwise(chain(events, [None])):
        is_leaving = isinstance(following, Jumped) and isinstance(event, Arrived)
        if event and not (is_leaving and following and event.subjects[0] in following.subjects):
            yield event


def _without_preludes(events: list[Event]) -> Iterator[Event]:
    """That two fleets met goes without saying, if one went on to attack the other."""
    opposed = [{e.attacker.id, e.target.id} for e in events if isinstance(e, Challenged)]
    for event in events:
        if not (isinstance(event, FleetsMet) and {event.fleet.id, event.other.id} in opposed):
            yield event


def _scenes(events: Iterable[Event]) -> Iterable[list[Event]]:
    """Each encounter with the arrival that led to it, and each stretch between two of them."""
    scenes: dict[object, list[Event]] = defaultdict(list)
    between = 0
    for event in events:
        is_opening = event.encounter is not None and event.encounter not in scenes
        lead_in = scenes.get(("between", between))
        if is_opening and lead_in and all(isinstance(each, Arrived) for each in lead_in):
            scenes[event.encounter] = scenes.pop(("between", between))
        between += is_opening
        scenes[event.encounter or ("between", between)].append(event)
    return scenes.values()


def _told(sentence: Sentence) -> str:
    first = sentence.events[0]
    is_own_wording = sentence.text == first.text or isinstance(first, TacticalBattleEnded)
    text = first.in_retrospect if is_own_wording else sentence.text
    return text if text.rstrip("\"'”’)").endswith(_ENDINGS) else f"{text}."


def _rank_in_hindsight(sentence: Sentence, players: Collection[int]) -> Rank:
    first = sentence.events[0]
    if isinstance(first, IncidentHappened):  # It may be no more than a roll on a travel table.
        return Rank.HEADLINE
    is_attack = isinstance(first, Challenged | Ambushed)  # An outcome makes no sense without it.
    if is_attack or sentence.severity_for(players) >= HarmSeverity.CRIPPLED:
        return Rank.OUTCOME
    if isinstance(first, _ROUTINE):
        return Rank.DETAIL
    if isinstance(first, PrizeTaken):
        return Rank.HEADLINE
    return max(
        sentence.rank, Rank.NEWS if sentence.severity >= HarmSeverity.DAMAGED else Rank.DETAIL
    )
