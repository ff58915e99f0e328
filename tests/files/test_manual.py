"""The examples in the manual are read as it says."""

import re
from pathlib import Path

from rules.files.campaign.checking import check, contents
from rules.files.sheets import read_ship
from rules.files.spreadsheets import read_spreadsheet


def examples(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return [block for kind, block in blocks if kind == language]


def test_the_campaign_and_the_spreadsheets():
    campaign = "\n".join(examples("files.md", "yaml"))  # The later ones add keys to the first.
    roster, matrix = (
        read_spreadsheet(text.encode(), "t.csv") for text in examples("files.md", "csv")
    )
    assert "1 fleet and 1 ship" in contents(check(campaign, "c.yaml").state)
    assert (roster.rows[0].speed, len(matrix.distances)) == (1, 3)


def test_the_stat_block():
    ship = read_ship(*examples("ship-sheets.md", ""))
    sheet = ship.sheet
    assert (ship.name, sheet.hull, sheet.detection, sheet.morale) == ("Iron Vow", 51, 6, 92)
    assert [weapon.mount for weapon in sheet.weapons] == ["prow", "port", "starboard"]
    assert not ship.unused + ship.warnings
