"""The short story of all that happens off the battle map. What repeats is said once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from rules.events.base import Event, HarmSeverity, Note, Subject
from rules.events.campaign.battle import (
    BattleTestsRolled,
    LossesPicked,
    PrizeTaken,
    QuickBattleDecided,
    ScoreRolled,
)
from rules.events.campaign.contact import FleetsMet
from rules.events.campaign.fates import (
    FacilitiesLost,
    FateMet,
    Impaired,
    LostAboard,
    RepairEstimated,
)
from rules.events.campaign.landing import (
    AssaultShipTested,
    DefencesFired,
    Descended,
    LandingEvent,
    hits_in_words,
)
from rules.events.campaign.standoff import Challenged, Evaded, SideAnswered
from rules.events.campaign.travel import Arrived, CourseSet, RefugeSought, WeekFlown, WeekLost
from rules.events.campaign.upkeep import (
    CrewDeserted,
    Mended,
    Repaired,
    Resupplied,
    Starving,
    StoresUsed,
    VitalsChanged,
)
from rules.events.stories.sentence import MOST_NAMED, Sentence, faces, few, rolls_of
from rules.events.undo import Redone, Undone
from rules.model.forces import WRECKED, Condition
from rules.wording import count, listed

E = TypeVar("E", bound=Event)

_SIDE_ROLLS = (Impaired, FacilitiesLost, Note)  # Their dice mean nothing without their working.
_UPKEEP = {Resupplied: "resupplied", Mended: "patched", CrewDeserted: "lost deserters"}


def summary(events: Sequence[Event]) -> list[Sentence]:
    """A sentence for each group of like events, in the order in which the groups began."""
    if len(events) > 1 and all(isinstance(event, Undone | Redone) for event in events):
        return _steps(events)
    others = _OtherEvents(events)
    groups: dict[object, list[Event]] = defaultdict(list)
    for event in events:
        if event.members or not others.goes_without_saying(event):
            groups[others.group_of(event)].append(event)
    return [_sentence(group) for group in groups.values()]


def _steps(events: Sequence[Event]) -> list[Sentence]:
    """Several actions taken back, or made again, at once."""
    verb = "undone" if isinstance(events[0], Undone) else "redone"
    each = (Sentence(f"• {e.title}", [e]) for e in events if isinstance(e, Undone | Redone))
    return [Sentence(f"{len(events):,} actions are {verb}", events), *each]


def _only(kind: type[E], events: Sequence[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _says_nothing(event: Event) -> bool:
    match event:
        case FacilitiesLost():
            return not event.facilities
        case AssaultShipTested():
            return True
        case RefugeSought():  # The card gives its course.
            return event.refuge is not None
        case _:
            return isinstance(event, VitalsChanged) and event.before == event.after


class _OtherEvents:
    """What the other events of an action mean for how one is told."""

    def __init__(self, events: Sequence[Event]) -> None:
        self._has_result = bool(_only(QuickBattleDecided, events))
        self._has_escape = bool(_only(Evaded, events))
        self._has_landing_news = len(_only(LandingEvent, events)) > 1
        self._opposed = {frozenset((e.attacker.id, e.target.id)) for e in _only(Challenged, events)}
        self._arrivals = {(e.fleet.id, e.place.id) for e in _only(Arrived, events)}
        self._starving = {event.ship.id for event in _only(Starving, events)}
        self._prizes = {event.ship.id for event in _only(PrizeTaken, events)}
        self._fates = {event.ship.id: event.fate for event in _only(FateMet, events)}

    def _fate(self, ship: Subject) -> Condition:
        return self._fates.get(ship.id, Condition.READY)

    def goes_without_saying(self, event: Event) -> bool:
        return _says_nothing(event) or self._is_overtaken(event)

    def _is_overtaken(self, event: Event) -> bool:
        match event:
            case BattleTestsRolled() | LossesPicked():
                return self._has_result
            case SideAnswered():
                return self._has_result or self._has_escape
            case CourseSet():
                return (event.fleet.id, event.destination.id) in self._arrivals
            case Descended():
                return self._has_landing_news
            case FleetsMet():
                return {event.fleet.id, event.other.id} in self._opposed
            case FacilitiesLost():
                return self._fate(event.ship) in WRECKED
            case Repaired():
                return self._fate(event.ship) is not Condition.READY
            case RepairEstimated():  # Neither a prize nor a wreck is being repaired.
                return event.ship.id in self._prizes or self._fate(event.ship) in WRECKED
            case _:
                return isinstance(event, StoresUsed) and event.ship.id in self._starving

    def group_of(self, event: Event) -> object:
        match event:
            case WeekFlown() | WeekLost():
                return WeekFlown, event.fleet.id
            case Starving() | FateMet() if event.ship.id in self._starving:
                return Starving, event.ship.faction, self._fate(event.ship)
            case FateMet():
                return FateMet, event.ship.faction, event.fate
            case Resupplied() | VitalsChanged():
                return "upkeep"
            case ScoreRolled() | DefencesFired() | RepairEstimated() | LostAboard():
                return type(event), event.encounter
            case PrizeTaken():
                return PrizeTaken, event.captor.id
            case _ if event.subjects and not event.members:
                # Alike but for whom it befalls.
                first = event.subjects[0]
                return type(event), first.faction, event.text.replace(first.name, "", 1)
            case _:
                return id(event)


def _sentence(events: list[Event]) -> Sentence:
    match first := events[0]:
        case WeekFlown() | WeekLost():
            return _flight(first.fleet, events)
        case Starving():
            return _starvation(events)
        case FateMet():
            return _fates(_only(FateMet, events))
        case Resupplied() | VitalsChanged():
            return _upkeep(events)
        case ScoreRolled():
            scores = ", ".join(map(_score, _only(ScoreRolled, events)))
            return Sentence(f"Score: {scores}", events)
        case DefencesFired() if len(events) > 1:
            effect = hits_in_words(sum(event.hits for event in _only(DefencesFired, events)))
            shots = faces([event.rolls[0] for event in events if event.rolls])
            return Sentence(f"The defences of {first.place} {effect}", events, shots)
        case RepairEstimated():
            repairs = _only(RepairEstimated, events)
            times = few(f"{e.ship} ({count(e.weeks, 'week')})" for e in repairs)
            # The last comes first, so that the line stands below all the damage.
            return Sentence(f"Repairs: {times}", events[::-1], mark="🔧")
        case LostAboard():
            lost = _only(LostAboard, events)
            items = few(item for event in lost for item in event.items)
            return Sentence(f"Lost with {few(event.ship for event in lost)}: {items}", events)
        case PrizeTaken():
            ships = few(event.ship for event in _only(PrizeTaken, events))
            prizes = "a prize" if len(events) == 1 else "prizes"
            return Sentence(f"{first.captor} takes {ships} as {prizes}", events, mark="🏴")
        case _:
            return _alike(events)


def _alike(events: list[Event]) -> Sentence:
    first, *rest = events
    others = [event.subjects[0] for event in rest if event.subjects[0] != first.subjects[0]]
    text = f"{first.text}; likewise {few(others)}" if others else first.text
    is_deciding = len(events) <= MOST_NAMED and not isinstance(first, _SIDE_ROLLS)
    return Sentence(text, events, faces(rolls_of(events)) if is_deciding else "")


def _flight(fleet: Subject, weeks: list[Event]) -> Sentence:
    lost = len(_only(WeekLost, weeks))
    delay = f", {lost} lost to its short crew" if lost else ""
    text = f"{fleet} flies {count(len(weeks), 'week')}{delay}"
    return Sentence(text, weeks, faces(rolls_of(_only(WeekFlown, weeks))))


def _score(event: ScoreRolled) -> str:
    roll = event.rolls[0]
    return f"{event.side} {roll.total} (🎲 {roll.natural})" if roll.dice else f"{event.side} ?"


def _fates(events: list[FateMet]) -> Sentence:
    ships = {event.ship.id: event.ship for event in events}
    text = f"{few(ships.values())} {events[0].told_of(len(ships))}"
    dice = faces(rolls_of(events)) if len(events) <= MOST_NAMED else ""
    is_lost = HarmSeverity.LOST in events[0].harms.values()
    return Sentence(text, events, dice, "💥" if is_lost else "")


def _starvation(events: list[Event]) -> Sentence:
    ships = {event.ship.id: event.ship for event in _only(Starving, events)}
    text = f"{few(ships.values())} {'is' if len(ships) == 1 else 'are'} starving"
    fates = _only(FateMet, events)
    if fates and fates[-1].fate is not Condition.READY:
        text += f", and {fates[-1].told_of(len(ships))}"
    return Sentence(text, events, faces(rolls_of(fates)) if len(ships) <= MOST_NAMED else "", "⚠️")


def _upkeep(events: list[Event]) -> Sentence:
    changes: dict[tuple[Subject, ...], list[str]] = defaultdict(list)
    for kind, change in _UPKEEP.items():
        if ships := {e.subjects[0].id: e.subjects[0] for e in events if isinstance(e, kind)}:
            changes[tuple(ships.values())].append(change)
    told = (
        f"{who[0] if len(who) == 1 else count(len(who), 'ship')} {listed(what)}"
        for who, what in changes.items()
    )
    return Sentence(f"Upkeep: {', '.join(told)}", events, mark="🔧")
