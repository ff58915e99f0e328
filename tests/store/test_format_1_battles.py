"""Format 1 worked out a battle's tags and estimates each time. They are the same once kept."""

import yaml

from rules.files.campaign.parsing.format_1 import upgrade
from rules.store import backups
from rules.store.store import Store
from tests.encounters import battle_in
from tests.store.fixtures.make import IN_BATTLE
from tests.store.playing import referee_of
from tests.store.test_releases import FIXTURES

EXPORT = """
engagement:
  ships:
    9: {id: 9, side: 1, opening: [30, 100, 100], sheet: {hull: 25, morale: 90}}
    7: {id: 7, side: 1, opening: [30, 100, 100], sheet: {hull: 30}, silent: true}
    8: {id: 8, side: 1, opening: [30, 100, 100], sheet: {hull: 30}, silent: false}
    3: {id: 3, side: 0, opening: [35, 100, 100], sheet: {hull: 35}}
"""


async def test_a_stored_battle_keeps_its_tags_and_the_losses_seen(database_url):
    async with Store(database_url) as store:
        await backups.load_into(store, FIXTURES / "0.1.0.sqlite")
        battle = battle_in((await referee_of(store).view(IN_BATTLE)).state)
    assert {ship.tag: (ship.name, ship.seen_losses) for ship in battle.ships.values()} == {
        "A1": ("Gutter Saint", (30, 45, 53)),
        "A2": ("Second Helping", (0, 0, 0)),
        "A3": ("Third Grave", (0, 0, 0)),
        "B1": ("Patient Creditor", (0, 0, 0)),
        "B2": ("Small Mercy", (0, 0, 0)),
        "B3": ("Fair Warning", (3, 3, 3)),
    }


def test_an_exported_battle_does_too():
    upgrade(root := yaml.compose(EXPORT))
    ships = yaml.BaseLoader("").construct_document(root)["engagements"]["ships"]
    numbers = {key: ship.get("number") for key, ship in ships.items()}
    assert numbers == {"3": "1", "7": None, "8": "1", "9": "2"}
    assert ships["9"]["seen_losses"] == ["5", "0", "10"]
