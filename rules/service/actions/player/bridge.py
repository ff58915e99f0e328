"""Players' characters at a ship's stations."""

from dataclasses import replace

from rules.campaign.characters import whereabouts
from rules.campaign.forces import seats
from rules.campaign.forces.contact import are_together
from rules.campaign.visibility import insiders
from rules.errors import NotAllowed, Refusal
from rules.events.base import Subject
from rules.events.campaign.characters import fitness_in_words
from rules.events.seats import StationLeft, StationTaken
from rules.model.base import recast, revised, value
from rules.model.campaign import Campaign
from rules.model.characters import TITLES, Character
from rules.model.encounters import Landing
from rules.model.forces import Fleet, Officer, Ship, Station
from rules.names import fold
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.gm.editing import either
from rules.service.actions.permissions import FriendlyShip
from rules.service.view import Ref


def require_unspent(request: Request, member: int | None) -> None:
    """T4: a character acts once a round, so cannot act and then change posts."""
    state = request.state
    for key, ship in state.combatants.items() if member and not request.viewer.is_gm else ():
        posted = state.at_their_posts(state.ships[key])
        if any(each.member == member and each.station in ship.acted for each in posted):
            raise Refusal("That character has acted this turn. Change posts when it has ended.")


def _holder(state: Campaign, ship: Ship, station: Station) -> Character | None:
    return next((each for each in state.aboard(ship) if each.station is station), None)


def _officer(character: Character, ship: Ship) -> Officer:
    return recast(character, Officer, **character.bonuses(ship.sheet_or_template.crew))


def _why_not_post(state: Campaign, character: Character, fleet: Fleet) -> str | None:
    """A player may change bridges at will, but a skill must not reach a fleet from afar."""
    if not character.is_fit:
        return f"{character.name} is {fitness_in_words(character.state, character.until)}."
    ship = whereabouts.ship_of(state, character)
    if (own := ship and state.fleet_of(ship.id)) and (
        own.id == fleet.id or are_together(state, own, fleet) or not character.fleet_skills
    ):
        landing = state.encounter_of(own)
        is_landing = isinstance(landing, Landing) and any(
            item == character.as_item for _, item in landing.load
        )
        return f"{character.name} is in an open landing." if is_landing else None
    return f"{character.name} is not with {fleet.name}."


def post(
    request: Request, character: Character, member: int, station: Station, ship: Ship, fleet: Fleet
) -> None:
    """Give a station to a player's character, if the caller may."""
    tx, state, viewer = request.tx, request.state, request.viewer
    if member != request.member:
        request.view.commanded(fleet)
    elif station is Station.CAPTAIN and not viewer.commands(fleet):
        # Any other station is there for the taking, but this one can surrender the ship.
        raise NotAllowed(f"Only a captain of {fleet.name}, or the GM, can give that station.")
    seats.require_no_other_side(state, viewer, fleet.faction, member)
    holder = _holder(state, ship, station)
    is_anothers = holder and holder.is_fit and holder.member not in (None, member)
    if holder and is_anothers and not viewer.commands(fleet):
        raise Refusal(f"{holder.name} has that station on {ship.name}. Choose another.")
    # A player acts once a round, so has one station.
    for other in [c for c in state.characters.values() if c.member == member or c is holder]:
        if other.station and other.id != character.id:
            whereabouts.leave_station(tx, other)
    seats.join_faction(tx, fleet.faction, member)
    if character.id not in ship.characters:
        whereabouts.put_aboard(tx, character, ship)
    character = tx.update(character, station=station, member=member, faction=fleet.faction)
    taken = StationTaken(
        ship=Subject.ship_in(ship, fleet), officer=_officer(character, ship), members=(member,)
    )
    tx.tell(insiders(state, fleet.faction), taken)


@value
class TakeStation(PlayerAction[tuple[Ship, Fleet]]):
    station: Station
    user: int
    name: str | None = None
    skill: int | None = None
    attack: int | None = None
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[tuple[Ship, Fleet]]:
        return FriendlyShip(self.ship)

    def apply(self, request: Request, held: tuple[Ship, Fleet]) -> None:
        member = request.tx.enrol(self.user)
        require_unspent(request, member)
        character = self._character(request, member, held[1])
        is_titled = character.name in TITLES
        changed = replace(
            character,
            name=(self.name or self.station.holder) if is_titled else character.name,
            skill=either(self.skill, character.skill),
            attack=either(self.attack, character.attack),
        )
        post(request, request.tx.put(revised(changed)), member, self.station, *held)

    def _character(self, request: Request, member: int, fleet: Fleet) -> Character:
        """The one named, or else the member's own; failing that, someone new."""
        state = request.state
        ours = [each for each in state.characters.values() if each.faction == fleet.faction]
        own = sorted((c for c in ours if c.member == member), key=lambda each: not each.station)
        if self.name and self.name not in TITLES:
            seen = request.view.state.characters
            namesakes = (c for c in (*own, *ours) if fold(c.name) == fold(self.name))
            if named := next((each for each in namesakes if each.id in seen), None):
                if named.member not in (None, member):
                    raise Refusal(f"{named.name} is another player's character.")
                if cause := _why_not_post(state, named, fleet):
                    raise Refusal(f"{cause} Leave the name out to play someone else meanwhile.")
                return named
            own = [each for each in own if each.name in TITLES]
        able = (each for each in own if not _why_not_post(state, each, fleet))
        return next(able, None) or request.tx.add(
            Character(id=request.tx.new_id(), name=self.station.holder)
        )


@value
class LeaveStation(PlayerAction[tuple[Ship, Fleet]]):
    station: Station
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[tuple[Ship, Fleet]]:
        return FriendlyShip(self.ship)

    def apply(self, request: Request, held: tuple[Ship, Fleet]) -> None:
        ship, fleet = held
        holder = _holder(request.state, ship, self.station)
        if holder is None or holder.member is None:
            raise Refusal(f"No player has the {self.station} station on {ship.name}.")
        if holder.member != request.member:
            request.view.commanded(fleet)
        require_unspent(request, holder.member)
        whereabouts.leave_station(request.tx, holder)
        seats.leave_if_idle(request.tx, fleet.faction, holder.member)
        left = StationLeft(
            ship=Subject.ship_in(ship, fleet),
            officer=_officer(holder, ship),
            members=(holder.member,),
        )
        request.tx.tell(insiders(request.state, fleet.faction), left)
