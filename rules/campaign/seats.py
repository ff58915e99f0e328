"""Who commands which fleet, and so which faction's secrets they know."""

from rules.campaign.sight import Viewer
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.forces import Fleet


def _with(members: tuple[int, ...], member: int) -> tuple[int, ...]:
    return members if member in members else (*members, member)


def _without(members: tuple[int, ...], member: int) -> tuple[int, ...]:
    return tuple(other for other in members if other != member)


def factions_of(state: Campaign, member: int | None) -> frozenset[int]:
    return frozenset(f.id for f in state.factions.values() if f.player and member in f.members)


def leaders(state: Campaign, faction: int) -> tuple[int, ...]:
    """Who speaks for a faction: its captains or, if it has none, all its players."""
    fleets = (fleet for fleet in state.fleets.values() if fleet.faction == faction)
    captains = dict.fromkeys(captain for fleet in fleets for captain in fleet.captains)
    return tuple(captains) or state.factions[faction].members


def require_no_other_side(state: Campaign, viewer: Viewer, fleet: Fleet, member: int) -> None:
    if not viewer.is_gm and factions_of(state, member) - {fleet.faction}:
        raise Refusal("Only the GM can seat someone who plays for another faction.")


def join_faction(turn: Turn, faction: int, member: int) -> None:
    """A faction with a player in it is a player faction."""
    joined = turn.state.factions[faction]
    turn.update(joined, player=True, members=_with(joined.members, member))


def seat(turn: Turn, fleet: Fleet, member: int) -> None:
    fleet = turn.state.fleets[fleet.id]
    turn.update(
        fleet, captains=_with(fleet.captains, member), claimants=_without(fleet.claimants, member)
    )
    join_faction(turn, fleet.faction, member)


def unseat(turn: Turn, fleet: Fleet, member: int) -> None:
    captains = _without(turn.state.fleets[fleet.id].captains, member)
    turn.update(fleet, captains=captains)
    if not captains:
        turn.update(fleet, ready_weeks=0, holding_clock=False)
    leave_if_idle(turn, fleet.faction, member)


def leave_if_idle(turn: Turn, faction: int, member: int) -> None:
    """Take a member out of a faction in which they hold no fleet and no station."""
    state = turn.state
    fleets = [fleet for fleet in state.fleets.values() if fleet.faction == faction]
    officers = (officer.member for ship in state.ships_of(*fleets) for officer in ship.officers)
    if not any(member in fleet.captains for fleet in fleets) and member not in officers:
        left = state.factions[faction]
        turn.update(left, members=_without(left.members, member))


def drop_claim(turn: Turn, fleet: Fleet, member: int) -> None:
    turn.update(fleet, claimants=_without(fleet.claimants, member))


def expel(turn: Turn, faction: int, member: int) -> None:
    """Take a member off every bridge of a faction, and out of it unless they hold a fleet."""
    state = turn.state
    for ship in state.ships_of(*(f for f in state.fleets.values() if f.faction == faction)):
        turn.update(ship, officers=tuple(o for o in ship.officers if o.member != member))
    leave_if_idle(turn, faction, member)


def vacate(turn: Turn, fleet: Fleet) -> None:
    """Clear a fleet of its players, as it changes sides."""
    turn.update(fleet, captains=(), claimants=(), ready_weeks=0, holding_clock=False)
    for ship in turn.state.ships_of(fleet):
        turn.update(ship, officers=())
