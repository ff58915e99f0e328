"""What the GM's answer to a prompt can change."""

from dataclasses import replace

from rules.campaign.forces import fleets, seats
from rules.campaign.forces.contact import are_together
from rules.campaign.sector.discovery import reveal
from rules.campaign.sector.routes import hidden_around
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import (
    Audience,
    everyone,
    insiders_of_any,
    knowers,
    watchers,
)
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.rulings import DefencesChanged, MutinyEnded, PlaceTaken
from rules.model.campaign import Campaign
from rules.model.forces import Faction, Fleet, Ship
from rules.model.geography import Place
from rules.model.gm_prompts import GmPrompt


def charted_by(state: Campaign, place: Place) -> Audience:
    """Who has it on their map, and so sees whose it is."""
    return everyone(state).intersection(*(knowers(state, h) for h in hidden_around(state, place)))


def witnesses(state: Campaign, place: Place, attacker: int | None) -> Audience:
    """Who has a stake on the ground there, or a fleet overhead."""
    above = (fleet.faction for fleet in state.fleets.values() if fleet.place == place.id)
    factions = {attacker, place.faction, *above, *(faction for faction, _ in place.ground)}
    return insiders_of_any(state, factions) & charted_by(state, place)


def hand_over(tx: Transaction, place: Place, taker: Faction | None) -> None:
    state = tx.state
    loser = state.factions.get(place.faction or 0)
    tx.update(place, faction=taker.id if taker else None)
    if taker:
        reveal(tx, place, [taker.id])
    taken = PlaceTaken(
        place=Subject.of(place),
        taker=Subject.of(taker) if taker else None,
        loser=Subject.of(loser) if loser else None,
    )
    tx.tell(charted_by(state, state.places[place.id]), taken)


def set_defences(tx: Transaction, place: Place, *, are_disabled: bool) -> None:
    place = tx.update(place, defences_disabled=are_disabled)
    changed = DefencesChanged(place=Subject.of(place), are_disabled=are_disabled)
    tx.tell(charted_by(tx.state, place), changed)


def end_mutiny(
    tx: Transaction, ship: Ship, owner: Faction, morale: int, prompt: GmPrompt
) -> Audience:
    """It goes back to the fleet that it left, or over to another side. Gives who was told."""
    state, sheet = tx.state, ship.sheet_or_template
    if not 0 < morale <= sheet.max_morale:
        raise Refusal(f"Morale is from 1 to {sheet.max_morale} aboard {ship.name}.")
    [fleet] = state.fleets_with([ship.id])
    fleets.require_free(state, fleet)
    audience = watchers(state, fleet) | insiders_of_any(state, (fleet.faction, owner.id))
    tx.update(ship, sheet=replace(sheet, morale=morale))
    joins = None if owner.id == fleet.faction else Subject.of(owner)
    tx.tell(audience, MutinyEnded(ship=Subject.ship_in(ship, fleet), joins=joins))
    if joins:
        if len(state.active_ships(fleet)) > 1:
            fleet = fleets.split(tx, fleet, [ship], ship.name)
        seats.vacate(tx, fleet := tx.update(fleet, faction=owner.id))
        for each in state.ships_of(fleet):
            fleets.commission(tx, each, owner.id)
    else:
        _return_to_duty(tx, fleet, prompt)
    return audience


def _return_to_duty(tx: Transaction, fleet: Fleet, prompt: GmPrompt) -> None:
    """In its old fleet if that is at hand, and else under its old captains."""
    state, old = tx.state, tx.state.fleets.get(prompt.fleet or 0)
    is_own = old and old.id != fleet.id and old.faction == fleet.faction
    if old and is_own and are_together(state, fleet, old) and not state.encounter_of(old):
        fleets.merge(tx, old, fleet)
        return
    for captain in prompt.captains:
        if captain in state.factions[fleet.faction].members:
            seats.seat(tx, fleet, captain)
