"""The map of systems. They are laid out as a system's places are, with passages for distances."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from PIL import Image

from bot.maps.allegiance import Allegiance, allegiance_of, badge, badge_key
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import KeyEntry, draw_title, paint_key, star_field
from bot.maps.drawing.geometry import Box, Point
from bot.maps.drawing.labels import Label
from bot.maps.drawing.sprite import SpriteCanvas
from bot.maps.drawing.text import Style, Text, wrap
from bot.maps.drawing.theme import GOLD, MARGIN, VIOLET, WHITE, Color, dim
from bot.maps.names import drawn_name, tagged
from bot.maps.picture import Picture, alt_text
from bot.maps.system.layout import COLUMN, Layout, lay_out
from bot.maps.system.legs import Legs
from bot.maps.system.links import Geography
from rules.campaign.sector.routes import passages, shortest_ways
from rules.model.campaign import Campaign
from rules.model.geography import System
from rules.wording import count, listed

MOST_DRAWN = 10  # More would make the picture too tall for a phone.
_STAR, _BADGE = 30, 14
_TILT = 0.75

# How many of each side are in each system, or in the warp on the way to it.
_Fleets = dict[int, Counter[Allegiance]]


def sector_picture(state: Campaign, around: int, viewer: Collection[int] = ()) -> Picture:
    """The systems nearest to one. Pass only what the viewer may see."""
    alt = _describe(state, around, _fleets(state, viewer))
    return Picture.of(paint_sector, state, around, viewer, alt=alt)


def paint_sector(state: Campaign, around: int, viewer: Collection[int] = ()) -> list[Canvas]:
    drawn = sorted(_nearest_first(state, around)[:MOST_DRAWN])
    links = tuple(link for link in passages(state) if {*link[:2]} <= {*drawn})
    layout = _squared(lay_out(Geography(tuple((key, ()) for key in drawn), links)))
    legs, fleets = Legs(lambda *_: None, layout, []), _fleets(state, viewer)
    canvas = star_field(layout.bottom)
    draw_title(canvas, "The sector", f"Week {state.week:,}")
    legs.draw(canvas)
    symbols = {
        key: _draw_star(canvas, state.systems[key], layout.points[key], sorted(fleets[key]))
        for key in drawn
    }
    for symbol in symbols.values():
        canvas.room.take(symbol)
    legs.draw_distances(canvas)
    for key, symbol in symbols.items():
        lines = wrap(drawn_name(state.systems[key]), Style.NAME, COLUMN - 16)
        label = Label(*(Text(line, Style.NAME, WHITE) for line in lines))
        if not label.attach(canvas, symbol):
            label.attach_anywhere(canvas, symbol)
    canvas.cut_off(symbols.values(), MARGIN)
    return [canvas, paint_key(_key(state, fleets, drawn, len(layout.links)))]


def _key(state: Campaign, fleets: _Fleets, drawn: list[int], lines: int) -> list[KeyEntry]:
    key = badge_key(side for each in drawn for side in fleets[each])
    if any(_is_undiscovered(state.systems[each]) for each in drawn):
        key.append((_star(VIOLET, 12), "Undiscovered"))
    key.append((None, "Lines: weeks in the warp" if lines else "No charted passages"))
    if len(drawn) < len(state.systems) or lines < len(passages(state)):
        key.append((None, "Details has the rest"))
    return key


def _squared(layout: Layout) -> Layout:
    """A single row of systems is tilted, since a wide picture is shown small."""
    row = Box.around(layout.points.values())
    if row.height > 1:
        return layout
    points = {key: at + _TILT * (at.real - row.left) * 1j for key, at in layout.points.items()}
    return replace(layout, points=points, bottom=layout.bottom + round(_TILT * row.width))


def _nearest_first(state: Campaign, around: int) -> list[int]:
    return [*dict.fromkeys((*shortest_ways(passages(state), around), *state.systems))]


def _is_undiscovered(system: System) -> bool:
    return system.hidden and not system.known_to


def _fleets(state: Campaign, viewer: Collection[int]) -> _Fleets:
    found = {key: Counter[Allegiance]() for key in state.systems}
    for fleet in state.fleets.values():
        found[state.system_of(fleet).id][allegiance_of(state, fleet.faction, viewer)] += 1
    return found


def _draw_star(canvas: Canvas, system: System, at: Point, sides: list[Allegiance]) -> Box:
    """With a badge above it for each side that has a fleet there."""
    canvas.paste(_star(VIOLET if _is_undiscovered(system) else GOLD, _STAR), at)
    step = 2 * _BADGE + 6
    row = [at + complex((n - (len(sides) - 1) / 2) * step, -_STAR - 18) for n in range(len(sides))]
    for side, point in zip(sides, row, strict=True):
        canvas.paste(badge(side, _BADGE), point)
    return Box.around([at - _STAR * (0.5 + 0.5j), at + _STAR * (0.5 + 0.5j), *row], _BADGE + 2)


@cache
def _star(color: Color, radius: int) -> Image.Image:
    sprite = SpriteCanvas(radius)
    for size, strength in (1, 0.2), (0.8, 0.45), (0.6, 1):
        sprite.disc(0, size, dim(color, strength))
    sprite.disc(0, 0.3, WHITE)
    return sprite.finish()


def _describe(state: Campaign, around: int, fleets: _Fleets) -> str:
    sentences = []
    for system in (state.systems[key] for key in _nearest_first(state, around)):
        facts = [
            count(n, f"{side.name.lower()} fleet") for side, n in sorted(fleets[system.id].items())
        ]
        facts += [
            f"{count(weeks, 'week')} to {state.systems[to].name}" for to, weeks in system.passages
        ]
        sentences.append(f"{tagged(system)}: {listed(facts) or 'no charted passage'}")
    return alt_text(f"Map of the sector in week {state.week:,}", sentences)
