"""A clean stat block, which a person can edit and which reads back as the same ship."""

import re

from rules.files.sheets.convert import difficulty_of
from rules.files.sheets.labels import STATS, Stat
from rules.files.sheets.markup import escape
from rules.files.sheets.reading import NOT_STATED
from rules.files.sheets.weapons import capacity_text
from rules.model.sheet import Sheet, Weapon


def write_ship(name: str, sheet: Sheet, *, warp: bool | None) -> str:
    stats = {
        Stat.NAME: _name(name),
        Stat.CLASS: sheet.ship_class,
        Stat.SPEED: sheet.speed,
        Stat.MANEUVERABILITY: _difficulty(sheet.maneuverability, sheet.maneuverability_bonus),
        Stat.DETECTION: _difficulty(sheet.detection, sheet.detection_bonus),
        Stat.INTEGRITY: f"{sheet.hull}/{sheet.max_hull}",
        Stat.ARMOR: sheet.armor,
        Stat.SHIELDS: sheet.shields,
        Stat.TURRETS: sheet.turrets,
        Stat.POPULATION: f"{sheet.population}/{sheet.max_population}",
        Stat.MORALE: f"{sheet.morale}/{sheet.max_morale}",
        Stat.RATING: sheet.crew,
        Stat.WARP: {True: "yes", False: "no", None: NOT_STATED}[warp],
        Stat.ASTROPATH: "yes" if sheet.astropath else "no",
        Stat.NAVIGATOR: "yes" if sheet.navigator else "no",
    }
    if sheet.capacity:
        stats[Stat.CAPACITY] = capacity_text(sheet.capacity)
    lines = [f"{stat}: {given}" for stat, given in stats.items()]
    if sheet.weapons:
        lines += ["", "Mount | Weapon | Kind | Strength | Damage | Crit | Range"]
        lines += map(_row, sheet.weapons)
    else:
        lines += ["", "Weapons: none"]
    if sheet.components:
        lines += ["", "Supplemental components"]
        lines += [f"- {escape(component)}" for component in sheet.components]
    return "\n".join(lines)


def _name(name: str) -> str:
    """A ship called "Hull 9" has not got a hull of 9."""
    text = escape(name)
    return re.sub(r"(?<!\\)\d", r"\\\g<0>", text) if STATS.split(text)[1] else text


def _difficulty(difficulty: int, bonus: int | None) -> str:
    """The original bonus, unless the difficulty has been changed since."""
    if bonus is not None and difficulty_of(bonus) == difficulty:
        return f"{bonus:+}"
    return f"difficulty {difficulty}"


def _row(weapon: Weapon) -> str:
    figures = (weapon.strength or "-", weapon.damage, weapon.crit, weapon.range)
    return " | ".join(map(str, (weapon.mount, escape(weapon.name), weapon.kind, *figures)))
