"""When the GM's events happen."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from itertools import takewhile

from rules.campaign.battle import npc_attacks
from rules.campaign.changes import applying
from rules.campaign.changes.applying import Occasion
from rules.campaign.forces import cargo
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY, Audience, everyone, insiders, insiders_of_any
from rules.errors import Refusal
from rules.events.base import Event, Rank, Subject
from rules.events.campaign.changes import IncidentHappened, IncidentWentOn
from rules.events.campaign.travel import Arrived, WeeksPassed
from rules.events.edits import EditRemark
from rules.model.base import revised
from rules.model.campaign import Campaign
from rules.model.changes import WARP, Incident
from rules.model.forces import Fleet
from rules.model.rolls import RollKind
from rules.names import fold

_LONGEST_TITLE = 100
_UNTITLED = "News"
_FIRST_SENTENCE = re.compile(rf"(.{{1,{_LONGEST_TITLE}}}?[.!?]) (.+)")


def scheduled(incident: Incident, now: int) -> Incident:
    """One that is sure to make sense. With only `every`, it first comes that long from now."""
    is_on_the_way = incident.at is not None or incident.within is not None
    if not incident.text:
        raise Refusal("An event needs a text.")
    if not (is_on_the_way or incident.week is not None or incident.every):
        raise Refusal("Say when it happens, with week, every, at or in.")
    if is_on_the_way and (incident.every or None not in (incident.at, incident.within)):
        raise Refusal("An event takes only one of every, at and in.")
    if incident.carrying and not is_on_the_way:
        raise Refusal("Give carrying with at or in.")
    if incident.every and incident.week is None:
        return revised(incident, week=now + incident.every)
    return incident


def pass_one_week(tx: Transaction, in_warp: Set[int], events: Sequence[Event]) -> None:
    """Once the fleets have moved. Each week of a passage is a week in the warp, the last too."""
    state = tx.state
    if not state.incidents:
        return
    travellers: defaultdict[int | str, list[Fleet]] = defaultdict(list)
    for fleet in (fleet for fleet in state.fleets.values() if not state.is_npc(fleet)):
        if fleet.id in in_warp:
            travellers[WARP].append(fleet)
        elif fleet.at.in_deep_space:
            travellers[state.system_of(fleet).id].append(fleet)
    _meet_arrivals(tx, events)
    for incident in [each for each in state.incidents.values() if each.at is None]:
        if incident.within is not None:
            for fleet in _one_to_a_party(state, incident, travellers[incident.within]):
                _roll_for(tx, incident, fleet)
        elif _is_due(state, incident):
            _roll_for(tx, incident, None)


def meet_sudden_arrivals(tx: Transaction) -> None:
    """A distance of 0 is crossed with no week passing."""
    if tx.state.incidents:
        since = takewhile(lambda event: not isinstance(event, WeeksPassed), reversed(tx.events))
        events, told = [*since][::-1], len(tx.events)
        _meet_arrivals(tx, events)
        if len(tx.events) > told:  # It may have been an ambush.
            npc_attacks.launch_all(tx)


def _meet_arrivals(tx: Transaction, events: Iterable[Event]) -> None:
    state = tx.state
    arrivals: defaultdict[int | None, list[Fleet]] = defaultdict(list)
    for event in events:
        if isinstance(event, Arrived):
            fleet = state.fleets.get(event.fleet.id)
            if fleet and not state.is_npc(fleet):
                arrivals[event.place.id].append(fleet)
    for incident in [each for each in state.incidents.values() if each.at in arrivals]:
        for fleet in _one_to_a_party(state, incident, arrivals[incident.at]):
            if incident.id in state.incidents:
                _roll_for(tx, incident, fleet)


def _is_due(state: Campaign, incident: Incident) -> bool:
    weeks_since = state.week - (incident.week or 0)
    return weeks_since >= 0 and weeks_since % (incident.every or 1) == 0


def _one_to_a_party(state: Campaign, incident: Incident, fleets: list[Fleet]) -> list[Fleet]:
    """Of the fleets that it could befall, one for each group of allies."""
    if state.week < (incident.week or 0):
        return []
    found: dict[Audience, Fleet] = {}
    for fleet in sorted(fleets, key=applying.seniority):
        if incident.faction in (None, fleet.faction) and _carries(state, fleet, incident.carrying):
            found.setdefault(insiders(state, fleet.faction), fleet)
    return [*found.values()]


def _carries(state: Campaign, fleet: Fleet, name: str | None) -> bool:
    aboard = (item for ship in state.ships_of(fleet) for item in cargo.carried(state, ship))
    return name is None or any(fold(item.name) == fold(name) for item in aboard)


def _roll_for(tx: Transaction, incident: Incident, fleet: Fleet | None) -> None:
    sides, roller = incident.one_in, fleet.id if fleet else None
    if sides == 1 or tx.dice.roll(RollKind.EVENT, 1, sides, fleet=roller).total <= 1:
        _happen(tx, incident, fleet)


def _concerned(state: Campaign, incident: Incident) -> list[int]:
    """Whom a date concerns: the faction given, or the players that its changes name, or all."""
    if incident.faction is not None:
        return [incident.faction]
    named = {each.faction for each in incident.changes if hasattr(each, "faction")}
    players = state.player_factions
    return sorted(players if None in named else players.intersection(named) or players)


def _happen(tx: Transaction, incident: Incident, fleet: Fleet | None) -> None:
    state = tx.state
    factions = [fleet.faction] if fleet else _concerned(state, incident)
    audience = insiders_of_any(state, factions) or everyone(state)
    whole = (Subject(key, state.factions[key].name, key) for key in factions)
    title, rest = _split(incident.text)
    tx.encounter = None
    tx.tell(audience, IncidentHappened(text=title, to=(Subject.of(fleet),) if fleet else (*whole,)))
    if rest:
        tx.tell(audience, IncidentWentOn(text=rest))
    if not incident.repeats:
        tx.remove(incident)
    if not incident.changes:
        return
    reason = title if title != _UNTITLED else rest
    occasion = Occasion(reason, tuple(factions), (fleet.id,) if fleet else ())
    try:  # On a copy first, since the week must go on whatever is refused.
        applying.apply(Transaction(state, random.Random()), incident.changes, occasion)
    except Refusal as refusal:
        tx.note(audience, "Its changes cannot all be made, so none is", rank=Rank.NEWS)
        tx.note(GM_ONLY, str(refusal).removesuffix("."), rank=Rank.NEWS)
    else:
        applying.apply(tx, incident.changes, occasion)


def _split(text: str) -> tuple[str, str]:
    """A title, and what will not fit in one."""
    if len(text) <= _LONGEST_TITLE:
        title, rest = text, ""
    elif found := _FIRST_SENTENCE.fullmatch(text):
        title, rest = found.groups()
    else:
        title, rest = _UNTITLED, text
    return title.removesuffix(".") or text, rest.removesuffix(".")


def drop_stale(tx: Transaction) -> None:
    """Take out whatever names something that has been removed, and tell the GM."""
    state = tx.state
    for incident in [*state.incidents.values()]:
        kept = tuple(each for each in incident.changes if not applying.is_stale(state, each))
        if not (
            (incident.at is None or incident.at in state.places)
            and (incident.within in (None, WARP) or incident.within in state.systems)
            and (incident.faction is None or incident.faction in state.factions)
        ):
            tx.remove(incident)
            tx.tell(GM_ONLY, EditRemark(text=f"The event “{incident.text}” goes with it"))
        elif kept != incident.changes:
            tx.update(incident, changes=kept)
            tx.tell(GM_ONLY, EditRemark(text=f"The event “{incident.text}” loses a change"))
