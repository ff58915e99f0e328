"""What a weapon's title says besides its name: `2 x Dorsal Ember Battery (Macrobattery)`."""

import re
from typing import NamedTuple

from rules.files.sheets.text.markup import unquoted
from rules.files.words import KIND, MOUNT_LIST, mounts_in
from rules.model.sheet import Mount
from rules.names import fold

_COUNT = re.compile(
    r"\b(\d{1,2}) ?[x×](?![^\W\d])|^([2-9]) (?=\D)|(?<![^\W\d])[x×] ?(\d{1,2})\b", re.IGNORECASE
)
MOUNTS_ONLY = re.compile(rf"{MOUNT_LIST}(?: (?:weapon|mount|slot)s?)?(?: \d)?:?", re.IGNORECASE)
_KIND_ONLY = re.compile(rf"{KIND}(?: {KIND})?", re.IGNORECASE)
_BREAK = re.compile(r"[:;,|()\[\]]|(?:^| )[-–—/](?: |$)|/ ")
_LEAD = re.compile(rf"(?:({MOUNT_LIST})(?:[ -]mounted)? (?=\w))?", re.IGNORECASE)
_COMMON_WORDS = re.compile(
    rf"{KIND}|{MOUNT_LIST}|\b(?:pattern|weapon|good|best|poor|quality|craftsmanship)s?\b", re.I
)


class Title(NamedTuple):
    name: str
    kind: str  # The words that give it, if they stand apart from the name.
    mounts: list[Mount]
    rest: str
    is_generic: bool = False  # As in "Prow lance", which would be no name without its mount.


def counted(text: str) -> tuple[str, int]:
    """`2 x Hold` as its name and its number."""
    number = int("".join(match.groups(""))) if (match := _COUNT.search(text)) else 1
    return _COUNT.sub("", text, count=1).replace("()", "").strip(), max(number, 1)


def read_title(text: str, remarks: str = "") -> Title:
    """`remarks` is what stood after its figures, which may give a mount or a kind too."""
    pieces = [piece.strip(" .") for piece in _BREAK.split(text)]
    name = next((piece for piece in pieces if piece and not MOUNTS_ONLY.fullmatch(piece)), "")
    if name:
        pieces.remove(name)
    pieces += [piece.strip(" .") for piece in _BREAK.split(remarks)]
    tags = list(filter(MOUNTS_ONLY.fullmatch, pieces))
    kind = next((piece for piece in pieces if _KIND_ONLY.fullmatch(piece)), "")
    rest = ", ".join(piece for piece in pieces if piece and piece not in (*tags, kind))
    lead = _LEAD.match(name) or ["", ""]
    name = unquoted(name.removeprefix(lead[0]))
    mounts = [m for m in Mount if any(m in mounts_in(tag or "") for tag in (*tags, lead[1]))]
    is_generic = bool(lead[1] and (name[:1].islower() or not own_words(name)))
    return Title(name, kind, mounts, rest, is_generic)


def own_words(name: str) -> set[str]:
    """Those that tell one weapon from another of its kind."""
    words = re.findall(r"\w+", _COMMON_WORDS.sub(" ", fold(name)))
    return {word.removesuffix("s") for word in words} - {"and"}
