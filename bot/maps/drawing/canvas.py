"""A band of a picture being drawn, with the smooth lines that Pillow lacks."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise, product

from PIL import Image, ImageDraw

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.geometry import Box, Point, along, pixels, unit
from bot.maps.drawing.text import Text
from bot.maps.drawing.theme import SPACE, WIDTH, Color

_OVERSAMPLE = 4
# A line is drawn in pieces no broader than this, so that only pixels near it are oversampled.
_PIECE = 32
_CORNER = 9
_SMALL = 2500  # Pixels. Pillow blends an image twice as fast as a color, but takes longer to start.


class Canvas:
    def __init__(self, height: int, background: Color = SPACE) -> None:
        self.image = Image.new("RGB", (WIDTH, height), background)
        self.bounds = Box(0, 0, WIDTH, height)
        self.written: list[tuple[Box, Text]] = []
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def cut_off(self, bottom: int) -> None:
        """Leave all below a line out of the picture."""
        self.bounds = self.bounds._replace(bottom=min(bottom, self.bounds.bottom))

    def block(self, box: Box, color: Color) -> None:
        self.image.paste(color, box)

    def wash(self, outline: Sequence[Point], color: Color, opacity: float) -> None:
        """Tint an area. Its edge is not smoothed, so keep it faint or stroke it."""
        self._draw.polygon(pixels(outline), (*color, round(255 * opacity)))

    def tint(self, corner: Point, mask: Image.Image, color: Color) -> None:
        at = round(corner.real), round(corner.imag)
        if mask.width * mask.height < _SMALL:
            self._draw.bitmap(at, mask, color)
        else:
            self.image.paste(Image.new("RGB", mask.size, color), at, mask)

    def plate(self, box: Box, color: Color, opacity: float = 1) -> None:
        self.stamp(_plate(box.width, box.height, color, opacity), box.center)

    def stamp(self, sprite: Image.Image, center: Point) -> None:
        self.image.paste(sprite, Box.at(center, *sprite.size), sprite)

    def stroke(self, path: Sequence[Point], color: Color, width: float) -> None:
        for start, end in pairwise(path):
            way = unit(end - start)
            slant = max(min(abs(way.real), abs(way.imag)), 0.2)
            for piece in pairwise(along(start, end, _PIECE / slant)):
                self._piece(*piece, color, width)

    def dashes(self, path: Sequence[Point], color: Color, width: float, period: int) -> None:
        for start, end in pairwise(path):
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

    def write_at(self, text: Text, anchor: Point, align: float = 0.5) -> Box:
        """Write level with a point, which is the line's start at 0 and its end at 1."""
        return self.write(text, anchor - complex(text.width * align, text.height / 2))

    def _piece(self, start: Point, end: Point, color: Color, width: float) -> None:
        box = Box.around((start, end), width / 2 + 1)
        if self.bounds.overlaps(box):
            first, last = (start - box.corner) * _OVERSAMPLE, (end - box.corner) * _OVERSAMPLE
            ends = round(first.real), round(first.imag), round(last.real), round(last.imag)
            self.tint(box.corner, _segment(box.width, box.height, ends, width), color)


@lru_cache(maxsize=1024)  # Of about 2 KB each.
def _segment(width: int, height: int, ends: tuple[int, ...], thickness: float) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    draw = ImageDraw.Draw(mask)
    draw.line(ends, 255, round(thickness * _OVERSAMPLE))
    for end in ends[:2], ends[2:]:
        draw.circle(end, (thickness * _OVERSAMPLE - 1) / 2, 255)
    return mask.reduce(_OVERSAMPLE)


@cached_images(megabytes=3)
def _plate(width: int, height: int, color: Color, opacity: float) -> Image.Image:
    """Only the corners need smoothing, and they are the quarters of a disc."""
    disc = _disc(color, opacity)
    plate = Image.new("RGBa", (width, height), disc.getpixel((_CORNER, _CORNER)))
    for x, y in product((0, 1), repeat=2):
        quarter = disc.crop((x * _CORNER, y * _CORNER, (x + 1) * _CORNER, (y + 1) * _CORNER))
        plate.paste(quarter, (x * (width - _CORNER), y * (height - _CORNER)))
    return plate


@cache
def _disc(color: Color, opacity: float) -> Image.Image:
    side = 2 * _CORNER * _OVERSAMPLE
    disc = Image.new("RGBA", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), (*color, round(255 * opacity)))
    return disc.convert("RGBa").reduce(_OVERSAMPLE)
