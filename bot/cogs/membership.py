"""Following which servers the bot is in, so that the data of those it has left is deleted."""

import asyncio
import logging

import discord
from discord.ext import commands

from bot.interactions.dispatcher import Dispatcher
from rules.service.timed import retention

log = logging.getLogger(__name__)

RETRY_AFTER = 600
# Rechecking the wall clock this often survives a suspended or corrected one.
LONGEST_SLEEP = 24 * 3600


class Membership(commands.Cog):
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self._client, self._referee, self._timers = client, dispatcher.referee, dispatcher.timers
        self._is_connected = False
        self._one_at_a_time = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None

    async def cog_unload(self) -> None:
        self._is_connected = False
        async with self._one_at_a_time:  # Let a review finish before the store closes.
            self._set_alarm(None)

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_resumed")
    async def on_connected(self) -> None:
        self._is_connected = True
        await self.review()

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        """Nothing is deleted while a server that invited the bot again would go unheard."""
        self._is_connected = False

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server can come back this way too, but most that say this never left."""
        if guild.id in self._referee.sessions.resting:
            await self.review()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_review_due")
    async def review(self, _guild: discord.Guild | None = None) -> None:
        async with self._one_at_a_time:
            if not self._is_connected:
                return
            try:
                for campaign in await retention.reconcile(self._referee, self._is_member):
                    self._timers.wake_by(campaign, self._now())
                due = await retention.sweep(self._referee)
            except Exception:
                log.exception("The list of servers could not be brought up to date")
                due = self._now() + RETRY_AFTER
            self._set_alarm(due)

    def _is_member(self, guild: int) -> bool:
        """A server in an outage stays in the cache, marked unavailable."""
        return self._client.get_guild(guild) is not None

    def _now(self) -> float:
        return self._referee.now().timestamp()

    def _set_alarm(self, due: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if due is not None:
            delay = min(due - self._now(), LONGEST_SLEEP)
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(delay, self._client.dispatch, "review_due")
