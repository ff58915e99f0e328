"""T21 and T22: boarding actions and raids."""

from collections.abc import Iterable

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.attacks import MeleeFought, RaidFought
from rules.events.tactical.damage import Blow, Hazard
from rules.model.battle import Asked, BattleState
from rules.model.combatant import Affects, Combatant, Fate
from rules.model.rolls import Modifier, Roll, RollKind
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import critical, tell_struck
from rules.tactical.damage.losses import Pool, harm_crew, lose, take_out_of_action
from rules.tactical.movement.ramming import close_with, why_not_close_with
from rules.tactical.ship import effects
from rules.tactical.ship.checks import command_modifiers
from rules.tactical.ship.thresholds import Task, can_board, penalties
from rules.tactical.surrender import ask_to_surrender

# Raiders keep the better of two rows of T13: fire, damage, thrusters, holed, sensors.
# Sensors come last because two ships that keep blinding each other never finish their duel.
_RAID_WORTH = {5: 4, 2: 3, 4: 2, 1: 1, 3: 0}


def why_not_board(state: BattleState, ship: Combatant, target: Combatant) -> str | None:
    if reason := why_not_close_with(state, ship, target):
        return reason
    if not can_board(ship.sheet):
        return f"The crew of {ship.name} is too few or too shaken to board. Fire instead."
    if target.grappled is not None:
        return f"{target.name} is already locked with another ship. Fire instead."
    return None


def board(battle: BattleContext, ship: Combatant, target: Combatant, *, sabotage: bool) -> None:
    if reason := why_not_board(battle.state, ship, target):
        raise Refusal(reason)
    if close_with(battle, ship, target, boarding=True):
        ship.grappled, target.grappled = target.id, ship.id
        ship.boarding, ship.sabotage = True, sabotage


def _repelling(ship: Combatant) -> list[Modifier]:
    return [*penalties(ship.sheet, Task.LABOUR), *effects.modifiers(ship, Affects.REPELLING)]


def melee_modifiers(ship: Combatant, foe: Combatant, *, defending: bool) -> list[Modifier]:
    found = [
        *command_modifiers(ship),
        Modifier(max(0, ship.sheet.population - foe.sheet.population) // 10, "more crew"),
        Modifier(max(0, ship.sheet.hull - foe.sheet.hull) // 10, "more hull"),
        Modifier(int(ship.boarders), "boarders"),
        *effects.modifiers(ship, Affects.MELEE),
    ]
    if defending:
        return [*found, Modifier(ship.sheet.turrets, "turrets"), *_repelling(ship)]
    return [*found, *penalties(ship.sheet, Task.ASSAULT)]


def edge(boarder: Combatant, defender: Combatant) -> int:
    """How far the boarders' modifiers would outweigh the defenders'."""
    ours = melee_modifiers(boarder, defender, defending=False)
    theirs = melee_modifiers(defender, boarder, defending=True)
    return effects.summed(ours) - effects.summed(theirs)


def fight_melees(battle: BattleContext) -> None:
    """At the end of each round."""
    for ship in battle.state.ships.values():
        if ship.boarding and ship.grappled is not None:
            _melee(battle, ship, battle.state.ships[ship.grappled])


def _command(battle: BattleContext, ship: Combatant, modifiers: Iterable[Modifier]) -> Roll:
    return battle.roll(ship, RollKind.COMMAND, 2, 6, modifiers, label=f"Command, {ship.name}")


def _melee(battle: BattleContext, boarder: Combatant, defender: Combatant) -> None:
    battle.begin_attack(boarder)
    rolls = []
    for ship, foe in ((boarder, defender), (defender, boarder)):
        modifiers = melee_modifiers(ship, foe, defending=ship is defender)
        rolls.append(_command(battle, ship, modifiers))
        effects.use_up(ship, Affects.MELEE)
    margin = rolls[0].total - rolls[1].total
    battle.tell(
        MeleeFought(
            ship=Subject.of(boarder), target=Subject.of(defender), margin=margin, rolls=tuple(rolls)
        )
    )
    if margin:
        winner, loser = (boarder, defender) if margin > 0 else (defender, boarder)
        _overrun(battle, winner, loser, max(1, abs(margin) // 2))


def _overrun(battle: BattleContext, winner: Combatant, loser: Combatant, blows: int) -> None:
    if winner.sabotage and loser.sheet.hull:
        tell_struck(battle, winner, loser, Blow.SABOTAGE, blows)
        lose(battle, loser, hull=blows)
    else:
        harm_crew(battle, loser, Hazard.BOARDERS, Pool(blows, 5), Pool(blows, 5))
    if not loser.fighting:
        return
    nerve = battle.roll(loser, RollKind.NERVE, 1, 100)
    breaks = nerve.total > loser.sheet.morale
    text = f"The crew of {loser.name} {'breaks' if breaks else 'holds'}"
    rolls = (nerve.judged(f"against morale {loser.sheet.morale}", passed=not breaks),)
    battle.note(text, loser, rolls=rolls, private=True)
    if breaks and loser.player:
        ask_to_surrender(battle, Asked.OVERRUN, loser, winner)
    elif breaks:
        take_out_of_action(battle, loser, Fate.SURRENDERED)


def raid(battle: BattleContext, raider: Combatant, target: Combatant) -> None:
    """The opposed check of a hit and run, once the raiders are aboard."""
    if not target.fighting:
        return
    storming = (*command_modifiers(raider), Modifier(1, "raiders"))
    holding = (*command_modifiers(target), *_repelling(target))
    rolls = _command(battle, raider, storming), _command(battle, target, holding)
    margin = rolls[0].total - rolls[1].total
    damage = max(0, margin // 2)
    battle.tell(
        RaidFought(
            ship=Subject.of(raider),
            target=Subject.of(target),
            passed=margin > 0,
            damage=damage,
            rolls=rolls,
        )
    )
    if margin > 0:
        rows = [battle.roll(raider, RollKind.CRITICAL, 1, 5) for _ in range(2)]
        kept = max((row.total for row in rows), key=lambda row: _RAID_WORTH.get(row, 0))
        critical(battle, raider, target, kept, *rows)
        lose(battle, target, hull=damage)
