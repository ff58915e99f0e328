"""A file's characters: those under `characters`, and those of its manifests, bridges and ground."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.campaign.forces.seats import factions_of, join_faction
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.files.campaign import schema
from rules.files.campaign.parts.directory import Directory, faction_name
from rules.model.base import recast
from rules.model.campaign import Campaign
from rules.model.characters import Character, Fitness, name_for
from rules.model.forces import Ship
from rules.model.geography import Cargo, Item
from rules.names import fold


def listed_in(
    tx: Transaction, items: Iterable[Item], faction: int | None, place: int | None = None
) -> list[Character]:
    """A character for each such line of a manifest or, given a place, of a faction's ground."""
    host = faction if place else None
    names = (name_for(i.name, i.amount) for i in items if i.kind is Cargo.CHARACTER and i.amount)
    return [
        tx.add(Character(id=tx.new_id(), name=name, faction=faction, place=place, host=host))
        for name in names
    ]


def of_ship(tx: Transaction, entry: schema.ShipEntry, faction: int | None) -> tuple[int, ...]:
    """An officer and a manifest's line of the same name are one person."""
    people = listed_in(tx, entry.manifest, faction)
    unposted = {fold(person.name): person.id for person in people}
    for officer in entry.officers:
        key = unposted.pop(fold(officer.name), None) or tx.new_id()
        member = tx.enrol(officer.member)
        people.append(tx.put(recast(officer, Character, id=key, faction=faction, member=member)))
    return tuple(dict.fromkeys(person.id for person in people))


class CharacterLoader:
    """For the `characters` key, once the ships and places are there."""

    def __init__(self, tx: Transaction, names: Directory) -> None:
        self.tx, self.names = tx, names
        state = tx.state
        self.owners = {wreck.id: wreck.faction for wreck in state.wrecks.values()}
        self.owners |= {ship: f.faction for f in state.fleets.values() for ship in f.ships}
        self.ships: dict[str, list[int]] = defaultdict(list)
        for ship in state.ships.values():
            for label in {fold(ship.name), f"#{ship.id}"}:
                self.ships[label].append(ship.id)
        self.listed = {
            (ship.id, fold(each.name)): each
            for ship in state.ships.values()
            for each in state.aboard(ship)
        }

    def add(self, entry: schema.CharacterEntry, key: int) -> None:
        tx, names = self.tx, self.names
        _require_consistent(entry)
        ship = None if entry.aboard is None else tx.state.ships[self._ship(entry.aboard)]
        system = names.system(entry.system) if entry.system else None
        place = names.place(entry.at, system) if entry.at else None
        owner = self.owners[ship.id] if ship else None
        faction = names.faction(entry.faction) if entry.faction else owner
        host = names.faction(entry.host) if entry.host else faction
        character = recast(
            entry,
            Character,
            id=key,
            faction=faction,
            member=entry.member and tx.enrol(entry.member),
            place=place,
            host=host if place else None,
            state=Fitness.WOUNDED if entry.until else entry.state,
        )
        if ship:
            character = self._board(character, ship)
        tx.add(character)
        # An export's character may be one whose player has left both station and faction.
        is_played = character.member and (character.station or not entry.id)
        if character.member and is_played and ship and ship.id not in tx.state.wrecks:
            self._seat(character.member, self.owners[ship.id])

    def _ship(self, name: str) -> int:
        match self.ships.get(fold(name)):
            case [ship]:
                return ship
            case None:
                return self.names.ship(name)
        raise Refusal(f"more than one ship is called “{name}”. Rename one.")

    def _board(self, character: Character, ship: Ship) -> Character:
        """Someone whom the manifest or bridge lists too is that same person."""
        tx = self.tx
        if old := self.listed.pop((ship.id, fold(character.name)), None):
            tx.remove(old)
            ship = tx.update(ship, characters=tuple(k for k in ship.characters if k != old.id))
            kept = ("member", "station", "skill", "attack")
            unsaid = {key: getattr(old, key) for key in kept if getattr(character, key) is None}
            character = replace(character, **unsaid)
        others = tx.state.aboard(ship) if character.station and character.is_alive else ()
        if holder := next((each for each in others if each.station is character.station), None):
            raise Refusal(f"{holder.name} has the {character.station} station on {ship.name}.")
        tx.update(ship, characters=(*ship.characters, character.id))
        return character

    def _seat(self, member: int, faction: int | None) -> None:
        state = self.tx.state
        assert faction is not None, "a fleet has a faction"
        if (sides := factions_of(state, member)) and faction not in sides:
            raise Refusal(
                f"their player plays for {state.factions[min(sides)].name}, and would learn the "
                f"secrets of {state.factions[faction].name}. Take away the station or the member."
            )
        join_faction(self.tx, faction, member)


def _require_consistent(entry: schema.CharacterEntry) -> None:
    if entry.aboard is not None and entry.at:
        raise Refusal("a character is aboard a ship or at a place, but not both.")
    if entry.at and not (entry.faction or entry.host):
        raise Refusal("a character at a place needs a faction.")
    if entry.until and entry.state not in (Fitness.FIT, Fitness.WOUNDED):
        raise Refusal("until is the week in which a wound heals, so the state must be wounded.")


def entries(state: Campaign) -> Iterator[schema.CharacterEntry]:
    """Ship by ship, so that each ship's come back in their order."""
    uses = Counter(fold(ship.name) for ship in state.ships.values())
    ashore = dict(state.characters)
    for ship in state.ships.values():
        aboard = ship.name if uses[fold(ship.name)] == 1 else f"#{ship.id}"
        yield from (_entry(state, ashore.pop(key), aboard) for key in ship.characters)
    yield from (_entry(state, character, None) for character in ashore.values())


def _entry(state: Campaign, character: Character, aboard: str | None) -> schema.CharacterEntry:
    place = None if character.place is None else state.places[character.place]
    return recast(
        character,
        schema.CharacterEntry,
        faction=faction_name(state, character.faction),
        member=state.members.get(character.member or 0),
        aboard=aboard,
        at=place and place.name,
        system=place and state.systems[place.system].name,
        host=None if character.host == character.faction else faction_name(state, character.host),
    )
