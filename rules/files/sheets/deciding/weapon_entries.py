"""What one entry of a sheet says about a weapon, or about several that are alike."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.files.sheets.draft import SheetDraft, WeaponDraft
from rules.files.sheets.text.labels import FIGURES, Part
from rules.files.sheets.text.markup import plain
from rules.files.sheets.text.numbers import DICE, find_dice, normal_dice, read_figure
from rules.files.sheets.text.weapon_titles import Title, counted, read_title
from rules.files.words import KIND, MOUNT_LIST, is_blank, kind_in, mounts_in
from rules.model.base import adapter
from rules.model.sheet import Damage, Mount, Weapon, WeaponKind
from rules.names import MAX_NAME

MAX_WEAPONS = 24

# T2's plain battery and lance. Tubes and bays have only a strength.
USUAL = {
    WeaponKind.MACROBATTERY: Weapon(name="Battery", strength=3),
    WeaponKind.LANCE: Weapon(name="Lance", mount=Mount.PROW, strength=1, damage="1d10+4", crit=3),
    WeaponKind.TORPEDOES: Weapon(name="Torpedo tubes", mount=Mount.PROW, strength=2),
    WeaponKind.BAY: Weapon(name="Launch bay", strength=1),
}
SIDES = (Mount.PORT, Mount.STARBOARD)
_ANY_CANNON = re.compile(r"\b(?!macro)(?<!macro.)\w*cannons?\b", re.IGNORECASE)
_GAP = r"[ ,;|/]{1,3}"
_UNLABELLED = re.compile(rf"\b(\d{{1,2}}){_GAP}({DICE}){_GAP}(\d{{1,2}}){_GAP}(\d{{1,2}})\b", re.I)
_BANDS = re.compile(r"\d{1,3} ?[-/] ?(\d{1,3}) ?[-/] ?\d{1,3}\b")


@dataclass(eq=False)
class Mention:
    """One weapon, with only what its sheet says of it."""

    name: str
    kind: WeaponKind | None
    mount: Mount | None
    figures: dict[str, Any]
    doubts: list[str]
    weight: int  # Of two entries for one weapon, the heavier is used.
    is_mentioned_again: bool = False


def mentions_in(entry: WeaponDraft, draft: SheetDraft) -> list[Mention]:
    """One entry can stand for several weapons: a pair, or one on each side."""
    parts, doubts = dict(entry.parts), list[str]()
    _label_figures(parts, doubts)
    figures, remarks = _figures(parts, doubts)
    text, number = counted(parts.get(Part.NAME, ""))
    if Part.KIND in parts and Part.MOUNT in parts:  # Then all of this cell is the name.
        title = Title(text.rstrip(" :;,|("), "", [], remarks)
    else:
        title = read_title(text, remarks)
    kind_text, mount_text = parts.get(Part.KIND, ""), parts.get(Part.MOUNT, "")
    # A cannon may be anything, unless it is called a battery too.
    kinds = (kind_in(_ANY_CANNON.sub("", text)) for text in (kind_text, title.kind, title.name))
    kind = next(filter(None, kinds), None)
    mounts = mounts_in(mount_text) or title.mounts or mounts_in(entry.mount_heading)
    mounts = mounts or mounts_in(f" {title.name}")
    name = plain(title.name) or USUAL[kind or WeaponKind.MACROBATTERY].name
    if stated := read_figure(parts.get(Part.COUNT, "")):
        number = min(max(stated.amount, 1), MAX_WEAPONS + 1)
    if not mounts and "broadside" in name.casefold() and name.endswith("s"):
        number = max(number, len(SIDES))
    if number > 1 and len(mounts) > 1:
        number = number if number % len(mounts) else number // len(mounts)
        doubts.append(f"{number} on each mount")
    draft.leave(title.rest, stated.rest if stated else parts.get(Part.COUNT, ""), name[MAX_NAME:])
    draft.leave(re.sub(KIND, "", kind_text, flags=re.I) if kind else kind_text or title.kind)
    draft.leave(re.sub(MOUNT_LIST, "", mount_text, flags=re.IGNORECASE))
    weight = 0 if not figures else 1 if entry.among_components else 2
    mentions = []
    for mount in mounts or (None,):
        called = f"{mount.capitalize()} {name}" if mount and title.is_generic else name
        mention = Mention(called[:MAX_NAME].strip(), kind, mount, figures, doubts, weight)
        mentions += [replace(mention) for _ in range(number)]
    return mentions


def _label_figures(parts: dict[Part, str], doubts: list[str]) -> None:
    """Move figures that have no label to where they belong."""
    if Part.DAMAGE in parts:
        return
    if not parts.keys() & FIGURES and (row := _UNLABELLED.search(parts.get(Part.NAME, ""))):
        parts.update(zip(FIGURES, row.groups(), strict=True))
        parts[Part.NAME] = row.string.replace(row[0], "|")
        doubts.append(f"“{row[0]}” is its strength, damage, crit and range")
        return
    for part, text in parts.items():
        # Dice straight after "Strength" are the strength.
        if (dice := find_dice(text)) and (dice.start() or part is Part.NAME):
            parts[part], parts[Part.DAMAGE] = text.replace(dice[0], "|", 1), dice[0]
            return


def _figures(parts: dict[Part, str], doubts: list[str]) -> tuple[dict[str, Any], str]:
    """Those that can be used, and whatever else stood with them."""
    figures: dict[str, Any] = {}
    remarks = []
    for part in FIGURES:
        text = parts.get(part, "").removeprefix("- ")
        if part is Part.RANGE and (bands := _BANDS.match(text)):
            doubts.append(f"the middle range of “{bands[0]}”")
            text = bands[1] + text[bands.end() :]
        if found := _damage(text) if part is Part.DAMAGE else _number(part, text):
            figures[part.value], rest = found
            remarks.append(rest)
        elif part is Part.STRENGTH and text and is_blank(text):
            figures[part.value] = None
        elif not is_blank(text):
            doubts.append(f"“{plain(text)}” is no {part} that can be used")
    return figures, "|".join(remarks)


def _number(part: Part, text: str) -> tuple[int, str] | None:
    figure = read_figure(text)
    limits = range(1, 100) if part is Part.STRENGTH else range(1000)
    if figure and figure.amount in limits and not ("-" in text and figure.summed):
        return figure.amount, f"{figure.most or ''} {figure.rest}"
    return None


def _damage(text: str) -> tuple[str, str] | None:
    dice = find_dice(text)
    try:
        damage: str = adapter(Damage).validate_python(dice and normal_dice(dice[0]))
    except ValidationError:
        return None
    return damage, text.replace(dice[0], "", 1) if dice else ""
