"""T14, T16-T18 and T27, where a ship's sheet meets the campaign."""

from dataclasses import replace

import pytest

from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.battle.fates import roll_fate
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages, warp
from rules.campaign.visibility import everyone
from rules.errors import Refusal
from rules.events.campaign.battle import PrizeTaken
from rules.events.campaign.travel import WeekLost
from rules.model.combatant import Fate
from rules.model.encounters import Choice, Mode
from rules.tactical.orders import StopBattle
from tests.encounters import battle_in, latest_battle
from tests.scripted import Loaded
from tests.world import Game, fleet


def frigate(at="Gate", ship=(), fields=(), **sheet):
    full = {"max_hull": 35, "max_population": 100, "max_morale": 100}
    return Game(fleet("A", at=at, ships=[{"sheet": full | sheet, **dict(ship)}], **dict(fields)))


@pytest.mark.parametrize(("population", "faces", "days"), [(81, [], 0), (80, [3], 3)])
def test_t16_a_short_crew_adds_1d4_days_to_a_journey(population, faces, days):
    game = frigate(population=population).rolls(*faces)
    voyages.set_course(game, game["A"], game["Shroud"])
    assert (game["A"].delay_days, game.all_dice_used) == (days, True)


def test_t16_each_7_days_cost_a_week():
    game = frigate(fields={"delay_days": 9, "course": {"to": "Halcyon", "remaining": 1}}).rolls(6)
    run_weeks(game, 52)
    assert (game.state.week, game["A"].delay_days) == (2, 2)
    assert game.told(WeekLost, "week") == [1]


def test_t17_a_mutinous_crew_deserts_on_arrival_in_port():
    game = frigate("Pale", morale=20).rolls(4)
    voyages.set_course(game, game["A"], game["Halcyon"])
    assert game["A 1"].sheet.population == 96
    assert any("after deserters" in event.text for event in game.events)


def test_t14_no_jump_with_the_warp_drive_out():
    game = frigate(ship={"warp": True}, faults=[{"part": "Warp drive", "harm": "damaged"}])
    with pytest.raises(Refusal, match="cannot enter the warp"):
        warp.jump(game, game["A"], game["Lantern"])


@pytest.mark.parametrize(
    ("at", "faces", "vitals"),
    [
        ("Gate", [3, 3], (20, 50, 50)),
        ("Gate", [3, 4, 5], (25, 50, 50)),
        ("Halcyon", [2, 1, 2, 3, 4], (22, 53, 57)),
    ],
)
def test_t27_a_week_of_upkeep(at, faces, vitals):
    game = frigate(at, hull=20, population=50, morale=50).rolls(*faces)
    run_weeks(game, 1)
    sheet = game["A 1"].sheet
    assert ((sheet.hull, sheet.population, sheet.morale), game.all_dice_used) == (vitals, True)


@pytest.mark.parametrize(("faces", "hull"), [([5, 1, 1], 17), ([4, 1, 1], 0)])
def test_t18_a_quick_battles_fate_caps_the_hull_until_it_is_repaired(faces, hull):
    game = frigate("Halcyon").rolls(*faces)
    roll_fate(game, game["A 1"], game["A"], everyone(game.state))
    assert game["A 1"].sheet.hull == hull
    run_weeks(game, 52)
    assert game["A 1"].sheet.hull == 35


@pytest.mark.parametrize(
    ("fate", "hull", "condition", "holder"),
    [
        (Fate.FIGHTING, 18, "ready", "B"),
        (Fate.FIGHTING, 17, "damaged", "B"),
        (Fate.DISENGAGED, 0, "crippled", "B"),
        (Fate.SURRENDERED, 35, "ready", "A"),
        (Fate.HULKED, 0, "salvage", None),
        (Fate.TOMB, 35, "salvage", None),
        (Fate.DESTROYED, 0, "destroyed", None),
        (Fate.MUTINY, 35, "ready", "B 1 mutineers"),
    ],
)
def test_t18_the_end_is_written_back(fate, hull, condition, holder):
    game = Game(fleet("A"), fleet("B", "Maw", ships=2), rng=Loaded(0)).rolls(20, 8, 1, 1)
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    key = game["B 1"].id
    ship = (battle := battle_in(game.state)).ships[key]
    ship.fate, ship.sheet = fate, replace(ship.sheet, hull=hull)
    game.state.put_battle(battle)
    tactical_battle.play(game, battle.id, StopBattle())
    after, its_fleet = game.state.ships[key], game.state.fleet_of(key)
    assert (after.condition, its_fleet and its_fleet.name) == (condition, holder)
    assert bool(after.repair_weeks) == (condition not in ("ready", "destroyed"))


@pytest.mark.parametrize(("vital", "left"), [("population", ["A"]), ("morale", ["A", "B"])])
def test_t18_a_battle_with_nobody_left_to_fight_it_is_over_as_it_opens(vital, left):
    dead = [{"sheet": {vital: 0, f"max_{vital}": 100}}]
    game = Game(fleet("A"), fleet("B", "Maw", ships=dead), rng=Loaded(0))
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    assert latest_battle(game.state).over
    assert [fleet.name for fleet in game.state.fleets.values()] == left


def test_t17_mutineers_attack_nobody():
    mutinous = [{"sheet": {"morale": 0, "max_morale": 100}}]
    game = Game(fleet("A"), fleet("B", "Maw", ships=mutinous, stance="attack"))
    run_weeks(game, 1)
    assert not game.state.is_mid_encounter


def test_a_new_name_reaches_the_open_battle():
    game = Game(fleet("A"), fleet("B", "Maw"), rng=Loaded(0))
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    ship = game.update(game["A 1"], name="Lancer")
    assert battle_in(game.state).ships[ship.id].name == "Lancer"


def test_t18_a_surrendered_ship_goes_to_the_other_side():
    game = Game(fleet("A", ships=2), fleet("B", "Maw"), rng=Loaded(0))
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    game.update(game.state.combatants[game["A 2"].id], fate=Fate.SURRENDERED)
    tactical_battle.play(game, battle_in(game.state).id, StopBattle())
    assert game.told(PrizeTaken, "captor", "ship") == [("B", "A 2")]


@pytest.mark.parametrize(("ships", "fits"), [(30, True), (31, False)])
def test_the_map_holds_30_ships_a_side(ships, fits):
    game = Game(fleet("A", ships=ships))
    assert tactical_battle.fits(game.state, [[game["A"]]]) == fits
