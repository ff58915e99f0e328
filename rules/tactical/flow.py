"""Play from one player decision to the next. Each function changes the engagement in place."""

from rules.dice import Dice
from rules.model.combatant import Combatant, Standing
from rules.model.engagement import Engagement
from rules.model.events import Event
from rules.model.forces import Station
from rules.tactical import gunnery, options, orders, stats
from rules.tactical.autopilot import pilot
from rules.tactical.battle import Battle
from rules.tactical.checks import character_at
from rules.tactical.execution import execute, require_turn, shots_for
from rules.tactical.geometry import distance
from rules.tactical.knowledge import known_to


def play(engagement: Engagement, order: orders.Order, dice: Dice) -> list[Event]:
    """Carry out an order with the help of NPC officers, then advance."""
    battle = Battle(engagement, dice)
    ship = engagement.ships.get(engagement.acting or 0)
    if isinstance(order, orders.Fire) and ship and ship.id == order.ship:
        _assisted_volley(battle, ship, order)
    elif (
        isinstance(order, orders.EndTurn)
        and ship
        and ship.id == order.ship
        and not stats.must_move(ship)
    ):
        require_turn(battle, ship)
        pilot.wrap_up(battle, ship, pilot.empty_stations(ship))
    else:
        execute(battle, order)
    return _advance(battle)


def advance(engagement: Engagement, dice: Dice) -> list[Event]:
    """Play on until a player must decide, or the battle is over."""
    return _advance(Battle(engagement, dice))


def play_default(engagement: Engagement, dice: Dice) -> list[Event]:
    """Settle what play waits for: refuse to surrender, or let the autopilot play the turn."""
    battle = Battle(engagement, dice)
    if engagement.questions:
        execute(battle, orders.Answer(ship=engagement.questions[0].ship, surrender=False))
    elif engagement.acting is not None:
        pilot.play_turn(battle, engagement.ships[engagement.acting])
    return _advance(battle)


def _assisted_volley(battle: Battle, ship: Combatant, order: orders.Fire) -> None:
    require_turn(battle, ship)
    shots_for(battle, ship, order)  # Refuses before any die is rolled.
    # The captain and the navigator wait, since their actions could take the shot away.
    helpers = set(pilot.empty_stations(ship)) - {
        Station.CAPTAIN,
        Station.NAVIGATOR,
        Station.ASTROPATH,
    }
    pilot.work_stations(battle, ship, helpers, reserve=int(not character_at(ship, Station.GUNS)))
    if battle.state.acting == ship.id:
        execute(battle, order)


def _advance(battle: Battle) -> list[Event]:
    while _step(battle):
        pass
    return battle.events


def _step(battle: Battle) -> bool:
    state = battle.state
    for question in state.questions:
        asked = state.ships[question.ship]
        if asked.standing is not Standing.MANUAL:
            execute(
                battle, orders.Answer(ship=asked.id, surrender=pilot.would_surrender(state, asked))
            )
            return True
    if state.questions or state.acting is None:
        return False
    ship = state.ships[state.acting]
    if ship.standing is not Standing.MANUAL:
        pilot.play_turn(battle, ship)
        return True
    ship.closing = ship.closing and out_of_reach(state, ship)
    if ship.closing and stats.must_move(ship):
        execute(battle, pilot.best_move(known_to(state, ship), ship, plain=True))
    elif ship.closing or not _has_choices(state, ship):
        pilot.wrap_up(battle, ship, pilot.empty_stations(ship))
    else:
        return False
    return True


def _has_choices(state: Engagement, ship: Combatant) -> bool:
    if ship.grappled is not None and not (ship.acted or ship.shot):
        return True  # It may want to break free.
    can_attack = Station.GUNS not in ship.passed and options.can_attack(state, ship)
    return stats.must_move(ship) or can_attack or bool(options.yet_to_act(state, ship))


def out_of_reach(state: Engagement, ship: Combatant) -> bool:
    """Whether nobody could shoot, even after a full move."""
    view = known_to(state, ship)

    def threat(each: Combatant) -> int:
        guns = (gunnery.reach(w) for w in each.sheet.weapons if w.kind in gunnery.GUNS)
        return stats.speed(each) + max(guns, default=0)

    enemies = view.enemies(ship)
    return bool(enemies) and all(
        distance(view, ship, e) > max(threat(ship), threat(e)) for e in enemies
    )
