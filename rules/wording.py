"""Small pieces of English that rules and cards share."""

from collections.abc import Iterable
from fractions import Fraction


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def percent(chance: Fraction | float) -> str:
    return f"{float(chance):.1%}"
