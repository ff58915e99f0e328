"""The autopilot's strength and speed. Run with `python -m benchmarks.autopilot [matches]`."""

import random
import sys
from itertools import cycle, islice
from time import process_time

from rules import tactical
from rules.dice import Dice
from rules.model.combatant import Combatant
from rules.model.forces import Ship
from rules.model.settings import HouseRules
from rules.model.sheet import TEMPLATES, ShipClass
from rules.tactical import moves, stats
from rules.tactical.autopilot import pilot
from rules.tactical.battle import Battle
from rules.tactical.execution import execute
from rules.tactical.geometry import distance, heading_toward
from rules.tactical.orders import Answer, EndTurn, Entrant, Fire, Helm, Maneuver

MOBILE = [each for each in ShipClass if each is not ShipClass.STATION]
Sides = tuple[list[Entrant], list[Entrant]]


def mirror(*classes: ShipClass) -> Sides:
    def fleet(side: int) -> list[Entrant]:
        numbered = enumerate(classes, 100 * side)
        ships = (Ship(id=n, name=f"Ship {n}", sheet=TEMPLATES[each]) for n, each in numbered)
        return [Entrant(ship=ship, fleet=side, faction=side) for ship in ships]

    return fleet(1), fleet(2)


def plain_turn(battle: Battle, ship: Combatant) -> None:
    """Turn toward the nearest enemy and fire whatever bears."""
    state, round_number = battle.state, battle.state.round
    enemy = min(state.enemies(ship), key=lambda each: distance(state, ship, each))

    def fit(move: Helm) -> tuple[int, int]:
        trail, heading = moves.plot(state, ship, move)
        off = (heading - heading_toward(trail[-1], enemy)) % 8
        return distance(state, trail[-1], enemy), min(off, 8 - off)

    if stats.must_move(ship):
        best = min(moves.every_move(moves.Envelope.of(ship), Maneuver.BASIC, 0), key=fit)
        execute(battle, Helm(ship=ship.id, distance=best.distance, turn=best.turn))
    if tactical.volley_preview(state, ship.id):
        execute(battle, Fire(ship=ship.id))
    if (state.acting, state.round) == (ship.id, round_number):
        execute(battle, EndTurn(ship=ship.id))


def fight(sides: Sides, seed: int, plain_side: int | None = None) -> tuple[Battle, int]:
    """The finished battle, and how many turns it took."""
    dice = Dice(random.Random(seed))
    state, _ = tactical.open_battle(0, sides, HouseRules(), dice)
    battle, turns = Battle(state, dice), 0
    while state.acting is not None:
        ship = state.ships[state.questions[0].ship if state.questions else state.acting]
        if state.questions:
            gives_up = ship.side != plain_side and pilot.would_surrender(state, ship)
            execute(battle, Answer(ship=ship.id, surrender=gives_up))
        else:
            (plain_turn if ship.side == plain_side else pilot.play_turn)(battle, ship)
            turns += 1
    return battle, turns


def rounds_from_first_shot(battle: Battle) -> int:
    kinds = [event.kind for event in battle.events]
    return 1 + kinds[kinds.index("volley") :].count("round") if "volley" in kinds else 0


def main(matches: int = 500) -> None:
    wins = 0
    for seed, each in enumerate(islice(cycle(MOBILE), matches)):
        battle, _ = fight(mirror(each), seed, plain_side=seed % 2)
        wins += tactical.outcome_of(battle.state).winner == 1 - seed % 2
    print(f"Wins in {matches} against the plain pilot  {wins / matches:.1%}")
    start = process_time()
    _, turns = fight(mirror(*MOBILE[1:]), 0)
    print(f"A turn in a 12-ship battle  {1000 * (process_time() - start) / turns:.1f} ms")
    start, duels = process_time(), matches * 2 // 5
    tactical.simulate(mirror(ShipClass.FRIGATE), HouseRules(), seed=0, battles=duels)
    print(f"{duels} frigate duels  {process_time() - start:.1f} s")
    for each in MOBILE:
        lengths = [rounds_from_first_shot(fight(mirror(each), n)[0]) for n in range(matches // 15)]
        print(f"Rounds from the first shot, {each}  {sum(lengths) / len(lengths):.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
