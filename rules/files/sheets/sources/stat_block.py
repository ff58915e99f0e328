"""Sorting the lines of a stat block into stats, weapons, components and the rest."""

import re

from rules.errors import Refusal
from rules.files.sheets.deciding.components import COMPONENT
from rules.files.sheets.deciding.weapons import check_weapon_count
from rules.files.sheets.draft import Section, SheetDraft, StatClaim, WeaponDraft
from rules.files.sheets.sources.other_games import check_game
from rules.files.sheets.sources.tables import paired, without_tables
from rules.files.sheets.text.labels import FIGURES, PARTS, STATS, Field, Part, Stat
from rules.files.sheets.text.markup import bare_lines, is_prose, unquoted
from rules.files.sheets.text.numbers import find_dice, mask_remarks
from rules.files.sheets.text.weapon_titles import MOUNTS_ONLY, own_words, read_title
from rules.files.words import MOUNT_LIST, is_blank, kind_in, mounts_in

MAX_CHARACTERS = 30_000
MAX_LINE = 4000
MAX_LINES = 1000
MAX_LABELS = 200
_MAX_DETAILS = 12  # Lines under a weapon's name.

_HEADINGS = {
    section: re.compile(rf"({words}) ?(?:[:|=][ |]*(.*))?", re.IGNORECASE)
    for section, words in {
        Section.WEAPONS: r"(?:ship )?(?:weapon(?:s|ry)?|armaments?)(?: systems| components)?",
        Section.ESSENTIAL: r"(?:essentials?|core)(?: components?| systems)?",
        Section.SUPPLEMENTAL: r"(?:suppl[ei]ment(?:als?|ary)|additional)(?: components?| systems)?|"
        r"(?:additional )?facilities|cargo holds (?:and|&) (?:passenger )?compartments",
        Section.COMPONENTS: r"(?:(?:ship|other|archa?eotech|xenotech) )?(?:components?|upgrades)|"
        r"systems|equipment|augments (?:and|&) enhancements",
        Section.OTHER: r"(?:[\w'’&/]+ ){0,3}(?:info(?:rmation)?|stat(?:istic)?s|characteristics|"
        r"profile|description|histor(?:y|ies)|background|complications?|machine spirit|officers|"
        r"quirks?|notes?|oddit(?:y|ies)|rules|traits|abilities|bonuses|modifiers|roster)|cargo",
    }.items()
}
_COMPONENT_SECTIONS = (Section.COMPONENTS, Section.ESSENTIAL, Section.SUPPLEMENTAL)
_AFTER_COMPONENT = re.compile(r"[:|(\[]| [-–—] | (?=(?:power|space|sp):? [-+]?\d)", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"[,;|]|(?<=[\0\d]) and ")
# Among components, a name with no mount and no figures must be plainly a weapon's.
_ARMAMENT = re.compile(
    r"\b(?:macro\w+|\w*cannon|lance(?: weapon)?|broadside|torpedo tube|(?:launch|landing) bay|"
    r"(?:lance|las\w*|plasma|missile|weapons?|macro\w*) batter(?:y|ie))s?$",
    re.IGNORECASE,
)


def draft_block(text: str) -> SheetDraft:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A stat block can be {MAX_CHARACTERS:,} characters long at most.")
    lines, struck_out = bare_lines(text)
    if any(len(line) > MAX_LINE for line in lines):
        raise Refusal(f"A line of a stat block can be {MAX_LINE:,} characters long at most.")
    if len(lines) > MAX_LINES:
        raise Refusal(f"A stat block can have {MAX_LINES:,} lines at most.")
    check_game("\n".join(lines))
    draft = SheetDraft()
    rest = list(without_tables(lines, draft))
    _LineSorter(draft, list(paired(rest, draft)), opening=lines[:1]).sort()
    draft.leave(*struck_out)
    return draft


class _LineSorter:
    def __init__(self, draft: SheetDraft, lines: list[str], opening: list[str]) -> None:
        self._draft, self._ahead, self._opening = draft, lines, opening
        self._headings = 0
        self._start(Section.OTHER)

    def _start(self, section: Section) -> None:
        self._section, self._mount = section, ""
        # A section's first entry shows whether it has lists, bare names or `name: effect`.
        self._style = ""

    def sort(self) -> None:
        takers = (self._heading, self._list, self._weapon, self._stats, self._component)
        while self._ahead:
            line = self._ahead.pop(0)
            if not any(take(line) for take in takers):
                self._set_aside(line, line)
            if self._headings + len(self._draft.claims) > MAX_LABELS:
                raise Refusal("That has too many labels for one ship. Import one at a time.")

    def _set_aside(self, text: str, line: str) -> None:
        if line in self._opening and not self._draft.title:
            self._draft.title = text
        else:
            self._draft.loose.append(text)
        if text.endswith(":") and self._section in _COMPONENT_SECTIONS:
            self._start(Section.OTHER)  # Some other heading.

    def _heading(self, line: str) -> bool:
        if MOUNTS_ONLY.fullmatch(line):
            self._mount = line
            return True
        for section, pattern in _HEADINGS.items():
            if not (match := pattern.fullmatch(line)):
                continue
            heading, given = match.groups("")
            is_other = section is Section.OTHER
            if is_other and not _has_stats(given):
                if not (given and self._section is Section.WEAPONS):  # That is a note on one.
                    self._start(section)
                return False
            self._start(section)
            self._headings += 1
            if is_other:
                self._draft.leave(heading)
            if not is_blank(given):
                self._ahead.insert(0, given)
            elif given:
                self._draft.empty.add(section)
            return True
        return False

    def _list(self, line: str) -> bool:
        """Take a line of several components or weapons, each as if it had a line of its own."""
        is_listing = _is_armed(line) if self._section is Section.OTHER else not _has_stats(line)
        if not is_listing or len(items := _items(line)) < 2:
            return False
        for item in items:
            self._style = ""
            if not (self._weapon(item, is_item=True) or self._component(item)):
                self._draft.loose.append(item)
        self._style = "list"
        return True

    def _weapon(self, line: str, *, is_item: bool = False) -> bool:
        if unquoted(line) != line:
            return False
        head, fields = PARTS.split(line, in_brackets=True)
        below = {} if is_item or line in self._opening else self._details_below(fields)
        fields += [field for details in below.values() for field in details]
        if head and _has_stats(line):
            return False
        if not (self._is_weapon(head, fields) or (head and len(below) > 1)):
            return False
        for index in reversed(below):
            del self._ahead[index]
        parts = {Part.NAME: head}
        for label, text, source in fields:
            if label in parts and label in FIGURES:
                self._draft.warnings.append(
                    f"A weapon has a second {label}, which was left out. Give each its own line."
                )
            if parts.get(label) or label in (Part.BUILD, Part.REMARK):
                self._draft.leave(source)
            else:
                parts[label] = text
        among_components = self._section in _COMPONENT_SECTIONS
        self._draft.weapons.append(WeaponDraft(parts, self._mount, among_components))
        check_weapon_count(self._draft.weapons, times_each=3)
        self._style = self._style or "bare"
        return True

    def _details_below(self, fields: list[Field[Part]]) -> dict[int, list[Field[Part]]]:
        """Lines such as `Damage: 1d10+2`, by their place. Notes between them are passed over."""
        given, found = {field.label for field in fields}, {}
        for index, line in enumerate(self._ahead[:_MAX_DETAILS]):
            head, details = PARTS.split(line, in_brackets=True)
            if not head and details and details[0].label in {Part.NAME, *given} - {Part.BUILD}:
                break
            if not head and any(map(_is_detail, details)):
                found[index] = details
                given |= {field.label for field in details}
            elif head and not (found and re.search(r": *\w", line) and not mounts_in(line)):
                break
        return found

    def _is_weapon(self, head: str, fields: list[Field[Part]]) -> bool:
        title, in_list = read_title(head), self._section is Section.WEAPONS
        figures = [field.text for field in fields if field.label in FIGURES]
        if len(figures) < 2 and is_prose(mask_remarks(head)):
            # A weapon with a description, unless it is a note on one that is listed already.
            known = (own_words(weapon.parts.get(Part.NAME, "")) for weapon in self._draft.weapons)
            is_known = any(own_words(title.name) <= words for words in known)
            if is_known or is_prose(title.name) or self._section is Section.OTHER:
                return False
            figures, head = [], title.name
        dice = any(map(find_dice, [head, *figures]))
        mounted = title.mounts or mounts_in(f" {title.name}")
        if not (title.kind or kind_in(title.name)):
            return bool((figures and dice) or (in_list and (figures or (mounted and title.name))))
        is_listed = self._section in _COMPONENT_SECTIONS and (
            mounted or title.kind or _ARMAMENT.search(title.name)
        )
        return bool(figures or in_list or is_listed or (dice and mounted))

    def _stats(self, line: str) -> bool:
        head, fields = STATS.split(line)
        is_note = len(fields) == 1 or self._section in _COMPONENT_SECTIONS
        if not fields or (head and is_note and line not in self._opening):
            return False  # As in "Reinforced prow: armour +4".
        if head:
            self._set_aside(head, line)
        weapon = self._draft.weapons[-1].parts.get(Part.NAME, "") if self._draft.weapons else ""
        has_own_speed = self._style and kind_in(weapon) in ("torpedoes", "bay")
        if has_own_speed and fields[0].label is Stat.SPEED:
            self._draft.leave(fields.pop(0).source)
        for stat, text, source in fields:
            # A comma ends a number, and what follows has a label that means nothing here.
            end = re.search(r"\||(?<=[\d%\0])[,;] ", mask_remarks(text))
            if end and stat not in (Stat.CAPACITY, Stat.NAME):
                self._draft.loose.append(text[end.end() :])
                text, source = text[: end.start()], source.removesuffix(text[end.start() :])
            self._draft.claims.append(StatClaim(stat, text.strip(), source))
        return True

    def _component(self, line: str) -> bool:
        if self._section not in _COMPONENT_SECTIONS:
            return False
        name, rest, style = unquoted(line), "", "bare"
        if name == line:
            name = _AFTER_COMPONENT.split(line, maxsplit=1)[0]
            name, rest = re.sub(r"^(?:and|&) ", "", name.strip(" .")), line[len(name) :]
            style = "described" if re.match(r":| [-–—] ", rest) else "bare"
            if not self._is_component(name, rest, style):
                return False
        self._style = self._style or style
        self._draft.components.append((self._section, name))
        self._draft.leave(rest)
        return True

    def _is_component(self, name: str, rest: str, style: str) -> bool:
        is_label = PARTS.named(name) or _has_stats(name)
        if is_label or is_prose(name) or not re.search(r"[^\W\d]{2}", name):
            return False
        is_known = any(name.casefold() in known.casefold() for _, known in self._draft.components)
        if style == "described" and is_known:
            return False
        is_in_style = self._style in ("", style) or (self._style, style) == ("described", "bare")
        return (is_in_style and rest != ":") or bool(COMPONENT.search(name))


def _items(line: str) -> list[str]:
    """A list's items. Commas in brackets do not part them, nor those in one item's details."""
    masked, items = mask_remarks(line), list[str]()
    gaps = list(_BETWEEN_ITEMS.finditer(masked))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(line)]
    has_figures = bool(find_dice(masked) or PARTS.split(masked)[1])
    first, last, is_past_name = 0, "", False
    for start, end in zip(starts, ends, strict=True):
        piece, bare = line[start:end].strip(" ."), masked[start:end]
        head, fields = PARTS.split(bare)
        is_tag = not any(word.isalpha() for word in own_words(piece))
        is_mount = kind_in(last) and MOUNTS_ONLY.fullmatch(piece)
        is_detail = is_past_name or is_mount or not head or (is_tag and has_figures)
        if items and (MOUNTS_ONLY.fullmatch(last) or (is_detail and not _is_armed(piece))):
            items.pop()
        else:
            first, is_past_name = start, not start and is_prose(bare)
        items.append(line[first:end].strip(" ."))
        is_past_name |= bool(fields or find_dice(bare) or re.search("[:(]| [-–—] ", bare))
        last = piece if first == start else ""
    return items


def _is_armed(text: str) -> bool:
    """Whether it starts with a weapon's name, which its figures or its mount and kind show."""
    head, fields = PARTS.split(text, in_brackets=True)
    is_named = kind_in(head) or mounts_in(head)
    has_figures = any(field.label in FIGURES for field in fields)
    is_plain = has_figures or (kind_in(head) and mounts_in(head) and not is_prose(head))
    return bool(is_named and is_plain) and not _has_stats(text)


def _has_stats(line: str) -> bool:
    return bool(line) and not STATS.split(line)[0]


def _is_detail(field: Field[Part]) -> bool:
    """Whether a field can only be a weapon's: a ship too has a class and a location."""
    if field.label is Part.KIND:
        return kind_in(field.text) is not None
    if field.label is Part.MOUNT:
        return bool(re.match(MOUNT_LIST, field.text, re.IGNORECASE))
    return field.label in FIGURES or field.label is Part.COUNT
