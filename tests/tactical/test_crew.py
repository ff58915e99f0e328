"""T4 and T19: crew actions, with the difficulties and ranges of T25 and T26."""

import pytest

from rules import tactical
from rules.model.combatant import CrewOrder, Fate, Heading
from rules.model.forces import Station
from rules.model.secrecy import Detail
from rules.model.sheet import Harm
from rules.tactical.choices import named_orders
from rules.tactical.choices.attacks import volley_preview
from rules.tactical.damage.losses import lose
from rules.tactical.orders import AnswerDemand, Board, EndTurn, Fire, Helm, Ram, Surrender
from rules.tactical.ship import stats
from rules.tactical.weapons import firing
from tests.tactical.table import (
    GUN,
    ONE_PER_TWO,
    Table,
    attack_bonuses,
    bonus,
    bridge,
    by,
    crew_options,
    faults,
    harm,
    refit,
    seat,
    vitals,
)


def hurt(table, **loss):
    table.run(lambda battle: lose(battle, table.ours, **loss))


DIFFICULTIES = {
    "active_augury": 7,
    "focused_augury": 7,
    "lock_on": 7,
    "aid_the_machine_spirit": 8,
    "emergency_repairs": 9,
    "firefighting": 9,
    "flank_speed": 8,
    "triage": 9,
    "hold_fast": 8,
    "drive_the_crew": 8,
    "prepare_to_repel": 8,
    "jam": 9,
    "power_to_guns": 7,
    "power_to_shields": 7,
    "shelter_the_crew": 7,
    "stimulants": 7,
    "brace_for_impact": 8,
    "foresee": 9,
    "hit_and_run": 8 + 2,
    "deflect": 9,
    "mask": 9,
    "guide": 9,
    "flash_fire": 11,
    "quell": 9,
    "resolve": 9,
    "position": 9,
    "scan_the_aether": 9,
    "interfere": 10,
    "plot_a_retreat": 9,
    "emergency_jump": 11,
}


@pytest.mark.parametrize(("action", "difficulty"), DIFFICULTIES.items())
def test_one_short_of_its_difficulty_an_action_only_uses_up_its_station(action, difficulty):
    table = bridge(moved=action == "emergency_jump")
    harm(table.ours, GUN, Harm.DAMAGED)
    harm(table.ours, GUN, Harm.BURNING)
    hurt(table, population=5, morale=5)
    offered = crew_options(table.state, 1, useful=False)
    chance = next(option.chance for option in offered if option.action.key == action)
    assert 36 * chance == sum(a + b + 1 >= difficulty for a in range(1, 7) for b in range(1, 7))
    expected = table.state.copy()
    expected.ships[1].acted = frozenset({tactical.ACTIONS[action].station})
    table.crew(action, *by(-1, difficulty))
    assert table.state == expected
    assert "fails" in table.told(table.ours)
    assert not table.told(table.theirs)


def test_an_action_with_no_check_is_certain():
    offered = crew_options(Table().state, 1, Station.CAPTAIN, useful=False)
    assert [option.chance for option in offered if option.action.key == "hail"] == [1]


def test_the_table_of_difficulties_is_complete():
    rolled = {key for key, action in tactical.ACTIONS.items() if action.check}
    assert rolled == {*DIFFICULTIES, "break_free"}


@pytest.mark.parametrize(
    ("action", "modifier"),
    [
        ("firefighting", -2),
        ("hold_fast", -1),
        ("drive_the_crew", -1),
        ("prepare_to_repel", -1),
        ("emergency_repairs", -1),
        ("triage", 0),
    ],
)
def test_command_checks_feel_morale_and_labour_feels_population(action, modifier):
    table = bridge()
    harm(table.ours, GUN, Harm.DAMAGED)
    harm(table.ours, GUN, Harm.BURNING)
    hurt(table, population=40, morale=20)
    table.crew(action, 1, 1)
    assert table.rolls[0].bonus == 1 + modifier


def test_each_station_acts_once_and_only_three_npc_officers_do():
    table = bridge()
    seat(table.ours, Station.NAVIGATOR)
    table.crew("lock_on", 1, 1)
    table.refuses(CrewOrder(ship=1, action="jam"), "has acted")
    table.crew("guide", 1, 1)
    table.crew("position", 1, 1)
    table.crew("drive_the_crew", 1, 1)
    table.refuses(CrewOrder(ship=1, action="aid_the_machine_spirit"), "3 NPC officers")
    table.refuses(Fire(ship=1), "no officer left")
    seat(table.ours, Station.GUNS)
    table.do(Fire(ship=1), 1, 1)


def test_nobody_can_do_what_the_ship_has_no_officer_for():
    table = Table()
    for action in ("guide", "position", "juggle"):
        table.refuses(CrewOrder(ship=1, action=action), "Nobody aboard")
    seat(table.ours, Station.ASTROPATH)
    table.crew("guide", 1, 1)


@pytest.mark.parametrize(("action", "difficulty"), [("active_augury", 7), ("scan_the_aether", 9)])
@pytest.mark.parametrize(("degrees", "reach"), [(0, 20), (2, 30)])
def test_a_sweep_finds_silent_ships(action, difficulty, degrees, reach):
    table = bridge(reach)
    beyond = table.add("Beyond", 1, y=reach + 1, silent=True)
    table.theirs.silent = True
    table.crew(action, *by(degrees, difficulty))
    assert (table.theirs.silent, beyond.silent) == (False, True)


def test_blind_sensors_reach_as_far_as_the_guns_but_a_navigator_needs_none():
    table = bridge(6)
    harm(table.ours, "Sensor arrays", Harm.DAMAGED)
    table.refuses_crew("focused_augury")
    table.theirs.silent = True
    table.crew("active_augury", 6, 6)
    assert table.theirs.silent
    table.crew("scan_the_aether", *by(0, 9))
    assert not table.theirs.silent


@pytest.mark.parametrize(
    ("degrees", "shown"),
    [(0, "hull"), (1, "hull weapons"), (2, "hull weapons sensors shields"), (3, " ".join(Detail))],
)
def test_a_focused_augury_shows_more_with_each_degree(degrees, shown):
    table = bridge(20)
    table.crew("focused_augury", *by(degrees, 7))
    assert table.theirs.exposed == set(shown.split())


@pytest.mark.parametrize(
    ("action", "reach"),
    [
        ("focused_augury", 20),
        ("hit_and_run", 5),
        ("mask", 10),
        ("flash_fire", 6),
        ("interfere", 20),
    ],
)
def test_how_far_actions_reach(action, reach):
    bridge(reach).crew(action, 1, 1, subject=2)
    bridge(reach + 1).refuses_crew(action, 2)


@pytest.mark.parametrize(("degrees", "gain"), ONE_PER_TWO)
def test_lock_on_helps_one_weapon_this_turn(degrees, gain):
    table = bridge()
    table.crew("lock_on", *by(degrees, 7), subject=1)
    assert attack_bonuses(table) == [6, 6 + gain]
    table.end_turn()
    assert attack_bonuses(table) == [6, 6]


@pytest.mark.parametrize(("degrees", "gain"), [(0, 1), (3, 1), (4, 2)])
@pytest.mark.parametrize("subject", [0, 1])
def test_aiding_the_machine_spirit(degrees, gain, subject):
    table = bridge()
    table.crew("aid_the_machine_spirit", *by(degrees, 8), subject=subject)
    helped = (stats.handling_modifiers(table.ours), stats.detection_modifiers(table.ours))
    assert (bonus(helped[subject]), bonus(helped[1 - subject])) == (gain, 0)


@pytest.mark.parametrize(("degrees", "d5", "turns"), [(0, 1, 1), (0, 3, 3), (2, 5, 3), (3, 2, 1)])
def test_emergency_repairs_take_their_time(degrees, d5, turns):
    table = bridge()
    harm(table.ours, GUN, Harm.DAMAGED)
    harm(table.ours, GUN, Harm.DEPRESSURIZED)
    table.crew("emergency_repairs", *by(degrees, 9), d5)
    assert table.rolls[1].sides == 5
    for _ in range(turns):
        assert faults(table.ours)
        table.refuses_crew("emergency_repairs")
        table.next_round()
    assert not faults(table.ours)


def test_the_destroyed_is_past_repair_and_the_arrays_are_two_harder():
    table = bridge()
    harm(table.ours, GUN, Harm.DESTROYED)
    table.refuses_crew("emergency_repairs")
    harm(table.ours, "Sensor arrays", Harm.DAMAGED)
    table.crew("emergency_repairs", *by(0, 11), 1)
    assert table.rolls[0].bonus == -1


def test_firefighting_puts_out_the_chosen_fire():
    table = bridge()
    harm(table.ours, GUN, Harm.BURNING)
    harm(table.ours, "Quarters", Harm.BURNING)
    named = next(named for named in named_orders.ALL if named.key == "firefighting")
    fires = dict(named_orders.subjects(table.state, 1, named))
    table.do(named_orders.order_for(table.state, 1, named, fires["Quarters"], ""), *by(0, 9))
    assert faults(table.ours) == [f"{GUN} on fire"]


@pytest.mark.parametrize(("degrees", "gain"), ONE_PER_TWO)
def test_flank_speed_adds_to_a_full_move(degrees, gain):
    table = bridge(30, moved=False)
    table.crew("flank_speed", *by(degrees, 8))
    table.do(Helm(ship=1, distance=8 + gain))
    table.end_turn()
    assert stats.basic_distances(table.ours) == (4, 8)


@pytest.mark.parametrize(
    ("faces", "found"), [(by(-2, 8), []), ((*by(-3, 8), 7), ["Engines crippled"])]
)
def test_failing_flank_speed_by_three_cripples_the_engines(faces, found):
    table = bridge(moved=False)
    table.crew("flank_speed", *faces)
    assert faults(table.ours) == found


@pytest.mark.parametrize(("degrees", "regained"), [(0, 1), (2, 3), (4, 4)])
def test_triage_and_holding_fast_restore_only_recent_losses(degrees, regained):
    table = bridge()
    hurt(table, population=6, morale=6)
    table.next_round()
    table.refuses_crew("triage")
    table.refuses_crew("hold_fast")
    hurt(table, population=4, morale=4)
    table.crew("triage", *by(degrees, 9))
    table.crew("hold_fast", *by(degrees, 8))
    assert vitals(table.ours) == (35, 90 + regained, 90 + regained)


def test_driving_the_crew_helps_one_attack():
    table = bridge()
    table.crew("drive_the_crew", *by(4, 8))
    assert [20 * each.hit_chance for each in volley_preview(table.state, 1)] == [17, 15]
    table.do(Fire(ship=1), 1, 1)
    assert [roll.bonus for roll in table.rolls] == [8, 6]


@pytest.mark.parametrize("action", ["firefighting", "emergency_repairs"])
def test_driving_the_crew_helps_one_labour_pass_or_fail(action):
    table = bridge()
    harm(table.ours, GUN, Harm.DAMAGED)
    harm(table.ours, GUN, Harm.BURNING)
    table.crew("drive_the_crew", *by(0, 8))
    table.crew(action, 1, 1)
    assert (table.rolls[0].bonus, table.ours.effects) == (3, ())


def test_power_to_guns_adds_to_each_hit_of_this_turn():
    table = Table()
    table.crew("power_to_guns", *by(0, 7))
    table.do(Fire(ship=1, target=2, weapon=0), 10, 10, 10)  # Three hits, less the shield.
    assert table.theirs.sheet.hull == 35 - (2 * (10 + 4 + 2) - 18)
    table.end_turn()
    assert not table.ours.effects


@pytest.mark.parametrize(
    ("action", "hits", "left"),
    [
        ("power_to_shields", 2, (25, 90, 90)),
        ("brace_for_impact", 3, (13, 78, 78)),
        ("shelter_the_crew", 3, (11, 88, 88)),
    ],
)
def test_defences_against_four_hits_of_fourteen(action, hits, left):
    table = Table()
    table.crew(action, *by(0, DIFFICULTIES[action]))
    table.end_turn()
    table.theirs.moved = True
    table.do(Fire(ship=2, target=1, weapon=0), 12, *[10] * hits)
    assert vitals(table.ours) == left


def test_stimulants_cost_morale_but_never_the_last():
    table = Table()
    refit(table.ours, morale=2)
    table.crew("stimulants", *by(0, 7))
    assert (attack_bonuses(table), table.ours.sheet.morale) == ([6 - 2 + 1] * 2, 1)
    table.next_round()
    table.refuses_crew("stimulants")


@pytest.mark.parametrize(("facing", "best"), [(Heading.N, "guns"), (Heading.S, "shields")])
def test_power_goes_where_it_does_most(facing, best):
    """Our guns bear only if we face the enemy, which has nothing to fire in the first case."""
    table = Table()
    table.ours.heading, table.theirs.exposed = facing, frozenset(Detail)
    refit(table.theirs, weapons=() if best == "guns" else table.theirs.sheet.weapons)
    [first, *_] = crew_options(table.state, 1, Station.ENGINES)
    assert first.action.key == f"power_to_{best}"


def test_every_effect_shares_a_phones_line_with_its_chance():
    assert all(len(f"{each.effect} · 100.0%") <= 40 for each in tactical.ACTIONS.values())


def test_a_jammed_ship_aims_worse_and_cannot_hail_until_the_jammers_next_turn():
    table = bridge(20)
    table.crew("jam", *by(0, 9))
    table.end_turn()
    assert bonus(firing.ship_modifiers(table.theirs, table.ours)) == 6 - 2
    table.refuses_crew("hail")
    table.end_turn()
    table.end_turn()
    table.crew("hail", message="Well met")
    assert "Theirs hails Ours: “Well met”" in table.told(table.ours)


@pytest.mark.parametrize(("surrender", "fate"), [(True, Fate.SURRENDERED), (False, Fate.FIGHTING)])
def test_a_demand_holds_play_until_it_is_answered(surrender, fate):
    table = bridge()
    table.refuses(CrewOrder(ship=1, action="hail", message="x" * 301), "300 characters")
    table.crew("hail")
    assert tactical.waiting(table.state).ship == 2
    for order in (Fire(ship=1), EndTurn(ship=1), CrewOrder(ship=1, action="lock_on")):
        table.refuses(order, "must be answered")
    table.refuses(AnswerDemand(ship=1, surrender=True), "settled")
    table.do(AnswerDemand(ship=2, surrender=surrender))
    assert (table.theirs.fate, table.state.questions) == (fate, ())


def test_deeds_become_orders_on_the_nearest_enemy_by_default():
    table = Table()
    table.add("Nearer", 1, x=1)
    several = (
        named_orders.RAM,
        named_orders.SABOTAGE,
        named_orders.END_TURN,
        named_orders.SURRENDER,
    )
    assert [named_orders.order_for(table.state, 1, named, None, "") for named in several] == [
        Ram(ship=1, target=3),
        Board(ship=1, target=3, sabotage=True),
        EndTurn(ship=1),
        Surrender(ship=1),
    ]
    assert named_orders.order_for(table.state, 1, named_orders.BOARD, 2, "") == Board(
        ship=1, target=2
    )
