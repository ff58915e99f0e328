import json

import pytest

from rules.errors import Refusal
from rules.files.sheets import read_ship


def pool(value, most):
    return {"value": value, "max": most}


HULL, CREW, MORALE = pool(51, 63), pool(96, 100), pool(97, 102)
GUN = {"strength": 4, "damage": "1d10+3", "critRating": 5, "range": 7}
ACTORS = {
    "rogue-trader": (
        {"hullClass": "Light Cruiser", "speed": 6, "manoeuvrability": 12, "detection": -5}
        | {"hullIntegrity": HULL, "armour": 20, "shields": 2, "turretRating": 3}
        | {"crewCount": CREW, "crewMorale": MORALE, "crewSkill": "crack"},
        GUN | {"class": "macro", "side": "star"},
    ),
    "roguetrader": (
        {"class": "lightCruiser", "speed": {"permanent": 6}}
        | {"maneuverability": {"permanent": 12}, "detection": {"permanent": -5}}
        | {"resources": {"hullIntegrity": HULL, "morale": MORALE}, "crew": CREW}
        | {"armor": 20, "shields": 2, "turretRating": 3, "npcCrewRating": 40},
        {key: str(n) for key, n in GUN.items()}
        | {"weaponClass": "macrobattery", "location": "starboard"},
    ),
    "rogue-trader-3rd": (
        {"shipType": "Light Cruiser", "speed": 6, "maneuverability": 12, "detection": -5}
        | {"hull": HULL, "armour": {"prow": 22, "side": 20}, "shields": 2, "turrets": 3}
        | {"crew": CREW, "morale": MORALE, "crewRating": 45},
        {"type": "Macrobattery", "slot": "Starboard", "strength": 4, "damage": "1d10+3"}
        | {"rangeMedium": 7},
    ),
}


@pytest.mark.parametrize("system", ACTORS)
def test_each_system(system):
    stats, gun = ACTORS[system]
    items = [{"name": "Thunderer", "type": "shipWeapon", "system": gun}]
    ship = read_ship(json.dumps({"name": "Iron Vow", "system": stats, "items": items}, indent=2))
    sheet, [gun] = ship.sheet, ship.sheet.weapons
    assert (ship.name, sheet.ship_class, sheet.crew) == ("Iron Vow", "light cruiser", "crack")
    assert (sheet.speed, sheet.maneuverability, sheet.detection) == (6, 8, 11)
    assert (sheet.hull, sheet.max_hull, sheet.population, sheet.max_morale) == (51, 63, 96, 102)
    assert (sheet.armor, sheet.shields, sheet.turrets) == (20, 2, 3)
    assert (gun.mount, gun.strength, gun.damage, gun.range) == ("starboard", 4, "1d10+3", 7)
    assert not ship.questions + ship.warnings


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"name": "Vex", "system": {"wounds": 12}}', "not look like a ship"),
        ('[{"name": "Two"}]', "not a Foundry actor"),
        ('{"name": "Cut",\n "system": {', "broken at line 2"),
        ('{"a":' * 100_000, "nests too deep"),
        (json.dumps({"system": {}, "items": [0] * 501}), "500 items"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_ship(text)
