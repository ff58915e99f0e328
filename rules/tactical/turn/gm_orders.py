"""The orders that only a GM can give in a battle."""

from rules.errors import Refusal
from rules.events.base import Rank
from rules.model.battlefield import Mission, Terrain
from rules.model.combatant import MAX_COORDINATE, Fate
from rules.tactical import objectives, terrain
from rules.tactical.context import BattleContext
from rules.tactical.damage import losses
from rules.tactical.orders import (
    GmOrder,
    Reinforce,
    Remove,
    ReplaceSheet,
    Reposition,
    SetObjective,
    Skip,
    StopBattle,
)
from rules.tactical.ship.components import with_distinct_weapons
from rules.tactical.turn import ending, opening, rounds


def execute(battle: BattleContext, order: GmOrder) -> None:
    match order:
        case Reposition():
            _place(battle, order)
        case ReplaceSheet():
            _replace_sheet(battle, order)
        case Skip():
            _skip(battle)
        case Remove():
            ship = battle.ship(order.ship)
            if not ship.fighting:
                raise Refusal(f"{ship.name} is out of the battle already.")
            losses.take_out_of_action(battle, ship, Fate.REMOVED)
        case Reinforce():
            _reinforce(battle, order)
        case SetObjective(mission=Mission() as mission):
            objectives.assign(battle, mission)
        case SetObjective():
            _drop_objective(battle)
        case StopBattle():
            ending.end(battle, order.ending)


def _drop_objective(battle: BattleContext) -> None:
    if (objective := battle.state.objective) is None:
        raise Refusal("This battle has no objective.")
    battle.state.objective = None
    battle.note("The GM calls off the objective", battle.ship(objective.ship), rank=Rank.NEWS)


def _skip(battle: BattleContext) -> None:
    battle.require_no_question()
    if ship := battle.state.active:
        battle.note(f"The GM ends the turn of {ship.name}", ship)
    rounds.next_turn(battle)


def _place(battle: BattleContext, order: Reposition) -> None:
    ship = battle.ship(order.ship)
    if max(abs(order.x), abs(order.y)) > MAX_COORDINATE:
        raise Refusal(f"Keep x and y within {MAX_COORDINATE:,} of 0.")
    for other in battle.state.ships.values():
        if other is not ship and other.on_map and other.square == (order.x, order.y):
            raise Refusal(f"{other.name} is on that square. Choose a free one.")
    if terrain.is_in(battle.state, Terrain.WORLD, order):
        raise Refusal("The world is on that square. Choose a free one.")
    losses.end_grapple(battle, ship)
    ship.x, ship.y, ship.heading, ship.trail = order.x, order.y, order.heading, ()
    battle.state.closest = None
    battle.note(f"The GM puts {ship.name} at {ship.x}, {ship.y}, heading {ship.heading.name}", ship)


def _replace_sheet(battle: BattleContext, order: ReplaceSheet) -> None:
    ship = battle.ship(order.ship)
    ship.sheet = sheet = with_distinct_weapons(order.sheet)
    ship.assigned, ship.recent_deaths, ship.recent_dismay = (), 0, 0
    if ship.fate in (Fate.MUTINY, Fate.TOMB) and sheet.population and sheet.morale:
        ship.fate = Fate.FIGHTING
    battle.note(f"The GM edits the sheet of {ship.name}", ship, private=True)
    losses.check_crew(battle, ship)


def _reinforce(battle: BattleContext, order: Reinforce) -> None:
    state = battle.state
    if order.side not in (0, 1):
        raise Refusal("Choose one of the two sides.")
    friends = (ship for ship in state.ships.values() if ship.side == order.side and ship.fighting)
    leader = min(friends, key=lambda friend: friend.silent)  # Beside a silent one would betray it.
    ship = opening.deploy(state, leader.side, order.entrant, leader.square)
    ship.heading = leader.heading
    opening.roll_initiative(battle, ship)
    # The rest keep their places, so that nobody gains or loses a turn.
    place = opening.by_initiative(state, (*state.order, ship.id)).index(ship.id)
    state.order = (*state.order[:place], ship.id, *state.order[place:])
