"""C2: moving ships between fleets."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.contact import are_together, in_contact_with, ship_ids
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.forces import Fleet, Ship, Wreck
from rules.model.play import Marked
from rules.names import MAX_NAME

PLAYER_STORES = 2


def holder_of(state: Campaign, ship: Ship) -> Fleet | Wreck:
    """Every ship is in a fleet or adrift."""
    return state.wrecks.get(ship.id) or next(f for f in state.fleets.values() if ship.id in f.ships)


def has_station(state: Campaign, fleet: Fleet) -> bool:
    return any(state.ships[ship].station for ship in fleet.ships)


def in_mutiny(state: Campaign, fleet: Fleet) -> bool:
    return any(ship.in_mutiny for ship in state.ships_of(fleet))


def require_loyal(state: Campaign, fleet: Fleet) -> None:
    if in_mutiny(state, fleet):
        raise Refusal(f"Mutineers hold {fleet.name} until the GM rules.")


def _engaged_ships(state: Campaign) -> frozenset[int]:
    """The ships in the open battle or landing. Until a battle is joined, onlookers may yet be."""
    if state.grid:
        return frozenset(state.grid.ships)
    if battle := state.header.standoff:
        sides = state.fleets_with(battle.sides[0].ships | battle.sides[1].ships)
        return ship_ids(*in_contact_with(state, *sides))
    landing = state.header.landing
    return ship_ids(state.fleets[landing.fleet]) if landing else frozenset()


def require_free(state: Campaign, *fleets: Fleet) -> None:
    engaged = _engaged_ships(state)
    for fleet in fleets:
        if not engaged.isdisjoint(fleet.ships):
            raise Refusal(f"{fleet.name} is in an open battle or landing. /status shows it.")


def require_together(state: Campaign, one: Fleet, other: Fleet) -> None:
    if not are_together(state, one, other):
        raise Refusal(f"{one.name} and {other.name} are not in one place.")


def suffixed(name: str, suffix: str) -> str:
    return f"{name[: MAX_NAME - len(suffix) - 1].rstrip()} {suffix}"


def split(turn: Turn, fleet: Fleet, ships: Sequence[Ship], name: str) -> Fleet:
    fleet = turn.state.fleets[fleet.id]
    leaving = tuple(ship.id for ship in ships)
    if fleet.place is None:
        turn.mark(Marked.MET, ship_ids(fleet), ship_ids(fleet))
    turn.update(fleet, ships=tuple(ship for ship in fleet.ships if ship not in leaving))
    return _offshoot(turn, fleet, name, leaving)


def leave_stations(turn: Turn, fleet: Fleet) -> tuple[Fleet | None, Fleet | None]:
    """The part of a fleet that can move, and the stations that cannot, as separate fleets."""
    state = turn.state
    stations = [ship for ship in state.active_ships(fleet) if ship.station]
    if not stations:
        return fleet, None
    if len(stations) == len(state.active_ships(fleet)):
        return None, fleet
    left = turn.update(split(turn, fleet, stations, stations[0].name), course=())
    return state.fleets[fleet.id], left


def merge(turn: Turn, fleet: Fleet, other: Fleet) -> Fleet:
    fleet, other = turn.state.fleets[fleet.id], turn.state.fleets[other.id]
    disband(turn, other)
    return turn.update(
        fleet,
        ships=fleet.ships + other.ships,
        captains=tuple(dict.fromkeys(fleet.captains + other.captains)),
        delay_days=max(fleet.delay_days, other.delay_days),
    )


def disband(turn: Turn, fleet: Fleet) -> None:
    turn.remove(fleet)
    turn.dice.tweaks = tuple(tweak for tweak in turn.dice.tweaks if tweak.fleet != fleet.id)


def enlist(turn: Turn, ship: Ship, fleet: Fleet) -> None:
    """Put a ship that is in no fleet into this one."""
    turn.update(fleet, ships=(*turn.state.fleets[fleet.id].ships, ship.id))
    commission(turn, ship, fleet.faction)


def commission(turn: Turn, ship: Ship, faction: int) -> None:
    """Make a ship its faction's own: no outsider on the bridge and, for players, stores (C15)."""
    owner, ship = turn.state.factions[faction], turn.state.ships[ship.id]
    turn.update(ship, officers=tuple(o for o in ship.officers if o.member in owner.members))
    if owner.player and ship.stores is None and not ship.is_wreck:
        turn.update(ship, stores=PLAYER_STORES, max_stores=PLAYER_STORES, out_since=None)


def _offshoot(turn: Turn, parent: Fleet, name: str, ships: tuple[int, ...] = ()) -> Fleet:
    """A new fleet beside this one, with its skills, captains and course."""
    return turn.add(
        replace(parent, id=turn.new_id(), name=name, ships=ships, claimants=(), notes="")
    )


def detach(turn: Turn, ship: Ship) -> None:
    """Take a ship out of its fleet. A fleet left with nothing that can move is gone."""
    state = turn.state
    if (fleet := state.fleet_of(ship.id)) is None:
        return
    fleet = turn.update(fleet, ships=tuple(other for other in fleet.ships if other != ship.id))
    if not state.active_ships(fleet):
        for towed in fleet.ships:
            turn.add(Wreck(id=towed, faction=fleet.faction, at=fleet.at))
        disband(turn, fleet)


def set_adrift(turn: Turn, ship: Ship) -> None:
    if fleet := turn.state.fleet_of(ship.id):
        turn.add(Wreck(id=ship.id, faction=fleet.faction, at=fleet.at))
        detach(turn, ship)


def capture(turn: Turn, ship: Ship, captor: Fleet) -> None:
    """C11: a prize joins its captor. A station would pin that fleet down, so it stands alone."""
    if ship.station:
        captor = turn.update(_offshoot(turn, captor, ship.name), course=())
    detach(turn, ship)
    turn.unmark(frozenset([ship.id]), Marked.FOUGHT, Marked.RETREATED, Marked.ABORTED)
    enlist(turn, ship, captor)
