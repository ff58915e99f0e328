"""Carrying out one order exactly as given, for a player and the autopilot alike."""

from rules.errors import Refusal, Settled
from rules.events.base import Rank
from rules.model.combatant import Combatant, CrewOrder, Fate, GunOrders, Standing
from rules.model.forces import Station
from rules.tactical import boarding, orders
from rules.tactical.context import BattleContext
from rules.tactical.crew import actions
from rules.tactical.damage.losses import take_out_of_action
from rules.tactical.movement import helm, ramming
from rules.tactical.ship import stats
from rules.tactical.ship.checks import tell_choice
from rules.tactical.surrender import answer_demand
from rules.tactical.turn import ceasefire, gm_orders, rounds
from rules.tactical.weapons import craft, firing
from rules.tactical.weapons.targeting import aim, assign, shots_for


def execute(battle: BattleContext, order: orders.Order) -> None:
    if battle.state.over:
        raise Settled("This battle is over.")
    if isinstance(order, orders.GmOrder):
        gm_orders.execute(battle, order)
    else:
        ship = battle.ship(order.ship)
        if not ship.fighting:
            raise Refusal(f"{ship.name} is out of the battle. Choose another ship.")
        if isinstance(order, orders.TurnOrder):
            require_turn(battle, ship)
            _in_turn(battle, ship, order)
        elif isinstance(order, orders.Parley):
            _parley(battle, ship, order)
        else:
            _at_any_time(battle, ship, order)
    rounds.after_order(battle)


def require_turn(battle: BattleContext, ship: Combatant) -> None:
    battle.require_no_question()
    if battle.state.acting != ship.id:
        raise Refusal(f"It is not the turn of {ship.name}. Wait, or queue a crew action.")


def require_moved(ship: Combatant) -> None:
    if stats.must_move(ship):
        raise Refusal(f"{ship.name} must move every turn. Give the helm an order.")


def _in_turn(battle: BattleContext, ship: Combatant, order: orders.TurnOrder) -> None:
    match order:
        case orders.Helm():
            helm.steer(battle, ship, order)
        case orders.Assign():
            assign(battle, ship, order)
        case orders.Fire():
            firing.volley(battle, ship, shots_for(battle, ship, order))
        case orders.Ram():
            ramming.ram(battle, ship, battle.enemy(ship, order.target))
        case orders.Board():
            boarding.board(battle, ship, battle.enemy(ship, order.target), sabotage=order.sabotage)
        case orders.Sortie():
            craft.sortie(battle, ship, order)
        case orders.EndTurn():
            require_moved(ship)
            rounds.next_turn(battle)


def _at_any_time(battle: BattleContext, ship: Combatant, order: orders.AnytimeOrder) -> None:
    match order:
        case orders.ReadyAction() if actions.is_free_action(order.action):
            _at_any_time(battle, ship, order.crew_order)
        case CrewOrder() if battle.state.active is ship or actions.is_free_action(order.action):
            battle.require_no_question()
            actions.perform(battle, ship, order)
        case CrewOrder():
            actions.best_use(battle, ship, order)
            actions.ready(battle, ship, order)
        case orders.Aim():
            aim(battle, ship, order)
        case orders.SetPlan() | orders.SetTarget() | orders.ReadyAction() | orders.Pass():
            _choose(battle, ship, order)
        case orders.CloseRange():
            ship.closing = ship.standing is Standing.MANUAL
            _remark(battle, ship, f"{ship.name} flies on until someone could shoot")
        case orders.IfMauled():
            ship.if_mauled = order.instead
            _remark(battle, ship, f"Orders for {ship.name} if mauled: {order.instead or 'none'}")
        case orders.SetStanding():
            ship.standing, ship.closing, ship.plan = order.standing, False, None
            battle.note(f"Orders for {ship.name}: {order.standing}", ship, private=True)
            if order.standing is Standing.MANUAL and stats.is_lurking(ship):
                text = "Until it is noticed it closes and holds its fire, unless you give it a plan"
                battle.note(text, ship, private=True)


def _parley(battle: BattleContext, ship: Combatant, order: orders.Parley) -> None:
    match order:
        case orders.Surrender():
            take_out_of_action(battle, ship, Fate.SURRENDERED)
        case orders.AnswerDemand():
            answer_demand(battle, ship, order)
        case orders.OfferCeasefire():
            ceasefire.offer(battle, ship)
        case orders.AnswerCeasefire():
            ceasefire.answer(battle, ship, accept=order.accept)


def _choose(battle: BattleContext, ship: Combatant, order: orders.StationChoice) -> None:
    """Save a station's choice, in place of any that it made before."""
    match order:
        case orders.SetPlan(plan=Standing.MANUAL):
            raise Refusal("That is no plan. Choose one from the board.")
        case orders.SetPlan():
            if ship.moved:
                raise Settled(f"{ship.name} has moved this turn.")
            ship.plan, ship.passed = order.plan, ship.passed - {Station.HELM}
            if ship.is_mauled:  # The plan was made knowing it.
                ship.if_mauled = None
            tell_choice(battle, ship, Station.HELM, f"plans to {order.plan}")
        case orders.SetTarget():
            if order.target is not None:
                battle.enemy(ship, order.target)
            ship.gun_orders = GunOrders(target=order.target, by_hand=order.by_hand)
            ship.passed -= {Station.GUNS}
            choice = "will aim after the move" if order.by_hand else "readies the guns"
            tell_choice(battle, ship, Station.GUNS, choice)
        case orders.ReadyAction():
            actions.ready(battle, ship, order.crew_order)
        case orders.Pass():
            ship.passed |= {order.station}
            actions.cancel(ship, order.station)
            if order.station is Station.HELM and not ship.moved:
                ship.plan = None
            choice = "holds fire" if order.station is Station.GUNS else "stands by"
            tell_choice(battle, ship, order.station, choice)


def _remark(battle: BattleContext, ship: Combatant, text: str) -> None:
    battle.note(text, ship, rank=Rank.STEP, private=True)
