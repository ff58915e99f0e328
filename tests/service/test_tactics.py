"""Whose choice a press in a tactical battle is taken for."""

from rules.errors import Settled
from rules.events.tactical.attacks import VolleyFired
from rules.model.combatant import Standing
from rules.service.actions.gm.battles import EndBattle, PlaceShip, SkipTurn
from rules.service.actions.player.battle_permissions import moment_of
from rules.service.actions.player.tactics import Command, Crew, FleetCommand, Steer, TakeSuggestion
from rules.tactical import orders
from tests.encounters import battle_in
from tests.service.acting import ADA, BRAM, CY, GM, Acted
from tests.world import fleet


def crewed(station, member):
    return {"officers": [{"station": station, "member": member, "name": f"PC {member}"}]}


def in_battle(*ships):
    """Ada's ships take their turns in the order given, and the enemy's comes last."""
    game = Acted(fleet("A", ships=list(ships), captains=[ADA]), fleet("M", "Maw"))
    game.rolls(20, *range(8, 8 - len(ships), -1), 1).fight()
    assert acting(game) == "A 1"
    return game


def acting(game):
    return battle_in(game.state).active.name


def command(game, kind, ship="A 1", **fields):
    return Command.of(battle_in(game.state), kind(ship=game[ship].id, **fields))


def suggested(game, ship):
    key = game[ship].id
    return TakeSuggestion(moment=moment_of(battle_in(game.state), key), ship=key)


def test_a_gunner_who_gives_the_plan_is_not_asked_for_a_target_as_well():
    game = in_battle(crewed("guns", BRAM), {})
    assert acting(game.act(BRAM, command(game, orders.SetPlan, plan=Standing.ATTACK))) == "A 2"


def test_an_officer_who_ends_the_turn_stands_by_for_it():
    game = in_battle(crewed("captain", BRAM), {})
    game.act(BRAM, Steer(distance=8))
    assert acting(game.act(BRAM, command(game, orders.EndTurn))) == "A 2"


def test_suggested_on_another_ships_board_is_for_the_pressers_own_next_turn():
    game = in_battle(crewed("helm", BRAM), {}, crewed("helm", CY))
    game.act(GM, SkipTurn())
    press = suggested(game, "A 2")
    battle = battle_in(game.act(BRAM, press).act(CY, press).state)
    assert [bool(battle.ships[game[f"A {n}"].id].plan) for n in (1, 2, 3)] == [True, False, True]
    game.act(GM, SkipTurn()).refuses(CY, press, "settled", Settled)


def test_suggested_does_nothing_once_its_battle_is_over_though_another_goes_on():
    game = in_battle({})
    press = suggested(game, "A 1")
    game.act(GM, EndBattle()).fight()
    game.refuses(ADA, press, "settled", Settled)


def test_a_captain_with_a_seat_takes_the_suggestion_for_an_escort_with_no_officers():
    game = in_battle({}, crewed("captain", ADA))
    assert acting(game.act(ADA, suggested(game, "A 1"))) == "A 2"


def test_a_fleet_that_is_told_to_flee_leaves_the_battle():
    game = in_battle({}, {})
    game.act(GM, SkipTurn())
    key = game["A 2"].id
    order = orders.SetStanding(ship=key, standing=Standing.FLEE)
    game.act(ADA, FleetCommand(moment=moment_of(battle_in(game.state), key), order=order))
    assert not game.state.battles


def test_nobody_is_rammed_who_has_not_been_noticed():
    game = in_battle({})
    game.update(game.state.combatants[game["M 1"].id], silent=True)
    game.refuses(ADA, Crew(action="Ram"), "No enemy is in sight")


def test_suggested_fires_guns_that_have_no_gunner_once_the_ship_has_moved():
    game = in_battle({}, {})
    ship = battle_in(game.state).active
    east, north = ship.heading.step
    game.act(
        GM, PlaceShip(ship="M 1", x=ship.x + 7 * east, y=ship.y + 7 * north, heading=ship.heading)
    )
    game.act(ADA, Steer(distance=4))
    assert game.act(ADA, suggested(game, "A 1")).told(VolleyFired)


def test_skipping_ahead_leaves_an_escort_to_its_standing_orders():
    game = in_battle({}, {})
    game.act(ADA, command(game, orders.SetStanding, "A 2", standing=Standing.ATTACK))
    skip = command(game, orders.CloseRange)
    game.act(ADA, FleetCommand(moment=skip.moment, order=skip.order))
    assert [line for line in game.read_by(ADA) if "flies on until" in line] == [
        "A 1 flies on until someone could shoot"
    ]
