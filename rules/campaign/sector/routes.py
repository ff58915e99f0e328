"""Distances, and the stops between a fleet and where it is going."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.model.geography import Place, Position, System
from rules.model.rows import Rows


class Route(NamedTuple):
    length: int
    stops: tuple[int, ...]


Links = tuple[tuple[int, int, int], ...]  # Two places or systems, and the weeks between.


@lru_cache(maxsize=4096)
def shortest_ways(
    links: Links, start: int, dead_ends: frozenset[int] = frozenset()
) -> dict[int, Route]:
    """The shortest chain to all that can be reached, nearest first."""
    onward: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for one, other, weeks in links:
        onward[one][other] = onward[other][one] = weeks
    ways: dict[int, Route] = {}
    frontier: list[tuple[int, int, int, tuple[int, ...]]] = [(0, 0, start, ())]
    while frontier:
        so_far, hops, end, stops = heapq.heappop(frontier)
        if end in ways:
            continue
        ways[end] = Route(so_far, stops)
        if end in dead_ends and end != start:
            continue
        for stop, weeks in onward[end].items():
            if stop not in ways:
                heapq.heappush(frontier, (so_far + weeks, hops + 1, stop, (*stops, stop)))
    return ways


def passages(state: Campaign) -> Links:
    systems = state.systems.values()
    return tuple((s.id, to, weeks) for s in systems for to, weeks in s.passages if s.id < to)


def leg_length(state: Campaign, one: int, other: int) -> int | None:
    """No leg passes through a secret place, so its length is the same whoever knows of one."""
    system = state.places[one].system
    return state.systems.derived(_distances, system, one, secret_places(state, system)).get(other)


def _distances(
    systems: Rows[System], system: int, start: int, secret: frozenset[int]
) -> dict[int, int]:
    """Kept by ids, since hashing a large system's distances is slow."""
    legs = systems[system].distances
    chains = {end: way.length for end, way in shortest_ways(legs, start, secret).items()}
    return chains | _given(legs, start)  # A given distance stands even where a chain is shorter.


def _given(legs: Links, start: int) -> dict[int, int]:
    return {b if a == start else a: weeks for a, b, weeks in legs if start in (a, b)}


def secret_places(state: Campaign, system: int) -> frozenset[int]:
    """The hidden places of a system, and those inside them."""
    hidden = state.systems[system].hidden_places
    return hidden and state.places.derived(_with_contents, hidden)


def _with_contents(places: Rows[Place], outer: frozenset[int]) -> frozenset[int]:
    inner = {place.id for place in places.values() if place.inside in outer}
    return outer if inner <= outer else _with_contents(places, outer | inner)


def secret_ends(state: Campaign, at: Position) -> frozenset[int]:
    return secret_places(state, state.places[at.place].system).intersection(at[:2])


def enclosures(state: Campaign, place: int) -> list[int]:
    """The places around this one, innermost first."""
    around = []
    while (outer := state.places[place].inside) is not None:
        around.append(place := outer)
    return around


def hidden_around(state: Campaign, row: Place | System) -> list[Place | System]:
    """What must be discovered before this is known: it and all around it that is hidden.

    They come outermost first.
    """
    system = state.systems[row.system if isinstance(row, Place) else row.id]
    found: list[Place | System] = [system] if system.hidden else []
    if isinstance(row, Place) and system.hidden_places:
        nested = reversed((row.id, *enclosures(state, row.id)))
        found += (state.places[key] for key in nested if key in system.hidden_places)
    return found


def _stops_between(state: Campaign, start: int, end: int) -> tuple[int, ...]:
    if start == end:
        return ()
    outward, inward = enclosures(state, start), enclosures(state, end)
    leaving = [place for place in outward if place not in inward and place != end]
    entering = [place for place in reversed(inward) if place not in outward and place != start]
    stops = (*leaving, *entering, end)
    if not secret_places(state, state.places[start].system):
        return stops
    return tuple(stop for leg in pairwise((start, *stops)) for stop in _short_cut(state, *leg))


def _short_cut(state: Campaign, start: int, end: int) -> tuple[int, ...]:
    """A leg's end, after any secret places that it would be quicker to stop at."""
    system = state.systems[state.places[start].system]
    way = shortest_ways(system.distances, start).get(end)
    if way is None or end in _given(system.distances, start):
        return (end,)
    secret = secret_places(state, system.id)
    stops = (*(stop for stop in way.stops[:-1] if stop in secret), end)
    direct, around = leg_length(state, start, end), length_of(state, Position(start), stops)
    return stops if direct is None or (around is not None and around < direct) else (end,)


def ends(state: Campaign, at: Position) -> dict[int, int]:
    """The places that a position lies at or between, each with how far off it is."""
    if at.toward is None:
        return {at.place: 0}
    return {
        at.place: at.covered,
        at.toward: (leg_length(state, at.place, at.toward) or 0) - at.covered,
    }


def between(state: Campaign, start: int, end: int, covered: int) -> Position:
    """The point `covered` Plasma Weeks from `start` on the leg to `end`."""
    length = leg_length(state, start, end) or 0
    if covered >= length:
        return Position(end)
    if covered <= 0:
        return Position(start)
    return Position(start, end, covered) if start < end else Position(end, start, length - covered)


def to_next_stop(state: Campaign, at: Position, stop: int) -> int | None:
    return ends(state, at).get(stop) if at.in_deep_space else leg_length(state, at.place, stop)


def one_week_on(state: Campaign, at: Position, stop: int) -> Position:
    behind, covered = next(end for end in ends(state, at).items() if end[0] != stop)
    return between(state, behind, stop, covered + 1)


def length_of(state: Campaign, at: Position, stops: Sequence[int]) -> int | None:
    """The Plasma Weeks through these stops, or None if a leg has no distance."""
    if not stops:
        return 0
    legs = [
        to_next_stop(state, at, stops[0]),
        *(leg_length(state, *leg) for leg in pairwise(stops)),
    ]
    return None if None in legs else sum(filter(None, legs))


def plan(state: Campaign, at: Position, destination: int) -> Route | None:
    """The way to a place. From deep space, the shorter of turning back and going on."""
    routes = []
    for end in ends(state, at):
        onward = _stops_between(state, end, destination)
        stops = (end, *onward) if at.in_deep_space else onward
        if (length := length_of(state, at, stops)) is not None:
            routes.append(Route(length, stops))
    return min(routes, key=lambda route: (route.length, len(route.stops)), default=None)


def nearest(
    state: Campaign, at: Position, places: Iterable[Place], *, at_least: int = 0
) -> tuple[Place, Route] | None:
    routes = ((place, plan(state, at, place.id)) for place in places)
    reachable = [(place, route) for place, route in routes if route and route.length >= at_least]
    return min(reachable, key=lambda found: found[1].length, default=None)


def friendly_ports(state: Campaign, faction: int, system: int) -> list[Place]:
    places = state.places_in(system)
    return [place for place in places if place.spaceport and state.friendly(faction, place.faction)]


def describe(state: Campaign, at: Position) -> str:
    if at.toward is None:
        return f"at {state.places[at.place].name}"
    one, other = (f"{far} from {state.places[end].name}" for end, far in ends(state, at).items())
    return f"in deep space, {one} and {other}"


def whereabouts(state: Campaign, fleet: Fleet) -> str:
    return "in the warp" if fleet.warp_weeks else describe(state, fleet.at)
