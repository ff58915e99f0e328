"""The system's star, glowing in a corner. It is scenery, and no place."""

from functools import cache

from PIL import Image, ImageDraw

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import HEADER
from bot.maps.drawing.theme import ORANGE, SPACE, WIDTH, dim

# The radius and opacity of each ring. Flat rings suit the palette, where a gradient would band.
_RINGS = ((250, 0.04), (160, 0.08), (104, 0.16), (70, 0.3), (50, 0.62), (40, 1))
_REACH = _RINGS[0][0] + 2
_OVERSAMPLE = 3


def draw_sun(canvas: Canvas) -> None:
    canvas.image.paste(_glow(), (WIDTH - _REACH, HEADER))


@cache
def _glow() -> Image.Image:
    side = _REACH * _OVERSAMPLE
    glow = Image.new("RGB", (side, side), SPACE)
    for radius, opacity in _RINGS:
        ImageDraw.Draw(glow).circle((side, 0), radius * _OVERSAMPLE, dim(ORANGE, opacity))
    return glow.reduce(_OVERSAMPLE)
