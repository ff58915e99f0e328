"""Bonuses and penalties that last a turn or a few."""

from collections.abc import Iterable
from dataclasses import replace

from rules.model.battle import BattleState
from rules.model.combatant import Affects, Combatant, Effect
from rules.model.rolls import Modifier


def grant(
    ship: Combatant,
    affects: Affects,
    amount: int,
    reason: str,
    *,
    turns: int = 0,
    subject: int | None = None,
    source: Combatant | None = None,
) -> None:
    """`turns` is 0 for this turn, 1 until the source's next turn, and so on."""
    timer = (source or ship).id
    ship.effects += (
        Effect(
            affects=affects,
            amount=amount,
            reason=reason,
            source=timer,
            turns=turns,
            subject=subject,
        ),
    )


def modifiers(ship: Combatant, affects: Affects, subject: int | None = None) -> list[Modifier]:
    if not ship.effects:
        return []
    return [
        Modifier(effect.amount, effect.reason)
        for effect in ship.effects
        if effect.affects is affects and effect.subject == subject
    ]


def summed(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


def total(ship: Combatant, affects: Affects) -> int:
    return summed(modifiers(ship, affects)) if ship.effects else 0


def use_up(ship: Combatant, affects: Affects) -> int:
    """End the effects of one kind, and give what they came to."""
    amount = total(ship, affects)
    if amount:
        ship.effects = tuple(effect for effect in ship.effects if effect.affects is not affects)
    return amount


def lapse_at_start_of_turn(state: BattleState, source: Combatant) -> None:
    for ship in state.ships.values():
        if ship.effects:
            ship.effects = tuple(
                replace(effect, turns=effect.turns - 1) if effect.source == source.id else effect
                for effect in ship.effects
                if effect.source != source.id or effect.turns > 1
            )


def lapse_at_end_of_turn(ship: Combatant) -> None:
    ship.effects = tuple(effect for effect in ship.effects if effect.turns)
