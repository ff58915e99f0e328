"""Each roll's die. A scripted face fits any die that is big enough, so other tests cannot tell."""

from rules.campaign.battle import standoff
from rules.campaign.landing import descents, ground
from rules.campaign.sector.survey import survey
from rules.campaign.travel import warp
from rules.events.campaign.fates import RepairEstimated
from rules.model.encounters import Choice, Operation
from tests.encounters import landing_in
from tests.world import Game, fleet

FACILITY, LADY = {"name": "Forge"}, {"name": "Lady", "kind": "character"}


def dice(game, *purposes):
    rolls = [roll for event in game.events for roll in event.rolls]
    return [f"{len(roll.dice)}d{roll.sides}" for roll in rolls if roll.purpose in purposes]


def battle(ships, *faces):
    game = Game(fleet("A", ships=ships), fleet("B", "Maw", ships=ships)).rolls(*faces)
    standoff.challenge(game, game["A"], game["B"], choice=Choice.FIGHT)
    assert game.all_dice_used
    return game


def test_scores_and_losses():
    hard_fought = battle(3, 6, 1, 3, 6, 1, 1, 1, 1, 6, 6, 6)
    decisive = battle(3, 6, 1, 4, 6, 1, 1, 1, 1, 6)
    assert dice(hard_fought, "Battle score", "Losses") == ["1d6", "1d6", "1d3", "1d3"]
    assert dice(decisive, "Losses") == ["1d6", "1d3"]


def test_fates_and_what_follows():
    ships = [{"facilities": [FACILITY], "manifest": [LADY]}] * 3
    game = battle(ships, 6, 6, 6, 1, 1, 1, *(3, 1, 1), *(4, 1, 1, 1), *(5, 1, 1))
    assert dice(game, "Fate", "Casualty", "Facilities", "Damage") == ["1d6"] * 6
    assert dice(game, "Repair") == ["1d6", "2d6", "1d6"]
    assert game.told(RepairEstimated, "text") == [
        "B 1 needs 1 year of repair, in a spacedock",
        "B 2 needs 2 months of repair, in a spacedock",
        "B 3 needs 1 month of repair, or as many weeks in a spacedock",
    ]


def test_defence_fire_and_the_landing():
    ships = [{}, {"manifest": [{"name": "Guard", "kind": "troops"}]}]
    game = Game(fleet("A", at="Gallows", ships=ships), gallows={"munitions": 0})
    load = ground.available(game.state, game["A"], Operation.LAND)
    descents.prepare(game, game["A"], Operation.LAND, load)
    descents.descend(game.rolls(6, 1, 6, 4, 1), landing_in(game.state))
    assert dice(game, "Defence fire", "Losses") == ["1d6", "1d3"]
    assert dice(game, "Landing", "Losses in tenths") == ["1d6", "1d3"]


def test_an_uncharted_passage():
    game = Game(fleet("A", ships=[{"warp": True}])).rolls(2)
    warp.jump(game, game["A"], game["Lantern"])
    assert dice(game, "Passage") == ["1d6"]


def test_a_random_system_has_up_to_six_more_places():
    game = Game().rolls(1, 7, 1, 2, 3, 4, 5, 6)
    survey(game, "Tarn")
    rolled = game.state.header.survey
    assert dice(game, "Distance to the inhabited world", "Their kinds") == ["1d6", "6d6"]
    assert (rolled.system.name, rolled.named) == ("Tarn", True)
    assert sorted(place.kind for place in rolled.places) == [
        *("belt", "debris field", "dust cloud", "gas giant"),
        *("jumpzone", "moon", "station", "world"),
    ]


def test_only_a_6_wraps_the_world_in_a_cloud():
    game = Game().rolls(1, 2, 5)
    survey(game, None)
    assert [p.kind for p in game.state.header.survey.places] == ["jumpzone", "world", "station"]


def test_the_number_of_other_places_is_even_from_0_to_6():
    game = Game().rolls(1, 1)
    survey(game, None)
    assert (dice(game, "Other places"), len(game.state.header.survey.places)) == (["1d7"], 2)


def test_a_one_off_is_used_up_by_its_roll():
    game = Game(fleet("A", ships=[{"warp": True}]), tweaks=[{"result": 4}])
    assert game.finish().header.tweaks
    warp.jump(game, game["A"], game["Lantern"])
    assert (game["A"].warp_weeks, game.finish().header.tweaks) == (4, ())
