import pytest

from rules.campaign.landing import descents, ground
from rules.campaign.time.week import run_weeks
from rules.errors import Refusal
from rules.events.campaign.fates import CasualtyRolled, FateMet
from rules.events.campaign.landing import Bombarded, Landed, LoadLost, LoadMoved
from rules.model.encounters import Operation
from rules.model.geography import Spend
from tests.encounters import landing_in
from tests.world import Game, fleet

TROOPS = [
    {"name": "Guard", "kind": "troops", "amount": 1005},
    {"name": "Blades", "kind": "retinue"},
]
ASSAULT = [{"name": "planetary assault ship"}]
MISS, LUCKY = 4, 6


def invaders(at="Gallows", facilities=(), escorts=0, **gallows):
    ships = [{}] * escorts + [
        {"name": "Carrier", "manifest": TROOPS, "facilities": list(facilities)}
    ]
    return Game(fleet("A", at=at, ships=ships), gallows=gallows)


def descend(game, *faces, operation=Operation.LAND):
    load = (
        () if operation is Operation.BOMBARD else ground.available(game.state, game["A"], operation)
    )
    descents.prepare(game, game["A"], operation, load)
    descents.descend(game.rolls(*faces), landing_in(game.state))
    assert game.all_dice_used
    return game


def guards(game):
    """How many are aboard, and how many on the ground."""
    landed = [item for place in game.state.places.values() for _, item in place.ground]
    return tuple(
        sum(i.amount for i in items if i.name == "Guard")
        for items in (game["Carrier"].manifest, landed)
    )


def casualties(game):
    return [event.rolls[0].bonus for event in game.told(CasualtyRolled)]


@pytest.mark.parametrize(
    ("faces", "lost"),
    [([4, 4], 0), ([5, 1], 1), ([5, 5], 2), ([6, 1, 4], 1), ([6, 3, 5], 4), ([6, 3, 6, 3], 5)],
)
def test_each_5_loses_a_ship_and_each_6_1d3(faces, lost):
    game = descend(invaders(escorts=4), *faces, *[LUCKY] * lost, operation=Operation.BOMBARD)
    assert (len(game.told(FateMet)), game["Gallows"].munitions) == (lost, 3)


@pytest.mark.parametrize(
    ("defences", "dice", "left"),
    [
        ({"lasers": False}, 1, 3),
        ({"munitions": 0}, 1, 0),
        ({"spend": {"descent": 0}}, 1, 4),
        ({"defences_disabled": True}, 0, 4),
    ],
)
def test_one_die_for_lasers_and_one_for_a_point_of_munitions(defences, dice, left):
    game = descend(invaders(**defences), *[MISS] * dice, operation=Operation.BOMBARD)
    assert (game["Gallows"].munitions, len(game.told(Bombarded))) == (left, 1)


def test_a_lost_ships_troops_do_not_land_and_no_more_munitions_are_spent():
    game = descend(invaders(), 5, MISS, LUCKY)
    assert (guards(game), game["Gallows"].munitions) == ((1005, 0), 3)


def test_a_world_makes_its_munitions_through_the_year():
    game = invaders(munitions_per_year=4)
    run_weeks(game, 12)
    assert game["Gallows"].munitions == 4
    run_weeks(game, 40)
    assert game["Gallows"].munitions == 8


def test_a_friendly_spaceport_needs_no_roll_either_way():
    game = descend(invaders("Halcyon"))
    assert guards(game) == (0, 1005)
    assert guards(descend(game, operation=Operation.EMBARK)) == (1005, 0)


@pytest.mark.parametrize(
    ("faces", "where", "rolled"),
    [([1], (0, 1005), []), ([2], (0, 1005), []), ([3], (1005, 0), []), ([6, 3], (0, 0), [-1])],
)
def test_the_rows_with_no_choice(faces, where, rolled):
    game = descend(invaders("Pale"), *faces)
    assert (guards(game), casualties(game), landing_in(game.state)) == (where, rolled, None)


@pytest.mark.parametrize(
    ("first", "second", "where", "rolled"),
    [
        ([4, 1], [1], (0, 804), []),
        ([4, 3], [3], (0, 402), []),
        ([5, 1], [2], (0, 704), []),  # 301.5 lost rounds down.
        ([5, 6], [3], (0, 101), []),
        ([5, 6], [6, 3], (0, 0), [0]),
    ],
)
def test_pressing_on_adds_both_shares_of_the_original_force(first, second, where, rolled):
    game = descend(invaders("Pale"), *first)
    descents.press_on(game.rolls(*second), landing_in(game.state))
    assert (guards(game), casualties(game), game.all_dice_used) == (where, rolled, True)


@pytest.mark.parametrize(("row", "sides"), [(4, 3), (5, 6)])
def test_an_abort_keeps_the_first_loss_and_costs_a_week(row, sides):
    game = descend(invaders("Pale"), row, 3)
    assert game.events[-1].rolls[-1].sides == sides
    descents.abort(game, landing_in(game.state))
    assert guards(game) == (704, 0)
    with pytest.raises(Refusal, match="aborted a landing this week"):
        descend(game)
    run_weeks(game, 1)
    assert guards(descend(game, 1)) == (0, 704)


@pytest.mark.parametrize(
    ("facilities", "morale", "modifier"), [([], [], 3), (ASSAULT, [3], 3), (ASSAULT, [4], 1)]
)
def test_munitions_add_1_each_and_an_assault_ship_may_halve_them(facilities, morale, modifier):
    game = invaders(facilities=facilities, spend={"descent": 1, "landing": 9})
    descend(game, MISS, MISS, *morale, *([1] if modifier == 1 else [1, 1]))
    [roll] = [roll for event in game.events for roll in event.rolls if roll.purpose == "Landing"]
    assert (roll.bonus, game["Gallows"].munitions) == (modifier, 0)


def test_the_loss_is_rounded_down_over_the_whole_force():
    game = Game(fleet("A", at="Pale", ships=[{"manifest": [TROOPS[0] | {"amount": 5}]}] * 2))
    assert sum(ground.losses(ground.available(game.state, game["A"], Operation.LAND), 30)) == 3


def test_defences_that_fall_silent_while_the_defender_thinks_spend_nothing():
    game = invaders(spend="ask")
    descend(game)
    game.update(game["Gallows"], defences_disabled=True)
    descents.commit(game.rolls(2), landing_in(game.state), Spend(landing=3))
    assert game.told(Landed, "place", "percent_lost") == [("Gallows", 0)]
    assert game["Gallows"].munitions == 4


@pytest.mark.parametrize(
    ("operation", "faces", "is_hostile"),
    [(Operation.BOMBARD, [MISS, MISS], True), (Operation.LAND, [1], False)],
)
def test_bombarding_a_neutral_makes_it_hostile_and_landing_does_not(operation, faces, is_hostile):
    game = invaders(faction="Haulers")
    descend(game, *faces, operation=operation)
    assert game.state.hostile(game["Varro"].id, game["Haulers"].id) == is_hostile


def test_troops_leave_from_their_own_ship_and_board_one_that_got_through():
    game = invaders(escorts=1, munitions=0)
    descend(game, MISS, 1)
    assert game["Carrier"].manifest == ()
    descend(game, 5, LUCKY, 1, operation=Operation.EMBARK)
    assert [item.name for item in game["Carrier"].manifest] == ["Guard", "Blades"]


def test_a_6_loses_the_whole_force_and_no_more():
    game = invaders(defences_disabled=True)
    descend(game, 6, 1)
    assert [(item.name, item.amount) for item in game.told(LoadLost)[0].items] == [("Guard", 1005)]
    assert game.told(LoadMoved) == []


def test_an_attack_calls_off_only_the_descents_that_its_targets_side_has_planned():
    game = Game(fleet("A", at="Gallows"), fleet("B", at="Pale"))
    for name in "AB":
        descents.prepare(game, game[name], Operation.BOMBARD, ())
    with descents.giving_way(game, game["A"]):
        assert landing_in(game.state).fleet == game["B"].id
