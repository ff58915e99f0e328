"""A clean stat block, which a person can edit and which reads back as the same ship."""

import re
from collections.abc import Collection

from rules.files.sheets.d100 import difficulty_of
from rules.files.sheets.deciding.components import COMPONENT
from rules.files.sheets.deciding.stats import NOT_STATED
from rules.files.sheets.reading import FIELDS, shown
from rules.files.sheets.text.labels import STATS, Stat
from rules.files.sheets.text.markup import escape, is_prose
from rules.files.words import kind_in
from rules.model.sheet import Sheet, Weapon

_STATS = list(FIELDS)[: list(FIELDS).index(Stat.WEAPONS)]


def write_ship(
    name: str, sheet: Sheet, *, warp: bool | None, unstated: Collection[Stat] = ()
) -> str:
    stats = {Stat.NAME: _name(name)} | {stat: shown(sheet, stat) for stat in _STATS}
    stats[Stat.MANEUVERABILITY] = _difficulty(sheet.maneuverability, sheet.maneuverability_bonus)
    stats[Stat.DETECTION] = _difficulty(sheet.detection, sheet.detection_bonus)
    stats[Stat.WARP] = {True: "yes", False: "no", None: NOT_STATED}[warp]
    for stat in (Stat.ASTROPATH, Stat.NAVIGATOR):
        stats[stat] = NOT_STATED if stat in unstated else shown(sheet, stat)
    if sheet.capacity:
        stats[Stat.CAPACITY] = shown(sheet, Stat.CAPACITY)
    lines = [f"{stat}: {given}" for stat, given in stats.items()]
    if sheet.weapons:
        lines += ["", "Mount | Weapon | Kind | Strength | Damage | Crit | Range"]
        lines += map(_row, sheet.weapons)
    else:
        lines += ["", "Weapons: none"]
    if sheet.components:
        lines += ["", "Supplemental components"]
        lines += [f"- {_component(component)}" for component in sheet.components]
    return "\n".join(lines)


def _name(name: str) -> str:
    """A ship called "Hull 9" has not got a hull of 9."""
    text = escape(name)
    return re.sub(r"(?<!\\)\d", r"\\\g<0>", text) if STATS.split(text)[1] else text


def _component(name: str) -> str:
    """In quotes, anything is a component, even what would pass for a weapon or a note."""
    is_plain = re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)+", name) and COMPONENT.search(name)
    if is_plain and not (kind_in(name) or is_prose(name) or STATS.split(name)[1]):
        return name
    return '"' + re.sub(r'["“”«»]|^\d(?= )', r"\\\g<0>", escape(f"a{name}")[1:]) + '"'


def _difficulty(difficulty: int, bonus: int | None) -> str:
    """The original bonus, unless the difficulty has been changed since."""
    if bonus is not None and difficulty_of(bonus) == difficulty:
        return f"{bonus:+}"
    return f"difficulty {difficulty}"


def _row(weapon: Weapon) -> str:
    figures = (weapon.strength or "-", weapon.damage, weapon.crit, weapon.range)
    return " | ".join(map(str, (weapon.mount, escape(weapon.name), weapon.kind, *figures)))
