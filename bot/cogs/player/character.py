"""`/character`: the campaign's named people."""

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.cards.campaign.forces.characters import ShowCharacters
from bot.cards.card import Card
from bot.cogs.base import Cog
from bot.cogs.options import (
    AttackBonus,
    CharacterName,
    NewName,
    OneOf,
    OwnFleet,
    OwnShip,
    Skill,
    StationChoice,
)
from rules.model.characters import Fitness
from rules.service.actions.player.characters import (
    AddCharacter,
    CharacterEdit,
    Clearable,
    EditCharacter,
    LetHelmSetCourse,
    RemoveCharacter,
)
from rules.service.view import View

_shared_options = app_commands.describe(
    navigate="Their bonus on a fleet's Navigate tests",
    command="Their bonus on a fleet's Command tests",
    troop_morale="Their bonus on a fleet's Troop morale tests",
    station="Their post in tactical battles",
    member="For a GM, their player",
)


class CharacterCog(Cog):
    character = app_commands.Group(name="character", description="The campaign's named people")

    @character.command()
    async def show(
        self, interaction: discord.Interaction, character: CharacterName | None = None
    ) -> None:
        """Where characters are, their skills, and whether they are fit

        Args:
            character: All that your side knows of unless you say
        """

        def card(view: View) -> Card:
            key = view.character(character).id if character else None
            return ShowCharacters(character=key).card(view)

        await self.dispatcher.show(interaction, card)

    @character.command()
    @_shared_options
    async def add(
        self,
        interaction: discord.Interaction,
        name: NewName,
        ship: OwnShip | None = None,
        navigate: Skill | None = None,
        command: Skill | None = None,
        troop_morale: Skill | None = None,
        station: StationChoice | None = None,
        skill: Skill | None = None,
        attack: AttackBonus | None = None,
        member: discord.User | None = None,
    ) -> None:
        """Make a character. A fleet tests with the best skill aboard

        Args:
            name: What they are called
            ship: The one that they are aboard; the party's first unless you say
            skill: Their bonus on 2d6 checks at that post; the crew's unless you say
            attack: Their bonus on d20 attacks; the crew's unless you say
        """
        edit = CharacterEdit(
            navigate=navigate,
            command=command,
            troop_morale=troop_morale,
            station=station,
            skill=skill,
            attack=attack,
            user=member.id if member else None,
        )
        await self.dispatcher.act(interaction, AddCharacter(name=name, ship=ship, edit=edit))

    @character.command()
    @_shared_options
    async def edit(
        self,
        interaction: discord.Interaction,
        character: CharacterName,
        name: NewName | None = None,
        navigate: Skill | None = None,
        command: Skill | None = None,
        troop_morale: Skill | None = None,
        station: StationChoice | None = None,
        skill: Skill | None = None,
        attack: AttackBonus | None = None,
        clear: Transform[Clearable, OneOf(Clearable)] | None = None,
        state: Transform[Fitness, OneOf(Fitness)] | None = None,
        weeks: Range[int, 1, 520] | None = None,
        ship: OwnShip | None = None,
        member: discord.User | None = None,
        notes: Range[str, 1, 2000] | None = None,
    ) -> None:
        """Change your character. A GM can change any

        Args:
            character: Who to change
            name: A new name
            skill: Their bonus on 2d6 checks at that post
            attack: Their bonus on d20 attacks
            clear: Something to take away
            state: For a GM, what has become of them
            weeks: For a GM, how long a wound lasts; 4 unless you say
            ship: For a GM, a ship to put them aboard
            notes: For a GM, notes that no player sees
        """
        edit = CharacterEdit(
            name=name,
            navigate=navigate,
            command=command,
            troop_morale=troop_morale,
            station=station,
            skill=skill,
            attack=attack,
            user=member.id if member else None,
            notes=notes,
        )
        order = EditCharacter(
            character=character, edit=edit, ship=ship, state=state, weeks=weeks, clear=clear
        )
        await self.dispatcher.act(interaction, order)

    @character.command()
    async def remove(self, interaction: discord.Interaction, character: CharacterName) -> None:
        """Take your character out of the campaign. A GM can remove any

        Args:
            character: Who to remove
        """
        await self.dispatcher.act(interaction, RemoveCharacter(character=character))

    @character.command()
    async def helm(
        self, interaction: discord.Interaction, allowed: bool, fleet: OwnFleet | None = None
    ) -> None:
        """For a captain: let the player at the helm set courses with /travel

        Args:
            allowed: Whether they may
            fleet: Yours unless you say
        """
        await self.dispatcher.act(interaction, LetHelmSetCourse(allowed=allowed, fleet=fleet))
