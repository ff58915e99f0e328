"""Flying a course within a system."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import skills
from rules.campaign.forces.contact import is_beside_enemy
from rules.campaign.forces.fleets import has_station
from rules.campaign.logistics import crews
from rules.campaign.sector import routes
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders, watchers
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.travel import Arrived, CourseDropped, Described, WeekFlown
from rules.model.campaign import Campaign
from rules.model.forces import HALTED, Fleet
from rules.model.geography import Place, Position


def require_mobile(state: Campaign, fleet: Fleet) -> None:
    if fleet.warp_weeks:
        raise Refusal(f"{fleet.name} is in the warp. It can act when it comes out.")
    if not state.active_ships(fleet):
        raise Refusal(f"{fleet.name} has no ship that can move.")
    if all(ship.station for ship in state.active_ships(fleet)):
        raise Refusal(f"{fleet.name} is a station, which cannot move.")
    if has_station(state, fleet):
        raise Refusal(f"{fleet.name} has a station, which cannot move. Use /fleet split first.")


def route_to(state: Campaign, fleet: Fleet, destination: Place) -> routes.Route:
    if fleet.place == destination.id:
        raise Refusal(f"{fleet.name} is already at {destination.name}. To stay, use /wait.")
    if route := routes.plan(state, fleet.at, destination.id):
        return route
    raise no_distance(destination.name, f"where {fleet.name} is")


def no_distance(end: str, start: str) -> Refusal:
    return Refusal(
        f"No distance leads to {end} from {start}. The GM can give one with /gm add distance."
    )


def follow(tx: Transaction, fleet: Fleet, route: routes.Route, *, was_flying: bool) -> None:
    fleet = tx.update(fleet, course=route.stops)
    if route.length and not was_flying:
        crews.start_journey(tx, fleet)
    if _next_leg_is_free(tx.state, fleet):
        make_stops(tx, [fleet.id])


def fly_one_week(tx: Transaction, fleet: Fleet) -> bool:
    """Make the week's test, and tell whether the fleet has reached its next stop."""
    state = tx.state
    if has_station(state, fleet) or not fleet.ships:  # It has changed since it set out.
        tx.update(fleet, **HALTED)
        dropped = CourseDropped(fleet=Subject.of(fleet), has_ships=bool(fleet.ships))
        tx.tell(insiders(state, fleet.faction), dropped)
        return False
    while _next_leg_is_free(state, fleet):
        if len(fleet.course) == 1 or _hostiles_at(state, fleet, fleet.course[0]):
            return True
        fleet = tx.update(fleet, at=Position(fleet.course[0]), course=fleet.course[1:])
    roll = skills.navigate(state, fleet).roll(tx)
    stop = fleet.course[0]
    at = routes.one_week_on(state, fleet.at, stop) if roll.passed else fleet.at
    left = routes.length_of(state, at, fleet.course) or 0
    flown = WeekFlown(fleet=Subject.of(fleet), left=left, rolls=(roll,))
    tx.tell(insiders(state, fleet.faction), flown)
    if at != fleet.at:
        tx.update(fleet, at=at)
    return at == Position(stop)


def make_stops(tx: Transaction, arriving: Sequence[int]) -> None:
    """Bring fleets to their next stops, and on over legs of 0 unless an enemy is there.

    All move before any is announced, so that none is seen by a fleet that left that week.
    """
    state = tx.state
    described: set[tuple[int, Audience]] = set()
    while arriving:
        fleets = [state.fleets[key] for key in arriving]
        fleets = [tx.update(f, at=Position(f.course[0]), course=f.course[1:]) for f in fleets]
        for fleet in fleets:
            _announce_arrival(tx, fleet, described)
            crews.arrive(tx, fleet)
        arriving = [
            fleet.id
            for fleet in fleets
            if _next_leg_is_free(state, fleet) and not _hostiles_at(state, fleet, fleet.at.place)
        ]


def _announce_arrival(tx: Transaction, fleet: Fleet, described: set[tuple[int, Audience]]) -> None:
    state = tx.state
    place, crew = state.places[fleet.at.place], insiders(state, fleet.faction)
    if fleet.bound_for == place.id and not fleet.course:
        fleet = tx.update(fleet, bound_for=None)
    is_passing = bool(fleet.bound_for or (fleet.route and not crew))
    arrived = Arrived(fleet=Subject.of(fleet), place=Subject.of(place), is_passing=is_passing)
    # An NPC patrol's rounds are no news. Whoever is at its stop is told of the meeting.
    is_routine = fleet.route and not (crew or fleet.revealed)
    tx.tell(crew if is_routine else watchers(state, fleet), arrived)
    if place.description and crew and (place.id, crew) not in described:
        described.add((place.id, crew))
        tx.tell(crew, Described(text=place.description))


def _next_leg_is_free(state: Campaign, fleet: Fleet) -> bool:
    """A distance of 0 takes no test and no time."""
    return bool(fleet.course) and routes.to_next_stop(state, fleet.at, fleet.course[0]) == 0


def _hostiles_at(state: Campaign, fleet: Fleet, place: int) -> bool:
    return is_beside_enemy(state, replace(fleet, at=Position(place)))
