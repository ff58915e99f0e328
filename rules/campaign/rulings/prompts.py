"""Asking the GM about what an action has left to them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.landing.defences import is_armed
from rules.campaign.landing.ground import TROOPS, on_ground
from rules.campaign.transaction import Transaction
from rules.events.base import Event
from rules.events.campaign.battle import HeldByMutineers
from rules.events.campaign.fates import CasualtyRolled
from rules.events.campaign.landing import Bombarded, LoadMoved
from rules.events.edits import CampaignLoaded
from rules.events.undo import Redone, Undone
from rules.model.campaign import Campaign
from rules.model.encounters import Operation
from rules.model.geography import Cargo, Place
from rules.model.gm_prompts import GmPrompt, Matter
from rules.model.rows import Rows
from rules.wording import some

_LONGEST_CAUSE = 400


def open_prompts(state: Campaign) -> list[GmPrompt]:
    """Oldest first. One lapses if its subject is gone, or the GM has settled it by an edit."""
    return [prompt for prompt in state.gm_prompts.values() if _still_applies(state, prompt)]


def _still_applies(state: Campaign, prompt: GmPrompt) -> bool:
    match prompt.matter:
        case Matter.CASUALTY:
            return prompt.about in state.characters
        case Matter.RETINUE:
            return True
        case Matter.MUTINY:
            return prompt.about in state.ships and state.ships[prompt.about].in_mutiny
        case Matter.GROUND_WAR:
            return prompt.about in state.places and bool(at_war(state, state.places[prompt.about]))
        case _:
            return prompt.about in state.places


def at_war(state: Campaign, place: Place) -> set[int]:
    """The factions with troops here that are hostile to its owner, or to others' troops."""
    armies = {faction for faction, item in place.ground if item.kind in TROOPS}
    return {f for f in armies if any(state.hostile(f, other) for other in (*armies, place.faction))}


def raise_prompts(tx: Transaction, before: Campaign) -> None:
    """A newer prompt about the same thing takes the older one's place."""
    if any(isinstance(event, CampaignLoaded | Undone | Redone) for event in tx.events):
        return  # The rows that came in have their own.
    asked = [
        *_wars_begun(tx.state, before),
        *(p for e in tx.events for p in _prompts_for(tx.state, before, e)),
    ]
    if new := {_key(prompt): prompt for prompt in asked}:
        kept = [prompt for prompt in open_prompts(tx.state) if _key(prompt) not in new]
        added = [replace(prompt, id=tx.new_id(), week=tx.state.week) for prompt in new.values()]
        tx.state.gm_prompts = Rows({each.id: each for each in kept + added})


def _key(prompt: GmPrompt) -> tuple[int, str]:
    return prompt.about, "" if prompt.matter.is_about_a_place else prompt.name


def _wars_begun(state: Campaign, before: Campaign) -> Iterator[GmPrompt]:
    for place in state.places.values():
        if place.ground and (sides := at_war(state, place)):
            old = before.places.get(place.id)
            if old is None or not at_war(before, old):
                names = some(state.factions[side].name for side in sorted(sides))
                cause = f"Troops of {names} face an enemy on {place.name}"
                yield GmPrompt(
                    id=0, matter=Matter.GROUND_WAR, about=place.id, name=place.name, cause=cause
                )


def _prompts_for(state: Campaign, before: Campaign, event: Event) -> Iterator[GmPrompt]:
    """What this event leaves to the GM."""
    match event:
        case CasualtyRolled() if event.fitness is None:
            row = f": {event.result}"[:_LONGEST_CAUSE] if event.result else ""
            yield GmPrompt(
                id=0,
                matter=Matter.CASUALTY if event.character else Matter.RETINUE,
                about=event.character.id if event.character else _holder(state, before, event),
                name=event.person,
                cause=f"{event.person}, of {event.fleet}, rolls {event.rolls[0].total}{row}",
                faction=event.fleet.faction,
            )
        case HeldByMutineers(ship=ship):
            left = before.fleet_of(ship.id)
            yield GmPrompt(
                id=0,
                matter=Matter.MUTINY,
                about=ship.id,
                name=ship.name,
                cause=f"{event.in_retrospect}. It takes no orders until you decide",
                faction=ship.faction,
                fleet=left.id if left else None,
                captains=left.captains if left else (),
            )
        case Bombarded() | LoadMoved(operation=Operation.LAND) if asked := _after_descent(
            state, event
        ):
            matter, cause = asked
            place, faction = event.place, event.fleet.faction
            yield GmPrompt(
                id=0, matter=matter, about=place.id, name=place.name, cause=cause, faction=faction
            )


def _after_descent(state: Campaign, event: Bombarded | LoadMoved) -> tuple[Matter, str] | None:
    if isinstance(event, Bombarded):
        return Matter.BOMBARDMENT, event.in_retrospect
    place, faction = state.places[event.place.id], event.fleet.faction or 0
    landed = f"{event.fleet} lands {some(map(str, event.items), 2)} on {place.name}"
    is_team = all(item.kind is not Cargo.TROOPS for item in event.items)
    is_facing_guns = state.hostile(faction, place.faction) and is_armed(place)
    if is_team and is_facing_guns and any(item.is_person for item in event.items):
        return Matter.STRIKE, f"{landed}, within reach of its defences"
    if faction in at_war(state, place) and any(item.kind in TROOPS for item in event.items):
        return Matter.GROUND_WAR, f"{landed}, in the face of the enemy"
    return None


def _holder(state: Campaign, before: Campaign, event: CasualtyRolled) -> int:
    """The ship, or else the place, where a retinue now is. 0 if it is gone."""
    fleet = before.fleets.get(event.fleet.id)
    ships = [state.ships[key] for key in (fleet.ships if fleet else ()) if key in state.ships]
    for ship in sorted(ships, key=lambda ship: not ship.is_wreck):
        if any(item.name == event.person for item in ship.manifest):
            return ship.id
    for place in state.places.values():
        if any(item.name == event.person for item in on_ground(place, event.fleet.faction or 0)):
            return place.id
    return 0
