"""Taking a person out of one campaign. The log keeps their member number, which names nobody."""

from rules.campaign.characters.whereabouts import leave_station
from rules.campaign.forces import seats
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY
from rules.events.base import Rank


def erase(tx: Transaction, user: int) -> None:
    state = tx.state
    state.members = {member: other for member, other in state.members.items() if other != user}
    tx.update_bookkeeping(
        gms=tuple(member for member in state.bookkeeping.gms if member in state.members)
    )
    for draft in list(state.drafts.values()):
        # A campaign file names its captains by Discord id.
        if draft.member not in state.members or str(user) in draft.text:
            tx.remove(draft)
    unseat_the_erased(tx)
    tx.note(GM_ONLY, "Someone's id is erased, and their seats are free", rank=Rank.NEWS)


def unseat_the_erased(tx: Transaction) -> None:
    """Free every seat whose member has no id, so that play never waits for nobody."""
    state = tx.state
    for ship in list(state.ships.values()):  # Undo can bring back a ship with an erased stand-in.
        if not all(key in state.characters for key in ship.characters):
            tx.update(ship, characters=tuple(k for k in ship.characters if k in state.characters))
    played = [each for each in state.characters.values() if each.member]
    for character in (each for each in played if each.member not in state.members):
        leave_station(tx, tx.update(character, member=None))
    for fleet in list(state.fleets.values()):
        for member in set(fleet.captains) - state.members.keys():
            seats.unseat(tx, fleet, member)
        for member in set(fleet.claimants) - state.members.keys():
            seats.drop_claim(tx, state.fleets[fleet.id], member)
    for faction in list(state.factions.values()):
        for member in set(faction.members) - state.members.keys():
            seats.leave_if_idle(tx, faction.id, member)
