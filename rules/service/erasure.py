"""Taking a person out of one campaign. The log keeps their member number, which names nobody."""

from rules.campaign import grid, seats
from rules.campaign.sight import GM_ONLY
from rules.campaign.turn import Turn
from rules.model.events import Rank


def erase(turn: Turn, user: int) -> None:
    state = turn.state
    state.members = {member: other for member, other in state.members.items() if other != user}
    turn.note(gms=tuple(member for member in state.desk.gms if member in state.members))
    for draft in list(state.drafts.values()):
        # A campaign file names its captains by Discord id.
        if draft.member not in state.members or str(user) in draft.text:
            turn.remove(draft)
    unseat_the_erased(turn)
    turn.tell(GM_ONLY, "erased", "Someone's id is erased, and their seats are free", rank=Rank.NEWS)


def unseat_the_erased(turn: Turn) -> None:
    """Free every seat whose member has no id, so that play never waits for nobody."""
    state = turn.state
    for ship in [ship for ship in state.ships.values() if ship.officers]:  # Wrecks too.
        turn.update(ship, officers=tuple(o for o in ship.officers if o.member in state.members))
    for fleet in list(state.fleets.values()):
        for member in set(fleet.captains) - state.members.keys():
            seats.unseat(turn, fleet, member)
        for member in set(fleet.claimants) - state.members.keys():
            seats.drop_claim(turn, state.fleets[fleet.id], member)
    for faction in list(state.factions.values()):
        for member in set(faction.members) - state.members.keys():
            seats.leave_if_idle(turn, faction.id, member)
    grid.sync(turn)
