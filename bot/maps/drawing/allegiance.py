"""Whose side something is on, shown by both color and shape."""

from enum import IntEnum

from PIL import Image

from bot.maps.drawing.caching import cached_images
from bot.maps.drawing.sprite import SpriteCanvas, curve
from bot.maps.drawing.theme import CYAN, GOLD, GREEN, MUTED, RED, SPACE, Color
from rules.model.campaign import Campaign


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


def allegiance_of(state: Campaign, faction: int, viewer: int | None = None) -> Allegiance:
    """How a faction stands with the viewer, or with the players if the viewer is no faction."""
    ours = state.player_factions if viewer is None else {viewer}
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
    Allegiance.ALLIED: curve(0.9),
    Allegiance.NEUTRAL: [-0.8 - 0.8j, 0.8 - 0.8j, 0.8 + 0.8j, -0.8 + 0.8j],
}


@cached_images(megabytes=1)
def badge(allegiance: Allegiance, radius: int, facing: complex = -1j) -> Image.Image:
    """An arrowhead, diamond, disc, square or cross. Only the arrowhead turns to `facing`."""
    sketch = SpriteCanvas(
        radius, reach=1.5, turn=facing * 1j if allegiance is Allegiance.PLAYER else 1
    )
    if allegiance is Allegiance.WRECK:
        for color, width in (SPACE, 0.65), (allegiance.color, 0.35):
            for end in 0.65 + 0.65j, 0.65 - 0.65j:
                sketch.stroke([-end, end], color, width)
    else:
        sketch.solid(_OUTLINES[allegiance], allegiance.color)
    return sketch.finish()
