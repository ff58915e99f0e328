"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.errors import UNREACHABLE
from bot.messages import button_ids
from bot.messages.compose import Message
from rules.errors import Refusal

DEFER_AFTER = 1.8  # Seconds of work before Discord is told to keep waiting.


def defer_at(interaction: discord.Interaction) -> float:
    """On the event loop's clock, counted from the first time that this is asked."""
    moment: float = interaction.extras.setdefault(
        "defer_at", asyncio.get_running_loop().time() + DEFER_AFTER
    )
    return moment


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.is_answered = False
        self.is_saved = False  # An action was committed, so an apology must not deny it.
        self._is_thinking = self._is_edited = False
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(defer_at(interaction) - loop.time(), self._start_deferring)

    @property
    def pressed(self) -> int | None:
        """The message whose button or menu was used."""
        return self.interaction.message.id if self.interaction.message else None

    @property
    def is_from_private(self) -> bool:
        """Whether it was pressed on a message that only its presser sees."""
        return bool(self.interaction.message and self.interaction.message.flags.ephemeral)

    def close(self) -> None:
        self._alarm.cancel()

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self.acknowledge())

    async def acknowledge(self) -> None:
        """Tell Discord to keep waiting."""
        async with self._lock:
            if not self.interaction.response.is_done():
                # Privately, because the answer may yet be a refusal or a secret.
                self._is_thinking = self.interaction.message is None
                with suppress(*UNREACHABLE):
                    await self.interaction.response.defer(
                        ephemeral=True, thinking=self._is_thinking
                    )

    async def send(self, message: Message, *, private: bool) -> int | None:
        """Its id; or None if it is public and the answer has already been made private."""
        async with self._lock:
            if self._is_thinking and not private:
                return None
            response, arguments = self.interaction.response, message.arguments()
            sent: int | None
            if self._is_thinking and not self.is_answered:
                sent = (await self.interaction.edit_original_response(**message.replacement())).id
            elif response.is_done():
                sent = (
                    await self.interaction.followup.send(**arguments, ephemeral=private, wait=True)
                ).id
            else:
                sent = (await response.send_message(**arguments, ephemeral=private)).message_id
            self.is_answered = True
            return sent

    async def ask(self, modal: discord.ui.Modal) -> None:
        async with self._lock:
            if self.interaction.response.is_done():
                raise Refusal("That took too long for Discord to open a form. Try again.")
            await self.interaction.response.send_modal(modal)

    async def replace(self, message: Message) -> None:
        """Put a message in place of the one whose button was pressed."""
        await self._edit(**message.replacement())
        self.is_answered = True

    async def reset_menu(self) -> None:
        """Until its message is updated, Discord sends nothing when an option is picked again."""
        pressed = self.interaction.message
        if pressed and "values" in (self.interaction.data or {}) and not self._is_edited:
            view = discord.ui.View.from_message(pressed, timeout=None)
            view.stop()
            with suppress(*UNREACHABLE):
                await self._edit(view=view)

    async def retire_controls(self) -> None:
        """Take the spent buttons off the pressed message. Those that only show something stay."""
        if (pressed := self.interaction.message) is None:
            return
        view = discord.ui.View.from_message(pressed, timeout=None)
        for item in view.children:
            if not button_ids.is_screen(getattr(item, "custom_id", None) or ""):
                view.remove_item(item)
        view.stop()
        with suppress(*UNREACHABLE):  # Spent buttons are harmless; the result matters.
            await self._edit(view=view)

    async def _edit(self, **changes: Any) -> None:
        async with self._lock:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**changes)
            else:
                await self.interaction.response.edit_message(**changes)
            self._is_edited = True
