"""`/ship`: one ship at a time."""

import discord
from discord import app_commands

from bot.cards.card import Card
from bot.cards.forces import ship_card
from bot.cogs.base import Cog
from bot.cogs.options import ShipName
from rules.service.view import View


class ShipCog(Cog):
    ship = app_commands.Group(name="ship", description="Your ships")

    @ship.command()
    async def show(self, interaction: discord.Interaction, ship: ShipName | None = None) -> None:
        """A ship's condition, stores, manifest and sheet

        Args:
            ship: Any in sight; yours unless you say
        """

        def card(view: View) -> Card:
            return ship_card(view, view.ship(ship) if ship else view.own_ship())

        await self.desk.show(interaction, card)
