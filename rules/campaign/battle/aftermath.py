"""T18: a finished tactical battle's damage, prizes, wrecks and retreats."""

from rules import tactical
from rules.campaign.battle.fates import suffer
from rules.campaign.battle.quick_battle import take_prizes
from rules.campaign.battle.retreat import retreat
from rules.campaign.forces.fleets import split, subject_of, suffixed
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience
from rules.events.base import Subject
from rules.events.campaign.battle import HeldByMutineers
from rules.events.campaign.fates import FateMet
from rules.model.battle import BattleState
from rules.model.combatant import Fate
from rules.model.forces import HALTED, Ship


def write_back(tx: Transaction, battle: BattleState, audience: Audience) -> None:
    state, outcome = tx.state, tactical.outcome_of(battle)
    results = [result for result in outcome.ships if result.ship in state.ships]

    def afloat(side: int, *fates: Fate) -> list[Ship]:
        ships = (state.ships[r.ship] for r in results if r.side == side and r.fate in fates)
        return [ship for ship in ships if not ship.is_wreck]

    for result in results:
        ship = tx.update(state.ships[result.ship], sheet=result.sheet)
        if result.condition and (fleet := state.fleet_of(ship.id)):
            # A ship that was never noticed has taken no damage, so this names none.
            tx.tell(audience, FateMet(ship=Subject.ship_in(ship, fleet), fate=result.condition))
            suffer(tx, ship, fleet, result.condition, audience)
    for side in (0, 1):
        victors = afloat(1 - side, Fate.FIGHTING)
        if victors and (captor := state.fleet_of(victors[0].id)):
            take_prizes(tx, afloat(side, Fate.SURRENDERED), captor, audience)
        for ship in afloat(side, Fate.MUTINY):
            _mutiny(tx, ship, audience)
    for side in outcome.disengaged:
        fleeing = afloat(side, Fate.FIGHTING, Fate.DISENGAGED)
        retreat(tx, state.fleets_with(ship.id for ship in fleeing), audience)


def _mutiny(tx: Transaction, ship: Ship, audience: Audience) -> None:
    """T17: it answers to no captain until the GM gives it back some morale."""
    state = tx.state
    if fleet := state.fleet_of(ship.id):
        if len(state.active_ships(fleet)) > 1:
            fleet = split(tx, fleet, [ship], suffixed(ship.name, "mutineers"))
        tx.update(fleet, captains=(), **HALTED)
    tx.tell(audience, HeldByMutineers(ship=subject_of(state, ship)))
