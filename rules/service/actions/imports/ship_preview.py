"""What a ship's preview says: what to answer, and then the ship at a glance."""

from collections import Counter
from dataclasses import replace

from rules.campaign.battle.ratings import suggested_ratings
from rules.files.sheets import Reading
from rules.files.sheets.reading import FIELDS, shown
from rules.files.sheets.text.labels import Stat
from rules.files.words import kind_in
from rules.model.forces import Ship
from rules.model.sheet import Mount, Sheet, Weapon, WeaponKind
from rules.service.actions.imports.drafts import Sections
from rules.wording import count, some

_GUESSED = "≈"
# Each fits a phone's width.
_ROWS = (
    (Stat.SPEED, Stat.ARMOR, Stat.SHIELDS),
    (Stat.MANEUVERABILITY, Stat.DETECTION),
    (Stat.INTEGRITY, Stat.TURRETS),
    (Stat.POPULATION, Stat.MORALE),
)
_MOST_COMPONENTS = 3


def ship_preview(reading: Reading, known: Ship | None) -> tuple[Sections, Sections]:
    """The card's sections, and those of its Details."""
    remarks, old = reading.remarks, known and known.sheet
    if known is None:
        battle, speed = suggested_ratings(reading.sheet)
        ratings = f"Battle {battle:+} and speed {speed:+} on the campaign map, by its sheet."
        remarks["Assumed"] += (ratings,)
    elif old:
        remarks = reading.remarks_on_text
    else:
        remarks["Questions"] = reading.questions  # It keeps its warp drive, or its lack of one.
    pressing = {heading: remarks[heading] for heading in ("Questions", "Warnings")}
    card = pressing | (_changes(reading, old) if old else _at_a_glance(reading))
    is_marked = any(_GUESSED in line for name, lines in card.items() for line in (name, *lines))
    more = [f"Why {_GUESSED} values are assumed"] if is_marked else []
    if reading.unused:
        more.append(f"{count(len(reading.unused), 'part')} of the sheet not used")
    return card | {"Under Details": more}, pressing | {"Read": reading.read} | remarks


def _mark(is_guessed: bool) -> str:
    return _GUESSED if is_guessed else ""


def _at_a_glance(reading: Reading) -> dict[str, tuple[str, ...]]:
    sheet, guessed = reading.sheet, {*reading.unstated, *reading.guessed}

    def marked(stat: Stat, text: str = "") -> str:
        return _mark(stat in guessed) + (text or shown(sheet, stat))

    kind = marked(Stat.CLASS, sheet.ship_class.capitalize())
    rows = [" · ".join(f"{stat} {marked(stat)}" for stat in row) for row in _ROWS]
    aboard = {"No warp drive": reading.warp is False, "Warp drive": reading.warp}
    aboard |= {"Astropath": sheet.astropath, "Navigator": sheet.navigator}
    rows.append(" · ".join(name for name, is_aboard in aboard.items() if is_aboard))
    components = some(list(sheet.components), _MOST_COMPONENTS)
    return {
        f"{kind}, {marked(Stat.RATING)} crew": tuple(filter(None, rows)),
        marked(Stat.WEAPONS, Stat.WEAPONS): _weapon_lines(sheet, reading.guessed) or ("None",),
        Stat.COMPONENTS.value: (components,) if components else (),
    }


def _weapon_lines(sheet: Sheet, guessed: tuple[str, ...]) -> tuple[str, ...]:
    """Weapons that differ only in their mount share a line."""
    groups: dict[Weapon, list[Weapon]] = {}
    for weapon in sheet.weapons:
        name = weapon.name.removeprefix(f"{weapon.mount.capitalize()} ")
        shared = replace(weapon, name=name[0].upper() + name[1:], mount=Mount.PROW)
        groups.setdefault(shared, []).append(weapon)
    lines = []
    for shared, weapons in groups.items():
        mounts = Counter(weapon.mount for weapon in weapons)
        where = ", ".join(f"{n} {mount}" if n > 1 else mount for mount, n in mounts.items())
        if kind_in(shared.name) is not shared.kind:
            where += f" ({shared.kind})"
        figures = f"Str {shared.strength or 'uncapped'}"
        if shared.kind in (WeaponKind.MACROBATTERY, WeaponKind.LANCE):
            figures += f" · {shared.damage} · Crit {shared.crit} · Range {shared.range}"
        mark = _mark(any(weapon.name in guessed for weapon in weapons))
        lines += [f"{shared.name}: {where}", mark + figures]
    return tuple(lines)


def _changes(reading: Reading, old: Sheet) -> dict[str, tuple[str, ...]]:
    new = reading.applied_to(old)
    changes = tuple(
        f"{stat} {shown(old, stat)} → {_mark(stat in reading.guessed)}{shown(new, stat)}"
        for stat, names in FIELDS.items()
        if any(getattr(old, n) != getattr(new, n) for n in names if not n.endswith("_bonus"))
    )
    kept = [stat.lower() for stat in reading.unstated if getattr(old, FIELDS[stat][0])]
    if reading.warp is None:
        kept.append("warp drive")
    return {
        "Changes": changes or ("None",),
        "Not stated, so kept": (", ".join(kept),) if kept else (),
    }
