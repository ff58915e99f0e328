from pathlib import Path

import pytest

from rules.files.sheets import read_ship, write_ship

FIELDS = (
    "speed maneuverability detection hull max_hull armor shields turrets population morale crew"
)
SAMPLES = {
    "labelled": ("Widow’s Tithe", 7, 7, 5, 60, 60, 20, 1, 1, 100, 97, "competent"),
    "table": ("Long Division", 6, 8, 7, 51, 63, 20, 1, 3, 100, 100, "crack"),
    "bullets": ("Quiet Sum", 6, 7, 5, 74, 74, 21, 2, 2, 96, 100, "crack"),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_samples_give_their_values_and_read_back(sample):
    ship = read_ship((Path(__file__).parent / f"samples/{sample}.txt").read_text("utf-8"))
    assert (ship.name, *(getattr(ship.sheet, f) for f in FIELDS.split())) == SAMPLES[sample]
    again = read_ship(write_ship(ship.name, ship.sheet, warp=ship.warp))
    assert (again.name, again.sheet, again.warp) == (ship.name, ship.sheet, ship.warp)
