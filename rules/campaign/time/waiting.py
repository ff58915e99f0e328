"""What play is waiting for, from whom, and the cautious answer if none comes."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import tactical
from rules.campaign.battle import npc_attacks, standoff, tactical_battle
from rules.campaign.forces import seats
from rules.campaign.landing import descents
from rules.campaign.time import clock, readiness
from rules.campaign.time.week import run_weeks
from rules.campaign.transaction import Transaction
from rules.model.battle import Asked, BattleState
from rules.model.campaign import Campaign, Encounter
from rules.model.combatant import Combatant
from rules.model.encounters import Choice, Landing, Standoff
from rules.model.forces import Fleet, Station
from rules.model.geography import Spend


class Wait(NamedTuple):
    key: str  # Changes whenever the question does.
    what: str  # Names no fleet or place.
    members: tuple[int, ...]
    needs_each: bool = False  # Otherwise any one of them can answer.
    encounter: int | None = None  # None is the clock.


# What a rival may know of a wait that is hidden from them. No encounter has the id 0.
UNEXPLAINED = Wait("", "a decision", (), encounter=0)


def _wait(state: Campaign, key: str, what: str, members: Iterable[int]) -> Wait:
    """A question that no player can answer falls to the GMs."""
    return Wait(key, what, tuple(dict.fromkeys(members)) or state.bookkeeping.gms)


def _captains(fleets: Iterable[Fleet]) -> list[int]:
    return [captain for fleet in fleets for captain in fleet.captains]


def defenders(state: Campaign, landing: Landing) -> tuple[int, ...]:
    owner = state.places[landing.place].faction
    return () if owner is None else seats.leaders(state, owner)


def _turn_awaited(state: Campaign, battle: BattleState) -> Wait:
    turn = tactical.waiting(battle)
    assert turn, "an open battle has stopped for a decision"
    officers = battle.ships[turn.ship].officers
    leaders = [o.member for o in officers if o.station is Station.CAPTAIN]
    leaders = leaders or _captains(state.fleets_with([turn.ship])) or [o.member for o in officers]
    key = f"{battle.id} {battle.round} {turn.ship}"
    if turn.question:
        is_ceasefire = turn.question.kind is Asked.CEASEFIRE
        call = "an offer of a ceasefire" if is_ceasefire else "a call to surrender"
        return _wait(state, f"surrender {key}", f"an answer to {call}", leaders)
    if turn.needs_nobody:  # `tactical_battle.resume_all` is about to play it.
        return Wait(f"stalled {key}", "a ship's turn", ())
    members = [officer.member for officer in officers if officer.station in turn.stations]
    # Someone must give the orders of an empty helm or gun deck.
    members += leaders if turn.needs_captain else []
    return _wait(state, f"turn {key}", "a ship's turn", members)._replace(
        needs_each=bool(turn.stations)
    )


def _awaited_in(state: Campaign, encounter: Encounter) -> Wait:
    if isinstance(encounter, Standoff):
        side = standoff.awaited_side(state, encounter)
        if side is None:
            allies = _captains(fleet for _, fleet in standoff.invited(state, encounter))
            return _wait(state, f"join {encounter.id}", "Join or Stay out", allies)
        captains = _captains(standoff.fleets_of(state, encounter.sides[side]))
        return _wait(state, f"battle {encounter.id} {side}", "Fight or Evade", captains)
    if isinstance(encounter, Landing):
        key = f"{encounter.stage} {encounter.id}"
        if encounter.stage == "munitions":
            return _wait(state, key, "the defender's munitions", defenders(state, encounter))
        what = "Descend or Call off" if encounter.stage == "descend" else "Abort or Press on"
        return _wait(state, key, what, state.fleets[encounter.fleet].captains)
    return _turn_awaited(state, state.battle(encounter.id))


def awaited(state: Campaign) -> list[Wait]:
    """A wait for each encounter. With none open, the clock's, if anyone has asked for time."""
    if encounters := state.encounters:
        return [_awaited_in(state, e)._replace(encounter=key) for key, e in encounters.items()]
    if clock.is_asked(state) and (late := readiness.unready(state)):
        return [Wait(f"clock {state.week}", "every captain to be ready", late, needs_each=True)]
    return []


def unattended_ships(state: Campaign, wait: Wait) -> list[Combatant]:
    """If it is for a ship's turn, the ships in that battle whose only players are awaited."""
    key = wait.encounter or 0
    if key not in state.battles or (battle := state.battle(key)).questions:
        return []

    def is_unattended(ship: Combatant) -> bool:
        players = {*_captains(state.fleets_with([ship.id])), *(o.member for o in ship.officers)}
        return bool(players) and players <= {*wait.members}

    ships = [*filter(is_unattended, battle.ships.values())]
    return ships if any(ship.id == battle.acting for ship in ships) else []


def take_default(tx: Transaction, wait: Wait) -> None:
    """Give the cautious answer."""
    state, key = tx.state, wait.encounter
    tx.encounter = key
    if key is None:
        run_weeks(tx, 1)
    elif key in state.battles:
        tactical_battle.play_default(tx, key)
    elif key in state.standoffs:
        _stand_down(tx, state.standoffs[key])
    elif (landing := state.landings[key]).stage == "munitions":
        descents.commit(tx, landing, Spend())
    elif landing.stage == "descend":
        descents.call_off(tx, landing)
    else:
        descents.abort(tx, landing)
    npc_attacks.launch_all(tx)


def _stand_down(tx: Transaction, battle: Standoff) -> None:
    state = tx.state
    side = standoff.awaited_side(state, battle)
    if side == standoff.ATTACKER:
        standoff.call_off(tx, battle)
    elif side == standoff.DEFENDER:
        can_evade = standoff.can_evade(state, battle, side)
        standoff.answer(tx, battle, side, Choice.EVADE if can_evade else Choice.FIGHT)
    elif guests := standoff.invited(state, battle):
        standoff.stay_out(tx, battle, guests[0][1].faction)
    else:
        standoff.call_off(tx, battle)
