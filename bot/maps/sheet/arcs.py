"""The ship among its four arcs, each as long as the guns that fire into it."""

from functools import cache

from PIL import Image

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Point, arc, bearing
from bot.maps.drawing.sprite import SpriteCanvas, sprite_arc
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import LINE, MUTED, WHITE, Color, dim
from bot.maps.sheet.facts import SheetFacts
from bot.maps.ships.marks import mark_sprite
from bot.maps.ships.silhouettes import ship_sprite
from rules.model.secrecy import Detail
from rules.tactical.geometry import Arc
from rules.tactical.weapons.firing import GUNS
from rules.wording import count

RADIUS = 212
_SHORTEST = 150
_SHIP = 92
_HALF_ARC = 43  # Degrees, which leaves a gap between neighbors.
_MARK_SPOTS = (34 - 20j, -34 + 36j, 30 + 66j, -24 - 58j)


def draw_arcs(canvas: Canvas, center: Point, facts: SheetFacts) -> None:
    guns = [each for each in facts.batteries if each.works and each.weapon.kind in GUNS]
    longest = max([1, *(gun.weapon.range for gun in guns)])
    color = facts.allegiance.color
    for number, quarter in enumerate(Arc):
        turn = 90 * number
        bearing_guns = [gun for gun in guns if quarter in gun.arcs]
        if not bearing_guns:
            edge = arc(center, RADIUS, turn - _HALF_ARC, turn + _HALF_ARC)
            canvas.dashes(edge, LINE, 3, period=40)
            words = "?" if Detail.WEAPONS in facts.unknown else "none"
            canvas.write_at(Text(words, Style.NOTE, MUTED), center + bearing(turn) * (RADIUS - 48))
            continue
        for gun_range in sorted(gun.weapon.range for gun in bearing_guns):
            radius = _SHORTEST + (RADIUS - _SHORTEST) * gun_range / longest
            edge = arc(center, radius, turn - _HALF_ARC, turn + _HALF_ARC)
            canvas.fill_area([center + bearing(turn) * 10, *edge], color, 0.12)
            canvas.stroke(edge, color, 4)
        spot = center + bearing(turn) * (RADIUS - (62 if number % 2 else 46))
        number_of_guns = count(sum(gun.number for gun in bearing_guns), "gun")
        canvas.write_at(Text(f"{gun_range} VU", Style.NAME, WHITE), spot - 18j)
        canvas.write_at(Text(number_of_guns, Style.NOTE, MUTED), spot + 21j)
    canvas.paste(ship_sprite(facts.sheet.ship_class, facts.allegiance, _SHIP, 0), center)
    for (mark, _), spot in zip(facts.troubles, _MARK_SPOTS, strict=False):
        canvas.paste(mark_sprite(mark, 18), center + spot)


@cache
def arcs_sprite(arcs: frozenset[Arc], color: Color) -> Image.Image:
    """The quarters that one weapon fires into."""
    sprite = SpriteCanvas(19)
    for number, quarter in enumerate(Arc):
        turn = 90 * number
        wedge = [bearing(turn) * 0.14, *sprite_arc(1, turn - 39, turn + 39)]
        sprite.fill(wedge, color if quarter in arcs else dim(LINE, 0.45))
    return sprite.finish()
