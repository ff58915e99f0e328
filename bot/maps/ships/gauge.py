"""The bar that shows how much is left of a hull or a crew."""

from typing import NamedTuple

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.theme import GOLD, GREEN, LINE, RED, SPACE, WHITE, dim

_DASH = 12


class Gauge(NamedTuple):
    left: int
    full: int
    is_estimate: bool = False
    just_lost: int = 0

    def __str__(self) -> str:
        return f"{'about ' * self.is_estimate}{self.left} of {self.full}"

    @property
    def figure(self) -> str:
        return f"{'~' * self.is_estimate}{self.left}"


def draw_gauge(canvas: Canvas, box: Box, gauge: Gauge) -> None:
    """What was just lost is an empty outline, and an estimate is dashed."""

    def up_to(amount: int) -> Box:
        share = min(amount / max(gauge.full, 1), 1)
        return box._replace(right=box.left + max(3, round(box.width * share)))

    canvas.fill_box(box, dim(LINE, 0.62) if gauge.left else dim(RED, 0.45))
    if gauge.left:
        if gauge.just_lost:
            before = up_to(gauge.left + gauge.just_lost)
            canvas.fill_box(before, WHITE)
            canvas.fill_box(before.grown(-2) if before.width > 4 else before, SPACE)
        share = gauge.left / max(gauge.full, 1)
        canvas.fill_box(up_to(gauge.left), GREEN if share > 0.5 else GOLD if share > 0.25 else RED)
    if gauge.is_estimate:
        for left in range(box.left + _DASH, box.right - 3, _DASH + 3):
            canvas.fill_box(box._replace(left=left, right=left + 3), SPACE)
