"""What crowded and far-flung campaigns cost, and how long they keep the event loop from others.

Run with `uv run python -m benchmarks.crowds [words of a case's name]`. Each case is played through
SimCord at a tenth of its size and then in full. A cost is the process's CPU time. A stall is the
most CPU time that the process used between two ticks of the loop, so it counts a thread that
holds on to the interpreter, and leaves out most other load on the machine. Requests to Discord are
counted and not paced, since SimCord spins while it waits. The real bot makes 42 a second.
"""

import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import discord
import simcord
from discord.ext import commands

from benchmarks import shapes
from bot.app import create_bot
from bot.delivery.outbox import sender
from bot.delivery.rate_limiter import RateLimiter
from bot.hosting import tuning
from rules.errors import Refusal
from rules.files.campaign.checking import check
from rules.service.caller import Caller

TICK = 0.002


class Unpaced(RateLimiter):
    requests = 0

    def request(self, *, is_play: bool) -> AbstractAsyncContextManager[None]:
        Unpaced.requests += 1
        return nullcontext()


def unpaced_bot(folder: str) -> commands.Bot:
    with patch.object(sender, "RateLimiter", Unpaced):
        return create_bot(f"sqlite:///{folder}/bench.db", rng=random.Random(1))


class Players:
    def __init__(self, env: simcord.Env) -> None:
        self._referee, self._guild = env.bot.dispatcher.referee, env.create_guild()
        self._channel = self._guild.create_text_channel("play")
        host = self._guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        self.gm = self._guild.add_member(env.create_user("gm"), roles=[host])
        self.captain = self._guild.add_member(env.create_user("ada"))
        self.file: shapes.File = ("", b"")
        self._rivals: list[simcord.MemberActor] = []
        self._env = env

    async def seat_rivals(self, number: int) -> None:
        """Each house gets a player and a private thread, and all but one are ready for a week."""
        for house in range(number):
            self._rivals.append(rival := self._guild.add_member(self._env.create_user(f"p{house}")))
            await self.gm.slash(self._channel, "gm seat", member=rival, fleet=f"House {house} 0")
            await self.gm.slash(self._channel, "story home", faction=f"House {house}")
        for rival in self._rivals[1:]:
            await rival.slash(self._channel, "wait", weeks=1)

    async def play(self, step: str) -> None:
        command, options = STEPS.get(step, (step, {}))
        if step == "autocomplete":
            await self.captain.autocomplete(self._channel, "battle", "target", "a")
        elif step == "the last wait":
            await self._rivals[0].slash(self._channel, "wait", weeks=1)
        elif step == "reminder":
            referee, campaign = self._referee, await self._campaign()
            due = (await referee.sessions.peek(campaign)).state.bookkeeping.reminder_due
            now, referee.now = referee.now, lambda: due
            await referee.tick(campaign)
            referee.now = now
        else:
            if step == "load":
                self._referee.sessions.forget(await self._campaign())
            who = self.gm if command.startswith(("gm", "campaign")) else self.captain
            options = {"file": self.file} if step == "import" else options
            shown = (await who.slash(self._channel, command, **options)).response
            assert not (shown and shown.embeds) or shown.embeds[0].title, shown.embeds[
                0
            ].description

    async def _campaign(self) -> int:
        caller = Caller(user=self.gm.id, guild=self._guild.id, channel=self._channel.id)
        return await self._referee.campaign_at(caller)


# Any other step is a command with no options.
STEPS = {
    "start": ("campaign start", {"name": "Crowd"}),
    "import": ("gm import", {}),
    "load": ("status", {}),
    "wait": ("wait", {"weeks": 1, "fleet": shapes.FLAGSHIP}),
    "a week": ("gm advance", {"weeks": 1}),
    "a year": ("gm advance", {"weeks": 52}),
    "battle": ("battle", {"target": "Maw 0", "fleet": "Varro 0"}),
    "odds": ("odds", {"destination": "Stop 4"}),
    "fleet show": ("fleet show", {"fleet": shapes.FLAGSHIP}),
}


class Case(NamedTuple):
    name: str
    shape: Callable[[int, int], shapes.File]
    size: int
    steps: tuple[str, ...]


CASES = (
    Case("NPC fleets on one leg", shapes.hunters_on_a_leg, 990, ("wait",)),
    Case(
        "enemies at one place",
        shapes.enemies_at_a_place,
        990,
        ("status", "load", "autocomplete", "map", "reminder", "battle"),
    ),
    Case("places 200 weeks apart", shapes.far_places, 50, ("status", "odds")),
    Case("NPC fleets under way", shapes.npcs_under_way, 990, ("a year", "log")),
    Case("fleets arriving", shapes.arrivals, 990, ("status", "wait", "log")),
    Case("fleets in standoffs", shapes.encounters_on_a_leg, 990, ("a week", "status")),
    Case("rival factions", shapes.rival_factions, 90, ("status", "a week", "reminder")),
    Case("players with homes", shapes.wargame, 40, ("wait", "the last wait", "status", "reminder")),
    Case("wrecks", shapes.wrecks, 2900, ("status", "wait")),
    Case("full holds", shapes.full_holds, 300, ("fleet show", "supplies", "wait")),
    Case("lines of log", shapes.long_log, 100_000, ("import", "log")),
)


class Timing(NamedTuple):
    cost: float
    stall: float
    requests: int


async def timed(work: Awaitable[None]) -> Timing:
    stall, Unpaced.requests = 0.0, 0

    async def watch() -> None:
        nonlocal stall
        while True:
            before = time.process_time()
            await asyncio.sleep(TICK)
            stall = max(stall, time.process_time() - before)

    watcher, start = asyncio.create_task(watch()), time.process_time()
    await asyncio.sleep(0)
    await work
    cost = time.process_time() - start
    await asyncio.sleep(2 * TICK)
    watcher.cancel()
    return Timing(cost, stall, Unpaced.requests)


async def set_up(env: simcord.Env, case: Case, size: int) -> Players:
    table = Players(env)
    table.file = case.shape(size, table.captain.id)
    for step in ("start", "import"):
        if step not in case.steps:
            await table.play(step)
    if case.shape is shapes.wargame:
        await table.seat_rivals(size)
    return table


async def play(env: simcord.Env, case: Case, size: int) -> list[Timing]:
    table = await set_up(env, case, size)
    return [await timed(table.play(step)) for step in case.steps]


async def measure(cases: list[Case]) -> None:
    print("| Campaign | Input | A tenth: ms | Whole: ms | Growth | Longest stall: ms | Requests |")
    print("|---|---|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        bot = unpaced_bot(folder)
        async with simcord.run(bot, settle_timeout=300) as env:
            tuning.favour_the_event_loop()
            for case in cases:
                await play(env, case, max(case.size // 100, 6))  # Imports and caches warm up.
                tenth, whole = [await play(env, case, n) for n in (case.size // 10, case.size)]
                for step, small, (cost, stall, requests) in zip(
                    case.steps, tenth, whole, strict=True
                ):
                    print(
                        f"| {case.size:,} {case.name} | {step} | {1000 * small.cost:,.0f} "
                        f"| {1000 * cost:,.0f} | {cost / small.cost:.1f} | {1000 * stall:.0f} "
                        f"| {requests:,} |",
                        flush=True,
                    )
        await bot.store.close()


def refuse_too_many_ships() -> None:
    text, start = shapes.too_many_ships(190_000), time.process_time()
    try:
        check(text, "armada.yaml")
    except Refusal as refusal:
        print(f"190,000 ships are refused in {time.process_time() - start:.2f} s: {refusal}\n")


def main() -> None:
    refuse_too_many_ships()
    words = sys.argv[1:] or [""]
    asyncio.run(measure([case for case in CASES if any(word in case.name for word in words)]))


if __name__ == "__main__":
    main()
