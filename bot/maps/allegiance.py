"""Whose side something is on, shown by both color and shape."""

from collections.abc import Collection, Iterable
from enum import IntEnum

from PIL import Image

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.frame import KeyEntry
from bot.maps.drawing.sprite import SpriteCanvas, sprite_arc
from bot.maps.drawing.theme import CYAN, GOLD, GREEN, MUTED, RED, Color
from rules.model.campaign import Campaign

BADGE_RADIUS = 12


class Allegiance(IntEnum):
    """In the order in which they get room for their names."""

    PLAYER = 0
    HOSTILE = 1
    ALLIED = 2
    NEUTRAL = 3
    WRECK = 4

    @property
    def color(self) -> Color:
        return (CYAN, RED, GREEN, GOLD, MUTED)[self]


def allegiance_of(state: Campaign, faction: int, viewer: Collection[int]) -> Allegiance:
    """How a faction stands with the viewer's factions or, if there are none, with the players."""
    ours = viewer or state.player_factions
    if faction in ours:
        return Allegiance.PLAYER
    if any(state.hostile(own, faction) for own in ours):
        return Allegiance.HOSTILE
    if any(state.friendly(own, faction) for own in ours):
        return Allegiance.ALLIED
    return Allegiance.NEUTRAL


_OUTLINES = {
    Allegiance.PLAYER: [-1.1j, 0.95 + 0.95j, 0.45j, -0.95 + 0.95j],
    Allegiance.HOSTILE: [-1.1j, 1.1, 1.1j, -1.1],
    Allegiance.ALLIED: sprite_arc(0.9),
    Allegiance.NEUTRAL: [-0.8 - 0.8j, 0.8 - 0.8j, 0.8 + 0.8j, -0.8 + 0.8j],
}


@cached_images(megabytes=1)
def badge(allegiance: Allegiance, radius: int = BADGE_RADIUS, facing: complex = -1j) -> Image.Image:
    """An arrowhead, diamond, disc, square or cross. Only the arrowhead turns to `facing`."""
    sprite = SpriteCanvas(
        radius, reach=1.5, turn=facing * 1j if allegiance is Allegiance.PLAYER else 1
    )
    if allegiance is Allegiance.WRECK:
        sprite.cross(0.65, allegiance.color, 0.35)
    else:
        sprite.solid(_OUTLINES[allegiance], allegiance.color)
    return sprite.finish()


def badge_key(allegiances: Iterable[Allegiance]) -> list[KeyEntry]:
    return [(badge(each), each.name.capitalize()) for each in sorted({*allegiances})]
