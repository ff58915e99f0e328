"""The damage that a ship could deal or take on any square, from tables that are quick to read."""

from functools import lru_cache

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Heading, Maneuver, Square
from rules.model.secrecy import Detail
from rules.model.sheet import TEMPLATES, ShipClass, Weapon
from rules.tactical import terrain
from rules.tactical.damage.losses import pool
from rules.tactical.geometry import ARCS_OF_SECTOR, SECTORS, mount_arcs, sight
from rules.tactical.movement import moves
from rules.tactical.movement.helm import DEBRIS_DAMAGE
from rules.tactical.orders import Helm
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import pilot_check
from rules.tactical.ship.components import works
from rules.tactical.weapons import firing, odds

EVADING_SHARE = 0.8  # Of the damage risked that is left.
_COVERED_SHARE = 0.8  # Likewise, in debris.
_MOST_RANGE = 40

Place = tuple[int, int]
Table = tuple[tuple[float, ...], ...]  # Expected damage by range and relative sector.


@lru_cache(maxsize=2048)
def _tables(
    weapons: tuple[Weapon, ...],
    hull: ShipClass,
    bonus: int,
    crippled: bool,
    defences: tuple[int, int, bool],
    turn: int,
) -> tuple[Table, Table]:
    def damage(apart: int, sector: int) -> float:
        guns = tuple(
            odds.Gun(
                kind,
                stats.halved(w.strength) if crippled and w.strength else w.strength,
                pool(w.damage),
                bonus + firing.range_modifier(w.range, apart).amount,
            )
            for kind in firing.GUNS
            for w in weapons
            if w.kind is kind
            and apart <= firing.reach(w)
            and mount_arcs(w.mount, hull) & ARCS_OF_SECTOR[sector]
        )
        return sum(odds.expected_damage(guns, *defences))

    reach = min(_MOST_RANGE, firing.gun_reach(weapons))
    fixed = tuple(tuple(damage(apart, s) for s in range(SECTORS)) for apart in range(reach + 1))
    swings = range(-2 * turn // 45, 2 * turn // 45 + 1, 2)
    turned = tuple(
        tuple(max(row[(s + by) % SECTORS] for by in swings) for s in range(SECTORS))
        for row in fixed
    )
    return fixed, turned


def firepower(
    view: BattleState, ship: Combatant, target: Combatant, penalty: int = 0
) -> tuple[Table, Table]:
    """As the ship lies, and after its best turn."""
    weapons = tuple(weapon for weapon in ship.sheet.weapons if works(ship.sheet, weapon.name))
    if Detail.WEAPONS in ship.unknown:
        weapons = max(weapons, TEMPLATES[ship.ship_class].weapons, key=len)
    bonus = effects.summed(firing.ship_modifiers(ship, target)) - penalty
    defences = (stats.shields(target), target.sheet.armor, view.pooled_salvos)
    return _tables(
        weapons, ship.ship_class, bonus, stats.is_crippled(ship), defences, stats.turn_limit(ship)
    )


def shot(view: BattleState, table: Table, start: Place, heading: Heading, at: Place) -> float:
    apart, sector = sight(at[0] - start[0], at[1] - start[1], view.true_distance)
    return table[apart][(sector - 2 * heading) % SECTORS] if apart < len(table) else 0.0


def past_terrain(view: BattleState, damage: float, start: Place, at: Place) -> float:
    """What is left of a shot from one square at another."""
    if not (damage and view.terrain):
        return damage
    target = Square(*at)
    if terrain.obstruction(view, Square(*start), target):
        return 0.0
    return damage * _COVERED_SHARE if terrain.cover(view, target) else damage


def debris_damage(view: BattleState, ship: Combatant) -> float:
    """To expect of a move through debris."""
    failing = 1 - float(pilot_check(ship).chance()) if view.terrain else 0.0
    return failing * DEBRIS_DAMAGE.dice * (DEBRIS_DAMAGE.sides + 1) / 2


class Threat:
    """What an enemy could do to the ship on its next turn."""

    def __init__(self, view: BattleState, ship: Combatant, enemy: Combatant) -> None:
        self.view, self.enemy, self.squares = view, enemy, moves.basic_ends(enemy)
        _, self.table = firepower(view, enemy, ship)

    def at(self, place: Place) -> float:
        view, heading, most = self.view, self.enemy.heading, 0.0
        for square in self.squares:
            damage = shot(view, self.table, square, heading, place)
            most = max(most, past_terrain(view, damage, square, place))
        return most


def risk(view: BattleState, ship: Combatant, move: Helm) -> float:
    """The damage to expect of a move, if each enemy shares its fire among the ships it can hit."""
    trail = moves.plot(view, ship, move).trail
    fire = 0.0
    for enemy in view.enemies(ship):
        threat = Threat(view, ship, enemy)
        if own := threat.at(trail[-1]):
            others = sum(threat.at(ally.square) for ally in view.allies(ship))
            fire += own * own / (own + others)
    if move.maneuver is Maneuver.EVADE:
        fire *= EVADING_SHARE
    return fire + debris_damage(view, ship) * terrain.meets_debris(view, trail)
