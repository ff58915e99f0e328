import pytest

from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.landing import descents
from rules.campaign.redaction import redact
from rules.campaign.visibility import THE_TABLE, Viewer, has_rivals, visible_events
from rules.events.tactical.turns import BattleJoined
from rules.model.campaign import WaitTimer
from rules.model.encounters import Choice, Mode, Operation
from rules.model.flags import Flag
from rules.tactical.orders import StopBattle
from tests.encounters import battle_in, landing_in, latest_battle, standoff_in
from tests.scripted import Loaded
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
    return redact(game.state, viewer)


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
def test_players_see_allies_contacts_fleets_they_could_intercept_and_the_revealed(other, is_seen):
    game = Game(
        fleet("A", at="Shroud"), fleet("Scout", course={"to": "Shroud", "remaining": 2}), other
    )
    assert ("B" in names(seen(game))) == is_seen
    assert (game["B 1"].id in seen(game).ships) == is_seen


def test_of_another_faction_they_see_ships_and_skills_but_no_secrets():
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


def test_a_stranger_in_the_warp_is_unseen_since_its_position_is_its_course():
    game = Game(
        fleet("A", at="Far Gate", warp_weeks=2),
        fleet("G", "Guild", "Far Gate", warp_weeks=2, revealed=True),
    )
    assert names(seen(game)) == ["A"]


def test_players_see_their_own_wrecks_and_the_holds_of_those_beside_them():
    wrecks = [
        {"name": "Ours", "at": "Pale", "faction": "Varro"},
        {"name": "Near", "at": "Gate", "faction": "Maw", **LADEN},
        {"name": "Far", "at": "Pale", "faction": "Maw"},
    ]
    state = seen(Game(fleet("A"), wrecks=wrecks))
    ours, near = (state.ships[key] for key in state.wrecks)
    assert (ours.name, near.name) == ("Ours", "Near")
    assert ([item.name for item in near.manifest], near.stores) == (["Gold"], None)


def test_the_picture_keeps_no_trace_of_a_hidden_fleet():
    game = Game(fleet("A"), fleet("B", "Maw", "Pale"))
    own, hidden = game["A 1"].id, game["B 1"].id
    game.flag(Flag.RETREATED, frozenset([hidden]))
    game.flag(Flag.FOUGHT, frozenset([own]), frozenset([hidden]))
    timer = WaitTimer(key="battle 7 1", since=game.state.bookkeeping.played_at)
    game.update_bookkeeping(reminded_stores=((hidden, 9),), wait_timers=(timer,))
    state = seen(game)
    assert [(mark.ships, mark.others) for mark in state.header.marks] == [({own}, set())]
    assert (state.bookkeeping.reminded_stores, state.bookkeeping.wait_timers) == ((), ())


@pytest.mark.parametrize(("at", "allies"), [("Gate", 1), ("Pale", 0)])
def test_a_pact_between_npc_factions_shows_only_while_both_are_in_sight(at, allies):
    factions = [*FACTIONS, {"name": "Cult", "allied": ["Maw"]}]
    game = Game(fleet("A"), fleet("B", "Maw"), fleet("C", "Cult", at), factions=factions)
    maw = seen(game).factions[game["Maw"].id]
    assert (len(maw.allied), maw.hostile) == (allies, {game["Varro"].id})


def test_onlookers_see_a_descent_only_once_it_begins():
    game = Game(fleet("A", at="Halcyon"), fleet("H", "Haulers", "Halcyon"))
    descents.prepare(game, game["H"], Operation.BOMBARD, ())
    assert landing_in(seen(game)) is None


@pytest.mark.parametrize("is_defender", [False, True])
def test_each_side_sees_its_finished_tactical_battle(is_defender):
    game = Game(fleet("A"), fleet("B", "Maw"), rng=Loaded(0))
    one, other = (game["B"], game["A"]) if is_defender else (game["A"], game["B"])
    standoff.challenge(game, one, other, Mode.TACTICAL, Choice.FIGHT)
    if is_defender:
        standoff.answer(game, standoff_in(game.state), 1, Choice.FIGHT)
    tactical_battle.play(game, battle_in(game.state).id, StopBattle())
    assert latest_battle(seen(game)).over


@pytest.mark.parametrize(("allied", "are_rivals"), [([], True), (["Varro"], False)])
def test_player_factions_are_rivals_unless_allied(allied, are_rivals):
    game = Game(factions=[*FACTIONS, {"name": "Kin", "player": True, "allied": allied}])
    assert has_rivals(game.state) == are_rivals


@pytest.mark.parametrize(("at", "is_seen"), [("Gate", True), ("Pale", False)])
def test_a_tactical_battle_is_seen_by_those_beside_it(at, is_seen):
    factions = [*FACTIONS, {"name": "Rival", "player": True}]
    fleets = fleet("A"), fleet("B", "Maw"), fleet("R", "Rival", at)
    game = Game(*fleets, factions=factions, rng=Loaded(0))
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    told = visible_events(game.events, Viewer(factions=frozenset([game["Rival"].id])))
    assert bool(battle_in(seen(game, "Rival"))) == is_seen
    assert any(isinstance(event, BattleJoined) for event in told) == is_seen


def test_a_ship_running_silent_is_missing_from_its_fleet():
    game = Game(fleet("A"), fleet("B", "Maw", ships=2), rng=Loaded(0))
    standoff.challenge(game, game["A"], game["B"], Mode.TACTICAL, Choice.FIGHT)
    game.update(game.state.combatants[game["B 2"].id], silent=True)
    assert seen(game).fleets[game["B"].id].ships == (game["B 1"].id,)


def test_a_world_sees_the_fleet_that_attacks_it_once_the_descent_begins():
    ours = {"faction": "Varro", "spend": "ask"}
    game = Game(fleet("A"), fleet("B", "Maw", "Gallows"), fleet("C", "Maw", "Pale"), gallows=ours)
    descents.prepare(game, game["B"], Operation.BOMBARD, ())
    assert names(seen(game)) == ["A"]
    descents.descend(game, landing_in(game.state))
    assert names(seen(game)) == ["A", "B"]
