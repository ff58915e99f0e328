"""Every word of a sheet is read or listed as not used, and nothing under Read is a guess."""

import re
from contextlib import suppress

import pytest

from rules.errors import Refusal
from rules.files.sheets import read_ship
from rules.files.sheets.text.labels import PARTS, STATS
from rules.files.sheets.text.markup import bare_lines
from rules.files.words import class_in, kind_in, mounts_in
from tests.files.samples import sample_text
from tests.files.sheets import test_layouts
from tests.files.sheets.test_misread import FOLDER, TABLE

SHEETS = [
    *(sample_text(f"{name}.txt") for name in ("labelled", "table", "bullets")),
    *(file.read_text("utf-8") for file in sorted(FOLDER.glob("*.txt")) if "swn" not in file.name),
    *(f"Class: Frigate\n{text}" for text, _ in test_layouts.STATS),
    *(f"Class: Frigate\nWeapons\n{text}" for text in test_layouts.WEAPONS),
    f"Class: raider\n{TABLE.format('Prow')}\nComponents: Prow Ember Battery (old), Map Room",
]
sheets = pytest.mark.parametrize("text", SHEETS, ids=range(len(SHEETS)))

# Words of a layout, which give no fact but show what the others are.
LAYOUT = (
    "and components current equipment essential supplemental base max mod mods modifier total x"
)


def words(*texts):
    return set(re.findall(r"[^\W\d]+|\d+", " ".join(texts).casefold()))


def account(ship):
    return [*ship.read, *(line for lines in ship.remarks_on_text.values() for line in lines)]


def with_a_stray_word(text):
    gaps = list(re.finditer(r"[ \t]+|$", text, re.MULTILINE))
    for gap in gaps[:: 1 + len(gaps) // 40]:  # To keep a long sheet quick.
        yield f"{text[: gap.start()]} zorble{text[gap.start() :]}"


@sheets
def test_every_word_is_told_or_is_one_that_the_reader_knows(text):
    labels = [
        field.source.removesuffix(field.text)
        for line in bare_lines(text)[0]
        for field in (*STATS.split(line)[1], *PARTS.split(line, in_brackets=True)[1])
    ]
    lost = words(*bare_lines(text)[0]) - words(*account(read_ship(text)), *labels, LAYOUT)
    knows = (
        STATS.named,
        PARTS.named,
        class_in,
        kind_in,
        mounts_in,
        {"class", "rating"}.__contains__,
    )
    assert not [word for word in lost if word.isalpha() and not any(k(word) for k in knows)]


@sheets
def test_a_word_put_anywhere_shows_in_the_preview(text):
    for changed in with_a_stray_word(text):
        with suppress(Refusal):
            assert "zorble" in words(*account(read_ship(changed))), changed


@sheets
def test_nothing_under_read_is_a_guess(text):
    """Without any one of its lines, too, so that each fact is missing in turn."""
    lines = text.splitlines()
    for shorter in ("\n".join(lines[:n] + lines[n + 1 :]) for n in range(len(lines) + 1)):
        with suppress(Refusal):
            read = read_ship(shorter).read
            given = " ".join(bare_lines(shorter)[0])
            assert {word for word in words(*read) if word.isdigit()} <= words(given), shorter
            assert set(mounts_in(" ".join(read))) <= set(mounts_in(given)), shorter


@pytest.mark.parametrize(
    "text",
    ["Hull: 40", "Crew: 45", "Armour (prow): 20", "Speed: 6+1", "Components: Old Shield Array"],
)
def test_a_value_that_took_a_decision_is_not_under_read(text):
    ship = read_ship(f"Class: raider\n{text}")
    assert not [fact for fact in ship.read if re.search(r"\d|crack", fact)]
    assert text.removeprefix("Components: ") in " ".join(ship.assumed + ship.converted)
