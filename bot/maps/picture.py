"""A picture that is ready to be drawn, with the words that stand in for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVarTuple

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.encoding import png

Arguments = TypeVarTuple("Arguments")

MAX_ALT = 1024  # Discord's limit.


@dataclass(frozen=True, slots=True)
class Picture:
    draw: Callable[[], bytes]  # Makes a PNG, which is slow enough to keep off the event loop.
    alt: str

    @classmethod
    def of(
        cls, paint: Callable[[*Arguments], Sequence[Canvas]], *args: *Arguments, alt: str
    ) -> "Picture":
        """It has no closure, so that it can be sent to another process."""
        return cls(partial(_painted, paint, *args), alt)


def _painted(paint: Callable[[*Arguments], Sequence[Canvas]], *args: *Arguments) -> bytes:
    return png(paint(*args))


def alt_text(opening: str, sentences: Sequence[str]) -> str:
    """As many whole sentences as fit and a count of the rest, so put what matters first."""
    text = f"{opening}."
    for told, sentence in enumerate(sentences):
        rest = f" And {len(sentences) - told:,} more."
        is_last = told == len(sentences) - 1
        if len(f"{text} {sentence}.") + (0 if is_last else len(rest)) > MAX_ALT:
            return text + rest
        text += f" {sentence}."
    return text
