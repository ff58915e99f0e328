"""Ranking moves by the damage dealt now, the damage risked, and the shot they set up."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Heading, Maneuver, Square, Standing
from rules.model.secrecy import Detail
from rules.model.sheet import TEMPLATES, ShipClass, Weapon
from rules.tactical import objectives, terrain
from rules.tactical.damage.losses import pool
from rules.tactical.geometry import ARCS_OF_SECTOR, SECTORS, along, distance, mount_arcs, sight
from rules.tactical.movement import moves
from rules.tactical.movement.helm import DEBRIS_DAMAGE, EVASION, NEW_HEADING_PENALTY
from rules.tactical.orders import Helm
from rules.tactical.ship import stats
from rules.tactical.ship.checks import pilot_check
from rules.tactical.ship.components import works
from rules.tactical.weapons import firing, odds
from rules.tactical.weapons.targeting import priority

_ENEMIES_WEIGHED = 3
_CAUTION = 0.7  # What a point of damage risked weighs against one dealt.
_FLEEING_CAUTION = 1.5
_WARY_CAUTION = 3.0
_FORESIGHT = 0.5  # And what a point set up for the next turn does.
_PULL = 0.5  # Per VU from the enemy.
_FLEEING_PULL = -1.0
_WARY_PULL = -0.05
_BOARDING_PULL = 3.0
_BOARDING_WORTH = 50
_TETHER = 0.75  # Per VU that a screening ship strays from its post.
_POST_DISTANCE = 3  # From its ward, toward the enemy.
_POST_RADIUS = 3
_ACTION_COST = 1.0  # What another officer could have done with the action that a maneuver takes.
_SPOILED_AIM = {Maneuver.NEW_HEADING: NEW_HEADING_PENALTY, Maneuver.EVADE: EVASION}
_EVADING_SHARE = 0.8  # Of the damage risked that is left.
_COVERED_SHARE = 0.8  # Likewise, in debris.
_ESCAPE_WORTH = 50
_RUNNERS_TETHER = 5.0  # Per VU that a ship is short of its way out.
_HOLDERS_TETHER = 1.5  # Per VU outside the zone to hold.
_MOST_RANGE = 40
_CAUTIONS = {Standing.FLEE: _FLEEING_CAUTION, Standing.KEEP_AWAY: _WARY_CAUTION}
_PULLS = {Standing.FLEE: _FLEEING_PULL, Standing.KEEP_AWAY: _WARY_PULL}

_Place = tuple[int, int]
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
                bonus + firing.range_modifier(w.range, apart).amount,
            )
            for kind in firing.GUNS
            for w in weapons
            if w.kind is kind
            and apart <= firing.reach(w)
            and mount_arcs(w.mount, hull) & ARCS_OF_SECTOR[sector]
        )
        return sum(odds.expected_damage(guns, *defences))

    reach = min(
        _MOST_RANGE, max((firing.reach(w) for w in weapons if w.kind in firing.GUNS), default=0)
    )
    fixed = tuple(tuple(damage(apart, s) for s in range(SECTORS)) for apart in range(reach + 1))
    swings = range(-2 * turn // 45, 2 * turn // 45 + 1, 2)
    turned = tuple(
        tuple(max(row[(s + by) % SECTORS] for by in swings) for s in range(SECTORS))
        for row in fixed
    )
    return fixed, turned


def _firepower(
    view: BattleState, ship: Combatant, target: Combatant, penalty: int = 0
) -> tuple[_Table, _Table]:
    weapons = tuple(weapon for weapon in ship.sheet.weapons if works(ship.sheet, weapon.name))
    if Detail.WEAPONS in ship.unknown:
        weapons = max(weapons, TEMPLATES[ship.ship_class].weapons, key=len)
    bonus = sum(modifier.amount for modifier in firing.ship_modifiers(ship, target)) - penalty
    defences = (stats.shields(target), target.sheet.armor, view.pooled_salvos)
    return _tables(
        weapons, ship.ship_class, bonus, stats.is_crippled(ship), defences, stats.turn_limit(ship)
    )


def _damage(view: BattleState, table: _Table, start: _Place, heading: Heading, at: _Place) -> float:
    apart, sector = sight(at[0] - start[0], at[1] - start[1], view.true_distance)
    return table[apart][(sector - 2 * heading) % SECTORS] if apart < len(table) else 0.0


def _past_terrain(view: BattleState, damage: float, start: _Place, at: _Place) -> float:
    """What is left of a shot from one square at another."""
    if not (damage and view.terrain):
        return damage
    target = Square(*at)
    if terrain.hider(view, Square(*start), target):
        return 0.0
    return damage * _COVERED_SHARE if terrain.cover(view, target) else damage


def _debris_damage(view: BattleState, ship: Combatant) -> float:
    """To expect of a move through debris."""
    failing = 1 - float(pilot_check(ship).chance()) if view.terrain else 0.0
    return failing * DEBRIS_DAMAGE.dice * (DEBRIS_DAMAGE.sides + 1) / 2


class _Threat:
    """What an enemy could do to the ship on its next turn."""

    def __init__(self, view: BattleState, ship: Combatant, enemy: Combatant) -> None:
        self.view, self.enemy, self.squares = view, enemy, moves.basic_ends(enemy)
        _, self.table = _firepower(view, enemy, ship)

    def at(self, place: _Place) -> float:
        view, heading, most = self.view, self.enemy.heading, 0.0
        for square in self.squares:
            damage = _damage(view, self.table, square, heading, place)
            most = max(most, _past_terrain(view, damage, square, place))
        return most


class _Target:
    """What the ship could do to an enemy, now and next turn, and the threat in return."""

    def __init__(self, view: BattleState, ship: Combatant, enemy: Combatant) -> None:
        self.enemy, self.worth = enemy, priority(view, enemy)
        self.now, self.later = _firepower(view, ship, enemy)
        self.swerving = {m: _firepower(view, ship, enemy, by)[0] for m, by in _SPOILED_AIM.items()}
        self.threat = _Threat(view, ship, enemy)


class _Use(NamedTuple):
    """One use of a maneuver, and where it ends if nothing is in the way."""

    move: Helm
    degrees: int  # That it needs.
    fallback: Helm  # What a failure makes of it.
    offset: Square
    heading: Heading


@lru_cache(maxsize=4096)
def _uses(
    envelope: moves.Envelope, maneuver: Maneuver, degrees: int, start: Heading, true_distance: bool
) -> list[_Use]:
    found = []
    for move in moves.every_move(envelope, maneuver, degrees):
        squares, _, heading = moves.path(move, start, true_distance)
        needed, fallback = moves.degrees_needed(envelope, move), moves.as_flown(envelope, move, -1)
        found.append(_Use(move, needed, fallback, squares[-1], heading))
    return found


def _ward(view: BattleState, ship: Combatant) -> Combatant | None:
    """The friend to guard: one that can hardly fight back if there is any, or else the largest."""

    def need(friend: Combatant) -> tuple[bool, int]:
        is_weak = stats.is_crippled(friend) or friend.ship_class is ShipClass.TRANSPORT
        return is_weak, friend.sheet.max_hull

    friends = (ally for ally in view.allies(ship) if ally.standing is not Standing.SCREEN)
    return max(friends, key=need, default=None)


class _Scorer:
    """Scores the ends of one ship's moves, in points of damage."""

    def __init__(self, view: BattleState, ship: Combatant, standing: Standing) -> None:
        self.view, self.ship = view, ship
        self.fleeing = standing is Standing.FLEE
        self.boarding = standing is Standing.BOARD
        self.caution, self.pull = _CAUTIONS.get(standing, _CAUTION), _PULLS.get(standing, _PULL)
        self.speeds = stats.basic_distances(ship)
        self.taken = moves.obstacles(view, ship)
        ward = _ward(view, ship) if standing is Standing.SCREEN else None
        threats = sorted(view.enemies(ship), key=lambda enemy: distance(view, ward or ship, enemy))
        self.targets = [_Target(view, ship, enemy) for enemy in threats[:_ENEMIES_WEIGHED]]
        self.post = along(ward, threats[0] if threats else ward, _POST_DISTANCE) if ward else None
        self.zone = objectives.destination(view, ship) if standing not in _CAUTIONS else None
        self.is_runner = self.zone is not None and objectives.is_runner(view, ship)
        self.debris_damage = _debris_damage(view, ship)

    def score(self, use: _Use) -> float:
        view, ship, maneuver, heading = self.view, self.ship, use.move.maneuver, use.heading
        end: _Place = (ship.x + use.offset.x, ship.y + use.offset.y)
        debris = 0.0
        if view.terrain or end in self.taken:
            trail = moves.plot(view, ship, use.move, self.taken).trail
            end, debris = trail[-1], self.debris_damage * terrain.meets_debris(view, trail)
        east, north = heading.step
        ahead = [(end[0] + east * n, end[1] + north * n) for n in self.speeds]
        dealt = risked = set_up = 0.0
        for target in self.targets:
            at, later = (target.enemy.x, target.enemy.y), 0.0
            shot = _damage(view, target.swerving.get(maneuver, target.now), end, heading, at)
            dealt = max(dealt, target.worth * _past_terrain(view, shot, end, at))
            risked += target.threat.at(end)
            for square in target.threat.squares:
                later += max([_damage(view, target.later, each, heading, square) for each in ahead])
            set_up = max(set_up, later / len(target.threat.squares))
        if maneuver is Maneuver.EVADE:
            risked *= _EVADING_SHARE
        elif maneuver is Maneuver.DISENGAGE:
            dealt = _ESCAPE_WORTH if self.fleeing else -_ESCAPE_WORTH
        score = dealt - self.caution * risked + _FORESIGHT * set_up - self._drift(end, ahead[0])
        score += self._progress(end, ahead[0])
        return score - debris + (self._nearness(*end) if self.boarding else 0.0)

    def _progress(self, end: _Place, beyond: _Place) -> float:
        """What a move is worth to the objective. `beyond` is the least it flies next."""
        if (zone := self.zone) is None:
            return 0.0
        short, next_short = (
            max(0, sight(zone.x - x, zone.y - y, True)[0] - zone.radius) for x, y in (end, beyond)
        )
        if self.is_runner:
            return -_RUNNERS_TETHER * (short + next_short / 2) if short else _ESCAPE_WORTH
        return -_HOLDERS_TETHER * (2 * short + next_short)

    def _nearness(self, x: int, y: int) -> float:
        """What a square is worth to boarders."""
        free = (each.enemy for each in self.targets if each.enemy.grappled is None)
        ranges = (sight(enemy.x - x, enemy.y - y, self.view.true_distance)[0] for enemy in free)
        apart = min(ranges, default=0)
        return _BOARDING_WORTH if apart == 1 else -_BOARDING_PULL * apart

    def _drift(self, end: _Place, beyond: _Place) -> float:
        """The cost of being far from where it should be. `beyond` is the least it flies next."""
        x, y = self.targets[0].threat.squares[0] if self.targets else (0, 0)
        apart, _ = sight(x - beyond[0], y - beyond[1], True)
        cost = self.pull * apart
        if post := self.post:
            ranges = (sight(post.x - px, post.y - py, False)[0] for px, py in (end, beyond))
            cost += _TETHER * sum(max(0, each - _POST_RADIUS) for each in ranges)
        return cost


def rank(
    view: BattleState, ship: Combatant, maneuvers: list[Maneuver], degrees: int, standing: Standing
) -> list[Ranked]:
    """The basic moves, and the legal uses of the maneuvers up to so many degrees, best first."""
    envelope, scorer = moves.Envelope.of(ship), _Scorer(view, ship, standing)
    start = (degrees, ship.heading, view.true_distance)
    basic = {use.move: scorer.score(use) for use in _uses(envelope, Maneuver.BASIC, *start)}
    ranked = [Ranked(score, move, Fraction(1)) for move, score in basic.items()]
    for maneuver in maneuvers:
        if not moves.why_not_maneuver(view, ship, maneuver):
            check = moves.helm_check(ship, maneuver)
            chances = [check.chance(needed) for needed in range(degrees + 1)]
            shares = [float(chance) for chance in chances]
            for use in _uses(envelope, maneuver, *start):
                share = shares[use.degrees]
                score = share * scorer.score(use) + (1 - share) * basic[use.fallback]
                ranked.append(Ranked(score - _ACTION_COST, use.move, chances[use.degrees]))
    return sorted(ranked, key=lambda each: -each.score)


def risk(view: BattleState, ship: Combatant, move: Helm) -> float:
    """The damage to expect of a move, if each enemy shares its fire among the ships it can hit."""
    trail = moves.plot(view, ship, move).trail
    fire = 0.0
    for enemy in view.enemies(ship):
        threat = _Threat(view, ship, enemy)
        if own := threat.at(trail[-1]):
            others = sum(threat.at(ally.square) for ally in view.allies(ship))
            fire += own * own / (own + others)
    if move.maneuver is Maneuver.EVADE:
        fire *= _EVADING_SHARE
    return fire + _debris_damage(view, ship) * terrain.meets_debris(view, trail)
