import pytest

from rules.campaign.forces import fleets
from rules.campaign.sector import editing, routes
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages, warp
from rules.errors import Refusal
from rules.events.campaign.contact import FleetsMet
from rules.events.campaign.standoff import Challenged
from rules.events.campaign.travel import Arrived, WeekFlown
from tests.world import Game, fleet


def plan(game, name, destination):
    route = routes.plan(game.state, game[name].at, game[destination].id)
    return route.length, [game.state.places[stop].name for stop in route.stops]


def where(game, name):
    return routes.whereabouts(game.state, game[name])


def test_a_missing_distance_is_the_shortest_chain():
    assert plan(Game(fleet("A")), "A", "Pale") == (5, ["Pale"])


def test_a_given_distance_stands_even_if_a_chain_is_shorter():
    game = Game(fleet("A"))
    editing.set_distance(game, game["Gate"], game["Halcyon"], 9)
    assert plan(game, "A", "Halcyon") == (9, ["Halcyon"])


def test_with_no_chain_the_course_is_refused():
    game = Game(fleet("A"))
    editing.set_distance(game, game["Pale"], game["Halcyon"], None)
    with pytest.raises(Refusal, match="No distance leads to Pale"):
        voyages.set_course(game, game["A"], game["Pale"])


def test_each_enclosing_place_is_a_stop_in_and_out():
    game = Game(fleet("In", at="Halcyon"), fleet("Out", at="Gallows"))
    editing.enclose(game, game["Shroud"], game["Gate"].id)
    assert plan(game, "In", "Gallows") == (9, ["Gate", "Shroud", "Gallows"])
    assert plan(game, "Out", "Halcyon") == (9, ["Shroud", "Gate", "Halcyon"])
    assert plan(game, "Out", "Shroud") == (1, ["Shroud"])


def test_a_place_cannot_be_inside_itself():
    game = Game()
    with pytest.raises(Refusal, match="inside itself"):
        editing.enclose(game, game["Shroud"], game["Gallows"].id)


def test_a_distance_of_0_takes_no_test_and_no_time():
    game = Game(fleet("A", at="Halcyon"))
    voyages.set_course(game, game["A"], game["Pale"])
    assert (where(game, "A"), game.state.week, game.dice.used) == ("at Pale", 0, False)


def test_a_pass_covers_a_plasma_week_and_a_failure_spends_the_week():
    game = Game(fleet("A", course={"to": "Shroud"})).rolls(3)
    run_weeks(game, 1)
    assert where(game, "A") == "at Gate"
    run_weeks(game.rolls(4), 1)
    assert where(game, "A") == "in deep space, 1 from Gate and 2 from Shroud"
    run_weeks(game.rolls(6, 1, 5), 52)
    assert (where(game, "A"), game.state.week, game["A"].course) == ("at Shroud", 5, ())


def test_a_run_stops_at_an_enclosing_place_and_then_goes_on():
    game = Game(fleet("A", course={"to": "Gallows", "remaining": 2})).rolls(4)
    run_weeks(game, 52)
    assert where(game, "A") == "at Shroud"
    run_weeks(game.rolls(4), 52)
    assert game.told(Arrived, "place") == ["Shroud", "Gallows"]


@pytest.mark.parametrize(
    ("remaining", "destination", "expected"),
    [
        (4, "Shroud", (4, ["Gate", "Shroud"])),
        (1, "Shroud", (4, ["Halcyon", "Shroud"])),
        (4, "Gate", (1, ["Gate"])),
        (4, "Pale", (4, ["Halcyon", "Pale"])),
    ],
)
def test_a_change_of_course_takes_the_shorter_way(remaining, destination, expected):
    game = Game(fleet("A", course={"to": "Halcyon", "remaining": remaining}))
    assert plan(game, "A", destination) == expected


def test_a_last_leg_of_0_is_crossed_in_the_week_of_arrival():
    course = {"to": "Pale", "via": ["Halcyon"], "remaining": 1}
    game = Game(fleet("A", course=course)).rolls(4)
    run_weeks(game, 52)
    assert (where(game, "A"), game.state.week) == ("at Pale", 1)


def test_an_enemy_at_a_stop_is_met_even_if_the_next_leg_is_0():
    course = {"to": "Pale", "via": ["Halcyon"], "remaining": 1}
    game = Game(fleet("A", course=course), fleet("Foe", "Maw", at="Halcyon")).rolls(4)
    run_weeks(game, 52)
    assert game.told(FleetsMet, "text") == ["A meets Foe (Maw, 1 ship) at Halcyon"]
    run_weeks(game, 1)
    assert where(game, "A") == "at Pale"


def test_a_station_cannot_travel():
    game = Game(fleet("A", ships=[{}, {"station": True}]))
    with pytest.raises(Refusal, match="station"):
        voyages.set_course(game, game["A"], game["Halcyon"])


def test_a_split_fleet_inherits_skills_captains_and_course():
    game = Game(fleet("A", ships=2, navigate=2, command=1, captains=["7"], course={"to": "Shroud"}))
    wing = fleets.split(game, game["A"], [game["A 2"]], "B")
    assert (wing.navigate, wing.command) == (2, 1)
    assert (wing.captains, wing.course) == (game["A"].captains, game["A"].course)
    assert (game["A"].ships, wing.ships) == ((game["A 1"].id,), (game["A 2"].id,))


def test_a_run_is_52_weeks_at_most():
    game = Game(fleet("A"))
    run_weeks(game, 500)
    assert game.state.week == 52


def test_news_that_players_cannot_see_does_not_stop_a_run():
    game = Game(fleet("A"), fleet("Foe", "Maw", at="Gallows", course={"to": "Shroud"})).rolls(6)
    run_weeks(game, 3)
    assert (game.state.week, where(game, "Foe")) == (3, "at Shroud")


def test_a_fleet_that_leaves_does_not_see_one_that_arrives_that_week():
    foe = fleet("Foe", "Maw", at="Halcyon", course={"to": "Gate", "remaining": 1})
    game = Game(foe, fleet("A", course={"to": "Gallows"})).rolls(6, 6)
    run_weeks(game, 1)
    assert not any("Foe" in event.text for event in game.events if event.public)


def test_shortening_a_leg_keeps_a_fleet_on_it():
    game = Game(fleet("A", course={"to": "Halcyon", "remaining": 1}))
    editing.set_distance(game, game["Gate"], game["Halcyon"], 3)
    editing.replan(game, game["Cinder"].id)
    assert where(game, "A") == "in deep space, 2 from Gate and 1 from Halcyon"


class TestC6Warp:
    def test_a_passage_takes_1d6_weeks_and_cannot_be_met(self):
        foe = fleet("Foe", "Maw", at="Far Gate", stance="attack")
        game = Game(fleet("A", ships=[{"warp": True, "stores": 1}]), foe).rolls(3)
        warp.jump(game, game["A"], game["Lantern"])
        run_weeks(game, 2)
        assert (where(game, "A"), game.told(FleetsMet)) == ("in the warp", [])
        run_weeks(game, 52)
        assert (where(game, "A"), game.state.week) == ("at Far Gate", 3)
        assert game.told(Challenged, "attacker", "target", "is_committed") == [("Foe", "A", True)]
        assert game["A 1"].out_since == 0

    def test_a_charted_passage_needs_no_roll(self):
        game = Game(fleet("A", ships=[{"warp": True}]))
        editing.set_passage(game, game["Lantern"], game["Cinder"], 9)
        warp.jump(game, game["A"], game["Lantern"])
        assert game["A"].warp_weeks == 9

    @pytest.mark.parametrize(
        ("jumper", "reason"),
        [
            (fleet("A", ships=[{"warp": True}, {}]), "A 2 cannot enter the warp"),
            (fleet("A", ships=[{"warp": True, "condition": "crippled"}]), "cannot enter"),
            (fleet("A", at="Pale", ships=[{"warp": True}]), "must be at a jump zone"),
        ],
    )
    def test_refusals(self, jumper, reason):
        game = Game(jumper)
        with pytest.raises(Refusal, match=reason):
            warp.jump(game, game["A"], game["Lantern"])


def test_a_leg_of_0_at_the_start_of_a_course_takes_no_week():
    game = Game(fleet("A", at="Pale", course={"via": ["Halcyon"], "to": "Shroud"})).rolls(6)
    run_weeks(game, 1)
    assert game["A"].course == (game["Shroud"].id,)
    assert game.told(WeekFlown, "week", "fleet", "left") == [(1, "A", 2)]


def test_a_course_from_a_place_to_one_inside_it_has_no_other_stop():
    game = Game(fleet("A", at="Shroud"))
    assert routes.plan(game.state, game["A"].at, game["Gallows"].id).stops == (game["Gallows"].id,)
