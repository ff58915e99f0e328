"""T2: telling a component from a note about one, and from what every ship has."""

import re

from rules.files.sheets.draft import Section, SheetDraft, StatClaim
from rules.files.sheets.text.labels import Stat
from rules.files.sheets.text.markup import plain
from rules.files.sheets.text.numbers import NUMBER_WORD, in_digits
from rules.files.sheets.text.weapon_titles import counted, own_words
from rules.files.words import mounts_in
from rules.model.sheet import Sheet
from rules.names import MAX_NAME

MAX_COMPONENTS = 40

_STANDARD = r"bridge|drive|engine|sustainer|life support|quarters|sensor|aug[ue]r|auspex|gell[ae]r"
EVERY_SHIPS = re.compile(rf"\b(?:{_STANDARD}|void shield)s?\b", re.IGNORECASE)
# What a component's name is likely to end with, and a heading's or a rule's is not.
COMPONENT = re.compile(
    rf"\b(?:{_STANDARD}|shield|array|field|hull|hold|bay|room|deck|vault|dome|barrack|shrine|"
    r"temple|chapel|brig|prow|plating|bulkhead|thruster|grid|bank|facility|chamber|compartment|"
    r"maze|locker|hangar|\w{3,}(?:ium|orum|tory))s?$",
    re.IGNORECASE,
)
_SHIELD = re.compile(rf"(?:\b({NUMBER_WORD}) (?:\w+ )?)?\bshields?\b", re.IGNORECASE)


def count_shields(draft: SheetDraft, template: Sheet) -> None:
    """Many sheets give their shields only as components."""
    arrays = [match for _, name in draft.components if (match := _SHIELD.search(name))]
    if arrays and not draft.about(Stat.SHIELDS):
        counts = [int(in_digits(match[1])) for match in arrays if match[1]]
        text = "+".join(map(str, counts or [max(template.shields, 1)]))
        source = ", ".join(match.string for match in arrays)
        # The sum with 0 marks it as worked out, and not as written.
        draft.claims.append(StatClaim(Stat.SHIELDS, f"0+{text}", source, is_guess=not counts))


def decide_components(draft: SheetDraft, sheet: Sheet) -> tuple[str, ...] | None:
    """Those beyond the standard ones, or None if the sheet does not say."""
    weapons = [own_words(weapon.name) for weapon in sheet.weapons]
    extra: list[str] = []
    standard: list[str] = []
    for section, text in draft.components:
        text, number = counted(text)
        name, words = plain(text), own_words(plain(text))
        could_be_weapon = len(words) + len(mounts_in(name)) > 1 and not COMPONENT.search(name)
        if words and could_be_weapon and any(words <= weapon for weapon in weapons):
            draft.leave(name)
        elif section is Section.ESSENTIAL or (
            section is Section.COMPONENTS and EVERY_SHIPS.search(name)
        ):
            standard.append(name)
        elif name:
            extra += [name[:MAX_NAME].strip()] * number
            draft.leave(name[MAX_NAME:])
    extra, surplus = extra[:MAX_COMPONENTS], extra[MAX_COMPONENTS:]
    if surplus:
        draft.warnings.append(f"Only the first {MAX_COMPONENTS} components are kept.")
        draft.leave(*surplus)
    for label, names in (("Components", extra), ("Standard components", standard)):
        if names:
            draft.read.append(f"{label}: {', '.join(names)}")
    if not extra and draft.empty & {Section.COMPONENTS, Section.SUPPLEMENTAL}:
        draft.read.append("Components: none")
        return ()
    return tuple(extra) or None
