"""Journeys that take jumps, and patrols. Each is flown as one course or passage after another."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.campaign.forces.contact import is_flagged
from rules.campaign.forces.fleets import require_free
from rules.campaign.logistics.repairs import in_dock
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.transaction import Transaction
from rules.campaign.travel import flight, warp
from rules.campaign.visibility import insiders
from rules.errors import Refusal, is_allowed
from rules.events.base import Subject
from rules.events.campaign.travel import CourseSet, PatrolSet, VoyageAbandoned
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import HALTED, Condition, Fleet
from rules.model.geography import Place, Position

LONGEST_JUMP = 6  # Where no passage is charted, a jump takes 1d6 weeks.


class Voyage(NamedTuple):
    first: routes.Route  # Within the system that the fleet is in.
    jumps: tuple[tuple[int, int | None], ...] = ()  # Each system, and its weeks if charted.
    last: int = 0  # Plasma Weeks from the final jump zone.

    @property
    def plasma_weeks(self) -> int:
        return self.first.length + self.last

    def warp_weeks(self, uncharted: float) -> float:
        """Taking each uncharted jump, which is rolled for, to last so long."""
        return sum(weeks or uncharted for _, weeks in self.jumps)


def plan(state: Campaign, fleet: Fleet, destination: Place) -> Voyage:
    """By the shortest chain of charted passages or, if there is none, by one uncharted jump."""
    state = charts_of(state, fleet, destination.id)
    here, there = state.system_of(fleet), state.systems[destination.system]
    if here.id == there.id:
        return Voyage(flight.route_to(state, fleet, destination))
    warp.require_drives(state, fleet)
    entrance = warp.entrance(state, there)
    if (last := routes.plan(state, Position(entrance.id), destination.id)) is None:
        raise flight.no_distance(destination.name, entrance.name)
    if (way_out := routes.nearest(state, fleet.at, warp.jump_zones(state, here.id))) is None:
        raise flight.no_distance("a jump zone", f"where {fleet.name} is")
    ports_of_call = {place.system for place in state.places.values() if place.is_jump_zone}
    usable = tuple(link for link in routes.passages(state) if {*link[:2]} <= ports_of_call)
    chain = routes.shortest_ways(usable, here.id).get(there.id)
    jumps, behind = [], here
    for system in chain.stops if chain else (there.id,):
        jumps.append((system, dict(behind.passages).get(system)))
        behind = state.systems[system]
    return Voyage(way_out[1], tuple(jumps), last.length)


def remaining(state: Campaign, fleet: Fleet) -> Voyage:
    """What is left to fly once any passage that it is in is over."""
    if fleet.bound_for:
        with suppress(Refusal):  # Then it goes no farther than its course.
            return plan(state, fleet, state.places[fleet.bound_for])
    length = routes.length_of(state, fleet.at, fleet.course) or 0
    return Voyage(routes.Route(length, fleet.course))


def set_course(tx: Transaction, fleet: Fleet, destination: Place) -> None:
    """Send a fleet to any place, in this system or another. That ends its patrol."""
    state = tx.state
    require_free(state, fleet)
    flight.require_mobile(state, fleet)
    voyage, was_flying = plan(state, fleet, destination), bool(fleet.course)
    fleet = tx.update(fleet, **HALTED)
    course = CourseSet(fleet=Subject.of(fleet), destination=Subject.of(destination))
    tx.tell(insiders(state, fleet.faction), course)
    _begin(tx, fleet, destination, voyage, was_flying=was_flying)


def _begin(
    tx: Transaction, fleet: Fleet, destination: Place, voyage: Voyage, *, was_flying: bool = False
) -> None:
    if voyage.jumps:
        fleet = tx.update(fleet, bound_for=destination.id)
    if voyage.first.stops:
        flight.follow(tx, fleet, voyage.first, was_flying=was_flying)
    else:
        warp.enter(tx, fleet, tx.state.systems[voyage.jumps[0][0]])


def set_patrol(tx: Transaction, fleet: Fleet, stops: list[Place]) -> None:
    state = tx.state
    require_free(state, fleet)
    if len({stop.id for stop in stops}) < 2:
        raise Refusal("A patrol needs at least two different places.")
    require_loop(state, fleet, stops)
    route = tuple(stop.id for stop in stops)
    fleet = tx.update(fleet, **HALTED | {"route": route})
    patrol = PatrolSet(fleet=Subject.of(fleet), stops=Subject.each(stops))
    tx.tell(insiders(state, fleet.faction), patrol)


def require_loop(state: Campaign, fleet: Fleet, stops: list[Place]) -> None:
    """Refuse a patrol that the fleet could not fly, from where it is and all the way round."""
    fleet = replace(fleet, warp_weeks=0)
    flight.require_mobile(state, fleet)
    for stop in (*stops, stops[0]):
        if fleet.place != stop.id:
            plan(state, fleet, stop)
        fleet = replace(fleet, at=Position(stop.id))


def carry_on(tx: Transaction) -> None:
    """As a week begins, start the next leg of each voyage and patrol that is between two.

    A fleet thus meets whoever is at a stop before it leaves, and yet loses no time there.
    """
    fleets = tx.state.fleets.values()
    for fleet in [f for f in fleets if (f.bound_for or f.route) and not (f.course or f.warp_weeks)]:
        if fleet.bound_for:
            _resume_voyage(tx, fleet, tx.state.places[fleet.bound_for])
        elif not _is_recovering(tx.state, fleet):
            _resume_patrol(tx, fleet)


def _plan_onward(state: Campaign, fleet: Fleet, destination: Place) -> Voyage:
    flight.require_mobile(state, fleet)
    return plan(state, fleet, destination)


def _resume_voyage(tx: Transaction, fleet: Fleet, destination: Place) -> None:
    try:
        voyage = _plan_onward(tx.state, fleet, destination)
    except Refusal as cause:
        tx.update(fleet, bound_for=None)
        if fleet.place != destination.id:
            abandoned = VoyageAbandoned(
                fleet=Subject.of(fleet), destination=Subject.of(destination), cause=str(cause)
            )
            tx.tell(insiders(tx.state, fleet.faction), abandoned)
    else:
        _begin(tx, fleet, destination, voyage)


def _is_recovering(state: Campaign, fleet: Fleet) -> bool:
    """A patrol lies low after a retreat, and leaves no dock with repairs unfinished."""
    is_damaged = any(ship.condition is not Condition.READY for ship in state.active_ships(fleet))
    return is_flagged(state, Flag.RETREATED, fleet.ships) or (is_damaged and in_dock(state, fleet))


def _resume_patrol(tx: Transaction, fleet: Fleet) -> None:
    """Make for the next stop, passing over the one that it is at and any that it cannot reach."""
    state, lap = tx.state, len(fleet.route)
    for passed in range(fleet.route_passed, fleet.route_passed + lap):
        stop = state.places[fleet.route[passed % lap]]
        if is_allowed(_plan_onward, state, fleet, stop):
            fleet = tx.update(fleet, route_passed=passed % lap)
            _begin(tx, fleet, stop, plan(state, fleet, stop))
            return
