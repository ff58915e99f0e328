"""The slash commands. Each reads its options, and hands them to the dispatcher."""

from discord.ext import commands

from bot.cogs.base import Cog
from bot.cogs.campaign import CampaignCog
from bot.cogs.gm import gm
from bot.cogs.help import HelpCog
from bot.cogs.player.captain import CaptainCog
from bot.cogs.player.character import CharacterCog
from bot.cogs.player.fleet import FleetCog
from bot.cogs.player.general import GeneralCog
from bot.cogs.player.ship import ShipCog
from bot.cogs.player.tactics import TacticsCog
from bot.cogs.player.trade import TradeCog
from bot.cogs.story import story
from bot.interactions.dispatcher import Dispatcher

COGS: tuple[type[Cog], ...] = (
    CampaignCog,
    CaptainCog,
    FleetCog,
    TradeCog,
    ShipCog,
    CharacterCog,
    GeneralCog,
    TacticsCog,
    HelpCog,
)


async def add_commands(bot: commands.Bot, dispatcher: Dispatcher) -> None:
    for cog in COGS:
        await bot.add_cog(cog(dispatcher), override=True)
    bot.tree.add_command(gm, override=True)
    bot.tree.add_command(story, override=True)
