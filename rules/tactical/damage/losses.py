"""T11 and T14-T17: taking damage, losing crew, and going out of action."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rules.events.base import Subject
from rules.events.tactical.damage import (
    ComponentsHarmed,
    CrewHarmed,
    FireSpread,
    Hazard,
    HullGone,
    OutOfAction,
)
from rules.model.combatant import Affects, Combatant, Fate, Vitals
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.secrecy import Detail
from rules.model.sheet import MAX_STAT, Harm
from rules.tactical.context import BattleContext
from rules.tactical.ship import effects, thresholds
from rules.tactical.ship.components import (
    LIFE_SUSTAINER,
    burning,
    components,
    has,
    with_fault,
    without_faults,
    works,
)


class Pool(NamedTuple):
    """Some dice and a bonus."""

    dice: int
    sides: int
    bonus: int = 0


D5, D10 = Pool(1, 5), Pool(1, 10)

# What each harm does to the crew as it happens, and the population and morale that it costs.
_CREW_LOSSES = {
    Harm.DEPRESSURIZED: (Hazard.DECOMPRESSION, D10, D5),
    Harm.BURNING: (Hazard.FIRE, D5, D10),
}


@cache
def pool(notation: str) -> Pool:
    """Read a weapon's damage, such as 1d10+2."""
    dice, _, rest = notation.partition("d")
    sides, _, bonus = rest.replace("-", "+-").partition("+")
    return Pool(int(dice), int(sides), int(bonus or 0))


def roll_damage(
    battle: BattleContext, attacker: Combatant, target: Combatant, each: Pool, hits: int, armor: int
) -> Roll:
    """The hits added up, less armor. The total may be negative."""
    if armor:
        target.exposed |= {Detail.ARMOR}
    modifiers = (Modifier(each.bonus * hits, "weapon"), Modifier(-armor, "armor"))
    return battle.roll(attacker, RollKind.DAMAGE, each.dice * hits, each.sides, modifiers)


def take_damage(battle: BattleContext, ship: Combatant, amount: int) -> None:
    crew = amount // 2 if effects.total(ship, Affects.SHELTER) else amount
    lose(battle, ship, hull=amount, population=crew, morale=crew)


def lose(
    battle: BattleContext, ship: Combatant, *, hull: int = 0, population: int = 0, morale: int = 0
) -> None:
    if max(hull, population, morale) <= 0:
        return
    before = ship.sheet
    ship.sheet = after = replace(
        before,
        hull=max(0, before.hull - max(0, hull)),
        population=max(0, before.population - max(0, population)),
        morale=max(0, before.morale - max(0, morale)),
    )
    lost = Vitals(
        before.hull - after.hull, before.population - after.population, before.morale - after.morale
    )
    ship.recent_deaths += lost.population
    ship.recent_dismay += lost.morale
    if not ship.silent:
        totals = map(sum, zip(ship.seen_losses, lost, strict=True))
        ship.seen_losses = Vitals(*(min(total, MAX_STAT) for total in totals))
    if before.hull and not after.hull:
        battle.tell(HullGone(ship=Subject.of(ship)))
    already = thresholds.in_force(before)
    if crossed := [line for line in thresholds.in_force(after) if line not in already]:
        battle.note(f"{ship.name}. {'. '.join(crossed)}", ship, private=True)
    check_crew(battle, ship)


def regain(ship: Combatant, *, population: int = 0, morale: int = 0) -> None:
    sheet = ship.sheet
    ship.sheet = replace(
        sheet, population=sheet.population + population, morale=sheet.morale + morale
    )
    ship.recent_deaths = max(0, ship.recent_deaths - population)
    ship.recent_dismay = max(0, ship.recent_dismay - morale)


def check_crew(battle: BattleContext, ship: Combatant) -> None:
    if not ship.sheet.population:
        take_out_of_action(battle, ship, Fate.TOMB)
    elif not ship.sheet.morale:
        take_out_of_action(battle, ship, Fate.MUTINY)


def harm_crew(
    battle: BattleContext, ship: Combatant, hazard: Hazard, population: Pool, morale: Pool
) -> None:
    deaths = battle.roll(ship, RollKind.POPULATION_LOST, population.dice, population.sides)
    dismay = battle.roll(ship, RollKind.MORALE_LOST, morale.dice, morale.sides)
    battle.tell(
        CrewHarmed(
            ship=Subject.of(ship),
            hazard=hazard,
            population=deaths.total,
            morale=dismay.total,
            rolls=(deaths, dismay),
        )
    )
    lose(battle, ship, population=deaths.total, morale=dismay.total)


def add_fault(ship: Combatant, part: str, harm: Harm) -> bool:
    """Put a fault on the sheet, for all to see. False if the part was as bad already."""
    before = ship.sheet
    ship.sheet = with_fault(before, part, harm)
    ship.exposed_parts |= {part}
    return ship.sheet is not before


def harm_component(
    battle: BattleContext, ship: Combatant, part: str, harm: Harm, *rolls: Roll
) -> None:
    """Harm a component, at whatever that costs the crew."""
    if not add_fault(ship, part, harm):
        battle.note(f"{ship.name}: {part} no worse than before", ship, rolls=rolls)
        return
    battle.tell(ComponentsHarmed(ship=Subject.of(ship), parts=(part,), states=(harm,), rolls=rolls))
    if harm in _CREW_LOSSES:
        harm_crew(battle, ship, *_CREW_LOSSES[harm])


def flammable(ship: Combatant) -> list[str]:
    parts = components(ship)
    return [part for part in parts if not has(ship.sheet, part, Harm.BURNING, Harm.DESTROYED)]


def extinguish(ship: Combatant, part: str) -> None:
    ship.sheet = without_faults(ship.sheet, part, Harm.BURNING)
    ship.old_fires -= {part}


def suffer_end_of_turn(battle: BattleContext, ship: Combatant) -> None:
    """Fires that burned all turn do their damage and move on, and foul air takes its toll."""
    for part in burning(ship.sheet):
        if part in ship.old_fires:
            elsewhere = flammable(ship)
            extinguish(ship, part)
            add_fault(ship, part, Harm.DAMAGED)
            other = next(iter(battle.dice.sample(elsewhere, 1)), None)
            if other:
                add_fault(ship, other, Harm.BURNING)
            battle.tell(FireSpread(ship=Subject.of(ship), damaged=part, burning=other))
    if not works(ship.sheet, LIFE_SUSTAINER):
        harm_crew(battle, ship, Hazard.FOUL_AIR, D5, D5)


def take_out_of_action(battle: BattleContext, ship: Combatant, fate: Fate, *rolls: Roll) -> None:
    """Take a ship out of the fight. The first fate to reach it stands."""
    if not ship.fighting:
        return
    ship.fate = fate
    ship.in_warp = False
    if ship.on_map:  # Only a ship that leaves no hulk stays unnoticed.
        battle.reveal(ship, "it drifts")
    end_grapple(battle, ship)
    state = battle.state
    state.questions = tuple(q for q in state.questions if ship.id not in (q.ship, q.asker))
    battle.tell(OutOfAction(ship=Subject.of(ship), fate=fate, at=ship.square, rolls=rolls))


def end_grapple(battle: BattleContext, ship: Combatant) -> None:
    """End its grapple, if it is in one."""
    if ship.grappled is not None:
        for each in (battle.state.ships[ship.grappled], ship):
            each.grappled, each.boarding, each.sabotage = None, False, False
