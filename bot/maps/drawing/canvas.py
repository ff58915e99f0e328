"""A band of a picture being drawn, with the smooth lines that Pillow lacks."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product

from PIL import Image, ImageDraw

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.geometry import Box, Point, along, pixels, unit
from bot.maps.drawing.room import Room
from bot.maps.drawing.text import Text
from bot.maps.drawing.theme import SPACE, WIDTH, Color

_OVERSAMPLE = 4
# A line is drawn in segments no broader than this, so that only pixels near it are oversampled.
_SEGMENT = 32
_LONGEST = 6 * _SEGMENT  # Of a segment that is level or upright.
_CORNER = 9


class Canvas:
    def __init__(self, height: int, background: Color = SPACE) -> None:
        self.image = Image.new("RGB", (WIDTH, height), background)
        self.bounds = Box(0, 0, WIDTH, height)
        self.room = Room(self.bounds.grown(-4))
        self.written: list[tuple[Box, Text]] = []
        self._draw = ImageDraw.Draw(self.image, "RGBA")

    def cut_off(self, symbols: Iterable[Box], margin: int) -> None:
        """End the picture below the lowest of these and of its text."""
        bottom = max(box.bottom for box in (*symbols, *(box for box, _ in self.written))) + margin
        self.bounds = self.bounds._replace(bottom=min(bottom, self.bounds.bottom))

    def fill_box(self, box: Box, color: Color) -> None:
        self.image.paste(color, box)

    def fill_area(self, outline: Sequence[Point], color: Color, opacity: float) -> None:
        """Its edge is not smoothed, so keep it faint or stroke it."""
        self._draw.polygon(pixels(outline), (*color, round(255 * opacity)))

    def fill_mask(self, corner: Point, mask: Image.Image, color: Color) -> None:
        """Pillow blends an image twice as fast as it does a color."""
        at = round(corner.real), round(corner.imag)
        self.image.paste(Image.new("RGB", mask.size, color), at, mask)

    def fill_rounded(self, box: Box, color: Color, opacity: float = 1) -> None:
        self.paste(_rounded(box.width, box.height, color, opacity), box.center)

    def paste(self, sprite: Image.Image, center: Point) -> None:
        self.image.paste(sprite, Box.at(center, *sprite.size), sprite)

    def stroke(self, path: Sequence[Point], color: Color, width: float) -> None:
        for start, end in pairwise(path):
            way = unit(end - start)
            slant = max(min(abs(way.real), abs(way.imag)), 0.2)
            for ends in pairwise(along(start, end, _SEGMENT / slant)):
                self._draw_segment(*ends, color, width)

    def dashes(self, path: Sequence[Point], color: Color, width: float, period: int) -> None:
        for start, end in pairwise(path):
            for first, following in pairwise(along(start, end, period)):
                gap = (following - first) * 0.28
                self._draw_segment(first + gap, following - gap, color, width)

    def arrowhead(self, tip: Point, direction: Point, color: Color, size: float = 13) -> None:
        back = -unit(direction) * size
        self.stroke([tip + back * (1 + 0.65j), tip, tip + back * (1 - 0.65j)], color, size / 3.2)

    def write(self, text: Text, corner: Point) -> Box:
        left, top = round(corner.real), round(corner.imag)
        box = Box(left, top, left + text.width, top + text.height)
        self.fill_mask(box.corner, text.mask, text.color)
        self.written.append((box, text))
        return box

    def write_at(self, text: Text, anchor: Point, align: float = 0.5) -> Box:
        """Write level with a point, which is the line's start at 0 and its end at 1."""
        return self.write(text, anchor - complex(text.width * align, text.height / 2))

    def _draw_segment(self, start: Point, end: Point, color: Color, width: float) -> None:
        left = math.floor(min(start.real, end.real) - width / 2 - 1)
        top = math.floor(min(start.imag, end.imag) - width / 2 - 1)
        if -_LONGEST < left < WIDTH and -_LONGEST < top < self.bounds.bottom:
            corner = complex(left, top)
            first, last = (start - corner) * _OVERSAMPLE, (end - corner) * _OVERSAMPLE
            ends = round(first.real), round(first.imag), round(last.real), round(last.imag)
            self._draw.bitmap((left, top), _segment_mask(ends, width), color)


@lru_cache(maxsize=1024)  # Of about 2 KB each.
def _segment_mask(ends: tuple[int, ...], thickness: float) -> Image.Image:
    width, height = (math.ceil(max(ends[n::2]) / _OVERSAMPLE + thickness / 2 + 1) for n in (0, 1))
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    draw = ImageDraw.Draw(mask)
    draw.line(ends, 255, round(thickness * _OVERSAMPLE))
    for end in ends[:2], ends[2:]:
        draw.circle(end, (thickness * _OVERSAMPLE - 1) / 2, 255)
    return mask.reduce(_OVERSAMPLE)


@cached_images(megabytes=3)
def _rounded(width: int, height: int, color: Color, opacity: float) -> Image.Image:
    """Only the corners need smoothing, and they are the quarters of a disc."""
    disc = _disc(color, opacity)
    image = Image.new("RGBa", (width, height), disc.getpixel((_CORNER, _CORNER)))
    for x, y in product((0, 1), repeat=2):
        quarter = disc.crop((x * _CORNER, y * _CORNER, (x + 1) * _CORNER, (y + 1) * _CORNER))
        image.paste(quarter, (x * (width - _CORNER), y * (height - _CORNER)))
    return image


@cache
def _disc(color: Color, opacity: float) -> Image.Image:
    side = 2 * _CORNER * _OVERSAMPLE
    disc = Image.new("RGBA", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), (*color, round(255 * opacity)))
    return disc.convert("RGBa").reduce(_OVERSAMPLE)
