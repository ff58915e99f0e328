import pytest

from rules.campaign.sight import THE_TABLE, Viewer, picture
from tests.world import FACTIONS, Game, fleet

LADEN = {
    "stores": 3,
    "notes": "cursed",
    "battle": 1,
    "manifest": [{"name": "Gold"}],
    "sheet": {"class": "raider", "armor": 31},
}


def seen(game, faction=None):
    viewer = Viewer(factions=frozenset([game[faction].id])) if faction else THE_TABLE
    return picture(game.state, viewer)


def names(state):
    return [each.name for each in state.fleets.values()]


@pytest.mark.parametrize(
    ("other", "is_seen"),
    [
        (fleet("B", "Maw", "Shroud"), True),
        (fleet("B", "Maw", "Gallows"), False),
        (fleet("B", "Maw", "Gallows", revealed=True), True),
        (fleet("B", "Guild", "Far Gate"), True),
        (fleet("B", "Maw", "Gate", course={"to": "Halcyon", "remaining": 4}), True),
        (fleet("B", "Maw", "Gate", course={"to": "Halcyon", "remaining": 3}), False),
    ],
)
def test_c7_players_see_allies_contacts_fleets_they_could_intercept_and_the_revealed(
    other, is_seen
):
    game = Game(
        fleet("A", at="Shroud"), fleet("Scout", course={"to": "Shroud", "remaining": 2}), other
    )
    assert ("B" in names(seen(game))) == is_seen
    assert (game["B 1"].id in seen(game).ships) == is_seen


def test_c7_of_another_faction_they_see_ships_and_skills_but_no_secrets():
    foe = fleet(
        "B", "Maw", ships=[LADEN], command=2, stance="evade", notes="a trap", course={"to": "Pale"}
    )
    game = Game(
        fleet("A"), foe, gallows={"notes": "mined", "ground": [{"name": "Horde", "faction": "Maw"}]}
    )
    state = seen(game)
    shown, ship = state.fleets[game["B"].id], state.ships[game["B 1"].id]
    assert (shown.command, ship.battle, ship.sheet.ship_class) == (2, 1, "raider")
    assert (shown.course, shown.stance, ship.stores, ship.sheet.armor) == ((), "hold", None, 14)
    assert state.places[game["Gallows"].id].munitions == 0
    assert not any(
        secret in repr(state) for secret in ("cursed", "Gold", "a trap", "mined", "Horde")
    )


def test_the_table_sees_only_what_every_player_faction_sees():
    factions = [*FACTIONS, {"name": "Rival", "player": True}]
    game = Game(
        fleet("A"), fleet("R", "Rival", "Pale"), fleet("B", "Maw", "Pale"), factions=factions
    )
    assert [names(seen(game, who)) for who in ("Varro", "Rival", None)] == [["A"], ["R", "B"], []]


def test_allied_player_factions_are_one_party():
    factions = [*FACTIONS, {"name": "Kin", "player": True, "allied": ["Varro"]}]
    game = Game(
        fleet("A", ships=[LADEN]),
        fleet("K", "Kin", "Pale"),
        fleet("B", "Maw", "Pale"),
        factions=factions,
    )
    assert names(seen(game)) == ["A", "K", "B"]
    assert seen(game).ships[game["A 1"].id].stores == 3


def test_with_no_player_faction_the_table_sees_no_fleet():
    factions = [{"name": "Varro"}, {"name": "Maw"}]
    assert names(seen(Game(fleet("B", "Maw"), factions=factions))) == []
