"""Making a list of changes. One that cannot be made raises a refusal, which drops them all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple, assert_never

from rules.campaign.changes import ledgers
from rules.campaign.changes.parsing import BY_KIND
from rules.campaign.changes.wording import Parties, in_words, model_name, other_party
from rules.campaign.characters import whereabouts
from rules.campaign.forces import fleets, manifests
from rules.campaign.forces.contact import ship_ids
from rules.campaign.forces.seats import leaders
from rules.campaign.forces.templates import as_new, of_class
from rules.campaign.logistics import refits
from rules.campaign.sector import discovery
from rules.campaign.sector.relations import require_no_standoff, set_relation
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders_of_any
from rules.errors import Refusal
from rules.events.campaign.changes import ChangeMade
from rules.model.campaign import Campaign
from rules.model.changes import (
    CargoChange,
    Change,
    LedgerChange,
    OwnerChange,
    RefitChange,
    RelationChange,
    RevealChange,
    ShipChange,
)
from rules.model.encounters import Landing
from rules.model.flags import Flag
from rules.model.forces import Fleet, Ship, Stance
from rules.model.geography import Cargo, Item, Position
from rules.names import Named, fold

# Relations decide who is told of the rest and who attacks. A ship changes hands before any cargo,
# or its price could be loaded aboard it.
_FIRST: dict[type, int] = {RelationChange: 0, OwnerChange: 1}


class Occasion(NamedTuple):
    reason: str  # For the ledgers.
    factions: tuple[int, ...] = ()  # Those meant by a reveal, and by a change that names none.
    fleets: tuple[int, ...] = ()  # Those on the spot.
    parties: Parties | None = None  # Between these, what one gains the other gives.


def apply(tx: Transaction, changes: Iterable[Change], occasion: Occasion) -> None:
    for change in sorted(changes, key=lambda each: _FIRST.get(type(each), len(_FIRST))):
        if isinstance(change, RevealChange | RefitChange) or change.faction is not None:
            _apply(tx, change, occasion)
        else:
            for faction in occasion.factions:
                _apply(tx, replace(change, faction=faction), occasion)


def _apply(tx: Transaction, change: Change, occasion: Occasion) -> None:
    state, parties = tx.state, occasion.parties
    words, faction = in_words(state, change, parties), getattr(change, "faction", 0)
    concerned = parties or (faction,)
    match change:
        case LedgerChange():
            _post(tx, faction, change, occasion)
            if not parties:
                words += f", and has {ledgers.balance(state.factions[faction], change.name):,}"
        case CargoChange():
            _move_cargo(tx, faction, change, occasion)
        case ShipChange():
            _add_ships(tx, faction, change, occasion)
        case OwnerChange():
            _hand_over(tx, change, occasion)
        case RelationChange():
            if faction == change.other or state.relation(faction, change.other) is change.relation:
                return
            require_no_standoff(state, faction, change.other)
            set_relation(tx, faction, change.other, change.relation)
            concerned = (faction, change.other)
        case RevealChange():
            target = state.places.get(change.target) or state.systems[change.target]
            discovery.reveal(tx, target, occasion.factions)
            return  # It tells of itself.
        case RefitChange():
            ship = state.ships[change.ship]
            refits.begin(tx, ship, change.refit)
            concerned = parties or (fleets.holder_of(state, ship).faction,)
        case _:
            assert_never(change)
    tx.tell(insiders_of_any(state, concerned), ChangeMade(text=words))


def _shares(faction: int, amount: int, parties: Parties | None) -> list[tuple[int, int]]:
    """Each faction with what it gains, the giver first."""
    shares = [(faction, amount)]
    if parties:
        shares.append((other_party(parties, faction), -amount))
    return sorted(shares, key=lambda share: share[1])


def _post(tx: Transaction, faction: int, change: LedgerChange, occasion: Occasion) -> None:
    reason, parties = occasion.reason, occasion.parties
    for key, amount in _shares(faction, change.amount, parties):
        if parties:
            reason = f"With {tx.state.factions[other_party(parties, key)].name}: {occasion.reason}"
        ledgers.post(tx, key, change.name, amount, reason)


def _fleets(state: Campaign, faction: int, occasion: Occasion) -> list[Fleet]:
    """Its fleets on the spot or, for an incident that met none, all of them. Captains' first."""
    own = [fleet for fleet in state.fleets_of(faction) if state.active_ships(fleet)]
    here = [fleet for fleet in own if fleet.id in occasion.fleets]
    return sorted(here if here or occasion.parties else own, key=seniority)


def seniority(fleet: Fleet) -> tuple[bool, bool]:
    return not fleet.captains, fleet.reserve


def lines_named(ships: Iterable[Ship], name: str) -> list[tuple[Ship, Item]]:
    return [(s, item) for s in ships for item in s.manifest if fold(item.name) == fold(name)]


def _move_cargo(tx: Transaction, faction: int, change: CargoChange, occasion: Occasion) -> None:
    """An NPC faction supplies what its ships lack, and needs none to take delivery."""
    state = tx.state
    kinds = {str(kind): kind for kind in BY_KIND}
    goods = Item(name=change.name, kind=kinds.get(fold(change.name), Cargo.CARGO))
    for key, amount in _shares(faction, change.amount, occasion.parties):
        owner, own = state.factions[key], _fleets(state, key, occasion)
        ships = state.active_ships(*own)
        lines = lines_named(ships, change.name)
        if goods.kind is Cargo.CARGO and lines:
            goods = lines[0][1]
        if amount < 0:
            if _unload(tx, lines, -amount) and owner.player:
                raise Refusal(f"{owner.name} does not have {-amount:,} {change.name} at hand.")
        elif ships and amount:
            hold = lines[0][0] if lines else ships[0]
            tx.update(hold, manifest=manifests.loaded(hold.manifest, replace(goods, amount=amount)))
        elif amount and owner.player:
            raise Refusal(f"{owner.name} has no ship to take {change.name} aboard.")


def _unload(tx: Transaction, lines: Sequence[tuple[Ship, Item]], wanted: int) -> int:
    """Take so much from these lines, and give what is still lacking."""
    state = tx.state
    for ship, item in lines:
        if not (taken := min(item.amount, wanted)):
            break
        if (fleet := state.fleet_of(ship.id)) and isinstance(state.encounter_of(fleet), Landing):
            fleets.require_free(state, fleet)
        left = manifests.without(state.ships[ship.id].manifest, replace(item, amount=taken))
        tx.update(ship, manifest=left)
        wanted -= taken
    return wanted


def _add_ships(tx: Transaction, faction: int, change: ShipChange, occasion: Occasion) -> None:
    state, template = tx.state, change.template
    model = as_new(state.templates[template]) if isinstance(template, int) else of_class(template)
    name = change.name or model.name or model_name(state, change).title()
    fleet = _fleet_to_join(tx, faction, model, name, occasion)
    for _ in range(change.count):
        ship = replace(model, id=tx.new_id(), name=_unused(name, state.ships.values()))
        fleets.enlist(tx, tx.add(ship), fleet)
    if fleet.at.in_deep_space:
        here = (f for f in state.fleets.values() if f.id in (fleet.id, *occasion.fleets))
        met = ship_ids(*(each for each in here if each.at == fleet.at))
        tx.flag(Flag.MET, met, met)


def _hand_over(tx: Transaction, change: OwnerChange, occasion: Occasion) -> None:
    """Its characters stay with their side, aboard another ship."""
    state, ship = tx.state, tx.state.ships[change.ship]
    [giver] = state.fleets_with([ship.id])
    fleets.require_free(state, giver)
    fleets.require_loyal(state, giver)
    others = state.active_ships(*_fleets(state, giver.faction, occasion))
    refuge = next((other for other in others if other.id != ship.id), None)
    for character in state.aboard(ship):
        if refuge is None:
            raise Refusal(f"{ship.name} has people aboard, and no other ship is there for them.")
        whereabouts.put_aboard(tx, character, refuge)
    if (own := _fleets(state, change.faction, occasion)) and not ship.station:
        fleets.require_free(state, taker := own[0])
    else:
        taker = _new_fleet(tx, change.faction, ship.name, giver.at, Stance.HOLD)
    fleets.detach(tx, ship)
    tx.unflag(frozenset([ship.id]), Flag.FOUGHT, Flag.ABORTED)
    fleets.enlist(tx, ship, taker)


def _fleet_to_join(
    tx: Transaction, faction: int, model: Ship, name: str, occasion: Occasion
) -> Fleet:
    """Players' ships join their fleet. NPCs' ships, and stations, make a new one on the spot."""
    state, owner = tx.state, tx.state.factions[faction]
    own = _fleets(state, faction, occasion)
    if owner.player and own and not model.station:
        fleets.require_free(state, own[0])
        return own[0]
    beside = [state.fleets[key] for key in occasion.fleets if key in state.fleets]
    beside += (f for key in occasion.factions for f in _fleets(state, key, occasion))
    if not (near := next(iter(own + beside if owner.player else beside + own), None)):
        raise Refusal(f"There is no fleet beside which {name} could appear.")
    if owner.player:
        return _new_fleet(tx, faction, name, near.at, Stance.HOLD)
    return _new_fleet(tx, faction, owner.name, near.at, Stance.ATTACK)


def _new_fleet(tx: Transaction, faction: int, name: str, at: Position, stance: Stance) -> Fleet:
    state, is_players = tx.state, tx.state.factions[faction].player
    fleet = Fleet(
        id=tx.new_id(),
        name=_unused(name, state.fleets.values()),
        faction=faction,
        at=at,
        stance=stance,
        reserve=is_players and bool(state.active_ships(*state.fleets_of(faction))),
        captains=leaders(state, faction) if is_players else (),
    )
    return tx.add(fleet)


def _unused(name: str, things: Iterable[Named]) -> str:
    taken = {fold(thing.name) for thing in things}
    names = (fleets.suffixed(name, str(number)) if number > 1 else name for number in count(1))
    return next(each for each in names if fold(each) not in taken)


def is_stale(state: Campaign, change: Change) -> bool:
    """Whether it names something that is gone."""
    match change:
        case RevealChange():
            return change.target not in state.places and change.target not in state.systems
        case RefitChange() | OwnerChange():
            return change.ship not in state.ships
        case ShipChange(template=int(key)) if key not in state.templates:
            return True
        case RelationChange() if change.other not in state.factions:
            return True
        case _:
            return change.faction is not None and change.faction not in state.factions
