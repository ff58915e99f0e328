"""C2: relations between factions, which are always mutual."""

from enum import StrEnum

from rules.campaign.turn import Turn
from rules.errors import Refusal


class Relation(StrEnum):
    ALLIED = "allied"
    NEUTRAL = "neutral"
    HOSTILE = "hostile"


def set_relation(turn: Turn, one: int, other: int, relation: Relation) -> None:
    if one == other:
        raise Refusal("A relation needs two different factions.")
    for own, them in ((one, other), (other, one)):
        faction = turn.state.factions[own]
        allied, hostile = faction.allied - {them}, faction.hostile - {them}
        turn.update(
            faction,
            allied=allied | {them} if relation is Relation.ALLIED else allied,
            hostile=hostile | {them} if relation is Relation.HOSTILE else hostile,
        )


def make_hostile(turn: Turn, one: int, other: int, audience: frozenset[int]) -> None:
    state = turn.state
    if one != other and not state.hostile(one, other):
        set_relation(turn, one, other, Relation.HOSTILE)
        names = f"{state.factions[one].name} and {state.factions[other].name}"
        turn.tell(audience, "hostile", f"{names} are now hostile")
