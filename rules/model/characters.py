"""The named people of a campaign."""

from enum import StrEnum

from rules.model.base import Attack, Name, Notes, Skill, Week, value
from rules.model.forces import Station
from rules.model.geography import Cargo, Item
from rules.model.secrecy import GMOnly, InPart, Insiders, Public, Searchers
from rules.model.sheet import Grade
from rules.names import MAX_NAME

# What a character is called who has neither a name nor a station.
NAMELESS = "Crew member"
TITLES = frozenset({NAMELESS, *(station.holder for station in Station)})


class Fitness(StrEnum):
    FIT = "fit"
    WOUNDED = "wounded"
    CAPTURED = "captured"
    DEAD = "dead"


class FleetSkill(StrEnum):
    """Each is a field of both a fleet and a character."""

    NAVIGATE = "navigate"
    COMMAND = "command"
    TROOP_MORALE = "troop_morale"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


@value
class CharacterFacts:
    """What a character has in common with their entry in a campaign file."""

    name: Public[Name]
    navigate: Insiders[Skill | None] = None  # None leaves the test to the fleet.
    command: Insiders[Skill | None] = None
    troop_morale: Insiders[Skill | None] = None
    station: Insiders[Station | None] = None
    skill: Insiders[Skill | None] = None  # At a station. None is the crew's, as for attack.
    attack: Insiders[Attack | None] = None
    state: Searchers[Fitness] = Fitness.FIT
    until: Insiders[Week | None] = None  # The week in which a wound heals.
    notes: GMOnly[Notes] = ""


@value
class Character(CharacterFacts):
    """They are in one ship's `characters`, or on a `place`, or nowhere that is known."""

    id: Public[int]  # Below zero if they were made from a format 1 manifest or bridge.
    faction: Insiders[int | None] = None  # Their own side, whoever holds them.
    member: Insiders[int | None] = None  # Their player.
    place: InPart[int | None] = None
    host: InPart[int | None] = None  # The faction that they are with there.

    @property
    def is_fit(self) -> bool:
        return self.state is Fitness.FIT

    @property
    def is_alive(self) -> bool:
        return self.state is not Fitness.DEAD

    @property
    def fleet_skills(self) -> dict[FleetSkill, int]:
        return {each: bonus for each in FleetSkill if (bonus := getattr(self, each)) is not None}

    @property
    def is_stand_in(self) -> bool:
        """Only a title at a station, and so nobody once it is left."""
        return self.name in TITLES and not self.fleet_skills

    def bonuses(self, crew: Grade) -> dict[str, int]:
        """At a station among this crew."""
        return {
            "skill": crew.skill if self.skill is None else self.skill,
            "attack": crew.attack if self.attack is None else self.attack,
        }

    @property
    def as_item(self) -> Item:
        """Their line in a load."""
        return Item(name=self.name, kind=Cargo.CHARACTER)


def name_for(name: str, amount: int) -> str:
    """A manifest's line of several characters is one record, such as “Cousins (3)”."""
    number = "" if amount == 1 else f" ({amount:,})"
    return name[: MAX_NAME - len(number)].rstrip() + number
