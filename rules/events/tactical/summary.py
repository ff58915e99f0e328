"""A stretch of a battle in a few sentences: each blow with what came of it, and misses together."""

from collections import defaultdict
from collections.abc import Sequence

from rules.events.base import Event
from rules.events.stories.sentence import Sentence, faces, few, rolls_of
from rules.events.tactical.attacks import RaidFought, RamOrBoardingTried, VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.damage import (
    ComponentsHarmed,
    CrewHalved,
    CrewHarmed,
    CriticalHit,
    DriveExploded,
    HullGone,
    OutOfAction,
    ShipStruck,
    ShrapnelFlew,
)
from rules.events.tactical.movement import ManeuverTried, ShipMoved
from rules.events.tactical.turns import (
    RoundBegan,
    ShipDeployed,
    SurrenderDemanded,
    SurrenderRefused,
)
from rules.model.combatant import Fate
from rules.model.rolls import RollKind
from rules.model.sheet import Harm
from rules.wording import listed

_Blow = VolleyFired | RaidFought | ShipStruck
_Effect = CriticalHit | ComponentsHarmed | CrewHarmed | CrewHalved | HullGone | OutOfAction
_FATES = {
    Fate.DESTROYED: "destroys it",
    Fate.HULKED: "leaves it a drifting hulk",
    Fate.TOMB: "kills the last of its crew",
    Fate.MUTINY: "drives its crew to mutiny",
}


def summary(events: Sequence[Event]) -> list[Sentence]:
    """In no particular order. Moves are left to the map."""
    blows: list[tuple[_Blow, list[Event]]] = []
    actions: defaultdict[tuple[int, int], list[CrewActionTaken]] = defaultdict(list)
    refusals: list[SurrenderRefused] = []
    sentences, struck, rounds = [], None, 0
    for event in events:
        if isinstance(event, _Effect) and event.ship.id == struck and _is_from_a_blow(event):
            blows[-1][1].append(event)
            continue
        struck = struck if isinstance(event, ShrapnelFlew | DriveExploded) else None
        rounds += isinstance(event, RoundBegan)
        if isinstance(event, _Blow):
            blows.append((event, []))
            struck = (event.ship if isinstance(event, ShipStruck) else event.target).id
        elif _goes_without_saying(event, events):
            continue
        elif isinstance(event, CrewActionTaken) and not event.target:
            actions[rounds, event.ship.id].append(event)
        elif isinstance(event, SurrenderRefused):
            refusals.append(event)
        else:
            sentences.append(Sentence(event.text, [event]))
    harmless: defaultdict[int | None, list[VolleyFired]] = defaultdict(list)
    for blow, effects in blows:
        if isinstance(blow, VolleyFired) and not (blow.damage or effects):
            harmless[blow.ship.faction].append(blow)
        else:
            sentences.append(_blow(blow, effects))
    if refusals:
        ships = few(refusal.ship for refusal in refusals)
        sentences.append(Sentence(f"{ships} will not surrender", refusals))
    return [
        *sentences,
        *map(_harmless_volleys, harmless.values()),
        *map(_crew_actions, actions.values()),
    ]


def _is_from_a_blow(event: Event) -> bool:
    return not isinstance(event, OutOfAction) or event.fate in _FATES


def _goes_without_saying(event: Event, events: Sequence[Event]) -> bool:
    if isinstance(event, SurrenderDemanded):
        return any(
            isinstance(e, SurrenderRefused | OutOfAction) and e.ship.id == event.ship.id
            for e in events
        )
    if isinstance(event, ManeuverTried):
        return event.passed and not event.short_by
    if isinstance(event, RamOrBoardingTried):  # The ram's damage follows.
        return event.passed and not event.boarding
    if isinstance(event, CrewActionTaken):
        # The raid itself follows, or the demand.
        return event.passed and event.action == ("hit_and_run" if event.target else "hail")
    return isinstance(event, ShipMoved | RoundBegan | ShipDeployed)


def _attack_dice(volley: Event) -> str:
    return faces([roll for roll in rolls_of([volley]) if roll.kind is RollKind.ATTACK])


def _blow(blow: _Blow, effects: Sequence[Event]) -> Sentence:
    if isinstance(blow, RaidFought):
        cost = f" for {blow.damage}" if blow.damage else ""
        text = f"{blow.ship} {'raids' if blow.passed else 'fails to raid'} {blow.target}{cost}"
    elif isinstance(blow, VolleyFired) and not blow.damage:
        text = f"{blow.ship} hits {blow.target}"
    else:
        text = blow.text
    if effect := _worst_effect(effects):
        text += f" and {effect}"
    is_grave = any(isinstance(each, HullGone | OutOfAction) for each in effects)
    return Sentence(text, [blow, *effects], _attack_dice(blow), "💥" if is_grave else "")


def _worst_effect(effects: Sequence[Event]) -> str:
    if fates := [each.fate for each in effects if isinstance(each, OutOfAction)]:
        return _FATES[fates[-1]]
    if any(isinstance(each, HullGone) for each in effects):
        return "cripples it"
    for each in effects:
        if isinstance(each, ComponentsHarmed) and each.parts:
            parts = few(part.lower() for part in each.parts)
            is_fire = Harm.BURNING in each.states
            return (
                f"sets its {parts} on fire" if is_fire else f"leaves its {parts} {each.states[0]}"
            )
    criticals = [each.name for each in effects if isinstance(each, CriticalHit)]
    return f"scores a critical: {criticals[0]}" if criticals else ""


def _harmless_volleys(volleys: Sequence[VolleyFired]) -> Sentence:
    if len(volleys) == 1:
        return Sentence(volleys[0].text, volleys, _attack_dice(volleys[0]))
    is_one_ship = len({volley.ship.id for volley in volleys}) == 1
    has_hit = any(volley.hits for volley in volleys)
    verbs = ("do no damage", "does no damage") if has_hit else ("miss", "misses")
    return Sentence(f"{few(volley.ship for volley in volleys)} {verbs[is_one_ship]}", volleys)


def _crew_actions(actions: Sequence[CrewActionTaken]) -> Sentence:
    if len(actions) == 1:
        return Sentence(actions[0].text, actions, faces(actions[0].rolls[:1]))
    told = (f"{taken.action.replace('_', ' ')} {'✓' if taken.passed else '✗'}" for taken in actions)
    return Sentence(f"{actions[0].ship}: {listed(told)}", actions)
