"""Numbers as sheets give them: `51/63`, `92%`, `+10+5`, `+28 (+38 when surveying)`."""

import re
from typing import NamedTuple

DICE = r"\d{0,2}d\d{1,2}(?: ?[-+] ?\d{1,2}(?![\dd])){0,3}"

_REMARK = re.compile(r"\((?:[^()]|\([^()]{0,200}\)){0,300}\)|\[[^\[\]]{0,300}\]")
_TERM = re.compile(r"([-+]?) ?(\d+)")
_FIGURE = re.compile(
    r"""(?P<sum> (?:[-+]\ ?)? \d{1,4} (?:\ ?[-+]\ ?\d{1,4}){0,9} )
        (?:\ ?=\ ?(?P<total>[-+]?\d{1,4}))?
        (?P<percent>\ ?%)?
        (?:\ ?(?:/|of|out\ of)\ ?(?P<most>\d{1,4}))?""",
    re.IGNORECASE | re.VERBOSE,
)
# What makes the digits so far only the start of something else: 7.5, 58,000, 26k, 1d5, 2x3.
_RUNS_ON = re.compile(r"\d|[.,'’]\d|k\b|d\d| \d{3}\b| ?[x×] ?\d", re.IGNORECASE)
_STATED_MOST = re.compile(r"[(\[]max(?:imum)?[.:]? ?(\d{1,4})[)\]]", re.IGNORECASE)
_DICE = re.compile(rf"(?<![a-z\d])(?:{DICE})(?!\d)", re.IGNORECASE)


class Figure(NamedTuple):
    amount: int
    most: int | None  # After a slash.
    signed: bool
    percent: bool
    summed: bool
    more: bool  # The text has further numbers, which were left out.


def mask_remarks(text: str) -> str:
    """The text with everything in brackets overwritten, and every position kept."""
    return _REMARK.sub(lambda match: "\0" * len(match[0]), text)


def without_remarks(text: str) -> str:
    return " ".join(_REMARK.sub(" ", text).split())


def read_figure(text: str) -> Figure | None:
    """The whole number that the text starts with."""
    text = _STATED_MOST.sub(r"/\1", text)
    bare = without_remarks(text)
    match = _FIGURE.match(bare)
    if not match or _RUNS_ON.match(bare, match.end()):
        return None
    remarks = "".join(_REMARK.findall(text))
    return Figure(
        amount=int(match["total"]) if match["total"] else _sum(match["sum"]),
        most=int(match["most"]) if match["most"] else None,
        signed=bare[0] in "+-",
        percent=bool(match["percent"]),
        summed=len(_TERM.findall(match["sum"])) > 1,
        more=has_digit(bare[match.end() :] + remarks),
    )


def find_dice(text: str) -> re.Match[str] | None:
    return _DICE.search(text)


def normal_dice(dice: str) -> str:
    """`D10 + 2 + 1` as `1d10+3`."""
    count, _, rest = dice.lower().partition("d")
    (_, sides), *terms = _TERM.findall(rest)
    bonus = sum(int(sign + digits) for sign, digits in terms)
    return f"{int(count or 1)}d{int(sides)}" + (f"{bonus:+}" if bonus else "")


def has_digit(text: str) -> bool:
    return any(character.isdecimal() for character in text)


def _sum(text: str) -> int:
    return sum(int(sign + digits) for sign, digits in _TERM.findall(text))
