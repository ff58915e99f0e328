"""Exact odds, from the same tests and tables as play."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import comb, exp, lgamma, log, log1p, prod, sqrt
from typing import Any, NamedTuple

from rules.campaign import skills
from rules.campaign.battle.fates import FATES
from rules.campaign.battle.quick_battle import RESULTS, Losses, Result, battle_tests, strength
from rules.campaign.landing import defences, descents
from rules.campaign.tables import row_for
from rules.errors import Refusal
from rules.model.calendar import DAYS_A_WEEK
from rules.model.campaign import Campaign
from rules.model.forces import WRECKED, Condition, Fleet, Ship

WIDEST = len(RESULTS) - 1
_ROUNDING = 1e-12  # So that a chance of exactly nine in ten counts.
_D6_LESS_D6 = [(face - 5, 6 - abs(face - 5)) for face in range(11)]


class Journey(NamedTuple):
    chance: Fraction  # Of covering a Plasma Week in a week.
    expected: Fraction
    likely_by: int  # The 90th percentile.


@lru_cache(maxsize=1024)
def journey(length: int, chance: Fraction) -> Journey:
    return Journey(chance, length / chance, _likely_by(length, float(chance)))


def _likely_by(length: int, chance: float) -> int:
    """In floats, since the exact fractions of a long, slow journey have millions of digits."""
    if chance == 1 or not length:
        return length
    # By Cantelli's inequality, it is within three standard deviations of the mean.
    least, most = max(length, int((length - 1) / chance)), (length + 3 * sqrt(length)) / chance
    spans = range(least, int(most) + 2)
    return spans[bisect_left(spans, True, key=lambda n: _late(length, chance, n) < 0.1 + _ROUNDING)]


def _late(length: int, chance: float, weeks: int) -> float:
    """The chance of fewer than `length` passes, summed from the likeliest number of them down."""
    passes, fails = length - 1, weeks - length + 1
    ways = lgamma(weeks + 1) - lgamma(passes + 1) - lgamma(fails + 1)
    term, total = exp(ways + passes * log(chance) + fails * log1p(-chance)), 0.0
    while total + term > total:
        total += term
        term *= passes * (1 - chance) / ((fails + 1) * chance)
        passes, fails = passes - 1, fails + 1
    return total


def journey_of(state: Campaign, fleet: Fleet, length: int) -> Journey:
    flight = journey(length, skills.navigate(state, fleet).chance)
    lost = fleet.delay_days // DAYS_A_WEEK if length else 0
    return Journey(flight.chance, flight.expected + lost, flight.likely_by + lost)


class Force(NamedTuple):
    """All that a side's battle score depends on."""

    ships: int
    strength: int
    tests: tuple[Fraction, ...]


def force_of(state: Campaign, side: Sequence[Fleet]) -> Force:
    return Force(
        len(state.active_ships(*side)),
        sum([modifier.amount for modifier in strength(state, side)]),
        tuple([test.chance for fleet in side for test in battle_tests(state, fleet)]),
    )


class BattleOdds(NamedTuple):
    """From the first side's view. `ways` counts each margin from -4 or less to 4 or more."""

    ways: tuple[int, ...]
    total: int
    ships: tuple[int, int]

    def chance(self, margin: int) -> Fraction:
        return Fraction(self.ways[margin + WIDEST], self.total)

    def victory(self, side: int) -> Fraction:
        """The chance that this side makes the other retreat."""
        sign = -1 if side else 1
        won = (self.ways[WIDEST + sign * by] for by, row in enumerate(RESULTS) if row.retreat)
        return Fraction(sum(won), self.total)

    def expected_losses(self, side: int) -> Fraction:
        sixths = 0
        for margin, ways in enumerate(self.ways, -WIDEST):
            row = RESULTS[abs(margin)]
            losses = row.higher if (margin > 0) == (side == 0) else row.lower
            sixths += ways * _sixths_lost(losses, self.ships[side])
        return Fraction(sixths, 6 * self.total)


def _numbers_lost(losses: Losses, ships: int) -> list[int]:
    """Each is as likely as the next."""
    return [min(ships, face + losses.plus) for face in range(1, losses.die + 1) or range(1)]


def _sixths_lost(losses: Losses, ships: int) -> int:
    numbers = _numbers_lost(losses, ships)
    return 6 * sum(numbers) // len(numbers)


def battle(one: Force, other: Force) -> BattleOdds:
    # Each test swings the margin by 2, so count the ways for so many of them to go the first
    # side's way.
    swings = [(c.numerator, c.denominator) for c in one.tests]
    swings += [(c.denominator - c.numerator, c.denominator) for c in other.tests]
    lowest = one.strength - other.strength - len(swings)
    ways = [0] * (2 * WIDEST + 1)
    for won, ways_to_win in enumerate(_ways_to_pass(swings)):
        lead = lowest + 2 * won
        if abs(lead) >= WIDEST + 5:  # The dice make no difference.
            ways[-1 if lead > 0 else 0] += 36 * ways_to_win
            continue
        for offset, throws in _D6_LESS_D6:
            ways[WIDEST + max(-WIDEST, min(WIDEST, lead + offset))] += throws * ways_to_win
    return BattleOdds(tuple(ways), sum(ways), (one.ships, other.ships))


def _ways_to_pass(tests: list[tuple[int, int]]) -> list[int]:
    """For each number of them, given each test's good faces and all its faces.

    These are the coefficients of P, the product of (bad + good x) over the tests. Its derivative is
    the sum of good P / (bad + good x), which gives each coefficient from the one before, at a step
    for each kind of test.
    """
    kinds = [(good, faces - good, n) for (good, faces), n in Counter(tests).items() if good < faces]
    certain = [faces for good, faces in tests if good == faces]
    ways, quotients = [prod(certain) * prod(bad**n for _, bad, n in kinds)], [0] * len(kinds)
    for passed in range(1, len(tests) - len(certain) + 1):
        slope = 0
        for kind, (good, bad, number) in enumerate(kinds):
            quotients[kind] = (ways[-1] - good * quotients[kind]) // bad
            slope += number * good * quotients[kind]
        ways.append(slope // passed)
    return [0] * len(certain) + ways


class ShipRisk(NamedTuple):
    wrecked: Fraction  # Destroyed, or left as salvage.
    captured: Fraction


def _fate_chance(fates: Sequence[Condition], modifier: int = 0) -> Fraction:
    return Fraction(sum(row_for(face + modifier, FATES) in fates for face in range(1, 7)), 6)


def battle_risk(
    state: Campaign, ship: Ship, side: Sequence[Fleet], enemy: Sequence[Fleet]
) -> ShipRisk:
    """What a quick battle may cost one ship of a side."""
    fight = battle(force_of(state, side), force_of(state, enemy))
    own = fight.ships[0]
    wrecked = captured = Fraction(0)
    for margin in range(-WIDEST, WIDEST + 1):
        row, chance, is_ahead = RESULTS[abs(margin)], fight.chance(margin), margin > 0
        picked = Fraction(_sixths_lost(row.higher if is_ahead else row.lower, own), 6 * own)
        is_wrecked = picked * _fate_chance(WRECKED, int(is_ahead and row.retreat))
        wrecked += chance * is_wrecked
        if row.retreat and not is_ahead:
            left = 1 - is_wrecked if ship.station else picked * _fate_chance([Condition.CRIPPLED])
            captured += chance * left * _has_captor(state.active_ships(*enemy), row)
    return ShipRisk(wrecked, captured)


def _has_captor(victors: Sequence[Ship], row: Result) -> Fraction:
    """The chance that a ship in full repair is not among the winner's losses."""
    ships, ready = len(victors), sum(ship.condition is Condition.READY for ship in victors)
    numbers = _numbers_lost(row.higher, ships)
    all_lost = (Fraction(comb(lost, ready), comb(ships, ready)) for lost in numbers)
    return 1 - sum(all_lost, Fraction(0)) / len(numbers)


def _tally(outcomes: Iterable[tuple[int, Fraction]]) -> dict[int, Fraction]:
    tally: dict[int, Fraction] = {}
    for outcome, chance in outcomes:
        tally[outcome] = tally.get(outcome, Fraction(0)) + chance
    return tally


def ships_lost_descending(dice: int, ships: int) -> dict[int, Fraction]:
    """The chance of each number of ships lost to so many defence dice."""
    one_die = Counter(
        d3 if face >= defences.D3_SHIPS else int(face == defences.ONE_SHIP)
        for face in range(1, 7)
        for d3 in range(1, 4)
    )
    lost = {0: Fraction(1)}
    for _ in range(dice):
        lost = _tally(
            (min(ships, so_far + hits), chance * Fraction(ways, one_die.total()))
            for so_far, chance in lost.items()
            for hits, ways in one_die.items()
        )
    return lost


def wrecked_descending(dice: int, ships: int) -> Fraction:
    """The chance that the defence dice wreck any given one of so many ships."""
    lost = sum(number * chance for number, chance in ships_lost_descending(dice, ships).items())
    return Fraction(lost, ships) * _fate_chance(WRECKED)


def landing_rows(
    state: Campaign, fleet: Fleet, munitions: int, orbit: frozenset[int] = frozenset()
) -> dict[int, Fraction]:
    """The chance of each row of the landing table, for a force that gets past the defences."""
    has_assault_ship = any(map(descents.is_assault_ship, descents.descending(state, fleet, orbit)))
    halved = skills.troop_morale(state, fleet).chance if has_assault_ship else Fraction(0)
    return _tally(
        (descents.row_of(face + modifier), chance / 6)
        for modifier, chance in ((munitions // 2, halved), (munitions, 1 - halved))
        if chance
        for face in range(1, 7)
    )


def supposing(state: Campaign, fleet: Fleet, *, skill: int, ships: int) -> tuple[Campaign, Fleet]:
    """A what-if: the fleet with more or less of every skill, and more plain ships or fewer."""
    if len(state.active_ships(fleet)) + ships < 1:
        raise Refusal(f"That would leave {fleet.name} with no ship.")
    state = state.copy()
    added = {-n: Ship(id=-n, name=f"Extra ship {n}") for n in range(1, ships + 1)}
    dropped = [ship.id for ship in state.active_ships(fleet)][ships:] if ships < 0 else []
    state.ships |= added
    for character in state.aboard(*state.ships_of(fleet)):
        better: dict[str, Any] = {
            key: bonus + skill for key, bonus in character.fleet_skills.items()
        }
        state.characters[character.id] = replace(character, **better)
    state.fleets[fleet.id] = replace(
        fleet,
        navigate=fleet.navigate + skill,
        command=fleet.command + skill,
        troop_morale=fleet.troop_morale + skill,
        ships=(*(ship for ship in fleet.ships if ship not in dropped), *added),
    )
    return state, state.fleets[fleet.id]
