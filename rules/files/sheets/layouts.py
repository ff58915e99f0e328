"""Rewriting layouts that part a label from its value, as plain `label: value` lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules.files.sheets.labels import PARTS, STATS, Part
from rules.files.sheets.markup import plain
from rules.files.sheets.numbers import DICE, has_digit
from rules.files.sheets.reading import Notes
from rules.files.words import MOUNT_LIST, is_blank, kind_in

_LONGEST_RUN = 20
_COLUMNS = {
    "base": r"base(?: value)?|hull|original",
    "modifier": r"mod(?:ifier)?s?|bonus(?:es)?|upgrades?|components?",
    "total": r"total|final|modified|effective",
    "current": r"cur(?:rent)?|now",
    "max": r"max(?:imum)?",
}
_SLASHED = re.compile(r"([^\d:|/+-]{1,30}(?:/[^\d:|/+-]{1,30}){1,12})[ :|]{0,4}([-+\d].*)")
_VALUE = re.compile(rf"(?:{DICE}|[-+]?\d)[^:|]{{0,30}}", re.IGNORECASE)


def straightened(lines: Sequence[str], notes: Notes) -> Iterator[str]:
    at, header, columns = 0, "", list[str | None]()
    while at < len(lines):
        line = lines[at]
        is_like_header = columns and ("|" in line) == ("|" in header)
        if roles := _columns(line):
            header, columns, taken = line, roles, 1
        elif is_like_header and (row := _by_columns(line, columns, notes)):
            taken = 1
            yield row
        else:
            columns = [] if "|" not in line else columns
            pairs, taken = _stacked(lines[at : at + 2 * _LONGEST_RUN], notes)
            yield from pairs if taken else _slashed(line, notes)
        at += taken or 1


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")] if "|" in line else line.split()


def _columns(line: str) -> list[str | None]:
    """What the columns after the first hold, in a header such as `Stat | Base | Total`."""
    if has_digit(line):
        return []
    columns = [
        next((role for role, words in _COLUMNS.items() if re.fullmatch(words, cell, re.I)), None)
        for cell in _cells(line)[:_LONGEST_RUN]
    ]
    columns = columns if columns[0] else columns[1:]  # The corner may have been empty.
    roles = set(filter(None, columns))
    is_header = len(roles) > 1 and len(columns) - columns.count(None) >= columns.count(None)
    return columns if is_header and roles & {"total", "max", "modifier"} else []


def _by_columns(line: str, columns: list[str | None], notes: Notes) -> str | None:
    if "|" in line:
        label, *cells = _cells(line)
    else:
        words = list(takewhile(lambda word: not has_digit(word), line.split()))
        label, cells = " ".join(words), line.split()[len(words) :]
        if len(cells) != len(columns) or ":" in line:
            return None  # Nothing shows which cell is the empty one.
    if not STATS.named(label):
        return None
    given = [(role, c) for role, c in zip(columns, cells, strict=False) if not is_blank(c)]
    cell = dict(given)
    modifiers = [c if c[0] in "+-" else f"+{c}" for role, c in given if role == "modifier"]
    full = cell.get("max") or cell.get("total")
    full = full or ("base" in cell and cell["base"] + "".join(modifiers)) or ""
    figure = "/".join(filter(None, (cell.get("current"), full)))
    if not re.fullmatch(r"[-+]?\d[-+/\d%]*", figure):
        return None
    notes.converted.append(f"“{plain(line)}” is {plain(figure)}, going by its table's header.")
    return f"{label.rstrip(':')}: {figure}"


def _stacked(lines: Sequence[str], notes: Notes) -> tuple[list[str], int]:
    """Labels on lines of their own with the values below, and how many lines that takes."""
    labels = list(takewhile(lambda line: STATS.named(line) or PARTS.named(line), lines))
    below = lines[len(labels) :]
    values = list(takewhile(_VALUE.fullmatch, below))
    if len(labels) == 1 and below and _is_weapons_value(PARTS.named(labels[0]), below[0]):
        values = [below[0]]
    elif len(labels) < 2 or len(values) < 2:
        return [], 0
    if len(labels) != len(values):
        notes.warnings.append(f"The numbers under “{plain(labels[-1])}” match no list of labels.")
        notes.unused += labels + values
        return [], len(labels) + len(values)
    pairs = [f"{label.rstrip(':')}: {text}" for label, text in zip(labels, values, strict=True)]
    return pairs, 2 * len(pairs)


def _is_weapons_value(part: Part | None, line: str) -> bool:
    if part is Part.KIND:
        return kind_in(line) is not None and len(line.split()) <= 2
    if part is Part.MOUNT:
        return bool(re.fullmatch(MOUNT_LIST, line, re.IGNORECASE))
    is_figure = part in (Part.STRENGTH, Part.DAMAGE, Part.CRIT, Part.RANGE)
    return is_figure and bool(_VALUE.fullmatch(line))


def _slashed(line: str, notes: Notes) -> list[str]:
    """`Speed/Man/Det: 8/+20/+15`."""
    if not (match := _SLASHED.fullmatch(line)):
        return [line]
    labels, values = ([part.strip() for part in text.split("/")] for text in match.groups())
    if not (all(map(STATS.named, labels)) or all(map(PARTS.named, labels))):
        return [line]
    if len(labels) != len(values):
        notes.warnings.append(f"“{plain(line)}” does not have one value for each label.")
        return []
    return [" | ".join(f"{label}: {text}" for label, text in zip(labels, values, strict=True))]
