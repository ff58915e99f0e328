"""Importing, exporting, moving and ending a campaign."""

from functools import partial

import discord
from discord import Interaction

from bot.cards.card import Card, Line, notice
from bot.cogs.gm.group import gm
from bot.cogs.options import RunningCampaign, SystemName
from bot.cogs.uploads import download
from bot.interactions.dispatcher import caller_of, dispatcher_of
from rules.files.attachments import Attachment
from rules.service import lifecycle
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.journal import history


@gm.command(name="import")
async def import_file(
    interaction: Interaction, file: discord.Attachment, system: SystemName | None = None
) -> None:
    """Load a campaign file, a roster or a distance matrix

    Args:
        file: YAML, zip, CSV or xlsx
        system: For a matrix
    """
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.answering(interaction) as reply:
        caller = caller_of(interaction)
        (await dispatcher.referee.view(caller)).viewer.require_gm()
        order = ImportFile(data=await download(file), filename=file.filename, system=system)
        await dispatcher.announce(
            reply, await dispatcher.referee.act(caller, order, post_here=False), private=True
        )


def _export_cards(title: str, files: list[Attachment]) -> list[Card]:
    """A message for each file, since Discord also limits the size of one message."""
    first = notice(title, "The file has all its secrets. /gm import loads it in any channel.")
    if len(files) > 1:
        advice = f"Its log is long, so it comes in {len(files)} parts. Import them in order."
        first.panels[0].lines.append(Line(advice))
    cards = [first, *(notice(f"Part {n} of {len(files)}") for n in range(2, len(files) + 1))]
    for card, file in zip(cards, files, strict=True):
        card.files[file.name] = file.data
    return cards


@gm.command()
async def export(interaction: Interaction, roster: bool = False) -> None:
    """Get the whole campaign as a file

    Args:
        roster: Only the ships, as xlsx
    """
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.answering(interaction) as reply:
        view = await dispatcher.referee.view(caller_of(interaction))
        title = view.state.header.name
        if roster:
            cards = [
                notice(title, "Change or add rows, and /gm import brings the ships up to date.")
            ]
            cards[0].files["roster.xlsx"] = await history.export_roster(view)
        else:
            cards = _export_cards(title, await history.export(dispatcher.referee, view))
        for card in cards:
            await dispatcher.send(reply, card, private=True)


@gm.command()
async def end(interaction: Interaction) -> None:
    """End the campaign. You get an export, and 30 days to restore it"""
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.answering(interaction) as reply:
        referee, caller = dispatcher.referee, caller_of(interaction)
        view = await referee.view(caller)
        title = f"{view.state.header.name} has ended"
        first, *rest = _export_cards(title, await history.export(referee, view))
        receipt = await lifecycle.end(referee, caller)
        await dispatcher.announce(reply, receipt, private=True, card=first)
        for card in rest:
            await dispatcher.send(reply, card, private=True)


@gm.command()
async def move(interaction: Interaction, campaign: RunningCampaign | None = None) -> None:
    """Move a campaign of yours to this channel

    Args:
        campaign: If you run several
    """
    dispatcher = dispatcher_of(interaction)
    async with dispatcher.answering(interaction) as reply:
        caller = caller_of(interaction)
        move = partial(lifecycle.bring_here, dispatcher.referee, caller, campaign, ended=False)
        await dispatcher.settle_in(reply, move, private=True)
