"""NPC fleets with the attack stance chase and challenge their enemies."""

from collections.abc import Hashable

from rules.campaign.battle import standoff
from rules.campaign.battle.retreat import is_steady
from rules.campaign.forces.contact import (
    circumstances,
    gatherings,
    in_contact_with,
    is_away,
)
from rules.campaign.transaction import Transaction
from rules.campaign.travel import interception
from rules.model.encounters import Choice
from rules.model.flags import Flag
from rules.model.forces import Fleet, Stance

CHASES_A_WEEK = 3  # For each NPC fleet. Otherwise a crowd would roll for every pair in it.


def launch_all(tx: Transaction) -> None:
    """Let free NPC fleets with the attack stance strike at free enemies."""
    state = tx.state
    for crowd in list(gatherings(state)):
        hunt = _Hunt(tx, crowd)
        for fleet in crowd:
            if fleet.stance is Stance.ATTACK and state.is_npc(fleet):
                hunt.lead_with(fleet.id)


class _Hunt:
    """In one gathering. It remembers what came to nothing, so that no hunter looks there again."""

    def __init__(self, tx: Transaction, crowd: list[Fleet]) -> None:
        self._tx, self._state, self._crowd = tx, tx.state, crowd
        self._fruitless: set[Hashable] = set()  # Circumstances in which nobody can be attacked.
        self._quarries: dict[int, list[int]] = {}  # What is left to chase, for each faction.

    def lead_with(self, key: int) -> None:
        self._attack(key)
        if not (hunter := self._ready(key)) or not hunter.at.in_deep_space:
            return
        if hunter.faction not in self._quarries:
            hostile = self._state.factions[hunter.faction].hostile
            self._quarries[hunter.faction] = [f.id for f in self._crowd if f.faction in hostile]
        quarries, at = self._quarries[hunter.faction], 0
        while at < len(quarries) and (hunter := self._ready(key)) and self._may_chase(hunter):
            if not (quarry := self._at_large(quarries[at], hunter.faction)):
                del quarries[at]
                continue
            at += 1
            if interception.is_open(self._state, hunter, quarry):
                self._tx.encounter = None
                if interception.attempt(self._tx, hunter, quarry):
                    self._attack(key)

    def _attack(self, key: int) -> None:
        state = self._state
        if not (hunter := self._ready(key)):
            return
        if (situation := circumstances(state, hunter)) in self._fruitless:
            return
        refused: set[Hashable] = set()
        for other in in_contact_with(state, hunter):
            if not (state.hostile(hunter.faction, other.faction) and self._free(other.id)):
                continue
            if (theirs := circumstances(state, quarry := state.fleets[other.id])) in refused:
                continue
            if not standoff.may_attack(state, hunter, quarry):
                refused.add(theirs)
                continue
            self._tx.encounter = None
            standoff.challenge(self._tx, hunter, quarry, choice=Choice.FIGHT)
            self._fruitless.clear()
            refused.clear()
            if not (hunter := self._ready(key)):
                return
        self._fruitless.add(situation)

    def _free(self, key: int) -> Fleet | None:
        """As it is now, if it is still there and in no encounter."""
        state, fleet = self._state, self._state.fleets.get(key)
        return fleet if fleet and not (state.encounter_of(fleet) or is_away(state, fleet)) else None

    def _ready(self, key: int) -> Fleet | None:
        return fleet if (fleet := self._free(key)) and is_steady(self._state, fleet) else None

    def _at_large(self, key: int, faction: int) -> Fleet | None:
        """Catching one that the faction has caught already could lead to no second battle."""
        if not (quarry := self._free(key)):
            return None
        is_caught = any(f.faction == faction for f in in_contact_with(self._state, quarry))
        return None if is_caught else quarry

    def _may_chase(self, hunter: Fleet) -> bool:
        chases = [flag for flag in self._state.flags_on(hunter.ships) if flag.kind is Flag.CHASED]
        return sum(not flag.ships.isdisjoint(hunter.ships) for flag in chases) < CHASES_A_WEEK
