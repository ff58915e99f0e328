"""Making one post into a message, and recording that it went out."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.cards import reports
from bot.cards.battle import posts
from bot.cards.card import Card, Line, notice
from bot.delivery.channels import Stamp, placeholder
from bot.delivery.live import LiveMessages
from bot.messages.compose import Drawn, Message, compose
from bot.messages.rendering import RenderPool
from rules.events.base import Event
from rules.service.outbox import Outbox
from rules.service.reader import Reader
from rules.service.referee import Referee
from rules.service.view import View
from rules.store.records import Post

log = logging.getLogger(__name__)


class Poster:
    def __init__(self, referee: Referee, render_pool: RenderPool, live: LiveMessages) -> None:
        self._referee, self._render_pool, self.live = referee, render_pool, live

    async def post(self, channel: int, card: Card, stamp: Stamp) -> None:
        """A card that is in no outbox."""
        await self.live.show(channel, await self.compose(card, stamp.campaign), stamp, None)

    async def mark_posted(self, outbox: Outbox, post: Post) -> None:
        campaign = outbox.view.campaign
        try:
            await self._referee.sessions.mark_posted(campaign, post.number, outbox.faction)
        except Exception:  # It is posted, and the worst that can follow is a repeat.
            log.exception("Post %d of campaign %d is not marked as posted", post.number, campaign)

    async def message(
        self,
        view: View,
        post: Post,
        events: Sequence[Event],
        extra: Sequence[Line] = (),
        *,
        with_prompts: bool,
    ) -> Message:
        """Something must go out, or this post would block every one behind it."""
        post = replace(post, entry=replace(post.entry, events=tuple(events)))

        async def draw(*, is_bare: bool) -> Card:
            if is_bare:
                card = reports.public_card(view, post, with_prompts=False)
            else:
                reader = Reader(self._referee, view)
                card = await posts.public_card(view, reader, post, with_prompts=with_prompts)
            card.panels[0].lines += extra
            return card

        for is_bare in (False, True):
            try:
                return await self.compose(draw(is_bare=is_bare), view.campaign)
            except Exception:
                log.exception("Post %d of campaign %d cannot be built", post.number, view.campaign)
        return await self.compose(notice("", placeholder(post.number)), view.campaign)

    async def compose(self, card: Drawn, campaign: int) -> Message:
        return await compose(card, campaign, self._render_pool)
