"""From one player decision to the next: who is waited for, and what officers do meanwhile."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from rules import tactical
from rules.dice import Dice
from rules.events.tactical.attacks import RamOrBoardingTried, VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.movement import ManeuverTried
from rules.events.tactical.turns import SurrenderDemanded, SurrenderRefused, WentOnWithout
from rules.model.combatant import CrewOrder, Heading, Maneuver, Standing
from rules.model.forces import Station
from rules.model.secrecy import Detail
from rules.model.sheet import Harm, Mount
from rules.tactical.autopilot import estimates
from rules.tactical.choices import plans
from rules.tactical.geometry import distance
from rules.tactical.orders import (
    Board,
    CloseRange,
    EndTurn,
    Fire,
    GoOn,
    Helm,
    IfMauled,
    Pass,
    ReadyAction,
    Remove,
    SetPlan,
    SetStanding,
    SetTarget,
    Skip,
)
from tests.scripted import Loaded
from tests.tactical.table import BAY, GUN, OTHER_GUN, Table, by, harm, refit, seat

END_TURN, ATTACK = EndTurn(ship=1), SetPlan(ship=1, plan=Standing.ATTACK)


class LowDice(random.Random):
    """Every check fails and every attack misses, so that only the flow of play is left."""

    def randint(self, low, high):
        return low


def play(table, *orders):
    table.events = [e for o in orders for e in tactical.play(table.state, o, Dice(LowDice()))]
    waiting = tactical.waiting(table.state)
    return waiting.ship, list(waiting.stations)


def rolled(table):
    return [roll.purpose for roll in table.rolls]


def crewed(*stations, apart=4, moved=True):
    """Theirs is flown by hand too, so that play stops at its turn."""
    table = Table(apart, moved=moved)
    seat(table.ours, *stations)
    return table


def test_a_lone_captain_moves_and_fires_and_the_turn_ends_itself():
    table = crewed(apart=12, moved=False)
    assert play(table, Helm(ship=1, distance=8)) == (1, [])
    assert play(table, Fire(ship=1)) == (2, [])


def test_a_turn_with_nothing_in_range_ends_with_the_move():
    assert play(crewed(apart=40, moved=False), Helm(ship=1, distance=8)) == (2, [])


def test_officers_help_the_shot_that_was_ordered_before_it_is_fired():
    table = crewed()
    table.theirs.exposed = frozenset(Detail)
    refit(table.theirs, weapons=())
    play(table, Fire(ship=1, target=2, weapon=1))
    assert rolled(table) == ["Lock on", "Power to guns", f"Attack, {OTHER_GUN}"]


def test_officers_keep_an_action_for_a_fire():
    table = crewed(apart=6)
    table.ours.acted = frozenset({Station.HELM})
    refit(table.ours, morale=70)
    harm(table.ours, "Quarters", Harm.BURNING)
    play(table, Fire(ship=1))
    assert rolled(table) == [f"Attack, {GUN}", f"Attack, {OTHER_GUN}", "Firefighting"]


def test_one_plan_moves_and_fires():
    table = crewed(apart=12, moved=False)
    [suggested, *_] = plans.plan_options(table.state, 1)
    assert play(table, ATTACK) == (2, [])
    assert (suggested.plan, table.all(VolleyFired)[0].target.name) == (Standing.ATTACK, "Theirs")


def test_the_plans_on_offer_differ_in_what_they_deal_and_risk():
    attack, *_, wary = plans.plan_options(crewed(apart=14, moved=False).state, 1)
    assert (attack.plan, wary.plan) == (Standing.ATTACK, Standing.KEEP_AWAY)
    assert attack.dealt > wary.dealt
    assert attack.risked > wary.risked


def test_a_plan_to_board_comes_alongside_and_tries():
    table = crewed(apart=9, moved=False)
    assert plans.plan_options(table.state, 1)[1].boards.name == "Theirs"
    play(table, SetPlan(ship=1, plan=Standing.BOARD))
    assert [tried.boarding for tried in table.all(RamOrBoardingTried)] == [True]


def test_a_plan_that_is_given_early_is_fitted_to_the_turn_and_lasts_only_that():
    table = crewed(apart=12, moved=False)
    table.add("Other", 0, x=1, y=1)
    assert play(table, SetPlan(ship=2, plan=Standing.ATTACK), Remove(ship=1)) == (3, [])
    assert (table.all(VolleyFired)[0].target.name, table.theirs.plan) == ("Other", None)


@pytest.mark.parametrize(("hull", "waits_for"), [(18, 1), (17, 2)])
def test_a_ship_that_is_mauled_before_its_turn_can_stop_to_ask(hull, waits_for):
    table = crewed(apart=12)
    table.do(SetPlan(ship=2, plan=Standing.ATTACK))
    table.do(IfMauled(ship=2, instead=Standing.MANUAL))
    refit(table.theirs, hull=hull)
    assert play(table, END_TURN) == (waits_for, [])


def test_standing_orders_change_when_the_ship_is_mauled():
    table = crewed(apart=12)
    table.do(SetStanding(ship=2, standing=Standing.ATTACK))
    table.do(IfMauled(ship=2, instead=Standing.KEEP_AWAY))
    refit(table.theirs, hull=10)
    play(table, END_TURN)
    assert table.theirs.standing is Standing.KEEP_AWAY


CHOICES = {
    Station.HELM: ATTACK,
    Station.GUNS: Fire(ship=1),
    Station.SENSORS: ReadyAction(ship=1, action="lock_on"),
    Station.MEDIC: Pass(ship=1, station=Station.MEDIC),
}


@pytest.mark.parametrize("stations", list(permutations(CHOICES)))
def test_the_turn_waits_for_each_player_and_aid_comes_before_the_volley(stations):
    table = crewed(*CHOICES, apart=12, moved=False)
    for done, station in enumerate(stations[:-1], 1):
        ship, awaited = play(table, CHOICES[station])
        assert (ship, set(awaited), rolled(table)) == (1, set(stations[done:]), [])
    assert play(table, CHOICES[stations[-1]]) == (2, [])
    assert rolled(table).index("Lock on") < rolled(table).index(f"Attack, {GUN}")


def test_a_volley_after_a_move_by_hand_waits_for_the_rest_of_the_bridge():
    table = crewed(Station.GUNS, Station.SENSORS, apart=12, moved=False)
    assert play(table, Helm(ship=1, distance=8), Fire(ship=1)) == (1, [Station.SENSORS])
    assert rolled(table) == []
    assert play(table, Pass(ship=1, station=Station.SENSORS)) == (2, [])
    assert table.all(VolleyFired)


def test_a_gunner_can_ask_to_aim_after_the_move():
    table = crewed(Station.GUNS, apart=12, moved=False)
    assert play(table, SetTarget(ship=1, by_hand=True), ATTACK) == (1, [Station.GUNS])
    assert (table.ours.moved, table.ours.shot) == (True, False)


def test_a_pass_with_too_few_degrees_says_why_the_move_fell_short():
    table = Table(30, moved=False)
    table.do(Helm(ship=1, distance=11, maneuver=Maneuver.SPEED), *by(0, 6))
    assert (table.ours.y, table.all(ManeuverTried)[0].short_by) == (9, 2)


def test_ending_the_turn_skips_no_player_but_the_captain_can_go_on():
    table = crewed(Station.SENSORS)
    assert play(table, END_TURN, END_TURN) == (1, [Station.SENSORS])
    assert "waits for PC sensors" in table.told(table.ours)
    assert play(table, GoOn(ship=1)) == (2, [])
    assert [o.name for o in table.all(WentOnWithout)[0].officers] == ["PC sensors"]
    assert Station.SENSORS in [taken.station for taken in table.all(CrewActionTaken)]


def test_a_turn_that_was_called_ends_when_the_last_player_has_acted():
    table = crewed(Station.SENSORS)
    assert play(table, END_TURN, CrewOrder(ship=1, action="jam")) == (2, [])


@pytest.mark.parametrize(("plan", "tries"), [(Standing.ATTACK, True), (Standing.BOARD, False)])
def test_a_boarded_ships_plan_says_whether_it_tries_to_break_free(plan, tries):
    table = Table(1)
    table.do(Board(ship=1, target=2), 6, 6)
    play(table, END_TURN, SetPlan(ship=2, plan=plan))
    assert ("Break free" in rolled(table)) is tries


def test_a_helm_that_stands_by_gets_a_basic_move():
    table = crewed(Station.HELM, apart=12, moved=False)
    assert play(table, Pass(ship=1, station=Station.HELM)) == (1, [])
    assert (table.ours.moved, rolled(table)) == (True, [])


def test_standing_by_early_holds_for_the_next_turn_only():
    table = crewed(Station.GUNS, Station.SENSORS)
    table.end_turn()
    play(table, Pass(ship=1, station=Station.SENSORS))
    table.end_turn()
    assert play(table) == (1, [Station.GUNS])
    table.next_round()
    assert play(table) == (1, [Station.GUNS, Station.SENSORS])


def test_the_turn_waits_for_wings_and_flies_them_when_left_to():
    table = crewed(Station.GUNS, apart=12)
    refit(table.ours, weapons=(BAY,))
    assert play(table, Fire(ship=1)) == (1, [Station.GUNS])
    assert play(table, SetTarget(ship=1)) == (2, [])
    assert table.state.tokens[1].y > 0


def test_a_boarded_ship_is_asked_whether_to_break_free():
    table = Table(1)
    seat(table.theirs, Station.HELM)
    table.do(Board(ship=1, target=2), 6, 6)
    assert play(table, END_TURN) == (2, [Station.HELM])
    assert play(table, Pass(ship=2, station=Station.HELM)) == (1, [])


def test_a_queued_action_is_taken_in_the_ships_turn_and_a_later_choice_replaces_it():
    table = Table(12)
    table.do(CrewOrder(ship=2, action="jam"))
    table.do(CrewOrder(ship=2, action="lock_on", subject=1))
    assert not table.told(table.ours)
    play(table, SetPlan(ship=2, plan=Standing.ATTACK))
    sensors = (e for e in table.all(CrewActionTaken) if e.station is Station.SENSORS)
    assert [taken.action for taken in sensors if taken.ship.id == 2] == ["lock_on"]


def test_a_queued_action_that_has_become_impossible_gives_way_to_another():
    table = Table(12)
    table.add("Friend", 0, x=1)
    table.do(CrewOrder(ship=2, action="jam", subject=3))
    play(table, Remove(ship=3), SetPlan(ship=2, plan=Standing.ATTACK))
    assert "Jam is no longer possible" in table.told(table.theirs)
    assert not table.theirs.queued


def readied(table, action, subject=None):
    """The actions of its station that Ours takes in a turn for which it has readied this one."""
    station = tactical.ACTIONS[action].station
    table.events = []
    after = play(table, ReadyAction(ship=1, action=action, subject=subject), ATTACK)
    taken = [e for e in table.all(CrewActionTaken) if e.station is station and e.ship.id == 1]
    return after, [each.action for each in taken]


def test_a_players_action_that_has_become_impossible_gives_way_to_their_best():
    table = crewed(Station.SENSORS, apart=12, moved=False)
    assert readied(table, "jam", subject=99) == ((2, []), ["jam"])
    assert "Jam is no longer possible" in table.told(table.ours)


def test_a_free_action_does_not_stand_in_for_a_players_and_get_them_asked_again():
    table = crewed(Station.CAPTAIN, apart=60, moved=False)
    table.theirs.standing = Standing.KEEP_AWAY
    refit(table.theirs, hull=0)
    table.add("Consort", 1, x=2, y=60)
    assert readied(table, "hit_and_run", subject=2)[0] == (3, [])


@pytest.mark.parametrize(("chosen", "locked"), [(0, 1), (1, 1), (2, 2)])
def test_a_lock_on_a_gun_that_does_not_bear_goes_to_one_that_does(chosen, locked):
    table = crewed(Station.SENSORS)
    gun = table.ours.sheet.weapons[0]
    aft, best, weak = (replace(gun, name=name) for name in ("Port", "Best", "Weak"))
    refit(table.ours, weapons=(replace(aft, mount=Mount.PORT), best, replace(weak, strength=3)))
    refit(table.theirs, armor=0, shields=0)
    table.theirs.exposed = frozenset(Detail)
    table.do(ReadyAction(ship=1, action="lock_on", subject=chosen))
    (dice := Loaded(1)).then(6, 6)
    table.events = tactical.play(table.state, Fire(ship=1), Dice(dice))
    assert f"to {table.ours.sheet.weapons[locked].name}" in table.all(CrewActionTaken)[0].text


def test_a_turn_that_is_skipped_leaves_no_choice_for_the_next():
    table = crewed(Station.SENSORS)
    play(table, ReadyAction(ship=1, action="jam"), Skip())
    table.end_turn()
    assert Station.SENSORS in play(table)[1]


def test_a_helm_that_changes_its_mind_and_stands_by_drops_its_plan():
    table = crewed(Station.HELM, Station.SENSORS, apart=12, moved=False)
    play(table, ATTACK, Pass(ship=1, station=Station.HELM))
    assert table.ours.plan is None


def test_a_gunner_is_not_asked_once_the_move_has_left_no_shot():
    table = crewed(Station.GUNS, Station.SENSORS, apart=40, moved=False)
    assert play(table, Helm(ship=1, distance=8)) == (1, [Station.SENSORS])


def test_an_enemys_fire_is_shared_among_the_ships_that_it_could_hit():
    table, move = Table(16, moved=False), Helm(ship=1, distance=4)
    alone = estimates.risk(table.state, table.ours, move)
    table.add("Far", 0, y=-40)
    assert estimates.risk(table.state, table.ours, move) == alone > 0
    table.add("Beside", 0, x=1, y=4)
    assert estimates.risk(table.state, table.ours, move) == pytest.approx(alone / 2)


def test_every_enemy_in_reach_adds_to_the_risk():
    table, move = Table(16, moved=False), Helm(ship=1, distance=4)
    alone = estimates.risk(table.state, table.ours, move)
    for x in (-2, -1, 1, 2):
        table.add(f"Consort {x}", 1, x=x, y=16, heading=Heading.S)
    assert estimates.risk(table.state, table.ours, move) == pytest.approx(5 * alone)


@pytest.mark.parametrize("seed", range(4))
def test_no_plan_outdoes_the_suggested_one_in_both_figures(seed):
    rng = random.Random(seed)
    for _ in range(15):
        table = Table(rng.randint(3, 14), moved=False)
        table.theirs.x, table.theirs.heading = rng.randint(-8, 8), rng.choice(list(Heading))
        first, *others = plans.plan_options(table.state, 1)
        wary = (each for each in others if each.plan is Standing.KEEP_AWAY)
        assert not any(e.dealt >= first.dealt > 0 and e.risked < first.risked for e in wary)


def test_a_queued_action_keeps_its_target_though_another_is_worth_more():
    table = Table(12)
    refit(barge := table.add("Barge", 0, x=1), weapons=())
    table.do(CrewOrder(ship=2, action="jam", subject=barge.id))
    table.theirs.plan = Standing.KEEP_AWAY
    table.ours.passed = frozenset(Station)
    (dice := Loaded(1)).then(6, 6, 6, 6)
    table.events = tactical.play(table.state, END_TURN, Dice(dice))
    assert "Theirs jams Barge" in table.told(barge)


def test_handing_over_plays_the_rest_of_the_turn_but_respects_a_pass():
    table = crewed(Station.GUNS, Station.SENSORS)
    handover = SetStanding(ship=1, standing=Standing.ATTACK)
    assert play(table, Pass(ship=1, station=Station.GUNS), handover) == (2, [])
    assert not any(purpose.startswith("Attack") for purpose in rolled(table))
    play(table, SetStanding(ship=1, standing=Standing.MANUAL))
    table.end_turn()
    assert tactical.advance(table.state, Dice(LowDice())) == []


def test_the_deadline_plays_a_whole_turn_even_through_a_hail():
    table = crewed(Station.ENGINES, apart=-14)
    table.theirs.standing = Standing.ATTACK
    refit(table.theirs, hull=0)
    harm(table.ours, GUN, Harm.DEPRESSURIZED)
    events = tactical.play_default(table.state, Dice(LowDice()))
    assert {SurrenderDemanded, SurrenderRefused} <= set(map(type, events))
    assert "emergency_repairs" in [e.action for e in events if isinstance(e, CrewActionTaken)]
    assert table.state.round == 2


def test_the_deadline_refuses_to_surrender():
    table = Table()
    table.crew("hail")
    tactical.play_default(table.state, Dice(LowDice()))
    assert (table.theirs.fighting, table.state.questions) == (True, ())


@pytest.mark.parametrize(("apart", "far"), [(18, False), (19, True)])
def test_reach_is_a_full_move_and_double_range(apart, far):
    table = Table(apart)
    assert plans.out_of_reach(table.state, table.ours) is far


def test_closing_the_range_flies_one_ship_and_stops_before_anyone_shoots():
    table = crewed(Station.SENSORS, apart=90, moved=False)
    assert play(table, CloseRange(ship=1)) == (2, [])
    play(table, SetStanding(ship=2, standing=Standing.ATTACK))
    assert distance(table.state, table.ours, table.theirs) <= 18
    assert (table.ours.closing, table.all(VolleyFired)) == (False, [])


def test_the_gunners_target_is_fired_on_though_another_is_a_better_one():
    table = crewed(Station.HELM, Station.GUNS, apart=2)
    farther = table.add("Farther", 1, y=9)
    play(table, SetTarget(ship=1, target=farther.id), Pass(ship=1, station=Station.HELM))
    assert {volley.target.name for volley in table.all(VolleyFired)} == {"Farther"}


def test_a_free_action_that_is_readied_happens_at_once():
    table = crewed(Station.CAPTAIN)
    play(table, ReadyAction(ship=1, action="hail", subject=2))
    assert table.all(SurrenderDemanded)
