"""The autopilot's strength, speed and variety. Run `python -m benchmarks.autopilot [matches]`.

Times are CPU time, so that other work on the machine does not count.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle, islice
from statistics import mean
from time import process_time

from rules import tactical
from rules.dice import Dice
from rules.events.base import Event
from rules.events.tactical.attacks import OrdnanceLaunched, RamOrBoardingTried, VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.movement import ManeuverTried
from rules.events.tactical.turns import RoundBegan
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Craft, Maneuver, Standing
from rules.model.forces import Officer, Ship, Station
from rules.model.settings import HouseRules
from rules.model.sheet import TEMPLATES, Mount, ShipClass, Weapon, WeaponKind
from rules.tactical.autopilot import pilot
from rules.tactical.choices.attacks import volley_preview
from rules.tactical.choices.bridge import station_options
from rules.tactical.choices.plans import out_of_reach
from rules.tactical.context import BattleContext
from rules.tactical.geometry import distance, heading_toward
from rules.tactical.movement import moves
from rules.tactical.orders import AnswerDemand, EndTurn, Entrant, Fire, Helm
from rules.tactical.playing import answer_for_autopilots
from rules.tactical.ship import stats
from rules.tactical.turn.execution import execute

CREW_STATIONS = [each for each in Station if each not in (Station.HELM, Station.GUNS)]
MOBILE = [each for each in ShipClass if each is not ShipClass.STATION]
ORDNANCE = (
    Weapon(name="Tubes", kind=WeaponKind.TORPEDOES, mount=Mount.PROW, strength=4),
    Weapon(name="Bay", kind=WeaponKind.BAY, strength=2),
)
CONVOY_ORDERS = {ShipClass.TRANSPORT: Standing.FLEE, ShipClass.FRIGATE: Standing.SCREEN}
Sides = tuple[list[Entrant], list[Entrant]]


def fleet(number: int, classes: list[ShipClass]) -> list[Entrant]:
    numbered = enumerate(classes, 100 * number)
    ships = (Ship(id=n, name=f"Ship {n}", sheet=TEMPLATES[each]) for n, each in numbered)
    return [Entrant(ship=ship, fleet=number, faction=number) for ship in ships]


def mirror(*classes: ShipClass) -> Sides:
    return fleet(1, list(classes)), fleet(2, list(classes))


def fitted_out(entrant: Entrant) -> Entrant:
    """With everything that the class templates lack."""
    sheet = entrant.ship.sheet_or_template
    sheet = replace(sheet, weapons=sheet.weapons + ORDNANCE, astropath=True, navigator=True)
    return replace(entrant, ship=replace(entrant.ship, sheet=sheet, warp=True, boarders=True))


def motley(seed: int) -> Sides:
    """Two or three ships a side of any class. Half are fitted out, and some run silent."""
    rng = random.Random(seed)
    first, second = (
        [
            fitted_out(entrant) if rng.random() < 0.5 else entrant
            for entrant in fleet(number, rng.choices(list(ShipClass), k=rng.randint(2, 3)))
        ]
        for number in (1, 2)
    )
    return first, [replace(entrant, silent=rng.random() < 0.4) for entrant in second]


def plain_turn(battle: BattleContext, ship: Combatant) -> None:
    """Turn toward the nearest enemy and fire whatever bears."""
    state, round_number = battle.state, battle.state.round
    # An enemy that has gone silent leaves it to mill about.
    enemy = min(state.enemies(ship), key=lambda each: distance(state, ship, each), default=ship)

    def fit(move: Helm) -> tuple[int, int]:
        trail, heading = moves.plot(state, ship, move)
        off = (heading - heading_toward(trail[-1], enemy)) % 8
        return distance(state, trail[-1], enemy), min(off, 8 - off)

    if stats.must_move(ship):
        best = min(moves.every_move(moves.Envelope.of(ship), Maneuver.BASIC, 0), key=fit)
        execute(battle, Helm(ship=ship.id, distance=best.distance, turn=best.turn))
    if volley_preview(state, ship.id):
        execute(battle, Fire(ship=ship.id))
    if (state.acting, state.round) == (ship.id, round_number):
        execute(battle, EndTurn(ship=ship.id))


def fight(
    sides: Sides,
    seed: int,
    plain_side: int | None = None,
    *,
    convoy: bool = False,
    before_turn: Callable[[BattleState, Combatant], None] | None = None,
) -> tuple[BattleContext, int]:
    """The finished battle, and how many turns it took. The plain pilot never surrenders."""
    dice = Dice(random.Random(seed))
    state, _ = tactical.open_battle(0, sides, HouseRules(), dice)
    battle, turns = BattleContext(state, dice), set()
    for each in state.ships.values() if convoy else ():
        each.standing = CONVOY_ORDERS.get(each.ship_class, each.standing)
    while ship := state.active:
        if before_turn and (state.round, ship.id) not in turns:
            before_turn(state, ship)
        turns.add((state.round, ship.id))
        (plain_turn if ship.side == plain_side else pilot.play_turn)(battle, ship)
        for asked in state.questions:
            if state.ships[asked.ship].side == plain_side:
                execute(battle, AnswerDemand(ship=asked.ship, surrender=False))
        answer_for_autopilots(battle)
    return battle, len(turns)


def win_rate(matches: int) -> float:
    """Against the plain pilot, changing sides and class from one match to the next."""
    wins = 0
    for seed, each in enumerate(islice(cycle(MOBILE), matches)):
        battle, _ = fight(mirror(each), seed, plain_side=seed % 2)
        wins += tactical.outcome_of(battle.state).winner == 1 - seed % 2
    return wins / matches


def rounds_from_first_shot(ship_class: ShipClass, seed: int) -> int:
    kinds = [type(event) for event in fight(mirror(ship_class), seed)[0].events]
    return 1 + kinds[kinds.index(VolleyFired) :].count(RoundBegan)


def choices_in(event: Event) -> Iterator[str]:
    """What an event shows that a ship chose."""
    match event:
        case CrewActionTaken():
            yield event.action
        case RamOrBoardingTried():
            yield "board" if event.boarding else "ram"
        case ManeuverTried():
            yield event.maneuver
        case VolleyFired():
            yield from (gun.weapon for gun in event.guns)
        case OrdnanceLaunched():
            yield event.flight.name


def every_choice() -> set[str]:
    guns = {weapon.name for sheet in TEMPLATES.values() for weapon in sheet.weapons}
    return {
        *tactical.ACTIONS,
        *("ram", "board"),
        *pilot.MANEUVERS,
        *(*guns, *Craft, "torpedoes"),
    }


def choices_made(battles: int) -> dict[str, int]:
    """How often the autopilot makes each choice, the rarest first."""

    def sides(seed: int) -> Sides:
        """A third have full bridges on one side, since NPC officers get to few of the aids."""
        first, second = motley(seed)
        return (first if seed % 3 else list(map(with_full_bridge, first))), second

    fought = (fight(sides(seed), seed, convoy=seed % 2 == 0)[0] for seed in range(battles))
    events = (event for battle in fought for event in battle.events)
    made = Counter(choice for event in events for choice in choices_in(event))
    return {choice: made[choice] for choice in sorted(every_choice(), key=lambda c: (made[c], c))}


def with_full_bridge(entrant: Entrant) -> Entrant:
    officers = tuple(Officer(station=s, member=n, name=s.holder) for n, s in enumerate(Station))
    return replace(entrant, officers=officers)


def suggestions(battles: int) -> dict[Station, Counter[str | None]]:
    """What each player of a full bridge is first offered as a turn begins. None is nothing useful.

    Turns before anyone could shoot are left out, since Skip ahead passes over them.
    """
    offered: dict[Station, Counter[str | None]] = defaultdict(Counter)

    def record(state: BattleState, ship: Combatant) -> None:
        if ship.officers and not out_of_reach(state, ship):
            options = station_options(state, ship, CREW_STATIONS)
            for station in CREW_STATIONS:
                own = (each.action.name for each in options if each.action.station is station)
                offered[station][next(own, None)] += 1

    for seed in range(battles):
        rng = random.Random(seed)
        size = rng.randint(1, 3)
        (flagship, *escorts), enemy = (fleet(n, rng.choices(MOBILE[1:], k=size)) for n in (1, 2))
        fight(([with_full_bridge(flagship), *escorts], enemy), seed, before_turn=record)
    return offered


def station_rows(battles: int) -> Iterator[tuple[str, str, str]]:
    for station, offered in suggestions(battles).items():
        turns, idle = offered.total(), offered.pop(None, 0)
        [(favourite, times)] = offered.most_common(1)
        yield f"Turns with a useful choice, {station}", f"{1 - idle / turns:.1%}", "90%"
        yield f"  Most suggested: {favourite}", f"{times / turns:.1%}", "60% at most"


def rows(matches: int) -> Iterator[tuple[str, str, str]]:
    """Each measure, its result and its target."""
    duels, each_class, mixed = matches * 2 // 5, matches // 5, matches // 5
    start = process_time()  # First, while the caches are as cold as they would be in play.
    _, turns = fight(mirror(*MOBILE[1:]), 0)
    yield "A turn in a 12-ship battle", f"{1000 * (process_time() - start) / turns:.1f} ms", "20 ms"
    start = process_time()
    tactical.simulate(mirror(ShipClass.FRIGATE), HouseRules(), seed=0, battles=duels)
    yield f"{duels} frigate duels", f"{process_time() - start:.1f} s", "10 s for 200"
    yield f"Wins in {matches} against the plain pilot", f"{win_rate(matches):.1%}", "85%"
    for each in MOBILE:
        rounds = mean(rounds_from_first_shot(each, seed) for seed in range(each_class))
        yield f"Rounds from the first shot, {each}", f"{rounds:.1f}", "3 to 7"
    yield from station_rows(mixed)
    made = choices_made(mixed)
    used = sum(map(bool, made.values()))
    yield f"Actions and weapons used in {mixed} battles", f"{used} of {len(made)}", "all"
    for choice, times in islice(made.items(), 3):
        yield f"  Seldom chosen: {choice}", str(times), ""


def main(matches: int = 500) -> None:
    print(f"{'Measure':44}{'Result':>10}  Target")
    for measure, result, target in rows(matches):
        print(f"{measure:44}{result:>10}  {target}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
