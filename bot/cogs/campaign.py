"""`/campaign`: starting one, who runs it, and being forgotten."""

from functools import partial

import discord
from discord import app_commands

from bot.cards.card import notice
from bot.cards.confirming import confirmation
from bot.cogs.base import Cog
from bot.cogs.options import EndedCampaign, NewName
from bot.interactions.dispatcher import caller_of
from rules.errors import Refusal
from rules.service import lifecycle, privacy
from rules.service.actions.gm.seats import AppointGm
from rules.service.confirming import DeleteCampaign
from rules.wording import count


class CampaignCog(Cog):
    campaign = app_commands.Group(name="campaign", description="Start and look after campaigns")

    @campaign.command()
    async def start(
        self,
        interaction: discord.Interaction,
        name: NewName,
        gm: discord.User | None = None,
        example: bool = False,
    ) -> None:
        """Start a campaign in this channel or thread. Takes Manage Channels

        Args:
            name: What to call it
            gm: Its GM, if not you
            example: Load a ready scenario
        """
        async with self.dispatcher.answering(interaction) as reply:
            caller, referee = caller_of(interaction), self.dispatcher.referee
            start = partial(
                lifecycle.start, referee, caller, name, gm=gm.id if gm else None, example=example
            )
            await self.dispatcher.settle_in(reply, start)

    @campaign.command()
    async def gm(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        """Add or remove a GM or a GM role. For a GM, or with Manage Server

        Args:
            member: A person
            role: Everyone with this role
            remove: Remove them instead of adding them
        """
        order = AppointGm(
            user=member.id if member else None, role=role.id if role else None, remove=remove
        )
        await self.dispatcher.act(interaction, order)

    @campaign.command()
    async def restore(
        self, interaction: discord.Interaction, name: EndedCampaign | None = None
    ) -> None:
        """Bring back, in this channel, a campaign that ended in the last 30 days

        Args:
            name: Which one, if you have ended several
        """
        async with self.dispatcher.answering(interaction) as reply:
            caller, referee = caller_of(interaction), self.dispatcher.referee
            restore = partial(lifecycle.bring_here, referee, caller, name, ended=True)
            await self.dispatcher.settle_in(reply, restore)

    @campaign.command()
    async def delete(self, interaction: discord.Interaction, name: EndedCampaign) -> None:
        """Delete an ended campaign now, for good

        Args:
            name: Which one
        """
        async with self.dispatcher.answering(interaction) as reply:
            found = await lifecycle.deletable(self.dispatcher.referee, caller_of(interaction), name)
            card = confirmation(
                f"Delete {found.name} for good?",
                "Its fleets, systems and log go with it, and nothing brings them back.",
                then=DeleteCampaign(campaign=found.id),
            )
            await self.dispatcher.send(reply, card, private=True)

    @campaign.command(name="forget-me")
    async def forget_me(self, interaction: discord.Interaction, sure: bool) -> None:
        """Erase your Discord id from this server's campaigns. Anyone can

        Args:
            sure: You lose your seats and stop being a GM. This cannot be undone
        """
        async with self.dispatcher.answering(interaction) as reply:
            if not sure:
                raise Refusal("Nothing was erased. Choose sure: True to go ahead.")
            caller, referee = caller_of(interaction), self.dispatcher.referee
            erased_from = await privacy.forget(referee, caller.user, caller.guild)
            for campaign in erased_from:  # Play may now wait for someone else.
                self.dispatcher.timers.wake_by(campaign, referee.now().timestamp())
            card = notice(
                f"Your id is erased from {count(len(erased_from), 'campaign')}"
                if erased_from
                else "No campaign in this server holds your id",
                "Playing again stores it again. Messages already posted stay in Discord.",
            )
            await self.dispatcher.send(reply, card, private=True)
