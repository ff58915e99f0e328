"""A symbol for each kind of place, and the marks for what a place offers."""

import random
from collections.abc import Callable
from functools import cache

from PIL import Image

from bot.maps.drawing.geometry import bearing
from bot.maps.drawing.sprite import SpriteCanvas, sprite_arc
from bot.maps.drawing.theme import (
    BLUE,
    GOLD,
    GREEN,
    MUTED,
    ORANGE,
    SAND,
    SPACE,
    VIOLET,
    WHITE,
    dim,
    mix,
)
from rules.model.geography import JUMP_ZONE
from rules.names import fold

RADIUS = 34
_Draw = Callable[[SpriteCanvas], None]


def _night_side(sprite: SpriteCanvas, radius: float) -> None:
    terminator = sprite_arc(radius * 1.15, 235, 35, center=radius * (-0.33 - 0.33j))
    sprite.shade(
        [*terminator, radius * (1.5 - 1.2j), radius * (1.5 + 1.5j), radius * (-1.2 + 1.5j)]
    )


def _jump_zone(sprite: SpriteCanvas) -> None:
    sprite.disc(0, 1, dim(VIOLET, 0.2))
    for start in range(0, 360, 60):
        sprite.stroke(sprite_arc(0.98, start + 9, start + 51), VIOLET, 0.1)
    for start in range(0, 360, 120):
        spiral = [(0.12 + step * 0.038) * bearing(start + step * 12) for step in range(17)]
        sprite.stroke(spiral, mix(VIOLET, WHITE, 0.3), 0.1)
    sprite.disc(0, 0.2, WHITE)


def _world(sprite: SpriteCanvas) -> None:
    sprite.disc(0, 1, BLUE)
    land = mix(BLUE, GREEN, 0.75)
    sprite.stroke([-0.8 - 0.35j, -0.4 - 0.45j, -0.25 - 0.1j, -0.45 - 0.1j], land, 0.42)
    sprite.stroke([-0.25, -0.1 + 0.35j, -0.2 + 0.6j], land, 0.28)
    sprite.stroke([0.45 - 0.45j, 0.8 - 0.2j, 0.6 + 0.15j], land, 0.4)
    sprite.disc(-1.2j, 0.45, WHITE)
    _night_side(sprite, 0.95)
    sprite.trim(0.95)
    sprite.stroke(sprite_arc(1.03), dim(BLUE, 0.62), 0.06)


def _moon(sprite: SpriteCanvas) -> None:
    sprite.disc(0, 0.68, mix(MUTED, WHITE, 0.6))
    for center, radius in (-0.25 - 0.22j, 0.17), (0.2 + 0.1j, 0.12), (-0.17 + 0.3j, 0.09):
        sprite.disc(center, radius, dim(MUTED, 0.9))
    _night_side(sprite, 0.68)


def _gas_giant(sprite: SpriteCanvas) -> None:
    tilt = bearing(70)
    sprite.disc(0, 0.85, ORANGE)
    for height, width in (-0.5, 0.14), (-0.12, 0.22), (0.5, 0.16):
        band = [tilt * complex(side, height) for side in (-1, 1)]
        sprite.stroke(band, mix(ORANGE, WHITE, 0.6), width)
    _night_side(sprite, 0.85)
    sprite.trim(0.85)
    ring = [tilt * complex(point.real, point.imag * 0.28) for point in sprite_arc(1.25, 42, 318)]
    sprite.stroke(ring, SPACE, 0.2)
    sprite.stroke(ring, GOLD, 0.1)


def _belt(sprite: SpriteCanvas) -> None:
    rng = random.Random(3)
    for number in range(14):
        center = bearing(number * 360 / 14) * rng.uniform(0.68, 0.95)
        size = rng.uniform(0.18, 0.27) if number % 2 else 0.1
        rock = [
            center + bearing(turn) * size * rng.uniform(0.75, 1.1) for turn in range(0, 360, 60)
        ]
        sprite.fill(rock, SAND if number % 2 else dim(SAND, 0.7))


def _debris_field(sprite: SpriteCanvas) -> None:
    rng = random.Random(5)
    for number, center in enumerate([0, *(bearing(turn) * 0.75 for turn in range(10, 360, 51))]):
        turn = bearing(rng.uniform(0, 360)) * (rng.uniform(0.24, 0.36) if number else 0.45)
        shard = [center + corner * turn for corner in (-1 - 0.3j, 1.1 - 0.5j, 0.2 + 0.7j)]
        sprite.fill(shard, dim(ORANGE, 0.8) if number % 3 == 1 else MUTED)


def _station(sprite: SpriteCanvas) -> None:
    for turn in range(45, 360, 90):
        sprite.stroke([0, bearing(turn) * 0.95], MUTED, 0.13)
        sprite.disc(bearing(turn) * 0.98, 0.13, GOLD)
    sprite.stroke(sprite_arc(0.65), mix(MUTED, WHITE, 0.6), 0.19)
    sprite.disc(0, 0.26, WHITE)


def _dust_cloud(sprite: SpriteCanvas) -> None:
    puffs = (-0.58 + 0.15j, 0.45), (-0.1 - 0.25j, 0.58), (0.55 + 0.08j, 0.5), (0.3j, 0.45)
    for share, strength in (1, 0.45), (0.72, 0.7), (0.4, 1):
        for center, radius in puffs:
            sprite.disc(center * (0.4 + 0.6 * share), radius * share, dim(VIOLET, strength))


def _landmark(sprite: SpriteCanvas) -> None:
    sprite.stroke([bearing(turn) * 0.75 for turn in range(0, 361, 60)], MUTED, 0.12)
    sprite.disc(0, 0.25, WHITE)


# A kind is free text, so the first of these words found in it decides: an “ice moon” is a moon.
_DRAW_BY_KIND: dict[str, _Draw] = {
    JUMP_ZONE: _jump_zone,
    "station": _station,
    "moon": _moon,
    "giant": _gas_giant,
    "world": _world,
    "planet": _world,
    "belt": _belt,
    "asteroid": _belt,
    "debris": _debris_field,
    "cloud": _dust_cloud,
    "nebula": _dust_cloud,
}


def place_sprite(kind: str) -> Image.Image:
    words = fold(kind).replace(" ", "")
    return _sprite(next((draw for word, draw in _DRAW_BY_KIND.items() if word in words), _landmark))


@cache
def _sprite(draw: _Draw) -> Image.Image:
    sprite = SpriteCanvas(RADIUS)
    draw(sprite)
    return sprite.finish()


@cache
def spaceport_sprite() -> Image.Image:
    """An anchor."""
    sprite = _white_disc()
    for path in [-0.55j, 0.55j], [-0.27 - 0.27j, 0.27 - 0.27j], sprite_arc(0.55, 100, 260):
        sprite.stroke(path, SPACE, 0.22)
    return sprite.finish()


@cache
def spacedock_sprite() -> Image.Image:
    """A wrench."""
    sprite = _white_disc()
    sprite.stroke([-0.42 + 0.42j, 0.1 - 0.1j], SPACE, 0.3)
    sprite.disc(0.22 - 0.22j, 0.44, SPACE)
    sprite.stroke([0.27 - 0.27j, 0.55 - 0.55j], WHITE, 0.3)
    return sprite.finish()


def _white_disc() -> SpriteCanvas:
    sprite = SpriteCanvas(14)
    sprite.solid(sprite_arc(1), WHITE)
    return sprite
