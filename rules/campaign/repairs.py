"""C11: repairs, which run with the calendar."""

from rules.campaign.fates import MONTH, REPAIR_TIMES, estimate_repair
from rules.campaign.fleets import commission, holder_of
from rules.campaign.seats import leaders
from rules.campaign.sight import insiders
from rules.campaign.turn import Turn
from rules.model.campaign import Campaign
from rules.model.events import Rank
from rules.model.forces import Condition, Fleet, Ship, Wreck
from rules.tactical import upkeep


def in_dock(state: Campaign, holder: Fleet | Wreck) -> bool:
    if holder.at.in_deep_space or (isinstance(holder, Fleet) and holder.warp_weeks):
        return False
    place = state.places[holder.at.place]
    owner = holder.faction
    return place.spacedock and owner is not None and state.friendly(owner, place.faction)


def weekly_progress(state: Campaign, ship: Ship, holder: Fleet | Wreck) -> int:
    docked = in_dock(state, holder)
    if ship.condition is Condition.DAMAGED:
        return MONTH if docked else 1
    return int(docked)


def repair_one_week(turn: Turn) -> None:
    state = turn.state
    ready = Condition.READY
    for ship in [ship for ship in state.ships.values() if ship.condition is not ready]:
        if ship.condition in REPAIR_TIMES:
            _repair(turn, ship, holder_of(state, ship))


def _repair(turn: Turn, ship: Ship, holder: Fleet | Wreck) -> None:
    state = turn.state
    if not (progress := weekly_progress(state, ship, holder)):
        return
    crew = insiders(state, holder.faction)
    if not ship.repair_weeks:  # The GM or a file set the condition and gave no time.
        ship = estimate_repair(turn, ship, holder.id, crew)
    if ship.repair_weeks > progress:
        turn.update(ship, repair_weeks=ship.repair_weeks - progress)
        return
    sheet = ship.sheet and upkeep.restored(ship.sheet)
    turn.update(ship, condition=Condition.READY, impaired=(), repair_weeks=0, sheet=sheet)
    turn.tell(crew, "repaired", f"{ship.name} is repaired", rank=Rank.HEADLINE)
    if ship.is_wreck and holder.faction is not None:
        _relaunch(turn, ship, holder, holder.faction)


def _relaunch(turn: Turn, ship: Ship, holder: Fleet | Wreck, faction: int) -> None:
    """A rebuilt wreck starts its year afresh. With no fleet around it, it becomes one."""
    turn.update(ship, out_since=None, starving_since=None)
    commission(turn, ship, faction)
    if isinstance(holder, Wreck):
        turn.remove(holder)
        fleet = Fleet(id=turn.new_id(), name=ship.name, faction=faction, at=holder.at)
        turn.update(turn.add(fleet), ships=(ship.id,), captains=leaders(turn.state, faction))
