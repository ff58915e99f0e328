"""What goes down or comes up in a landing, and what is lost on the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.characters import whereabouts
from rules.campaign.forces.cargo import carried, meant_by
from rules.campaign.forces.manifests import amount_of, totals, with_items, without
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.model.base import MAX_AMOUNT
from rules.model.campaign import Campaign
from rules.model.characters import Character
from rules.model.encounters import Landing, Operation
from rules.model.forces import Fleet
from rules.model.geography import Cargo, Item, Place

# Each item with the ship that it leaves or boards.
Load = tuple[tuple[int, Item], ...]
TROOPS = (Cargo.TROOPS, Cargo.RETINUE)


def on_ground(place: Place, faction: int) -> tuple[Item, ...]:
    return tuple(item for owner, item in place.ground if owner == faction)


def everything_on(state: Campaign, place: Place) -> list[tuple[int, Item]]:
    """Every faction's characters and ground, each line with its faction."""
    here = (each for each in state.characters.values() if each.place == place.id and each.is_alive)
    return [*((each.host, each.as_item) for each in here if each.host), *place.ground]


def set_ground(tx: Transaction, place: Place, faction: int, items: Sequence[Item]) -> None:
    others = [entry for entry in tx.state.places[place.id].ground if entry[0] != faction]
    tx.update(place, ground=(*others, *((faction, item) for item in items)))


def available(state: Campaign, fleet: Fleet, operation: Operation) -> Load:
    ships = state.active_ships(fleet)
    if operation is Operation.LAND:
        return tuple((ship.id, item) for ship in ships for item in carried(state, ship))
    place = state.places[fleet.at.place]
    people = (each.as_item for each in whereabouts.landed(state, place, fleet.faction))
    waiting = (*people, *on_ground(place, fleet.faction)) if ships else ()
    return tuple((ships[0].id, item) for item in waiting)


def off_duty(state: Campaign, load: Load) -> Load:
    """Without those at their posts, who land only when they are named."""
    ships = [state.ships[key] for key in dict(load)]
    posted = {(ship.id, each.as_item) for ship in ships for each in state.at_their_posts(ship)}
    return tuple(entry for entry in load if entry not in posted)


def characters_in(state: Campaign, landing: Landing) -> list[tuple[int, Character]]:
    """Those whom a load names, before it has moved, each with the ship that they leave or board."""
    place, faction = state.places[landing.place], state.fleets[landing.fleet].faction
    is_landing, found = landing.operation is Operation.LAND, dict[int, tuple[int, Character]]()
    ashore = whereabouts.landed(state, place, faction)
    for key, item in (entry for entry in landing.load if entry[1].kind is Cargo.CHARACTER):
        among = state.aboard(state.ships[key]) if is_landing else ashore
        named = meant_by(item, (each for each in among if each.id not in found))
        found |= {each.id: (key, each) for each in named}
    return list(found.values())


def summed(load: Load) -> tuple[Item, ...]:
    return totals(item for _, item in load)


def troops_in(load: Load) -> Load:
    return tuple(entry for entry in load if entry[1].kind in TROOPS)


def require_room(place: Place, faction: int, load: Load) -> None:
    """Checked before the dice, so that no landing is refused for having gone well."""
    for item in totals([*on_ground(place, faction), *summed(load)]):
        if item.amount > MAX_AMOUNT:
            raise Refusal(
                f"{place.name} holds at most {MAX_AMOUNT:,} of {item.name}. "
                "Land fewer, by giving /land a load and an amount."
            )


def share_of(load: Load, item: Item) -> Load:
    """So much of one item, from whichever ships carry it."""
    share, wanted = [], item.amount
    for ship, held in load:
        if taken := min(wanted, amount_of([held], item)):
            share.append((ship, replace(held, amount=taken)))
            wanted -= taken
    return tuple(share)


def losses(load: Load, percent: int) -> list[int]:
    """How much of each item is lost, each kind rounded down. People get casualty rolls instead."""
    so_far: Counter[Cargo] = Counter()
    lost = []
    for _, item in load:
        before = so_far[item.kind] * percent // 100
        so_far[item.kind] += item.amount
        lost.append(0 if item.is_person else so_far[item.kind] * percent // 100 - before)
    return lost


def carry(
    tx: Transaction, landing: Landing, *, arrives: bool
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """Take the losses and, unless it turned back, move the rest. Gives what moved and was lost."""
    state = tx.state
    faction, place = state.fleets[landing.fleet].faction, state.places[landing.place]
    ground = on_ground(place, faction)
    moved: list[Item] = []
    lost: list[Item] = []
    people = characters_in(state, landing) if arrives else []
    for key, character in people:
        moved.append(character.as_item)
        if landing.operation is Operation.LAND:
            whereabouts.put_ashore(tx, character, place, faction)
        else:
            whereabouts.put_aboard(tx, character, state.ships[key])
    amounts_lost = losses(landing.load, landing.percent_lost)
    for (key, item), loss in zip(landing.load, amounts_lost, strict=True):
        if item.kind is Cargo.CHARACTER:
            continue
        ship = state.ships[key]
        arriving = replace(item, amount=item.amount - loss if arrives else 0)
        leaving = replace(item, amount=arriving.amount + loss)
        if landing.operation is Operation.LAND:
            tx.update(ship, manifest=without(ship.manifest, leaving))
            ground = with_items(ground, arriving)
        else:
            tx.update(ship, manifest=with_items(ship.manifest, arriving))
            ground = without(ground, leaving)
        moved.append(arriving)
        lost.append(replace(item, amount=loss))
    set_ground(tx, place, faction, ground)
    return totals(moved), totals(lost)
