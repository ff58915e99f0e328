"""Whatever can be saved exports as a file that imports, with its log."""

import random
from dataclasses import replace
from unittest.mock import patch

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.files import attachments, text
from rules.files.campaign import archive, reading
from rules.files.campaign.checking import check
from rules.files.campaign.parsing import limits
from rules.files.campaign.schema import LogEntry
from rules.model.base import adapter
from rules.model.geography import Item
from rules.store import bounds, changes
from tests.world import Game, fleet

# Text that YAML could take for something else, and any other.
TEXT = st.sampled_from(["null", "~", "<<", "No", "1e3", "- a", "a: b", "\x85", "\0"]) | st.text()
TEXT = TEXT.map(lambda text: text.replace("\xa0", " "))  # A file's no-break spaces read as spaces.
STATS = ("speed", "maneuverability", "detection", "hull", "armor", "morale", "max_hull")


def history(game, lines):
    log = tuple(LogEntry(text=line, public=True) for line in lines)
    return reading.history(game.state, log)


def imported(file):
    return check(*(upload := archive.unpack(file.data, file.name))[:2], log=upload.log)


def as_saved(row):
    """The row as the store would read it back, or None if it would refuse it."""
    try:
        return adapter(type(row)).validate_json(changes.encode(row))
    except ValidationError:
        return None


@settings(max_examples=50)
@given(
    name=TEXT,
    notes=TEXT,
    stats=st.dictionaries(st.sampled_from(STATS), st.integers(0, 20) | st.integers(-1, 1000)),
    lines=st.lists(TEXT, max_size=5),
    largest_unzipped=st.sampled_from([0, attachments.LARGEST_UNZIPPED]),
)
def test_whatever_can_be_saved_imports(name, notes, stats, lines, largest_unzipped):
    game = Game(fleet("A", ships=[{"sheet": {"class": "raider"}}]))
    ship = game["A 1"]
    sheet = replace(ship.sheet, **stats)
    ship = replace(ship, name=f"{name}!", notes=notes, sheet=sheet, manifest=(Item(name=name),))
    assume(ship := as_saved(ship))
    game.put(ship)
    with patch.object(archive, "LARGEST_UNZIPPED", largest_unzipped):
        [file] = archive.write_export(game.finish(), history(game, lines))
    assert file.name == ("campaign.yaml" if largest_unzipped else "campaign.zip")
    state, log, _ = imported(file)
    assert (state.ships, [event.text for event in log]) == (game.state.ships, lines)


@settings(max_examples=6)
@given(
    st.integers(1, 3), st.integers(0, 200), st.sampled_from(["{}", "{}🚀" + "🚀" * 70, "\x7f{}"])
)
def test_an_export_grows_no_faster_than_the_importers_limits_allow(ships, items, name):
    """So a campaign of the largest size that can be saved is within them too."""
    manifest = [{"name": name.format(number)} for number in range(items)]
    ship = {"manifest": manifest, "notes": name * 20, "sheet": {"class": "grand cruiser"}}
    state = Game(fleet("A", ships=[ship] * ships)).finish()
    share = changes.size(changes.encode_rows(changes.everything(state))) / bounds.MAX_BYTES
    with patch.object(archive, "LARGEST_UNZIPPED", 0):
        [file] = archive.write_export(state, ())
    unpacked = int(share * archive.MAX_UNPACKED[archive.GAME])
    with (
        patch.object(limits, "MAX_VALUES", share * limits.MAX_VALUES),
        patch.dict(archive.MAX_UNPACKED, {archive.GAME: unpacked}),
    ):
        assert imported(file).state.ships == state.ships
    assert len(file.data) <= share * text.MAX_FILE_BYTES


def test_a_log_past_even_a_zip_goes_on_in_further_parts(monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_UNZIPPED", 0)
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 20_000)
    game, noise = Game(fleet("A")), random.Random(0)
    lines = [noise.randbytes(50).hex() for _ in range(1001)]
    files = archive.write_export(game.finish(), history(game, lines))
    assert max(len(file.data) for file in files) <= 20_000
    parts = [archive.unpack(file.data, file.name) for file in files]
    assert [line.text for part in parts for line in archive.read_log(part.log)] == lines


def test_a_large_chronicle_is_zipped():
    data = b"- A week passes\n" * 300_000
    file = attachments.zipped_if_large("chronicle.md", data)
    assert file.name == "chronicle.zip"
    assert attachments.unzipped(file.data, {"chronicle.md": len(data)}) == {"chronicle.md": data}
