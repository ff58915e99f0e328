from discord.ext import commands

from bot.desk import FrontDesk


class Cog(commands.Cog):
    def __init__(self, desk: FrontDesk) -> None:
        self.desk = desk
