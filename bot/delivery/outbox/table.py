"""The posts that the whole table may see, in its channel and its encounters' threads."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.cards import reports
from bot.cards.card import Card, Line, Panel, Tone, pointer
from bot.delivery.channels import Stamp
from bot.delivery.outbox.poster import Poster
from bot.delivery.reply import Reply
from bot.delivery.threads import EncounterThreads, PostPart, in_threads
from bot.messages.compose import Message
from rules.service.outbox import Outbox
from rules.store.records import Post
from rules.threads import computed


class TablePosts:
    def __init__(self, poster: Poster, threads: EncounterThreads) -> None:
        self._poster, self._threads = poster, threads

    async def post_all(self, outbox: Outbox, reply: Reply | None, is_play: bool) -> None:
        split = [(post, await self._threads.split(outbox, post)) for post in outbox.posts]
        # Only the newest card in each channel says what can be done next.
        newest = {part.channel: post for post, parts in split for part in parts if part.events}
        for post, (common, *threaded) in split:
            stamp = Stamp(outbox.view.campaign, post.number, is_play=is_play)
            news = [part for part in threaded if part.is_news]
            for part in threaded:
                is_newest = newest[part.channel] is post
                if not await self._post_in_thread(outbox, post, part, stamp, reply, is_newest):
                    common = common._replace(events=[*common.events, *part.events])
                    news = [other for other in news if other is not part]
            if common.events:
                view = outbox.view.leaving_out(in_threads(outbox))
                is_newest = newest.get(common.channel, post) is post
                message = await self._poster.message(
                    view, post, common.events, _pointers(outbox, news), with_prompts=is_newest
                )
            elif news:
                headline = computed(partial(_headline, outbox, post, news))
                message = await self._poster.compose(headline, stamp.campaign)
            if common.events or news:
                await self._post_in_common(outbox, common.channel, message, stamp, reply)
            await self._poster.mark_posted(outbox, post)

    async def _post_in_thread(
        self,
        outbox: Outbox,
        post: Post,
        part: PostPart,
        stamp: Stamp,
        reply: Reply | None,
        is_newest: bool,
    ) -> bool:
        message = await self._poster.message(outbox.view, post, part.events, with_prompts=is_newest)
        try:
            await self._poster.live.show(
                part.channel, message, stamp._replace(part=f"e{part.encounter}"), reply
            )
        except (discord.NotFound, discord.Forbidden):
            await self._threads.forget(outbox, part.channel)
            return False
        if is_newest and part.encounter not in outbox.view.state.encounters:
            await self._threads.close(part.channel)
        return True

    async def _post_in_common(
        self, outbox: Outbox, channel: int, message: Message, stamp: Stamp, reply: Reply | None
    ) -> None:
        try:
            await self._poster.live.show(channel, message, stamp, reply)
        except (discord.NotFound, discord.Forbidden):  # A thread may be gone or locked.
            if channel == outbox.home.channel:
                raise
            await self._poster.live.show(outbox.home.channel, message, stamp, reply)


def _pointers(outbox: Outbox, news: Sequence[PostPart]) -> list[Line]:
    still_open = outbox.view.state.encounters
    return [
        pointer("Play it in" if part.encounter in still_open else "Read it in", part.channel)
        for part in news
    ]


def _headline(outbox: Outbox, post: Post, news: Sequence[PostPart]) -> Card:
    """What the common channel gets of a post that is all in threads."""
    state, title = outbox.view.state, reports.story_of(outbox.view, news[0].events).title
    footer = f"{state.header.name} · week {state.week} · post {post.number}"
    return Card([Panel(title, _pointers(outbox, news), Tone.QUIET)], footer=footer)
