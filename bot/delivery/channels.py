"""Getting one message into a channel, in as full a form as the channel will take."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import discord

from bot.cards.layout.length import length, shortened
from bot.delivery.errors import MISSING_PERMISSIONS, is_about_content
from bot.delivery.rate_limiter import RateLimiter
from bot.messages.compose import Message

log = logging.getLogger(__name__)

CONTENT = 2000
_NO_FILES = "A picture or file is left out. I may need the Attach Files permission here."
_NO_EMBEDS = "I may need the Embed Links permission here. /log has the whole of this."


def placeholder(number: int) -> str:
    """For a result that cannot be shown. It holds nothing that a player typed."""
    return f"I could not show post {number}. /log has it, and /status has any buttons."


class Stamp(NamedTuple):
    """Which message of which post this is, so that Discord can tell a repeat."""

    campaign: int
    number: int
    part: str = ""
    is_play: bool = True  # Someone is waiting for it.


class ChannelSender:
    def __init__(self, client: discord.Client, limiter: RateLimiter) -> None:
        self._client, self._limiter = client, limiter

    async def edit(self, channel: int, message: int, **changes: Any) -> None:
        async with self._limiter.request(is_play=True):
            await self._message(channel, message).edit(**changes)

    async def delete(self, channel: int, message: int) -> None:
        async with self._limiter.request(is_play=True):
            await self._message(channel, message).delete()

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def post(self, channel: int, message: Message, stamp: Stamp) -> int:
        """Give its id. If even the barest form fails, the fault is the channel's, and is raised."""
        # Not from the cache, which lacks archived threads. Posting reopens them.
        target = self._client.get_partial_messageable(channel)
        campaign, number, part, is_play = stamp

        async def send(form: str, arguments: dict[str, Any]) -> discord.Message:
            async with self._limiter.request(is_play=is_play):
                return await target.send(**arguments, nonce=f"{campaign}-{number}{part}{form}")

        for form, arguments in _forms(message):
            try:
                sent = await send(form, arguments)
            except discord.HTTPException as error:
                is_forbidden = error.code == MISSING_PERMISSIONS and "embeds" in arguments
                if not (is_forbidden or is_about_content(error)):
                    raise
                log.warning("Post %d of campaign %d is simplified: %s", number, campaign, error)
            else:
                # Without Embed Links, Discord may take a message and silently strip its embeds.
                if sent.embeds or not arguments.get("embeds"):
                    return sent.id
        return (await send("p", {"content": placeholder(number)})).id


def _forms(message: Message) -> Iterator[tuple[str, dict[str, Any]]]:
    """Fullest first, each with a tag that keeps Discord from taking it for a repeat of the last."""
    yield "", message.arguments()
    if message.files:
        yield "f", _without_files(message)
    yield "t", _as_text(message)


def _without_files(message: Message) -> dict[str, Any]:
    embeds = [embed.copy().set_image(url=None) for embed in message.embeds]
    arguments = replace(message, embeds=embeds, files={}).arguments()
    return arguments | {"content": _lines(arguments["content"], f"-# {_NO_FILES}")}


def _as_text(message: Message) -> dict[str, Any]:
    arguments = replace(message, files={}).arguments()
    embeds: list[discord.Embed] = arguments.pop("embeds")
    story = _lines(
        arguments["content"],
        *map(_embed_as_text, embeds),
    )
    notes = (*(embed.footer.text for embed in embeds), _NO_EMBEDS)
    ending = _lines(*(f"-# {note}" for note in notes if note))
    return arguments | {"content": _lines(shortened(story, CONTENT - length(ending) - 1), ending)}


def _embed_as_text(embed: discord.Embed) -> str:
    fields = (f"**{each.name}**\n{each.value}" for each in embed.fields)
    return _lines(embed.title and f"**{embed.title}**", embed.description, *fields)


def _lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
