"""All that a ship carries, as one list of lines: its living characters, then its manifest."""

from collections.abc import Iterable

from rules.campaign.characters import whereabouts
from rules.campaign.forces.manifests import loaded, without
from rules.campaign.transaction import Transaction
from rules.model.campaign import Campaign
from rules.model.characters import Character, name_for
from rules.model.forces import Ship
from rules.model.geography import Cargo, Item


def carried(state: Campaign, ship: Ship) -> tuple[Item, ...]:
    return (*(each.as_item for each in state.aboard(ship)), *ship.manifest)


def meant_by(item: Item, characters: Iterable[Character]) -> list[Character]:
    """Those whom a line names. It is nobody unless it is a line of characters."""
    named = [each for each in characters if each.name == item.name]
    return named[: item.amount] if item.kind is Cargo.CHARACTER else []


def from_item(tx: Transaction, item: Item, faction: int | None = None) -> Character:
    """A new character, who is nowhere yet."""
    return tx.add(Character(id=tx.new_id(), name=name_for(item.name, item.amount), faction=faction))


def load(tx: Transaction, ship: Ship, item: Item) -> None:
    """Put something new aboard."""
    if item.kind is Cargo.CHARACTER:
        whereabouts.put_aboard(tx, from_item(tx, item), ship)
    else:
        tx.update(ship, manifest=loaded(tx.state.ships[ship.id].manifest, item))


def unload(tx: Transaction, ship: Ship, item: Item) -> None:
    """Take something that is aboard out of the game."""
    ship = tx.state.ships[ship.id]
    for character in meant_by(item, tx.state.aboard(ship)):
        whereabouts.remove(tx, character)
    tx.update(ship, manifest=without(ship.manifest, item))


def move(tx: Transaction, item: Item, giver: Ship, taker: Ship) -> None:
    if item.kind is Cargo.CHARACTER:
        for character in meant_by(item, tx.state.aboard(giver)):
            whereabouts.put_aboard(tx, character, taker)
    else:
        unload(tx, giver, item)
        load(tx, taker, item)
