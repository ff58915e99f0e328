"""A tactical battle within the campaign: opening it, and playing orders in it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules import tactical
from rules.campaign.battle import aftermath
from rules.campaign.battle.casualties import roll_casualties
from rules.campaign.battle.quick_battle import side_name
from rules.campaign.battle.terrain import terrain_at
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders, insiders_of_any, watchers
from rules.errors import Refusal
from rules.events.base import Event
from rules.events.tactical.damage import ShrapnelFlew
from rules.events.tactical.turns import TacticalBattleEnded
from rules.model.battle import MAX_SHIPS_A_SIDE, BattleState
from rules.model.campaign import Campaign
from rules.model.combatant import Combatant, Standing
from rules.model.encounters import Standoff
from rules.model.forces import Fleet, Ship
from rules.model.rolls import Modifier
from rules.tactical.orders import Entrant, Order, Reinforce, SetStanding

MAX_PAST_BATTLES = 4
SHRAPNEL = Modifier(1, "ship still whole")


def entrant(state: Campaign, ship: Ship, fleet: Fleet, *, silent: bool = False) -> Entrant:
    officers, npc_officers = state.bridge(ship)
    return Entrant(
        ship=ship,
        fleet=fleet.id,
        faction=fleet.faction,
        player=not state.is_npc(fleet),
        silent=silent,
        officers=officers,
        npc_officers=npc_officers,
    )


def entrants(
    state: Campaign, side: Iterable[Fleet], silent: frozenset[int] = frozenset()
) -> list[Entrant]:
    return [
        entrant(state, ship, fleet, silent=ship.id in silent)
        for fleet in side
        for ship in state.active_ships(fleet)
    ]


def fits(state: Campaign, sides: Iterable[Sequence[Fleet]]) -> bool:
    return all(len(state.active_ships(*side)) <= MAX_SHIPS_A_SIDE for side in sides)


def require_fit(state: Campaign, sides: Iterable[Sequence[Fleet]]) -> None:
    if not fits(state, sides):
        raise Refusal(
            f"A tactical battle holds {MAX_SHIPS_A_SIDE} ships a side. Fight a quick one."
        )


def begin(
    tx: Transaction, standoff: Standoff, one: Sequence[Fleet], other: Sequence[Fleet]
) -> None:
    state = tx.state
    first, second = (entrants(state, side, standoff.silent) for side in (one, other))
    if all(each.silent for each in first + second):  # T3: someone must be there to be found.
        second = entrants(state, other)
    battle, events = tactical.open_battle(
        standoff.id,
        (first, second),
        state.rules,
        tx.dice,
        distance=standoff.distance,
        surprise=standoff.surprised,
        surroundings=terrain_at(state, other[0]),
        mission=standoff.mission,
    )
    # It may be over as it opens, if a side has only tombs and mutineers.
    _record(tx, battle, events + tactical.advance(battle, tx.dice))


def play(tx: Transaction, key: int, order: Order) -> None:
    battle = tx.state.battle(key)
    _record(tx, battle, tactical.play(battle, order, tx.dice))


def play_default(tx: Transaction, key: int) -> None:
    battle = tx.state.battle(key)
    _record(tx, battle, tactical.play_default(battle, tx.dice))


def hand_to_autopilot(tx: Transaction, key: int, ships: Iterable[Combatant]) -> None:
    for ship in [each.id for each in ships if each.standing is Standing.MANUAL]:
        if key in tx.state.battles and tx.state.battle(key).ships[ship].fighting:
            play(tx, key, SetStanding(ship=ship, standing=Standing.ATTACK))


def resume_all(tx: Transaction) -> None:
    """Play on in each battle that has nobody left to wait for, as when an officer is unseated."""
    for key in [*tx.state.battles]:
        turn = tactical.waiting(battle := tx.state.battle(key))
        if turn and turn.needs_nobody:
            _record(tx, battle, tactical.advance(battle, tx.dice))


def reinforce(tx: Transaction, key: int, ship: Ship, fleet: Fleet) -> None:
    """Bring in a new ship of a fleet that is in the battle."""
    state = tx.state
    side = next(state.combatants[other].side for other in fleet.ships if other in state.combatants)
    play(tx, key, Reinforce(side=side, entrant=entrant(state, ship, fleet)))


def _record(tx: Transaction, battle: BattleState, events: Sequence[Event]) -> None:
    """Keep the battle as it now stands, and tell each event to the allies of those who saw it."""
    state = tx.state
    state.put_battle(battle)
    tx.encounter = battle.id
    onlookers = watchers(state, *state.fleets_with(battle.ships))
    factions = battle.factions(0) | battle.factions(1)
    audiences: dict[frozenset[int], Audience] = {}
    for seen_by in {factions, *(event.seen_by for event in events)}:
        told = insiders_of_any(state, seen_by)
        audiences[seen_by] = told | onlookers if seen_by == factions else told
    is_struck = False
    for event in events:
        if isinstance(event, TacticalBattleEnded) and event.remaining:
            victors = state.fleets_with(ship.id for ship in event.remaining)
            side = battle.ships[event.remaining[0].id].side
            seen = (s.id for s in battle.ships.values() if s.side != side and not s.silent)
            losers = state.fleets_with(seen)
            loser = side_name(state, losers) if losers else ""
            event = replace(event, victor=side_name(state, victors), loser=loser)
        tx.tell(audiences[event.seen_by], event)
        if isinstance(event, ShrapnelFlew) and event.officers:
            is_struck = True
            _strike_bridge(tx, battle.ships[event.ship.id])
    if battle.over:
        _close(tx, battle)
        aftermath.write_back(tx, battle, audiences[factions])
    elif is_struck:
        resume_all(tx)


def _strike_bridge(tx: Transaction, ship: Combatant) -> None:
    posted = tx.state.at_their_posts(tx.state.ships[ship.id])
    roll_casualties(tx, posted, (), SHRAPNEL, insiders(tx.state, ship.faction), ship.fleet)


def _close(tx: Transaction, battle: BattleState) -> None:
    """Its rows give way to one record for the replay, which names no person."""
    state = tx.state
    del state.battles[battle.id], state.recordings[battle.id]
    for ship in battle.ships.values():
        del state.combatants[ship.id]
        ship.officers = ship.npc_officers = ()
    if len(state.past_battles) >= MAX_PAST_BATTLES:
        del state.past_battles[min(state.past_battles)]
    state.past_battles[battle.id] = battle
