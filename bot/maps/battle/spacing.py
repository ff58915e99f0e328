"""Ships are drawn larger than their squares, so those that would overlap are moved apart."""

from collections.abc import Sequence
from itertools import combinations

from bot.maps.drawing.geometry import Box, Point, bearing, unit

_PASSES = 12
_SETTLED = 1  # Pixel.


def moved_apart(discs: Sequence[tuple[Point, float]], within: Box) -> list[Point]:
    """The centers of the discs, each moved as little as it takes."""
    centers, radii = [center for center, _ in discs], [radius for _, radius in discs]
    pairs = [
        (one, other, radii[one] + radii[other])
        for one, other in combinations(range(len(discs)), 2)
        if abs(centers[one] - centers[other]) < 3 * (radii[one] + radii[other])
    ]
    for _ in range(_PASSES):
        moved = set()
        for one, other, least in pairs:
            gap = centers[other] - centers[one]
            if (overlap := least - abs(gap)) > _SETTLED:
                push = (unit(gap) or bearing(137 * other)) * overlap / 2
                centers[one] -= push
                centers[other] += push
                moved |= {one, other}
        if not moved:
            break
        for disc in moved:
            centers[disc] = within.grown(-round(radii[disc])).nearest(centers[disc])
    return centers
