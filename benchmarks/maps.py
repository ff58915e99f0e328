"""How long each picture takes to draw, and how large it is.

Run with `uv run python -m benchmarks.maps`.
"""

import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from string import printable

from bot.maps.battle import battle_picture
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import WHITE
from bot.maps.replay import draw_replay
from bot.maps.sheet import ship_picture
from bot.maps.sides import result_picture, standoff_picture
from bot.maps.system import system_picture
from rules.model.battle import BattleState
from tests.maps.battles import lines_abreast, melee, plans, recorded, skirmish, volleys
from tests.maps.fleets import FLAGSHIP, OURS, THEIRS, facing, victory
from tests.maps.systems import SYSTEM, cinder, random_system

Drawing = Callable[[], bytes]

STILL_REPEATS = 15
THREADS = 2
CAMPAIGNS = 300


def system(places: int, fleets: int) -> Drawing:
    return system_picture(random_system(1, places, fleets, matrix=True), SYSTEM).draw


def small_campaign(seed: int) -> Drawing:
    """With a layout and names that no other has."""
    rng = random.Random(seed)

    def word() -> str:
        return "".join(rng.choice("bcdfghklmnprstvw") + rng.choice("aeiou") for _ in range(3))

    names = tuple(f"{word()} {word() * (number % 2)}".strip().title() for number in range(40))
    return system_picture(random_system(seed, 5, 4, names=names), SYSTEM).draw


def battle(state: BattleState) -> Drawing:
    return battle_picture(state, events=volleys(state), plans=plans(state)).draw


def standoff(ships: int) -> Drawing:
    state = facing(ships, ships)
    return standoff_picture(state, [state.fleets[OURS]], [state.fleets[THEIRS]]).draw


def result(ships: int) -> Drawing:
    state = facing(ships, ships)
    picture = result_picture(state, victory(state, losses=6))
    assert picture
    return picture.draw


def sheet() -> Drawing:
    state = facing(1, 1)
    return ship_picture(state, state.ships[FLAGSHIP], known=True).draw


def alphabets() -> bytes:
    return b"".join(Text(printable[:95], style, WHITE).mask.tobytes() for style in Style)


def milliseconds(draw: Drawing) -> float:
    """Processor time, which a busy machine disturbs less than the clock's."""
    start = time.thread_time()
    draw()
    return (time.thread_time() - start) * 1000


def report(name: str, draw: Drawing, repeats: int) -> None:
    first = milliseconds(draw)  # With nothing cached of this layout or these names.
    later = statistics.median(milliseconds(draw) for _ in range(repeats))
    print(f"{name:<36}{first:>10.0f}{later:>10.0f}{len(draw()) / 1000:>8.0f}")


def maps_a_second(drawings: list[Drawing]) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda draw: draw(), drawings))
    return len(drawings) / (time.perf_counter() - start)


def main() -> None:
    stills: dict[str, Drawing] = {
        "System, 5 places, 4 fleets": system_picture(cinder(), SYSTEM).draw,
        "System, 30 places, 12 fleets": system(30, 12),
        "System, 60 places, 300 fleets": system(60, 300),
        "Battle, 4 ships": battle(skirmish()),
        "Battle, 24 ships 40 VU apart": battle(lines_abreast(24, 40)),
        "Battle, 60 ships in a melee": battle(melee(2, 60, 40)),
        "Standoff, 3 ships a side": standoff(3),
        "Quick battle, 3 ships a side": result(3),
        "Quick battle, 100 ships a side": result(100),
        "Ship sheet": sheet(),
    }
    replays: dict[str, Drawing] = {
        "Replay, 6 ships, 10 frames": partial(draw_replay, recorded(1, 6, 10)),
        "Replay, 60 ships, 40 frames": partial(draw_replay, recorded(1, 60, 40)),
    }
    print(f"{'':<36}{'first ms':>10}{'later ms':>10}{'KB':>8}")
    print(f"{'Once a process: fonts and letters':<36}{milliseconds(alphabets):>10.0f}")
    campaigns = [small_campaign(seed) for seed in range(CAMPAIGNS)]
    first, later = (statistics.mean(map(milliseconds, campaigns)) for _ in range(2))
    print(f"{f'{CAMPAIGNS} small systems in turn':<36}{first:>10.0f}{later:>10.0f}")
    for name, draw in stills.items():
        report(name, draw, STILL_REPEATS)
    for name, draw in replays.items():
        report(name, draw, repeats=1)
    rate = maps_a_second(list(stills.values()) * STILL_REPEATS)
    print(f"\nAn even mix of the stills on {THREADS} threads: {rate:.0f} a second")


if __name__ == "__main__":
    main()
