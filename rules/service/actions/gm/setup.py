"""The steps from an empty campaign to a playable one: a system, the players and an enemy."""

import re
from enum import Enum, auto

from rules.campaign.sector import routes
from rules.campaign.travel import warp
from rules.campaign.visibility import everyone
from rules.errors import Refusal, Settled
from rules.events.lifecycle import CampaignStarted
from rules.files.words import class_in
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.forces import Faction, Fleet, Relation, Stance
from rules.model.geography import Place
from rules.model.sheet import ShipClass
from rules.names import MAX_NAME, tidy
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.gm.edits.forces import AddFleet, AddShip, ShipEdit, free_names
from rules.service.actions.gm.edits.world import AddFaction, SetRelation
from rules.service.actions.gm.steps import called, newest, perform
from rules.wording import count, listed

MOST_SHIPS = 30
_SEVERAL = re.compile(r"(\d{1,3}) ?[x×]? (.+)", re.IGNORECASE)
_NAME_AND_CLASS = re.compile(r"(.*)(?:[,:(]| [-–—] )(.*?)\)?")


class Need(Enum):
    SYSTEM = auto()
    PLAYERS = auto()
    ENEMY = auto()


def next_need(state: Campaign) -> Need | None:
    """What a new campaign lacks. Once play has begun, a missing side is part of the story."""
    if state.week and (state.fleets or state.wrecks):
        return None
    if not state.places:
        return Need.SYSTEM
    if all(map(state.is_npc, state.fleets.values())):
        return Need.PLAYERS
    sides = {fleet.faction for fleet in state.fleets.values()}
    return Need.ENEMY if len(sides) == 1 and not state.wrecks else None


@value
class AddFirstFleet(Action):
    """The players' first fleet, or their first enemy."""

    for_players: bool
    faction: str
    fleet: str
    ships: str  # One a line: a name, a comma and a class; or a number and a class.

    def apply(self, request: Request) -> None:
        state = request.state
        if next_need(state) is not (Need.PLAYERS if self.for_players else Need.ENEMY):
            raise Settled("That step is done. /gm add fleet adds more fleets.")
        ships, faction = _ships(self.ships, state), self._faction(request)
        place = _players_start(state, faction) if self.for_players else _enemy_start(state)
        stance = Stance.HOLD if self.for_players else Stance.ATTACK
        perform(request, AddFleet(name=self.fleet, faction=faction.id, at=place.id, stance=stance))
        fleet = newest(state.fleets)
        for name, ship_class in ships:
            edit = ShipEdit(ship_class=ship_class)
            perform(request, AddShip(fleet=fleet.id, name=name, edit=edit))
        report(request, f"{fleet.name} is at {place.name}, with {count(len(ships), 'ship')}")
        report(request, listed(f"{name} ({ship_class})" for name, ship_class in ships))
        if self.for_players:
            _grant_port(request, fleet)
        else:
            report(request, "It attacks on sight. /gm course sends it, and /gm edit fleet moves it")
        if next_need(state) is None:
            ready = CampaignStarted(name=state.header.name, is_set_up=True)
            request.tx.tell(everyone(state), ready)

    def _faction(self, request: Request) -> Faction:
        state = request.state
        if (faction := called(self.faction, state.factions.values())) is None:
            perform(request, AddFaction(name=self.faction, player=self.for_players))
            faction = newest(state.factions)
        if faction.player != self.for_players:
            raise Refusal(f"{faction.name} is on the other side. Choose another name.")
        for other in () if self.for_players else sorted(state.player_factions):
            hostile = SetRelation(faction=faction.id, other=other, relation=Relation.HOSTILE)
            perform(request, hostile)
        return faction


def _ships(typed: str, state: Campaign) -> list[tuple[str, ShipClass]]:
    ships: list[tuple[str, ShipClass]] = []
    taken = [ship.name for ship in state.ships.values()]
    for line in filter(None, map(tidy, typed.splitlines())):
        name, ship_class, number = _read_line(line)
        names = [name] if number is None else free_names(name, number, taken)
        taken += names
        ships += [(each, ship_class) for each in names]
        if len(ships) > MOST_SHIPS:
            break
    if not 0 < len(ships) <= MOST_SHIPS:
        raise Refusal(f"Give 1 to {MOST_SHIPS} ships, one a line.")
    return ships


def _read_line(line: str) -> tuple[str, ShipClass, int | None]:
    """“Jackal, raider”, “Jackal raider”, “Jackal”, “4 raiders” or “Jackal, 4 raiders”."""
    parted = _NAME_AND_CLASS.fullmatch(line)
    name, kind = (parted[1].strip(), parted[2].strip()) if parted else ("", line)
    if (ship_class := class_in(kind)) is None:
        if parted:
            raise Refusal(f"“{kind[:MAX_NAME]}” is not a class. Use {listed(ShipClass, 'or')}.")
        return line, ShipClass.FRIGATE, None
    if several := _SEVERAL.fullmatch(kind):
        return name or ship_class.capitalize(), ship_class, int(several[1])
    # With a capital, as in “Star Raider”, the class is also a part of the name.
    name = name or line.replace(ship_class, "").strip() or ship_class.capitalize()
    return name, ship_class, None


def _players_start(state: Campaign, faction: Faction) -> Place:
    """The jump zone, unless that would leave the enemy nowhere to start but their port."""
    first = next(iter(state.places.values()))
    port = _home_port(state, faction.id, first.system)
    if port and len(state.places_in(first.system)) == 2:
        return port
    return next(iter(warp.jump_zones(state, first.system)), first)


def _enemy_start(state: Campaign) -> Place:
    """As far from the players as they can fly, and not at their port if there is a choice."""
    players = next(iter(state.fleets.values()))

    def remoteness(place: Place) -> tuple[bool, bool, int]:
        route = routes.plan(state, players.at, place.id)
        length = route.length if route else 0
        return length > 0, place.faction != players.faction, length

    system = state.system_of(players)
    if not (others := [each for each in state.places_in(system.id) if each.id != players.place]):
        raise Refusal(f"{system.name} has nowhere to hide an enemy. Use /gm add place first.")
    return max(others, key=remoteness)


def _home_port(state: Campaign, faction: int, system: int) -> Place | None:
    """A friendly port, or else one that nobody holds."""
    free = [place for place in state.places_in(system) if place.spaceport and not place.faction]
    ports = routes.friendly_ports(state, faction, system) or free
    return max(ports, key=lambda place: place.spacedock, default=None)


def _grant_port(request: Request, fleet: Fleet) -> None:
    """Without a friendly port, stores could never be refilled."""
    port = _home_port(request.state, fleet.faction, request.state.system_of(fleet).id)
    if port and not port.faction:
        request.tx.update(port, faction=fleet.faction)
        report(request, f"{port.name} is its home port")
