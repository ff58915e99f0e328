"""Relations between factions, which are always mutual."""

from rules.campaign.forces.contact import in_contact_with
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.standoff import TurnedHostile
from rules.model.campaign import Campaign
from rules.model.forces import Relation


def set_relation(tx: Transaction, one: int, other: int, relation: Relation) -> None:
    if one == other:
        raise Refusal("A relation needs two different factions.")
    for own, them in ((one, other), (other, one)):
        faction = tx.state.factions[own]
        allied, hostile = faction.allied - {them}, faction.hostile - {them}
        tx.update(
            faction,
            allied=allied | {them} if relation is Relation.ALLIED else allied,
            hostile=hostile | {them} if relation is Relation.HOSTILE else hostile,
        )


def make_hostile(tx: Transaction, one: int, other: int, audience: frozenset[int]) -> None:
    state = tx.state
    if one != other and not state.hostile(one, other):
        set_relation(tx, one, other, Relation.HOSTILE)
        first, second = Subject.each(state.factions[key] for key in (one, other))
        tx.tell(audience, TurnedHostile(one=first, other=second))


def require_no_standoff(state: Campaign, *factions: int) -> None:
    """Sides were drawn, and answers asked for, by how the factions on the spot stood."""
    for standoff in state.standoffs.values():
        present = in_contact_with(state, *state.fleets_in(standoff))
        if {*factions} <= {fleet.faction for fleet in present}:
            raise Refusal("A battle of theirs waits for an answer. Settle it first: see /status.")
