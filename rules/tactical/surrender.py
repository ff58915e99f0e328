"""Calls to surrender, and when a ship that flies itself runs or gives up."""

from rules.errors import Settled
from rules.events.base import Subject
from rules.events.tactical.turns import SurrenderDemanded, SurrenderRefused
from rules.model.battle import Asked, BattleState, SurrenderDemand
from rules.model.combatant import Combatant, Fate, Standing
from rules.tactical import objectives, orders
from rules.tactical.context import BattleContext
from rules.tactical.damage.losses import take_out_of_action
from rules.tactical.geometry import distance
from rules.tactical.ship import stats
from rules.tactical.ship.components import BRIDGE, works

_BROKEN_MORALE = 40
_UNDER_THE_GUNS = 12


def is_beaten(view: BattleState, ship: Combatant) -> bool:
    return not ship.sheet.hull and any(enemy.sheet.hull for enemy in view.enemies(ship))


def orders_in_force(view: BattleState, ship: Combatant) -> Standing:
    """Its plan or standing orders, unless it is on autopilot, beaten, and has no way out."""
    is_set = ship.standing is Standing.MANUAL or objectives.is_runner(view, ship)
    if not is_set and is_beaten(view, ship):
        return Standing.FLEE
    return ship.plan or ship.standing


def yields_to_a_demand(view: BattleState, ship: Combatant) -> bool:
    """Giving up a player's ship is always left to the player."""
    return not ship.player and ship.sheet.morale <= _BROKEN_MORALE and is_beaten(view, ship)


def surrenders_unasked(view: BattleState, ship: Combatant) -> bool:
    """It is beaten, no friend is fit to save it, and it cannot get away."""
    if ship.player or not is_beaten(view, ship) or any(a.sheet.hull for a in view.allies(ship)):
        return False
    if stats.is_station(ship) or ship.grappled is not None or not works(ship.sheet, BRIDGE):
        return True
    return any(
        enemy.sheet.hull and distance(view, ship, enemy) <= _UNDER_THE_GUNS
        for enemy in view.enemies(ship)
    )


def ask_to_surrender(battle: BattleContext, kind: Asked, ship: Combatant, asker: Combatant) -> None:
    if all(question.ship != ship.id for question in battle.state.questions):
        battle.state.questions += (SurrenderDemand(kind=kind, ship=ship.id, asker=asker.id),)
        battle.tell(SurrenderDemanded(ship=Subject.of(ship), asker=Subject.of(asker), how=kind))


def answer_demand(battle: BattleContext, ship: Combatant, order: orders.AnswerDemand) -> None:
    others = tuple(
        question
        for question in battle.state.questions
        if question.ship != ship.id or question.kind is Asked.CEASEFIRE
    )
    if others == battle.state.questions:
        raise Settled
    battle.state.questions = others
    if order.surrender:
        take_out_of_action(battle, ship, Fate.SURRENDERED)
    else:
        battle.tell(SurrenderRefused(ship=Subject.of(ship)))
