"""Who commands which fleet, and so which faction's secrets they know."""

from rules.campaign.characters import whereabouts
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import TABLE, Viewer, everyone, insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.seats import (
    CaptainSeated,
    CaptainSteppedDown,
    CaptainWelcomed,
    ClaimDeclined,
    FleetClaimed,
)
from rules.model.campaign import Campaign
from rules.model.characters import Character, Fitness
from rules.model.forces import Fleet
from rules.model.rows import Rows

_UNANSWERED = {"ready_weeks": 0, "standing_by": False, "holding_clock": False}


def _with(members: tuple[int, ...], member: int) -> tuple[int, ...]:
    return members if member in members else (*members, member)


def _without(members: tuple[int, ...], member: int) -> tuple[int, ...]:
    return tuple(other for other in members if other != member)


def factions_of(state: Campaign, member: int | None) -> frozenset[int]:
    return frozenset(f.id for f in state.factions.values() if f.player and member in f.members)


def leaders(state: Campaign, faction: int) -> tuple[int, ...]:
    """Who speaks for a faction: its captains or, if it has none, all its players."""
    return captains_by_faction(state).get(faction) or state.factions[faction].members


def captains_by_faction(state: Campaign) -> dict[int, tuple[int, ...]]:
    return state.fleets.derived(_captains)


def _captains(fleets: Rows[Fleet]) -> dict[int, tuple[int, ...]]:
    found: dict[int, tuple[int, ...]] = {}
    for fleet in fleets.values():
        for captain in fleet.captains:
            found[fleet.faction] = _with(found.get(fleet.faction, ()), captain)
    return found


def require_no_other_side(state: Campaign, viewer: Viewer, faction: int, member: int) -> None:
    if not viewer.is_gm and factions_of(state, member) - {faction}:
        raise Refusal("Only the GM can seat someone who plays for another faction.")


def join_faction(tx: Transaction, faction: int, member: int) -> None:
    """A faction with a player in it is a player faction."""
    joined = tx.state.factions[faction]
    tx.update(joined, player=True, members=_with(joined.members, member))


def seat(tx: Transaction, fleet: Fleet, member: int) -> None:
    fleet = tx.state.fleets[fleet.id]
    tx.update(
        fleet, captains=_with(fleet.captains, member), claimants=_without(fleet.claimants, member)
    )
    join_faction(tx, fleet.faction, member)


def unseat(tx: Transaction, fleet: Fleet, member: int) -> None:
    fleet = tx.state.fleets[fleet.id]
    captains = _without(fleet.captains, member)
    tx.update(fleet, captains=captains, held_by=_without(fleet.held_by, member))
    if not captains or fleet.held_by == (member,):
        tx.update(fleet, **_UNANSWERED)
    leave_if_idle(tx, fleet.faction, member)


def announce(
    tx: Transaction,
    fleet: Fleet,
    kind: type[CaptainSeated | CaptainSteppedDown | FleetClaimed | ClaimDeclined],
    member: int,
    *,
    pings: bool = False,
) -> None:
    told = kind(fleet=Subject.of(fleet), members=(member,), pings=pings)
    tx.tell(insiders(tx.state, fleet.faction), told)


def appoint(tx: Transaction, fleet: Fleet, member: int) -> None:
    """Seat a captain, and say so. A newcomer may read only the common channel yet."""
    if member in fleet.captains:
        raise Refusal(f"They command {fleet.name} already.")
    is_newcomer = not factions_of(tx.state, member)
    seat(tx, fleet, member)
    is_secret = TABLE not in insiders(tx.state, fleet.faction)
    announce(tx, fleet, CaptainSeated, member, pings=is_secret and not is_newcomer)
    if is_secret and is_newcomer:
        tx.tell(everyone(tx.state), CaptainWelcomed(members=(member,), pings=True))


def relieve(tx: Transaction, fleet: Fleet, member: int) -> None:
    unseat(tx, fleet, member)
    announce(tx, fleet, CaptainSteppedDown, member)


def _posted(state: Campaign, faction: int, member: int) -> list[Character]:
    """A member's characters who have a station, whether or not they can be at it."""
    own = (each for each in state.characters.values() if each.member == member and each.station)
    return [each for each in own if each.faction == faction]


def leave_if_idle(tx: Transaction, faction: int, member: int) -> None:
    """Take a member out of a faction in which they hold no fleet and no station."""
    state = tx.state
    is_captain = member in captains_by_faction(state).get(faction, ())
    if not (is_captain or _posted(state, faction, member)):
        left = state.factions[faction]
        tx.update(left, members=_without(left.members, member))


def drop_claim(tx: Transaction, fleet: Fleet, member: int) -> None:
    tx.update(fleet, claimants=_without(fleet.claimants, member))


def expel(tx: Transaction, faction: int, member: int) -> None:
    """Take a member off every bridge of a faction, and out of it unless they hold a fleet."""
    for character in _posted(tx.state, faction, member):
        whereabouts.leave_station(tx, character)
    leave_if_idle(tx, faction, member)


def vacate(tx: Transaction, fleet: Fleet) -> None:
    """Clear a fleet of its players, as it changes sides. Other characters go over with it."""
    tx.update(fleet, captains=(), claimants=(), held_by=(), **_UNANSWERED)
    for character in tx.state.aboard(*tx.state.ships_of(fleet)):
        if character.member:
            whereabouts.leave_station(tx, character)
        elif character.state is not Fitness.CAPTURED:
            tx.update(character, faction=fleet.faction)
