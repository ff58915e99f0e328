"""Files of format 1, which had one `engagement` or `landing`."""

from pathlib import Path

import pytest
import yaml

from rules.files.campaign.problems import FileProblems
from tests.encounters import battle_in, landing_in, take_default
from tests.files.campaign.test_round_trip import in_a_landing
from tests.scripted import Loaded
from tests.world import Game, write_campaign

# Exported by 0.1.0 in round 3. B 1 has no sheet of its own, and 18 hull left in the battle.
BATTLE = Path(__file__).with_name("format_1_battle.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("text", [BATTLE, BATTLE.replace("format: 1\n", "")])
def test_a_battle_opens_with_its_damage_and_plays_on(text):
    game = Game(text=text, rng=Loaded(0))
    battle = battle_in(game.state)
    assert (battle.round, game["B 1"].sheet.hull) == (3, 18)
    assert [(s.name, s.square) for s in battle.ships.values()] == [
        ("A 1", (0, 10)),
        ("B 1", (0, 7)),
    ]
    take_default(game)
    assert game.events


def test_a_landing_opens():
    before = in_a_landing().finish()
    tree = yaml.safe_load(write_campaign(before))
    [tree["landing"]], tree["format"] = tree.pop("landings"), 1
    assert landing_in(Game(text=yaml.safe_dump(tree)).state) == landing_in(before)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [({"acting": 999}, "a ship that is not in it"), ({"order": []}, "must list each ship once")],
)
def test_an_edited_battle_that_makes_no_sense_is_refused(edit, cause):
    tree = yaml.safe_load(BATTLE)
    tree["engagement"] |= edit
    with pytest.raises(FileProblems, match=cause):
        Game(text=yaml.safe_dump(tree))
