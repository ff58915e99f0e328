"""What anyone at the table can ask, and the few things that they can do beside."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.cards.battle.forecasts import Balance
from bot.cards.campaign.forces.supplies import supplies_card
from bot.cards.campaign.status import status_card
from bot.cards.campaign.travel.maps import map_card, sector_card
from bot.cards.campaign.what_if import WhatIf
from bot.cards.card import Screen
from bot.cards.history.chronicle import Chronicle
from bot.cards.history.log import LogPage
from bot.cards.history.recap import Recap
from bot.cards.rolls import roll_card
from bot.cogs.base import Cog
from bot.cogs.bounds import within
from bot.cogs.options import (
    Destination,
    FleetName,
    ModeChoice,
    OneOf,
    OwnShip,
    PlaceName,
    Skill,
    SystemName,
)
from rules import notation
from rules.errors import Refusal
from rules.events.base import Topic
from rules.model.encounters import Mode
from rules.model.forces import Years
from rules.service.actions.player.fleets import Restock
from rules.service.journal.undoing import UndoOwn
from rules.service.view import View


class GeneralCog(Cog):
    @app_commands.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """What play is waiting for and from whom, with its buttons"""
        await self.dispatcher.show(interaction, status_card)

    @app_commands.command(name="map")
    async def show_map(
        self,
        interaction: discord.Interaction,
        system: SystemName | None = None,
        sector: bool = False,
    ) -> None:
        """The system, with every fleet in sight

        Args:
            system: The one that you are in unless you say
            sector: Show the known systems and the passages between them
        """
        card = sector_card if sector else map_card
        await self.dispatcher.show(interaction, lambda view: card(view, view.system(system)))

    @app_commands.command()
    async def supplies(
        self,
        interaction: discord.Interaction,
        fleet: FleetName | None = None,
        years: Transform[int, within(Years, least=1)] | None = None,
        ship: OwnShip | None = None,
        source: OwnShip | None = None,
    ) -> None:
        """Stores, ports and repairs. Give years or a ship to move supplies into stores

        Args:
            fleet: Only this fleet
            years: How many to move; 1 unless you say
            ship: Into this ship's stores; the neediest unless you say
            source: From this ship's hold or stores; any hold in the fleet unless you say
        """
        if years or ship or source:
            await self.dispatcher.act(
                interaction, Restock(fleet=fleet, ship=ship, years=years or 1, source=source)
            )
        else:
            await self.dispatcher.show(
                interaction, lambda view: supplies_card(view, view.fleet(fleet) if fleet else None)
            )

    @app_commands.command()
    async def odds(
        self,
        interaction: discord.Interaction,
        destination: Destination | None = None,
        target: FleetName | None = None,
        landing: PlaceName | None = None,
        fleet: FleetName | None = None,
        skill: Skill = 0,
        ships: Range[int, -100, 100] = 0,
        munitions: Range[int, 0, 100] | None = None,
        mode: ModeChoice = Mode.QUICK,
    ) -> None:
        """Exact odds of a journey, an interception, a battle or a landing

        Args:
            destination: A journey to this place
            target: Catching, evading and fighting this fleet
            landing: A landing on this place
            fleet: Yours unless you say
            skill: What if its skills were this much higher?
            ships: What if it had this many more ships?
            munitions: What if the defender spent this many on the landing?
            mode: For a GM, tactical simulates the battle with the target
        """
        if mode is Mode.TACTICAL:
            await self.dispatcher.open(interaction, Balance(target=target, fleet=fleet))
            return
        question = WhatIf(
            destination=destination,
            target=target,
            landing=landing,
            fleet=fleet,
            skill=skill,
            ships=ships,
            munitions=munitions,
        )
        await self.dispatcher.show(interaction, question.card, private=True)

    @app_commands.command()
    async def log(
        self,
        interaction: discord.Interaction,
        search: Range[str, 1, 200] = "",
        fleet: FleetName = "",
        kind: Transform[Topic, OneOf(Topic)] | None = None,
        chronicle: bool = False,
    ) -> None:
        """What has happened, as far as you saw it

        Args:
            search: Only what has all these words in it
            fleet: Only what this fleet had a part in
            kind: Only this kind of thing
            chronicle: Attach the whole story as Markdown, for a wiki
        """

        def screen(view: View) -> Screen:
            if chronicle and (search or fleet or kind):
                raise Refusal("The chronicle is the whole story. Ask for it with no other option.")
            return Chronicle() if chronicle else LogPage.narrowed(view, search, fleet, kind)

        await self.dispatcher.open(interaction, screen)

    @app_commands.command()
    async def recap(
        self, interaction: discord.Interaction, weeks: Range[int, 1, 5200] | None = None
    ) -> None:
        """What mattered in the last session and since, for the whole table

        Args:
            weeks: Go back this many game weeks instead
        """
        await self.dispatcher.read_out(interaction, Recap(weeks=weeks))

    @app_commands.command()
    async def undo(self, interaction: discord.Interaction) -> None:
        """Take back your last action, if it rolled and revealed nothing"""
        await self.dispatcher.act(interaction, UndoOwn())

    @app_commands.command()
    async def roll(
        self,
        interaction: discord.Interaction,
        dice: str,
        comment: Range[str, 1, 200] = "",
        private: bool = False,
    ) -> None:
        """Roll dice, such as 2d6+1, 4d6kh3 or 1d100<=45

        Args:
            dice: Such as 3d6!, 4d6dl1, 2#1d10+2 or 1d20+3 with advantage, and a comment after #
            comment: What it is for
            private: Show it to you alone
        """
        async with self.dispatcher.answering(interaction) as reply:
            throws = notation.roll(dice, self.dispatcher.referee.rng)
            await self.dispatcher.send(reply, roll_card(throws, comment), private=private)
