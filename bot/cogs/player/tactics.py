"""The tactical turn, for people who would rather type."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range, Transform

from bot.cogs.base import Cog
from bot.cogs.options import CombatantName, OneOf, Suggest
from rules.model.combatant import MAX_MESSAGE, Maneuver, Standing
from rules.model.forces import Station
from rules.names import Named, find
from rules.service.actions.player.battle_permissions import find_combatant, may_work
from rules.service.actions.player.tactics import (
    Crew,
    GiveStanding,
    Shoot,
    Steer,
)
from rules.service.view import View
from rules.tactical.choices import named_orders


def _enemies(view: View, filled: Namespace) -> Iterable[Named]:
    battle, ship = find_combatant(view, filled.ship)
    return battle.enemies(ship)


def _orders(view: View, filled: Namespace) -> Iterable[Named]:
    _, ship = find_combatant(view, filled.ship)
    own = {station for station in Station if may_work(view.state, view.viewer, ship, station)}
    return (named for named in named_orders.ALL if own.intersection(named.stations))


def _subjects(view: View, filled: Namespace) -> Iterable[Named]:
    named = find(filled.action or "", named_orders.ALL, "action")
    battle, ship = find_combatant(view, filled.ship)
    return named_orders.subjects(battle, ship.id, named) if view.knows(ship.faction) else ()


Enemy = Transform[str, Suggest(_enemies)]
WeaponName = Transform[
    str, Suggest(lambda view, filled: find_combatant(view, filled.ship)[1].sheet.weapons)
]
OrderName = Transform[str, Suggest(_orders)]
SubjectName = Transform[str, Suggest(_subjects)]
ManeuverChoice = Transform[Maneuver, OneOf(Maneuver)]
StandingChoice = Transform[Standing, OneOf(Standing)]
Degrees = Range[int, -180, 180]


class TacticsCog(Cog):
    @app_commands.command()
    async def helm(
        self,
        interaction: discord.Interaction,
        distance: Range[int, 0, 2000],
        turn: Degrees = 0,
        maneuver: ManeuverChoice = Maneuver.BASIC,
        ship: CombatantName | None = None,
        early: Range[int, 0, 2000] = 1,
        last_turn: Degrees | None = None,
    ) -> None:
        """Move your ship in a tactical battle

        Args:
            distance: VU straight ahead: half or full speed, unless you adjust it
            turn: Degrees, in steps of 45; negative is to port
            maneuver: A Pilot check for more options
            ship: Yours unless you say
            early: When adjusting bearing, how many squares early to turn
            last_turn: For a new heading, the turn at the end; the same again unless you say
        """
        order = Steer(
            distance=distance,
            turn=turn,
            maneuver=maneuver,
            early=early,
            last_turn=last_turn,
            ship=ship,
        )
        await self.dispatcher.act(interaction, order)

    @app_commands.command()
    async def fire(
        self,
        interaction: discord.Interaction,
        target: Enemy,
        weapon: WeaponName | None = None,
        ship: CombatantName | None = None,
    ) -> None:
        """Fire this turn's volley in a tactical battle

        Args:
            target: An enemy on the map
            weapon: Only this one; all that bear unless you say
            ship: Yours unless you say
        """
        await self.dispatcher.act(interaction, Shoot(target=target, weapon=weapon, ship=ship))

    @app_commands.command()
    async def crew(
        self,
        interaction: discord.Interaction,
        action: OrderName,
        target: SubjectName | None = None,
        message: Range[str, 1, MAX_MESSAGE] = "",
        ship: CombatantName | None = None,
    ) -> None:
        """Take a crew action, ram or board. Before your ship's turn, an action is queued

        Args:
            action: What to do
            target: The ship, weapon or component; the best unless you say
            message: For a hail. With none, it demands surrender
            ship: Yours unless you say
        """
        await self.dispatcher.act(
            interaction, Crew(action=action, subject=target, message=message, ship=ship)
        )

    @app_commands.command()
    async def orders(
        self,
        interaction: discord.Interaction,
        orders: StandingChoice,
        ship: CombatantName | None = None,
        whole_fleet: bool = False,
    ) -> None:
        """Hand a ship to the autopilot, or with manual take it back

        Args:
            orders: How it should fight
            ship: Yours unless you say; a GM can name any
            whole_fleet: Every ship of its fleet
        """
        await self.dispatcher.act(
            interaction, GiveStanding(standing=orders, ship=ship, every_ship=whole_fleet)
        )
