"""What an officer weighs an action by: the damage that the turn should deal, and risks."""

from dataclasses import dataclass
from typing import Self

from propcache.api import cached_property

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Standing
from rules.model.forces import Station
from rules.model.secrecy import Detail
from rules.model.sheet import Mount
from rules.tactical import terrain
from rules.tactical.geometry import distance
from rules.tactical.movement import moves
from rules.tactical.redaction import known_to
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import is_free
from rules.tactical.ship.components import works
from rules.tactical.surrender import orders_in_force
from rules.tactical.weapons import firing, odds, targeting


@dataclass
class Situation:
    """A ship, and the battle as its side knows it."""

    view: BattleState
    ship: Combatant

    @classmethod
    def of(cls, state: BattleState, ship: Combatant) -> Self:
        return cls(known_to(state, ship), ship)

    def enemies_within(self, reach: int) -> list[Combatant]:
        return [
            e for e in self.view.enemies(self.ship) if distance(self.view, self.ship, e) <= reach
        ]

    def enemies_in_sight(self, reach: int) -> list[Combatant]:
        near = self.enemies_within(reach)
        return [enemy for enemy in near if not terrain.obstruction(self.view, self.ship, enemy)]

    @property
    def fleeing(self) -> bool:
        return orders_in_force(self.view, self.ship) is Standing.FLEE

    @cached_property
    def volley(self) -> list[targeting.ShotPreview]:
        """What it could fire from where it is."""
        able = stats.may_shoot(self.ship) and is_free(self.ship, Station.GUNS)
        return targeting.intended(self.view, self.ship) if able else []

    @property
    def firepower(self) -> float:
        return targeting.total_damage(self.volley)

    @cached_property
    def threats(self) -> dict[int, float]:
        """The damage that each enemy might do before the ship's next turn."""
        return {enemy.id: self._threat(enemy) for enemy in self.view.enemies(self.ship)}

    @property
    def danger(self) -> float:
        """The damage to expect in all, since each enemy may as well fire on a friend."""
        return sum(self.threats.values()) / (1 + len(self.view.allies(self.ship)))

    def _threat(self, enemy: Combatant) -> float:
        """Roughly: it flies straight on, and brings one side to bear."""
        view, ship = self.view, self.ship
        ends = moves.basic_ends(enemy)
        ranges = [
            distance(view, ship, end) for end in ends if not terrain.obstruction(view, ship, end)
        ]
        if not ranges:
            return 0.0
        apart = min(ranges)
        sheet = enemy.sheet.stand_in if Detail.WEAPONS in enemy.unknown else enemy.sheet
        bonus = effects.summed(firing.ship_modifiers(enemy, ship) + terrain.cover(view, ship))
        guns = tuple(
            odds.Gun.of(enemy, weapon, bonus + firing.range_modifier(weapon.range, apart).amount)
            for kind in firing.GUNS
            for weapon in sheet.weapons
            if weapon.kind is kind
            and weapon.mount is not Mount.STARBOARD
            and apart <= firing.reach(weapon)
            and works(enemy.sheet, weapon.name)
        )
        defences = (stats.shields(ship), stats.armor(ship), view.pooled_salvos)
        return sum(odds.expected_damage(guns, *defences))
