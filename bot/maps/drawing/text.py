"""Lettering: the type styles, and fitting users' names into little room."""

import re
import unicodedata
from bisect import bisect_right
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.theme import Color

_ELLIPSIS = "…"
_NO_SUCH_CHARACTER = "\U0010ffff"
# The font takes a tenth of a millisecond for each letter, so lines are joined from kept glyphs.
# A glyph is a ligature, a letter or sign that needs no shaping, or else the rest of the line.
_GLYPH = re.compile(r"(?:f+[il]?|[\0-\u02ff\u0370-\u0482’…−])(?![\u0300-\u036f])|.+")
_OVERHANG = 6  # Pixels by which a glyph's ink may pass its ends.


class Style(Enum):
    """Size in pixels, weight, and width in percent. A phone shows a third to a half of the size."""

    TITLE = 42, 700, 90
    FIGURE = 46, 800, 85
    NAME = 34, 650, 78
    TAG = 31, 650, 78
    NOTE = 30, 480, 78
    # For a crowd, which has to be opened and zoomed whatever the type.
    SMALL_NAME = 25, 650, 85
    SMALL_TAG = 22, 650, 85
    SMALL_NOTE = 22, 450, 85

    __hash__ = object.__hash__  # An enum's own is slow, and a style is in every cache's key.

    def __init__(self, size: int, *axes: int) -> None:
        self.size, self.axes, self.line_height = size, axes, round(size * 1.2)


class Text(NamedTuple):
    """One line, ready to draw."""

    words: str
    style: Style
    color: Color

    @property
    def mask(self) -> Image.Image:
        return _line_mask(self.words, self.style)

    @property
    def width(self) -> int:
        return _width(self.words, self.style)

    @property
    def height(self) -> int:
        return self.style.line_height


def fitted(words: str, style: Style, color: Color, width: int) -> Text:
    return Text(shorten(words, style, width), style, color)


def legible(name: str, fallback: str) -> str:
    """The name without what the font cannot draw, or `fallback` if that leaves no word."""
    plain = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(filter(_drawable, plain)).split())
    return kept if kept and (kept == plain or any(map(str.isalnum, kept))) else fallback


def loses_letters(name: str) -> bool:
    """Whether the font lacks more of a name than its ornaments."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKC", name))
    return not legible(name, "") or not all(map(_drawable, letters))


@lru_cache(maxsize=1024)
def shorten(words: str, style: Style, width: int) -> str:
    """Cut to `width`. A short last word stays, as it tells “Raider 2” from “Raider 3”."""
    if _fits(words, style, width):
        return words
    head, _, last = words.rpartition(" ")
    ending = f"{_ELLIPSIS} {last}"
    if not head or len(last) > 4 or not _fits(ending, style, width // 2):
        head, ending = words, _ELLIPSIS
    return head[: _longest_start(head, ending, style, width)].rstrip(" ,-") + ending


@lru_cache(maxsize=1024)
def wrap(words: str, style: Style, width: int) -> tuple[str, ...]:
    """One or two lines, broken at a space."""
    if _fits(words, style, width):
        return (words,)
    space = words.rfind(" ", 0, _longest_start(words, "", style, width) + 1)
    if space < 0:
        return (shorten(words, style, width),)
    return words[:space], shorten(words[space + 1 :], style, width)


def _longest_start(words: str, ending: str, style: Style, width: int) -> int:
    """How many characters fit before `ending`."""
    most = min(len(words), width * 4 // style.size)  # Hardly a letter is narrower than this allows.
    lengths = range(1, most + 1)
    return bisect_right(lengths, width, key=lambda n: _width(words[:n] + ending, style))


def _fits(words: str, style: Style, width: int) -> bool:
    return _width(words, style) <= width


@lru_cache(maxsize=2048)
def _width(words: str, style: Style) -> int:
    return round(_starts(words, style)[-1]) + 2  # Ink may overhang by a pixel on each side.


def _starts(words: str, style: Style) -> list[float]:
    """Where each glyph starts, and last where the line ends."""
    pairs = pairwise((*_GLYPH.findall(words), ""))
    return [*accumulate((_advance(*pair, style) for pair in pairs), initial=0)]


@lru_cache(maxsize=16_384)
def _advance(glyph: str, following: str, style: Style) -> float:
    """With the kerning between the two."""
    both = _font(style).getlength(glyph + following)
    return both - _advance(following, "", style) if following else both


@cached_images(megabytes=3)
def _line_mask(words: str, style: Style) -> Image.Image:
    mask = Image.new("L", (_width(words, style), style.line_height))
    draw = ImageDraw.Draw(mask)
    for glyph, start in zip(_GLYPH.findall(words), _starts(words, style), strict=False):
        draw.bitmap((int(start + 1.5) - _OVERHANG, 0), _glyph_mask(glyph, style), 255)
    return mask


@cached_images(megabytes=2)
def _glyph_mask(glyph: str, style: Style) -> Image.Image:
    """The fixed height clips any tower of accents that would hit a neighbor."""
    mask = Image.new("L", (round(_advance(glyph, "", style)) + 2 * _OVERHANG, style.line_height))
    baseline = round(style.size * 0.94)
    ImageDraw.Draw(mask).text((_OVERHANG, baseline), glyph, 255, _font(style), anchor="ls")
    return mask


@lru_cache(maxsize=4096)
def _drawable(character: str) -> bool:
    if unicodedata.category(character).startswith("C"):  # Such as a change of writing direction.
        return False
    if character.isascii():
        return True
    return _glyph_mask(character, Style.NOTE) != _glyph_mask(_NO_SUCH_CHARACTER, Style.NOTE)


@cache
def _font(style: Style) -> ImageFont.FreeTypeFont:
    """Shared between threads, which is safe because nothing changes it after this."""
    source = files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"
    font = ImageFont.truetype(str(source), style.size)
    font.set_variation_by_axes([*style.axes])
    return font
