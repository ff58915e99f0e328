"""A saved week of travel through the service, against a bare durable insert.

Run with `uv run python -m benchmarks.saving`. The cases take turns, so that other load on the
machine falls on them all alike.
"""

import asyncio
import random
import statistics
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import aiosqlite
import yaml

from rules.service import lifecycle
from rules.service.actions.gm.seats import Seat
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.player.travel import Travel
from rules.service.actions.player.weeks import Fly
from rules.service.caller import Caller
from rules.service.referee import Referee
from rules.store.store import Store

ROUNDS, TURNS = 40, 15
FLEETS, SHIPS = 6, 30
GM = Caller(user=1, guild=1, channel=1, manages_channels=True)
CAPTAIN = Caller(user=2, guild=1, channel=1)

Trial = Callable[[], Awaitable[float]]

_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {:d}) "
# Copies of the newest entry, numbered below the first so that play goes on from where it was.
LONG_JOURNAL = _NUMBERS.format(100_000) + (
    "INSERT INTO journal SELECT campaign, -i, format, entry, previous, NULL, NULL"
    " FROM n, (SELECT * FROM journal ORDER BY version DESC LIMIT 1);"
)
NEIGHBOURS = _NUMBERS.format(10_000) + (
    "INSERT INTO campaigns (id, guild, channel, ended, wake_at)"
    " SELECT 1 + i, 1 + i, 1 + i, ended, wake_at FROM n, campaigns WHERE id = 1;"
    "INSERT INTO state SELECT c.id, kind, s.id, data FROM campaigns c, state s"
    " WHERE c.id > 1 AND s.campaign = 1;"
    "INSERT INTO journal SELECT c.id, version, format, entry, previous, NULL, NULL"
    " FROM campaigns c, journal WHERE c.id > 1 AND campaign = 1;"
)


def campaign_file(ships: int) -> bytes:
    """Five ships on a long voyage, and the rest in five NPC fleets that lie at worlds."""
    own = SHIPS // FLEETS
    sizes = [own] + [(ships - own) // (FLEETS - 1)] * (FLEETS - 1)
    fleets = [
        {
            "name": f"Fleet {number}",
            "faction": "Maw" if number else "Varro",
            "at": f"World {number}",
            "ships": [
                {"name": f"Ship {number}-{ship}", "sheet": {"class": "frigate"}}
                | ({} if number else {"stores": 100})
                for ship in range(size)
            ],
        }
        for number, size in enumerate(sizes)
    ]
    # No voyage ends before the benchmark does.
    stops = ["World 0", *(f"Waypoint {number}" for number in range(4)), "Journey's End"]
    places = {*stops, *(fleet["at"] for fleet in fleets)}
    system = {
        "name": "Cinder",
        "places": [{"name": name} for name in sorted(places)],
        "distances": [[stops[leg], stops[leg + 1], 200] for leg in range(len(stops) - 1)],
    }
    factions = [{"name": "Varro", "player": True}, {"name": "Maw", "hostile": ["Varro"]}]
    tree = {"name": "Bench", "factions": factions, "systems": [system], "fleets": fleets}
    return yaml.safe_dump(tree).encode()


@asynccontextmanager
async def bare_insert(path: Path) -> AsyncIterator[Trial]:
    async with aiosqlite.connect(path) as database:
        await database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE log (id INTEGER PRIMARY KEY, text TEXT)"
        )

        async def trial() -> float:
            start = time.perf_counter()
            await database.execute("INSERT INTO log (text) VALUES (?)", ("A week passes",))
            await database.commit()
            return time.perf_counter() - start

        yield trial


@asynccontextmanager
async def saved_week(path: Path, *, ships: int = SHIPS, padding: str = "") -> AsyncIterator[Trial]:
    store = Store(f"sqlite:///{path}")
    await store.open()
    referee = Referee(store, random.Random(0), lambda: datetime.now(UTC))
    campaign = (await lifecycle.start(referee, GM, "Bench")).view.campaign
    await referee.act(GM, ImportFile(data=campaign_file(ships), filename="bench.yaml"))
    await referee.act(GM, Seat(user=CAPTAIN.user, fleet="Fleet 0"))
    await referee.act(CAPTAIN, Travel(destination="Journey's End", weeks=1))
    async with aiosqlite.connect(path) as database:
        await database.executescript(f"{padding} PRAGMA wal_checkpoint(TRUNCATE);")

    async def trial() -> float:
        outbox = await referee.outbox(campaign)
        for post in outbox.posts:
            await referee.sessions.mark_posted(campaign, post.number)
        order = Fly(week=outbox.view.state.week, weeks=1)
        start = time.perf_counter()
        await referee.act(CAPTAIN, order)
        return time.perf_counter() - start

    try:
        yield trial
    finally:
        await store.close()


async def measure(folder: Path) -> None:
    bare, plain = "bare insert and commit", f"a week of travel, {SHIPS} ships"
    # Each case, with its baseline and the most that it may cost beside that.
    cases = {
        bare: (bare_insert(folder / "bare.db"), bare, 1),
        plain: (saved_week(folder / "plain.db"), bare, 5),
        "100,000 journal entries": (saved_week(folder / "a.db", padding=LONG_JOURNAL), plain, 1.2),
        "10,000 other campaigns": (saved_week(folder / "b.db", padding=NEIGHBOURS), plain, 1.2),
        f"{10 * SHIPS} ships": (saved_week(folder / "c.db", ships=10 * SHIPS), plain, 2),
    }
    seconds: dict[str, list[float]] = {name: [] for name in cases}
    async with AsyncExitStack() as stack:
        trials = {name: await stack.enter_async_context(case[0]) for name, case in cases.items()}
        for _ in range(ROUNDS):
            for name, trial in trials.items():
                seconds[name] += [await trial() for _ in range(TURNS)]
    medians = {name: statistics.median(times) for name, times in seconds.items()}
    print(f"{'case':<30}{'median ms':>10}{'ratio':>8}{'target':>8}  against")
    for name, (_, baseline, target) in cases.items():
        ratio = medians[name] / medians[baseline]
        comparison = f"{ratio:>7.2f}x{target:>7}x  {baseline}" if name != baseline else ""
        print(f"{name:<30}{1000 * medians[name]:>10.3f}{comparison}")


def main() -> None:
    # Not in the system's temporary folder, which may be in memory, where a commit is free.
    with TemporaryDirectory(prefix=".saving-", dir=Path.cwd()) as folder:
        asyncio.run(measure(Path(folder)))


if __name__ == "__main__":
    main()
