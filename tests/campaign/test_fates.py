import pytest

from rules.campaign import skills
from rules.campaign.battle.fates import roll_fate
from rules.campaign.forces.cargo import carried
from rules.campaign.logistics import wrecks
from rules.campaign.time.week import run_weeks
from rules.campaign.visibility import everyone
from rules.events.campaign.fates import CasualtyRolled, LostAboard
from tests.world import Game, fleet

FINE = {"battle": 1, "speed": 1, "warp": True}
FACILITIES = [{"name": "Relic", "arcanum": True}, {"name": "Forge"}, {"name": "Garden"}]
MANIFEST = [
    {"name": "Lady", "kind": "character"},
    {"name": "Guard", "kind": "troops", "amount": 100},
    {"name": "Gold"},
]


def lose(ship, *faces, **fields):
    game = Game(fleet("A", ships=[FINE | ship, {}]), **fields).rolls(*faces)
    roll_fate(game, game["A 1"], game["A"], everyone(game.state))
    assert game.all_dice_used
    return game


def abilities(ship):
    return ship.battle_now, ship.speed_now, ship.warp_now


def names(things):
    return [thing.name for thing in things]


@pytest.mark.parametrize(
    ("faces", "condition", "now", "repair_weeks", "adrift"),
    [
        ([1], "destroyed", (-1, -1, False), 0, True),
        ([2], "destroyed", (-1, -1, False), 0, True),
        ([3, 2], "salvage", (-1, -1, False), 104, True),
        ([4, 2, 5], "crippled", (-1, -1, False), 28, False),
        ([5, 1, 3], "damaged", (1, 1, False), 12, False),
        ([5, 2, 3], "damaged", (1, 1, False), 12, False),
        ([5, 3, 3], "damaged", (-1, 1, True), 12, False),
        ([5, 4, 3], "damaged", (-1, 1, True), 12, False),
        ([5, 5, 3], "damaged", (1, -1, True), 12, False),
        ([5, 6, 3], "damaged", (1, -1, True), 12, False),
        ([6], "ready", (1, 1, True), 0, False),
    ],
)
def test_each_row(faces, condition, now, repair_weeks, adrift):
    game = lose({}, *faces)
    ship = game["A 1"]
    assert (ship.condition, abilities(ship), ship.repair_weeks) == (condition, now, repair_weeks)
    assert (ship.id in game.state.wrecks, ship.id in game["A"].ships) == (adrift, not adrift)


@pytest.mark.parametrize(
    ("faces", "left", "fragments"),
    [
        ([1], [], []),
        ([3, 1], [], ["Fragment of Relic"]),
        ([4, 2, 1, 1], ["Garden"], ["Fragment of Relic"]),
        ([4, 6, 1, 1], [], ["Fragment of Relic"]),
        ([5, 1, 1], ["Forge", "Garden"], ["Fragment of Relic"]),
        ([6], ["Relic", "Forge", "Garden"], []),
    ],
)
def test_facilities_and_fragments(faces, left, fragments):
    ship = lose({"facilities": FACILITIES}, *faces)["A 1"]
    assert (names(ship.facilities), names(ship.manifest)) == (left, fragments)


@pytest.mark.parametrize(
    ("faces", "total", "kept"), [([1, 4], 3, ["Lady"]), ([3, 1, 4], 4, ["Lady", "Gold"])]
)
def test_a_wreck_rolls_casualties_and_keeps_what_can_drift(faces, total, kept):
    game = lose({"manifest": MANIFEST}, *faces)
    assert [event.rolls[0].total for event in game.told(CasualtyRolled)] == [total]
    assert names(carried(game.state, game["A 1"])) == kept


@pytest.mark.parametrize(("face", "row"), [(1, "Dead"), (2, "Dead"), (3, "Maimed"), (6, "Shaken")])
def test_the_gms_table_is_read_by_the_total(face, row):
    rules = {"casualty_table": ["Dead", "Maimed", "Shaken"]}
    assert lose({"manifest": MANIFEST}, 1, face, rules=rules).told(CasualtyRolled, "text") == [
        f"Lady: {row}"
    ]


def test_a_milder_fate_never_improves_a_ship_but_its_other_effects_apply():
    ship = lose({"condition": "crippled", "repair_weeks": 30, "facilities": FACILITIES}, 5, 3)[
        "A 1"
    ]
    assert (ship.condition, ship.repair_weeks, len(ship.facilities)) == ("crippled", 30, 2)


def test_penalties_never_stack_and_a_repair_never_shortens():
    ship = lose({"condition": "damaged", "impaired": ["battle"], "repair_weeks": 20}, 5, 3, 1)[
        "A 1"
    ]
    assert (ship.battle_now, ship.repair_weeks) == (-1, 20)


@pytest.mark.parametrize(
    ("condition", "at", "week"),
    [
        ("damaged", "Gate", 12),
        ("damaged", "Halcyon", 3),
        ("crippled", "Halcyon", 12),
        ("salvage", "Halcyon", 12),
    ],
)
def test_repairs_run_with_the_calendar_and_stop_the_clock(condition, at, week):
    hurt = FINE | {"condition": condition, "impaired": ["speed"], "repair_weeks": 12}
    game = Game(fleet("A", at=at, ships=[hurt, {}]))
    run_weeks(game, 52)
    assert (game.state.week, game["A 1"].condition, abilities(game["A 1"])) == (
        week,
        "ready",
        (1, 1, True),
    )


@pytest.mark.parametrize(("faction", "at"), [("Varro", "Pale"), ("Maw", "Halcyon")])
def test_a_crippled_ship_needs_a_friendly_spacedock(faction, at):
    game = Game(fleet("A", faction, at, ships=[{"condition": "crippled", "repair_weeks": 8}]))
    run_weeks(game, 52)
    assert game["A 1"].repair_weeks == 8


def test_a_wreck_is_towed_at_speed_minus_1_and_rebuilt_in_a_dock():
    hulk = {"name": "Hulk", "at": "Halcyon", "repair_weeks": 5}
    game = Game(fleet("A", at="Halcyon", ships=[{"speed": 1}]), wrecks=[hulk])
    wrecks.tow(game, game["A"], game["Hulk"])
    assert skills.speed_of(game.state, game["A"]) == -1
    wrecks.cast_off(game, game["A"], game["Hulk"])
    run_weeks(game, 52)
    assert (game.state.week, game["Hulk"].faction, game.state.wrecks) == (5, game["Varro"].id, {})


def test_survivors_can_be_picked_up():
    game = lose({"manifest": MANIFEST}, 1, 4)
    wrecks.pick_up(game, game["A"])
    assert [names(carried(game.state, game[s])) for s in ("A 2", "A 1")] == [["Lady"], []]


def test_the_crew_is_told_what_went_down_with_a_wreck():
    game = lose({"manifest": MANIFEST}, 3, 1, 1)
    assert [(item.name, item.amount) for item in game.told(LostAboard)[0].items] == [("Guard", 100)]
