"""Deciding a ship's weapons, and the mounts that they go on."""

import re
from collections import Counter
from collections.abc import Sized
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from rules.errors import Refusal
from rules.files.sheets.draft import Section, SheetDraft, WeaponDraft
from rules.files.sheets.text.labels import FIGURES, Part
from rules.files.sheets.text.markup import plain
from rules.files.sheets.text.numbers import DICE, find_dice, normal_dice, read_figure
from rules.files.sheets.text.weapon_titles import Title, counted, own_words, read_title
from rules.files.words import KIND, MOUNT_LIST, is_blank, kind_in, mounts_in
from rules.model.base import adapter
from rules.model.sheet import Damage, Mount, Sheet, Weapon, WeaponKind
from rules.names import MAX_NAME
from rules.wording import count

MAX_WEAPONS = 24

# T2's plain battery and lance. Tubes and bays have only a strength.
_USUAL = {
    WeaponKind.MACROBATTERY: Weapon(name="Battery", strength=3),
    WeaponKind.LANCE: Weapon(name="Lance", mount=Mount.PROW, strength=1, damage="1d10+4", crit=3),
    WeaponKind.TORPEDOES: Weapon(name="Torpedo tubes", mount=Mount.PROW, strength=2),
    WeaponKind.BAY: Weapon(name="Launch bay", strength=1),
}
_GUNS = (WeaponKind.MACROBATTERY, WeaponKind.LANCE)
_SIDES = (Mount.PORT, Mount.STARBOARD)
_ANY_CANNON = re.compile(r"\b(?!macro)(?<!macro.)\w*cannons?\b", re.IGNORECASE)
_GAP = r"[ ,;|/]{1,3}"
_UNLABELLED = re.compile(rf"\b(\d{{1,2}}){_GAP}({DICE}){_GAP}(\d{{1,2}}){_GAP}(\d{{1,2}})\b", re.I)
_BANDS = re.compile(r"\d{1,3} ?[-/] ?(\d{1,3}) ?[-/] ?\d{1,3}\b")


@dataclass(eq=False)
class _Mention:
    """One weapon, with only what its sheet says of it."""

    name: str
    kind: WeaponKind | None
    mount: Mount | None
    figures: dict[str, Any]
    doubts: list[str]
    weight: int  # Of two entries for one weapon, the heavier is used.
    is_mentioned_again: bool = False


def check_weapon_count(weapons: Sized, times_each: int = 1) -> None:
    """A sheet may mention each weapon in several places."""
    if len(weapons) > MAX_WEAPONS * times_each:
        raise Refusal(f"A ship can have {MAX_WEAPONS} weapons at most. Is this several ships?")


def decide_weapons(draft: SheetDraft, sheet: Sheet) -> tuple[Weapon, ...] | None:
    """None if the sheet does not say."""
    mentions = [mention for entry in draft.weapons for mention in _mentions(entry, draft)]
    check_weapon_count(mentions, times_each=3)
    check_weapon_count(mentions := _without_repeats(mentions, draft))
    free = dict(sheet.capacity)
    for mount, number in Counter(mention.mount for mention in mentions if mention.mount).items():
        if number > (room := free.get(mount, 0)) and free:
            has = f"{count(number, 'weapon')}, and room for {room}"
            draft.warnings.append(f"The {mount} mount has {has}.")
        if mount in free:
            free[mount] -= number
    is_stated = mentions or Section.WEAPONS in draft.empty
    return tuple(_weapon(mention, free, draft) for mention in mentions) if is_stated else None


def template_weapons(template: Sheet) -> tuple[Weapon, ...]:
    """As many of its weapons as there is room for, moved if they must be."""
    free, weapons = dict(template.capacity), []
    in_place_first = sorted(template.weapons, key=lambda weapon: weapon.mount not in free)
    for weapon in in_place_first[: sum(free.values()) if free else None]:
        mount = _take_mount((weapon.mount,), free)
        name = weapon.name.replace(weapon.mount.capitalize(), mount.capitalize())
        weapons.append(replace(weapon, name=name, mount=mount))
    return tuple(weapons)


def _take_mount(likely: tuple[Mount, ...], free: dict[Mount, int]) -> Mount:
    """The likeliest that has room, or any that the ship has if none does."""
    if not free:
        return likely[0]
    mount = max(free, key=lambda m: (free[m] > 0, m in likely, m not in _SIDES, free[m]))
    free[mount] -= 1
    return mount


def _weapon(mention: _Mention, free: dict[Mount, int], draft: SheetDraft) -> Weapon:
    kind = mention.kind or WeaponKind.MACROBATTERY
    is_sided = "broadside" in mention.name.casefold() or kind is WeaponKind.BAY
    mount = mention.mount or _take_mount(_SIDES if is_sided else (_USUAL[kind].mount,), free)
    weapon = replace(_USUAL[kind], name=mention.name, kind=kind, mount=mount, **mention.figures)
    # T23 and T24 fix the rest for tubes and bays, so there is nothing to assume.
    needed = FIGURES if kind in _GUNS else (Part.STRENGTH,)
    figures = {part: getattr(weapon, part) for part in FIGURES}
    said = {part: f"{part} {'uncapped' if n is None else n}" for part, n in figures.items()}
    stated = [
        " ".join(filter(None, (mention.mount, mention.kind))),
        *(said[Part(p)] for p in mention.figures),
    ]
    draft.read.append(f"{mention.name}: {', '.join(filter(None, stated)) or 'a weapon'}")
    assumed = [] if mention.mount else [f"mounted {mount}"]
    assumed += [said[part] for part in needed if part not in mention.figures]
    if assumed + mention.doubts:
        draft.guessed.append(mention.name)
        draft.assumed.append(f"{mention.name}: {', '.join(assumed + mention.doubts)}.")
    if not mention.kind:
        draft.questions.append(f"What kind of weapon is {mention.name}? It is taken for a {kind}.")
    return weapon


def _without_repeats(mentions: list[_Mention], draft: SheetDraft) -> list[_Mention]:
    """A list may name the weapons that a table describes, and say how many there are and where."""
    kept: list[_Mention] = []
    for mention in sorted(mentions, key=lambda mention: -mention.weight):
        twins = [
            other for other in kept if other.weight > mention.weight and _is_alike(mention, other)
        ]
        unmatched = [twin for twin in twins if not twin.is_mentioned_again]
        same = [twin for twin in unmatched if mention.mount in (None, twin.mount)]
        if twin := next(iter(same or [twin for twin in unmatched if not twin.mount]), None):
            twin.mount, twin.is_mentioned_again = twin.mount or mention.mount, True
            if not own_words(mention.name) <= own_words(twin.name):
                draft.leave(mention.name)
            draft.leave(
                *(f"{p} {n}" for p, n in mention.figures.items() if twin.figures.get(p) != n)
            )
            continue
        if twins and not mention.figures and own_words(mention.name):
            mention.figures, mention.kind = twins[0].figures, mention.kind or twins[0].kind
        kept.append(mention)
    return [mention for mention in mentions if mention in kept]


def _is_alike(one: _Mention, other: _Mention) -> bool:
    ours, theirs = own_words(one.name), own_words(other.name)
    is_same_kind = one.kind == other.kind or (bool(ours) and None in (one.kind, other.kind))
    return is_same_kind and (ours <= theirs or theirs <= ours)


def _mentions(entry: WeaponDraft, draft: SheetDraft) -> list[_Mention]:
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
    name = plain(title.name) or _USUAL[kind or WeaponKind.MACROBATTERY].name
    if stated := read_figure(parts.get(Part.COUNT, "")):
        number = min(max(stated.amount, 1), MAX_WEAPONS + 1)
    if not mounts and "broadside" in name.casefold() and name.endswith("s"):
        number = max(number, len(_SIDES))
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
        mention = _Mention(called[:MAX_NAME].strip(), kind, mount, figures, doubts, weight)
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
