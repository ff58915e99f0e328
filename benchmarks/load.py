"""How fast the real bot answers 1,000 campaigns at once, and what it does when pushed further.

Run with `uv run python -m benchmarks.load [inputs a second]`, on Linux. It takes two minutes.
"""

import asyncio
import gc
import os
import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.loopback.fake_discord import DEADLINE
from benchmarks.loopback.harness import Harness, running, wait_at
from benchmarks.loopback.records import Exchange
from benchmarks.loopback.seeding import FLEET, Table, prepare, seed
from benchmarks.loopback.traffic import Input, Traffic, steadily
from rules.service.actions.base import Order
from rules.service.actions.gm.edits.forces import AddFleet, AddShip

CAMPAIGNS = 1000
RATE = int(sys.argv[1]) if sys.argv[1:] else 400
FLOOD_RATE, HUGE_RATE, EXTRA_MAP_RATE = 100, 4, 150
HUGE_FLEETS, HUGE_SHIPS_A_FLEET = 50, 20
_COLUMNS = ("sent", "p50 ms", "p99 ms", "max ms", "missed", "maps %", "MB", "+MB", "CPU %", "load")


def _armada() -> list[Order]:
    orders: list[Order] = []
    for name in (f"Squadron {number}" for number in range(HUGE_FLEETS)):
        orders += [
            AddFleet(faction="House Varro", at="Halcyon", name=name),
            AddShip(fleet=name, name=f"{name} hull", number=HUGE_SHIPS_A_FLEET),
        ]
    return orders


def _print_row(name: str, *cells: str) -> None:
    print(f"{name:<38}" + "".join(f"{cell:>8}" for cell in cells), flush=True)


async def phase(
    harness: Harness,
    traffic: Traffic,
    name: str,
    seconds: int,
    beside: tuple[Input, int] | None = None,
) -> None:
    """The figures are for the ordinary traffic, whatever goes on beside it."""
    traffic.maps.clear()
    gc.collect()
    started, used = time.monotonic(), harness.bot.processor_seconds()
    streams = [(traffic.send, RATE), *([beside] if beside else [])]
    sent, *_ = await asyncio.gather(*(steadily(*stream, seconds) for stream in streams))
    busy = (harness.bot.processor_seconds() - used) / (time.monotonic() - started)
    await asyncio.sleep(DEADLINE)
    pictures = sum(exchange.has_picture for exchange in traffic.maps)
    _print_row(
        name,
        str(len(sent)),
        *(f"{wait_at(percentile, sent):.0f}" for percentile in (50, 99, 100)),
        str(sum(exchange.wait is None for exchange in sent)),
        f"{100 * pictures / len(traffic.maps):.1f}",
        f"{harness.bot.megabytes():.0f}",
        f"{harness.bot.helpers_megabytes():.0f}",
        f"{100 * busy:.0f}",
        f"{os.getloadavg()[0]:.1f}",
    )


async def measure(harness: Harness, tables: list[Table], huge: Table) -> None:
    discord, rng = harness.discord, random.Random(1)
    traffic = Traffic(discord, tables)

    async def flood() -> Exchange:
        return await discord.slash(huge.captain, "map")

    async def play_huge() -> Exchange:
        member = rng.choice((huge.gm, huge.captain))
        command, options = rng.choice(
            [("map", {}), ("status", {}), ("supplies", {}), ("wait", {"weeks": 1, "fleet": FLEET})]
        )
        return await discord.slash(member, command, **options)

    async def extra_map() -> Exchange:
        traffic.maps.append(sent := await discord.slash(rng.choice(tables).gm, "map"))
        return sent

    ships = HUGE_FLEETS * HUGE_SHIPS_A_FLEET
    _print_row(f"{CAMPAIGNS:,} campaigns, {RATE} inputs a second", *_COLUMNS)
    await phase(harness, traffic, "Just started", 15)
    await phase(harness, traffic, "The next minute", 60)
    await phase(
        harness, traffic, f"Beside a busy {ships:,}-ship campaign", 10, (play_huge, HUGE_RATE)
    )
    await phase(
        harness, traffic, f"Beside one user's {FLOOD_RATE} maps a second", 10, (flood, FLOOD_RATE)
    )
    await phase(
        harness,
        traffic,
        f"With {EXTRA_MAP_RATE} more maps a second",
        10,
        (extra_map, EXTRA_MAP_RATE),
    )
    print(
        f"\nPeak memory {harness.bot.megabytes(peak=True):.0f} MB. "
        f"Requests over a rate limit: {discord.rejections[429]}. "
        f"Errors logged: {harness.log.count(' ERROR ')}."
    )


async def run(folder: Path) -> None:
    *tables, huge = await seed(folder, CAMPAIGNS + 1)
    await prepare(folder, huge, _armada())
    async with running(folder, [*tables, huge], is_forked=False) as harness:
        await measure(harness, tables, huge)


def main() -> None:
    gc.disable()  # This process's own pauses, of up to 200 ms, would count against the bot.
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder)))


if __name__ == "__main__":
    main()
