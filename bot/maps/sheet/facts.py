"""What a viewer knows of a ship. A redacted sheet holds stand-ins, which this keeps out."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.maps.allegiance import Allegiance, allegiance_of
from bot.maps.ships.gauge import Gauge
from bot.maps.ships.marks import Mark
from rules.campaign.forces.fleets import holder_of
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Ship
from rules.model.secrecy import Detail
from rules.model.sheet import Harm, Sheet, Weapon, WeaponKind
from rules.tactical.damage import upkeep
from rules.tactical.geometry import Arc, mount_arcs
from rules.tactical.ship.components import ordnance_left, works
from rules.tactical.weapons.firing import GUNS

_CONDITION_MARKS = {
    Condition.DAMAGED: Mark.DAMAGE,
    Condition.CRIPPLED: Mark.CRIPPLED,
    Condition.SALVAGE: Mark.WRECK,
    Condition.DESTROYED: Mark.BLAST,
}


class Battery(NamedTuple):
    """Weapons that differ only in name."""

    weapon: Weapon
    number: int
    arcs: frozenset[Arc]
    works: bool
    figures: str


@dataclass(frozen=True, slots=True)
class SheetFacts:
    ship: Ship
    sheet: Sheet
    allegiance: Allegiance
    unknown: frozenset[Detail] = frozenset()
    in_battle: bool = False  # Where what is unknown of hull and crew is estimated.

    @classmethod
    def of(
        cls, state: Campaign, ship: Ship, viewer: Collection[int] = (), *, known: bool
    ) -> "SheetFacts":
        faction, sheet = holder_of(state, ship).faction, ship.sheet_or_template
        is_wreck = ship.is_wreck or faction is None
        allegiance = Allegiance.WRECK if is_wreck else allegiance_of(state, faction or 0, viewer)
        if battle := state.battle_of(ship.id):
            fighter = battle.ships[ship.id]
            return cls(ship, fighter.sheet, allegiance, fighter.unknown, in_battle=True)
        if ship.is_wreck:  # A file, or the first release, may have left it a crew.
            sheet = upkeep.capped(sheet, ship.condition)
        if known:
            return cls(ship, sheet, allegiance)
        return cls(ship, replace(sheet, weapons=(), faults=()), allegiance, frozenset(Detail))

    @property
    def gauges(self) -> dict[str, Gauge | None]:
        def gauge(detail: Detail, left: int, full: int) -> Gauge | None:
            is_estimate = detail in self.unknown
            return None if is_estimate and not self.in_battle else Gauge(left, full, is_estimate)

        sheet = self.sheet
        return {
            "Hull": gauge(Detail.HULL, sheet.hull, sheet.max_hull),
            "Population": gauge(Detail.CREW, sheet.population, sheet.max_population),
            "Morale": gauge(Detail.CREW, sheet.morale, sheet.max_morale),
        }

    @property
    def stats(self) -> dict[str, int | None]:
        sheet = self.sheet
        stats = {
            "Speed": (Detail.HULL, sheet.speed),
            "Maneuver": (Detail.HULL, sheet.maneuverability),
            "Detection": (Detail.SENSORS, sheet.detection),
            "Armor": (Detail.ARMOR, sheet.armor),
            "Shields": (Detail.SHIELDS, sheet.shields),
            "Turrets": (Detail.SENSORS, sheet.turrets),
        }
        return {name: None if detail in self.unknown else n for name, (detail, n) in stats.items()}

    @property
    def crew(self) -> str:
        return "" if Detail.CREW in self.unknown else f"{self.sheet.crew.capitalize()} crew"

    @property
    def batteries(self) -> list[Battery]:
        sheet = self.sheet
        keys = [(w.mount, w.kind, works(sheet, w.name), self._figures(w)) for w in sheet.weapons]
        weapons = dict(zip(reversed(keys), reversed(sheet.weapons), strict=True))
        return [
            Battery(weapons[key], number, mount_arcs(key[0], sheet.ship_class), *key[2:])
            for key, number in Counter(keys).items()
        ]

    @property
    def troubles(self) -> list[tuple[Mark, str]]:
        ship, troubles = self.ship, []
        if mark := _CONDITION_MARKS.get(ship.condition):
            lost = f": {', '.join(ship.impaired)} impaired" * (mark is Mark.DAMAGE)
            troubles.append((mark, ship.condition.capitalize() + lost * bool(ship.impaired)))
        elif self.in_battle and not self.sheet.hull:
            troubles.append((Mark.CRIPPLED, "Crippled"))
        faults = sorted(self.sheet.faults, key=lambda fault: fault.harm is not Harm.BURNING)
        return troubles + [
            (Mark.FIRE if fault.harm is Harm.BURNING else Mark.DAMAGE, str(fault))
            for fault in faults
        ]

    def _figures(self, weapon: Weapon) -> str:
        if weapon.kind in GUNS:
            strength = f"{weapon.strength} × " if weapon.strength else ""
            return f"{strength}{weapon.damage} · crit {weapon.crit} · {weapon.range} VU"
        if Detail.CREW in self.unknown:
            return f"strength {weapon.strength or 1}"
        load = "salvos" if weapon.kind is WeaponKind.TORPEDOES else "squadrons"
        return f"strength {weapon.strength or 1} · {load} {ordnance_left(self.sheet, weapon)}"
