"""Characters: their skills, their casualty rolls, and how they get about."""

import random
from fractions import Fraction

import pytest

from rules import tactical
from rules.campaign import odds, skills
from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.battle.casualties import fitness_in
from rules.campaign.battle.fates import suffer
from rules.campaign.characters.whereabouts import ship_of
from rules.campaign.forces import fleets
from rules.campaign.logistics import wrecks
from rules.campaign.redaction import redact
from rules.campaign.time.waiting import awaited
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import interception
from rules.campaign.visibility import GM_ONLY, Viewer, insiders
from rules.dice import Dice
from rules.errors import Refusal
from rules.events.campaign.characters import FitnessChanged
from rules.model.characters import Fitness
from rules.model.encounters import Choice, Mode
from rules.model.forces import Condition
from rules.model.rolls import Modifier
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import critical
from tests.world import Game, fleet, write_campaign

ODA = {"name": "Oda", "aboard": "A 1", "navigate": 2}
HELM = {"station": "helm", "member": 7}


def aboard(*characters, table=(), **fields):
    rules = {"casualty_table": list(table)}
    ours, theirs = fleet("A", ships=2, **fields), fleet("M", "Maw")
    return Game(ours, theirs, characters=list(characters), rules=rules)


def wreck(game, *faces):
    """A destroyed ship rolls nothing but its casualties."""
    suffer(game.rolls(*faces), game["A 1"], game["A"], Condition.DESTROYED, GM_ONLY)
    assert game.all_dice_used


def as_varro(game):
    return redact(game.state, Viewer(factions=frozenset({game["Varro"].id})))


@pytest.mark.parametrize(
    ("own", "oda", "best"),
    [
        (0, {}, Modifier(2, "Oda")),
        (2, {}, Modifier(2, "skill")),
        (-2, {"navigate": -1}, Modifier(-1, "Oda")),
        (-2, {"navigate": None, "command": 3}, Modifier(-2, "skill")),
        *((0, {"state": state}, Modifier(0, "skill")) for state in ("wounded", "captured", "dead")),
        (0, {"aboard": None, "at": "Gate", "faction": "Varro"}, Modifier(0, "skill")),
    ],
)
def test_a_fleet_tests_with_the_best_fit_skill_aboard(own, oda, best):
    game = aboard(ODA | oda, navigate=own)
    assert skills.navigate(game.state, game["A"]).modifiers[0] == best


def test_a_skill_goes_with_its_ship_in_a_split():
    game = aboard(ODA)
    wing = fleets.split(game, game["A"], [game["A 1"]], "Wing")
    chances = [skills.navigate(game.state, each).chance for each in (wing, game["A"])]
    assert chances == [Fraction(5, 6), Fraction(3, 6)]


def test_a_what_if_raises_a_characters_skill_too():
    game = aboard(ODA)
    state, supposed = odds.supposing(game.state, game["A"], skill=-1, ships=0)
    assert skills.navigate(state, supposed).chance == Fraction(4, 6)


def test_an_enemys_character_is_in_no_view_and_no_odds():
    game = aboard(ODA | {"aboard": "M 1"})
    seen, told = as_varro(game), insiders(game.state, game["Varro"].id)
    assert seen.characters == {}
    assert skills.navigate(seen, seen.fleets[game["M"].id]).chance == Fraction(1, 2)
    assert interception.chance(game.state, game["A"], game["M"]) == Fraction(1, 12)
    assert interception.chance_as_told(game.state, game["A"], game["M"], told) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("fitness", "rows"),
    [
        (Fitness.DEAD, ["Dead", "DEAD.", "Killed outright", "Dead: lost to the void"]),
        (Fitness.WOUNDED, ["Wounded", "Badly injured, 2 months", "Wounded for 1d6 weeks"]),
        (Fitness.CAPTURED, ["Captured", "Captured by the victor", "Taken prisoner"]),
        (None, ["Dead lucky", "Nearly dead", "Dead, unless a medic is near", "Dead or captured"]),
        (None, ["Not wounded", "Mortally wounded", "Unwounded", "Maimed", "Fine", "Dead-eyed"]),
    ],
)
def test_only_a_plain_row_applies_by_itself(fitness, rows):
    assert {row: fitness_in(row) for row in rows} == dict.fromkeys(rows, fitness)


@pytest.mark.parametrize(
    ("row", "faces", "state", "until"),
    [
        ("Dead", [], "dead", None),
        ("Wounded", [], "wounded", 4),
        ("Wounded for 3 weeks", [], "wounded", 3),
        ("Injured: 2d6 months", [1, 2], "wounded", 12),
        ("Loses an eye", [], "fit", None),
    ],
)
def test_a_casualty_roll_applies_to_a_character(row, faces, state, until):
    wreck(game := aboard(ODA, table=[row]), 3, *faces)
    assert (game["Oda"].state, game["Oda"].until) == (state, until)


def test_the_dead_roll_no_more_and_are_not_picked_up():
    wreck(game := aboard(ODA | {"state": "dead"}))
    assert wrecks.searchable(game.state, game["A"]) == []


def test_a_survivor_is_picked_up_and_takes_their_post_again_once_healed():
    wreck(game := aboard(ODA | HELM, table=["Wounded for 2 weeks"]), 3)
    wrecks.pick_up(game, game["A"])
    assert game.state.bridge(game["A 2"]) == ((), ())
    run_weeks(game, 2)
    assert game.told(FitnessChanged, "fitness", "week") == [("fit", 2)]
    assert [officer.name for officer in game.state.bridge(game["A 2"])[0]] == ["Oda"]


def test_those_aboard_a_prize_are_prisoners_until_it_is_retaken():
    game = aboard(ODA | HELM)
    fleets.capture(game, game["A 1"], game["M"])
    assert (game["Oda"].state, game["Oda"].station) == ("captured", None)
    assert skills.navigate(game.state, game["M"]).chance == Fraction(1, 2)
    seen = as_varro(game)
    assert ship_of(seen, seen.characters[game["Oda"].id]) is None
    fleets.capture(game, game["A 1"], game["A"])
    assert game["Oda"].state == "fit"


def test_a_manifests_line_an_officer_and_an_entry_of_one_name_are_one_character():
    ship = {
        "manifest": [{"name": "oda", "kind": "character"}, {"name": "Gold"}],
        "officers": [HELM | {"name": "Oda", "skill": 3}],
    }
    game = Game(fleet("A", ships=[ship]), characters=[ODA])
    [oda] = game.state.characters.values()
    assert (oda.navigate, oda.station, oda.skill, oda.member) == (2, "helm", 3, game.enrol(7))
    assert [item.name for item in game["A 1"].manifest] == ["Gold"]


def test_an_export_keeps_characters_wherever_they_are():
    game = Game(
        fleet("A"),
        fleet("M", "Maw", ships=[{}, {"name": "Twin"}, {"name": "Twin", "id": 900}]),
        characters=[
            ODA | HELM | {"until": 9},
            {"name": "Vex", "aboard": "#900", "faction": "Varro", "state": "captured"},
            {"name": "Ilsabet", "at": "Gallows", "faction": "Varro", "host": "Maw"},
            {"name": "Nobody"},
        ],
    )
    text = write_campaign(game.state)
    again = Game(text=text.decode())
    assert write_campaign(again.state) == text
    assert ship_of(again.state, again["Vex"]).id == 900
    assert (again["Oda"].state, again["Ilsabet"].host) == ("wounded", again["Maw"].id)


@pytest.mark.parametrize(
    ("characters", "cause"),
    [
        ([ODA | {"aboard": "A 7"}], "no ship called “A 7”"),
        ([ODA | {"at": "Gate"}], "not both"),
        ([{"name": "Oda", "at": "Gate"}], "needs a faction"),
        ([ODA | HELM, ODA | {"name": "Vex", "station": "helm"}], "Oda has the helm station"),
        ([ODA | HELM, ODA | HELM | {"aboard": "M 1"}], "would learn the secrets of Maw"),
    ],
)
def test_a_file_names_what_is_wrong_with_a_character(characters, cause):
    with pytest.raises(Refusal, match=cause):
        aboard(*characters)


def test_a_wrecks_crew_is_dead_and_a_rebuilt_one_has_a_new_crew():
    game = Game(fleet("A", at="Halcyon", ships=[{"sheet": {"class": "frigate"}}, {}]))
    suffer(game.rolls(1), game["A 1"], game["A"], Condition.SALVAGE, GM_ONLY)
    assert game["A 1"].sheet.population == 0
    key = game.update(game["A 1"], repair_weeks=1).id
    run_weeks(game, 1)
    rebuilt = game.state.ships[key]
    assert (rebuilt.sheet.population, rebuilt.in_mutiny) == (100, False)


def test_a_hit_on_the_bridge_is_a_casualty_roll_for_each_character_at_a_post(monkeypatch):
    passenger = {"name": "Lady", "aboard": "A 1"}
    game = aboard(ODA | HELM, passenger, table=["Dead"])
    game.dice = Dice(random.Random(0))
    standoff.challenge(game, game["A"], game["M"], Mode.TACTICAL)
    while waiting := next(iter(game.state.standoffs.values()), None):
        standoff.answer(game, waiting, standoff.awaited_side(game.state, waiting), Choice.FIGHT)

    def decapitate(battle, dice):
        context = BattleContext(battle, dice)
        critical(context, battle.ships[game["M 1"].id], battle.ships[game["A 1"].id], 8)
        return context.events

    monkeypatch.setattr(tactical, "play_default", decapitate)
    tactical_battle.play_default(game, *game.state.battles)
    assert (game["Oda"].state, game["Lady"].state) == ("dead", "fit")
    assert game.enrol(7) not in awaited(game.state)[0].members


def test_a_character_who_is_captured_by_the_table_is_taken_to_no_known_place():
    wreck(game := aboard(ODA, table=["Captured"] * 6), 3)
    oda = game["Oda"]
    assert (oda.state, ship_of(game.state, oda), oda.place) == (Fitness.CAPTURED, None, None)


def test_someone_of_no_faction_joins_whoever_takes_their_ship():
    game = aboard(ODA)
    game.update(game["Oda"], faction=None)
    fleets.capture(game, game["A 1"], game["M"])
    assert (game["Oda"].faction, game["Oda"].state) == (game["Maw"].id, Fitness.FIT)
