"""Reading a roll against a table."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def row_for(total: int, table: Sequence[T]) -> T:
    """Rows count from 1, and a total past either end reads the end row."""
    return table[min(max(total, 1), len(table)) - 1]
