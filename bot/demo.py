"""The real bot in a simulated Discord, served as a page on this machine."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot.app import create_bot

TICK = 5

WELCOME = """\
**Welcome to Jumpzone.** You are Ada, captain of Varro Flotilla. Type `/` below, and try:
1. `/travel destination: The Bones`, then **Fly on**. Something is waiting there.
2. **Fight** or **Evade**, with the odds in front of you, or **Fight on the map**.
3. `/supplies`, `/map`, `/log`, `/roll 4d6kh3`. Then set a course for Gallows, and land.
4. Switch viewer to Bram, who has Home Guard, or to the GM for `/map` with the secrets, \
`/gm undo` and `/gm reminders`.
`/help` has the rest. Nothing here is kept.
In this page, a menu under a map may need a click and then Enter to open."""


async def serve(port: int | None, say: Callable[[str], None]) -> None:
    with TemporaryDirectory(prefix="jumpzone-demo-") as folder:
        bot = create_bot(f"sqlite:///{Path(folder, 'demo.db')}")
        try:
            async with simcord.run(bot, settle_timeout=14) as env:
                await _catch_up(env)
                channel, viewers = await _set_table(env)
                async with env.preview(
                    channel, viewers=viewers, layout="channel", port=port
                ) as page:
                    await page.show(channel.last_message)
                    say(f"Open {page.url}\nCtrl+C stops the demo.")
                    clock = asyncio.create_task(run_clock(env, channel, page))
                    try:
                        await page.wait_closed()
                    finally:
                        clock.cancel()
        finally:
            await bot.store.close()


async def _set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("The Ashen Reach")
    channel = guild.create_text_channel("voyage")
    host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
    gm = guild.add_member(env.create_user("GM"), roles=[host])
    ada, bram = (guild.add_member(env.create_user(name)) for name in ("Ada", "Bram"))
    await gm.slash(channel, "campaign start", name="The Ashen Reach", example=True)
    await gm.slash(channel, "gm seat", member=ada, fleet="Varro Flotilla")
    await gm.slash(channel, "gm seat", member=bram, fleet="Home Guard")
    await gm.send(channel, WELCOME)
    return channel, [ada, bram, gm]


async def _catch_up(env: simcord.Env) -> None:
    await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))


async def run_clock(env: simcord.Env, channel: simcord.ChannelHandle, page: Preview) -> None:
    """Keep SimCord's clock level with the real one, and show what the bot posts unasked."""
    shown = _newest_unasked(channel)
    while True:
        await asyncio.sleep(TICK)
        with suppress(simcord.SetupError):  # Someone is in mid-action; the next tick makes up.
            await _catch_up(env)
            # Against the last refresh, since a timer can also fire between ticks.
            if (newest := _newest_unasked(channel)) != shown:
                await page.refresh()
                shown = newest


def _newest_unasked(channel: simcord.ChannelHandle) -> int:
    """The page redraws by itself after a command or a press, but not after anything else."""
    return max((each.id for each in channel.history() if not each.interaction_metadata), default=0)
