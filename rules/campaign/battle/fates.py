"""What becomes of a lost ship."""

from typing import NamedTuple

from rules.campaign.battle.casualties import roll_casualties
from rules.campaign.forces.fleets import set_adrift, subject_of
from rules.campaign.forces.manifests import with_items
from rules.campaign.tables import row_for
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders
from rules.events.base import Subject
from rules.events.campaign.fates import (
    FacilitiesLost,
    FateMet,
    Impaired,
    LostAboard,
    RepairEstimated,
)
from rules.model.calendar import MONTH, YEAR
from rules.model.forces import Condition, Fleet, Impairment, Ship
from rules.model.geography import Cargo, Item
from rules.model.rolls import Modifier, RollKind
from rules.names import MAX_NAME
from rules.tactical.damage import upkeep

# By the roll's total, from 1 or less to 6 or more.
FATES = (
    Condition.DESTROYED,
    Condition.DESTROYED,
    Condition.SALVAGE,
    Condition.CRIPPLED,
    Condition.DAMAGED,
    Condition.READY,
)
# By a d6, two faces to a row.
_DAMAGE = (Impairment.WARP, Impairment.BATTLE, Impairment.SPEED)


class RepairTime(NamedTuple):
    dice: int
    weeks_per_unit: int


REPAIR_TIMES = {
    Condition.SALVAGE: RepairTime(1, YEAR),
    Condition.CRIPPLED: RepairTime(2, MONTH),
    Condition.DAMAGED: RepairTime(1, MONTH),
}


def roll_fate(
    tx: Transaction, ship: Ship, fleet: Fleet, audience: Audience, *modifiers: Modifier
) -> Condition:
    """Roll and apply a fate, and give the row that came up."""
    roll = tx.dice.roll(RollKind.FATE, 1, 6, modifiers, fleet=fleet.id)
    fate = row_for(roll.total, FATES)
    tx.tell(audience, FateMet(ship=Subject.ship_in(ship, fleet), fate=fate, rolls=(roll,)))
    suffer(tx, ship, fleet, fate, audience)
    return fate


def suffer(tx: Transaction, ship: Ship, fleet: Fleet, fate: Condition, audience: Audience) -> None:
    """Apply a fate's effects. A milder one never improves the ship."""
    if fate is Condition.READY:
        return
    crew = insiders(tx.state, fleet.faction)
    ship = tx.state.ships[ship.id]
    if fate is Condition.DAMAGED:
        ship = _impair(tx, ship, fleet, audience)
    ship = _destroy_facilities(tx, ship, fleet, fate)
    if fate.severity >= ship.condition.severity:
        already = ship.repair_weeks if fate is ship.condition else 0
        sheet = ship.sheet and upkeep.capped(ship.sheet, fate)
        ship = tx.update(ship, condition=fate, repair_weeks=0, sheet=sheet)
        if fate in REPAIR_TIMES:
            ship = estimate_repair(tx, ship, fleet.id, crew, at_least=already)
    if ship.is_wreck:
        modifier = Modifier(-1 if fate is Condition.DESTROYED else 0, "ship destroyed")
        roll_casualties(tx, tx.state.aboard(ship), ship.manifest, modifier, crew, fleet.id)
        _wreck(tx, ship, crew)


def estimate_repair(
    tx: Transaction, ship: Ship, fleet: int | None, crew: Audience, at_least: int = 0
) -> Ship:
    time = REPAIR_TIMES[ship.condition]
    roll = tx.dice.roll(RollKind.REPAIR, time.dice, 6, fleet=fleet)
    units = max(roll.total, 1)
    estimate = RepairEstimated(
        ship=subject_of(tx.state, ship), condition=ship.condition, units=units, rolls=(roll,)
    )
    tx.tell(crew, estimate)
    return tx.update(ship, repair_weeks=max(at_least, units * time.weeks_per_unit))


def _impair(tx: Transaction, ship: Ship, fleet: Fleet, audience: Audience) -> Ship:
    roll = tx.dice.roll(RollKind.DAMAGE, 1, 6, fleet=fleet.id)
    lost = row_for((roll.total + 1) // 2, _DAMAGE)
    tx.tell(audience, Impaired(ship=Subject.ship_in(ship, fleet), ability=lost, rolls=(roll,)))
    return tx.update(ship, impaired=tuple(dict.fromkeys((*ship.impaired, lost))))


def _destroy_facilities(tx: Transaction, ship: Ship, fleet: Fleet, fate: Condition) -> Ship:
    if not ship.facilities:
        return ship
    rolls = []
    if fate is Condition.CRIPPLED:
        rolls.append(tx.dice.roll(RollKind.FACILITIES, 1, 6, fleet=fleet.id))
        number = rolls[0].total
    else:
        number = 1 if fate is Condition.DAMAGED else len(ship.facilities)
    picked = tx.dice.sample(range(len(ship.facilities)), number)
    lost = [ship.facilities[index] for index in picked]
    fragments = [
        Item(name=f"Fragment of {facility.name}"[:MAX_NAME].rstrip(), kind=Cargo.FRAGMENT)
        for facility in lost
        if facility.arcanum and fate is not Condition.DESTROYED
    ]
    loss = FacilitiesLost(
        ship=Subject.ship_in(ship, fleet),
        facilities=tuple(facility.name for facility in lost),
        fragments=len(fragments),
        rolls=tuple(rolls),
    )
    tx.tell(insiders(tx.state, fleet.faction), loss)
    return tx.update(
        ship,
        facilities=tuple(f for index, f in enumerate(ship.facilities) if index not in picked),
        manifest=with_items(ship.manifest, *fragments),
    )


def _wreck(tx: Transaction, ship: Ship, crew: Audience) -> None:
    """People may survive any wreck, troops none, and goods only aboard salvage."""
    is_salvage = ship.condition is Condition.SALVAGE
    kept = tuple(
        item
        for item in ship.manifest
        if item.is_person or (is_salvage and item.kind is not Cargo.TROOPS)
    )
    if gone := tuple(item for item in ship.manifest if item not in kept):
        tx.tell(crew, LostAboard(ship=subject_of(tx.state, ship), items=gone))
    set_adrift(tx, tx.update(ship, manifest=kept))
