"""Posting each campaign's outbox: at least once, and in order."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.boards import Boards
from bot.cards import reports
from bot.messages import Message, compose
from bot.painter import Painter
from bot.reply import UNREACHABLE, Reply
from rules.service.referee import Outbox, Referee
from rules.store.records import Post

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, referee: Referee, painter: Painter) -> None:
        self._client, self._referee, self._painter = client, referee, painter
        self.boards = Boards(client)
        self._rounds: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def deliver(self, campaign: int, reply: Reply | None = None) -> bool:
        """Post what is waiting, through `reply` where it can. False if some of it still waits."""
        async with self._rounds.setdefault(campaign, asyncio.Lock()):
            outbox = await self._referee.outbox(campaign)
            for post in outbox.posts:
                message = await self._compose(outbox, post)
                try:
                    channel, sent = await self._send(outbox, post, message, reply)
                except UNREACHABLE as error:
                    log.warning("Post %d of campaign %d waits: %s", post.number, campaign, error)
                    return False
                await self._referee.mark_posted(campaign, post.number)
                await self.boards.posted(campaign, channel, sent, message)
        return True

    async def _compose(self, outbox: Outbox, post: Post) -> Message:
        view, is_newest = outbox.view, post is outbox.posts[-1]
        try:
            card = reports.public_card(view, post, with_prompts=is_newest)
        except Exception:
            # The result must still go out, or it would block every post behind it.
            log.exception("The prompts of campaign %d could not be built", view.campaign)
            card = reports.public_card(view, post, with_prompts=False)
        return await compose(card, view.campaign, self._painter)

    async def _send(
        self, outbox: Outbox, post: Post, message: Message, reply: Reply | None
    ) -> tuple[int, int]:
        """Give the channel that it went to, and its id there."""
        # An interaction needs no permission and has no rate limit, so it is tried first.
        with suppress(discord.HTTPException):
            if reply and (sent := await reply.send(message, private=False)):
                return reply.interaction.channel_id or outbox.home.channel, sent
        nonce = f"{outbox.view.campaign}-{post.number}"
        with suppress(discord.NotFound, discord.Forbidden):  # A thread may be gone or locked.
            if post.channel:
                return await self._post(post.channel, message, nonce)
        return await self._post(outbox.home.channel, message, nonce)

    async def _post(self, channel: int, message: Message, nonce: str) -> tuple[int, int]:
        # Not from the cache, which lacks archived threads. Posting reopens them.
        target = self._client.get_partial_messageable(channel)
        return channel, (await target.send(**message.arguments(), nonce=nonce)).id
