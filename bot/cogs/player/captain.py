"""What captains do: travel, wait, jump, intercept, fight and land."""

import discord
from discord import app_commands

from bot.cogs.base import Cog
from bot.cogs.options import (
    BattleTarget,
    Destination,
    InterceptTarget,
    LoadName,
    ModeChoice,
    OperationChoice,
    OwnFleet,
    OwnShip,
    Quantity,
    SystemName,
    Weeks,
)
from rules.model.encounters import Mode, Operation
from rules.service.actions.player.battles import StartBattle
from rules.service.actions.player.landings import Land
from rules.service.actions.player.travel import Intercept, Jump, Travel
from rules.service.actions.player.weeks import WaitWeeks


class CaptainCog(Cog):
    @app_commands.command()
    async def travel(
        self,
        interaction: discord.Interaction,
        destination: Destination,
        fleet: OwnFleet | None = None,
        weeks: Weeks | None = None,
    ) -> None:
        """Set a course, and see how long it should take

        Args:
            destination: A place in any system; jumps are made on the way
            fleet: Yours, if you have several
            weeks: Fly up to this many at once
        """
        await self.dispatcher.act(
            interaction, Travel(destination=destination, fleet=fleet, weeks=weeks)
        )

    @app_commands.command()
    async def wait(
        self, interaction: discord.Interaction, weeks: Weeks = 1, fleet: OwnFleet | None = None
    ) -> None:
        """Let time pass with no course, for repairs or an ambush

        Args:
            weeks: 1 unless you say. The clock stops early if something happens
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, WaitWeeks(weeks=weeks, fleet=fleet))

    @app_commands.command()
    async def jump(
        self, interaction: discord.Interaction, system: SystemName, fleet: OwnFleet | None = None
    ) -> None:
        """Cross the warp to another system, flying to a jump zone first if need be

        Args:
            system: Where to
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, Jump(system=system, fleet=fleet))

    @app_commands.command()
    async def intercept(
        self,
        interaction: discord.Interaction,
        target: InterceptTarget,
        fleet: OwnFleet | None = None,
    ) -> None:
        """Try to catch, or meet, a fleet in deep space

        Args:
            target: A fleet level with yours
            fleet: Yours, if you have several
        """
        await self.dispatcher.act(interaction, Intercept(target=target, fleet=fleet))

    @app_commands.command()
    async def battle(
        self,
        interaction: discord.Interaction,
        target: BattleTarget,
        fleet: OwnFleet | None = None,
        mode: ModeChoice = Mode.QUICK,
        silent: bool = False,
    ) -> None:
        """See both sides and the odds, then fight, evade or call it off

        Args:
            target: A fleet in contact
            fleet: Yours, if you have several
            mode: Quick is one roll; tactical is turn by turn on a map
            silent: Start a tactical battle on silent running
        """
        await self.dispatcher.act(
            interaction, StartBattle(target=target, fleet=fleet, mode=mode, silent=silent)
        )

    @app_commands.command()
    async def land(
        self,
        interaction: discord.Interaction,
        fleet: OwnFleet | None = None,
        operation: OperationChoice = Operation.LAND,
        load: LoadName | None = None,
        amount: Quantity | None = None,
        orbit: OwnShip | None = None,
    ) -> None:
        """Land, embark or bombard where you are. You see the risk first

        Args:
            fleet: Yours, if you have several
            operation: Land unless you say
            load: What to move; all troops and retinues unless you say
            amount: How much of that load
            orbit: Ships that stay out of the guns' reach, with commas between
        """
        await self.dispatcher.act(
            interaction,
            Land(fleet=fleet, operation=operation, load=load, amount=amount, orbit=orbit),
        )
