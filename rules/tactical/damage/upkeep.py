"""What a sheet means between battles: T14, T16-T18 and T27."""

from dataclasses import replace

from rules.dice import Dice
from rules.model.forces import Condition
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.sheet import Harm, Sheet
from rules.tactical.ship.components import WARP_DRIVE, works
from rules.tactical.ship.thresholds import DESERTION, SLOW_JOURNEYS

Upkept = tuple[Sheet, tuple[Roll, ...]]

_REPAIR_DIFFICULTY = 8


def can_jump(sheet: Sheet) -> bool:
    return works(sheet, WARP_DRIVE)


def journey_delay(sheet: Sheet, dice: Dice, fleet: int | None = None) -> Roll | None:
    """The days that a short crew adds to a journey."""
    if sheet.population > SLOW_JOURNEYS:
        return None
    return dice.roll(RollKind.DAYS_LOST, 1, 4, fleet=fleet, label="Days lost to a short crew")


def desert(sheet: Sheet, dice: Dice, fleet: int | None = None) -> Upkept:
    """On arrival in port."""
    if sheet.morale > DESERTION:
        return sheet, ()
    roll = dice.roll(RollKind.DESERTERS, 1, 5, fleet=fleet)
    return replace(sheet, population=max(0, sheet.population - max(0, roll.total))), (roll,)


def hull_cap(sheet: Sheet, condition: Condition) -> int:
    caps = {Condition.READY: sheet.max_hull, Condition.DAMAGED: sheet.max_hull // 2}
    return caps.get(condition, 0)


def capped(sheet: Sheet, condition: Condition) -> Sheet:
    """A wreck's crew is dead."""
    if condition in (Condition.SALVAGE, Condition.DESTROYED):
        sheet = replace(sheet, population=0, morale=0)
    return replace(sheet, hull=min(sheet.hull, hull_cap(sheet, condition)))


def recrewed(sheet: Sheet) -> Sheet:
    """A wreck that sails again has a new crew."""
    return replace(sheet, population=sheet.max_population, morale=sheet.max_morale)


def restored(sheet: Sheet) -> Sheet:
    """After a finished campaign repair."""
    return replace(sheet, hull=sheet.max_hull, faults=(), spent=())


def _raised(now: int, by: int, most: int) -> int:
    return max(now, min(most, now + by))


def repair_week(
    sheet: Sheet, condition: Condition, dice: Dice, fleet: int | None = None, *, spacedock: bool
) -> Upkept:
    """A spacedock needs no check, replaces one destroyed component, and restocks ordnance."""
    cap = hull_cap(sheet, condition)
    lost = tuple(fault for fault in sheet.faults if fault.harm is Harm.DESTROYED)
    rolls = []
    if spacedock:
        sheet, lost = replace(sheet, spent=()), lost[1:]
    elif sheet.hull < cap or lost != sheet.faults:
        crew = Modifier(sheet.crew.skill, f"{sheet.crew} crew")
        check = dice.roll(RollKind.REPAIRS, 2, 6, (crew,), fleet=fleet)
        passed = check.total >= _REPAIR_DIFFICULTY
        rolls.append(check.judged(passed=passed))
        if not passed:
            return sheet, tuple(rolls)
    if sheet.hull < cap:
        rolls.append(dice.roll(RollKind.HULL_MENDED, 1, 5, fleet=fleet))
        sheet = replace(sheet, hull=_raised(sheet.hull, rolls[-1].total, cap))
    return replace(sheet, faults=lost), tuple(rolls)


def spaceport_week(sheet: Sheet, dice: Dice, fleet: int | None = None) -> Upkept:
    rolls = []
    if sheet.population < sheet.max_population:
        rolls.append(dice.roll(RollKind.POPULATION_RESTORED, 2, 10, fleet=fleet))
        sheet = replace(
            sheet, population=_raised(sheet.population, rolls[-1].total, sheet.max_population)
        )
    if sheet.morale < sheet.max_morale:
        rolls.append(dice.roll(RollKind.MORALE_RESTORED, 2, 10, fleet=fleet))
        sheet = replace(sheet, morale=_raised(sheet.morale, rolls[-1].total, sheet.max_morale))
    return sheet, tuple(rolls)
