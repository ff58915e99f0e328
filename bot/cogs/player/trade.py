"""`/ledger` and `/offer`."""

import discord
from discord import app_commands
from discord.app_commands import Transform

from bot.cards.campaign.ledgers import ledger_card
from bot.cards.campaign.offers import offers_card
from bot.cards.card import Card
from bot.cogs.base import Cog
from bot.cogs.bounds import within
from bot.cogs.options import (
    Goods,
    HiddenName,
    OwnShip,
    Prose,
    RelationChoice,
    Suggest,
    words,
)
from rules.campaign.logistics.refits import WORKS
from rules.errors import Refusal
from rules.model.forces import Refit
from rules.service.actions.player.offers import MakeOffer
from rules.service.view import View

AnyFaction = Transform[str, Suggest(lambda view, _: view.state.factions.values())]
KnownFaction = Transform[
    str, Suggest(lambda view, _: (f for f in view.state.factions.values() if view.knows(f.id)))
]


class TradeCog(Cog):
    @app_commands.command()
    async def ledger(
        self, interaction: discord.Interaction, faction: KnownFaction | None = None
    ) -> None:
        """A faction's counters, and each change with its reason

        Args:
            faction: Yours unless you say
        """
        await self.dispatcher.show(interaction, lambda view: ledger_card(view, faction))

    @app_commands.command()
    @app_commands.rename(faction="from")
    async def offer(
        self,
        interaction: discord.Interaction,
        to: AnyFaction | None = None,
        give: Goods | None = None,
        get: Goods | None = None,
        relation: RelationChoice | None = None,
        refit: OwnShip | None = None,
        work: Transform[str, words(*WORKS)] | None = None,
        weeks: Transform[int, within(Refit, "weeks")] | None = None,
        reveal: HiddenName | None = None,
        note: Prose | None = None,
        faction: KnownFaction | None = None,
    ) -> None:
        """Propose a deal to another faction; with no options, list the open offers

        Args:
            to: The faction that accepts or refuses
            give: Counters, cargo or ships, such as: 12 plate, 500 Thrones, Small Mercy
            get: The same, or new ships, such as: a frigate named Dawn
            relation: A treaty, which also ends a battle. Alone, a worse one takes effect at once
            refit: A ship to refit at a spacedock
            work: For the refit, such as armor +2, or a facility's name
            weeks: That the refit takes; 4 unless you say
            reveal: A hidden place or system to tell them of
            note: Anything else that is part of the deal
            faction: Who offers it, for a GM or a captain of several factions
        """
        terms = (give, get, relation, refit, work, weeks, reveal, note, faction)
        if to is None:

            def draw(view: View) -> Card:
                if any(terms):
                    raise Refusal("Say which faction the offer is for, with to.")
                return offers_card(view)

            await self.dispatcher.show(interaction, draw)
            return
        order = MakeOffer(
            to=to,
            faction=faction,
            give=give,
            get=get,
            relation=relation,
            reveal=reveal,
            refit=refit,
            work=work,
            weeks=weeks,
            note=note,
        )
        # Its options may name a hidden place, or a template.
        await self.dispatcher.act(interaction, order, private=bool(reveal or faction))
