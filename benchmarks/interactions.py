"""Every command, button and autocomplete through SimCord, on a small and a 1,000-ship campaign.

Run with `uv run python -m benchmarks.interactions [repeats]`. A time runs from the input until
the bot has nothing left to do, so it includes the map, the post and SimCord's own work. After each
input the campaign is put back as it was.
"""

import asyncio
import random
import statistics
import sys
import time
from collections import defaultdict
from heapq import nlargest
from importlib.resources import files
from tempfile import TemporaryDirectory

import discord
import simcord
import yaml

from benchmarks.script import SCENES, SHEET
from bot.app import create_bot
from bot.hosting import tuning
from rules.service.caller import Caller
from rules.service.journal.undoing import UndoSteps

REPEATS = int(sys.argv[1]) if sys.argv[1:] else 3
SLOWEST_SHOWN = 8
TICK = 0.002


def campaign_file(ships: int) -> bytes:
    """The example, grown to so many ships: a fifth the players', the rest NPCs' in fleets of 10."""
    file = yaml.safe_load(files("rules.files").joinpath("example.yaml").read_text("utf-8"))
    for number in range(ships // 10):
        faction, at = ("Red Maw", "Wick") if number % 5 else ("House Varro", "Old Tallow")
        hulls = [{"name": f"Hull {number}-{n}", "stores": 9, "sheet": {}} for n in range(10)]
        file["fleets"].append(
            {"name": f"Squadron {number}", "faction": faction, "at": at, "ships": hulls}
        )
    return yaml.safe_dump(file).encode()


class Session:
    def __init__(self, env: simcord.Env, file: bytes) -> None:
        self.env, self.file, self.guild = env, file, env.create_guild()
        self.channel, self.spare = (self.guild.create_text_channel(name) for name in ("a", "b"))
        host = self.guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
        self.people = {
            name: self.guild.add_member(env.create_user(name), roles=[host])
            for name in ("gm", "ada", "bram")
        }
        self.times: dict[str, list[float]] = defaultdict(list)
        self.stalls: dict[str, float] = defaultdict(float)
        self.refused: set[str] = set()

    async def timed(self, name: str, send) -> simcord.InteractionResult:
        async def watch() -> None:
            # The loop's own CPU time between ticks, so that other load on the machine is left out.
            while True:
                before = time.thread_time()
                await asyncio.sleep(TICK)
                self.stalls[name] = max(self.stalls[name], time.thread_time() - before)

        watcher = asyncio.create_task(watch())
        await asyncio.sleep(0)
        start = time.perf_counter()
        result = await send
        self.times[name].append(time.perf_counter() - start)
        await asyncio.sleep(TICK)
        watcher.cancel()
        shown = result.response.embeds if getattr(result, "response", None) else []
        if shown and not (shown[0].title or result.response.content):
            self.refused.add(f"{name}: {shown[0].description}")
        return result

    async def slash(self, who: str, command: str, options: dict) -> None:
        uploads = {"CAMPAIGN": ("c.yaml", self.file), "SHEET": ("s.txt", SHEET)}
        given = {key: (self.people | uploads).get(each, each) for key, each in options.items()}
        channel = self.spare if given.pop("elsewhere", False) else self.channel
        person = self.people[who]
        shown = (await self.timed(f"/{command}", person.slash(channel, command, **given))).response
        rows = shown.components if shown else ()
        if any(item.get("label") == "Confirm" for row in rows for item in row["components"]):
            await self.timed("Confirm", person.click(shown, label="Confirm"))

    async def put_back(self, top: int | None = None) -> int | None:
        referee = self.env.bot.dispatcher.referee
        gm = Caller(user=self.people["gm"].id, guild=self.guild.id, channel=self.channel.id)
        while (now := (await referee.view(gm)).state.bookkeeping.undo) != top and top is not None:
            receipt = await referee.act(gm, UndoSteps(sure_of=now))
            await self.env.bot.dispatcher.outbox_sender.deliver(receipt.view.campaign)
        return now

    async def press(self, label: str) -> None:
        ada = self.people["ada"]
        await ada.click((await ada.slash(self.channel, "status")).response, label=label)

    async def press_each_control(self, top: int | None) -> None:
        ada = self.people["ada"]
        rows = (await ada.slash(self.channel, "status")).response.components
        for control in [item for row in rows for item in row["components"]] * REPEATS:
            card, key = (await ada.slash(self.channel, "status")).response, control["custom_id"]
            if "options" in control:
                choice = [control["options"][0]["value"]]
                await self.timed(control["placeholder"], ada.select(card, choice, custom_id=key))
            else:
                await self.timed(control["label"], ada.click(card, label=control["label"]))
            await self.put_back(top)

    async def complete_each_option(self) -> None:
        for command in self.env.bot.tree.walk_commands():
            for option in (
                each for each in getattr(command, "parameters", ()) if each.autocomplete
            ):
                who = self.people["gm" if command.qualified_name.startswith("gm") else "ada"]
                typing = who.autocomplete(
                    self.channel, command.qualified_name, option.display_name, "a"
                )
                await self.timed("autocomplete", typing)

    async def play(self) -> None:
        await self.slash("gm", "campaign start", {"name": "Bench"})
        await self.slash("gm", "gm import", {"file": "CAMPAIGN"})
        await self.slash("gm", "gm seat", {"member": "ada", "fleet": "Varro Flotilla"})
        beginning = await self.put_back()
        for setup, trials in SCENES:
            for step in setup:
                await (self.press(step) if isinstance(step, str) else self.slash(*step))
            top = await self.put_back()
            await self.press_each_control(top)
            for trial in trials * REPEATS:
                for step in trial if isinstance(trial, list) else [trial]:
                    await self.slash(*step)
                await self.put_back(top)
            if trials:
                await self.complete_each_option()
            await self.put_back(beginning)


async def measure(ships: int) -> Session:
    with TemporaryDirectory() as folder:
        bot = create_bot(f"sqlite:///{folder}/bench.db", rng=random.Random(1))
        async with simcord.run(bot, settle_timeout=14) as env:
            tuning.favour_the_event_loop()
            session = Session(env, campaign_file(ships))
            await session.play()
            leaves = (each for each in bot.tree.walk_commands() if hasattr(each, "parameters"))
            missed = {f"/{each.qualified_name}" for each in leaves} - session.times.keys()
            assert not missed, missed
            assert not session.refused, session.refused
        await bot.store.close()
    return session


def figures(times: list[float], stall: float) -> str:
    worst = statistics.quantiles(times, n=100, method="inclusive")[-1] if times[1:] else times[0]
    return " | ".join(f"{1000 * each:.0f}" for each in (statistics.median(times), worst, stall))


def main() -> None:
    sessions = [asyncio.run(measure(ships)) for ships in (0, 1000)]
    print("| Input | Small: median ms | p99 | stall | 1,000 ships: median ms | p99 | stall |")
    print("|---|---|---|---|---|---|---|")
    small, large = sessions
    names = small.times.keys() & large.times.keys()
    for name in nlargest(SLOWEST_SHOWN, names, key=lambda n: statistics.median(large.times[n])):
        print(
            f"| `{name}` | {' | '.join(figures(s.times[name], s.stalls[name]) for s in sessions)} |"
        )
    overall = (
        figures([t for each in s.times.values() for t in each], max(s.stalls.values()))
        for s in sessions
    )
    print(f"| All | {' | '.join(overall)} |")


if __name__ == "__main__":
    main()
