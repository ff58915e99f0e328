"""The animation of a whole battle."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.maps.battle.battlefield import draw_battlefield
from bot.maps.battle.grid import GridDrawing
from bot.maps.battle.roster import paint_roster
from bot.maps.battle.scene import (
    DrawnOrdnance,
    DrawnShip,
    degrees,
    home_side,
    ordnance_of,
    position,
    ships_of,
)
from bot.maps.battle.viewport import Viewport
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.encoding import gif, indexed
from bot.maps.drawing.frame import HEADER, draw_title
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.theme import GOLD, WIDTH
from rules.model.battle import BattleState, Blip
from rules.model.combatant import Combatant, Fate

MAX_BYTES = 5_000_000

_HEIGHT = 600
_MOST_IMAGES = 64
_MOST_STEPS = 6  # Images from one round to the next.
_STEP_MS = 80
_ROUND_MS = 600
_END_MS = 3000


class _Moment(NamedTuple):
    round: int
    ships: Mapping[int, DrawnShip]
    ordnance: list[DrawnOrdnance]
    view: Viewport


def draw_replay(battle: BattleState, *, side: int | None = None) -> bytes:
    """A looping GIF of the frames that `battle` holds, so pass only what the viewer saw.

    `side` is drawn as friendly; by default, the players'. If the file would be larger than
    `MAX_BYTES`, images are left out evenly, down to the last one alone.
    """
    moments = _moments(battle, home_side(battle, side))
    timeline = list(_timeline(moments))
    images = [
        (_paint(battle, moment, number / len(timeline)), duration)
        for number, (moment, duration) in enumerate(timeline, start=1)
    ]
    while len(file := gif(images)) > MAX_BYTES and len(images) > 1:
        images = images[::-2][::-1]  # Counted from the end, so that the outcome stays.
    return file


def _moments(battle: BattleState, home: int) -> list[_Moment]:
    """One for each frame. A battle that recorded none is shown as it stands."""
    at_the_end = ships_of(battle, home)
    ships = {
        key: replace(ship, hull=None, marks=(), acting=False, on_map=False, fate=Fate.FIGHTING)
        for key, ship in at_the_end.items()
    }
    moments = []
    for frame in battle.frames:
        blips = {blip.ship: blip for blip in frame.ships}
        ships = {
            key: _as_recorded(battle.ships[key], before, blips[key])
            if key in blips
            else replace(before, on_map=False)
            for key, before in ships.items()
        }
        ordnance = [ordnance_of(token, home) for token in frame.tokens]
        moments.append(_moment(frame.round, ships, ordnance))
    return moments or [_moment(battle.round, at_the_end, [])]


def _as_recorded(combatant: Combatant, before: DrawnShip, blip: Blip) -> DrawnShip:
    # A ship is still drawn in the round that it explodes or leaves.
    just_lost = before.on_map and before.fate is not blip.fate
    return replace(
        before,
        at=position(blip),
        degrees=degrees(blip.heading),
        trail=(before.at,) if before.on_map else (),
        fate=blip.fate,
        silent=blip.silent,
        on_map=just_lost or replace(combatant, fate=blip.fate, in_warp=False).on_map,
    )


def _moment(number: int, ships: Mapping[int, DrawnShip], ordnance: list[DrawnOrdnance]) -> _Moment:
    spots = [spot for each in ships.values() if each.on_map for spot in (each.at, *each.trail)]
    return _Moment(number, ships, ordnance, Viewport.framing(spots, _HEIGHT, _HEIGHT))


def _timeline(moments: list[_Moment]) -> Iterator[tuple[_Moment, int]]:
    """What each image shows, and for how many milliseconds."""
    steps = min(_MOST_STEPS, _MOST_IMAGES // len(moments))
    for before, after in pairwise(moments):
        yield before, _ROUND_MS
        for step in range(1, steps):
            yield _between(before, after, step / steps), _STEP_MS
    yield moments[-1], _END_MS


def _between(before: _Moment, after: _Moment, share: float) -> _Moment:
    def moved(start: DrawnShip, end: DrawnShip) -> DrawnShip:
        turn = (end.degrees - start.degrees + 180) % 360 - 180
        return replace(
            start,
            at=start.at + (end.at - start.at) * share,
            degrees=start.degrees + turn * share**3,  # Ships turn at the end of a move.
            trail=end.trail,
            on_map=start.on_map and end.on_map,
        )

    ships = {key: moved(ship, after.ships[key]) for key, ship in before.ships.items()}
    return _Moment(after.round, ships, before.ordnance, before.view.toward(after.view, share))


def _paint(state: BattleState, moment: _Moment, progress: float) -> Image.Image:
    grid = GridDrawing(moment.view, len(moment.ships))
    draw_battlefield(grid.canvas, moment.view, state)
    grid.draw_forces((ship for ship in moment.ships.values() if ship.on_map), moment.ordnance)
    title = Canvas(HEADER)
    draw_title(title, "Replay", f"Round {moment.round}" if moment.round else "Deployment")
    title.fill_box(Box(0, HEADER - 6, round(WIDTH * progress), HEADER), GOLD)
    return indexed([title, grid.canvas, paint_roster(moment.ships.values())])
