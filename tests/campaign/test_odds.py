import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import odds
from rules.campaign.battle import pincer, quick_battle, standoff
from rules.campaign.landing import descents, ground
from rules.campaign.time.week import run_weeks
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import everyone
from rules.dice import Dice
from rules.errors import Refusal
from rules.events.campaign.battle import Margin, QuickBattleDecided
from rules.model.encounters import Choice, Operation
from rules.model.rolls import RollKind
from rules.wording import percent
from tests.encounters import landing_in
from tests.scripted import every_outcome
from tests.world import Game, fleet

chances = st.sampled_from([Fraction(n, d) for d in (6, 36, 100) for n in (1, 2, d // 2, d - 1)])
forces = st.builds(
    odds.Force,
    st.integers(1, 12),
    st.integers(0, 16),
    st.lists(chances, min_size=1, max_size=12).map(tuple),
)


def battle_odds(game):
    return odds.battle(*(odds.force_of(game.state, [game[name]]) for name in "AB"))


def score(force):
    tests = (icepool.Die({1: c.numerator, -1: c.denominator - c.numerator}) for c in force.tests)
    return sum(tests, icepool.d6 + force.strength)


def losses(margin, ships):
    """The results table, from the view of a side that is `margin` ahead."""
    d3, d6, fixed = icepool.d3, icepool.d6, icepool.Die
    rows = {-4: fixed([ships]), -3: d6, -2: d3 + 1, -1: fixed([1]), 1: fixed([1]), 2: d3, 3: d3 - 1}
    return rows.get(margin, fixed([0])).map(lambda lost: min(lost, ships))


@given(forces, forces)
def test_battle_odds_equal_icepools_exactly(one, other):
    margin = (score(one) - score(other)).map(lambda by: max(-4, min(4, by)))
    ours = odds.battle(one, other)
    assert [ours.chance(by) for by in range(-4, 5)] == [
        margin.probability(by) for by in range(-4, 5)
    ]
    assert (ours.victory(0), ours.victory(1)) == (
        margin.probability(">=", 2),
        margin.probability("<=", -2),
    )
    assert ours.expected_losses(0) == margin.map(lambda by: losses(by, one.ships)).mean()
    assert ours.expected_losses(1) == margin.map(lambda by: losses(-by, other.ships)).mean()


def test_the_worked_odds():
    even = battle_odds(Game(fleet("A", ships=5), fleet("B", "Maw", ships=5)))
    assert percent(even.chance(4) + even.chance(-4)) == "27.4%"
    assert (
        percent(battle_odds(Game(fleet("A", ships=2), fleet("B", "Maw", ships=4))).chance(-4))
        == "32.3%"
    )


@given(st.integers(1, 12), chances.filter(lambda chance: chance > Fraction(1, 10)))
def test_a_journeys_90th_percentile_equals_icepools(length, chance):
    week = icepool.Die({1: chance.numerator, 0: chance.denominator - chance.numerator})
    journey = odds.journey(length, chance)
    in_time, too_soon = (
        (weeks @ week).probability(">=", length)
        for weeks in (journey.likely_by, journey.likely_by - 1)
    )
    assert too_soon < Fraction(9, 10) <= in_time
    assert journey.expected == length / chance


@pytest.mark.parametrize(("dice", "ships"), [(0, 3), (1, 1), (1, 5), (2, 2), (2, 9)])
def test_defence_odds_equal_icepools(dice, ships):
    one = icepool.d6.map({1: 0, 2: 0, 3: 0, 4: 0, 5: 1, 6: icepool.d3})
    lost = (dice @ one).map(lambda hits: min(hits, ships))
    assert odds.ships_lost_descending(dice, ships) == {
        n: lost.probability(n) for n in lost.outcomes()
    }


def test_a_pincer_helps_the_skilled_and_hurts_the_clumsy():
    def advice(skill):
        game = Game(fleet("A", ships=3, command=skill, navigate=skill), fleet("B", "Maw", ships=3))
        return pincer.best_pincer(game.state, [game["A"]], [game["B"]])

    assert (advice(2).gain > 0, len(advice(2).wings)) == (True, 2)
    assert advice(-2).gain < 0


class TestSampledPlayMatches:
    """Seeded, so the margin of four standard errors is not a source of flakes."""

    SAMPLES = 2000

    def sample(self, game, play):
        rng = random.Random(7)
        return Counter(play(Transaction(game.state, rng)) for _ in range(self.SAMPLES))

    def agrees(self, seen, chance):
        return (
            abs(seen / self.SAMPLES - chance)
            <= 4 * float(chance * (1 - chance) / self.SAMPLES) ** 0.5
        )

    @pytest.mark.parametrize("die", ["d6", "2d6", "d100"])
    def test_battles(self, die):
        own = fleet(
            "A", ships=[{"battle": 1, "speed": 1}, {"boarders": True, "speed": 1}], command=1
        )
        game = Game(
            own, fleet("B", "Maw", ships=[{}, {}, {"station": True}, {}]), rules={"test": die}
        )

        def play(turn):
            standoff.challenge(turn, game["A"], game["B"], choice=Choice.FIGHT)
            return next(
                (e.margin, e.victor) for e in turn.events if isinstance(e, QuickBattleDecided)
            )

        seen, exact = self.sample(game, play), battle_odds(game)
        assert self.agrees(seen[Margin.DRAW, None], exact.chance(0))
        for margin, name in enumerate(("Hard-fought", "Decisive", "Overwhelming"), 2):
            assert self.agrees(seen[name, "A"], exact.chance(margin))
            assert self.agrees(seen[name, "B"], exact.chance(-margin))

    def test_journeys(self):
        game = Game(fleet("A", navigate=1, course={"to": "Shroud"}))

        def play(turn):
            run_weeks(turn, 52)
            return turn.state.week

        seen, exact = self.sample(game, play), odds.journey_of(game.state, game["A"], 3)
        assert sum(seen.elements()) / self.SAMPLES == pytest.approx(float(exact.expected), abs=0.15)

    def test_landings(self):
        ship = {
            "facilities": [{"name": "Planetary Assault Ship"}],
            "manifest": [{"name": "Guard", "kind": "troops"}],
        }
        defences = {"lasers": False, "spend": {"descent": 0, "landing": 3}}
        game = Game(fleet("A", at="Gallows", ships=[ship], troop_morale=1), gallows=defences)
        descents.prepare(
            game, game["A"], Operation.LAND, ground.available(game.state, game["A"], Operation.LAND)
        )

        def play(turn):
            descents.descend(turn, landing_in(turn.state))
            return next(
                min(r.total, 6) for e in turn.events for r in e.rolls if r.purpose == "Landing"
            )

        seen = self.sample(game, play)
        assert all(
            self.agrees(seen[row], chance)
            for row, chance in odds.landing_rows(game.state, game["A"], 3).items()
        )


def test_without_an_assault_ship_munitions_count_in_full():
    game = Game(fleet("A"))
    sixth = Fraction(1, 6)
    assert odds.landing_rows(game.state, game["A"], 2) == {
        3: sixth,
        4: sixth,
        5: sixth,
        6: 3 * sixth,
    }


def test_a_what_if_may_take_away_all_ships_but_one():
    game = Game(fleet("A", ships=3))
    assert len(odds.supposing(game.state, game["A"], skill=0, ships=-2)[1].ships) == 1
    with pytest.raises(Refusal, match="no ship"):
        odds.supposing(game.state, game["A"], skill=0, ships=-3)


def test_a_what_if_adds_as_many_ships_as_asked():
    game = Game(fleet("A"))
    assert len(odds.supposing(game.state, game["A"], skill=0, ships=2)[1].ships) == 3


class TestAShipsRiskEqualsBruteForce:
    """The rules themselves are played with every throw that could decide the ship's fate."""

    @pytest.fixture(autouse=True)
    def only_fates_that_matter(self, monkeypatch):
        """Repair times, impairments and other ships' fates change nothing here, but multiply it."""
        roll = Dice.roll

        def steady(dice, kind, count, sides, *rest, fleet=None, **options):
            is_idle = kind in (RollKind.REPAIR, RollKind.DAMAGE) or (
                kind is RollKind.FATE and fleet != self.fleet
            )
            return roll(dice, kind, count, 1 if is_idle else sides, *rest, fleet=fleet, **options)

        monkeypatch.setattr(Dice, "roll", steady)

    @pytest.mark.parametrize(
        ("own", "theirs"),
        [
            ([{}, {}], [{}, {"condition": "damaged", "repair_weeks": 4}]),
            ([{"station": True}], [{}, {}]),
            ([{}], [{"condition": "crippled", "repair_weeks": 4}]),
        ],
    )
    def test_in_a_quick_battle(self, own, theirs, monkeypatch):
        game = Game(fleet("A", ships=own), fleet("B", "Maw", ships=theirs))
        ship, self.fleet, sides = game["A 1"].id, game["A"].id, ([game["A"]], [game["B"]])
        exact = odds.battle_risk(game.state, game["A 1"], *sides)
        fight, seen = battle_odds(game), Counter()

        def play(rng):
            turn = Transaction(game.state, rng)
            quick_battle.fight(turn, *sides, everyone(turn.state))
            if turn.state.ships[ship].is_wreck:
                return "wrecked"
            return "captured" if turn.state.fleet_of(ship).faction == game["Maw"].id else "kept"

        for margin in range(-4, 5):  # Their chances are checked against icepool above.
            monkeypatch.setattr(
                quick_battle, "_score", lambda _tx, side, _told, by=margin: by * (side is sides[0])
            )
            for fate, chance in every_outcome(play).items():
                seen[fate] += chance * fight.chance(margin)
        assert exact == (seen["wrecked"], seen["captured"])
        assert exact.wrecked > 0

    @pytest.mark.parametrize(("ships", "in_orbit", "munitions"), [(1, 0, 1), (2, 0, 1), (3, 1, 0)])
    def test_in_a_descent(self, ships, in_orbit, munitions):
        spend = {"spend": {"descent": munitions}}
        game = Game(fleet("A", at="Gallows", ships=ships), gallows=spend)
        ship, self.fleet = game["A 1"].id, game["A"].id
        orbit = frozenset(game["A"].ships[ships - in_orbit :])
        descents.prepare(game, game["A"], Operation.BOMBARD, (), orbit)

        def play(rng):
            turn = Transaction(game.state, rng)
            descents.descend(turn, landing_in(turn.state))
            assert all(turn.state.ships[key] == game.state.ships[key] for key in orbit)
            return turn.state.ships[ship].is_wreck

        assert every_outcome(play)[True] == odds.wrecked_descending(1 + munitions, ships - in_orbit)


def test_a_journey_that_cannot_fail_takes_its_length():
    assert odds.journey(5, Fraction(1)) == (1, 5, 5)
