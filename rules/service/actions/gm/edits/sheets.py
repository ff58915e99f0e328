"""The GM's changes to a ship's sheet, in a battle or out of one."""

from collections.abc import Iterable

from rules.errors import Refusal
from rules.model.base import revised, value
from rules.model.forces import Ship
from rules.model.sheet import TEMPLATES, Grade, Sheet, ShipClass, Weapon
from rules.names import find
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.battles import give_order
from rules.service.actions.gm.editing import (
    edited,
    either,
    filled_in,
    insiders_of,
    readers,
    report,
    report_edit,
    require_changes,
)
from rules.service.view import Ref
from rules.tactical import orders
from rules.tactical.damage import upkeep


def replace_sheet(request: Request, ship: Ship, sheet: Sheet, *, station: bool) -> None:
    """Give a ship a new sheet. In a battle, that can cancel its aim or put it out of the fight."""
    if (battle := request.state.battle_of(ship.id)) is None:
        request.tx.update(ship, sheet=sheet, station=station)
    elif station != ship.station:
        raise Refusal("A ship cannot become a station, or a station a ship, in mid-battle.")
    else:
        give_order(request, battle.id, orders.ReplaceSheet(ship=ship.id, sheet=sheet))


def _rewrite(request: Request, ship: Ship, sheet: Sheet) -> None:
    is_reclassed = sheet.ship_class is not ship.sheet_or_template.ship_class
    is_station = sheet.ship_class is ShipClass.STATION if is_reclassed else ship.station
    replace_sheet(request, ship, sheet, station=is_station)


@value
class EditSheet(Action):
    ship: Ref
    ship_class: ShipClass | None = None
    crew: Grade | None = None
    hull: int | None = None
    max_hull: int | None = None
    population: int | None = None
    morale: int | None = None
    armor: int | None = None
    shields: int | None = None
    turrets: int | None = None
    speed: int | None = None
    maneuverability: int | None = None
    detection: int | None = None
    astropath: bool | None = None
    navigator: bool | None = None
    mend: bool = False

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self), self.mend)
        ship = request.view.ship(self.ship)
        sheet = TEMPLATES[self.ship_class] if self.ship_class else ship.sheet_or_template
        if self.mend:
            sheet = upkeep.restored(sheet)
            report(request, f"The GM mends {ship.name}", insiders_of(request, ship))
        report_edit(request, ship.name, Sheet, changes, insiders_of(request, ship))
        _rewrite(request, ship, self._applied_to(sheet))

    def _applied_to(self, old: Sheet) -> Sheet:
        max_hull = either(self.max_hull, max(self.hull or 0, old.max_hull))
        return edited(
            old,
            self,
            hull=either(self.hull, min(old.hull, max_hull)),
            max_hull=max_hull,
            max_population=max(self.population or 0, old.max_population),
            max_morale=max(self.morale or 0, old.max_morale),
            # The bonus that a difficulty came from no longer describes a new one.
            maneuverability_bonus=old.maneuverability_bonus
            if self.maneuverability is None
            else None,
            detection_bonus=old.detection_bonus if self.detection is None else None,
        )


def _rearm(request: Request, ship: Ship, weapons: Iterable[Weapon], news: str) -> None:
    report(request, f"{ship.name} {news}", readers(Sheet, "weapons", insiders_of(request, ship)))
    _rewrite(request, ship, revised(ship.sheet_or_template, weapons=tuple(weapons)))


@value
class AddWeapon(Action):
    ship: Ref
    weapon: Weapon

    def apply(self, request: Request) -> None:
        ship, weapon = request.view.ship(self.ship), revised(self.weapon)
        _rearm(request, ship, (*ship.sheet_or_template.weapons, weapon), f"gains {weapon.name}")


@value
class RemoveWeapon(Action):
    ship: Ref
    weapon: str

    def apply(self, request: Request) -> None:
        ship = request.view.ship(self.ship)
        weapons = list(ship.sheet_or_template.weapons)
        weapons.remove(weapon := find(self.weapon, weapons, "weapon"))
        _rearm(request, ship, weapons, f"loses {weapon.name}")
