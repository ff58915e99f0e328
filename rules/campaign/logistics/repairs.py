"""Repairs, which run with the calendar."""

from rules.campaign.battle.fates import REPAIR_TIMES, estimate_repair
from rules.campaign.forces.fleets import commission, holder_of, subject_of
from rules.campaign.forces.seats import leaders
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders
from rules.events.campaign.upkeep import Repaired
from rules.model.calendar import MONTH
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship, Wreck
from rules.tactical.damage import upkeep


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


def rebuilding(state: Campaign) -> list[tuple[Ship, Wreck]]:
    """Salvage left in a spacedock, which is in no fleet but is being repaired."""
    docked = ((state.ships[key], w) for key, w in state.wrecks.items() if in_dock(state, w))
    return [(ship, wreck) for ship, wreck in docked if ship.condition is Condition.SALVAGE]


def repair_one_week(tx: Transaction) -> None:
    state = tx.state
    for ship in [ship for ship in state.ships.values() if ship.condition in REPAIR_TIMES]:
        _repair(tx, ship, holder_of(state, ship))


def _repair(tx: Transaction, ship: Ship, holder: Fleet | Wreck) -> None:
    state = tx.state
    if not (progress := weekly_progress(state, ship, holder)):
        return
    crew = insiders(state, holder.faction)
    if not ship.repair_weeks:  # The GM or a file set the condition and gave no time.
        ship = estimate_repair(tx, ship, holder.id, crew)
    if ship.repair_weeks > progress:
        tx.update(ship, repair_weeks=ship.repair_weeks - progress)
        return
    if isinstance(holder, Wreck) and not tx.has_room_for(Fleet):
        tx.update(ship, repair_weeks=1)
        tx.note(crew, f"{ship.name} stays in dock until the campaign has room for another fleet")
        return
    sheet = ship.sheet and upkeep.restored(ship.sheet)
    if sheet and ship.is_wreck:
        sheet = upkeep.recrewed(sheet)
    tx.update(ship, condition=Condition.READY, impaired=(), repair_weeks=0, sheet=sheet)
    tx.tell(crew, Repaired(ship=subject_of(state, ship)))
    if ship.is_wreck and holder.faction is not None:
        _relaunch(tx, ship, holder, holder.faction)


def _relaunch(tx: Transaction, ship: Ship, holder: Fleet | Wreck, faction: int) -> None:
    """A rebuilt wreck starts its year afresh. With no fleet around it, it becomes one."""
    tx.update(ship, out_since=None, starving_since=None)
    commission(tx, ship, faction)
    if isinstance(holder, Wreck):
        tx.remove(holder)
        fleet = Fleet(id=tx.new_id(), name=ship.name, faction=faction, at=holder.at, reserve=True)
        tx.update(tx.add(fleet), ships=(ship.id,), captains=leaders(tx.state, faction))
