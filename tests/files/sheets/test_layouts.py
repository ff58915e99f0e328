"""Stat blocks in layouts other than the samples'."""

import pytest

from rules.errors import Refusal
from rules.files.sheets import read_ship
from rules.files.sheets.writer import write_ship
from rules.service.actions.imports.ship_preview import ship_preview
from tests.files.samples import sample_text

SPEED_MAN_DET = {"speed": 9, "maneuverability": 6, "detection": 7}
STATS = [
    ("Speed/Man/Det: 9/+20/+15", SPEED_MAN_DET),
    ("Speed\tManoeuvrability\tDetection\n9\t+20\t+15", SPEED_MAN_DET),
    ("Speed\nManoeuvrability\nDetection\n9\n+20\n+15", SPEED_MAN_DET),
    ("[b]Spd[/b] 9 [b]Man[/b] +20 [b]Det[/b] +15", SPEED_MAN_DET),
    ("{{Infobox\n| speed = 9[1]\n| manoeuvrability = +20\n| detection = +15†\n}}", SPEED_MAN_DET),
    ("Speed: ~~8~~ 9; Manoeuvrability (base): +20; Detection: +10+5", SPEED_MAN_DET),
    ("Stat | Base | Modifier | Total\nSpeed | 8 | +1 | 9\nArmour | 17 | | 17", {"speed": 9}),
    ("Stat Base Mod Total\nSpeed 8 +1 9", {"speed": 9}),
    ("| | Base | Mods |\n| Detection | +10 | -5 |\nHull: 33 (max)", {"detection": 9, "hull": 33}),
    ("Base Speed: 8\nTotal Speed: 9", {"speed": 9}),
    ("Stat\tMax\tCurrent\nHull Integrity\t38\t30", {"hull": 30, "max_hull": 38}),
    ("Max Hull: 40\nCurrent Hull: 31", {"hull": 31, "max_hull": 40}),
    ("Morale (current): 90\nMorale (max): 105", {"morale": 90, "max_morale": 105}),
    ("Hull Integrity (current/max): 30/38", {"hull": 30, "max_hull": 38}),
    ("Crew Population (%) 92", {"population": 92, "max_population": 100}),
    ("Crew: 92%", {"population": 92, "max_population": 100}),
    ("Crew: 92/110", {"population": 92, "max_population": 110}),
    ("Void Shield(s): 2", {"shields": 2}),
    ("Armour (prow): 24\nArmour: 20", {"armor": 20}),
    ("9 speed, 20 armour", {"speed": 9, "armor": 20}),
    ("Speed - 9\nArmour-20", {"speed": 9, "armor": 20}),
    ("Hull Integrity: 40/38", {"hull": 40, "max_hull": 40}),
    ("Ship stats: Speed 9, Armour 20", {"speed": 9, "armor": 20}),
    ("Weapons: none", {"weapons": ()}),
    ("Components: none", {"components": ()}),
    ("Speed | Armour\nHull: 30 | Shields: 2", {"hull": 30, "shields": 2}),
    ("Max Hull: 40\nCurrent Hull: 31/40", {"hull": 31, "max_hull": 40}),
    # T28: 10 - floor(bonus / 5), within 4 to 14; ratings round down.
    ("Manoeuvrability: −12\nDetection: +45", {"maneuverability": 13, "detection": 4}),
    ("Manoeuvrability: 10\nCrew Rating: 59", {"maneuverability": 8, "crew": "veteran"}),
]
LANCE = ("prow", "lance", 2, "1d10+5", 3, 8)
GUNS = ("port", "macrobattery", 4, "1d10+3", 6, 7)
WEAPONS = [
    "Lance\nLocation\nProw\nStrength\n2\nDamage\n1d10+5\nCrit Rating\n3\nRange\n8\n"
    "Guns\nLocation\nPort\nStrength\n4\nDamage\n1d10+3\nCrit Rating\n6\nRange\n7",
    "Prow lance (Str 2, Dam 1d10+5, Crit 3, Range 8), Port guns (Str 4, Dam 1d10+3, Crit 6, Rng 7)",
    "Prow: Lance Str 2 Dam 1d10+5 Crit 3 Rng 8; Port: Cannon Str 4 Dam 1d10+3 Crit 6 Rng 7",
    "Prow lance: 2 Str, 1d10+5 Dam, 3 Crit, 8 Range\nPort guns: 4 Str, 1D10 + 3 Dam, 6 Crit, 7 Rng",
    "Lance (Prow)\nStr/Dam/Crit/Range: 2/1d10+5/3/8\nGuns (Port)\nStr/Dam/Crit/Range: 4/1d10+3/6/7",
    "Range | Crit | Dam | Str | Name | Arc\n8|3|1d10+5|2|Lance|Fore\n7|6|1d10+3|4|Guns|Port",
    "Prow lance: Str 2, Dam 1d10+5, Crit 3, Range 4/8/16\nPort guns: Str 4 Dam 1d10+3 Crit 6 Rng 7",
    "Name Mount Str Dam Crit Range\nOld Lance Prow 2 1d10+5 3 8\nBig Guns Port 4 1d10+3 6 7",
]


def frigate(text):
    return read_ship(f"Class: Frigate\n{text}")


def weapons(ship):
    return [(w.mount, w.kind, w.strength, w.damage, w.crit, w.range) for w in ship.sheet.weapons]


@pytest.mark.parametrize(("text", "expected"), STATS)
def test_stats(text, expected):
    sheet = frigate(text).sheet
    assert {stat: getattr(sheet, stat) for stat in expected} == expected


@pytest.mark.parametrize("text", WEAPONS)
def test_weapons(text):
    assert weapons(frigate(f"Weapons\n{text}")) == [LANCE, GUNS]


def test_the_samples_weapons():
    mounts = {
        name: [weapon[:2] for weapon in weapons(read_ship(sample_text(f"{name}.txt")))]
        for name in ("labelled", "table", "bullets")
    }
    sides = [("port", "macrobattery"), ("starboard", "macrobattery")]
    assert mounts == {
        "labelled": [("prow", "lance"), *sides],
        "table": [("prow", "macrobattery"), ("dorsal", "macrobattery"), *sides],
        "bullets": [("dorsal", "lance")],
    }


@pytest.mark.parametrize(
    ("text", "heading", "remark"),
    [
        ("Manoeuvrability: 10", "Questions", "a difficulty?"),
        ("Speed: 8\nSpeed: 10", "Warnings", "given twice"),
        ("Hull: 31/38\nMax Hull: 40", "Not used", "Max Hull: 40"),
        ("Speed: 7.5", "Warnings", "no value that can be used"),
        ("Speed/Det: 8/+20/+15", "Warnings", "one value for each label"),
        ("Speed\nArmour\n8\n18\n2", "Warnings", "one value for each label"),
        ("Armour: 18/16/14", "Assumed", "several numbers"),
        ("Detection (when surveying): +38", "Assumed", "at all times"),
        ("Weapons\nProw lance", "Assumed", "damage 1d10+4"),
        ("Hull Integrity: 40/38", "Warnings", "above its maximum"),
        ("Crew Rating: surly", "Not used", "surly"),
        ("Weapon capacity: Prow 1\nWeapons\nProw lance\nProw guns", "Warnings", "room for 1"),
        ("Weapons\nProw lance: Str 1, Dam 1d10+4, Str 2", "Warnings", "a second"),
        ("Components\n30 x Cargo Hold\n11 x Barracks", "Warnings", "first 40 components"),
        ("Speed - 9\nDetection - 20", "Assumed", "if the dash is no minus"),
        ("Warp drive: ?", "Questions", "warp"),
        ("Tonnage: 4 million", "Not used", "Tonnage"),
    ],
)
def test_nothing_doubtful_is_taken_in_silence(text, heading, remark):
    assert remark in " ".join(frigate(text).remarks[heading])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not look like a ship"),
        ("We met at speed 3 and talked.", "not look like a ship"),
        ("a\n" * 15_001, "30,000 characters"),
        ("a\n" * 1001, "1,000 lines"),
        ("Max hull 1\n" * 300, "too many labels"),
        ("Weapons: " * 400, "too many labels"),
        ('{"system": {}' + " " * 10_000_000 + "}", "10,000,000 characters"),
        ("a" * 4001, "4,000 characters"),
        ("Class: Raider\n" + "Prow lance Str 1\n" * 25, "24 weapons"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_ship(text)


@pytest.mark.parametrize(("number", "each"), [(4, 2), (3, 3)])
def test_a_number_of_weapons_is_shared_between_their_mounts_if_it_divides(number, each):
    ship = frigate(f"Name | Mount | Qty | Str | Dam\nGuns | Port/Starboard | {number} | 4 | 1d10+3")
    assert [weapon[0] for weapon in weapons(ship)] == ["port"] * each + ["starboard"] * each
    assert f"{each} on each mount" in " ".join(ship.assumed)


def test_a_torpedos_speed_is_not_the_ships():
    ship = frigate("Weapons\nProw torpedo tubes: Str 4\nSpeed: 10")
    assert ship.sheet.speed == 8


def test_an_unarmed_ship_stays_unarmed_when_it_is_corrected():
    text = write_ship("Dove", frigate("Weapons: none").sheet, warp=True)
    assert read_ship(text).sheet.weapons == ()


def test_a_wiki_table_with_a_cell_or_a_row_to_the_line():
    header = "! Name\n! Mount\n! Str\n! Dam\n! Crit\n! Range"
    rows = (
        "|-\n| Lance\n| Prow\n| 2\n| 1d10+5\n| 3\n| 8\n|-\n| Guns || Port || 4 || 1d10+3 || 6 || 7"
    )
    assert weapons(frigate(f"{{|\n{header}\n{rows}\n|}}")) == [LANCE, GUNS]


def test_a_dash_is_a_strength_with_no_cap_but_no_other_figure():
    [lance] = weapons(
        frigate("Name | Mount | Str | Dam | Crit | Range\nLance | Prow | - | 1d10+5 | - | 8")
    )
    strength, crit = lance[2], lance[4]
    assert (strength, crit is None) == (None, False)


def test_a_component_that_is_listed_and_then_described_counts_once():
    ship = frigate("Components\nMap Room\nMap Room: full of charts")
    assert ship.sheet.components == ("Map Room",)


def test_the_preview_gives_a_weapons_kind_if_its_name_does_not():
    sections, _ = ship_preview(
        frigate("Name | Type | Mount | Dam\nOld Sting | Lance | Prow | 1d10"), None
    )
    assert "Old Sting: prow (lance)" in [line for lines in sections.values() for line in lines]
