"""Ranking moves by the damage dealt now, the damage risked, and the shot they set up."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.model.combatant import Combatant, Detail, Heading, Square, Standing
from rules.model.engagement import Engagement
from rules.model.sheet import TEMPLATES, ShipClass, Weapon
from rules.tactical import gunnery, moves, odds, stats
from rules.tactical.components import works
from rules.tactical.damage import pool
from rules.tactical.geometry import ARCS_OF_SECTOR, SECTORS, along, distance, mount_arcs, sight
from rules.tactical.orders import Helm, Maneuver
from rules.tactical.volleys import priority

_FOES_WEIGHED = 3
_CAUTION = 0.6  # What a point of damage risked weighs against one dealt.
_FLEEING_CAUTION = 1.5
_FORESIGHT = 0.4
_PULL = 0.1  # Per VU from the enemy.
_FLEEING_PULL = -1.0
_TETHER = 1.5  # Per VU that a screening ship strays from its post.
_POST_DISTANCE = 3  # From its ward, toward the enemy.
_POST_RADIUS = 3
_ACTION_COST = 0.4
_NEW_HEADING_SHARE = 0.5  # Of damage left after the maneuver's penalty, like the next.
_EVADING_SHARE = 0.6
_ESCAPE_WORTH = 50
_MOST_RANGE = 40
_ALL_ROUND = (0.0,) * SECTORS

_Table = tuple[tuple[float, ...], ...]  # Expected damage by range and relative sector.


class Ranked(NamedTuple):
    score: float
    move: Helm  # For ship 0.
    chance: Fraction


@lru_cache(maxsize=2048)
def _tables(
    weapons: tuple[Weapon, ...],
    hull: ShipClass,
    bonus: int,
    crippled: bool,
    defences: tuple[int, int, bool],
    turn: int,
) -> tuple[_Table, _Table]:
    """Firepower as the ship lies, and after its best turn."""

    def damage(apart: int, sector: int) -> float:
        guns = tuple(
            odds.Gun(
                kind,
                stats.halved(w.strength) if crippled and w.strength else w.strength,
                pool(w.damage),
                bonus + gunnery.range_modifier(w.range, apart).amount,
            )
            for kind in gunnery.GUNS
            for w in weapons
            if w.kind is kind
            and apart <= gunnery.reach(w)
            and mount_arcs(w.mount, hull) & ARCS_OF_SECTOR[sector]
        )
        return sum(odds.expected_damage(guns, *defences))

    reach = min(
        _MOST_RANGE, max((gunnery.reach(w) for w in weapons if w.kind in gunnery.GUNS), default=0)
    )
    fixed = tuple(tuple(damage(apart, s) for s in range(SECTORS)) for apart in range(reach + 1))
    swings = range(-2 * turn // 45, 2 * turn // 45 + 1, 2)
    turned = tuple(
        tuple(max(row[(s + by) % SECTORS] for by in swings) for s in range(SECTORS))
        for row in fixed
    )
    return fixed, turned


def _firepower(view: Engagement, ship: Combatant, target: Combatant) -> tuple[_Table, _Table]:
    weapons = tuple(weapon for weapon in ship.sheet.weapons if works(ship.sheet, weapon.name))
    if Detail.WEAPONS in ship.unknown:
        weapons = max(weapons, TEMPLATES[ship.ship_class].weapons, key=len)
    bonus = sum(modifier.amount for modifier in gunnery.ship_modifiers(ship, target))
    defences = (stats.shields(target), target.sheet.armor, view.pooled_salvos)
    return _tables(
        weapons, ship.ship_class, bonus, stats.is_crippled(ship), defences, stats.turn_limit(ship)
    )


class _Foe:
    """An enemy must fly straight before it turns, so it has only two squares to shoot from."""

    def __init__(self, view: Engagement, ship: Combatant, enemy: Combatant) -> None:
        self.enemy, self.true_distance, self.worth = enemy, view.true_distance, priority(enemy)
        self.now, self.later = _firepower(view, ship, enemy)
        _, self.reply = _firepower(view, enemy, ship)
        east, north = enemy.heading.step
        self.squares = [
            (enemy.x + east * n, enemy.y + north * n) for n in stats.basic_distances(enemy)
        ]

    def damage(self, table: _Table, east: int, north: int, heading: Heading) -> float:
        apart, sector = sight(east, north, self.true_distance)
        return (table[apart] if apart < len(table) else _ALL_ROUND)[
            (sector - 2 * heading) % SECTORS
        ]


def _prospects(
    foes: list[_Foe], speeds: tuple[int, int], x: int, y: int, heading: Heading
) -> tuple[float, float, float, int]:
    """Damage dealt now, risked in reply and set up for next turn, and the range to come."""
    east, north = heading.step
    ahead = [(x + east * n, y + north * n) for n in speeds]
    dealt = risked = set_up = 0.0
    for foe in foes:
        enemy = foe.enemy
        dealt = max(dealt, foe.worth * foe.damage(foe.now, enemy.x - x, enemy.y - y, heading))
        reply = later = 0.0
        for ex, ey in foe.squares:
            reply = max(reply, foe.damage(foe.reply, x - ex, y - ey, enemy.heading))
            later += max([foe.damage(foe.later, ex - ax, ey - ay, heading) for ax, ay in ahead])
        risked += reply
        set_up = max(set_up, later / 2)
    ex, ey = foes[0].squares[0] if foes else (0, 0)
    return dealt, risked, set_up, sight(ex - ahead[0][0], ey - ahead[0][1], True)[0]


@lru_cache(maxsize=2048)
def _candidates(
    envelope: moves.Envelope, maneuver: Maneuver, degrees: int
) -> list[tuple[Helm, int, Helm]]:
    """Each move, the degrees that it needs, and what a failure makes of it."""
    return [
        (move, moves.degrees_needed(envelope, move), moves.as_flown(envelope, move, -1))
        for move in moves.every_move(envelope, maneuver, degrees)
    ]


def _ward(view: Engagement, ship: Combatant) -> Combatant | None:
    """The friend to guard: one that can hardly fight back if there is any, or else the largest."""

    def need(friend: Combatant) -> tuple[bool, int]:
        is_weak = stats.is_crippled(friend) or friend.ship_class is ShipClass.TRANSPORT
        return is_weak, friend.sheet.max_hull

    friends = (ally for ally in view.allies(ship) if ally.standing is not Standing.SCREEN)
    return max(friends, key=need, default=None)


def _straying(post: Square, x: int, y: int, heading: Heading, least_move: int) -> float:
    """How far outside its post a ship is, on average, now and after the move it must make next."""
    east, north = heading.step
    places = ((x, y), (x + east * least_move, y + north * least_move))
    ranges = (sight(post.x - px, post.y - py, False)[0] for px, py in places)
    return sum(max(0, apart - _POST_RADIUS) for apart in ranges) / len(places)


def rank(
    view: Engagement, ship: Combatant, maneuvers: list[Maneuver], degrees: int, standing: Standing
) -> list[Ranked]:
    """The basic moves and the legal uses of the maneuvers, best first."""
    envelope = moves.Envelope.of(ship)
    ward = _ward(view, ship) if standing is Standing.SCREEN else None
    nearest = sorted(view.enemies(ship), key=lambda enemy: distance(view, ward or ship, enemy))
    post = along(ward, nearest[0] if nearest else ward, _POST_DISTANCE) if ward else None
    foes = [_Foe(view, ship, enemy) for enemy in nearest[:_FOES_WEIGHED]]
    taken = moves.obstacles(view, ship)
    fleeing = standing is Standing.FLEE
    caution, pull = (_FLEEING_CAUTION, _FLEEING_PULL) if fleeing else (_CAUTION, _PULL)
    seen: dict[tuple[int, int, Heading], tuple[float, float, float, int]] = {}

    def score(move: Helm) -> float:
        squares, _, heading = moves.path(move, ship.heading, view.true_distance)
        end = (ship.x + squares[-1].x, ship.y + squares[-1].y)
        key = (*(moves.plot(view, ship, move).trail[-1] if end in taken else end), heading)
        if key not in seen:
            seen[key] = _prospects(foes, (envelope.half, envelope.full), *key)
        dealt, risked, set_up, apart = seen[key]
        if move.maneuver is Maneuver.NEW_HEADING:
            dealt *= _NEW_HEADING_SHARE
        elif move.maneuver is Maneuver.EVADE:
            dealt, risked = dealt * _EVADING_SHARE, risked * _EVADING_SHARE
        elif move.maneuver is Maneuver.DISENGAGE:
            dealt = _ESCAPE_WORTH if fleeing else -_ESCAPE_WORTH
        astray = _straying(post, *key, envelope.half) if post else 0
        return dealt - caution * risked + _FORESIGHT * set_up - pull * apart - _TETHER * astray

    basic = {move: score(move) for move, _, _ in _candidates(envelope, Maneuver.BASIC, 0)}
    ranked = [Ranked(worth, move, Fraction(1)) for move, worth in basic.items()]
    for maneuver in maneuvers:
        if not moves.why_not_maneuver(view, ship, maneuver):
            chances = [moves.helm_check(ship, maneuver).chance(n) for n in range(degrees + 1)]
            shares = [float(chance) for chance in chances]
            for move, needed, fallback in _candidates(envelope, maneuver, degrees):
                worth = shares[needed] * score(move) + (1 - shares[needed]) * basic[fallback]
                ranked.append(Ranked(worth - _ACTION_COST, move, chances[needed]))
    return sorted(ranked, key=lambda each: -each.score)
