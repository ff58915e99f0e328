"""Skill tests, on whichever die the campaign uses."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.campaign.transaction import Transaction
from rules.model.base import replaced
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.forces import Fleet
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.settings import SkillDie

_DICE = {SkillDie.D6: (1, 6), SkillDie.TWO_D6: (2, 6), SkillDie.D100: (1, 100)}


def _percentile_target(bonus: int) -> int:
    return min(95, max(5, 50 + 10 * bonus))


def passes(die: SkillDie, natural: int, bonus: int) -> bool:
    match die:
        case SkillDie.D6:
            return natural == 6 or (natural != 1 and natural + bonus >= 4)
        case SkillDie.TWO_D6:
            return natural == 12 or (natural != 2 and natural + bonus >= 8)
        case SkillDie.D100:
            return natural <= _percentile_target(bonus)


@cache
def pass_chance(die: SkillDie, bonus: int) -> Fraction:
    count, sides = _DICE[die]
    throws = list(product(range(1, sides + 1), repeat=count))
    return Fraction(sum(passes(die, sum(throw), bonus) for throw in throws), len(throws))


class SkillTest(NamedTuple):
    """A test not yet rolled. Play and the odds both start from this, so they cannot differ."""

    kind: RollKind
    fleet: int
    die: SkillDie
    modifiers: tuple[Modifier, ...]
    label: str = ""

    @property
    def chance(self) -> Fraction:
        return pass_chance(self.die, sum([modifier.amount for modifier in self.modifiers]))

    def roll(self, tx: Transaction) -> Roll:
        roll = tx.dice.roll(
            self.kind, *_DICE[self.die], self.modifiers, fleet=self.fleet, label=self.label
        )
        target = _percentile_target(roll.bonus) if self.die is SkillDie.D100 else None
        return replaced(roll, passed=passes(self.die, roll.natural, roll.bonus), target=target)


def speed_of(state: Campaign, fleet: Fleet) -> int:
    """Its slowest ship's. A wreck under tow is -1."""
    return min([state.ships[ship].speed_now for ship in fleet.ships], default=0)


def best_at(state: Campaign, fleet: Fleet, skill: FleetSkill) -> Modifier:
    """The fleet's own skill, or that of a fit character aboard who is better, by name."""
    best = Modifier(getattr(fleet, skill), "skill")
    for key in fleet.ships:
        if (ship := state.ships[key]).characters and not ship.is_wreck:
            for character in state.aboard(ship):
                bonus = getattr(character, skill)
                if bonus is not None and bonus > best.amount and character.is_fit:
                    best = Modifier(bonus, character.name)
    return best


def navigate(state: Campaign, fleet: Fleet, *extra: Modifier) -> SkillTest:
    skill = best_at(state, fleet, FleetSkill.NAVIGATE)
    own = (skill, Modifier(speed_of(state, fleet), "slowest ship"))
    return SkillTest(RollKind.NAVIGATE, fleet.id, state.rules.test, own + extra)


def command(state: Campaign, fleet: Fleet) -> SkillTest:
    skill = best_at(state, fleet, FleetSkill.COMMAND)
    return SkillTest(RollKind.COMMAND, fleet.id, state.rules.test, (skill,))


def troop_morale(state: Campaign, fleet: Fleet) -> SkillTest:
    skill = best_at(state, fleet, FleetSkill.TROOP_MORALE)
    return SkillTest(RollKind.TROOP_MORALE, fleet.id, state.rules.test, (skill,))
