"""What is wrong with a campaign file is named, and nothing is imported."""

import pickle
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
import yaml

from rules.errors import Refusal
from rules.files.campaign import archive
from rules.files.campaign.checking import check
from rules.files.campaign.problems import MOST_SHOWN, FileProblems
from tests.files.campaign.test_round_trip import in_a_landing, in_a_standoff, in_a_tactical_battle
from tests.world import FACTIONS, Game, campaign_file, fleet, write_campaign


def system(name="Ash", **fields):
    return {"name": name, "places": [{"name": "Gate"}, {"name": "Rock"}], **fields}


def ship(**fields):
    return {"fleets": [fleet("A", ships=[fields])]}


def officer(member):
    return {"station": "helm", "member": member, "name": "Oda"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"factions": [*FACTIONS, {"name": "MAW"}]}, "two are called “MAW”"),
        (
            {"factions": [*FACTIONS, {"name": "Navy", "allied": ["Maw"], "hostile": ["Maw"]}]},
            "both allied and hostile",
        ),
        ({"systems": [system(distances=[["Gate", "Gate", 1]])]}, "two different places"),
        (
            {"systems": [system(distances=[["Gate", "Rock", 1], ["Rock", "Gate", 2]])]},
            "two different distances",
        ),
        (
            {"systems": [system(passages=[["Elm", 1]]), system("Elm", passages=[["Ash", 2]])]},
            "two different lengths",
        ),
        ({"systems": [system(), system("Elm")], "fleets": [fleet("A")]}, "Add a system key"),
        ({"systems": [system()], "fleets": [fleet("A", course={"to": "Rock"})]}, "no distance"),
        ({"fleets": [fleet("A", toward="Halcyon", covered=5)]}, "less than the distance"),
        ({"fleets": [fleet("A", route=["Gate"] * 26)]}, "25 entries at most"),
        (ship(out_since=1), "after this week"),
        (ship(officers=[officer(1), officer(2)]), "two officers at one station"),
        (ship(condition="salvage"), "no ship to tow it"),
        (ship(sheet="cruiser"), "sheet"),
        ({"wrecks": [{"name": "Hulk", "at": "Gate", "condition": "damaged"}]}, "salvage or"),
        ({"rules": {"casualty_table": ["1-3 Dead", "2-6 Fine"]}}, "casualty_table"),
        ({"characters": [{"name": "Oda", "state": "dead", "until": 3}]}, "must be wounded"),
        (
            {
                "fleets": [fleet(name, ships=[{"name": "Kite"}]) for name in "AB"],
                "characters": [{"name": "Oda", "aboard": "Kite"}],
            },
            "more than one ship is called “Kite”",
        ),
        (
            {
                "offers": [
                    {
                        "from": "Maw",
                        "to": "Varro",
                        "ledger": {"Maw": {"Gold": 1}, "Varro": {"Gold": 1}},
                    }
                ]
            },
            "for one faction",
        ),
    ],
)
def test_a_campaign_that_makes_no_sense(fields, cause):
    with pytest.raises(FileProblems, match=cause):
        check(campaign_file(**fields), "c.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: A\x01", "control characters"),
        ("name: 'A\nweek: 1\nfleets: []", "from line 1"),
        ("? [name]\n: A", "a key must be plain text"),
        ("<<: A", "<< takes the alias"),
        ("fleets: " + "[" * 21 + "]" * 21, "deep"),
    ],
)
def test_yaml_that_cannot_be_read(text, cause):
    with pytest.raises(Refusal, match=cause):
        check(text, "c.yaml")


def test_a_long_list_of_problems_is_cut_short_and_survives_a_worker():
    with pytest.raises(FileProblems, match="And 2 more") as refusal:
        Game(*(fleet(f"F{n}", "Nobody") for n in range(MOST_SHOWN + 2)))
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def zipped(game, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as members:
        members.writestr("campaign.yaml", game)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped("name: A", ZIP_BZIP2), "of a rare kind"),
        (zipped("name: Мария".encode("cp1251")), "Save it as UTF-8"),
    ],
    ids=["bzip2", "cp1251"],
)
def test_an_export_that_was_zipped_again_badly(data, cause):
    with pytest.raises(Refusal, match=cause):
        archive.unpack(data, "campaign.zip")


def test_a_log_of_too_many_lines():
    with pytest.raises(Refusal, match="1,000,000 lines at most"):
        next(archive.read_log(b"\n" * 1_000_001))


def test_json_of_too_many_values():
    with pytest.raises(Refusal, match="2,000,000"):
        check('{"log": [' + "null," * 2_000_001 + "null]}", "c.json")


def standoff(tree):
    return tree["standoffs"][0]


def landing(tree):
    return tree["landings"][0]


def combatants(tree):
    return [*tree["engagements"][0]["ships"].values()]


@pytest.mark.parametrize(
    ("scene", "edit", "cause"),
    [
        (in_a_standoff, lambda t: standoff(t).update(id=0), "out of range"),
        (in_a_standoff, lambda t: t["standoffs"].append(standoff(t) | {"id": 900}), "another"),
        (
            in_a_standoff,
            lambda t: standoff(t).update(sides=standoff(t)["sides"][:1] * 2),
            "overlap",
        ),
        (in_a_standoff, lambda t: t["fleets"][1].update(faction="Haulers"), "no fleet of its"),
        (
            in_a_standoff,
            lambda t: t["fleets"][1].update(at="Far Gate", system="Lantern"),
            "different systems",
        ),
        (in_a_standoff, lambda t: standoff(t).update(wings=[[900, 901]]), "a pincer's wing"),
        (in_a_landing, lambda t: landing(t).update(percent_lost=101), "its losses"),
        (in_a_landing, lambda t: t["fleets"][0]["ships"].pop(0), "its load is aboard"),
        (
            in_a_landing,
            lambda t: landing(t).update(orbit=[ship["id"] for ship in t["fleets"][0]["ships"]]),
            "all its ships stay in orbit",
        ),
        (in_a_tactical_battle, lambda t: combatants(t)[0].update(id=900), "under its own id"),
        (
            in_a_tactical_battle,
            lambda t: [each.update(side=0) for each in combatants(t)],
            "a side has no ships",
        ),
    ],
)
def test_an_open_encounter_that_an_edit_has_broken(scene, edit, cause):
    edit(tree := yaml.safe_load(write_campaign(scene().finish())))
    with pytest.raises(FileProblems, match=cause):
        check(yaml.safe_dump(tree), "c.yaml")


def test_a_strict_reading_takes_no_file_with_a_problem():
    with pytest.raises(FileProblems, match="week"):
        Game(text="week: soon")
