"""Numbers as sheets give them: `51/63`, `92%`, `+10+5`, `+28 (+38 when surveying)`."""

import re
from typing import NamedTuple

DICE = r"\d{0,2}d\d{1,2}(?: ?[-+] ?\d{1,2}(?![\dd])){0,3}"

_NUMBER_WORDS = ("no|zero", "one|single", "two|dual|double|twin|multiple", "three|triple", "four")
NUMBER_WORD = "|".join(_NUMBER_WORDS)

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
    rest: str  # What else the text says.


def mask_remarks(text: str) -> str:
    """The text with everything in brackets overwritten, and every position kept."""
    return _REMARK.sub(lambda match: "\0" * len(match[0]), text)


def in_digits(text: str) -> str:
    """`Dual void shields` as `2 void shields`."""
    for number, words in enumerate(_NUMBER_WORDS):
        text = re.sub(rf"^(?:{words})\b", str(number), text, flags=re.IGNORECASE)
    return text


def read_figure(text: str) -> Figure | None:
    """The whole number that the text starts with."""
    text = _STATED_MOST.sub(r"/\1", text)
    bare = " ".join(_REMARK.sub(" ", text).split())
    match = _FIGURE.match(bare)
    if not match or _RUNS_ON.match(bare, match.end()):
        return None
    return Figure(
        amount=int(match["total"]) if match["total"] else _sum(match["sum"]),
        most=int(match["most"]) if match["most"] else None,
        signed=bare[0] in "+-",
        percent=bool(match["percent"]),
        summed=len(_TERM.findall(match["sum"])) > 1,
        rest=" ".join([bare[match.end() :], *_REMARK.findall(text)]),
    )


def find_dice(text: str) -> re.Match[str] | None:
    return _DICE.search(text)


def normal_dice(dice: str) -> str:
    """`D10 + 2 + 1` as `1d10+3`."""
    count, _, rest = dice.lower().partition("d")
    sides = int(_TERM.findall(rest)[0][1])
    bonus = _sum(rest) - sides
    return f"{int(count or 1)}d{sides}" + (f"{bonus:+}" if bonus else "")


def has_digit(text: str) -> bool:
    return any(character.isdecimal() for character in text)


def _sum(text: str) -> int:
    return sum(int(sign + digits) for sign, digits in _TERM.findall(text))
