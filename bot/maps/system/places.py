"""Each place's sprite, marks and label."""

from collections.abc import Collection, Mapping, Sequence

from bot.maps.allegiance import allegiance_of
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box, Point
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text, shorten, wrap
from bot.maps.drawing.theme import VIOLET, WHITE, mix
from bot.maps.names import drawn_name
from bot.maps.system.backdrop import DRAWN_DEPTH
from bot.maps.system.layout import COLUMN
from bot.maps.system.place_sprites import RADIUS, place_sprite, spacedock_sprite, spaceport_sprite
from rules.model.campaign import Campaign
from rules.model.geography import Place

_TEXT_WIDTH = COLUMN - 14
_REACH = RADIUS + 3
_LABEL_GAP = _REACH + 5
_MARK_OFFSET = 24
_PLAINLY = 1.2  # Times as far.


def place_label(
    state: Campaign,
    place: Place,
    enclosures_of: Mapping[int, Sequence[int]],
    viewer: Collection[int],
) -> Label:
    """The name, then the owner and any enclosure that is too deep to draw: three lines at most."""
    outer_places = enclosures_of[place.id]
    encloses = any(place.id in outer for outer in enclosures_of.values())
    color = mix(VIOLET, WHITE, 0.3) if encloses else WHITE
    notes = []
    if place.faction is not None:
        owner = drawn_name(state.factions[place.faction])
        notes.append((owner, allegiance_of(state, place.faction, viewer).color))
    if len(outer_places) > DRAWN_DEPTH:
        notes.append((f"in {drawn_name(state.places[outer_places[0]])}", VIOLET))
    name = drawn_name(place)
    if len(notes) < 2:
        lines = wrap(name, Style.NAME, _TEXT_WIDTH)
    else:
        lines = (shorten(name, Style.NAME, _TEXT_WIDTH),)
    return Label(
        *(Text(line, Style.NAME, color) for line in lines),
        *(Text(shorten(note, Style.NOTE, _TEXT_WIDTH), Style.NOTE, ink) for note, ink in notes),
    )


def draw_place(canvas: Canvas, place: Place, center: Point, label: Label) -> None:
    """Draw the sprite, and keep the room under it so that its label is sure to have some."""
    canvas.paste(place_sprite(place.kind), center)
    if place.spaceport:
        canvas.paste(spaceport_sprite(), center + _MARK_OFFSET * (-1 + 1j))
    if place.spacedock:
        canvas.paste(spacedock_sprite(), center + _MARK_OFFSET * (1 + 1j))
    canvas.room.take(Box.around([center], _REACH))
    canvas.room.take(_below(label, center))


def draw_place_labels(
    canvas: Canvas, labels: Mapping[int, Label], points: Mapping[int, Point]
) -> dict[int, Box]:
    boxes = {}
    for place, label in labels.items():
        kept = _below(label, points[place])
        canvas.room.release(kept)
        sides = label.beside(Box.around([points[place]], _LABEL_GAP))
        free = canvas.room.clearest_first(sides)
        clear = (box for box in free if box == kept or is_nearest(box, points[place], points))
        boxes[place] = canvas.room.take_first(clear) or kept
        label.draw(canvas, boxes[place])
    return boxes


def is_nearest(box: Box, own: Point, points: Mapping[int, Point]) -> bool:
    """Whether a label's middle and edge are plainly nearer its own point than any other place."""
    center = box.center
    reach, gap = abs(center - own) * _PLAINLY, box.gap(own) * _PLAINLY
    horizon = 2 * reach + box.width + box.height  # No place beyond this could be nearer.
    near = (other for other in points.values() if 0 < abs(other - own) < horizon)
    return all(abs(center - other) > reach and box.gap(other) > gap for other in near)


def _below(label: Label, center: Point) -> Box:
    return next(label.beside(Box.around([center], _LABEL_GAP)))
