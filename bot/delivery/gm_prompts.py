"""Bringing new prompts to each GM, where no player can see that there are any."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.cards.gm.rulings import prompts_card
from bot.cards.layout.fitting import drawn_from
from bot.delivery.access import Access
from bot.delivery.errors import UNREACHABLE
from bot.delivery.reply import Reply
from bot.messages.compose import Message, compose
from bot.messages.rendering import RenderPool
from rules.campaign.rulings.prompts import open_prompts
from rules.campaign.visibility import Viewer
from rules.service.caller import Caller
from rules.service.sessions import Sessions
from rules.service.view import View
from rules.store.records import Saved, SavedLink
from rules.threads import computed

log = logging.getLogger(__name__)


def _key(member: int) -> str:
    """Of the link to the last card of prompts that a GM got. Its detail is the newest one's id."""
    return f"prompts {member}"


def _has_news(saved: Saved, member: int) -> bool:
    link = saved.links.get(_key(member))
    return any(
        prompt.id > (int(link.detail) if link else 0) for prompt in open_prompts(saved.state)
    )


class GmPrompter:
    """A GM who is at the table is answered there. The others get a direct message."""

    def __init__(
        self, client: discord.Client, sessions: Sessions, access: Access, render_pool: RenderPool
    ) -> None:
        self._client, self._sessions = client, sessions
        self._access, self._render_pool = access, render_pool
        # Each is tried once: Discord bans an address for many refused messages.
        self._tried: TTLCache[tuple[int, int, int], bool] = TTLCache(10_000, 7 * 24 * 3600)

    async def follow_up(self, view: View, reply: Reply) -> None:
        """Also the only way to a GM who takes no direct messages."""
        if view.viewer.is_gm and view.state.gm_prompts and (member := view.viewer.member):
            saved = await self._sessions.peek(view.campaign)
            if _has_news(saved, member):
                with suppress(*UNREACHABLE):
                    sent = await reply.send(await self._message(saved, member), private=True)
                    await self._mark_told(saved, member, sent)

    async def message_the_absent(self, campaign: int) -> None:
        """Discord does not list who has a role, so those who have ever acted are asked after."""
        saved = await self._sessions.peek(campaign)
        state, bookkeeping = saved.state, saved.state.bookkeeping
        if not state.gm_prompts:
            return
        for member, user in list(state.members.items()):
            attempt = (campaign, member, max(state.gm_prompts))
            may_be_gm = member in bookkeeping.gms or bookkeeping.gm_roles
            if not may_be_gm or attempt in self._tried or not _has_news(saved, member):
                continue
            self._tried[attempt] = True
            try:
                if (await self.caller_from_afar(saved, user)).viewer_in(state).is_gm:
                    await self._send_direct(saved, member)
            except UNREACHABLE as error:
                log.info("A GM of campaign %d gets no direct message: %s", campaign, error)

    async def caller_from_afar(self, saved: Saved, user: int) -> Caller:
        """Someone as if in the campaign's channel, with any roles that could make them a GM."""
        home, call = saved.home, self._access.call
        caller = Caller(user=user, guild=home.guild, channel=home.channel)
        if caller.viewer_in(saved.state).is_gm or not saved.state.bookkeeping.gm_roles:
            return caller
        try:  # Direct messages all come to the first shard, which may not have the server.
            guild = self._client.get_guild(home.guild) or await call(
                self._client.fetch_guild(home.guild)
            )
            roles = (await call(guild.fetch_member(user))).roles
        except discord.NotFound:
            return caller
        return replace(caller, roles=frozenset(role.id for role in roles))

    async def _send_direct(self, saved: Saved, member: int) -> None:
        user, call = discord.Object(saved.state.members[member]), self._access.call
        message, direct = (
            await self._message(saved, member),
            await call(self._client.create_dm(user)),
        )
        await self._mark_told(saved, member, (await call(direct.send(**message.arguments()))).id)

    async def _message(self, saved: Saved, member: int) -> Message:
        view = View(saved.id, saved.state, Viewer(member=member, is_gm=True))
        card = computed(lambda: drawn_from(view, prompts_card(view)))
        return await compose(card, saved.id, self._render_pool)

    async def _mark_told(self, saved: Saved, member: int, message: int | None) -> None:
        if message:
            newest = str(max(saved.state.gm_prompts))
            link = SavedLink(channel=saved.home.channel, message=message, detail=newest)
            await self._sessions.link(saved.id, _key(member), link)
