"""Ships and ordnance seen from above. Friends are solid and enemies hollow."""

from typing import NamedTuple

from PIL import Image

from bot.maps.allegiance import Allegiance
from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.geometry import Point, bearing
from bot.maps.drawing.sprite import SpriteCanvas, sprite_arc
from bot.maps.drawing.theme import GOLD, ORANGE, SPACE, WHITE, Color, dim, mix
from rules.model.combatant import Craft
from rules.model.sheet import ShipClass


class _Shape(NamedTuple):
    size: float
    starboard: tuple[Point, ...]  # From the prow, at -1j, to the stern. Port is its mirror image.
    pips: int = 0  # Along the spine, to tell the cruisers apart.

    @property
    def outline(self) -> list[Point]:
        port = [-point.conjugate() for point in reversed(self.starboard)]
        return [point * self.size for point in (*self.starboard, *port)]


def _cruiser(size: float, beam: float, pips: int) -> _Shape:
    """A ram for a prow, a narrow neck, gun decks and engines."""
    profile = (0, -1), (0.8, -0.55), (0.55, -0.42), (0.6, -0.15), (1, -0.05), (1, 0.45), (0.7, 0.55)
    stern = (1.05, 0.9), (0.35, 0.9), (0, 0.8)
    return _Shape(size, tuple(complex(x * beam, y) for x, y in (*profile, *stern)), pips)


_SHAPES = {
    ShipClass.TRANSPORT: _Shape(0.8, (-1j, 0.28 - 0.7j, 0.28 - 0.45j, 0.52 - 0.45j, 0.52 + 0.9j)),
    ShipClass.RAIDER: _Shape(0.78, (-1j, 0.25 - 0.05j, 0.72 + 0.9j, 0.45j)),
    ShipClass.FRIGATE: _Shape(0.85, (-1j, 0.34 - 0.35j, 0.28 + 0.3j, 0.55 + 0.6j, 0.5 + 0.9j)),
    ShipClass.LIGHT_CRUISER: _cruiser(1, 0.34, pips=1),
    ShipClass.CRUISER: _cruiser(1.08, 0.38, pips=2),
    ShipClass.BATTLECRUISER: _cruiser(1.15, 0.4, pips=3),
    ShipClass.GRAND_CRUISER: _cruiser(1.22, 0.48, pips=4),
    ShipClass.STATION: _Shape(
        0.95, tuple(bearing(n * 22.5) * (0.68 if n % 2 else 1) for n in range(9)), pips=1
    ),
}
_ORDNANCE: dict[Craft | None, _Shape] = {
    None: _Shape(1, (-1j, 0.26 - 0.6j, 0.26 + 0.45j, 0.55 + 1j, 0.8j)),
    Craft.FIGHTERS: _Shape(1, (-0.9j, 0.8 + 0.8j, 0.3j)),
    Craft.BOMBERS: _Shape(1, (-0.7j, 1.1 + 0.15j, 1.1 + 0.55j, 0.3 + 0.25j, 0.8j)),
    Craft.ASSAULT_BOATS: _Shape(1, (-0.3j, 0.65 - 0.9j, 0.65 + 0.8j)),
}
ORDNANCE_RADIUS = 15
_SOLID = Allegiance.PLAYER, Allegiance.ALLIED
_DETAILED = 40  # From this radius there is room for decks and guns.
_BREAK = (-1.5 + 0.1j, -0.2 - 0.15j, -0.05 + 0.12j, 0.12 - 0.1j, 0.25 + 0.1j, 1.5 - 0.2j)


@cached_images(megabytes=6)
def ship_sprite(
    ship_class: ShipClass, allegiance: Allegiance, radius: int, degrees: int, faint: bool = False
) -> Image.Image:
    shape = _SHAPES[ship_class]
    sprite = SpriteCanvas(radius, reach=1.55, turn=bearing(degrees + 90))
    color = dim(allegiance.color, 0.53) if faint else allegiance.color
    if allegiance is not Allegiance.WRECK and ship_class is not ShipClass.STATION and not faint:
        _draw_exhaust(sprite, shape)
    detail = _draw_hull(sprite, shape, allegiance, color, radius)
    if radius >= _DETAILED:
        _draw_decks(sprite, shape, allegiance, color, radius)
    for pip in range(shape.pips):
        along_spine = (pip - (shape.pips - 1) / 2) * 0.26 + (0.15 if shape.size >= 1 else 0)
        sprite.disc(along_spine * 1j, 0.11 if radius < _DETAILED else 0.07, detail)
    if allegiance is Allegiance.WRECK:
        sprite.erase(_BREAK, 0.16)
    return sprite.finish()


def _draw_exhaust(sprite: SpriteCanvas, shape: _Shape) -> None:
    stern = 0.8j * shape.size
    beam = max(point.real for point in shape.outline)
    for nozzle in (-0.62 * beam, 0.62 * beam) if shape.pips else (0,):
        for size, color in (1, dim(ORANGE, 0.8)), (0.65, mix(GOLD, WHITE, 0.6)):
            plume = (-0.15, 0.15, 0.11 + 0.25j, 0.55j, -0.11 + 0.25j)
            sprite.fill([stern + nozzle + point * size for point in plume], color)


def _draw_decks(
    sprite: SpriteCanvas, shape: _Shape, allegiance: Allegiance, color: Color, radius: int
) -> None:
    is_solid = allegiance in _SOLID
    seam = dim(color, 0.53 if is_solid else 0.62)
    outline = shape.outline
    is_round = shape is _SHAPES[ShipClass.STATION]
    deck = [
        complex(point.real * (0.6 if is_round else 0.45), point.imag * 0.66) for point in outline
    ]
    for edge, inner in zip(outline, deck, strict=True):
        sprite.stroke([edge + (inner - edge) * 0.12, inner], seam, 1.6 / radius)
    sprite.fill(deck, mix(color, WHITE, 0.6) if is_solid else dim(color, 0.45))
    sprite.stroke([*deck, deck[0]], seam if is_solid else color, 1.6 / radius)
    if not shape.pips:
        sprite.disc(0.1j, 0.06, SPACE if is_solid else color)


@cached_images(megabytes=1)
def planned_sprite(ship_class: ShipClass, radius: int, degrees: int, color: Color) -> Image.Image:
    outline = _SHAPES[ship_class].outline
    sprite = SpriteCanvas(radius, reach=1.55, turn=bearing(degrees + 90))
    sprite.fill(outline, SPACE)
    sprite.stroke([*outline, outline[0]], color, 3.5 / radius)
    return sprite.finish()


@cached_images(megabytes=1)
def ordnance_sprite(craft: Craft | None, allegiance: Allegiance, degrees: int) -> Image.Image:
    radius = ORDNANCE_RADIUS
    sprite = SpriteCanvas(radius, reach=1.5, turn=bearing(degrees + 90))
    _draw_hull(sprite, _ORDNANCE[craft], allegiance, mix(allegiance.color, WHITE, 0.3), radius)
    return sprite.finish()


@cached_images(megabytes=1)
def reticle_sprite(radius: int, color: Color) -> Image.Image:
    sprite = SpriteCanvas(radius)
    for start in range(0, 360, 90):
        sprite.stroke(sprite_arc(1, start + 25, start + 65), color, 4 / radius)
    return sprite.finish()


def _draw_hull(
    sprite: SpriteCanvas, shape: _Shape, allegiance: Allegiance, color: Color, radius: int
) -> Color:
    """Paint a hull, and tell what color shows up on it."""
    outline = shape.outline
    if allegiance in _SOLID:
        sprite.solid(outline, color, rim=4 / radius)
        shaded = outline[: len(shape.starboard)]
        sprite.fill([*shaded, shaded[-1].imag * 1j], dim(color, 0.8))
        return SPACE
    sprite.solid(outline, dim(color, 0.25), rim=6 / radius)
    sprite.stroke([*outline, outline[0]], color, 2.4 / radius)
    return color
