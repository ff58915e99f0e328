"""What every slash command and autocomplete passes through, before and after its own code."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

import discord
from discord import app_commands

from bot.delivery.errors import UNREACHABLE
from bot.delivery.reply import Reply, defer_at
from bot.interactions.throttle import UserThrottle
from rules.errors import Refusal

ErrorHandler = Callable[[discord.Interaction], AbstractAsyncContextManager[Reply]]

_OUT_OF_DATE = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)


class CommandHooks:
    def __init__(self, tree: app_commands.CommandTree[Any], answering: ErrorHandler) -> None:
        self.throttle = UserThrottle()
        self._answering = answering
        self._empty_answers: set[asyncio.Task[None]] = set()
        tree.interaction_check = self._admit  # type: ignore[method-assign]
        tree.error(self._explain)

    async def _admit(self, interaction: discord.Interaction, /) -> bool:
        deadline = defer_at(interaction)
        if _is_autocomplete(interaction) and (work := asyncio.current_task()):
            self._watch(interaction, work, deadline)
        try:
            await self.throttle.admit(interaction.user.id)
        except Refusal as refusal:
            await self._explain(interaction, refusal)
            return False
        return True

    def _watch(
        self, interaction: discord.Interaction, work: asyncio.Task[Any], deadline: float
    ) -> None:
        """An autocomplete cannot be deferred, so one that is late or has failed offers nothing."""

        def check(_: object = None) -> None:
            alarm.cancel()
            work.remove_done_callback(check)
            if not interaction.response.is_done():
                self._empty_answers.add(task := asyncio.create_task(_offer_nothing(interaction)))
                task.add_done_callback(self._empty_answers.discard)

        alarm = asyncio.get_running_loop().call_at(deadline, check)
        work.add_done_callback(check)

    async def _explain(self, interaction: discord.Interaction, error: Exception) -> None:
        """For what goes wrong outside a command's own error handler."""
        if _is_autocomplete(interaction):
            return
        async with self._answering(interaction):
            if isinstance(error, _OUT_OF_DATE):
                raise Refusal("That command has changed. Reload Discord, and try again.")
            raise error


def _is_autocomplete(interaction: discord.Interaction) -> bool:
    return interaction.type is discord.InteractionType.autocomplete


async def _offer_nothing(interaction: discord.Interaction) -> None:
    with suppress(*UNREACHABLE, discord.InteractionResponded):
        await interaction.response.autocomplete([])
