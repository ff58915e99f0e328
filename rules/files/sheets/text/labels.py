"""The labels that people put on values, and finding them in a line."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from rules.files.sheets.text.numbers import DICE, NUMBER_WORD, mask_remarks


class Stat(StrEnum):
    NAME = "Name"
    CLASS = "Class"
    SPEED = "Speed"
    MANEUVERABILITY = "Maneuverability"
    DETECTION = "Detection"
    INTEGRITY = "Hull integrity"
    ARMOR = "Armor"
    SHIELDS = "Shields"
    TURRETS = "Turrets"
    POPULATION = "Population"
    MORALE = "Morale"
    RATING = "Crew rating"
    CAPACITY = "Weapon capacity"
    WARP = "Warp drive"
    ASTROPATH = "Astropath"
    NAVIGATOR = "Navigator"
    WEAPONS = "Weapons"
    COMPONENTS = "Components"
    HULL = "Hull"  # The class, the integrity or the space.
    CREW = "Crew"  # A headcount, the population or the rating.
    BUILD = "Build"  # Space, power and points, which only the d100 game has.


class Part(StrEnum):
    NAME = "name"
    KIND = "kind"
    MOUNT = "mount"
    STRENGTH = "strength"
    DAMAGE = "damage"
    CRIT = "crit"
    RANGE = "range"
    COUNT = "count"
    BUILD = "build"
    REMARK = "remark"


StatColumn = StrEnum("StatColumn", ["BASE", "MODIFIER", "TOTAL", "CURRENT", "MAX"])

FIGURES = (Part.STRENGTH, Part.DAMAGE, Part.CRIT, Part.RANGE)
# Those whose values need not be numbers.
WORDY = {Stat.NAME, Stat.CLASS, Stat.HULL, Stat.CREW, Stat.RATING, Stat.CAPACITY, Stat.WARP}

L = TypeVar("L", bound=StrEnum)

_QUALIFIER = r"(?:max(?:imum)?|cur(?:rent)?|base|total|final)"
# A remark in brackets, which `split` sees masked, or a unit.
_REMARK = r"\0{3,40}(?= ?[:=|]| [-+]?\d)|\([^()\d]{1,38}\)|%"
# What may lie between a label and its value. With anything else, it is a word in passing.
_SEPARATOR = r"\.?(?:[ |]{0,4}[:=][ |]{0,4}| {0,2}\|[ |]{0,4})"
_BEFORE_NUMBER = r"[ .]{0,40}(?=(?:[-–—] {1,2})?(?:[-+] ?)?d?\d)"
_BEFORE_DASH = r" (?=(?:[-–—]|n/a)(?: ?[,;/|)]| [^\W\dd]| dam|$))"
_GAPS: dict[StrEnum, str] = {
    # Nothing, as in "Class 3 Drive".
    **dict.fromkeys([Stat.NAME, Stat.CLASS, Part.NAME, Part.KIND, Part.REMARK], _SEPARATOR),
    **dict.fromkeys([Stat.CAPACITY, Stat.RATING, Part.MOUNT], r" {1,2}(?:[-–—] )?(?=\w)"),
    **dict.fromkeys(FIGURES, f"{_BEFORE_DASH}|{_BEFORE_NUMBER}"),
    **dict.fromkeys([Stat.SHIELDS, Stat.TURRETS], rf" +(?=(?:{NUMBER_WORD})\b)|{_BEFORE_NUMBER}"),
}


class Field(NamedTuple, Generic[L]):
    label: L
    text: str
    source: str


class Labels(Generic[L]):
    """Spellings by label. A space in one stands for any or no gap between its words."""

    def __init__(self, spellings: Mapping[L, str], before: str = "", after: str = "") -> None:
        self._labels = list(spellings)
        patterns = [spelling.replace(" ", r"[ _.-]?") for spelling in spellings.values()]
        groups = "|".join(f"({pattern})" for pattern in patterns)
        self._label = re.compile(rf"(?<![^\W\d]){before}(?:{groups})(?![^\W\d]|['’]){after}", re.I)
        self._value_first = re.compile(
            rf" *((?:{DICE}|[-+]?\d{{1,3}}(?:/\d{{1,3}}|%)?)) +({'|'.join(patterns)})\b\.?", re.I
        )

    def named(self, text: str) -> L | None:
        """The label that the whole text is."""
        match = self._label.fullmatch(text.strip(" .:"))
        return self._of(match) if match else None

    def headings(self, line: str) -> list[str]:
        """The cells of a header row, even one with only single spaces between them."""
        if "|" in line:
            return [cell.strip() for cell in line.split("|")]
        joined = self._label.sub(lambda match: match[0].replace(" ", "_"), line)
        cells = line.split("  ") if len(line.split("  ")) > 2 else joined.split()
        return [cell.replace("_", " ").strip(" ,") for cell in cells]

    def split(self, line: str, *, in_brackets: bool = False) -> tuple[str, list[Field[L]]]:
        """What comes before the first label, and then each label with its value."""
        phrases = re.split(r"([;|]|,(?!\d{3}))", line)
        line = "".join(self._label_first(phrase, after_name=in_brackets) for phrase in phrases)
        visible = line if in_brackets else mask_remarks(line)
        found: list[tuple[L, int, int]] = []
        for match in self._label.finditer(visible):
            label, before = self._of(match), visible[: match.start()][-2:]
            gaps = f"{_SEPARATOR}|{_GAPS.get(label, _BEFORE_NUMBER)}"
            if not (gap := re.compile(gaps, re.IGNORECASE).match(visible, match.end())):
                continue
            # "Torpedo speed" is not the speed, but "Class: Raider Speed: 9" has it.
            last = found[-1][0] if found else None
            ends_words = last in WORDY and (last is not Stat.NAME or ":" in gap[0])
            if in_brackets or ends_words or not re.fullmatch(r"[^\W\d][ /]", before):
                found.append((label, match.start(), gap.end()))
        ends = [start for _, start, _ in found] + [len(line)]
        fields = [
            Field(label, _trimmed(line, middle, end), _trimmed(line, start, end))
            for (label, start, middle), end in zip(found, ends[1:], strict=True)
        ]
        return line[: ends[0]].strip(" ,;|"), fields

    def _of(self, match: re.Match[str]) -> L:
        return self._labels[(match.lastindex or 1) - 1]

    def _label_first(self, phrase: str, *, after_name: bool) -> str:
        """Turn "8 speed 20 armour" around, lest the 20 be taken for the speed."""
        name = after_name and re.match(r".*(?:[:(]| [-–—] )", phrase)
        start = name.end() if name and not self._label.search(name[0][-20:]) else 0
        if self._value_first.sub("", phrase[start:]).strip(" )"):
            return phrase
        return phrase[:start] + self._value_first.sub(r" \2: \1", phrase[start:])


def _trimmed(line: str, start: int, end: int) -> str:
    """Without the marks that part it from the next field."""
    return line[start:end].strip(" ,;|/•·" if end < len(line) else " ,;|")


_BUILD = "space(?: used)?(?: / available)?|power(?: used)?|ship points|sp|cost"

STATS = Labels(
    {
        Stat.CLASS: "(?:ship |hull |vessel )?(?:class(?:ification)?|type)",
        Stat.NAME: "(?:(?:void |star )?ship(?:['’]s)? |vessel )?(?:name|designation)|"
        "(?:void |star |flag )?ship|vessel|christened|call sign",
        Stat.SPEED: "speed|spd|move(?:ment)?",
        Stat.MANEUVERABILITY: "man(?:[oeuœ]{1,3}ve?re?(?:ability)?|oeuv|euv|o|v)?|mnvr?|handling",
        Stat.DETECTION: "detection(?: rating)?|detect|det",
        Stat.INTEGRITY: "(?:hull )?(?:integrity|integ|int)|hull points|hp|hi",
        Stat.ARMOR: "(?:hull )?armou?r(?: rating| value)?|arm|av",
        Stat.SHIELDS: "(?:void )?shields?(?: rating| strength)?|shlds?|shd|vs(?=:)|voids",
        Stat.TURRETS: "turrets?(?: rating)?|turr?|trt|tr",
        Stat.POPULATION: "(?:crew )?(?:population|pop)|crew (?:%|percent(?:age)?)",
        Stat.MORALE: "(?:crew )?(?:morale?|mor)",
        Stat.RATING: "crew (?:rating|quality|skill|grade|level|ability|experience|training)",
        Stat.CAPACITY: "weapons? (?:capacity|cap|slots|mounts)|hardpoints",
        Stat.WARP: "warp(?: drives?| engines?| capable)?(?=.?[:=|])",
        Stat.ASTROPATH: "astropath",
        Stat.NAVIGATOR: "navigator",
        Stat.HULL: "hull",
        Stat.CREW: "crew",
        Stat.BUILD: _BUILD,
    },
    before=rf"(?:{_QUALIFIER}\.?[ _])?",
    after=rf"(?: {_QUALIFIER}\b)?(?: ?(?:{_REMARK}))?",
)

PARTS = Labels(
    {
        Part.KIND: "(?:weapon )?(?:type|kind|class)",
        Part.MOUNT: "location|loc|facing|mount(?:ing)?|slot|arc|position",
        Part.NAME: "(?:weapon )?name|weapons?|armaments?",
        Part.STRENGTH: "strength|str",
        Part.DAMAGE: "damage|dam|dmg",
        Part.CRIT: "crit(?:ical)?(?: rating)?|cr",
        Part.RANGE: "range|rng|rge",
        Part.COUNT: "quantity|qty|count",
        Part.BUILD: _BUILD,
        Part.REMARK: "special(?: rules)?|notes?|qualities",
    },
    after=r"(?: ?\(vus?\))?",
)

COLUMNS = Labels(
    {
        StatColumn.BASE: "base(?: value)?|hull|original",
        StatColumn.MODIFIER: "mod(?:ifier)?s?|bonus(?:es)?|upgrades?|components?",
        StatColumn.TOTAL: "total|final|modified|effective",
        StatColumn.CURRENT: "cur(?:rent)?|now",
        StatColumn.MAX: "max(?:imum)?",
    }
)
