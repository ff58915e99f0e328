"""T12 and T13: critical hits, and the explosions that they end in."""

from collections.abc import Callable
from typing import NamedTuple

from rules.events.base import Rank, Subject
from rules.events.tactical.damage import (
    Blow,
    ComponentsHarmed,
    CrewHalved,
    CrewHarmed,
    CriticalHit,
    DriveExploded,
    Hazard,
    ShipStruck,
    ShrapnelFlew,
)
from rules.model.base import recast
from rules.model.combatant import Combatant, Fate
from rules.model.forces import OfficerFacts
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.sheet import Harm
from rules.tactical.context import BattleContext
from rules.tactical.damage.losses import (
    D10,
    Pool,
    add_fault,
    harm_component,
    lose,
    roll_damage,
    take_damage,
    take_out_of_action,
)
from rules.tactical.geometry import distance
from rules.tactical.ship import stats
from rules.tactical.ship.checks import pilot_check
from rules.tactical.ship.components import (
    BRIDGE,
    ENGINES,
    PLASMA_DRIVE,
    SENSOR_ARRAYS,
    THRUSTERS,
    WARP_DRIVE,
    components,
    has,
    known_components,
)

_PROTECTED = (BRIDGE, PLASMA_DRIVE, WARP_DRIVE)
_MILDER_UP_TO = 7  # On the d10 of rows 4, 6, 9 and 10.
_POWER_FAILS = 4
_PLASMA_HIT = Pool(1, 10, 4)
_DODGING_A_BLAST = Modifier(-2, "blast")


class Hit(NamedTuple):
    battle: BattleContext
    attacker: Combatant
    ship: Combatant

    def roll(self, kind: RollKind, dice: int, sides: int, label: str = "") -> Roll:
        return self.battle.roll(self.ship, kind, dice, sides, label=label)

    def pick(self, number: int, harm: Harm, protected: tuple[str, ...]) -> list[str]:
        """The attacker's aim, then what it knows, then chance. Never what is so harmed already."""
        open_to_harm = [
            part
            for part in components(self.ship)
            if part not in protected and not has(self.ship.sheet, part, harm, Harm.DESTROYED)
        ]
        known = known_components(self.ship) if self.attacker.side != self.ship.side else []
        chosen = [part for part in open_to_harm if part in known]
        chosen.sort(key=lambda part: part != self.attacker.aim)
        others = [part for part in open_to_harm if part not in known]
        return chosen[:number] + self.battle.dice.sample(others, number - len(chosen))


def _one_component(harm: Harm) -> Callable[[Hit], None]:
    def apply(hit: Hit) -> None:
        for part in hit.pick(1, harm, _PROTECTED):
            harm_component(hit.battle, hit.ship, part, harm)

    return apply


def _sensors(hit: Hit) -> None:
    harm_component(hit.battle, hit.ship, SENSOR_ARRAYS, Harm.DAMAGED)


def _drive_fitting(part: str, milder: Harm) -> Callable[[Hit], None]:
    def apply(hit: Hit) -> None:
        if not stats.is_station(hit.ship):
            severity = hit.roll(RollKind.SEVERITY, 1, 10)
            harm = milder if severity.total <= _MILDER_UP_TO else Harm.WRECKED
            harm_component(hit.battle, hit.ship, part, harm, severity)

    return apply


def _techsprites(hit: Hit) -> None:
    battle, _, ship = hit
    parts = components(ship)
    power = hit.roll(RollKind.POWER, len(parts), 10, "Power, each component")
    power = power.judged(f"{_POWER_FAILS}+ fails")
    dismay = hit.roll(RollKind.MORALE_LOST, 1, 5)
    failed = [part for part, face in zip(parts, power.dice, strict=False) if face >= _POWER_FAILS]
    for part in failed:
        add_fault(ship, part, Harm.UNPOWERED)
    battle.tell(
        ComponentsHarmed(
            ship=Subject.of(ship), parts=tuple(failed), states=(Harm.UNPOWERED,), rolls=(power,)
        )
    )
    battle.tell(
        CrewHarmed(
            ship=Subject.of(ship), hazard=Hazard.POWER_FAILURE, morale=dismay.total, rolls=(dismay,)
        )
    )
    lose(battle, ship, morale=dismay.total)


def _decapitation(hit: Hit) -> None:
    battle, _, ship = hit
    shrapnel = hit.roll(RollKind.SHRAPNEL, 2, 10)
    officers = tuple(recast(each, OfficerFacts) for each in (*ship.officers, *ship.npc_officers))
    battle.tell(
        ShrapnelFlew(
            ship=Subject.of(ship), officers=officers, damage=shrapnel.total, rolls=(shrapnel,)
        )
    )
    for least, harm in ((12, Harm.DEPRESSURIZED), (16, Harm.DAMAGED)):
        if shrapnel.total >= least:
            harm_component(battle, ship, BRIDGE, harm)


def _hull_breach(hit: Hit) -> None:
    battle, _, ship = hit
    breached = hit.roll(RollKind.COMPONENTS_BREACHED, 1, 4)
    battle.tell(CrewHalved(ship=Subject.of(ship), rolls=(breached,)))
    for part in hit.pick(breached.total, Harm.DESTROYED, (BRIDGE,)):
        severity = hit.roll(RollKind.SEVERITY, 1, 10)
        is_mild = severity.total <= _MILDER_UP_TO
        harms = (Harm.DAMAGED, Harm.DEPRESSURIZED) if is_mild else (Harm.DESTROYED,)
        for harm in harms:
            add_fault(ship, part, harm)
        battle.tell(
            ComponentsHarmed(ship=Subject.of(ship), parts=(part,), states=harms, rolls=(severity,))
        )
    lose(battle, ship, population=ship.sheet.population // 2, morale=ship.sheet.morale // 2)


def _catastrophe(hit: Hit) -> None:
    severity = hit.roll(RollKind.SEVERITY, 1, 10)
    if severity.total <= _MILDER_UP_TO:
        take_out_of_action(hit.battle, hit.ship, Fate.HULKED, severity)
    else:
        _explode(hit, severity, warp=severity.total >= 10 and hit.ship.warp)


def _explode(hit: Hit, severity: Roll, *, warp: bool) -> None:
    battle, _, ship = hit
    blast = hit.roll(RollKind.BLAST_RADIUS, 2 if warp else 1, 10)
    rifts = [hit.roll(RollKind.RIFT_RADIUS, 1, 5)] if warp else []
    battle.reveal(ship, "it explodes")
    battle.tell(
        DriveExploded(
            ship=Subject.of(ship),
            at=ship.square,
            radius=blast.total,
            rift_radius=rifts[0].total if warp else None,
            rolls=(severity, blast, *rifts),
        )
    )
    take_out_of_action(battle, ship, Fate.DESTROYED)
    for other in battle.state.ships.values():
        apart = distance(battle.state, ship, other)
        if other.present and apart <= blast.total and not _dodges(battle, other, _DODGING_A_BLAST):
            _catch_in_blast(battle, ship, other, warp=warp)
        in_rift = any(apart <= rift.total for rift in rifts)
        if other.present and in_rift and not _dodges(battle, other):
            battle.note(f"{other.name} is dragged into the warp", other, rank=Rank.NEWS)
            take_out_of_action(battle, other, Fate.DESTROYED)


def _dodges(battle: BattleContext, ship: Combatant, *modifiers: Modifier) -> bool:
    if stats.is_station(ship):
        return False
    result = pilot_check(ship, *modifiers).make(battle, ship, RollKind.PILOT, "Pilot, get clear")
    text = f"{ship.name} {'gets' if result.passed else 'cannot get'} clear"
    battle.note(text, ship, rolls=(result.roll,), private=True)
    return result.passed


def _catch_in_blast(
    battle: BattleContext, source: Combatant, ship: Combatant, *, warp: bool
) -> None:
    if warp:
        rolls = [roll_damage(battle, source, ship, D10, 1, armor=0)]
    else:
        shields = Modifier(-stats.shields(ship), "shields")
        rolls = [battle.roll(source, RollKind.BLAST_HITS, 1, 5, (shields,))]
        if (hits := rolls[0].total) > 0:
            rolls.append(roll_damage(battle, source, ship, _PLASMA_HIT, hits, ship.sheet.armor))
    strike(battle, source, ship, Blow.BLAST, rolls[-1].total, rolls)


TABLE: tuple[tuple[str, Callable[[Hit], None]], ...] = (
    ("holed", _one_component(Harm.DEPRESSURIZED)),
    ("internal damage", _one_component(Harm.DAMAGED)),
    ("sensors damaged", _sensors),
    ("thrusters damaged", _drive_fitting(THRUSTERS, Harm.DAMAGED)),
    ("fire", _one_component(Harm.BURNING)),
    ("engines crippled", _drive_fitting(ENGINES, Harm.CRIPPLED)),
    ("surly techsprites", _techsprites),
    ("decapitation", _decapitation),
    ("hull breach", _hull_breach),
    ("catastrophic damage", _catastrophe),
)
ENGINES_CRIPPLED = 6


def critical(
    battle: BattleContext, attacker: Combatant, ship: Combatant, row: int, *rolls: Roll
) -> None:
    if not ship.fighting:
        return
    row = min(max(row, 1), len(TABLE))
    name, apply = TABLE[row - 1]
    battle.tell(
        CriticalHit(
            ship=Subject.of(ship), attacker=Subject.of(attacker), row=row, name=name, rolls=rolls
        )
    )
    apply(Hit(battle, attacker, ship))


def roll_critical(battle: BattleContext, attacker: Combatant, ship: Combatant, sides: int) -> None:
    if ship.fighting:
        roll = battle.roll(attacker, RollKind.CRITICAL, 1, sides)
        critical(battle, attacker, ship, roll.total, roll)


def tell_struck(
    battle: BattleContext,
    attacker: Combatant,
    ship: Combatant,
    blow: Blow,
    damage: int,
    *rolls: Roll,
) -> None:
    battle.tell(
        ShipStruck(
            ship=Subject.of(ship),
            attacker=Subject.of(attacker),
            blow=blow,
            damage=damage,
            at=ship.square,
            rolls=rolls,
        )
    )


def strike(
    battle: BattleContext,
    attacker: Combatant,
    ship: Combatant,
    blow: Blow,
    damage: int,
    rolls: list[Roll],
) -> None:
    """Deal one blow that is not gunfire, with the automatic critical if the hull was gone."""
    damage = max(0, damage)
    tell_struck(battle, attacker, ship, blow, damage, *rolls)
    had_hull = ship.sheet.hull > 0
    take_damage(battle, ship, damage)
    if damage and not had_hull:
        critical(battle, attacker, ship, damage)
