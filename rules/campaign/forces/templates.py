"""Making a ship like another."""

from dataclasses import replace

from rules.campaign.battle.ratings import suggested_ratings
from rules.model.forces import Ship, Template
from rules.model.geography import Cargo
from rules.model.sheet import TEMPLATES, Sheet, ShipClass


def of_class(ship_class: ShipClass) -> Ship:
    """With the ratings that suit its sheet, so that both kinds of battle rank it alike."""
    sheet, is_station = TEMPLATES[ship_class], ship_class is ShipClass.STATION
    battle, speed = suggested_ratings(sheet)
    return Ship(
        id=0,
        name="",
        battle=battle,
        speed=speed,
        warp=not is_station,
        station=is_station,
        sheet=sheet,
    )


def as_new(ship: Ship | Template) -> Ship:
    """A sister ship, with no damage, full stores, and none of its people by name."""
    return Ship(
        id=0,
        name=ship.name,
        battle=ship.battle,
        speed=ship.speed,
        warp=ship.warp,
        station=ship.station,
        boarders=ship.boarders,
        facilities=ship.facilities,
        notes=ship.notes,
        manifest=tuple(item for item in ship.manifest if item.kind is not Cargo.CHARACTER),
        sheet=ship.sheet and _mended(ship.sheet),
        stores=ship.max_stores,
        max_stores=ship.max_stores,
    )


def _mended(sheet: Sheet) -> Sheet:
    return replace(
        sheet,
        hull=sheet.max_hull,
        population=sheet.max_population,
        morale=sheet.max_morale,
        faults=(),
        spent=(),
    )
