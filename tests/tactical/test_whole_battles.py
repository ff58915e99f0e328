"""Random battles under random orders, legal or not, from players and the GM."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.autopilot import fitted_out
from rules import tactical
from rules.dice import Dice
from rules.errors import Refusal
from rules.events.stored import StoredEvent
from rules.events.tactical.movement import ShipDetected
from rules.model.base import adapter
from rules.model.battle import MAX_ROUNDS, BattleState
from rules.model.combatant import Craft, CrewOrder, Heading, Maneuver, Standing
from rules.model.forces import Officer, Ship, Station
from rules.model.settings import HouseRules
from rules.model.sheet import TEMPLATES, Fault, Harm, ShipClass
from rules.tactical import orders
from rules.tactical.choices.attacks import target_options, volley_preview
from rules.tactical.choices.helm import move_options
from rules.tactical.ship.components import FITTINGS, components
from tests.tactical.table import crew_options

EVENTS = adapter(list[StoredEvent])
ORDERS_A_BATTLE = 150


def random_entrant(rng, number, side):
    stations = rng.sample(list(Station), rng.choice([0, 1, 3, 8]))
    ship = Ship(
        id=number,
        name=f"<{number}>",
        sheet=TEMPLATES[rng.choice(list(ShipClass))],
    )
    entrant = orders.Entrant(
        ship=ship,
        officers=tuple(Officer(station=s, member=n, name="PC") for n, s in enumerate(stations)),
        fleet=side,
        faction=side,
        player=number == 0 or rng.random() < 0.4,
        silent=number > 0 and rng.random() < 0.4,
    )
    return fitted_out(entrant) if rng.random() < 0.5 else entrant


def wild_order(rng, battle):
    """Anything that a player could send, mostly for the ship whose turn it is."""
    ids = [*battle.ships, 99]
    ship = battle.acting if rng.random() < 0.8 else rng.choice(ids)
    target, small = rng.choice(ids), rng.randint(-1, 4)
    helm = orders.Helm(
        ship=ship,
        distance=rng.randint(-1, 11),
        turn=rng.choice([-90, -45, 0, 10, 45, 135]),
        maneuver=rng.choice(list(Maneuver)),
        early=small,
    )
    action = rng.choice([*tactical.ACTIONS, "juggle"])
    return rng.choice(
        [
            helm,
            *[CrewOrder(ship=ship, action=action, subject=rng.choice([None, None, small]))] * 4,
            orders.Assign(ship=ship, weapon=small, target=target, craft=rng.choice(list(Craft))),
            orders.Fire(
                ship=ship, target=rng.choice([None, target]), weapon=rng.choice([None, small])
            ),
            orders.Aim(ship=ship, target=target, component=small),
            orders.Ram(ship=ship, target=target),
            orders.Board(ship=ship, target=target, sabotage=small > 2),
            orders.Sortie(ship=ship, wing=rng.choice([*battle.tokens, 0]), target=target),
            orders.Sortie(ship=ship, wing=small, token=rng.choice([*battle.tokens, None])),
            orders.Pass(ship=ship, station=rng.choice(list(Station))),
            orders.EndTurn(ship=ship),
            orders.AnswerDemand(ship=target, surrender=small < 0),
            orders.CloseRange(ship=ship),
            orders.SetPlan(ship=ship, plan=rng.choice(list(Standing))),
            orders.SetTarget(ship=ship, target=rng.choice([None, target]), by_hand=small > 2),
            orders.ReadyAction(ship=ship, action=action, subject=rng.choice([None, small])),
            orders.IfMauled(ship=ship, instead=rng.choice(list(Standing))),
            orders.GoOn(ship=ship),
        ]
    )


def upheaval(rng, battle):
    """A GM's order, or a captain's that changes the battle as much."""
    ship, near = (rng.choice(list(battle.ships.values())) for _ in range(2))
    fault = Fault(part=rng.choice([*components(ship), *FITTINGS]), harm=rng.choice(list(Harm)))
    hull, population, morale = (rng.choice([0, 5, 20, 70, 70, 70]) for _ in range(3))
    battered = replace(
        ship.sheet, hull=min(hull, ship.sheet.max_hull), population=population, morale=morale
    )
    side = rng.randint(0, 1)
    place = orders.Reposition(
        ship=ship.id, x=near.x + rng.randint(-1, 1), y=near.y + 1, heading=rng.choice(list(Heading))
    )
    return rng.choice(
        [
            *[place] * 4,
            orders.ReplaceSheet(ship=ship.id, sheet=battered),
            orders.ReplaceSheet(ship=ship.id, sheet=replace(ship.sheet, faults=(fault,))),
            orders.ReplaceSheet(ship=ship.id, sheet=rng.choice(list(TEMPLATES.values()))),
            orders.Skip(),
            orders.Reinforce(side=side, entrant=random_entrant(rng, len(battle.ships), side)),
            orders.SetStanding(ship=ship.id, standing=rng.choice(list(Standing))),
            rng.choice([orders.Remove, orders.Surrender])(ship=ship.id),
        ]
    )


def offered_order(rng, battle):
    """One of the choices that the player is shown, which must never be refused."""
    waiting = tactical.waiting(battle)
    ship = waiting.ship
    if waiting.question:
        return orders.AnswerDemand(ship=ship, surrender=False)
    if (crew := crew_options(battle, ship, useful=False)) and rng.random() < 0.3:
        return rng.choice(crew).order
    if moves := move_options(battle, ship):
        return rng.choice(moves[:30]).order
    contact = [order for each in target_options(battle, ship) for order, _ in each.contact]
    fire = [orders.Fire(ship=ship)] if volley_preview(battle, ship) else []
    return rng.choice(contact + fire or [orders.GoOn(ship=ship)])


def attempt(battle, order, rng):
    """A refusal must roll nothing and change nothing."""
    before, dice = battle.copy(), Dice(rng)
    try:
        return tactical.play(battle, order, dice)
    except Refusal:
        assert (battle, dice.used) == (before, False), order
        return []


def check_secrets(battle, hidden, events):
    """`hidden` holds the ships that were unnoticed before the events."""
    for event in events:
        if isinstance(event, ShipDetected):
            hidden = [ship for ship in hidden if ship.id != event.ship.id]
        for ship in hidden:
            assert 1 - ship.faction not in event.seen_by or ship.name not in repr(event)
    for side in (0, 1):
        view = tactical.seen_by(battle, {side})
        assert not any(ship.silent for ship in view.ships.values() if ship.side != side)
        assert replace(view) == view  # It refers to no ship that it leaves out.


def play_at_random(seed):
    rng = random.Random(seed)
    sizes = rng.randint(1, 3), rng.randint(1, 3)
    first = [random_entrant(rng, number, 0) for number in range(sizes[0])]
    second = [random_entrant(rng, number, 1) for number in range(sizes[0], sum(sizes))]
    rules = HouseRules(pooled_salvos=rng.random() < 0.5, true_distance=rng.random() < 0.5)
    opening = {"distance": rng.choice([None, 3, 12]), "surprise": rng.choice([None, 0, 1])}
    battle, events = tactical.open_battle(1, (first, second), rules, Dice(rng), **opening)
    check_secrets(battle, [ship for ship in battle.ships.values() if ship.silent], events)
    tactical.advance(battle, Dice(rng))
    for _ in range(ORDERS_A_BATTLE):
        if battle.over:
            break
        assert battle.ships[tactical.waiting(battle).ship].standing is Standing.MANUAL
        hidden, luck = [ship for ship in battle.ships.values() if ship.silent], rng.random()
        if luck < 0.3:
            events = tactical.play(battle, offered_order(rng, battle), Dice(rng))
        else:
            events = attempt(battle, (upheaval if luck < 0.38 else wild_order)(rng, battle), rng)
        check_secrets(battle, hidden, events)
        if events:
            assert EVENTS.validate_json(EVENTS.dump_json(events)) == events
            assert (
                adapter(BattleState).validate_json(adapter(BattleState).dump_json(battle)) == battle
            )
    return battle, Dice(rng)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(st.integers(0, 2**32))
def test_no_order_breaks_stalls_or_betrays_a_battle(seed):
    battle, dice = play_at_random(seed)
    for _ in range(2 * MAX_ROUNDS * len(battle.ships)):  # A turn and a question for each.
        tactical.play_default(battle, dice)
    assert battle.over
    assert len(tactical.outcome_of(battle).ships) == len(battle.ships)
