"""Ranking moves by the damage dealt now, the damage risked, and the shot they set up."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Heading, Maneuver, Square, Standing
from rules.model.sheet import ShipClass
from rules.tactical import objectives, terrain
from rules.tactical.autopilot import estimates
from rules.tactical.autopilot.estimates import Place, shot
from rules.tactical.geometry import along, distance, sight
from rules.tactical.movement import moves
from rules.tactical.movement.helm import EVASION, NEW_HEADING_PENALTY
from rules.tactical.orders import Helm
from rules.tactical.ship import stats
from rules.tactical.weapons.targeting import priority

_ENEMIES_WEIGHED = 3
# What a point of damage risked weighs against one dealt, and the cost of each VU from the enemy.
_WEIGHTS = {Standing.FLEE: (1.5, -1.0), Standing.KEEP_AWAY: (3.0, -0.05)}
_FIGHTING_WEIGHTS = (0.7, 0.5)
_FORESIGHT = 0.5  # What a point of damage set up for the next turn weighs.
_BOARDING_RANGE_COST = 3.0
_BOARDING_WORTH = 50
_STRAYING_COST = 0.75  # Per VU that a screening ship strays from its post.
_POST_DISTANCE = 3  # From the ship that it guards, toward the enemy.
_POST_RADIUS = 3
_ACTION_COST = 1.0  # What another officer could have done with the action that a maneuver takes.
_SPOILED_AIM = {Maneuver.NEW_HEADING: NEW_HEADING_PENALTY, Maneuver.EVADE: EVASION}
_ESCAPE_WORTH = 50
_EXIT_DISTANCE_COST = 5.0  # Per VU that a ship is short of its way out.
_ZONE_DISTANCE_COST = 1.5  # Per VU outside the zone to hold.


class Ranked(NamedTuple):
    score: float
    move: Helm  # For ship 0.
    chance: Fraction


class _WeighedEnemy:
    """What the ship could do to an enemy, now and next turn, and the threat in return."""

    def __init__(self, view: BattleState, ship: Combatant, enemy: Combatant) -> None:
        self.enemy, self.worth = enemy, priority(view, enemy)
        self.now, self.later = estimates.firepower(view, ship, enemy)
        self.swerving = {
            m: estimates.firepower(view, ship, enemy, by)[0] for m, by in _SPOILED_AIM.items()
        }
        self.threat = estimates.Threat(view, ship, enemy)


class _Candidate(NamedTuple):
    """One use of a maneuver, and where it ends if nothing is in the way."""

    move: Helm
    degrees: int  # That it needs.
    fallback: Helm  # What a failure makes of it.
    offset: Square
    heading: Heading


@lru_cache(maxsize=4096)
def _candidates(
    envelope: moves.Envelope, maneuver: Maneuver, degrees: int, start: Heading, true_distance: bool
) -> list[_Candidate]:
    found = []
    for move in moves.every_move(envelope, maneuver, degrees):
        squares, _, heading = moves.path(move, start, true_distance)
        needed, fallback = moves.degrees_needed(envelope, move), moves.as_flown(envelope, move, -1)
        found.append(_Candidate(move, needed, fallback, squares[-1], heading))
    return found


def _friend_to_guard(view: BattleState, ship: Combatant) -> Combatant | None:
    """One that can hardly fight back if there is any, or else the largest."""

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
        self.caution, self.range_cost = _WEIGHTS.get(standing, _FIGHTING_WEIGHTS)
        self.speeds = stats.basic_distances(ship)
        self.taken = moves.obstacles(view, ship)
        guarded = _friend_to_guard(view, ship) if standing is Standing.SCREEN else None
        centre = guarded or ship
        near = sorted(view.enemies(ship), key=lambda enemy: distance(view, centre, enemy))
        self.targets = [_WeighedEnemy(view, ship, enemy) for enemy in near[:_ENEMIES_WEIGHED]]
        self.post = along(centre, near[0] if near else centre, _POST_DISTANCE) if guarded else None
        is_wary = standing in (Standing.FLEE, Standing.KEEP_AWAY)
        self.zone = None if is_wary else objectives.destination(view, ship)
        self.is_runner = self.zone is not None and objectives.is_runner(view, ship)
        self.debris_damage = estimates.debris_damage(view, ship)

    def score(self, candidate: _Candidate) -> float:
        view, ship = self.view, self.ship
        maneuver, heading = candidate.move.maneuver, candidate.heading
        end: Place = (ship.x + candidate.offset.x, ship.y + candidate.offset.y)
        debris = 0.0
        if view.terrain or end in self.taken:
            trail = moves.plot(view, ship, candidate.move, self.taken).trail
            end, debris = trail[-1], self.debris_damage * terrain.meets_debris(view, trail)
        east, north = heading.step
        ahead = [(end[0] + east * n, end[1] + north * n) for n in self.speeds]
        dealt = risked = set_up = 0.0
        for target in self.targets:
            at, later = (target.enemy.x, target.enemy.y), 0.0
            now = shot(view, target.swerving.get(maneuver, target.now), end, heading, at)
            dealt = max(dealt, target.worth * estimates.past_terrain(view, now, end, at))
            risked += target.threat.at(end)
            for square in target.threat.squares:
                later += max([shot(view, target.later, each, heading, square) for each in ahead])
            set_up = max(set_up, later / len(target.threat.squares))
        if maneuver is Maneuver.EVADE:
            risked *= estimates.EVADING_SHARE
        elif maneuver is Maneuver.DISENGAGE:
            dealt = _ESCAPE_WORTH if self.fleeing else -_ESCAPE_WORTH
        score = dealt - self.caution * risked + _FORESIGHT * set_up
        score -= self._distance_cost(end, ahead[0])
        score += self._progress(end, ahead[0])
        return score - debris + (self._nearness(*end) if self.boarding else 0.0)

    def _progress(self, end: Place, beyond: Place) -> float:
        """What a move is worth to the objective. `beyond` is the least it flies next."""
        if (zone := self.zone) is None:
            return 0.0
        short, next_short = (
            max(0, sight(zone.x - x, zone.y - y, True)[0] - zone.radius) for x, y in (end, beyond)
        )
        if self.is_runner:
            return -_EXIT_DISTANCE_COST * (short + next_short / 2) if short else _ESCAPE_WORTH
        return -_ZONE_DISTANCE_COST * (2 * short + next_short)

    def _nearness(self, x: int, y: int) -> float:
        """What a square is worth to boarders."""
        free = (each.enemy for each in self.targets if each.enemy.grappled is None)
        ranges = (sight(enemy.x - x, enemy.y - y, self.view.true_distance)[0] for enemy in free)
        apart = min(ranges, default=0)
        return _BOARDING_WORTH if apart == 1 else -_BOARDING_RANGE_COST * apart

    def _distance_cost(self, end: Place, beyond: Place) -> float:
        """The cost of being far from where it should be. `beyond` is the least it flies next."""
        x, y = self.targets[0].threat.squares[0] if self.targets else (0, 0)
        apart, _ = sight(x - beyond[0], y - beyond[1], True)
        cost = self.range_cost * apart
        if post := self.post:
            ranges = (sight(post.x - px, post.y - py, False)[0] for px, py in (end, beyond))
            cost += _STRAYING_COST * sum(max(0, each - _POST_RADIUS) for each in ranges)
        return cost


def rank(
    view: BattleState, ship: Combatant, maneuvers: list[Maneuver], degrees: int, standing: Standing
) -> list[Ranked]:
    """The basic moves, and the legal uses of the maneuvers up to so many degrees, best first."""
    envelope, scorer = moves.Envelope.of(ship), _Scorer(view, ship, standing)
    start = (degrees, ship.heading, view.true_distance)
    basic = {
        each.move: scorer.score(each) for each in _candidates(envelope, Maneuver.BASIC, *start)
    }
    ranked = [Ranked(score, move, Fraction(1)) for move, score in basic.items()]
    for maneuver in maneuvers:
        if not moves.why_not_maneuver(view, ship, maneuver):
            check = moves.helm_check(ship, maneuver)
            chances = [check.chance(needed) for needed in range(degrees + 1)]
            shares = [float(chance) for chance in chances]
            for each in _candidates(envelope, maneuver, *start):
                share = shares[each.degrees]
                score = share * scorer.score(each) + (1 - share) * basic[each.fallback]
                ranked.append(Ranked(score - _ACTION_COST, each.move, chances[each.degrees]))
    return sorted(ranked, key=lambda each: -each.score)
