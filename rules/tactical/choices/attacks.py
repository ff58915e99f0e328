"""What a ship could attack, and a volley assigned weapon by weapon."""

from fractions import Fraction
from string import ascii_letters
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Craft, Shot
from rules.model.sheet import WeaponKind
from rules.tactical import boarding
from rules.tactical.crew.situation import Situation
from rules.tactical.geometry import Arc, arcs, distance
from rules.tactical.movement import ramming
from rules.tactical.orders import Board, Ram
from rules.tactical.redaction import known_to
from rules.tactical.ship.components import known_components
from rules.tactical.weapons import firing, targeting

# An assignment is a letter for each weapon: which of its `aims` it takes, or this to hold its fire.
_HOLD = "-"
_MOST_AIMS = 24


class TargetOption(NamedTuple):
    ship: Combatant  # As far as it is known.
    distance: int
    arcs: frozenset[Arc]
    volley: list[targeting.ShotPreview]
    contact: list[tuple[Ram | Board, Fraction]]
    aim_points: list[str]


def volley_preview(state: BattleState, ship_id: int) -> list[targeting.ShotPreview]:
    """What `Fire` with no target would do."""
    return Situation.of(state, state.ships[ship_id]).volley


def target_options(state: BattleState, ship_id: int) -> list[TargetOption]:
    """Nearest first."""
    now = Situation.of(state, state.ships[ship_id])
    view, ship, found = now.view, now.ship, []
    chance = ramming.contact_check(ship).chance()
    for enemy in view.enemies(ship):
        contact: list[tuple[Ram | Board, Fraction]] = []
        if not ramming.why_not_ram(view, ship, enemy):
            contact.append((Ram(ship=ship_id, target=enemy.id), chance))
        if not boarding.why_not_board(view, ship, enemy):
            contact.append((Board(ship=ship_id, target=enemy.id), chance))
        volley = targeting.preview(view, ship, targeting.all_that_bear(view, ship, enemy))
        place = (distance(view, ship, enemy), arcs(ship, enemy))
        found.append(TargetOption(enemy, *place, volley, contact, known_components(enemy)))
    return sorted(found, key=lambda target: target.distance)


def aims(state: BattleState, ship_id: int) -> list[list[Shot]]:
    """For each weapon, the shots that it could take, at the nearest enemies first."""
    ship = state.ships[ship_id]
    view = known_to(state, ship)
    enemies = sorted(view.enemies(ship), key=lambda enemy: (distance(view, ship, enemy), enemy.id))
    return [
        [
            Shot(weapon=index, target=enemy.id, craft=craft)
            for enemy in enemies
            if not firing.why_not_fire(view, ship, index, enemy)
            for craft in (Craft if weapon.kind is WeaponKind.BAY else [Craft.BOMBERS])
        ][:_MOST_AIMS]
        for index, weapon in enumerate(ship.sheet.weapons)
    ]


def best_assignment(state: BattleState, ship_id: int) -> str:
    best, letters = {each.shot for each in volley_preview(state, ship_id)}, []
    for own in aims(state, ship_id):
        letters.append(_letter(next((n for n, shot in enumerate(own) if shot in best), None)))
    return "".join(letters)


def _letter(aim: int | None) -> str:
    return _HOLD if aim is None else ascii_letters[aim]


def shots(state: BattleState, ship_id: int, assignment: str) -> list[Shot]:
    return [
        shot
        for letter, own in zip(assignment, aims(state, ship_id), strict=False)
        for aim, shot in enumerate(own)
        if _letter(aim) == letter
    ]


def reassigned(assignment: str, weapon: int, aim: int | None) -> str:
    return assignment[:weapon] + _letter(aim) + assignment[weapon + 1 :]
