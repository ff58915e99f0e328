"""Choosing a volley and previewing it. A `view` is the battle as the ship's side knows it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.errors import Refusal
from rules.model.battle import BattleState
from rules.model.combatant import Affects, Combatant, Craft, Shot
from rules.model.sheet import WeaponKind
from rules.tactical import objectives, orders
from rules.tactical.context import BattleContext
from rules.tactical.geometry import distance
from rules.tactical.redaction import known_to
from rules.tactical.ship import checks, effects, stats
from rules.tactical.ship.components import known_components
from rules.tactical.ship.thresholds import can_board
from rules.tactical.weapons import craft, firing, odds, torpedoes

_LAUNCH_RANGE = 14
_BOMBS_IN_A_FAIR_RUN = 3
_LEAST_USEFUL_BOMBING = 3.0


class ShotPreview(NamedTuple):
    shot: Shot
    weapon: str
    hit_chance: Fraction | None = None  # None for ordnance, which attacks later.
    expected_damage: float | None = None


def preview(view: BattleState, ship: Combatant, shots: Sequence[Shot]) -> list[ShotPreview]:
    """The shots in the order that they resolve, each with its odds."""
    weapons = ship.sheet.weapons
    gunfire = firing.in_firing_order(ship, shots)
    guns = {}
    effort = effects.total(ship, Affects.EFFORT)
    for shot in gunfire:
        modifiers = firing.attack_modifiers(view, ship, shot.weapon, view.ships[shot.target])
        bonus = effort + effects.summed(modifiers)
        guns[shot.weapon], effort = odds.Gun.of(ship, weapons[shot.weapon], bonus), 0
    damage: dict[int, float] = {}
    for target in (view.ships[each] for each in {shot.target for shot in gunfire}):
        aimed = [shot.weapon for shot in gunfire if shot.target == target.id]
        battery = tuple(guns[index] for index in aimed)
        defences = (stats.shields(target), target.sheet.armor, view.pooled_salvos)
        damage.update(zip(aimed, odds.expected_damage(battery, *defences), strict=True))
    fired = [
        ShotPreview(
            shot, weapons[shot.weapon].name, odds.hit_chance(gun.bonus), damage[shot.weapon]
        )
        for shot, gun in zip(gunfire, guns.values(), strict=True)
    ]
    launched = (shot for shot in shots if shot.weapon not in guns)
    return fired + [ShotPreview(shot, weapons[shot.weapon].name) for shot in launched]


def total_damage(previews: Sequence[ShotPreview]) -> float:
    return sum(each.expected_damage or 0.0 for each in previews)


def priority(view: BattleState, target: Combatant) -> float:
    """What a point of damage to it is worth. Favouring the hurt concentrates a fleet's fire."""
    left = target.sheet.hull / max(1, target.sheet.max_hull, target.sheet.hull)
    return (1.5 - 0.5 * left) * objectives.worth_as_target(view, target)


def all_that_bear(view: BattleState, ship: Combatant, target: Combatant) -> list[Shot]:
    """Every gun that can fire at the target, and the ordnance that is worth launching at it."""
    return [
        shot_at(view, ship, index, target)
        for index, weapon in enumerate(ship.sheet.weapons)
        if (
            firing.bears(view, ship, weapon, target)
            if weapon.kind in firing.GUNS
            else _worth_launching(view, ship, index, target)
        )
    ]


def intended(view: BattleState, ship: Combatant) -> list[ShotPreview]:
    """The assigned shots that can still be taken, or with none of those the best volley."""
    targets = {enemy.id: enemy for enemy in view.enemies(ship)}
    shots = [
        shot
        for shot in ship.assigned
        if shot.target in targets
        and not firing.why_not_fire(view, ship, shot.weapon, targets[shot.target])
    ]
    return preview(view, ship, shots) if shots else best_volley(view, ship)


def best_volley(view: BattleState, ship: Combatant) -> list[ShotPreview]:
    """All that bears on the best target; what is left goes to the next best, and so on."""
    offers = [(enemy, all_that_bear(view, ship, enemy)) for enemy in view.enemies(ship)]
    chosen: list[ShotPreview] = []
    while offers := [(enemy, shots) for enemy, shots in offers if shots]:
        previews = [(priority(view, enemy), preview(view, ship, shots)) for enemy, shots in offers]
        _, best = max(previews, key=lambda each: each[0] * (total_damage(each[1]) + 0.01))
        if not chosen and len(offers) == 1:
            return best
        chosen += best
        used = {each.shot.weapon for each in best}
        offers = [(enemy, [s for s in shots if s.weapon not in used]) for enemy, shots in offers]
    return preview(view, ship, [each.shot for each in chosen]) if chosen else []


def shot_at(view: BattleState, ship: Combatant, index: int, target: Combatant) -> Shot:
    if ship.sheet.weapons[index].kind is WeaponKind.BAY:
        return Shot(weapon=index, target=target.id, craft=_best_craft(view, ship, target))
    return Shot(weapon=index, target=target.id)


def _best_craft(view: BattleState, ship: Combatant, target: Combatant) -> Craft:
    threats = sum(
        t.side == target.side and t.craft is not Craft.FIGHTERS for t in view.tokens.values()
    )
    escorts = sum(t.side != target.side and t.craft is Craft.FIGHTERS for t in view.tokens.values())
    if threats > escorts:
        return Craft.FIGHTERS
    bombing, _ = odds.through_armor(craft.BOMB, _BOMBS_IN_A_FAIR_RUN, target.sheet.armor)
    outruns_bombers = stats.speed(target) > craft.SPEEDS[Craft.BOMBERS]
    if can_board(ship.sheet) and (bombing < _LEAST_USEFUL_BOMBING or outruns_bombers):
        return Craft.ASSAULT_BOATS
    return Craft.BOMBERS


def _worth_launching(view: BattleState, ship: Combatant, index: int, target: Combatant) -> bool:
    is_far = distance(view, ship, target) > _LAUNCH_RANGE
    if is_far or firing.why_not_fire(view, ship, index, target):
        return False
    if ship.sheet.weapons[index].kind is WeaponKind.BAY:
        return True
    # Torpedoes fly straight and strike friends too: launch only for a hit on this flight.
    for square in torpedoes.track(view, ship.square, target.square, 0):
        if struck := torpedoes.ship_in_reach(view, ship.id, square):
            return struck.side != ship.side
    return False


def aim(battle: BattleContext, ship: Combatant, order: orders.Aim) -> None:
    target = battle.enemy(ship, order.target)
    known = known_components(known_to(battle.state, ship).ships[target.id])
    if not 0 <= order.component < len(known):
        raise Refusal("No such component is known. Scan the ship with a focused augury.")
    ship.aim = known[order.component]
    battle.note(f"{ship.name} aims for: {ship.aim}", ship, private=True)


def _shot(battle: BattleContext, ship: Combatant, weapon: int, target: int) -> Shot:
    firing.check_shot(battle, ship, Shot(weapon=weapon, target=target))
    view = known_to(battle.state, ship)
    return shot_at(view, ship, weapon, view.ships[target])


def assign(battle: BattleContext, ship: Combatant, order: orders.Assign) -> None:
    if reason := checks.why_not_attack(ship):
        raise Refusal(reason)
    shots = [shot for shot in ship.assigned if shot.weapon != order.weapon]
    if order.target is not None:
        shot = _shot(battle, ship, order.weapon, order.target)
        shots.append(replace(shot, craft=order.craft or shot.craft))
    ship.assigned = tuple(shots)


def shots_for(battle: BattleContext, ship: Combatant, order: orders.Fire) -> list[Shot]:
    if reason := checks.why_not_attack(ship):
        raise Refusal(reason)
    if order.target is not None and order.weapon is not None:
        return [_shot(battle, ship, order.weapon, order.target)]
    view = known_to(battle.state, ship)
    if order.target is not None:
        shots = all_that_bear(view, ship, view.ships[battle.enemy(ship, order.target).id])
    else:
        shots = [each.shot for each in intended(view, ship)]
    if shots := [shot for shot in shots if order.weapon in (None, shot.weapon)]:
        return shots
    raise Refusal(
        "No working weapon has that in arc and range. Pick another target, or end the turn."
    )
