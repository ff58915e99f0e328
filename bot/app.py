"""The bot itself."""

import hashlib
import json
import random

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import add_commands
from bot.cogs.membership import Membership
from bot.interactions.dispatcher import Dispatcher
from bot.messages import button_ids
from rules.service.referee import Referee
from rules.store.database.shard import UNSHARDED, Shard
from rules.store.errors import UnusableDatabase
from rules.store.store import Store

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def require_own_database(client: discord.Client, bound_to: str | None) -> None:
    """With another application's token, the bot would seem to have left every server."""
    if bound_to not in (None, str(client.application_id)):
        raise UnusableDatabase(
            f"The database belongs to Discord application {bound_to}, and this token does not."
        )


class Jumpzone(commands.Bot):
    def __init__(self, store: Store, rng: random.Random) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            shard_id=store.shard.id,
            shard_count=store.shard.of,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.store = store
        # Looked up on each call, so that a simulated clock is followed.
        self.dispatcher = Dispatcher(self, Referee(store, rng, lambda: discord.utils.utcnow()))

    async def setup_hook(self) -> None:
        await self.store.open()
        await self._bind_database()
        await add_commands(self, self.dispatcher)
        await self.add_cog(Membership(self, self.dispatcher), override=True)
        await self._sync_commands()
        await self.dispatcher.timers.start()

    async def close(self) -> None:
        await self.dispatcher.timers.stop()
        await super().close()
        await self.store.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if str(dict(interaction.data or {}).get("custom_id")).startswith(button_ids.PREFIX):
            await self.dispatcher.press(interaction)

    async def _bind_database(self) -> None:
        bound = await self.store.fact("application")
        require_own_database(self, bound)
        if bound is None:
            await self.store.set_fact("application", str(self.application_id))

    async def _sync_commands(self) -> None:
        """Discord rations syncs, so there is one only when its commands differ from ours."""
        ours = self.tree.get_commands()
        tree = json.dumps([command.to_dict(self.tree) for command in ours], sort_keys=True)
        digest = hashlib.sha256(tree.encode()).hexdigest()
        if await self.store.fact("commands") != digest or len(
            await self.tree.fetch_commands()
        ) != len(ours):
            await self.tree.sync()
            await self.store.set_fact("commands", digest)


def create_bot(
    database_url: str, *, rng: random.Random | None = None, shard: Shard = UNSHARDED
) -> Jumpzone:
    """The real bot, not yet logged in."""
    return Jumpzone(Store(database_url, shard), random.SystemRandom() if rng is None else rng)
