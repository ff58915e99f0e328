"""The small signs of what has befallen a ship. Each has a shape of its own."""

from enum import Enum, auto

from PIL import Image

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.geometry import bearing
from bot.maps.drawing.sprite import SpriteCanvas, sprite_arc
from bot.maps.drawing.theme import GOLD, MUTED, ORANGE, RED, SPACE, VIOLET, WHITE, mix

MARK_RADIUS = 14

_FLAME = (-1.1j, 0.45 - 0.3j, 0.7 - 0.5j, 0.8 + 0.4j, 0.4 + 0.95j, -0.4 + 0.95j, -0.8 + 0.35j)


class Mark(Enum):
    FIRE = auto()
    DAMAGE = auto()
    CRIPPLED = auto()
    GRAPPLE = auto()
    WRECK = auto()
    BLAST = auto()
    FLAG = auto()
    PEOPLE = auto()


def _fire(sprite: SpriteCanvas) -> None:
    sprite.solid(_FLAME, ORANGE)
    sprite.fill([point * 0.5 + 0.4j for point in _FLAME], mix(GOLD, WHITE, 0.6))


def _damage(sprite: SpriteCanvas) -> None:
    sprite.solid([-1.05j, 1.1 + 0.9j, -1.1 + 0.9j], GOLD)
    sprite.stroke([-0.35j, 0.2j], SPACE, 0.26)
    sprite.disc(0.58j, 0.15, SPACE)


def _crippled(sprite: SpriteCanvas) -> None:
    sprite.solid([bearing(22.5 + turn) * 1.1 for turn in range(0, 360, 45)], RED)
    sprite.stroke([-0.55, 0.55], WHITE, 0.36)


def _grapple(sprite: SpriteCanvas) -> None:
    for color, width in (SPACE, 0.55), (VIOLET, 0.28):
        for center in -0.42 + 0.3j, 0.42 - 0.3j:
            sprite.stroke(sprite_arc(0.58, center=center), color, width)


def _wreck(sprite: SpriteCanvas) -> None:
    sprite.cross(0.7, mix(MUTED, WHITE, 0.6), 0.38)


def _blast(sprite: SpriteCanvas) -> None:
    spikes = [bearing(n * 18) * (0.52 if n % 2 else 1 - n % 3 * 0.13) for n in range(20)]
    for size, color in (1.25, RED), (1, ORANGE), (0.7, GOLD), (0.38, WHITE):
        sprite.fill([spike * size for spike in spikes], color)


def _flag(sprite: SpriteCanvas) -> None:
    sprite.stroke([-0.7 - 0.9j, -0.7 + 1j], SPACE, 0.55)
    sprite.solid([-0.7 - 0.95j, 1 - 0.95j, 0.6 - 0.35j, 1 + 0.25j, -0.7 + 0.25j], WHITE)
    sprite.stroke([-0.7 - 0.9j, -0.7 + 1j], WHITE, 0.24)


def _people(sprite: SpriteCanvas) -> None:
    sprite.solid(sprite_arc(0.85, -90, 90, center=0.95j), GOLD)
    sprite.solid(sprite_arc(0.45, center=-0.5j), GOLD)


_DRAW_BY_MARK = {
    Mark.FIRE: _fire,
    Mark.DAMAGE: _damage,
    Mark.CRIPPLED: _crippled,
    Mark.GRAPPLE: _grapple,
    Mark.WRECK: _wreck,
    Mark.BLAST: _blast,
    Mark.FLAG: _flag,
    Mark.PEOPLE: _people,
}


@cached_images(megabytes=1)
def mark_sprite(mark: Mark, radius: int = MARK_RADIUS) -> Image.Image:
    sprite = SpriteCanvas(radius)
    _DRAW_BY_MARK[mark](sprite)
    return sprite.finish()
