"""Deciding a ship's weapons, and the mounts that they go on."""

from collections import Counter
from collections.abc import Sized
from dataclasses import replace

from rules.errors import Refusal
from rules.files.sheets.deciding.weapon_entries import (
    MAX_WEAPONS,
    SIDES,
    USUAL,
    Mention,
    mentions_in,
)
from rules.files.sheets.draft import Section, SheetDraft
from rules.files.sheets.text.labels import FIGURES, Part
from rules.files.sheets.text.weapon_titles import own_words
from rules.model.sheet import Mount, Sheet, Weapon, WeaponKind
from rules.wording import count

_GUNS = (WeaponKind.MACROBATTERY, WeaponKind.LANCE)


def check_weapon_count(weapons: Sized, times_each: int = 1) -> None:
    """A sheet may mention each weapon in several places."""
    if len(weapons) > MAX_WEAPONS * times_each:
        raise Refusal(f"A ship can have {MAX_WEAPONS} weapons at most. Is this several ships?")


def decide_weapons(draft: SheetDraft, sheet: Sheet) -> tuple[Weapon, ...] | None:
    """None if the sheet does not say."""
    mentions = [mention for entry in draft.weapons for mention in mentions_in(entry, draft)]
    check_weapon_count(mentions, times_each=3)
    check_weapon_count(mentions := _without_repeats(mentions, draft))
    free = dict(sheet.capacity)
    for mount, number in Counter(mention.mount for mention in mentions if mention.mount).items():
        if number > (room := free.get(mount, 0)) and free:
            has = f"{count(number, 'weapon')}, and room for {room}"
            draft.warnings.append(f"The {mount} mount has {has}.")
        if mount in free:
            free[mount] -= number
    if not mentions and Section.WEAPONS in draft.empty:
        draft.read.append("Weapons: none")
        return ()
    return tuple(_weapon(mention, free, draft) for mention in mentions) or None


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
    mount = max(free, key=lambda m: (free[m] > 0, m in likely, m not in SIDES, free[m]))
    free[mount] -= 1
    return mount


def _weapon(mention: Mention, free: dict[Mount, int], draft: SheetDraft) -> Weapon:
    kind = mention.kind or WeaponKind.MACROBATTERY
    is_sided = "broadside" in mention.name.casefold() or kind is WeaponKind.BAY
    mount = mention.mount or _take_mount(SIDES if is_sided else (USUAL[kind].mount,), free)
    weapon = replace(USUAL[kind], name=mention.name, kind=kind, mount=mount, **mention.figures)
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


def _without_repeats(mentions: list[Mention], draft: SheetDraft) -> list[Mention]:
    """A list may name the weapons that a table describes, and say how many there are and where."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: -each.weight):
        fuller = [
            each for each in kept if each.weight > mention.weight and _is_alike(mention, each)
        ]
        unmatched = [each for each in fuller if not each.is_mentioned_again]
        same = [each for each in unmatched if mention.mount in (None, each.mount)]
        if same := same or [each for each in unmatched if not each.mount]:
            _merge(mention, same[0], draft)
            continue
        if fuller and not mention.figures and own_words(mention.name):
            mention.figures, mention.kind = fuller[0].figures, mention.kind or fuller[0].kind
        kept.append(mention)
    return [mention for mention in mentions if mention in kept]


def _merge(repeat: Mention, into: Mention, draft: SheetDraft) -> None:
    into.mount, into.is_mentioned_again = into.mount or repeat.mount, True
    if not own_words(repeat.name) <= own_words(into.name):
        draft.leave(repeat.name)
    draft.leave(
        *(f"{part} {n}" for part, n in repeat.figures.items() if into.figures.get(part) != n)
    )


def _is_alike(one: Mention, other: Mention) -> bool:
    ours, theirs = own_words(one.name), own_words(other.name)
    is_same_kind = one.kind == other.kind or (bool(ours) and None in (one.kind, other.kind))
    return is_same_kind and (ours <= theirs or theirs <= ours)
