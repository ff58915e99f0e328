"""T16, T17, T27: what a ship's sheet does between battles."""

from rules.campaign.logistics.repairs import in_dock
from rules.campaign.logistics.stores import in_port
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders
from rules.events.base import Subject
from rules.events.campaign.travel import Delayed, WeekLost
from rules.events.campaign.upkeep import CrewDeserted, HullAndCrew, Mended, VitalsChanged
from rules.model.calendar import DAYS_A_WEEK
from rules.model.forces import Fleet, Ship
from rules.model.rolls import Roll
from rules.model.sheet import Sheet
from rules.tactical.damage import upkeep


def start_journey(tx: Transaction, fleet: Fleet) -> None:
    """The fleet's shortest crew may cost it days, which add up from one journey to the next."""
    sheets = [ship.sheet for ship in tx.state.active_ships(fleet) if ship.sheet]
    shortest = min(sheets, key=lambda sheet: sheet.population, default=None)
    if shortest and (roll := upkeep.journey_delay(shortest, tx.dice, fleet.id)):
        days = tx.state.fleets[fleet.id].delay_days + max(0, roll.total)
        tx.update(fleet, delay_days=days)
        delayed = Delayed(fleet=Subject.of(fleet), days=days, rolls=(roll,))
        tx.tell(insiders(tx.state, fleet.faction), delayed)


def loses_the_week(tx: Transaction, fleet: Fleet) -> bool:
    if fleet.delay_days < DAYS_A_WEEK:
        return False
    tx.update(fleet, delay_days=fleet.delay_days - DAYS_A_WEEK)
    tx.tell(insiders(tx.state, fleet.faction), WeekLost(fleet=Subject.of(fleet)))
    return True


def arrive(tx: Transaction, fleet: Fleet) -> None:
    if tx.state.places[fleet.at.place].spaceport:
        for ship in tx.state.active_ships(fleet):
            if ship.sheet:
                sheet, rolls = upkeep.desert(ship.sheet, tx.dice, fleet.id)
                _record(tx, ship, fleet, CrewDeserted, sheet, rolls)


def mend_one_week(tx: Transaction) -> None:
    state = tx.state
    for ship in [ship for ship in state.ships.values() if ship.sheet and ship.sheet.is_hurt]:
        fleet = state.fleet_of(ship.id)
        if fleet is None or ship.sheet is None or ship.is_wreck or ship.in_mutiny:
            continue
        docked = in_dock(state, fleet)
        sheet, rolls = upkeep.repair_week(
            ship.sheet, ship.condition, tx.dice, fleet.id, spacedock=docked
        )
        if in_port(state, fleet):
            sheet, recruits = upkeep.spaceport_week(sheet, tx.dice, fleet.id)
            rolls += recruits
        _record(tx, ship, fleet, Mended, sheet, rolls)


def _record(
    tx: Transaction,
    ship: Ship,
    fleet: Fleet,
    told_as: type[VitalsChanged],
    sheet: Sheet,
    rolls: tuple[Roll, ...],
) -> None:
    if rolls or sheet != ship.sheet:
        tx.update(ship, sheet=sheet)
        before, after = (
            HullAndCrew(s.hull, s.population, s.morale) for s in (ship.sheet or sheet, sheet)
        )
        changed = told_as(
            ship=Subject.ship_in(ship, fleet), before=before, after=after, rolls=rolls
        )
        tx.tell(insiders(tx.state, fleet.faction), changed)
