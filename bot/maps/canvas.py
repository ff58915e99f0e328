"""A picture being drawn, with the smooth lines that Pillow lacks."""

from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain, pairwise

from PIL import Image, ImageDraw

from bot.maps.plane import Box, Point, along, pixels, unit
from bot.maps.text import Text
from bot.maps.theme import SPACE, WIDTH, Color, palette

_OVERSAMPLE = 4
# A line is drawn in pieces this long, so that only the pixels near it are oversampled.
_PIECE = 48
_CORNER = 9
# Discord shrinks a taller picture anyway, so it is sent at a phone's width and half the weight.
_TALLEST_IN_FULL = 2400


class Canvas:
    def __init__(self, height: int) -> None:
        self.written: list[tuple[Box, Text]] = []
        self._use(Image.new("RGB", (WIDTH, height), SPACE))

    def extend(self, by: int, color: Color) -> None:
        """Add a band of color at the bottom."""
        taller = Image.new("RGB", (WIDTH, self.image.height + by), color)
        taller.paste(self.image)
        self._use(taller)

    def block(self, box: Box, color: Color) -> None:
        self.image.paste(color, box)

    def wash(self, outline: Sequence[Point], color: Color, opacity: float) -> None:
        """Tint an area. Its edge is not smoothed, so keep it faint or stroke it."""
        self._draw.polygon(pixels(outline), (*color, round(255 * opacity)))

    def tint(self, corner: Point, mask: Image.Image, color: Color) -> None:
        self._draw.bitmap((round(corner.real), round(corner.imag)), mask, color)

    def plate(self, box: Box, color: Color, opacity: float = 1) -> None:
        self.tint(box.corner, _rounded(box.width, box.height, opacity), color)

    def stamp(self, sprite: Image.Image, center: Point) -> None:
        self.image.paste(sprite, Box.at(center, *sprite.size), sprite)

    def stroke(self, path: Sequence[Point], color: Color, width: float) -> None:
        for start, end in pairwise(path):
            for piece in pairwise(along(start, end, _PIECE)):
                self._piece(*piece, color, width)

    def dashes(self, start: Point, end: Point, color: Color, width: float, period: int) -> None:
        for first, following in pairwise(along(start, end, period)):
            gap = (following - first) * 0.28
            self._piece(first + gap, following - gap, color, width)

    def arrowhead(self, tip: Point, direction: Point, color: Color, size: float = 13) -> None:
        back = -unit(direction) * size
        self.stroke([tip + back * (1 + 0.65j), tip, tip + back * (1 - 0.65j)], color, size / 3.2)

    def write(self, text: Text, corner: Point) -> Box:
        left, top = round(corner.real), round(corner.imag)
        box = Box(left, top, left + text.width, top + text.height)
        self.tint(box.corner, text.mask, text.color)
        self.written.append((box, text))
        return box

    def indexed(self) -> Image.Image:
        """The picture in the theme's palette, which packs far faster and smaller than RGB."""
        image = self.image.reduce(2) if self.image.height > _TALLEST_IN_FULL else self.image
        return image.quantize(palette=_palette(), dither=Image.Dither.NONE)

    def png(self) -> bytes:
        file = BytesIO()
        self.indexed().save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _use(self, image: Image.Image) -> None:
        self.image = image
        self.bounds = Box(0, 0, *image.size)
        self._draw = ImageDraw.Draw(image, "RGBA")

    def _piece(self, start: Point, end: Point, color: Color, width: float) -> None:
        box = Box.around((start, end), width / 2 + 1)
        if self.bounds.overlaps(box):
            first, last = (start - box.corner) * _OVERSAMPLE, (end - box.corner) * _OVERSAMPLE
            ends = round(first.real), round(first.imag), round(last.real), round(last.imag)
            self.tint(box.corner, _segment(box.width, box.height, ends, width), color)


@lru_cache(maxsize=4096)
def _segment(width: int, height: int, ends: tuple[int, ...], thickness: float) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    draw = ImageDraw.Draw(mask)
    draw.line(ends, 255, round(thickness * _OVERSAMPLE))
    for end in ends[:2], ends[2:]:
        draw.circle(end, (thickness * _OVERSAMPLE - 1) / 2, 255)
    return mask.reduce(_OVERSAMPLE)


@lru_cache(maxsize=512)
def _rounded(width: int, height: int, opacity: float) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    corners = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(corners, _CORNER * _OVERSAMPLE, round(255 * opacity))
    return mask.reduce(_OVERSAMPLE)


@cache
def _palette() -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes(chain.from_iterable(palette())))
    return holder
