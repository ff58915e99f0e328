"""Which fleets are in contact, and which could meet in deep space."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from itertools import product

from rules.campaign.sector.routes import ends, leg_length, secret_ends
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.model.geography import Position

_FLED = (Flag.EVADED, Flag.RETREATED)


def ship_ids(*fleets: Fleet) -> frozenset[int]:
    return frozenset(ship for fleet in fleets for ship in fleet.ships)


def is_flagged(state: Campaign, kind: Flag, ships: Iterable[int]) -> bool:
    return any(f.kind is kind and not f.ships.isdisjoint(ships) for f in state.flags_on(ships))


def is_pair_flagged(state: Campaign, kind: Flag, one: Iterable[int], other: Iterable[int]) -> bool:
    return any(
        not flag.ships.isdisjoint(first) and not flag.others.isdisjoint(second)
        for flag in state.flags_on(one)
        if flag.kind is kind
        for first, second in ((one, other), (other, one))
    )


def is_away(state: Campaign, fleet: Fleet) -> bool:
    """Whether nobody can reach it: it is in the warp, empty, or all its ships have fled."""
    if fleet.warp_weeks or not fleet.ships:
        return True
    if not (fled := [flag.ships for flag in state.flags_on(fleet.ships) if flag.kind in _FLED]):
        return False
    # A wreck taken in tow since then goes where the fleet does.
    active = {ship.id for ship in state.active_ships(fleet)}
    return bool(active) and not active.difference(*fled)


def are_together(state: Campaign, one: Fleet, other: Fleet) -> bool:
    """In one place, or met in deep space; enough for friends to merge or pass things over."""
    if one.place is not None or other.place is not None:
        return one.place == other.place
    return one.id == other.id or is_pair_flagged(state, Flag.MET, one.ships, other.ships)


def in_contact(state: Campaign, one: Fleet, other: Fleet) -> bool:
    return are_together(state, one, other) and not (is_away(state, one) or is_away(state, other))


def circumstances(state: Campaign, fleet: Fleet) -> Hashable:
    """Fleets that have the same can reach, and have fought, the same others."""
    if is_away(state, fleet):
        return fleet.faction, None
    flags = state.flags_on(fleet.ships)
    sides = ((id(f), f.ships.isdisjoint(fleet.ships)) for f in flags if f.kind is not Flag.CHASED)
    return fleet.faction, fleet.at, frozenset(sides)


def grouped(fleets: Iterable[Fleet], key: Callable[[Fleet], Hashable]) -> list[list[Fleet]]:
    groups: defaultdict[Hashable, list[Fleet]] = defaultdict(list)
    for fleet in fleets:
        groups[key(fleet)].append(fleet)
    return [*groups.values()]


def alike(state: Campaign, fleets: Iterable[Fleet]) -> list[list[Fleet]]:
    """In groups for which one can answer, so that a crowd need not be taken pair by pair."""
    if len(fleets := [*fleets]) == 1:
        return [fleets]
    return grouped(fleets, lambda fleet: circumstances(state, fleet))


def _beside(state: Campaign, fleet: Fleet) -> list[Fleet]:
    """All that could be together with it."""
    if fleet.place is not None:
        return state.fleets_at(fleet.at)
    met = [flag for flag in state.flags_on(fleet.ships) if flag.kind is Flag.MET]
    return state.fleets_with(ship for flag in met for ship in flag.ships | flag.others)


def in_contact_with(state: Campaign, *fleets: Fleet) -> list[Fleet]:
    """Every fleet in contact with one of these, themselves included."""
    found = {fleet.id for fleet in fleets if fleet.id in state.fleets}
    for fleet, *_ in alike(state, fleets):
        if not is_away(state, fleet):
            others = (other for other in _beside(state, fleet) if other.id not in found)
            found |= {other.id for other in others if in_contact(state, fleet, other)}
    return [state.fleets[key] for key in sorted(found)]


def factions_in_reach(state: Campaign, fleet: Fleet, among: Iterable[int]) -> set[int]:
    """Which of these factions have a fleet that is in contact with it, or could intercept it."""
    if is_away(state, fleet):
        return set()
    present, positions = state.fleets.by(_position_and_faction), _level_with(state, fleet.at)
    wanted, found = {*among}, set()
    for at, faction in filter(present.__contains__, product(positions, wanted)):
        if not all(is_away(state, state.fleets[key]) for key in present[at, faction]):
            found.add(faction)
    if fleet.at.in_deep_space and found != wanted:  # Fleets that have met need not be level.
        found |= wanted.intersection(other.faction for other in in_contact_with(state, fleet))
    return found


def is_beside_enemy(state: Campaign, fleet: Fleet) -> bool:
    """Of a fleet that is at a place."""
    return bool(factions_in_reach(state, fleet, state.factions[fleet.faction].hostile))


def _position_and_faction(fleet: Fleet) -> tuple[tuple[Position, int]]:
    return ((fleet.at, fleet.faction),)


def _leg(fleet: Fleet) -> tuple[tuple[int, int], ...]:
    """From each of its ends."""
    place, toward, _ = fleet.at
    return () if toward is None else ((place, toward), (toward, place))


def _level_with(state: Campaign, at: Position) -> set[Position]:
    """Itself and, in deep space, the points on legs in use that are as far from one of its ends."""
    if not at.in_deep_space:
        return {at}
    legs, secret = state.fleets.by(_leg), secret_ends(state, at)
    return {at} | {
        Position(end, place.id, far)
        if end < place.id
        else Position(place.id, end, (leg_length(state, place.id, end) or 0) - far)
        for end, far in ends(state, at).items()
        for place in state.places_in(state.places[end].system)
        if place.id not in at[:2]
        and (end, place.id) in legs
        and secret_ends(state, Position(end, place.id)) == secret
    }


def could_intercept(state: Campaign, one: Fleet, other: Fleet) -> bool:
    """Both are between places and equally far from an end that their legs share.

    The way to a hidden place lies off the common lanes, or a chase would give it away.
    """
    return (
        one.at.in_deep_space
        and other.at.in_deep_space
        and not ends(state, one.at).items().isdisjoint(ends(state, other.at).items())
        and secret_ends(state, one.at) == secret_ends(state, other.at)
        and not (is_away(state, one) or is_away(state, other) or are_together(state, one, other))
    )


def gatherings(state: Campaign) -> Iterator[list[Fleet]]:
    """Two or more fleets that are in one place or level in deep space, and are not away."""

    @cache
    def spots_of(at: Position) -> list[Hashable]:
        if not at.in_deep_space:
            return [at.place]
        return [(end, secret_ends(state, at)) for end in ends(state, at).items()]

    spots: defaultdict[Hashable, list[Fleet]] = defaultdict(list)
    for fleet in state.fleets.values():
        for spot in spots_of(fleet.at):
            spots[spot].append(fleet)
    # Fleets at one point of a leg are level at both of its ends.
    crowds = {tuple(f.id for f in there): there for there in spots.values() if len(there) > 1}
    for crowd in crowds.values():
        if len(present := [fleet for fleet in crowd if not is_away(state, fleet)]) > 1:
            yield present
