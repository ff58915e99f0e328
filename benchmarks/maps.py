"""How long each picture takes to draw, and how large it is.

Run with `uv run python -m benchmarks.maps`.
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.maps.battle import draw_battle
from bot.maps.replay import draw_replay
from bot.maps.system import draw_system
from tests.maps.battles import lines_abreast, melee, recorded, skirmish
from tests.maps.systems import SYSTEM, cinder, random_system

Drawing = Callable[[], bytes]

STILL_REPEATS = 15
THREADS = 2


def system(places: int, fleets: int) -> Drawing:
    return partial(draw_system, random_system(1, places, fleets, matrix=True), SYSTEM)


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
        "System, 5 places, 4 fleets": partial(draw_system, cinder(), SYSTEM),
        "System, 30 places, 12 fleets": system(30, 12),
        "System, 60 places, 300 fleets": system(60, 300),
        "Battle, 4 ships": partial(draw_battle, skirmish()),
        "Battle, 24 ships 40 VU apart": partial(draw_battle, lines_abreast(24, 40)),
        "Battle, 60 ships in a melee": partial(draw_battle, melee(2, 60, 40)),
    }
    replays: dict[str, Drawing] = {
        "Replay, 6 ships, 10 frames": partial(draw_replay, recorded(1, 6, 10)),
        "Replay, 60 ships, 40 frames": partial(draw_replay, recorded(1, 60, 40)),
    }
    print(f"{'':<36}{'first ms':>10}{'later ms':>10}{'KB':>8}")
    report("System, 2 places, loading the fonts", system(2, 1), STILL_REPEATS)
    for name, draw in stills.items():
        report(name, draw, STILL_REPEATS)
    for name, draw in replays.items():
        report(name, draw, repeats=1)
    rate = maps_a_second(list(stills.values()) * STILL_REPEATS)
    print(f"\nAn even mix of the stills on {THREADS} threads: {rate:.0f} a second")


if __name__ == "__main__":
    main()
