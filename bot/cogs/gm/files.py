"""Importing, exporting, moving and ending a campaign."""

import discord
from discord import Interaction

from bot.cards.card import Card, notice
from bot.cogs.gm.group import gm
from bot.cogs.options import RunningCampaign, desk_of
from bot.desk import caller_of
from rules.errors import Refusal
from rules.files.text import MAX_FILE_BYTES
from rules.service import history, lifecycle
from rules.service.actions.importing import ImportFile
from rules.service.referee import Referee
from rules.service.view import View


@gm.command(name="import")
async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    """Load a campaign file"""
    desk = desk_of(interaction)
    async with desk.answering(interaction) as reply:
        caller = caller_of(interaction)
        (await desk.referee.view(caller)).require_gm()
        if file.size > MAX_FILE_BYTES:
            raise Refusal(f"That file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
        order = ImportFile(data=await file.read(), filename=file.filename)
        await desk.announce(
            reply, await desk.referee.act(caller, order, post_here=False), private=True
        )


async def _exported(referee: Referee, view: View, title: str) -> Card:
    card = notice(title, "The file has all its secrets. /gm import loads it in any channel.")
    card.files["campaign.yaml"] = await history.export(referee, view)
    return card


@gm.command()
async def export(interaction: Interaction) -> None:
    """Get the whole campaign as a file"""
    desk = desk_of(interaction)
    async with desk.answering(interaction) as reply:
        view = await desk.referee.view(caller_of(interaction))
        await desk.send(
            reply, await _exported(desk.referee, view, view.state.header.name), private=True
        )


@gm.command()
async def end(interaction: Interaction) -> None:
    """End the campaign. You get an export, and 30 days to restore it"""
    desk = desk_of(interaction)
    async with desk.answering(interaction) as reply:
        caller = caller_of(interaction)
        view = await desk.referee.view(caller)
        card = await _exported(desk.referee, view, f"{view.state.header.name} has ended")
        await desk.announce(
            reply, await lifecycle.end(desk.referee, caller), private=True, card=card
        )


@gm.command()
async def move(interaction: Interaction, campaign: RunningCampaign | None = None) -> None:
    """Move a campaign of yours to this channel"""
    desk = desk_of(interaction)
    async with desk.answering(interaction) as reply:
        receipt = await lifecycle.bring_here(
            desk.referee, caller_of(interaction), campaign, ended=False
        )
        await desk.announce(reply, receipt, private=True)
