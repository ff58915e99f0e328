"""Putting the tactical map together."""

from collections.abc import Iterator, Sequence

from bot.maps.allegiance import Allegiance
from bot.maps.battle.arcs import FieldOfFire, coverage
from bot.maps.battle.attacks import Attacks
from bot.maps.battle.battlefield import draw_battlefield, label_battlefield, objective_spots
from bot.maps.battle.description import describe_battle
from bot.maps.battle.grid import CROWD, GridDrawing
from bot.maps.battle.roster import paint_roster
from bot.maps.battle.scene import TROUBLES, DrawnPlan, DrawnShip, Scene, position
from bot.maps.battle.viewport import Viewport, draw_coordinates
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import KeyEntry, paint_key
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.theme import WHITE
from bot.maps.picture import Picture
from bot.maps.ships.marks import MARK_RADIUS, mark_sprite
from bot.maps.ships.silhouettes import ordnance_sprite, reticle_sprite
from rules.events.base import Event
from rules.model.battle import BattleState
from rules.model.combatant import Craft

# Torpedoes that have flown this many VU past every ship no longer widen the view.
_ORDNANCE_MARGIN = 10
# Discord shrinks a picture that is taller than it is wide, so only a crowd gets more room.
_TALLEST, _TALLEST_CROWDED = 590, 860


def battle_picture(
    state: BattleState,
    *,
    side: int | None = None,
    events: Sequence[Event] = (),
    plans: Sequence[DrawnPlan] = (),
) -> Picture:
    """All that `state` and `events` hold, so pass only what the viewer may see.

    `side` is drawn as friendly; by default, the players'. Three `plans` at most are drawn, and
    the acting ship's arcs are drawn from the end of the first.
    """
    scene = Scene.of(state, side, Attacks.of(events), plans)
    return Picture.of(paint_battle, scene, alt=describe_battle(scene))


def paint_battle(scene: Scene) -> list[Canvas]:
    state, ships, acting = scene.state, scene.on_map, scene.acting
    tallest = _TALLEST_CROWDED if len(ships) > CROWD else _TALLEST
    grid = GridDrawing(Viewport.framing(_spots_in_view(scene), tallest), len(ships))
    canvas, view = grid.canvas, grid.view
    # The layers, from the back. Anything fixed to the grid goes first, by `view.pixel`.
    draw_battlefield(canvas, view, state)
    field = _field_of_fire(scene, acting) if acting else None
    if field:
        field.draw(canvas, view)
    grid.draw_forces(ships, scene.ordnance, scene.attacks, scene.plans)
    # Labels that matter less take what room is left.
    label_battlefield(canvas, view, state)
    if field:
        field.draw_ranges(canvas, view)
    draw_coordinates(canvas, view)
    return [canvas, paint_roster(scene.ships), paint_key(_symbols(scene, view))]


def _field_of_fire(scene: Scene, ship: DrawnShip) -> FieldOfFire:
    combatant = scene.state.ships[ship.id]
    pose, quarters = scene.plans[0] if scene.plans else combatant, tuple(coverage(combatant))
    true_distance, color = scene.state.true_distance, ship.allegiance.color
    return FieldOfFire(position(pose), pose.heading, quarters, true_distance, color)


def _spots_in_view(scene: Scene) -> list[complex]:
    spots = [ship.at for ship in scene.on_map]
    spots += map(position, scene.plans)
    spots += [position(corner) for plan in scene.plans for corner in plan.via]
    spots += objective_spots(scene.state)
    nearby = Box.around(spots or [0], _ORDNANCE_MARGIN)
    return spots + [
        token.at for token in scene.ordnance if token.craft or nearby.nearest(token.at) == token.at
    ]


def _symbols(scene: Scene, view: Viewport) -> Iterator[KeyEntry]:
    yield None, f"Round {scene.state.round} · square {view.square:,} VU"
    if any(ship.hull and ship.hull.is_estimate for ship in scene.on_map):
        yield None, "~ estimate"
    if any(plan.targets for plan in scene.plans):
        yield reticle_sprite(MARK_RADIUS, WHITE), "target"
    for mark, words in TROUBLES.items():
        if any(mark in ship.marks for ship in scene.on_map):
            yield mark_sprite(mark), words
    for craft in (None, *Craft):
        if any(token.craft is craft for token in scene.ordnance):
            yield ordnance_sprite(craft, Allegiance.PLAYER, 0), craft or "torpedoes"
