"""What lies behind the places: the system's star, and the haze around each enclosure."""

from collections.abc import Mapping, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFilter

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import HEADER
from bot.maps.drawing.geometry import Box, Point, pixels
from bot.maps.drawing.theme import ORANGE, SPACE, VIOLET, WIDTH, dim
from bot.maps.system.layout import Layout

# Outlines nest only so far before they crowd the places. Deeper enclosures are named in labels.
DRAWN_DEPTH = 3
OUTERMOST_RADIUS = 84
_INSET = 15
_COARSENESS = 6
_BLUR = 2
# From a blurred shape to opacity: nothing outside, a bright edge, and a faint inside.
_CONTOUR = [
    max(round(150 - abs(level - 128) * 13), 31 if level > 128 else 0) for level in range(256)
]
# The radius and opacity of each of the star's rings. A gradient would band in the palette.
_RINGS = ((250, 0.04), (160, 0.08), (104, 0.16), (70, 0.3), (50, 0.62), (40, 1))
_SUN_REACH = _RINGS[0][0] + 2
_OVERSAMPLE = 3


def draw_sun(canvas: Canvas) -> None:
    """In a corner. It is scenery, and no place."""
    canvas.image.paste(_glow(), (WIDTH - _SUN_REACH, HEADER))


@cache
def _glow() -> Image.Image:
    side = _SUN_REACH * _OVERSAMPLE
    glow = Image.new("RGB", (side, side), SPACE)
    for radius, opacity in _RINGS:
        ImageDraw.Draw(glow).circle((side, 0), radius * _OVERSAMPLE, dim(ORANGE, opacity))
    return glow.reduce(_OVERSAMPLE)


def draw_enclosures(
    canvas: Canvas, layout: Layout, enclosures_of: Mapping[int, Sequence[int]]
) -> None:
    members: dict[int, set[int]] = {}
    for place, outer_places in enclosures_of.items():
        for outer in outer_places[-DRAWN_DEPTH:]:
            members.setdefault(outer, {outer}).add(place)
    for outer, places in members.items():
        spans = [
            (layout.points[link.start], layout.points[link.end])
            for link in layout.spanning_tree
            if link.start in places and link.end in places
        ]
        if spans:
            _draw_haze(canvas, spans, OUTERMOST_RADIUS - _INSET * len(enclosures_of[outer]))


def _draw_haze(canvas: Canvas, spans: list[tuple[Point, Point]], radius: int) -> None:
    """Blurring a coarse shape and tracing one level of it gives a smooth, rounded outline."""
    box = Box.around((end for span in spans for end in span), radius + 2 * _COARSENESS)
    shape = Image.new("L", (box.width // _COARSENESS + 1, box.height // _COARSENESS + 1))
    draw = ImageDraw.Draw(shape)
    for span in spans:
        ends = pixels((end - box.corner) / _COARSENESS for end in span)
        draw.line(ends, 255, round(2 * (radius - 22) / _COARSENESS))
        for end in ends:
            draw.circle(end, radius / _COARSENESS, 255)
    size = shape.width * _COARSENESS, shape.height * _COARSENESS
    blurred = shape.filter(ImageFilter.GaussianBlur(_BLUR)).resize(size, Image.Resampling.BILINEAR)
    canvas.fill_mask(box.corner, blurred.point(_CONTOUR), VIOLET)
