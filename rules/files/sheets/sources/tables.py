"""Layouts that part values from their labels: tables, stacks of lines, and `Speed/Det: 8/+15`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Any

from rules.files.sheets.draft import SheetDraft, StatClaim, WeaponDraft
from rules.files.sheets.text.labels import (
    COLUMNS,
    FIGURES,
    PARTS,
    STATS,
    WORDY,
    Part,
    Stat,
    StatColumn,
)
from rules.files.sheets.text.markup import plain
from rules.files.sheets.text.numbers import DICE, find_dice, has_digit
from rules.files.words import MOUNT_LIST, is_blank, kind_in

_MAX_STACK = 40  # Lines.
_ADDED = StatColumn.MODIFIER  # Of any other two columns of one kind, the first counts.
_VALUE = re.compile(rf"(?:{DICE}|[-+]?\d)[^:|]{{0,30}}", re.IGNORECASE)
_SLASHED = re.compile(r"([^\d:|/+-]{1,30}(?:/[^\d:|/+-]{1,30}){1,12})[ :|]{0,4}([-+\d].*)")
# Where only spaces part the cells, their shapes must show where each one ends.
_NUMBER = r"[-+]?\d[-+/\d%]{0,12}(?: ?vus?)?|[-–—]{1,2}|n/a"
_SHAPES: dict[object, str] = {
    Part.NAME: r".+?",
    Stat.NAME: r".+?",
    Part.KIND: r"(?:macro |launch |landing |torpedo )?[a-z-]+",
    Part.MOUNT: rf"{MOUNT_LIST}|[a-z]+",
    Part.DAMAGE: rf"{DICE}|[-–—]{{1,2}}|n/a",
    **dict.fromkeys([None, Part.REMARK, Stat.CLASS, Stat.HULL, Stat.CREW, Stat.RATING], r"\S+"),
}

_Row = dict[Any, str]  # Cells by their column's label.
_RowReader = Callable[[SheetDraft, _Row, str], bool]


def without_tables(lines: Iterable[str], draft: SheetDraft) -> Iterator[str]:
    """Take the rows of tables into the draft, and pass on every other line."""
    table = None
    for line in lines:
        if table and _take_row(draft, line, *table):
            continue
        if header := _header(draft, line):
            table = header
            continue
        if table and table[1] is not _weapon_row and "|" not in line:
            table = None  # Only a weapon's row is plain enough to be known after a break.
        yield line


def _header(draft: SheetDraft, line: str) -> tuple[list[Any], _RowReader] | None:
    """Its columns, where None is one that means nothing here, and what reads its rows."""
    if re.search(r"\d|: *\w", line):
        return None
    for labels, fewest, telling, reader in _TABLES:
        headings = labels.headings(line)
        named = list(map(labels.named, headings))
        columns = [c if c is _ADDED or c not in named[:n] else None for n, c in enumerate(named)]
        known = set(filter(None, named))
        if fewest <= len(known) and len(named) <= 2 * len(known) and telling & known:
            draft.leave(*(heading for heading in headings if not labels.named(heading)))
            if labels is not STATS and Part.NAME not in columns and columns[0] is not Part.MOUNT:
                # Each row starts with what it is about, whatever the corner cell holds.
                has_corner = columns[0] in (None, Part.KIND)
                columns = [Part.NAME, *(columns[1:] if has_corner else columns)]
            return columns, reader
    return None


def _take_row(draft: SheetDraft, line: str, columns: list[Any], reader: _RowReader) -> bool:
    for cells in _ways_to_cut(line, columns):
        pairs = list(zip(columns, cells, strict=False))
        row = {key: "|".join(cell for c, cell in pairs if c is key) for key, _ in pairs if key}
        if reader(draft, row, line):
            draft.leave(*(cell for column, cell in pairs if not column))
            return True
    return False


def _ways_to_cut(line: str, columns: list[Any]) -> Iterator[list[str]]:
    cells = [cell.strip() for cell in line.split("|" if "|" in line else "  ")]
    filled = list(filter(None, cells))
    yield from (way for way in (cells, filled) if len(way) == len(columns))
    *first, last = (f"({_SHAPES.get(column, _NUMBER)})" for column in columns)
    # Only the last column may be missing or run to many words; any other would be a guess.
    last = "(?: (.*))?" if columns[-1] in (Part.REMARK, None) else f" {last}"
    if spaced := re.fullmatch(" ".join(first) + last, " ".join(filled), re.IGNORECASE):
        yield list(spaced.groups(""))
    if "|" in line and 2 < len(cells) < len(columns):
        yield cells  # Empty cells at the end of a row are lost with its border.


def _weapon_row(draft: SheetDraft, row: _Row, line: str) -> bool:
    has_kind = kind_in(f"{row.get(Part.KIND, '')} {row.get(Part.NAME, '')}".strip())
    is_unarmed = is_blank(row.get(Part.DAMAGE, "")) and has_digit(row.get(Part.STRENGTH, ""))
    fits = find_dice(row.get(Part.DAMAGE, "")) if find_dice(line) else has_kind or is_unarmed
    if fits:
        draft.leave(row.pop(Part.BUILD, ""), row.pop(Part.REMARK, ""))
        draft.weapons.append(WeaponDraft(row))
    return bool(fits)


def _ship_row(draft: SheetDraft, row: _Row, line: str) -> bool:
    if fits := has_digit(line) and ":" not in line and not any(map(STATS.named, row.values())):
        draft.claims += [StatClaim.of(stat, cell) for stat, cell in row.items()]
    return fits


def _stat_row(draft: SheetDraft, row: _Row, line: str) -> bool:
    """One stat under columns such as Base, Modifier and Total."""
    cell = {column: text for column, text in row.items() if not is_blank(text)}
    modifiers = re.findall(r"[-+]?\d{1,4}", cell.get(StatColumn.MODIFIER, ""))
    base = cell.get(StatColumn.BASE)
    summed = base and base + "".join(f"{int(number):+}" for number in modifiers)
    full = cell.get(StatColumn.MAX) or cell.get(StatColumn.TOTAL) or summed
    figure = "/".join(filter(None, (cell.get(StatColumn.CURRENT), full)))
    if not (stat := STATS.named(row[Part.NAME])) or not re.fullmatch(_NUMBER, figure):
        return False
    draft.converted.append(f"“{plain(line)}” is {figure}, going by its table's header.")
    draft.claims.append(StatClaim.of(stat, figure))
    return True


# A header has at least so many of the labels, and one of the telling ones.
_TABLES: list[tuple[Any, int, set[Any], _RowReader]] = [
    (PARTS, 3, {Part.DAMAGE, Part.STRENGTH}, _weapon_row),
    (COLUMNS, 2, {StatColumn.MODIFIER, StatColumn.TOTAL, StatColumn.MAX}, _stat_row),
    (STATS, 2, set(Stat) - {Stat.BUILD}, _ship_row),
]


def paired(lines: list[str], draft: SheetDraft) -> Iterator[str]:
    """The lines, with labels that stand apart from their values rewritten as `label: value`."""
    at = 0
    while at < len(lines):
        ahead = lines[at : at + _MAX_STACK]
        labels, values, taken = _stacked(ahead) or _slashed(ahead[0]) or ([], [], 1)
        if len(labels) == len(values):
            pairs = zip(labels, values, strict=True)
            yield " | ".join(f"{label.rstrip(':')}: {text}" for label, text in pairs) or ahead[0]
        else:
            draft.warnings.append(f"“{plain(ahead[0])}” does not have one value for each label.")
            draft.leave(*ahead[:taken])
        at += taken


def _is_label(text: str) -> bool:
    return bool(STATS.named(text) or PARTS.named(text))


def _stacked(lines: list[str]) -> tuple[list[str], list[str], int] | None:
    labels = list(takewhile(_is_label, lines))
    below = lines[len(labels) :]
    if len(labels) == 1 and below and _is_value(labels[0], below[0]):
        return labels, below[:1], 2
    values = list(takewhile(_VALUE.fullmatch, below))
    return (labels, values, len(labels + values)) if min(len(labels), len(values)) > 1 else None


def _is_value(label: str, line: str) -> bool:
    part, stat = PARTS.named(label), STATS.named(label)
    if part is Part.MOUNT:
        return bool(re.fullmatch(MOUNT_LIST, line, re.IGNORECASE))
    is_like_one = stat in WORDY or ((stat or part in FIGURES) and _VALUE.fullmatch(line))
    return bool(is_like_one) and not STATS.split(line)[1]


def _slashed(line: str) -> tuple[list[str], list[str], int] | None:
    if not (match := _SLASHED.fullmatch(line)):
        return None
    labels, values = ([part.strip() for part in text.split("/")] for text in match.groups())
    return (labels, values, 1) if all(map(_is_label, labels)) else None
