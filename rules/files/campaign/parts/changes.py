"""A file's events and offers, and the changes that they carry, to and from the campaign's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from rules.campaign.changes import incidents, offers
from rules.campaign.changes.wording import model_name
from rules.campaign.logistics import refits
from rules.errors import Refusal
from rules.files.campaign import schema
from rules.files.campaign.parts.directory import Directory, faction_name
from rules.files.campaign.parts.positions import place_anywhere, place_entry
from rules.model.base import recast, revised
from rules.model.campaign import Campaign
from rules.model.changes import (
    WARP,
    CargoChange,
    Change,
    Incident,
    LedgerChange,
    Offer,
    OwnerChange,
    RefitChange,
    RelationChange,
    RevealChange,
    ShipChange,
)
from rules.model.forces import Refit
from rules.model.sheet import ShipClass
from rules.names import did_you_mean, fold, labelled

PLAYERS = "players"  # In place of a faction: whichever the event befalls.


class ChangeReader:
    def __init__(self, state: Campaign, names: Directory) -> None:
        self._state, self._names = state, names
        self._ships = {fold(name): s.id for name, s in labelled(state.ships.values()).items()}
        self._templates: dict[str, int | ShipClass] = {str(each): each for each in ShipClass}
        self._templates |= {fold(each.name): each.id for each in state.templates.values()}
        self._systems = {fold(each.name): each.id for each in state.systems.values()}
        self._is_players_taken = any(fold(f.name) == PLAYERS for f in state.factions.values())

    def incident(self, entry: schema.IncidentEntry, key: int) -> Incident:
        names, within = self._names, entry.within
        incident = recast(
            entry,
            Incident,
            id=key,
            changes=(*self._changes(entry),),
            faction=self._faction(entry.faction or PLAYERS),
            at=entry.at and place_anywhere(names, entry.at),
            within=within and (WARP if fold(within) == WARP else names.system(within)),
        )
        return incidents.scheduled(revised(incident), self._state.week)

    def offer(self, entry: schema.OfferEntry, key: int) -> Offer:
        if len({fold(name) for name in (*(entry.ledger or ()), *(entry.cargo or ()))}) > 1:
            raise Refusal("give its ledger and cargo for one faction. The other gets the opposite.")
        proposer, recipient = map(self._names.faction, (entry.proposer, entry.recipient))
        parties = {"proposer": proposer, "recipient": recipient}
        handovers = (
            OwnerChange(
                faction=self._names.faction(each.to), ship=_one_of(each.ship, self._ships, "ship")
            )
            for each in entry.handovers or ()
        )
        offer = recast(entry, Offer, id=key, changes=(*handovers, *self._changes(entry)), **parties)
        return offers.drawn_up(self._state, revised(offer))

    def _changes(self, entry: schema.ChangeEntries) -> Iterator[Change]:
        for kind, amounts in ((LedgerChange, entry.ledger), (CargoChange, entry.cargo)):
            for faction, each in (amounts or {}).items():
                for name, amount in each.items():
                    yield kind(faction=self._faction(faction), name=name, amount=amount)
        for ship in entry.ships or ():
            template = _one_of(ship.template, self._templates, "template or class")
            yield recast(ship, ShipChange, faction=self._faction(ship.faction), template=template)
        for one, other, relation in entry.relations or ():
            first, second = (other, one) if self._faction(other) is None else (one, other)
            yield RelationChange(
                faction=self._faction(first), other=self._names.faction(second), relation=relation
            )
        for target in entry.reveal or ():
            system = self._systems.get(fold(target)) if isinstance(target, str) else None
            yield RevealChange(target=system or place_anywhere(self._names, target))
        for refit in entry.refits or ():
            refits.require_known(refit.work)
            key = _one_of(refit.ship, self._ships, "ship")
            yield RefitChange(ship=key, refit=recast(refit, Refit))

    def _faction(self, name: str) -> int | None:
        is_players = fold(name) == PLAYERS and not self._is_players_taken
        return None if is_players else self._names.faction(name)


def _one_of(name: str, keys: dict[str, Any], noun: str) -> Any:
    if fold(name) not in keys:
        raise Refusal(f"there is no {noun} called “{name}”.{did_you_mean(name, keys)}")
    return keys[fold(name)]


def incident_entry(state: Campaign, incident: Incident) -> schema.IncidentEntry:
    within = incident.within
    return recast(
        incident,
        schema.IncidentEntry,
        faction=faction_name(state, incident.faction),
        at=incident.at and place_entry(state, incident.at),
        within=state.systems[within].name if isinstance(within, int) else within,
        **_entries(state, incident.changes),
    )


def offer_entry(state: Campaign, offer: Offer) -> schema.OfferEntry:
    proposer, recipient = (state.factions[key].name for key in offers.parties_of(offer))
    entries = _entries(state, offer.changes)
    return recast(offer, schema.OfferEntry, proposer=proposer, recipient=recipient, **entries)


def _entries(state: Campaign, changes: Sequence[Change]) -> dict[str, Any]:
    def faction(key: int | None) -> str:
        return PLAYERS if key is None else state.factions[key].name

    def label(key: int) -> str:
        return next(name for name, ship in labelled(state.ships.values()).items() if ship.id == key)

    amounts: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    lists: dict[str, tuple[object, ...]] = defaultdict(tuple)
    for change in changes:
        match change:
            case LedgerChange() | CargoChange():
                amounts[change.kind][faction(change.faction)][change.name] += change.amount
            case ShipChange():
                named = {"faction": faction(change.faction), "template": model_name(state, change)}
                lists["ships"] += (recast(change, schema.NewShipEntry, **named),)
            case OwnerChange():
                handover = schema.HandoverEntry(ship=label(change.ship), to=faction(change.faction))
                lists["handovers"] += (handover,)
            case RelationChange():
                one, other = faction(change.faction), faction(change.other)
                lists["relations"] += ((one, other, change.relation),)
            case RevealChange():
                system = state.systems.get(change.target)
                lists["reveal"] += (system.name if system else place_entry(state, change.target),)
            case RefitChange():
                lists["refits"] += (
                    recast(change.refit, schema.RefitEntry, ship=label(change.ship)),
                )
    return {**amounts, **lists}
