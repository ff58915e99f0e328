"""Play from one player decision to the next. Each function changes the battle in place.

Players' choices are saved on their ship. Once its turn has come and everyone aboard has chosen,
they are carried out in the order that makes them count, whatever the order of choosing.
"""

from rules.dice import Dice
from rules.events.base import Event, Subject
from rules.events.tactical.turns import BridgeWaits, WentOnWithout
from rules.model.battle import Asked, BattleState, SurrenderDemand
from rules.model.combatant import Combatant, CrewOrder, GunOrders, Standing
from rules.model.forces import Officer, Station
from rules.tactical import orders, surrender
from rules.tactical.autopilot import pilot
from rules.tactical.choices import plans
from rules.tactical.choices.bridge import suggestions
from rules.tactical.choices.waiting import can_steer, undecided
from rules.tactical.context import BattleContext
from rules.tactical.crew import actions
from rules.tactical.crew.definition import Timing
from rules.tactical.crew.situation import Situation
from rules.tactical.redaction import known_to
from rules.tactical.ship import checks, stats
from rules.tactical.ship.checks import ALL_STATIONS, character_at, npc_stations
from rules.tactical.turn import ceasefire
from rules.tactical.turn.execution import execute, require_moved, require_turn
from rules.tactical.weapons import targeting


def play(state: BattleState, order: orders.Order, dice: Dice) -> list[Event]:
    """Take an order, then advance. A refused order rolls no dice and changes nothing."""
    battle = BattleContext(state, dice)
    match order:
        case orders.Fire() if not state.over and battle.ship(order.ship).fighting:
            _order_volley(battle, battle.ship(order.ship), order)
        case orders.EndTurn() if (ship := state.active) and ship.id == order.ship:
            _end_orders(battle, ship)
        case orders.GoOn() if not state.over:
            _go_on(battle, battle.ship(order.ship))
        case _:
            execute(battle, order)
    return _advance(battle)


def advance(state: BattleState, dice: Dice) -> list[Event]:
    """Play on until a player must decide, or the battle is over."""
    return _advance(BattleContext(state, dice))


def play_default(state: BattleState, dice: Dice) -> list[Event]:
    """Settle what play waits for: refuse to surrender, or take each suggestion that is open."""
    battle = BattleContext(state, dice)
    if state.questions:
        execute(battle, reply_to(state.questions[0], agrees=False))
    elif ship := state.active:
        _take_suggestions(battle, ship)
        _fire_at_will(ship)
    return _advance(battle)


def answer_for_autopilots(battle: BattleContext) -> None:
    state = battle.state
    while True:  # An answer can settle other questions, or end a round that raises new ones.
        own = (q for q in state.questions if state.ships[q.ship].standing is not Standing.MANUAL)
        if (question := next(own, None)) is None:
            return
        ship, is_ceasefire = state.ships[question.ship], question.kind is Asked.CEASEFIRE
        agrees = ceasefire.is_welcome if is_ceasefire else surrender.yields_to_a_demand
        execute(battle, reply_to(question, agrees=agrees(known_to(state, ship), ship)))


def reply_to(question: SurrenderDemand, *, agrees: bool) -> orders.Parley:
    if question.kind is Asked.CEASEFIRE:
        return orders.AnswerCeasefire(ship=question.ship, accept=agrees)
    return orders.AnswerDemand(ship=question.ship, surrender=agrees)


def _order_volley(battle: BattleContext, ship: Combatant, order: orders.Fire) -> None:
    """It is fired once the rest of the bridge has chosen, so that their aid comes first."""
    is_early = battle.state.active is not ship or stats.must_move(ship)
    if is_early and order.weapon is None and character_at(ship, Station.GUNS):
        execute(battle, orders.SetTarget(ship=ship.id, target=order.target))
        return
    require_turn(battle, ship)
    ship.assigned = tuple(targeting.shots_for(battle, ship, order))
    execute(battle, orders.SetTarget(ship=ship.id))


def _late_officers(state: BattleState, ship: Combatant) -> tuple[Officer, ...]:
    late = undecided(state, ship)
    return tuple(officer for officer in ship.officers if officer.station in late)


def _end_orders(battle: BattleContext, ship: Combatant) -> None:
    """The empty stations get no more orders. No player loses their say by it."""
    require_turn(battle, ship)
    require_moved(ship)
    ship.passed |= npc_stations(ship)
    if late := _late_officers(battle.state, ship):
        battle.tell(BridgeWaits(ship=Subject.of(ship), officers=late), private=True)


def _go_on(battle: BattleContext, ship: Combatant) -> None:
    require_turn(battle, ship)
    if late := _late_officers(battle.state, ship):
        battle.tell(WentOnWithout(ship=Subject.of(ship), officers=late), private=True)
    _take_suggestions(battle, ship)
    if not character_at(ship, Station.GUNS):  # A gunner who has asked to aim is not the one late.
        _fire_at_will(ship)


def _take_suggestions(battle: BattleContext, ship: Combatant) -> None:
    state = battle.state
    for choice in suggestions(state, ship, undecided(state, ship)).values():
        execute(battle, choice)
    ship.plan = ship.plan or plans.suggested_plan(known_to(state, ship), ship)


def _fire_at_will(ship: Combatant) -> None:
    """So that the turn does not stop for orders again after the move."""
    if ship.gun_orders and ship.gun_orders.by_hand:
        ship.gun_orders = GunOrders()


def _advance(battle: BattleContext) -> list[Event]:
    while _step(battle):
        pass
    return battle.events


def _step(battle: BattleContext) -> bool:
    """Play a little more, unless a player must first decide."""
    state = battle.state
    answer_for_autopilots(battle)
    if state.questions or (ship := state.active) is None:
        return False
    _heed_damage(battle, ship)
    ship.closing = ship.closing and plans.out_of_reach(state, ship)
    if ship.standing is not Standing.MANUAL:
        if not _perform_next(battle, ship, *Timing):
            pilot.play_turn(battle, ship)
    elif not _perform_next(battle, ship, Timing.BEFORE_MOVING):
        if undecided(state, ship):
            return False
        if stats.is_lurking(ship) and not ship.plan:
            _lurk(battle, ship)
        else:
            _carry_on(battle, ship)
    return True


def _heed_damage(battle: BattleContext, ship: Combatant) -> None:
    """Orders that were given to a sound ship give way to those for a mauled one."""
    is_manual = ship.standing is Standing.MANUAL
    if not (ship.if_mauled and ship.is_mauled and (ship.plan or not is_manual)):
        return
    instead, ship.if_mauled = ship.if_mauled, None
    if is_manual:
        ship.plan = None if instead is Standing.MANUAL else instead
    else:
        ship.standing = instead
    battle.note(f"{ship.name} is down to half its hull, so: {instead}", ship, private=True)


def _lurk(battle: BattleContext, ship: Combatant) -> None:
    """The GM has taken it over and given no plan, so it does nothing that would show it."""
    if stats.must_move(ship):
        execute(battle, pilot.best_move(known_to(battle.state, ship), ship, plain=True))
    elif not _perform_next(battle, ship, *Timing):
        execute(battle, orders.EndTurn(ship=ship.id))


def _carry_on(battle: BattleContext, ship: Combatant) -> None:
    """The next stage of a turn for which everyone has chosen: move, attack, or the rest."""
    stations, plan = npc_stations(ship), ship.plan
    is_held = plan is not None and ship.grappled is not None  # Then the plan rules the helm.
    officers = pilot.Officers(battle, ship, stations - {Station.HELM} if is_held else stations)
    if plan and is_held and can_steer(ship) and plans.breaks_free(ship, plan):
        execute(battle, CrewOrder(ship=ship.id, action="break_free"))
    elif stats.must_move(ship):
        _move(officers)
    elif _attack(officers.situation()):
        if not _perform_next(battle, ship, Timing.BEFORE_FIRING):
            _fire(officers)
    elif not _perform_next(battle, ship, *Timing):
        ship.passed = ALL_STATIONS  # In case a question holds the turn up.
        officers.finish_turn()


def _move(officers: pilot.Officers) -> None:
    battle, ship = officers.battle, officers.ship
    if not ship.plan:
        execute(battle, pilot.best_move(officers.situation().view, ship, plain=True))
        return
    officers.prepare(Timing.BEFORE_MOVING, officers.situation(), {Station.HELM, Station.GUNS})
    if officers.turn_goes_on:
        execute(battle, plans.option(officers.situation().view, ship, ship.plan).move)


def _attack(now: Situation) -> orders.Fire | orders.Board | None:
    """A target that has gone, or is out of arc, gives way to the best that is left."""
    view, ship = now.view, now.ship
    if Station.GUNS in ship.passed or checks.why_not_attack(ship):
        return None
    target = ship.gun_orders.target if ship.gun_orders else None
    for enemy in view.enemies(ship):
        if enemy.id == target and targeting.all_that_bear(view, ship, enemy):
            return orders.Fire(ship=ship.id, target=target)
    if (
        ship.plan is Standing.BOARD
        and not ship.assigned
        and (near := plans.ship_to_board(view, ship))
    ):
        return orders.Board(ship=ship.id, target=near.id)
    return orders.Fire(ship=ship.id) if now.volley else None


def _fire(officers: pilot.Officers) -> None:
    battle, ship = officers.battle, officers.ship
    if isinstance(attack := _attack(officers.situation()), orders.Fire):
        ship.assigned = tuple(targeting.shots_for(battle, ship, attack))  # For the help to go to.
        officers.prepare(Timing.BEFORE_FIRING, officers.situation(), {Station.GUNS})
    if officers.turn_goes_on and (attack := _attack(officers.situation())):
        if not ship.plan:
            ship.gun_orders = None  # A ship that is flown by hand has its wings flown so too.
        execute(battle, attack)


def _perform_next(battle: BattleContext, ship: Combatant, *timings: Timing) -> bool:
    """Carry out one readied action that is due, if there is one."""
    due = (order for order, action in actions.queued(ship) if action.timing in timings)
    if (order := next(due, None)) is None:
        return False
    ship.queued = tuple(each for each in ship.queued if each is not order)
    if instead := _still_possible(battle, ship, order):
        execute(battle, instead)
    else:  # Its player has chosen, and is not asked again. The ship must still move and may fire.
        ship.passed |= {actions.ACTIONS[order.action].station} - {Station.HELM, Station.GUNS}
    return True


def _still_possible(battle: BattleContext, ship: Combatant, order: CrewOrder) -> CrewOrder | None:
    """The order, or if the turn has overtaken it, the best that its station has left."""
    action = actions.ACTIONS[order.action]
    now = Situation.of(battle.state, ship)
    uses = [o for o in actions.options(now, [action.station], useful=False) if o.action is action]
    if chosen := next((o for o in uses if order.subject in (None, o.order.subject)), None):
        # Such as a lock on a gun that the move has left with nothing to fire at.
        is_wasted = action.timing is Timing.BEFORE_FIRING and not chosen.worth and uses[0].worth
        return uses[0].order if is_wasted else order
    battle.note(f"{action.name} is no longer possible for {ship.name}", ship, private=True)
    return next((option.order for option in actions.options(now, [action.station])), None)
