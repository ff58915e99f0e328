"""Changes, and what an incident waits for, in words."""

from typing import assert_never

from rules.model.campaign import Campaign
from rules.model.changes import (
    WARP,
    CargoChange,
    Change,
    Incident,
    LedgerChange,
    OwnerChange,
    RefitChange,
    RelationChange,
    RevealChange,
    ShipChange,
)
from rules.wording import count

Parties = tuple[int, int]  # Those of an offer, the proposer first.
_VERBS = {"ledger": ("pays", "gains", "loses"), "cargo": ("hands over", "takes aboard", "unloads")}


def other_party(parties: Parties, faction: int | None) -> int:
    return parties[1] if faction == parties[0] else parties[0]


def model_name(state: Campaign, change: ShipChange) -> str:
    template = change.template
    return state.templates[template].name if isinstance(template, int) else str(template)


def in_words(state: Campaign, change: Change, parties: Parties | None = None) -> str:
    """Between parties it is said by who gives, and names no chart that has yet to be paid for."""

    def name(faction: int | None) -> str:
        return "The players' faction" if faction is None else state.factions[faction].name

    match change:
        case LedgerChange() | CargoChange():
            gives, gains, loses = _VERBS[change.kind]
            is_gain = change.amount >= 0
            who = other_party(parties, change.faction) if parties and is_gain else change.faction
            verb = gives if parties else gains if is_gain else loses
            return f"{name(who)} {verb} {abs(change.amount):,} {change.name}"
        case ShipChange():
            model = " named ".join(filter(None, (model_name(state, change), change.name)))
            return f"{name(change.faction)} gets {count(change.count, 'new ship')}: {model}"
        case OwnerChange():
            return f"{name(change.faction)} gets {state.ships[change.ship].name}, with its cargo"
        case RelationChange():
            return f"{name(change.faction)} becomes {change.relation} to {name(change.other)}"
        case RevealChange():
            if parties:
                return f"{name(parties[0])} shares a chart"
            target = state.places.get(change.target) or state.systems[change.target]
            return f"{target.name} is revealed"
        case RefitChange():
            ship, refit = state.ships[change.ship], change.refit
            return f"{ship.name} docks for {count(refit.weeks, 'week')}: {refit.work}"
        case _:
            assert_never(change)


def timing(state: Campaign, incident: Incident) -> str:
    parts = []
    if incident.at is not None:
        parts.append(f"on first reaching {state.places[incident.at].name}")
    elif incident.within == WARP:
        parts.append("in the warp")
    elif isinstance(incident.within, int):
        parts.append(f"in the deep space of {state.systems[incident.within].name}")
    if incident.week is not None:
        parts.append(f"{'from week' if parts else 'week'} {incident.week:,}")
    if incident.every:
        parts.append(f"then every {count(incident.every, 'week')}")
    if incident.one_in > 1:
        parts.append(f"1 in {incident.one_in:,}")
    if incident.carrying:
        parts.append(f"with {incident.carrying} aboard")
    if incident.faction is not None:
        parts.append(f"for {state.factions[incident.faction].name}")
    words = ", ".join(parts)
    return words[:1].upper() + words[1:]
