from fractions import Fraction

import pytest

from rules.campaign import skills
from rules.model.base import checked
from rules.model.rolls import RollKind, RollOverride
from rules.model.settings import SkillDie
from tests.world import Game, fleet


@pytest.mark.parametrize(
    ("die", "skill", "faces", "verdict"),
    [
        ("d6", 0, [3], "fail"),
        ("d6", 0, [4], "pass"),
        ("d6", 1, [3], "pass"),
        ("d6", -1, [4], "fail"),
        ("d6", -10, [6], "pass"),
        ("d6", 10, [1], "fail"),
        ("2d6", 0, [3, 4], "fail"),
        ("2d6", 0, [4, 4], "pass"),
        ("2d6", 1, [3, 4], "pass"),
        ("2d6", -10, [6, 6], "pass"),
        ("2d6", 10, [1, 1], "fail"),
        ("d100", 0, [50], "pass"),
        ("d100", 0, [51], "fail"),
        ("d100", 2, [70], "pass"),
        ("d100", 2, [71], "fail"),
        ("d100", -10, [5], "pass"),
        ("d100", -10, [6], "fail"),
        ("d100", 10, [95], "pass"),
        ("d100", 10, [96], "fail"),
    ],
)
def test_verdicts(die, skill, faces, verdict):
    game = Game(fleet("A", command=skill), rules={"test": die}).rolls(*faces)
    assert skills.command(game.state, game["A"]).roll(game).passed is (verdict == "pass")


@pytest.mark.parametrize(
    ("die", "bonus", "chance"),
    [
        ("d6", 0, "1/2"),
        ("d6", 9, "5/6"),
        ("2d6", 0, "15/36"),
        ("2d6", -9, "1/36"),
        ("d100", 1, "3/5"),
    ],
)
def test_chances(die, bonus, chance):
    assert skills.pass_chance(SkillDie(die), bonus) == Fraction(chance)


def test_the_slowest_ship_modifies_navigate_and_nothing_else():
    game = Game(fleet("A", ships=[{"speed": 1}, {"speed": -1}], navigate=1)).rolls(4, 4)
    navigate = skills.navigate(game.state, game["A"]).roll(game)
    assert str(navigate) == "Navigate: rolled 4, +1 skill, -1 slowest ship = 4, pass"
    assert str(skills.command(game.state, game["A"]).roll(game)) == "Command: rolled 4, pass"


def test_a_d100_roll_shows_its_target():
    game = Game(fleet("A", command=1), rules={"test": "d100"}).rolls(43)
    roll = skills.command(game.state, game["A"]).roll(game)
    assert str(roll) == "Command: rolled 43 on d100, +1 skill, needs 60 or less, pass"


@pytest.mark.parametrize(
    ("die", "masked"),
    [
        ("d6", "Command: hidden by the GM, fail"),
        ("d100", "Command: hidden by the GM, pass"),
    ],
)
def test_no_total_gives_a_secret_modifier_away(die, masked):
    game = Game(fleet("A", command=1), rules={"test": die}).rolls(3)
    game.dice.tweaks = (RollOverride(modifier=-2, reason="sabotage", secret=True),)
    assert str(skills.command(game.state, game["A"]).roll(game).masked()) == masked


def test_a_tweak_waits_for_its_own_roll_and_is_used_once():
    game = Game(fleet("A"), fleet("B")).rolls(1, 1, 1)
    game.dice.tweaks = (RollOverride(purpose="Navigate", fleet=game["A"].id, result=6),)
    tests = [
        (skills.command, "A"),
        (skills.navigate, "B"),
        (skills.navigate, "A"),
        (skills.navigate, "A"),
    ]
    rolls = [test(game.state, game[name]).roll(game) for test, name in tests]
    assert [roll.passed for roll in rolls] == [False, False, True, False]
    assert str(rolls[2]) == "Navigate: 6 stated by the GM, pass"


@pytest.mark.parametrize("kind", [RollKind.DAMAGE, RollKind.PILOT])
def test_rolls_that_differ_in_dice_and_secret_modifier_are_masked_alike(kind):
    def masked(faces, modifier):
        game = Game(fleet("A")).rolls(*faces)
        game.dice.tweaks = (RollOverride(modifier=modifier, secret=True),)
        roll = game.dice.roll(kind, 2, 6)
        return roll.judged(f"against 7, {roll.total - 7} degrees", passed=True).masked()

    assert masked((6, 5), -2) == masked((1, 3), 9)


@pytest.mark.parametrize(
    ("typed", "kind", "label", "fits"),
    [
        ("navigate", RollKind.NAVIGATE, "Navigate to evade", True),
        ("nav", RollKind.NAVIGATE, "Navigate", True),
        ("Navigate to evade", RollKind.NAVIGATE, "Navigate", False),
        ("Attack", RollKind.ATTACK, "Any label", True),
        ("repair", RollKind.REPAIRS, "Repairs", False),
        ("Pilot", RollKind.CREW_ACTION, "Pilot the barge", False),
        ("lock on", RollKind.CREW_ACTION, "Lock on", True),
    ],
)
def test_an_override_waits_for_a_kind_of_roll_or_a_whole_label(typed, kind, label, fits):
    assert checked(RollOverride, purpose=typed).fits(kind, label, 1, 6, None) is fits
