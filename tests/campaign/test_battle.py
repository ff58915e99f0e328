import pytest

from rules.campaign.battle import npc_attacks, standoff
from rules.campaign.battle.evasion import evasion_test
from rules.campaign.forces import fleets
from rules.campaign.forces.contact import in_contact
from rules.campaign.time.week import run_weeks
from rules.errors import Refusal
from rules.events.campaign.battle import (
    BattleTestsRolled,
    Margin,
    PrizeTaken,
    QuickBattleDecided,
    Retreated,
    ScoreRolled,
)
from rules.events.campaign.contact import FleetsMet
from rules.events.campaign.fates import FateMet
from rules.events.campaign.standoff import Evaded
from rules.events.campaign.travel import WeeksPassed
from rules.model.encounters import Choice
from tests.encounters import standoff_in
from tests.world import FACTIONS, Game, fleet

EVEN = (6, 1)  # A pass and a failure, which cancel.
LUCKY = 6


def attack(game, *faces, choice=Choice.FIGHT, target="B"):
    standoff.challenge(game.rolls(*faces), game["A"], game[target], choice=choice)
    assert game.all_dice_used
    return game


def duel(ships=7, **fields):
    return Game(fleet("A", ships=ships), fleet("B", "Maw", ships=ships, **fields))


@pytest.mark.parametrize(
    ("die", "loss_dice", "title", "lower", "higher", "retreats"),
    [
        (1, [], "Draw", 0, 0, False),
        (2, [], "Inconclusive", 1, 1, False),
        (3, [1, 1], "Hard-fought victory for A", 2, 1, True),
        (3, [3, 3], "Hard-fought victory for A", 4, 3, True),
        (4, [1, 1], "Decisive victory for A", 1, 0, True),
        (4, [6, 3], "Decisive victory for A", 6, 2, True),
        (5, [], "Overwhelming victory for A", 7, 0, True),
        (6, [], "Overwhelming victory for A", 7, 0, True),
    ],
)
def test_each_row(die, loss_dice, title, lower, higher, retreats):
    game = attack(duel(), *EVEN, die, *EVEN, 1, *loss_dice, *[LUCKY] * (lower + higher))
    assert game.told(QuickBattleDecided, "text") == [title]
    assert [ship[0] for ship in game.told(FateMet, "ship")] == ["B"] * lower + ["A"] * higher
    assert bool(game.told(Retreated)) == retreats


def test_the_score_adds_tests_ships_ratings_boarders_and_one_die():
    strong = [{"battle": 1, "boarders": True}, {"battle": 1}]
    game = Game(
        fleet("A", ships=strong), fleet("A2", ships=[{"battle": -1}]), fleet("B", "Maw", ships=6)
    )
    attack(game, 4, 4, 4, 3, 2, *EVEN, 3)
    [own, theirs] = [str(event.rolls[0]) for event in game.told(ScoreRolled)]
    assert own.endswith(
        "rolled 2, +3 ships, +1 battle ratings, +1 boarders, +3 passed, -1 failed = 9"
    )
    assert theirs.endswith("= 9")


def test_a_fleet_with_a_station_fails_its_navigate_test():
    game = Game(fleet("A"), fleet("B", "Maw", ships=[{"station": True}]))
    assert attack(game, *EVEN, 3, 6, 3).told(QuickBattleDecided, "margin") == [Margin.DRAW]


def test_losses_are_capped_and_a_winner_can_lose_every_ship():
    game = attack(duel(1), *EVEN, 3, *EVEN, 1, 3, 3, LUCKY, 1)
    assert game.told(QuickBattleDecided, "margin", "victor") == [(Margin.HARD_FOUGHT, "A")]
    assert game["A 1"].condition == "destroyed"
    assert [each.name for each in game.state.fleets.values()] == ["B"]


@pytest.mark.parametrize(
    ("die", "dice", "fate"),
    [(3, [1, 1, 6, 6, 5], "ready"), (2, [6, 5, 1, 1], "damaged")],
)
def test_only_a_side_that_forced_a_retreat_adds_1(die, dice, fate):
    assert attack(duel(), *EVEN, die, *EVEN, 1, *dice).told(FateMet, "ship", "fate")[-1] == (
        "A 1",
        fate,
    )


class TestPrizes:
    def test_a_crippled_ship_of_a_retreating_side_is_taken_with_its_manifest(self):
        hold = [{"name": "Gold", "amount": 3}]
        game = Game(fleet("A"), fleet("B", "Maw", ships=[{"manifest": hold}]))
        attack(game, *EVEN, 6, *EVEN, 1, 4, 1, 1)
        assert game["A"].ships == (game["A 1"].id, game["B 1"].id)
        assert [str(item) for item in game["B 1"].manifest] == ["Gold (3)"]

    def test_none_without_a_retreat(self):
        assert attack(duel(2), *EVEN, 2, *EVEN, 1, 4, 1, 1, LUCKY).told(PrizeTaken) == []

    def test_none_if_the_winners_are_all_damaged(self):
        game = Game(fleet("A", ships=[{"condition": "damaged"}]), fleet("B", "Maw"))
        assert attack(game, *EVEN, 6, *EVEN, 1, 4, 1, 1).told(PrizeTaken) == []

    def test_none_if_the_winners_were_all_lost_in_this_battle(self):
        assert attack(duel(1), *EVEN, 3, *EVEN, 1, 1, 1, 4, 1, 1, LUCKY).told(PrizeTaken) == []

    def test_a_station_that_cannot_follow_is_taken(self):
        game = Game(fleet("A", ships=2), fleet("B", "Maw", ships=[{}, {"station": True}]))
        attack(game, *EVEN, 4, 6, 1, 1, 1, LUCKY)
        assert game["B 2"].faction == game["Varro"].id
        assert (game["A"].ships, game["B"].ships) == (
            (game["A 1"].id, game["A 2"].id),
            (game["B 1"].id,),
        )


class TestRetreat:
    def beaten(self, at, loser="Varro"):
        winner = "Maw" if loser == "Varro" else "Varro"
        game = Game(fleet("B", loser, at), fleet("A", winner, at))
        standoff.challenge(
            game.rolls(*EVEN, 6, *EVEN, 1, LUCKY), game["A"], game["B"], choice=Choice.FIGHT
        )
        if waiting := standoff_in(game.state):
            standoff.answer(game, waiting, standoff.DEFENDER, Choice.FIGHT)
        return game

    @pytest.mark.parametrize(
        ("at", "loser", "refuge"),
        [
            ("Shroud", "Varro", "Halcyon"),
            ("Pale", "Varro", "Gate"),
            ("Shroud", "Maw", "Gate"),
            ("Gate", "Maw", "Shroud"),
        ],
    )
    def test_it_makes_for_a_port_else_a_jump_zone_else_a_place_more_than_0_away(
        self, at, loser, refuge
    ):
        game = self.beaten(at, loser)
        assert game["B"].course[-1] == game[refuge].id

    def test_with_nowhere_to_go_it_stays(self):
        assert self.beaten("Far Gate")["B"].course == ()

    def test_it_is_out_of_contact_until_the_end_of_next_week(self):
        game = self.beaten("Far Gate")
        for expected in (False, False, True):
            assert in_contact(game.state, game["A"], game["B"]) == expected
            run_weeks(game, 1)

    def test_merging_does_not_let_it_attack_sooner(self):
        game = Game(fleet("A"), fleet("B", "Maw"), fleet("Fresh", at="Pale"))
        attack(game, *EVEN, 1, *EVEN, 6, LUCKY)
        merged = fleets.merge(game, game["A"], game["Fresh"])
        with pytest.raises(Refusal, match="has retreated"):
            standoff.require_fresh(game.state, merged, game["B"])

    def test_it_abandons_what_it_tows(self):
        game = Game(fleet("A"), fleet("B", "Maw", ships=[{}, {"condition": "salvage"}]))
        attack(game, *EVEN, 6, *EVEN, 1, LUCKY)
        assert list(game.state.wrecks) == [game["B 2"].id]


def test_two_sides_fight_once_a_week_even_after_a_split():
    game = attack(duel(2), *EVEN, 3, *EVEN, 3)
    wing = fleets.split(game, game["A"], [game["A 2"]], "Wing")
    with pytest.raises(Refusal, match="fought this week"):
        standoff.require_fresh(game.state, wing, game["B"])
    run_weeks(game, 1)
    assert standoff.may_attack(game.state, game["Wing"], game["B"])


def test_attacking_a_neutral_makes_it_hostile():
    game = attack(Game(fleet("A"), fleet("B", "Haulers")), *EVEN, 3, *EVEN, 3)
    assert game.state.hostile(game["Haulers"].id, game["Varro"].id)


def test_npc_allies_in_contact_join_unless_they_evade():
    others = [
        fleet("Ally", "Guild"),
        fleet("Shy", "Guild", stance="evade"),
        fleet("Far", "Guild", "Pale"),
    ]
    game = Game(fleet("A"), fleet("B", "Maw"), fleet("Neutral", "Haulers"), *others)
    own, _ = standoff.line_up(game.state, game["A"], game["B"])
    assert [each.name for each in standoff.fleets_of(game.state, own)] == ["A", "Ally"]


def test_time_never_moves_while_a_battle_is_open():
    game = attack(duel(), choice=None)
    with pytest.raises(Refusal, match="is open"):
        run_weeks(game, 1)


class TestC9Evasion:
    @pytest.mark.parametrize(
        ("own", "hostile", "bonus"),
        [
            ([0], [0], -1),
            ([0], [0, 0, -1], -3),
            ([0], [1], -2),
            ([1], [1], 0),
            ([1, -1], [0], -3),
            ([0], [1, 1], -3),
        ],
    )
    def test_modifiers(self, own, hostile, bonus):
        ours = [fleet(f"A{n}", ships=[{"speed": speed}]) for n, speed in enumerate(own)]
        theirs = [
            fleet(f"B{n}", "Maw", ships=[{"speed": speed}]) for n, speed in enumerate(hostile)
        ]
        game = Game(*ours, *theirs)
        test = evasion_test(
            game.state, *([game[f["name"]] for f in side] for side in (ours, theirs))
        )
        assert sum(modifier.amount for modifier in test.modifiers) == bonus

    def test_success_is_out_of_contact_for_the_rest_of_the_week(self):
        game = attack(duel(), 5, choice=Choice.EVADE)
        assert not in_contact(game.state, game["A"], game["B"])
        run_weeks(game, 1)
        assert game.told(FleetsMet, "fleet", "other", "ships") == [("A", "B", 7)]

    def test_failure_means_battle(self):
        assert attack(duel(), 4, *EVEN, 3, *EVEN, 3, choice=Choice.EVADE).told(
            QuickBattleDecided, "margin"
        ) == [Margin.DRAW]

    def test_an_npc_with_the_evade_stance_tries_first(self):
        assert attack(duel(stance="evade"), 5).told(Evaded, "fleets") == [("B",)]

    def test_stations_are_left_behind_to_fight(self):
        game = Game(fleet("A"), fleet("B", "Maw", ships=[{}, {"station": True}], stance="evade"))
        attack(game, 5, *EVEN, 3, 6, 3)
        assert game.told(BattleTestsRolled, "fleet") == ["A", "B 2"]


class TestC7Stances:
    @pytest.mark.parametrize(
        ("faction", "stance", "attacks"),
        [("Maw", "attack", True), ("Maw", "hold", False), ("Haulers", "attack", False)],
    )
    def test_only_a_hostile_npc_with_the_attack_stance_opens_battle(self, faction, stance, attacks):
        game = Game(fleet("A"), fleet("B", faction, stance=stance))
        npc_attacks.launch_all(game)
        assert bool(standoff_in(game.state)) == attacks

    def test_npcs_out_of_sight_settle_their_battle_in_secret(self):
        factions = [*FACTIONS[:3], {"name": "Haulers", "hostile": ["Maw"]}]
        far = [fleet("B", "Maw", "Pale", stance="attack"), fleet("C", "Haulers", "Pale")]
        game = Game(fleet("A"), *far, factions=factions).rolls(*EVEN, 3, *EVEN, 3)
        run_weeks(game, 1)
        assert game.told(QuickBattleDecided, "margin") == [Margin.DRAW]
        assert [type(e) for e in game.events if e.public or e.seen_by] == [WeeksPassed]

    def test_a_battle_between_npcs_waits_for_a_player_ally(self):
        factions = [*FACTIONS[:2], {"name": "Guild", "allied": ["Varro"], "hostile": ["Maw"]}]
        game = Game(
            fleet("A"), fleet("B", "Maw"), fleet("C", "Guild", stance="attack"), factions=factions
        )
        npc_attacks.launch_all(game)
        standoff.join(
            game.rolls(*EVEN, *EVEN, 2, *EVEN, 3), standoff_in(game.state), game["Varro"].id
        )
        assert game.told(QuickBattleDecided, "margin") == [Margin.DRAW]
