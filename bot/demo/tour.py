"""The demo's table, and the cards whose buttons lead a newcomer through it."""

from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

import discord
import simcord

from bot.app import Jumpzone

_PREFIX = "tour:"
_CREW = {"Cleo": "helm", "Dov": "guns", "Esme": "engines", "Finn": "sensors"}
_WELCOME = """\
You are Ada, captain of Varro Flotilla, home after years away. Something is waiting at The Bones.

Press **Set sail**, and then follow the buttons. Nothing here is kept. In this page, a menu \
under a map may need a click and then Enter to open.

To play as a group, first press **Seat a bridge**, which gives four more players a post on your \
flagship. **Viewing as**, above, lets you act as any of them, or as the GM."""
_CREWED = """\
**Viewing as** lets you act as each. In a battle, **Suggested** takes the choice that is beside \
your name, and with **Go on** the captain stops waiting for anyone who is away."""
_REMINDER = """\
Each real week, the bot reminds the group of its supplies. You need not wait for that."""
_LAST = """\
The governor needs rescuing from Gallows, and Halcyon can repair your ships.
Type `/` for the commands. `/help` explains any word, and `/status` brings back the buttons."""


class Tour:
    """A press only asks for a step, as SimCord allows nothing else while a press is under way."""

    def __init__(self, env: simcord.Env, bot: Jumpzone) -> None:
        self._env, self._bot = env, bot
        self._guild = guild = env.create_guild("The Ashen Reach")
        self.channel = guild.create_text_channel("voyage")
        host = guild.create_role("Host", permissions=discord.Permissions(manage_channels=True))
        self.people = {n: guild.add_member(env.create_user(n)) for n in ("Ada", "Bram", *_CREW)}
        self.people["GM"] = guild.add_member(env.create_user("GM"), roles=[host])
        self._steps: dict[str, Callable[[], Awaitable[object]]] = {
            "Set sail": partial(self._sail_for, "The Bones"),
            "Seat a bridge": self._seat_a_bridge,
            "Skip to the reminder": self._skip_a_week,
            "Sail for Gallows": partial(self._sail_for, "Gallows"),
            "Sail for Halcyon": partial(self._sail_for, "Halcyon"),
        }
        self._asked: list[str] = []
        self._is_voyage_over = False
        bot.add_listener(self._on_press, "on_interaction")

    async def begin(self) -> None:
        gm = self.people["GM"]
        await gm.slash(self.channel, "campaign start", name="The Ashen Reach", example=True)
        for name, fleet in (("Ada", "Varro Flotilla"), ("Bram", "Home Guard")):
            await gm.slash(self.channel, "gm seat", member=self.people[name], fleet=fleet)
        await self._post("Welcome to Jumpzone", _WELCOME, "Set sail", "Seat a bridge")

    async def go_on(self) -> bool:
        """Take a step that was asked for, and say so; or post the second card if it is due."""
        if self._asked:
            await self._steps[self._asked[0]]()
            del self._asked[0]
            return True
        if not self._is_voyage_over:
            referee = self._bot.dispatcher.referee
            [campaign, *_] = await referee.sessions.in_guild(self._guild.id)
            state = (await referee.sessions.peek(campaign)).state
            if state.header.marks and not state.encounters:  # A fight or an evasion leaves one.
                await self._post("Between game nights", _REMINDER, "Skip to the reminder")
                self._is_voyage_over = True
        return False

    async def _post(self, title: str, text: str, *steps: str) -> None:
        view = discord.ui.View(timeout=None)
        for step in steps:
            style = (
                discord.ButtonStyle.primary if step == steps[0] else discord.ButtonStyle.secondary
            )
            view.add_item(discord.ui.Button(label=step, custom_id=_PREFIX + step, style=style))
        view.stop()
        channel = self._bot.get_partial_messageable(self.channel.id)
        await channel.send(embed=discord.Embed(title=title, description=text), view=view)

    async def _on_press(self, interaction: discord.Interaction) -> None:
        pressed = str(dict(interaction.data or {}).get("custom_id"))
        if pressed.startswith(_PREFIX):
            self._asked.append(pressed.removeprefix(_PREFIX))
            await interaction.response.defer()

    async def _sail_for(self, place: str) -> None:
        await self.people["Ada"].slash(self.channel, "travel", destination=place)

    async def _skip_a_week(self) -> None:
        await self._env.advance_time(timedelta(weeks=1).total_seconds())
        await self._post("Over to you", _LAST, "Sail for Gallows", "Sail for Halcyon")

    async def _seat_a_bridge(self) -> None:
        for name, station in ({"Ada": "captain"} | _CREW).items():
            seat = {"station": station, "name": name, "ship": "Patient Creditor"}
            await self.people[name].slash(self.channel, "ship station", **seat)
        await self._post("The bridge is crewed", _CREWED, "Set sail")
