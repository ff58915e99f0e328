"""Small symbols, drawn large and reduced so that their edges are smooth."""

from collections.abc import Iterable

from PIL import Image, ImageChops, ImageDraw

from bot.maps.drawing.geometry import Point, arc, pixels
from bot.maps.drawing.theme import SPACE, Color

_LARGE = 40  # A sprite of this radius is smooth enough with half the oversampling.


class SpriteCanvas:
    """A sprite in the making. The origin is its center, and 1 is its `radius`."""

    def __init__(self, radius: float, *, reach: float = 1.3, turn: Point = 1) -> None:
        self._oversample = 4 if radius < _LARGE else 2
        side = 2 * round(radius * reach + 2) * self._oversample
        self._image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self._image)
        self._center = complex(side - 1, side - 1) / 2
        self._scale = radius * self._oversample * turn

    def fill(self, outline: Iterable[Point], color: Color) -> None:
        self._draw.polygon(self._pixels(outline), color)

    def stroke(self, path: Iterable[Point], color: Color, width: float) -> None:
        points = list(path)
        self._draw.line(self._pixels(points), color, round(width * abs(self._scale)))
        for point in points:
            self.disc(point, width / 2, color)

    def disc(self, center: Point, radius: float, color: Color) -> None:
        self._draw.circle(self._pixels([center])[0], radius * abs(self._scale), color)

    def solid(self, outline: Iterable[Point], color: Color, rim: float = 0.3) -> None:
        """A filled shape with a dark rim, which lifts it off whatever lies behind."""
        points = list(outline)
        self.stroke([*points, points[0]], SPACE, rim)
        self.fill(points, color)

    def cross(self, reach: float, color: Color, width: float) -> None:
        """With a dark rim."""
        for ink, breadth in (SPACE, width + 0.3), (color, width):
            for end in reach * (1 + 1j), reach * (1 - 1j):
                self.stroke([-end, end], ink, breadth)

    def erase(self, path: Iterable[Point], width: float) -> None:
        self._draw.line(self._pixels(path), 0, round(width * abs(self._scale)), joint="curve")

    def trim(self, radius: float) -> None:
        """Erase all that lies farther than this from the center."""
        keep = Image.new("L", self._image.size)
        ImageDraw.Draw(keep).circle(self._pixels([0])[0], radius * abs(self._scale), 255)
        self._image.putalpha(ImageChops.darker(self._image.getchannel("A"), keep))

    def shade(self, outline: Iterable[Point]) -> None:
        """Darken what is already drawn within an outline."""
        shadow = Image.new("RGBA", self._image.size, "white")
        ImageDraw.Draw(shadow).polygon(self._pixels(outline), (140, 140, 150))
        self._image.paste(ImageChops.multiply(self._image, shadow))

    def finish(self) -> Image.Image:
        """With premultiplied alpha, which is three times as quick to stamp."""
        return self._image.convert("RGBa").reduce(self._oversample)

    def _pixels(self, points: Iterable[Point]) -> list[tuple[float, float]]:
        return pixels(self._center + point * self._scale for point in points)


def sprite_arc(radius: float, start: float = 0, end: float = 360, center: Point = 0) -> list[Point]:
    """An arc in a sprite's units, where `arc` alone would take too few steps."""
    return [center + point * radius / 30 for point in arc(0, 30, start, end)]
