import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.maps.drawing import text
from bot.maps.drawing.text import Style, Text, legible, shorten, wrap
from bot.maps.drawing.theme import WHITE, palette
from tests.maps.systems import AWKWARD_NAMES


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Новая Заря", "Новая Заря"),
        ("Ωκεανός", "Ωκεανός"),
        ("🚀 Swift 🚀", "Swift"),
        ("𝐁𝐨𝐥𝐝", "Bold"),
        ("\u202eAhead", "Ahead"),
        ("?", "?"),
        ("北京 7", "7"),
        ("北京!", "Fleet"),
        ("\u200b", "Fleet"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name: str, shown: str) -> None:
    assert legible(name, "Fleet") == shown


@pytest.mark.parametrize("name", AWKWARD_NAMES)
@pytest.mark.parametrize("width", [60, 180, 600])
def test_fitted_lines_fit(name: str, width: int) -> None:
    words = legible(name, "Fleet")
    for line in shorten(words, Style.NAME, width), *wrap(words, Style.NAME, width):
        assert Text(line, Style.NAME, WHITE).width <= width


def test_shortening_keeps_the_number_that_tells_sisters_apart() -> None:
    assert shorten("Unrepentant Marauder 12", Style.TAG, 150).endswith("… 12")


def test_wrapping_breaks_at_a_space() -> None:
    assert wrap("Saint Orla’s Last Rest", Style.NAME, 190) == ("Saint Orla’s", "Last Rest")


def test_the_palette_fits_a_png() -> None:
    assert len(palette()) <= 256


@pytest.mark.parametrize(
    "words",
    ["AVATAR, To Wyvern", "Office of fjords", "Новая Заря", "Ωκεανός", "अग्नि बेड़ा", "q\u0301j"],
)
def test_a_line_joined_from_glyphs_looks_as_the_font_would_set_it(words):
    joined = Text(words, Style.NAME, WHITE).mask
    font, whole = text._font(Style.NAME), Image.new("L", joined.size)
    ImageDraw.Draw(whole).text((1, 32), words, 255, font, anchor="ls")
    assert joined.width == round(font.getlength(words)) + 2
    assert ImageChops.difference(joined, whole).getextrema()[1] < 8
