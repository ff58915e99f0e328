"""Moving ships between fleets."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.characters import whereabouts
from rules.campaign.characters.fitness import change_hands
from rules.campaign.forces.contact import are_together, ship_ids
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Aside, Note, Rank, Subject
from rules.events.campaign.fates import FleetLost
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import HALTED, Fleet, Ship, Wreck
from rules.model.geography import Cargo
from rules.names import MAX_NAME
from rules.wording import listed

PLAYER_STORES = 2


def holder_of(state: Campaign, ship: Ship) -> Fleet | Wreck:
    """Every ship is in a fleet or adrift."""
    return state.wrecks.get(ship.id) or state.fleets_with([ship.id])[0]


def subject_of(state: Campaign, ship: Ship) -> Subject:
    """A ship as an event names it, whether it is in a fleet or adrift."""
    holder = holder_of(state, ship)
    return Subject.of(ship, holder.faction, holder.id if isinstance(holder, Fleet) else None)


def has_station(state: Campaign, fleet: Fleet) -> bool:
    return any(state.ships[ship].station for ship in fleet.ships)


def flagship(state: Campaign, ships: Sequence[Ship]) -> Ship:
    """The ship with the most characters aboard, or else retinues, or else troops; or the first."""

    def aboard(ship: Ship) -> tuple[int, int, int]:
        retinues, troops = (
            sum(item.amount for item in ship.manifest if item.kind is kind)
            for kind in (Cargo.RETINUE, Cargo.TROOPS)
        )
        return len(state.aboard(ship)), retinues, troops

    return max(ships, key=aboard)


def in_mutiny(state: Campaign, fleet: Fleet) -> bool:
    return any(ship.in_mutiny for ship in state.ships_of(fleet))


def require_loyal(state: Campaign, fleet: Fleet) -> None:
    if in_mutiny(state, fleet):
        raise Refusal(f"Mutineers hold {fleet.name} until the GM rules.")


def require_free(state: Campaign, *fleets: Fleet) -> None:
    for fleet in fleets:
        if state.encounter_of(fleet):
            raise Refusal(f"{fleet.name} is in an open battle or landing. /status shows it.")


def require_in_fleet(fleet: Fleet, ships: Sequence[Ship]) -> None:
    if strays := [ship.name for ship in ships if ship.id not in fleet.ships]:
        raise Refusal(f"{fleet.name} does not have {listed(strays)}.")


def require_together(state: Campaign, one: Fleet, other: Fleet) -> None:
    if not are_together(state, one, other):
        raise Refusal(f"{one.name} and {other.name} are not in one place.")


def suffixed(name: str, suffix: str) -> str:
    return f"{name[: MAX_NAME - len(suffix) - 1].rstrip()} {suffix}"


def split(tx: Transaction, fleet: Fleet, ships: Sequence[Ship], name: str) -> Fleet:
    fleet = tx.state.fleets[fleet.id]
    leaving = tuple(ship.id for ship in ships)
    if fleet.place is None:
        tx.flag(Flag.MET, ship_ids(fleet), ship_ids(fleet))
    tx.update(fleet, ships=tuple(ship for ship in fleet.ships if ship not in leaving))
    return _offshoot(tx, fleet, name, leaving)


def leave_stations(tx: Transaction, fleet: Fleet) -> tuple[Fleet | None, Fleet | None]:
    """The part of a fleet that can move, and the stations that cannot, as separate fleets."""
    state = tx.state
    stations = [ship for ship in state.active_ships(fleet) if ship.station]
    if not stations:
        return fleet, None
    if len(stations) == len(state.active_ships(fleet)) or not tx.has_room_for(Fleet):
        return None, fleet
    left = tx.update(split(tx, fleet, stations, stations[0].name), **HALTED)
    return state.fleets[fleet.id], left


def merge(tx: Transaction, fleet: Fleet, other: Fleet) -> Fleet:
    fleet, other = tx.state.fleets[fleet.id], tx.state.fleets[other.id]
    disband(tx, other)
    return tx.update(
        fleet,
        ships=fleet.ships + other.ships,
        captains=tuple(dict.fromkeys(fleet.captains + other.captains)),
        reserve=fleet.reserve and other.reserve,
        delay_days=max(fleet.delay_days, other.delay_days),
        ready_weeks=min(fleet.ready_weeks, other.ready_weeks),
        standing_by=fleet.standing_by and other.standing_by,
        stood_by=fleet.stood_by or other.stood_by,
        holding_clock=fleet.holding_clock or other.holding_clock,
        held_by=tuple(dict.fromkeys(fleet.held_by + other.held_by)),
    )


def disband(tx: Transaction, fleet: Fleet) -> None:
    tx.remove(fleet)
    tx.dice.tweaks = tuple(tweak for tweak in tx.dice.tweaks if tweak.fleet != fleet.id)


def enlist(tx: Transaction, ship: Ship, fleet: Fleet) -> None:
    """Put a ship that is in no fleet into this one."""
    tx.update(fleet, ships=(*tx.state.fleets[fleet.id].ships, ship.id))
    commission(tx, ship, fleet.faction)


def commission(tx: Transaction, ship: Ship, faction: int) -> None:
    """Make a ship its faction's own: no outsider on the bridge and, for players, stores."""
    owner, ship = tx.state.factions[faction], tx.state.ships[ship.id]
    for character in [tx.state.characters[key] for key in ship.characters]:
        if character.faction is None:
            character = tx.update(character, faction=faction)
        is_outsider = character.member and character.member not in owner.members
        if character.station and (is_outsider or not tx.state.friendly(faction, character.faction)):
            whereabouts.leave_station(tx, character)
    if owner.player and ship.stores is None and not ship.is_wreck:
        tx.update(ship, stores=PLAYER_STORES, max_stores=PLAYER_STORES, out_since=None)


def _offshoot(tx: Transaction, parent: Fleet, name: str, ships: tuple[int, ...] = ()) -> Fleet:
    """A new fleet beside this one, with its skills, captains and course."""
    return tx.add(replace(parent, id=tx.new_id(), name=name, ships=ships, claimants=(), notes=""))


def detach(tx: Transaction, ship: Ship) -> None:
    """Take a ship out of its fleet. A fleet left with nothing that can move is gone."""
    state = tx.state
    if (fleet := state.fleet_of(ship.id)) is None:
        return
    fleet = tx.update(fleet, ships=tuple(other for other in fleet.ships if other != ship.id))
    if not state.active_ships(fleet):
        for towed in fleet.ships:
            tx.add(Wreck(id=towed, faction=fleet.faction, at=fleet.at))
        disband(tx, fleet)


def _lose(tx: Transaction, ship: Ship) -> None:
    """A fleet's captains are told if it was their last, and the GMs if it was the faction's."""
    state, fleet = tx.state, tx.state.fleet_of(ship.id)
    detach(tx, ship)
    if fleet and fleet.captains and fleet.id not in state.fleets:
        lost = FleetLost(fleet=Subject.of(fleet), members=fleet.captains)
        tx.tell(told := insiders(state, fleet.faction), lost)
        left = state.fleets_of(fleet.faction)
        if {*fleet.captains}.isdisjoint(captain for each in left for captain in each.captains):
            tx.tell(told, Aside(text="Ask the GM for another fleet", rank=Rank.NEWS))
        if not left:
            text = f"{state.factions[fleet.faction].name} has no fleet left, until a GM adds one"
            gms = state.bookkeeping.gms
            tx.tell(told, Note(text=text, rank=Rank.NEWS, members=gms, pings=True))


def set_adrift(tx: Transaction, ship: Ship) -> None:
    if fleet := tx.state.fleet_of(ship.id):
        tx.add(Wreck(id=ship.id, faction=fleet.faction, at=fleet.at))
        _lose(tx, ship)


def capture(tx: Transaction, ship: Ship, captor: Fleet) -> None:
    """A prize joins its captor. A station would pin that fleet down, so it stands alone."""
    if ship.station and tx.has_room_for(Fleet):
        captor = tx.update(_offshoot(tx, captor, ship.name), **HALTED)
    _lose(tx, ship)
    tx.unflag(frozenset([ship.id]), Flag.FOUGHT, Flag.RETREATED, Flag.ABORTED)
    enlist(tx, ship, captor)
    change_hands(tx, tx.state.aboard(tx.state.ships[ship.id]), captor.faction, by_force=True)
