"""T16, T17, T27: what a ship's sheet does between battles."""

from rules.campaign.repairs import in_dock
from rules.campaign.sight import insiders
from rules.campaign.stores import in_port
from rules.campaign.turn import Turn
from rules.model.events import Roll
from rules.model.forces import Fleet, Ship
from rules.model.sheet import Sheet
from rules.tactical import upkeep
from rules.wording import count

WEEK = 7


def start_journey(turn: Turn, fleet: Fleet) -> None:
    """The fleet's shortest crew may cost it days, which add up from one journey to the next."""
    sheets = [ship.sheet for ship in turn.state.active_ships(fleet) if ship.sheet]
    shortest = min(sheets, key=lambda sheet: sheet.population, default=None)
    if shortest and (roll := upkeep.journey_delay(shortest, turn.dice, fleet.id)):
        days = turn.state.fleets[fleet.id].delay_days + max(0, roll.total)
        turn.update(fleet, delay_days=days)
        text = f"{fleet.name} is short of crew, and {count(days, 'day')} behind"
        turn.tell(insiders(turn.state, fleet.faction), "delay", text, roll)


def loses_the_week(turn: Turn, fleet: Fleet) -> bool:
    if fleet.delay_days < WEEK:
        return False
    turn.update(fleet, delay_days=fleet.delay_days - WEEK)
    text = f"Week {turn.state.week}: {fleet.name} loses the week to its short crew"
    turn.tell(insiders(turn.state, fleet.faction), "delay", text)
    return True


def arrive(turn: Turn, fleet: Fleet) -> None:
    if turn.state.places[fleet.at.place].spaceport:
        for ship in turn.state.active_ships(fleet):
            if ship.sheet:
                sheet, rolls = upkeep.desert(ship.sheet, turn.dice, fleet.id)
                _record(turn, ship, fleet, "deserters", sheet, rolls)


def mend_one_week(turn: Turn) -> None:
    state = turn.state
    for ship in [ship for ship in state.ships.values() if ship.sheet and ship.sheet.is_hurt]:
        fleet = state.fleet_of(ship.id)
        if fleet is None or ship.sheet is None or ship.is_wreck or ship.in_mutiny:
            continue
        docked = in_dock(state, fleet)
        sheet, rolls = upkeep.repair_week(
            ship.sheet, ship.condition, turn.dice, fleet.id, spacedock=docked
        )
        if in_port(state, fleet):
            sheet, recruits = upkeep.spaceport_week(sheet, turn.dice, fleet.id)
            rolls += recruits
        _record(turn, ship, fleet, "upkeep", sheet, rolls)


def _record(
    turn: Turn, ship: Ship, fleet: Fleet, kind: str, sheet: Sheet, rolls: tuple[Roll, ...]
) -> None:
    if rolls or sheet != ship.sheet:
        turn.update(ship, sheet=sheet)
        vitals = f"hull {sheet.hull}, population {sheet.population}, morale {sheet.morale}"
        text = f"{ship.name}, after {kind}: {vitals}"
        turn.tell(insiders(turn.state, fleet.faction), kind, text, *rolls)
