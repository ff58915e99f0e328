import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from typer import Typer
from typer.testing import CliRunner

from bot.hosting import checking
from rules.errors import Refusal
from rules.files.campaign.checking import check
from rules.files.campaign.json_schema import published_schema
from rules.files.campaign.problems import FileProblems
from tests.files.samples import sample, sample_text
from tests.world import Game, campaign_file, fleet

ROOT = Path(__file__).parents[3]
SAMPLE = sample_text("campaign.yaml")
EXAMPLE = (ROOT / "rules/files/example.yaml").read_text("utf-8")


def problems(text, filename="c.yaml"):
    with pytest.raises(FileProblems) as refusal:
        check(text, filename)
    return refusal.value.problems


def test_no_break_spaces_are_spaces():
    assert check(SAMPLE.replace(" ", "\xa0"), "c.yaml").state == check(SAMPLE, "c.yaml").state


def test_the_sample_loads():
    game = Game(text=SAMPLE)
    ship = game["Patient Creditor"]
    assert (ship.battle, ship.max_stores, ship.sheet.max_hull) == (1, 2, 60)
    assert game["Small Mercy"].sheet.hull == 35  # T2's frigate.
    assert game["Gallows"].inside == game["The Shroud"].id
    assert game.state.hostile(game["House Varro"].id, game["Red Maw"].id)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("troop_morale: 0", "Troop Morale: +0"),
        ("class: light cruiser", "CLASS: Light_Cruiser"),
        ("stance: attack", "Stance: ATTACK"),
        ("damage: 1d10+4", "damage: 1D10 + 4"),
        ("warp: true", "warp: Yes"),
        ("hostile: [House Varro]", "hostile: House Varro"),
        ("impaired: []", "impaired:"),
        ("command: 0", "command: ''"),
        (
            "speed: 1, sheet: {class: raider}",
            "<<: {speed: 0}, speed: 1, sheet: {<<: {class: raider}}",
        ),
        ("\n", " \r\n"),
    ],
)
def test_other_ways_of_writing_the_same(old, new):
    assert old in SAMPLE
    assert check(SAMPLE.replace(old, new), "c.yaml") == check(SAMPLE, "c.yaml")


def test_json_is_read_like_yaml():
    assert check(json.dumps(yaml.safe_load(SAMPLE)), "C.JSON") == check(SAMPLE, "c.yaml")


def test_names_that_yaml_would_take_for_something_else():
    game = Game(text="systems: [{name: 1e3, places: [name: No, name: 1984, name: 007]}]")
    assert [place.name for place in game.state.places.values()] == ["No", "1984", "007"]


def test_a_signed_difficulty_is_a_bonus():
    sheet = Game(text=SAMPLE.replace("detection: 6", "detection: +10"))["Patient Creditor"].sheet
    assert (sheet.detection, sheet.detection_bonus) == (8, 10)


def test_all_problems_come_at_once_with_places_and_suggestions():
    text = """\
factions: [{name: Varro, playr: true}]
systems:
  - name: Cinder
    places: [{name: Gate}, {kind: moon}, {name: Ash, spend: {descent: 5}}]
    distances: [[Gate, Ash, far], [Gate, Ahs, 1], [Gate, Ash]]
fleets:
  - name: Flotilla
    fation: Varo
    at: Gate
    at: Ash
    stance: atack
    ships: [{name: Kite, battle: 2, sheet: {hull: many}}]
"""
    assert problems(text) == [
        "line 1, factions > Varro: “playr” is no key. Did you mean player?",
        "line 4, systems > Cinder > places > entry 2: name is missing.",
        "line 4, systems > Cinder > places > Ash > spend > descent: “5” can be 1 at most.",
        "line 5, systems > Cinder > distances > entry 1 > entry 3: “far” should be a whole number.",
        "line 5, systems > Cinder > distances > entry 3: an entry of this list is missing.",
        "line 8, fleets > Flotilla: “fation” is no key. Did you mean faction?",
        "line 10, fleets > Flotilla: “at” is given twice. Is a dash or an indent missing?",
        "line 11, fleets > Flotilla > stance: “atack” is not a choice. Did you mean attack?",
        "line 12, fleets > Flotilla > ships > Kite > battle: “2” can be 1 at most.",
        "line 12, fleets > Flotilla > ships > Kite > sheet > hull: "
        "“many” should be a whole number.",
        "systems > Cinder > distances > Gate, Ahs: there is no place called “Ahs”.",
        "fleets > Flotilla > faction: there is no faction called “Varo”. Did you mean Varro?",
    ]


def test_a_repeated_json_key_is_not_dropped():
    assert "“week” is given twice" in problems('{"week": 1, "week": 2}', "c.json")[0]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (fleet("A", course={"to": "Halcyon", "remaining": 9}), "only 5 away"),
        (fleet("A", course={"to": "Far Gate"}), "no place called “Far Gate”"),
        (fleet("A", course={"to": "Pale"}, warp_weeks=2), "in the warp has no course"),
        (fleet("A", covered=2), "covered needs toward"),
        (fleet("A", ships=[{"condition": "destroyed"}]), "belongs under wrecks"),
        (fleet("A", ships=[{"sheet": {"detection": 25}}]), 'write "+25"'),
        (fleet("A", ships=[{"id": 7}, {"id": 7}]), "id 7 is used twice"),
    ],
)
def test_what_play_could_not_go_on_from(entry, reason):
    [problem] = problems(campaign_file(entry))
    assert reason in problem


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "filename", "reason"),
    [
        (LAUGHS, "c.yaml", "counting its aliases"),
        ("a: &a {<<: *a}", "c.yaml", "inside what it stands for"),
        ("[" * 100_000, "c.yaml", "20 levels"),
        ("[" * 100_000, "c.json", "20 levels"),
        ("[" * 30 + "]" * 30, "c.json", "20 levels"),
        ("fleets:\n\t- name: A", "c.yaml", "line 2: .* not tabs"),
        ("name: a: b", "c.yaml", "line 1: .* quotes"),
        ('{"week": 1,\n}', "c.json", "not valid JSON at line"),
        ("just a note", "c.txt", "not a campaign file"),
        ("", "c.yaml", "not a campaign file"),
    ],
    ids=lambda text: text[:12],
)
def test_limits_and_broken_syntax(text, filename, reason):
    with pytest.raises(Refusal, match=reason):
        check(text, filename)


def test_the_published_schema_is_current():
    """If it is not: jumpzone schema > docs/campaign.schema.json"""
    assert (ROOT / "docs/campaign.schema.json").read_text("utf-8") == published_schema()


@pytest.mark.parametrize("text", [SAMPLE, EXAMPLE], ids=["sample", "example"])
def test_the_published_schema_accepts_good_files_only(text):
    validator = jsonschema.Draft202012Validator(json.loads(published_schema()))
    validator.validate(yaml.safe_load(text))
    assert not validator.is_valid(yaml.safe_load(text.replace("faction:", "fation:")))


@pytest.mark.parametrize(
    ("name", "data", "status", "said"),
    [
        (*sample("campaign.yaml"), 0, "A campaign with 2 factions"),
        (*sample("roster.csv"), 0, "Old Tom (Haulers): transport, battle -1"),
        (*sample("table.txt"), 0, "Hull integrity: 51/63"),
        ("matrix.csv", b",A,B\nA,0,2\nB,2,0", 0, "A to B: 2"),
        ("bad.yaml", b"weak: 3", 1, "Did you mean week?"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_the_check_command(tmp_path, name, data, status, said):
    (file := tmp_path / name).write_bytes(data)
    (app := Typer()).command()(checking.check)
    result = CliRunner().invoke(app, [str(file)])
    assert (result.exit_code, said in result.output) == (status, True), result.output


@pytest.mark.parametrize(
    ("where", "place"),
    [
        ({"toward": "Halcyon", "covered": 0}, "Gate"),
        ({"course": {"to": "Gallows", "remaining": 1}}, "Shroud"),  # 3 to Shroud, and 1 more.
    ],
)
def test_a_fleet_at_the_end_of_a_leg_is_at_that_place(where, place):
    game = Game(fleet("A", **where))
    assert game["A"].place == game[place].id
