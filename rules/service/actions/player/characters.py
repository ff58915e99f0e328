"""Making and changing characters. A player does so for their own, and the GM for any."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules.campaign.characters import whereabouts
from rules.campaign.characters.fitness import set_fitness
from rules.campaign.forces import seats
from rules.campaign.forces.fleets import require_free
from rules.campaign.visibility import GM_ONLY, Audience, insiders
from rules.errors import NotAllowed, Refusal
from rules.events.base import Rank, Subject
from rules.events.campaign.characters import CharacterEdited
from rules.model.base import revised, value
from rules.model.characters import Character, Fitness, FleetSkill
from rules.model.forces import MAX_LINES, Fleet, Ship, Station
from rules.names import require_unused
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.gm.editing import filled_in, require_changes
from rules.service.actions.permissions import FriendlyShip, OwnFleet
from rules.service.actions.player import bridge
from rules.service.actions.player.bridge import require_unspent
from rules.service.view import Ref
from rules.wording import listed

_BONUSES = (*FleetSkill, "skill", "attack")


class Clearable(StrEnum):
    """What a character can be without."""

    STATION = "station"
    MEMBER = "member"
    NAVIGATE = "navigate"
    COMMAND = "command"
    TROOP_MORALE = "troop_morale"


@dataclass
class OwnCharacter(Permission[Character]):
    ref: Ref

    def resolve(self, request: Request) -> Character:
        character, viewer = request.view.character(self.ref), request.viewer
        is_own = viewer.member and character.member == viewer.member
        if not (viewer.is_gm or (is_own and character.faction in viewer.factions)):
            raise NotAllowed(f"{character.name} is not your character.")
        return request.state.characters[character.id]


class ShipToBoard(FriendlyShip):
    """For the GM, it may also be an NPC's."""

    def resolve(self, request: Request) -> tuple[Ship, Fleet]:
        if self.ref is None or not request.viewer.is_gm:
            return super().resolve(request)
        ship = request.view.ship(self.ref)
        return ship, request.view.fleet_of(ship)


@value
class CharacterEdit:
    name: str | None = None
    navigate: int | None = None
    command: int | None = None
    troop_morale: int | None = None
    skill: int | None = None
    attack: int | None = None
    notes: str | None = None
    user: int | None = None
    station: Station | None = None

    def apply(self, request: Request, character: Character) -> list[str]:
        """Make the changes, and give the words for those that the character's side may read."""
        given: dict[str, Any] = filled_in(self)
        if self.notes is not None:
            request.viewer.require_gm()
        if given.keys() & set(FleetSkill) and request.view.has_rivals and not request.viewer.is_gm:
            raise NotAllowed("Between rivals, only the GM can give a character a fleet's skills.")
        own = {key: given[key] for key in ("name", "notes", *_BONUSES) if key in given}
        character = request.tx.put(revised(replace(character, **own)))
        if self.name is not None:
            others = (c for c in request.view.state.characters.values() if c.id != character.id)
            require_unused(character.name, (c for c in others if c.is_alive), "character")
        if self.user is not None:
            _give_to(request, character, request.tx.enrol(self.user))
        # A player's taking of a station is told apart, with its bonuses.
        is_told = self.station and request.state.characters[character.id].member
        keys = [key for key in (FleetSkill if is_told else _BONUSES) if key in given]
        said = [f"{key.replace('_', ' ')} {given[key]:+}" for key in keys]
        if self.station and not is_told:
            said.append(f"the {self.station} station")
        return said

    def post(self, request: Request, key: int) -> None:
        state, character = request.state, request.state.characters[key]
        if self.station is None:
            return
        ship = whereabouts.ship_of(state, character)
        fleet = state.fleet_of(ship.id) if ship and not ship.is_wreck else None
        if not (ship and fleet and fleet.faction == character.faction and character.is_alive):
            raise Refusal(f"{character.name} must be alive and aboard a ship of their faction.")
        if character.member:
            bridge.post(request, character, character.member, self.station, ship, fleet)
            return
        for other in state.aboard(ship):
            if other.station is self.station and other.id != key:
                raise Refusal(f"{other.name} has that station on {ship.name}. Choose another.")
        request.tx.update(character, station=self.station)


def _give_to(request: Request, character: Character, member: int) -> None:
    state, faction = request.state, character.faction
    if member != request.member:
        request.viewer.require_gm()
    if faction is None or not state.factions[faction].player:
        raise Refusal(f"{character.name} is of no player faction, so cannot have a player.")
    seats.require_no_other_side(state, request.viewer, faction, member)
    # A player has one station.
    has_another = any(c.member == member and c.station for c in state.characters.values())
    station = None if has_another and character.member != member else character.station
    request.tx.update(character, member=member, station=station)
    seats.join_faction(request.tx, faction, member)


def _tell(
    request: Request, character: Character, change: str, told: Audience | None = None
) -> None:
    character = request.state.characters[character.id]
    edited = CharacterEdited(character=Subject.of(character), change=change)
    request.tx.tell(
        whereabouts.concerned(request.state, character) if told is None else told, edited
    )


def _require_no_landing(request: Request, character: Character, *ships: Ship | None) -> None:
    """An open landing knows its load by name."""
    state = request.state
    fleets = state.fleets_with(ship.id for ship in ships if ship)
    for landing in state.landings.values():
        fleet = state.fleets[landing.fleet]
        if fleet in fleets or (landing.place, fleet.faction) == (character.place, character.host):
            require_free(state, fleet)


@value
class AddCharacter(PlayerAction[tuple[Ship, Fleet]]):
    name: str
    edit: CharacterEdit = CharacterEdit()
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[tuple[Ship, Fleet]]:
        return ShipToBoard(self.ship)

    def apply(self, request: Request, held: tuple[Ship, Fleet]) -> None:
        tx, (ship, _) = request.tx, held
        if len(ship.characters) >= MAX_LINES:
            raise Refusal(f"A ship holds at most {MAX_LINES} characters.")
        character = tx.add(revised(Character(id=tx.new_id(), name=self.name)))
        character = whereabouts.put_aboard(tx, character, ship)
        user = self.edit.user or (None if request.viewer.is_gm else request.caller.user)
        said = replace(self.edit, name=self.name, user=user).apply(request, character)
        skills = f", with {listed(said)}" if said else ""
        _tell(request, character, f"is added aboard {ship.name}{skills}")
        self.edit.post(request, character.id)


@value
class EditCharacter(PlayerAction[Character]):
    character: Ref
    edit: CharacterEdit = CharacterEdit()
    ship: Ref | None = None
    state: Fitness | None = None
    weeks: int | None = None
    clear: Clearable | None = None

    def needs(self, request: Request) -> Permission[Character]:
        return OwnCharacter(self.character)

    def apply(self, request: Request, character: Character) -> None:
        require_changes(filled_in(self.edit), filled_in(self))
        tx, old = request.tx, whereabouts.ship_of(request.state, character)
        fitness = self.state or (Fitness.WOUNDED if self.weeks else None)
        self._require_allowed(request, fitness)
        require_unspent(request, character.member)
        new = None if self.ship is None else request.view.ship(self.ship)
        if new or self.edit.name is not None:
            _require_no_landing(request, character, old, new)
        said = self._cleared(request, character)
        if new:
            whereabouts.put_aboard(tx, character, new)
            # Their own side may not know of that ship.
            crew = insiders(request.state, whereabouts.faction_of(request.state, new))
            _tell(request, character, f"is changed: aboard {new.name}", crew)
        said += self.edit.apply(request, request.state.characters[character.id])
        if self.edit.name is not None:
            said.append("a new name")
        if self.edit.user:
            said.append("a player")
        if said:
            _tell(request, character, f"is changed: {listed(said)}")
        elif self.edit.notes is not None:
            _tell(request, character, "is changed: notes", GM_ONLY)
        if fitness:
            set_fitness(tx, character, fitness, self.weeks)
            whereabouts.yield_a_taken_station(tx, character)
        self.edit.post(request, character.id)

    def _require_allowed(self, request: Request, fitness: Fitness | None) -> None:
        if (fitness or self.ship is not None) and not request.viewer.is_gm:
            raise NotAllowed(
                "Only the GM can set a character's state or ship. A captain moves people with "
                "/fleet cargo and /land."
            )
        if self.weeks and fitness is not Fitness.WOUNDED:
            raise Refusal("Weeks are for a wound. Leave them out, or choose wounded.")

    def _cleared(self, request: Request, character: Character) -> list[str]:
        if self.clear is None:
            return []
        nothing: dict[str, Any] = {self.clear: None}
        request.tx.update(character, **nothing)
        word = "player" if self.clear is Clearable.MEMBER else self.clear.replace("_", " ")
        return [f"no {word}"]


@value
class RemoveCharacter(PlayerAction[Character]):
    character: Ref

    def needs(self, request: Request) -> Permission[Character]:
        return OwnCharacter(self.character)

    def apply(self, request: Request, character: Character) -> None:
        ship = whereabouts.ship_of(request.state, character)
        if character.state is Fitness.CAPTURED and not request.viewer.is_gm:
            raise NotAllowed(f"{character.name} is a prisoner, so only the GM can do that.")
        require_unspent(request, character.member)
        _require_no_landing(request, character, ship)
        _tell(request, character, "is removed")
        whereabouts.remove(request.tx, character)


@value
class LetHelmSetCourse(PlayerAction[Fleet]):
    allowed: bool
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        request.tx.update(fleet, helm_sets_course=self.allowed)
        who = "The helm may set" if self.allowed else "Only a captain sets"
        text = f"{who} the course of {fleet.name}"
        request.tx.note(insiders(request.state, fleet.faction), text, rank=Rank.NEWS)
