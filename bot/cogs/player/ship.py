"""`/ship`: one ship at a time."""

import discord
from discord import app_commands

from bot.cards.campaign.forces.ships import ship_card
from bot.cards.card import Card
from bot.cards.gm.previews import PasteShip
from bot.cogs.base import Cog
from bot.cogs.options import (
    AttackBonus,
    FleetName,
    NewName,
    OwnShip,
    ShipName,
    Skill,
    StationChoice,
)
from bot.cogs.uploads import download
from bot.interactions.dispatcher import caller_of
from rules.service.actions.imports.import_ship import ImportShip
from rules.service.actions.player.bridge import LeaveStation, TakeStation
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

        await self.dispatcher.show(interaction, card)

    @ship.command(name="import")
    async def import_sheet(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        fleet: FleetName | None = None,
    ) -> None:
        """Bring in a ship from a wiki, a forum or Foundry VTT

        Args:
            file: A stat block or an actor's export; without one, you get a box to paste into
            fleet: The fleet that it joins; yours unless you say
        """
        if file is None:
            await self.dispatcher.open(interaction, PasteShip(fleet=fleet))
            return
        async with self.dispatcher.answering(interaction) as reply:
            order = ImportShip(sheet=await download(file), fleet=fleet)
            receipt = await self.dispatcher.referee.act(caller_of(interaction), order)
            await self.dispatcher.announce(reply, receipt)

    @ship.command()
    async def station(
        self,
        interaction: discord.Interaction,
        station: StationChoice,
        name: NewName | None = None,
        skill: Skill | None = None,
        attack: AttackBonus | None = None,
        ship: OwnShip | None = None,
        member: discord.User | None = None,
        leave: bool = False,
    ) -> None:
        """Take a place on a ship's bridge, for tactical battles

        Args:
            station: Your post
            name: Your character's; a title such as Gunner unless you say
            skill: Your bonus on 2d6 checks; the crew's unless you say
            attack: Your bonus on d20 attacks; the crew's unless you say
            ship: The party's first unless you say
            member: For a captain or GM, someone else to post there
            leave: Give the station up
        """
        holder = member or interaction.user
        order = TakeStation(
            station=station, user=holder.id, ship=ship, name=name, skill=skill, attack=attack
        )
        await self.dispatcher.act(
            interaction, LeaveStation(station=station, ship=ship) if leave else order
        )
