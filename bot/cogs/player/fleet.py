"""`/fleet`: a player's own forces."""

import discord
from discord import app_commands

from bot.cards.campaign.forces.fleets import fleet_card
from bot.cogs.base import Cog
from bot.cogs.options import (
    FleetName,
    ItemName,
    NewName,
    OwnFleet,
    OwnShip,
    PlayerFleet,
    Quantity,
    WreckName,
)
from rules.service.actions.player.captains import ClaimFleet, Share, StepDown
from rules.service.actions.player.fleets import Merge, MoveItem, PickUp, Split, Tow, Transfer


class FleetCog(Cog):
    fleet = app_commands.Group(name="fleet", description="Your fleets")

    @fleet.command()
    async def show(self, interaction: discord.Interaction, fleet: FleetName | None = None) -> None:
        """A fleet's ships, skills and course

        Args:
            fleet: Any in sight; yours unless you say
        """
        await self.dispatcher.show(
            interaction,
            lambda view: fleet_card(view, view.fleet(fleet) if fleet else view.own_fleet(None)),
        )

    @fleet.command()
    async def claim(self, interaction: discord.Interaction, fleet: PlayerFleet) -> None:
        """Ask the GM for command of a fleet

        Args:
            fleet: A player faction's fleet
        """
        await self.dispatcher.act(interaction, ClaimFleet(fleet=fleet))

    @fleet.command()
    async def share(
        self, interaction: discord.Interaction, member: discord.User, fleet: OwnFleet | None = None
    ) -> None:
        """Share command with another player

        Args:
            member: Your fellow captain
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, Share(user=member.id, fleet=fleet))

    @fleet.command()
    async def leave(self, interaction: discord.Interaction, fleet: OwnFleet | None = None) -> None:
        """Step down as a fleet's captain

        Args:
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, StepDown(fleet=fleet))

    @fleet.command()
    async def split(
        self,
        interaction: discord.Interaction,
        ships: OwnShip,
        name: NewName | None = None,
        fleet: OwnFleet | None = None,
    ) -> None:
        """Make a new fleet of some of your ships

        Args:
            ships: One ship, or several with commas between
            name: The new fleet's; the first ship's unless you say
            fleet: The fleet that they leave
        """
        await self.dispatcher.act(interaction, Split(ships=ships, name=name, fleet=fleet))

    @fleet.command()
    async def merge(
        self, interaction: discord.Interaction, other: PlayerFleet, fleet: OwnFleet | None = None
    ) -> None:
        """Take another fleet of your faction, in the same place, into yours

        Args:
            other: The fleet that joins
            fleet: The fleet that keeps its name and skills
        """
        await self.dispatcher.act(interaction, Merge(other=other, fleet=fleet))

    @fleet.command()
    async def transfer(
        self, interaction: discord.Interaction, ship: OwnShip, to: PlayerFleet
    ) -> None:
        """Hand a ship to another fleet in the same place

        Args:
            ship: One of yours
            to: Its new fleet
        """
        await self.dispatcher.act(interaction, Transfer(ship=ship, to=to))

    @fleet.command()
    async def cargo(
        self,
        interaction: discord.Interaction,
        ship: OwnShip,
        item: ItemName,
        to: OwnShip,
        amount: Quantity | None = None,
    ) -> None:
        """Move people, troops or goods between ships in the same place

        Args:
            ship: The ship that has it
            item: A line of its manifest
            to: The ship that gets it
            amount: All unless you say
        """
        await self.dispatcher.act(
            interaction, MoveItem(source=ship, item=item, to=to, amount=amount)
        )

    @fleet.command()
    async def tow(
        self, interaction: discord.Interaction, wreck: WreckName, fleet: OwnFleet | None = None
    ) -> None:
        """Take salvage in tow, at speed -1, or cast it off

        Args:
            wreck: Salvage where you are
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, Tow(wreck=wreck, fleet=fleet))

    @fleet.command()
    async def rescue(self, interaction: discord.Interaction, fleet: OwnFleet | None = None) -> None:
        """Pick up the survivors, fragments and goods that drift where you are

        Args:
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, PickUp(fleet=fleet))
