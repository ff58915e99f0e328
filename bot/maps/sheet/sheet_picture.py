"""Putting a ship's sheet together, in a picture and in words."""

from collections.abc import Collection

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import HEADER, KeyEntry, draw_title, paint_key, star_field
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.text import Style, Text, fitted, legible
from bot.maps.drawing.theme import LINE, MARGIN, MUTED, PANEL, RED, WHITE, WIDTH, dim
from bot.maps.names import drawn_name, tagged
from bot.maps.picture import Picture, alt_text
from bot.maps.sheet.arcs import RADIUS, arcs_sprite, draw_arcs
from bot.maps.sheet.facts import Battery, SheetFacts
from bot.maps.ships.gauge import draw_gauge
from bot.maps.ships.marks import mark_sprite
from rules.model.campaign import Campaign
from rules.model.forces import Ship

_GAUGES_LEFT = 2 * (RADIUS + MARGIN) + 8
_GAUGE_ROW = 104
_STATS = 112
_WEAPON_ROW = 52
_MOST_WEAPONS = 8
_MOST_TROUBLES = 6


def ship_picture(
    state: Campaign, ship: Ship, viewer: Collection[int] = (), *, known: bool
) -> Picture:
    """`known` is whether the viewer has the secrets of the ship's faction."""
    facts = SheetFacts.of(state, ship, viewer, known=known)
    return Picture.of(paint_sheet, facts, alt=_describe(facts))


def paint_sheet(facts: SheetFacts) -> list[Canvas]:
    bands = [_portrait(facts), _stats(facts)]
    if facts.batteries:
        bands.append(_weapons(facts))
    if troubles := facts.troubles:
        entries: list[KeyEntry] = [
            (mark_sprite(mark), legible(words, "")) for mark, words in troubles[:_MOST_TROUBLES]
        ]
        if others := troubles[_MOST_TROUBLES:]:
            entries.append((None, f"and {len(others)} more"))
        bands.append(paint_key(entries))
    return bands


def _portrait(facts: SheetFacts) -> Canvas:
    canvas = star_field(HEADER + 2 * (RADIUS + MARGIN))
    draw_arcs(canvas, complex(MARGIN + RADIUS, HEADER + MARGIN + RADIUS), facts)
    left, right, top = _GAUGES_LEFT, WIDTH - MARGIN, HEADER + 62
    for name, gauge in facts.gauges.items():
        full = Text(f"/{gauge.full}" if gauge and not gauge.is_estimate else "", Style.NOTE, MUTED)
        edge = canvas.write_at(full, complex(right, top + 4), align=1).left
        figure = Text(gauge.figure if gauge else "?", Style.FIGURE, WHITE)
        edge = canvas.write_at(figure, complex(edge, top), align=1).left
        canvas.write_at(fitted(name, Style.NOTE, MUTED, edge - left), complex(left, top + 4), 0)
        bar = Box(left, top + 30, right, top + 54)
        if gauge:
            draw_gauge(canvas, bar, gauge)
        else:
            canvas.fill_box(bar, dim(LINE, 0.3))
        top += _GAUGE_ROW
    notes = facts.crew, "Class template" * (facts.ship.sheet is None and not facts.unknown)
    for row, note in enumerate(filter(None, notes)):
        canvas.write_at(Text(note, Style.NOTE, MUTED), complex(left, top + row * 38), align=0)
    draw_title(canvas, drawn_name(facts.ship), facts.sheet.ship_class.capitalize())
    return canvas


def _stats(facts: SheetFacts) -> Canvas:
    canvas, stats = Canvas(_STATS, PANEL), facts.stats
    for column, (name, number) in enumerate(stats.items()):
        middle = (column + 0.5) * WIDTH / len(stats)
        figure = Text("?" if number is None else str(number), Style.FIGURE, WHITE)
        canvas.write_at(figure, middle + 36j)
        canvas.write_at(Text(name, Style.NOTE, MUTED), middle + 84j)
    return canvas


def _weapons(facts: SheetFacts) -> Canvas:
    batteries = facts.batteries
    shown, others = batteries[:_MOST_WEAPONS], batteries[_MOST_WEAPONS:]
    canvas = Canvas((len(shown) + bool(others)) * _WEAPON_ROW + MARGIN)
    left, middle = MARGIN + 52, complex(0, (MARGIN + _WEAPON_ROW) / 2)
    for battery in shown:
        color = facts.allegiance.color if battery.works else MUTED
        canvas.paste(arcs_sprite(battery.arcs, color), MARGIN + 19 + middle)
        words, ink = (battery.figures, MUTED) if battery.works else ("out of action", RED)
        right = canvas.write_at(Text(words, Style.NOTE, ink), WIDTH - MARGIN + middle, 1).left
        name = fitted(
            _drawn(battery), Style.TAG, WHITE if battery.works else MUTED, right - left - 12
        )
        canvas.write_at(name, left + middle, align=0)
        middle += _WEAPON_ROW * 1j
    if others:
        more = f"and {sum(battery.number for battery in others)} more"
        canvas.write_at(Text(more, Style.NOTE, MUTED), left + middle, align=0)
    return canvas


def _drawn(battery: Battery) -> str:
    weapon = battery.weapon
    name = legible(weapon.name, f"{weapon.mount.capitalize()} {weapon.kind}")
    return name if battery.number == 1 else f"{name.rstrip('0123456789 #')} ×{battery.number}"


def _describe(facts: SheetFacts) -> str:
    numbers = [f"{name} {n}" for name, n in (facts.gauges | facts.stats).items() if n is not None]
    sentences = [
        ", ".join(numbers) or "Its numbers are not known",
        *(words for _, words in facts.troubles),
        *(
            f"{_drawn(each)}: {each.figures if each.works else 'out of action'}"
            for each in facts.batteries
        ),
    ]
    return alt_text(f"The sheet of {tagged(facts.ship)}, a {facts.sheet.ship_class}", sentences)
