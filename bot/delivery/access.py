"""What the bot may do in a channel, and who else can read it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Final, TypeVar

import discord

from bot.delivery.rate_limiter import RateLimiter, in_batches
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.wording import listed

T = TypeVar("T")
TextPlace = discord.TextChannel | discord.Thread

LONGEST_IDLE: Final = 10080  # Minutes.
THREAD_NAME = 100
FOR_PUBLIC_THREADS = discord.Permissions(
    view_channel=True, create_public_threads=True, send_messages_in_threads=True
)
FOR_PRIVATE_THREADS = discord.Permissions(
    view_channel=True, create_private_threads=True, send_messages_in_threads=True
)
FOR_WHOLE_CARDS = discord.Permissions(embed_links=True, attach_files=True)
# As Discord's settings word them, which the library's names do not always match.
_NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}


def lacking(needed: discord.Permissions, held: discord.Permissions) -> list[str]:
    missing = (name for name, is_missing in needed & ~held if is_missing)
    return [_NAMES.get(name, name.replace("_", " ").title()) for name in missing]


def require(needed: discord.Permissions, held: discord.Permissions, purpose: str) -> None:
    if names := lacking(needed, held):
        raise Refusal(f"I need the {listed(names)} permission{'s' * (len(names) > 1)} {purpose}.")


def require_posting(channel: object, held: discord.Permissions, where: str) -> None:
    """An answer to a command needs no permission, so a lack would show only when a post is due."""
    is_thread = isinstance(channel, discord.Thread)
    needed = discord.Permissions(
        view_channel=True, send_messages=not is_thread, send_messages_in_threads=is_thread
    )
    require(needed, held, f"to post in {where}")


def _outsiders(state: Campaign, faction: int) -> set[int]:
    """The Discord ids of the players who may not know a faction's secrets."""
    trusted, factions = insiders(state, faction), state.factions.values()
    inside = {member for each in factions if each.id in trusted for member in each.members}
    players = {member for each in factions if each.player for member in each.members}
    outside = players - inside - set(state.bookkeeping.gms)
    return {state.members[member] for member in outside if member in state.members}


class Access:
    """People are asked after each time, since Discord does not tell the bot when roles change."""

    def __init__(self, client: discord.Client, limiter: RateLimiter) -> None:
        self._client, self._limiter = client, limiter

    async def call(self, request: Awaitable[T]) -> T:
        async with self._limiter.request(is_play=True):
            return await request

    async def channel(self, key: int) -> TextPlace | None:
        """None if it is gone, hidden from the bot, or of a kind that holds no threads or posts."""
        try:  # An archived thread is not in the cache.
            found = self._client.get_channel(key) or await self.call(
                self._client.fetch_channel(key)
            )
        except (discord.NotFound, discord.Forbidden):
            return None
        return found if isinstance(found, TextPlace) else None

    async def require_joined(self, thread: int) -> None:
        """Commands reach the bot from a private thread that it is not in, and cannot post in."""
        if await self.channel(thread) is None:
            raise Refusal("I am not in this private thread. Mention me here, which adds me to it.")

    async def require_secret(self, channel: TextPlace, state: Campaign, faction: int) -> None:
        """Refuse a channel that the faction's rivals, or the whole server, can read."""
        is_thread = isinstance(channel, discord.Thread)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel):
            raise Refusal("A home must be a text channel, or a thread in one.")
        if is_thread and channel.type is discord.ChannelType.private_thread:
            rivals = await self.require_no_moderator(parent, state, faction)
            assert isinstance(channel, discord.Thread)
            joined = await self._found(channel.fetch_member, [rival.id for rival in rivals])
            readers = [rival for rival in rivals if rival.id in joined]
        elif parent.permissions_for(parent.guild.default_role).view_channel:
            raise Refusal(f"Everyone on the server can read #{channel.name}.")
        else:
            readers = await self._rivals_in(parent, state, faction)
        if readers:
            raise Refusal(f"{_names(readers)}, of a rival faction, can read #{channel.name}.")

    async def require_no_moderator(
        self, parent: discord.TextChannel, state: Campaign, faction: int
    ) -> list[discord.Member]:
        """Refuse if a rival sees into every private thread. Give those who could be added."""
        rivals = await self._rivals_in(parent, state, faction)
        if moderators := [each for each in rivals if parent.permissions_for(each).manage_threads]:
            raise Refusal(
                f"{_names(moderators)}, of a rival faction, can read every private thread "
                f"in #{parent.name}, through the Manage Threads permission."
            )
        return rivals

    async def _rivals_in(
        self, channel: discord.TextChannel, state: Campaign, faction: int
    ) -> list[discord.Member]:
        found = await self._found(channel.guild.fetch_member, sorted(_outsiders(state, faction)))
        return [
            member
            for member in found.values()
            if channel.permissions_for(member).view_channel
            and not any(role.id in state.bookkeeping.gm_roles for role in member.roles)
        ]

    async def _found(self, fetch: Callable[[int], Awaitable[T]], users: list[int]) -> dict[int, T]:
        """Those of the users whom Discord finds there."""
        found = {}

        async def find(user: int) -> None:
            with suppress(discord.NotFound):
                found[user] = await self.call(fetch(user))

        await in_batches(find, users)
        return {user: found[user] for user in users if user in found}


def _names(members: Iterable[discord.Member]) -> str:
    return listed(member.display_name for member in members)
