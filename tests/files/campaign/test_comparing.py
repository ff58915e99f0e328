"""What an import's preview lists, for an export that someone has edited."""

from dataclasses import replace

import pytest
import yaml

from rules.campaign.forces.seats import seat
from rules.files.campaign.checking import check
from rules.files.campaign.problems import FileProblems
from tests.files.campaign.test_round_trip import in_a_standoff
from tests.world import Game, campaign_file, fleet, write_campaign


@pytest.fixture
def game():
    under_way = {"course": {"to": "Halcyon", "remaining": 4}}
    game = Game(
        fleet("Flotilla", ships=[{"sheet": {"class": "frigate"}}], **under_way),
        fleet("Pack", "Maw", "Shroud"),
        rules={"test": "2d6"},
    )
    seat(game, game["Flotilla"], game.enrol(7))
    return game


@pytest.fixture
def tree(game):
    return yaml.safe_load(write_campaign(game.state))


def changes(game, tree):
    return check(yaml.safe_dump(tree), "c.yaml", game.state).changes


def test_an_export_as_it_came_changes_nothing(game, tree):
    assert changes(game, tree) == {}


def test_events_are_compared_without_their_ids():
    game = Game(fleet("Flotilla"), events=[{"week": 3, "text": "A comet passes."}])
    tree = yaml.safe_load(write_campaign(game.state))
    tree["events"][0]["id"] = 9000
    assert changes(game, tree) == {}
    tree["events"].append({"week": 4, "text": "It comes back."})
    assert changes(game, tree) == {"The campaign": ["events 1 → 2"]}


def test_each_thing_is_listed_with_what_changes_in_it(game, tree):
    flotilla, pack = tree["fleets"]
    flotilla["ships"][0] |= {"name": "Kite", "warp": True}
    flotilla["ships"][0]["sheet"]["hull"] = 9
    pack["ships"] = [{"name": "Jackal"}]
    assert changes(game, tree) == {
        "Removed": ["Pack 1, a ship in Pack"],
        "Changed": ["Flotilla 1: name Flotilla 1 → Kite; warp no → yes; hull 35 → 9"],
        "Added": ["Jackal, a ship in Pack"],
    }


def test_a_fleet_that_a_longer_leg_moves_is_listed(game, tree):
    tree["systems"][0]["distances"][0][2] = 8
    assert changes(game, tree)["Changed"] == [
        "Cinder: Gate to Halcyon 5 → 8",
        "Flotilla: position in deep space, 1 from Gate and 4 from Halcyon"
        " → in deep space, 4 from Gate and 4 from Halcyon",
    ]


def test_a_relation_taken_off_one_side_is_reported_as_not_applied(game, tree):
    tree["factions"][1]["hostile"] = []
    [warning] = changes(game, tree)["Look first"]
    assert warning.startswith("Not applied: Maw stays hostile to Varro")


def test_weeks_of_play_that_would_be_wiped_come_first(game, tree):
    game.update_header(week=6)
    assert changes(game, tree)["Look first"] == [
        "It goes back to week 0, and wipes 6 weeks of play"
    ]


def test_a_fleet_cannot_take_its_captain_to_the_enemy(game, tree):
    tree["fleets"][0]["faction"] = "Maw"
    with pytest.raises(FileProblems, match="plays for Varro, and would learn the secrets of Maw"):
        changes(game, tree)
    del tree["fleets"][0]["captains"]
    assert "Flotilla: faction Varro → Maw; captains 1 → 0" in changes(game, tree)["Changed"]


def test_a_file_with_no_rules_keeps_the_campaigns(game):
    assert check(campaign_file(), "c.yaml", game.state).state.rules.test == "2d6"
    reset = check(campaign_file(rules={}), "c.yaml", game.state)
    assert "test 2d6 → d6" in reset.changes["The campaign"]


def test_hull_above_its_maximum_is_refused(game, tree):
    tree["fleets"][0]["ships"][0]["sheet"] |= {"hull": 99, "max_hull": 55}
    with pytest.raises(
        FileProblems, match="Flotilla 1 > sheet: hull is 99, which is above its max_hull"
    ):
        changes(game, tree)
    tree["format"] = 1  # The first release saved and exported such ships.
    loaded = check(yaml.safe_dump(tree), "c.yaml").state.ships[game["Flotilla 1"].id].sheet
    assert loaded == replace(loaded, hull=99, max_hull=99)


def test_like_things_share_a_line(game, tree):
    tree["fleets"][1]["ships"] += [{"name": f"Fang {number}"} for number in range(1, 21)]
    [line] = changes(game, tree)["Added"]
    assert line.startswith("20 ships in Pack: Fang 1, Fang 2")
    assert line.endswith("Fang 6 and 14 more")


def test_cargo_is_listed_with_its_amount_and_what_is_long_by_its_key(game, tree):
    salt = {"name": "Salt", "amount": 1200}
    tree["fleets"][1]["ships"][0] |= {"manifest": [salt], "notes": "Cursed. " * 30}
    assert changes(game, tree)["Changed"] == ["Pack 1: manifest none → Salt (1,200); other notes"]


def test_an_open_battle_that_would_be_wiped_comes_first():
    tree = yaml.safe_load(write_campaign((game := in_a_standoff()).finish()))
    del tree["standoffs"]
    assert changes(game, tree)["Look first"] == ["It wipes 1 open encounter"]
