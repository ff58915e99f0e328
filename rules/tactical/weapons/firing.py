"""T9-T12: which weapons can fire at what, and what a volley does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.attacks import GunResult, VolleyFired
from rules.model.battle import MAX_TOKENS, BattleState
from rules.model.battlefield import Terrain
from rules.model.combatant import Affects, Combatant, Shot
from rules.model.forces import Station
from rules.model.rolls import Modifier, Roll
from rules.model.secrecy import Detail
from rules.model.sheet import Weapon, WeaponKind
from rules.tactical import terrain
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import critical, roll_critical
from rules.tactical.damage.losses import Pool, pool, roll_damage, take_damage
from rules.tactical.geometry import arcs, distance, mount_arcs
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import attack, gunner_attack, take_action
from rules.tactical.ship.components import ordnance_left, works
from rules.tactical.weapons import craft, torpedoes
from rules.wording import count, listed

GUNS = (WeaponKind.MACROBATTERY, WeaponKind.LANCE)  # In the order that they resolve.

_CRITICAL_DIE = {WeaponKind.MACROBATTERY: 4, WeaponKind.LANCE: 6}
_DEGREES_PER_HIT = {WeaponKind.MACROBATTERY: 1, WeaponKind.LANCE: 3}


def reach(weapon: Weapon) -> int:
    return 2 * weapon.range if weapon.kind in GUNS else torpedoes.RANGE


def gun_reach(weapons: Iterable[Weapon]) -> int:
    return max((reach(weapon) for weapon in weapons if weapon.kind in GUNS), default=0)


def _why_not_ready(state: BattleState, ship: Combatant, index: int) -> str | None:
    if not 0 <= index < len(ship.sheet.weapons):
        return f"{ship.name} has no such weapon."
    weapon = ship.sheet.weapons[index]
    if not works(ship.sheet, weapon.name):
        return f"{weapon.name} is out of action. Choose another weapon."
    if weapon.kind in GUNS:
        return None
    if effects.modifiers(ship, Affects.RELOADING, index):
        return f"{weapon.name} is reloading until next turn."
    if not ordnance_left(ship.sheet, weapon):
        return f"{weapon.name} has nothing left to launch."
    if len(state.tokens) + len(ship.sheet.weapons) > MAX_TOKENS:
        return "The map has no room for more ordnance. Launch once some is spent."
    return None


def why_not_fire(state: BattleState, ship: Combatant, index: int, target: Combatant) -> str | None:
    if reason := _why_not_ready(state, ship, index):
        return reason
    weapon = ship.sheet.weapons[index]
    if weapon.kind is WeaponKind.BAY:
        return None
    if (apart := distance(state, ship, target)) > reach(weapon):
        return f"{target.name} is {apart} VU away, and {weapon.name} reaches {reach(weapon)}."
    covered = mount_arcs(weapon.mount, ship.sheet.ship_class)
    if covered.isdisjoint(lies := arcs(ship, target)):
        where = f"{target.name} lies {listed(sorted(lies))}"
        return f"{where}, and {weapon.name} fires {listed(sorted(covered))}."
    if (obstruction := terrain.obstruction(state, ship, target)) is Terrain.WORLD:
        return f"The world is between {ship.name} and {target.name}."
    if obstruction:
        return f"Dust hides {target.name} beyond {terrain.DUST_SIGHT} VU."
    return None


def bears(state: BattleState, ship: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Whether a gun can fire at the target: `why_not_fire` without the cost of the words."""
    return (
        distance(state, ship, target) <= reach(weapon)
        and not mount_arcs(weapon.mount, ship.sheet.ship_class).isdisjoint(arcs(ship, target))
        and works(ship.sheet, weapon.name)
        and not terrain.obstruction(state, ship, target)
    )


def range_modifier(weapon_range: int, apart: int) -> Modifier:
    if apart <= stats.halved(weapon_range):
        return Modifier(2, "short range")
    return Modifier(-2 if apart > weapon_range else 0, "long range")


def ship_modifiers(ship: Combatant, target: Combatant) -> list[Modifier]:
    """What applies to each gun that the ship fires at the target, wherever they are."""
    found = list(gunner_attack(ship))
    if stats.is_blind(ship):
        found.append(Modifier(-6, "sensors out"))
    if ship.effects:
        found += effects.modifiers(ship, Affects.ATTACKS)
        found += effects.modifiers(ship, Affects.TARGET, target.id)
        found.append(Modifier(-effects.total(ship, Affects.EVASION), "evading"))
    if target.effects:
        found.append(stats.evasion(target))
        found += effects.modifiers(target, Affects.EXPOSURE)
    return found


def attack_modifiers(
    state: BattleState, ship: Combatant, index: int, target: Combatant
) -> list[Modifier]:
    apart = distance(state, ship, target)
    return [
        *ship_modifiers(ship, target),
        range_modifier(ship.sheet.weapons[index].range, apart),
        *terrain.cover(state, target),
        *effects.modifiers(ship, Affects.WEAPON, index),
    ]


def damage_of(ship: Combatant, weapon: Weapon) -> Pool:
    """Of one hit."""
    dice, sides, bonus = pool(weapon.damage)
    return Pool(dice, sides, bonus + effects.total(ship, Affects.DAMAGE))


def hits_scored(kind: WeaponKind, strength: int | None, degrees: int) -> int:
    if degrees < 0:
        return 0
    hits = 1 + degrees // _DEGREES_PER_HIT[kind]
    return min(hits, strength) if strength else hits


@dataclass
class _Salvo:
    """The hits that meet the target's armor together: one weapon's, or a pooled salvo's."""

    kind: WeaponKind
    armor: int
    damage: int = 0
    critical: bool = False


@dataclass
class _TargetShare:
    """One target's share of a volley."""

    target: Combatant
    shields: int
    had_hull: bool
    salvos: list[_Salvo] = field(default_factory=list)
    guns: list[GunResult] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)


def check_shot(battle: BattleContext, ship: Combatant, shot: Shot) -> None:
    target = battle.enemy(ship, shot.target)
    if reason := why_not_fire(battle.state, ship, shot.weapon, target):
        raise Refusal(reason)


def volley(battle: BattleContext, ship: Combatant, shots: Sequence[Shot]) -> None:
    for shot in shots:
        check_shot(battle, ship, shot)
    take_action(ship, Station.GUNS)
    ship.shot, ship.assigned = True, ()
    battle.begin_attack(ship)
    weapons = ship.sheet.weapons
    ship.exposed_parts |= {weapons[shot.weapon].name for shot in shots}

    shares: dict[int, _TargetShare] = {}
    for shot in in_firing_order(ship, shots):
        if shot.target not in shares:
            shares[shot.target] = _share_for(battle.state.ships[shot.target])
        share = shares[shot.target]
        share.guns.append(_fire(battle, ship, shot.weapon, share))
    for share in shares.values():
        _apply_damage(battle, ship, share)
    for share in shares.values():
        _apply_criticals(battle, ship, share)

    for shot in shots:
        if weapons[shot.weapon].kind is WeaponKind.TORPEDOES:
            torpedoes.launch(battle, ship, shot)
        elif weapons[shot.weapon].kind is WeaponKind.BAY:
            craft.launch(battle, ship, shot)


def in_firing_order(ship: Combatant, shots: Sequence[Shot]) -> list[Shot]:
    """The shots of guns, macrobatteries first."""
    weapons = ship.sheet.weapons
    return [shot for kind in GUNS for shot in shots if weapons[shot.weapon].kind is kind]


def _share_for(target: Combatant) -> _TargetShare:
    shields = stats.shields(target) + effects.use_up(target, Affects.SHIELDS)
    return _TargetShare(target, shields, had_hull=target.sheet.hull > 0)


def _fire(battle: BattleContext, ship: Combatant, index: int, share: _TargetShare) -> GunResult:
    weapon, target = ship.sheet.weapons[index], share.target
    modifiers = attack_modifiers(battle.state, ship, index, target)
    modifiers += effects.modifiers(ship, Affects.EFFORT)
    effects.use_up(ship, Affects.EFFORT)
    roll, degrees = attack(battle, ship, weapon.name, modifiers)
    if degrees < 0:
        share.rolls.append(roll)
        return GunResult(weapon.name, weapon.kind)
    verdict = [roll.verdict]
    if extra := effects.use_up(ship, Affects.DEGREES):
        degrees += extra
        verdict.append(f"+{extra} from the navigator")
    hits = hits_scored(weapon.kind, stats.strength(ship, weapon), degrees)
    verdict.append(count(hits, "hit"))
    if stopped := min(hits, share.shields):
        share.shields -= stopped
        verdict.append(f"{stopped} on shields")
    if is_critical := hits > stopped and degrees >= weapon.crit:
        verdict.append("critical")
    share.rolls.append(roll.judged(", ".join(verdict)))
    if hits == stopped:
        return GunResult(weapon.name, weapon.kind, hits, stopped)
    target.exposed |= {Detail.SHIELDS}
    salvo = _salvo_for(battle, weapon.kind, share)
    damage = roll_damage(battle, ship, target, damage_of(ship, weapon), hits - stopped, salvo.armor)
    share.rolls.append(damage)
    salvo.armor = max(0, min(salvo.armor, -damage.total))
    salvo.damage += max(0, damage.total)
    salvo.critical |= is_critical
    return GunResult(weapon.name, weapon.kind, hits, stopped, max(0, damage.total))


def _salvo_for(battle: BattleContext, kind: WeaponKind, share: _TargetShare) -> _Salvo:
    macrobattery = kind is WeaponKind.MACROBATTERY
    if not (macrobattery and battle.state.pooled_salvos and share.salvos):
        share.salvos.append(_Salvo(kind, stats.armor(share.target) if macrobattery else 0))
    return share.salvos[-1]


def _apply_damage(battle: BattleContext, ship: Combatant, share: _TargetShare) -> None:
    target = share.target
    fired = VolleyFired(
        ship=Subject.of(ship),
        target=Subject.of(target),
        origin=ship.square,
        at=target.square,
        guns=tuple(share.guns),
        rolls=tuple(share.rolls),
    )
    battle.tell(fired)
    take_damage(battle, target, fired.damage)


def _apply_criticals(battle: BattleContext, ship: Combatant, share: _TargetShare) -> None:
    for salvo in share.salvos:
        if salvo.critical:
            roll_critical(battle, ship, share.target, _CRITICAL_DIE[salvo.kind])
        if salvo.damage and not share.had_hull:
            critical(battle, ship, share.target, salvo.damage)
