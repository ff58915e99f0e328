"""The slash commands. Each reads its options, and hands an order or a question to the desk."""

from bot.cogs.base import Cog
from bot.cogs.campaign import CampaignCog
from bot.cogs.fleet import FleetCog
from bot.cogs.play import PlayCog
from bot.cogs.ship import ShipCog
from bot.cogs.table import TableCog
from bot.cogs.tactics import TacticsCog

COGS: tuple[type[Cog], ...] = (CampaignCog, PlayCog, FleetCog, ShipCog, TableCog, TacticsCog)
