"""Passages between systems."""

from rules.campaign.forces.fleets import require_free
from rules.campaign.logistics import crews
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.transaction import Transaction
from rules.campaign.travel.flight import require_mobile
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.travel import Jumped
from rules.model.campaign import Campaign
from rules.model.forces import HALTED, Fleet, Ship
from rules.model.geography import Place, Position, System
from rules.model.rolls import RollKind
from rules.tactical.damage import upkeep
from rules.wording import some


def jump_zones(state: Campaign, system: int) -> list[Place]:
    return [place for place in state.places_in(system) if place.is_jump_zone]


def entrance(state: Campaign, system: System) -> Place:
    """Where a fleet comes out of the warp."""
    if not (zones := jump_zones(state, system.id)):
        raise Refusal(f"{system.name} has no jump zone. The GM can add one with /gm add place.")
    return zones[0]


def can_jump(ship: Ship) -> bool:
    return ship.warp_now and (ship.sheet is None or upkeep.can_jump(ship.sheet))


def require_drives(state: Campaign, fleet: Fleet) -> None:
    ships = state.active_ships(fleet)
    stuck = [ship.name for ship in ships if not can_jump(ship)]
    if len(stuck) == len(ships):
        raise Refusal(f"{fleet.name} cannot enter the warp: no ship of it has a working drive.")
    if towed := [ship.name for ship in state.ships_of(fleet) if ship.is_wreck]:
        raise Refusal(
            f"{some(towed)} cannot enter the warp under tow. "
            f"Cast off with /fleet tow wreck: {towed[0]}"
        )
    if stuck:
        raise Refusal(
            f"{some(stuck)} cannot enter the warp without a working drive. "
            f"Use /fleet split to leave {'it' if len(stuck) == 1 else 'them'} behind."
        )


def jump(tx: Transaction, fleet: Fleet, system: System) -> None:
    state = tx.state
    require_free(state, fleet)
    require_mobile(state, fleet)
    here = state.system_of(fleet)
    if system.id == here.id:
        raise Refusal(f"{fleet.name} is already in {system.name}. Use /travel within a system.")
    if fleet.place is None or not state.places[fleet.place].is_jump_zone:
        raise Refusal(f"{fleet.name} must be at a jump zone. Use /travel to reach one.")
    require_drives(state, fleet)
    enter(tx, tx.update(fleet, **HALTED), system)


def enter(tx: Transaction, fleet: Fleet, system: System) -> None:
    """Begin a passage, for a fleet that is known to be able to."""
    state = tx.state
    # The GM may send it to a system that it has yet to discover.
    zone = entrance(charts_of(state, fleet, system.id), system)
    charted = dict(state.system_of(fleet).passages).get(system.id)
    rolls = [] if charted else [tx.dice.roll(RollKind.PASSAGE, 1, 6, fleet=fleet.id)]
    weeks = charted or max(1, rolls[0].total)
    tx.update(fleet, at=Position(zone.id), course=(), warp_weeks=weeks)
    jumped = Jumped(
        fleet=Subject.of(fleet), system=Subject.of(system), weeks=weeks, rolls=tuple(rolls)
    )
    tx.tell(insiders(state, fleet.faction), jumped)
    crews.start_journey(tx, fleet)


def pass_one_week(tx: Transaction, fleet: Fleet) -> bool:
    """Tell whether the passage is over, with the jump zone as the fleet's next stop."""
    left = fleet.warp_weeks - 1
    course = () if left else (fleet.at.place, *_stops_beyond(tx.state, fleet))
    tx.update(fleet, warp_weeks=left, course=course)
    return not left


def _stops_beyond(state: Campaign, fleet: Fleet) -> tuple[int, ...]:
    """The rest of a voyage that ends in the system which the fleet is entering."""
    onward = fleet.bound_for and routes.plan(charts_of(state, fleet), fleet.at, fleet.bound_for)
    return onward.stops if onward else ()
