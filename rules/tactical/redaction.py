"""The one filter between a battle and whoever looks at it (T8, T19)."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace

from rules.model.battle import BattleState
from rules.model.combatant import Affects, Combatant, Standing
from rules.model.secrecy import INSIDER, OUTSIDER, Detail, redacted
from rules.model.sheet import Sheet
from rules.tactical.ship.components import FITTINGS, known_components

_EVERYTHING = frozenset(Detail)


def seen_by(
    state: BattleState, factions: Collection[int], member_of: Collection[int] = ()
) -> BattleState:
    """A copy with only what every one of the factions knows.

    Allies share what they know. A faction that is not in the battle, or an empty collection,
    sees what each side knows of the other. A member of a faction always knows its side.
    """
    sides = {side for side in (0, 1) if factions and set(factions) <= state.factions(side)}
    sides |= {side for side in (0, 1) if not state.factions(side).isdisjoint(member_of)}
    view = _with_known_ships(state, sides)
    frames = tuple(
        replace(
            frame,
            ships=tuple(
                blip
                for blip in frame.ships
                if blip.ship in view.ships
                and (not blip.silent or view.ships[blip.ship].side in sides)
            ),
        )
        for frame in state.frames
    )
    return redacted(view, INSIDER, frames=frames).copy()


def known_to(state: BattleState, ship: Combatant) -> BattleState:
    """What the ship's side knows, to decide by. It shares that side's ships, so only read it.

    It is for the rules, and leaves in the battle's own bookkeeping. A viewer gets `seen_by`.
    """
    return _with_known_ships(state, {ship.side})


def _with_known_ships(state: BattleState, sides: Collection[int]) -> BattleState:
    view = copy(state)
    view.ships = {
        ship.id: ship if ship.side in sides else _masked(ship)
        for ship in state.ships.values()
        if ship.side in sides or not ship.silent
    }
    if len(view.ships) < len(state.ships):
        view.order = tuple(ship for ship in state.order if ship in view.ships)
        view.acting = state.acting if state.acting in view.ships else None
        view.tokens = {t.id: t for t in state.tokens.values() if t.owner in view.ships}
        if state.objective and state.objective.ship not in view.ships:
            view.objective = None
    return view


def _masked(ship: Combatant) -> Combatant:
    if ship.unknown:  # It is masked already, and a second estimate would lose the first.
        return ship
    return redacted(
        ship,
        OUTSIDER | ship.exposed,
        sheet=_estimated_sheet(ship),
        unknown=_EVERYTHING - ship.exposed,
        standing=Standing.MANUAL if ship.standing is Standing.MANUAL else Standing.ATTACK,
        effects=tuple(effect for effect in ship.effects if effect.affects is Affects.EVASION),
    )


def _estimated_sheet(ship: Combatant) -> Sheet:
    """What is known, with the gaps filled from the class's template less the losses seen."""
    sheet, typical = ship.sheet, ship.sheet.stand_in
    lost = ship.seen_losses

    def estimate(usual: int, seen_lost: int, now: int) -> int:
        return max(1, usual - seen_lost) if now else 0  # Anyone can see that none is left.

    shares: dict[str, object] = {}
    if Detail.HULL not in ship.exposed:
        shares["hull"] = estimate(typical.hull, lost.hull, sheet.hull)
    if Detail.WEAPONS not in ship.exposed:
        shares["weapons"] = tuple(w for w in sheet.weapons if w.name in ship.exposed_parts)
    if Detail.CREW not in ship.exposed:
        shares["population"] = estimate(typical.population, lost.population, sheet.population)
        shares["morale"] = estimate(typical.morale, lost.morale, sheet.morale)
        if sheet.faults:
            known = {*known_components(ship), *(p for p in FITTINGS if p in ship.exposed_parts)}
            shares["faults"] = tuple(fault for fault in sheet.faults if fault.part in known)
    return redacted(sheet, OUTSIDER | ship.exposed, **shares)
