"""Offers between factions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.changes import applying, ledgers
from rules.campaign.changes.applying import Occasion
from rules.campaign.changes.wording import Parties, in_words, other_party
from rules.campaign.forces.contact import circumstances, grouped, in_contact_with
from rules.campaign.forces.seats import leaders
from rules.campaign.sector.relations import require_no_standoff, set_relation
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders_of_any
from rules.errors import Refusal
from rules.events.base import Rank, Subject
from rules.events.campaign.changes import OfferAnswered, OfferMade, OfferWithdrawn, RelationDeclared
from rules.model.battle import Ending
from rules.model.campaign import Campaign
from rules.model.changes import (
    CargoChange,
    Change,
    LedgerChange,
    Offer,
    OwnerChange,
    RefitChange,
    RelationChange,
    ShipChange,
)
from rules.model.forces import Fleet, Relation
from rules.names import fold
from rules.tactical.orders import StopBattle

MAX_OPEN = 10  # From one faction.
_GOODS = (CargoChange, ShipChange, OwnerChange, RefitChange)


def parties_of(offer: Offer) -> Parties:
    return offer.proposer, offer.recipient


def drawn_up(state: Campaign, offer: Offer) -> Offer:
    """With its terms in words, if it is one that the two could agree between themselves."""
    parties = parties_of(offer)
    if offer.proposer == offer.recipient:
        raise Refusal("An offer is made to another faction.")
    if not (offer.changes or offer.text):
        raise Refusal("Say what is offered, with give, get, relation, reveal, refit or note.")
    for change in offer.changes:
        if not {getattr(change, key, offer.proposer) for key in ("faction", "other")} <= {*parties}:
            raise Refusal("An offer can change only the two factions that it is between.")
        if isinstance(change, ShipChange):
            builder = state.factions[other_party(parties, change.faction)]
            if builder.player:
                raise Refusal(f"Only an NPC faction can supply a new ship, and not {builder.name}.")
    sold = [change.ship for change in offer.changes if isinstance(change, OwnerChange)]
    if len({*sold}) < len(sold):
        raise Refusal("An offer can name each ship once.")
    terms = tuple(in_words(state, change, parties) for change in offer.changes)
    has_goods = any(isinstance(change, _GOODS) for change in offer.changes)
    return replace(offer, terms=terms, needs_contact=has_goods)


def propose(tx: Transaction, offer: Offer) -> None:
    state = tx.state
    if sum(each.proposer == offer.proposer for each in state.offers.values()) >= MAX_OPEN:
        raise Refusal(
            f"A faction can have {MAX_OPEN} offers open. Withdraw one: /offer lists them."
        )
    offer = tx.add(drawn_up(state, offer))
    _require_funds(state, offer, offer.proposer)
    if lacking := _lacking(state, offer, offer.proposer, state.fleets_of(offer.proposer)):
        raise Refusal(f"{state.factions[offer.proposer].name} does not have {lacking} aboard.")
    asked = _speakers(state, offer.recipient)
    tx.tell(_audience(state, offer), OfferMade(**_about(state, offer), members=asked, pings=True))


def needs_no_consent(state: Campaign, offer: Offer) -> bool:
    """Whether it does nothing but end an alliance or a peace."""
    match offer.changes:
        case [RelationChange(relation=wanted)] if offer.proposer != offer.recipient:
            best_first = list(Relation)
            return best_first.index(wanted) > best_first.index(state.relation(*parties_of(offer)))
    return False


def declare(tx: Transaction, offer: Offer, relation: Relation) -> None:
    state, parties = tx.state, parties_of(offer)
    require_no_standoff(state, *parties)
    set_relation(tx, *parties, relation)
    faction, other = Subject.each(state.factions[key] for key in parties)
    told = _speakers(state, offer.recipient)
    declared = RelationDeclared(
        faction=faction, other=other, relation=relation, members=told, pings=True
    )
    tx.tell(_audience(state, offer), declared)
    if offer.text:
        tx.note(_audience(state, offer), f"“{offer.text}”", rank=Rank.NEWS)


def withdraw(tx: Transaction, offer: Offer) -> None:
    tx.remove(offer)
    tx.tell(_audience(tx.state, offer), OfferWithdrawn(**_about(tx.state, offer)))


def answer(tx: Transaction, offer: Offer, *, accepts: bool) -> None:
    state, parties = tx.state, parties_of(offer)
    tx.remove(offer)
    told = _speakers(state, offer.proposer) if state.factions[offer.proposer].player else ()
    answered = OfferAnswered(
        **_about(state, offer), is_accepted=accepts, members=told, pings=bool(told)
    )
    tx.tell(_audience(state, offer), answered)
    if not accepts:
        return
    for party in parties:
        _require_funds(state, offer, party)
    met = tuple(fleet.id for fleet in _meeting(state, offer))
    if any(_is_peace(change) for change in offer.changes):
        _cease_fire(tx, parties)
    goods = (each for each in offer.changes if not isinstance(each, LedgerChange))
    reason = offer.text or next((in_words(state, each, parties) for each in goods), "a payment")
    applying.apply(tx, offer.changes, Occasion(reason, (offer.recipient,), met, parties))


def drop_stale(tx: Transaction) -> None:
    """An offer that names something that is gone can never be met."""
    state = tx.state
    for offer in [*state.offers.values()]:
        if not all(party in state.factions for party in parties_of(offer)):
            tx.remove(offer)
        elif any(applying.is_stale(state, change) for change in offer.changes):
            withdraw(tx, offer)
        else:
            _redraw(tx, offer)


def _redraw(tx: Transaction, offer: Offer) -> None:
    """What it names may have a new name, or its shipbuilder may have become a player."""
    try:
        current = drawn_up(tx.state, offer)
    except Refusal:
        withdraw(tx, offer)
    else:
        if current != offer:
            tx.put(current)


def _about(state: Campaign, offer: Offer) -> dict[str, Any]:
    proposer, recipient = Subject.each(state.factions[key] for key in parties_of(offer))
    return {"offer": offer.id, "proposer": proposer, "recipient": recipient}


def _audience(state: Campaign, offer: Offer) -> Audience:
    return insiders_of_any(state, parties_of(offer))


def _speakers(state: Campaign, faction: int) -> tuple[int, ...]:
    return leaders(state, faction) or state.bookkeeping.gms


def _given(
    offer: Offer, party: int, kind: type[LedgerChange | CargoChange]
) -> Iterator[tuple[str, int]]:
    """What a party gives of each thing, less what it gets of the same."""
    totals: dict[str, tuple[str, int]] = {}
    for change in offer.changes:
        if isinstance(change, kind):
            name, total = totals.get(fold(change.name), (change.name, 0))
            given = -change.amount if change.faction == party else change.amount
            totals[fold(name)] = name, total + given
    return (each for each in totals.values() if each[1] > 0)


def _require_funds(state: Campaign, offer: Offer, party: int) -> None:
    """An NPC faction may run into debt. The other party may read this, so it gives no balance."""
    faction = state.factions[party]
    for counter, amount in _given(offer, party, LedgerChange):
        if faction.player and ledgers.balance(faction, counter) < amount:
            raise Refusal(f"{faction.name} does not have {amount:,} {counter}.")


def _lacking(state: Campaign, offer: Offer, party: int, fleets: Sequence[Fleet]) -> str | None:
    """The first cargo that a party has too little of. An NPC faction supplies what it lacks."""
    if not state.factions[party].player:
        return None
    ships = state.active_ships(*(fleet for fleet in fleets if fleet.faction == party))
    for name, amount in _given(offer, party, CargoChange):
        if sum(item.amount for _, item in applying.lines_named(ships, name)) < amount:
            return f"{amount:,} {name}"
    return None


def have_met(state: Campaign, parties: Parties) -> bool:
    return any(_meetings(state, parties))


def _meetings(state: Campaign, parties: Parties) -> Iterator[list[Fleet]]:
    """The parties' fleets wherever they are in contact. An NPC's place stands in for its fleet."""
    own = sorted((f for f in state.fleets.values() if f.faction in parties), key=applying.seniority)
    groups = grouped(own, lambda fleet: (fleet.at, fleet.place, circumstances(state, fleet)))
    for fleet, *_ in groups:
        other = other_party(parties, fleet.faction)
        here = [each for each in in_contact_with(state, fleet) if each.faction in parties]
        is_port = fleet.place is not None and state.places[fleet.place].faction == other
        if (is_port and not state.factions[other].player) or any(f.faction == other for f in here):
            yield here


def _meeting(state: Campaign, offer: Offer) -> list[Fleet]:
    """Where the goods change hands: the first meeting at which they all are."""
    if not offer.needs_contact:
        return []
    parties = parties_of(offer)
    refitted = {change.ship for change in offer.changes if isinstance(change, RefitChange)}
    sold = [change for change in offer.changes if isinstance(change, OwnerChange)]
    for here in _meetings(state, parties):
        owners = {ship.id: fleet.faction for fleet in here for ship in state.active_ships(fleet)}
        has_ships = refitted <= owners.keys() and all(
            owners.get(each.ship) == other_party(parties, each.faction) for each in sold
        )
        if has_ships and not any(_lacking(state, offer, party, here) for party in parties):
            return here
    one, other = (state.factions[key].name for key in parties)
    raise Refusal(
        f"Goods need contact: {one} and {other} must meet with them aboard, fleet to fleet or at "
        "an NPC's own place. The offer stays open."
    )


def _is_peace(change: Change) -> bool:
    return isinstance(change, RelationChange) and change.relation is not Relation.HOSTILE


def _cease_fire(tx: Transaction, parties: Parties) -> None:
    state = tx.state
    for waiting in [*state.standoffs.values()]:
        if {side.faction for side in waiting.sides} == {*parties}:
            tx.encounter = waiting.id
            standoff.call_off(tx, waiting)
    for key in [*state.battles]:
        battle = state.battle(key)
        if any(
            a in battle.factions(0) and b in battle.factions(1) for a, b in (parties, parties[::-1])
        ):
            tactical_battle.play(tx, key, StopBattle(ending=Ending.CEASEFIRE))
    tx.encounter = None
