import tomllib
from pathlib import Path

import pytest

from bot.cards.help import guide, manual
from bot.cards.layout.budget import room
from bot.cards.layout.fitting import fitted

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("start", "/travel"),
        ("battles", "Fight on the map"),
        ("bridge", "Bridge\n\nPlayer's guide: The bridge"),
        ("commands", "/fleet split"),
        ("gm", "/gm edit ship"),
        ("For the GM", "/gm battle skip"),
        ("TESTS", "Roll + bonus of 4 or more"),
        ("/jump", "/jump system"),
        ("plasma week", "Distances are in Plasma Weeks"),
    ],
)
async def test_a_topic_is_looked_up_and_paged_where_there_is_no_campaign(table, topic, words):
    shown = await table.ada.do("help", topic=topic)
    assert not shown.public
    assert words in await table.ada.read_on(shown.last)


async def test_topics_autocomplete_and_an_unknown_one_gets_the_nearest(table):
    assert (await table.ada.suggestions("help", "topic", "ramm"))[0] == "Ramming"
    assert "Systems and travel" in await table.ada.suggestions("help", "topic", "plasma week")
    assert (await table.ada.do("help", topic="raming")).refused("Ramming")


def test_every_term_that_is_offered_has_a_card_that_fits():
    assert all(room(fitted(guide.Help.about(term).card())) >= 0 for term in guide.topics(""))


def test_the_wheel_and_the_image_have_the_pages_that_it_reads():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert shipped == {f"docs/{page}": f"docs/{page}" for page in manual.PAGES}
    assert "!docs/*.md" in (ROOT / ".dockerignore").read_text().splitlines()
