"""The list under the map, of the fleets and wrecks that the map has no room to name."""

from collections.abc import Sequence

from bot.maps.allegiance import BADGE_RADIUS, badge
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.text import Style, Text, fitted, shorten
from bot.maps.drawing.theme import MARGIN, MUTED, WHITE, WIDTH
from bot.maps.names import drawn_name
from bot.maps.system.fleet_groups import FleetGroup
from rules.model.campaign import Campaign

_MOST_LISTED = 5
_ROW = 42
_NAME_WIDTH = 260
_PLACE_WIDTH = 165


def paint_roster(state: Campaign, groups: Sequence[FleetGroup]) -> Canvas:
    listed = groups[:_MOST_LISTED]
    others = sum(len(group.names) for group in groups[_MOST_LISTED:])
    canvas = Canvas((len(listed) + bool(others)) * _ROW + BADGE_RADIUS)
    middle = _ROW / 2 * 1j
    for group in listed:
        color = group.allegiance.color
        canvas.paste(badge(group.allegiance), MARGIN + BADGE_RADIUS + middle)
        ships = Text(f"{group.ships:,}", Style.TAG, color)
        left = (
            canvas.write_at(ships, MARGIN + 2.5 * BADGE_RADIUS + middle, align=0).right
            + BADGE_RADIUS
        )
        name = fitted(group.title, Style.TAG, color, _NAME_WIDTH)
        left = canvas.write_at(name, left + middle, align=0).right + BADGE_RADIUS
        where = fitted(_whereabouts(state, group), Style.NOTE, WHITE, WIDTH - BADGE_RADIUS - left)
        canvas.write_at(where, left + middle, align=0)
        middle += _ROW * 1j
    if others:
        more = Text(f"and {others:,} more without a label", Style.NOTE, MUTED)
        canvas.write_at(more, MARGIN + middle, align=0)
    return canvas


def _whereabouts(state: Campaign, group: FleetGroup) -> str:
    def name(place: int) -> str:
        return shorten(drawn_name(state.places[place]), Style.NOTE, _PLACE_WIDTH)

    if group.warp_weeks == 1:  # Which is also what a viewer is told of any stranger's passage.
        return f"in the warp, bound for {name(group.at.place)}"
    if group.warp_weeks:
        return f"in the warp, {group.warp_weeks:,} weeks from {name(group.at.place)}"
    if group.at.toward is None:
        return f"at {drawn_name(state.places[group.at.place])}"
    return f"between {name(group.at.place)} and {name(group.at.toward)}"
