"""Exact battle odds, uncached, against icepool. Both must give the same fractions.

Run with `uv run python -m benchmarks.odds`.
"""

import random
import time
from fractions import Fraction

import icepool

from rules.campaign import odds

BATTLES = 200
MARGINS = range(-odds.WIDEST, odds.WIDEST + 1)


def random_force(rng: random.Random, fleets: int, faces: int) -> odds.Force:
    tests = tuple(Fraction(rng.randint(1, faces - 1), faces) for _ in range(2 * fleets))
    ships = fleets * rng.randint(1, 4)
    return odds.Force(ships, ships + rng.randint(-2, 3), tests)


def ours(one: odds.Force, other: odds.Force) -> list[Fraction]:
    battle = odds.battle(one, other)
    return [battle.chance(margin) for margin in MARGINS]


def theirs(one: odds.Force, other: odds.Force) -> list[Fraction]:
    def score(force: odds.Force) -> icepool.Die:
        dice = (icepool.Die({1: c.numerator, -1: c.denominator - c.numerator}) for c in force.tests)
        return sum(dice, icepool.d6 + force.strength)

    margin = (score(one) - score(other)).clip(MARGINS[0], MARGINS[-1])
    return [margin.probability(each) for each in MARGINS]


def main() -> None:
    rng = random.Random(0)
    print(f"{'fleets a side':<15}{'die':<6}{'ours µs':>9}{'icepool µs':>12}{'ratio':>8}")
    for fleets in (1, 2, 4, 6):
        for faces in (6, 100):
            battles = [[random_force(rng, fleets, faces) for _ in "AB"] for _ in range(BATTLES)]
            answers, times = [], []
            for solve in (ours, theirs):
                start = time.process_time()
                answers.append([solve(*sides) for sides in battles])
                times.append((time.process_time() - start) / BATTLES * 1e6)
            assert answers[0] == answers[1]
            fast, slow = times
            print(f"{fleets:<15}d{faces:<5}{fast:>9.0f}{slow:>12.0f}{slow / fast:>7.1f}x")


if __name__ == "__main__":
    main()
