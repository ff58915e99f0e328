"""What the rules have left for the GM to decide."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.model.base import MAX_ID, Members, Name, Notes, Week, value


class Matter(StrEnum):
    CASUALTY = "casualty"  # About a character.
    RETINUE = "retinue casualty"  # About the ship or place that holds it, as far as it is known.
    MUTINY = "mutiny"  # About a ship.
    BOMBARDMENT = "bombardment"  # About a place, like the next two.
    GROUND_WAR = "ground war"
    STRIKE = "strike"

    @property
    def is_about_a_place(self) -> bool:
        return self in (Matter.BOMBARDMENT, Matter.GROUND_WAR, Matter.STRIKE)


@value
class GmPrompt:
    """No player sees it, and play never waits for it."""

    id: Annotated[int, Field(ge=1, le=MAX_ID)]
    matter: Matter
    about: int
    name: Name  # Of the character, retinue, ship or place.
    cause: Notes
    week: Week = 0
    faction: int | None = None  # The attacker's, or else that of whoever it befell.
    fleet: int | None = None  # The one that a mutinous ship left.
    captains: Members = ()  # Those whom the mutiny unseated. No file holds them.
