"""Several players on one bridge."""

import asyncio
import random
from unittest.mock import patch

import pytest

from rules.events.tactical.attacks import VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.turns import WentOnWithout
from rules.model.combatant import Standing
from tests.encounters import battle_in
from tests.play.battlefield import LANCER, board, combatant, open_battle, summary, title
from tests.play.table import labels, text_of
from tests.scripted import Loaded
from tests.world import fleet

STATIONS = ("captain", "helm", "guns", "sensors", "engines")
STOUT = {"hull": 900, "max_hull": 900, "morale": 900, "population": 900}
FOE = {"name": "Foe", "sheet": {"class": "transport"} | STOUT}


@pytest.fixture
def rng():
    return Loaded(1)


async def crewed(table, *stations, own=(LANCER,), enemy=(FOE,), distance=10):
    """Ada commands the fleet, and has the captain's chair if anyone does."""
    await open_battle(table, own=own, enemy=enemy, distance=distance)
    crew = {s: table.ada if s == "captain" else table.join(f"at {s}") for s in stations}
    for station, player in crew.items():
        await player.do("ship station", station=station, ship="Lancer", skill=3)
    return crew


async def press_together(table, players, label, message):
    """SimCord takes one input at a time, so the bot holds each press until it has them all."""
    env, dispatcher, all_in = table.env, table.env.bot.dispatcher, asyncio.Event()
    press = dispatcher.press

    async def held(interaction):
        await env.external_wait(all_in.wait(), reason="the other presses")
        await press(interaction)

    before = await table.state()
    with patch.object(dispatcher, "press", held):
        for player in players:
            await player.actor.click(message, label=label)
    assert await table.state() == before
    all_in.set()
    await env.settle()


async def newest_events(table, count):
    store, state = table.env.bot.store, await table.state()
    [campaign] = await store.in_guild(table.guild.id)
    entries = await store.entries(campaign, up_to=state.bookkeeping.version, limit=count)
    return [event for entry in reversed(entries) for event in entry.events]


@pytest.mark.parametrize("seed", range(3))
async def test_five_players_press_in_any_order_and_nobody_is_skipped(table, seed):
    crew, shuffler = await crewed(table, *STATIONS), random.Random(seed)
    for round_number in (1, 2, 3):
        # All five press the board as it was when the round began, whoever has edited it since.
        shown = board(table.ada)
        for station in shuffler.sample(STATIONS, len(STATIONS)):
            assert battle_in(await table.state()).round == round_number
            answer = await crew[station].press(labels(shown)[0], shown)
            assert not answer.private, answer
        assert battle_in(await table.state()).round == round_number + 1
        events = await newest_events(table, len(STATIONS))
        own = [e for e in events if isinstance(e, CrewActionTaken | VolleyFired)]
        done = [getattr(e, "action", "volley") for e in own if e.ship.name == "Lancer"]
        acted = {e.station for e in own if isinstance(e, CrewActionTaken)}
        assert acted >= {"captain", "sensors", "engines"}
        if "volley" in done:
            assert not {"lock_on", "power_to_guns"} & set(done[done.index("volley") :])


@pytest.mark.parametrize("presses", [1, 2])
async def test_five_players_who_press_at_one_instant_each_choose_once(table, presses):
    crew = await crewed(table, *STATIONS)
    for round_number in (1, 2):
        shown = board(table.ada)
        players = [*crew.values()] * presses
        await press_together(table, players, "Suggested", shown)
        assert title(board(table.ada)) == f"Round {round_number + 1}: Lancer to act"
        lancer = await combatant(table, "Lancer")
        assert (lancer.plan, lancer.gun_orders, lancer.queued) == (None, None, ())
        events = await newest_events(table, len(STATIONS))
        acted = [
            e.station for e in events if isinstance(e, CrewActionTaken) and e.ship.id == lancer.id
        ]
        assert [acted.count(each) for each in ("captain", "sensors", "engines")] == [1, 1, 1]


async def test_the_board_says_who_chose_and_keeps_the_chosen_plan_in_view(table):
    crew = await crewed(table, "helm", "sensors", "engines")
    await crew["helm"].press("Broadside")
    assert "✓ Broadside" in text_of(board(table.ada))
    await crew["engines"].press("Suggested")
    assert "Engineer readies Power to" in text_of(board(table.ada))
    await crew["engines"].do("undo")
    assert "Undone: Engineer readies Power to" in text_of(board(table.ada))


async def test_a_player_who_presses_anothers_button_is_sent_to_their_own_choices(table):
    crew = await crewed(table, "helm", "sensors")
    refused = await crew["sensors"].press("Broadside")
    assert (refused.refused("under Stations"), "/ship station" in refused) == (True, False)


async def test_the_captain_does_not_go_on_without_themselves(table):
    await crewed(table, "captain", "helm", "engines")
    await table.ada.press("Go on")
    events = await newest_events(table, 1)
    [went_on] = [event for event in events if isinstance(event, WentOnWithout)]
    assert [officer.station for officer in went_on.officers] == ["helm", "engines"]
    assert battle_in(await table.state()).round == 2


async def test_a_station_chooses_in_two_presses_and_the_board_stays_put(table):
    crew = await crewed(table, "guns", "sensors")
    before = board(table.ada)
    panel = await crew["sensors"].press("Stations", before)
    # 2d6 + 3 against Detection 6 fails only on a 2.
    assert panel.refused("97.2%")
    await crew["sensors"].pick("Lock on")
    await crew["guns"].press("Stations", before)
    await crew["guns"].press("Fire at will")
    assert (board(table.ada).id, battle_in(await table.state()).round) == (before.id, 1)
    await table.ada.press("Broadside", before)
    working = await table.ada.details(board(table.ada))
    assert working.index("Lock on: rolled") < working.index("Attack, ")


async def test_a_player_can_choose_while_another_ship_acts(table):
    crew = await crewed(table, "sensors", own=({"name": "Escort"}, LANCER))
    await crew["sensors"].press("Stations")
    await crew["sensors"].pick("Focused augury")
    handed_on = await table.ada.press("Broadside", board(table.ada))
    assert handed_on.pinged == []
    await table.ada.press("Suggested", board(table.ada))
    assert "Focused augury: rolled" in await table.ada.details(board(table.ada))


async def test_the_turn_pings_only_those_that_it_waits_for(table):
    crew = await crewed(table, "helm", "sensors", own=({"name": "Escort"}, LANCER))
    handed_on = await table.ada.press("Broadside", board(table.ada))
    assert set(handed_on.pinged) == {player.id for player in crew.values()}


async def test_only_the_captain_can_go_on_without_an_absent_player(table):
    crew = await crewed(table, "helm", "sensors")
    await crew["helm"].press("Suggested")
    assert (await crew["helm"].press("Suggested")).refused("no more from you")
    assert (await crew["helm"].press("Go on")).refused("Only its captain")
    await table.ada.press("Go on")
    assert battle_in(await table.state()).round == 2
    assert "goes on without" in text_of(summary(table.ada))


async def test_with_an_empty_helm_the_board_says_that_the_captain_must_move(table):
    crew = await crewed(table, "sensors")
    await crew["sensors"].press("Suggested")
    assert "must move: nobody has the helm" in text_of(board(table.ada))


async def test_the_autopilot_is_the_captains_to_call_and_must_be_confirmed(table):
    crew = await crewed(table, "medic")
    assert (await crew["medic"].do("orders", orders="attack")).refused("Only its captain")
    assert (await table.ada.do("orders", orders="attack")).refused("to the autopilot?")
    assert (await combatant(table, "Lancer")).standing is Standing.MANUAL
    await table.ada.press("Confirm")
    assert (await combatant(table, "Lancer")).standing is Standing.ATTACK


async def test_skipping_ahead_is_the_captains_and_must_be_confirmed(table):
    crew = await crewed(table, "helm", own=(LANCER, {"name": "Escort"}), distance=80)
    assert (await crew["helm"].press("Skip ahead")).refused("Only its captain")
    assert (await table.ada.press("Skip ahead")).refused("Skip ahead?")
    assert battle_in(await table.state()).round == 1
    await table.ada.press("Confirm")
    assert battle_in(await table.state()).round > 1


async def test_surrender_is_the_captains_and_must_be_confirmed(table):
    crew = await crewed(table, "engines")
    assert (await crew["engines"].do("crew", action="surrender")).refused("Only its captain")
    await table.ada.press("Stations")
    assert (await table.ada.pick("Surrender")).refused("Surrender Lancer?")
    assert (await combatant(table, "Lancer")).fighting
    await table.ada.press("Confirm")
    assert (await combatant(table, "Lancer")).fate == "surrendered"


async def test_the_gunner_may_order_the_boarding_that_they_are_offered(table, rng):
    crew = await crewed(table, "helm", "guns", enemy=[LANCER | {"name": "Foe"}], distance=8)
    await crew["helm"].do("helm", distance=7)
    await crew["guns"].press("More")
    rng.then(6, 6)
    rng.then(*[1] * 40)  # Every other check fails, and the crews fight to a standstill.
    await crew["guns"].pick("Board Foe")
    assert (await combatant(table, "Lancer")).grappled
    shown = board(table.ada)
    assert (title(shown), "Break free" in labels(shown)) == ("Round 2: Lancer to act", True)
    rng.faces.clear()
    rng.then(6, 6)
    await crew["helm"].press("Break free", shown)
    assert not (await combatant(table, "Lancer")).grappled


async def test_a_station_is_its_holders_alone(table):
    crew = await crewed(table, "sensors")
    cleo = table.join("cleo")
    assert (await cleo.press("Stations")).refused("/ship station")
    assert (await cleo.do("ship station", station="sensors", ship="Lancer")).refused("has that")
    await cleo.do("ship station", station="engines", ship="Lancer")
    assert (await cleo.do("crew", action="lock on")).refused("has the sensors station")
    await crew["sensors"].do("ship station", station="sensors", leave=True)
    assert [o.name for o in (await combatant(table, "Lancer")).officers] == ["Engineer"]


@pytest.mark.parametrize("how", ["unseated", "erased", "posted elsewhere"])
async def test_a_turn_goes_on_once_the_last_officer_awaited_has_gone(table, how):
    escort = LANCER | {"name": "Escort"}
    crew = await crewed(table, "sensors", own=[LANCER, escort])
    await table.ada.do("orders", orders="attack", ship="Escort")
    await table.ada.press("Suggested")
    assert title(board(table.ada)) == "Round 1: Lancer to act"
    officer = crew["sensors"]
    if how == "unseated":
        await table.gm.do("gm unseat", member=officer)
    elif how == "erased":
        await officer.do("campaign forget-me", sure=True)
    else:
        await officer.do("ship station", station="sensors", ship="Escort")
    assert battle_in(await table.state()).round == 2
    assert "Suggested" not in labels(board(table.ada))


async def test_an_undo_into_a_turn_that_waited_only_for_someone_erased_plays_on(table):
    crew = await crewed(table, "sensors")
    await table.ada.press("Suggested")
    await crew["sensors"].press("Suggested")
    await crew["sensors"].do("campaign forget-me", sure=True)
    undone = await table.gm.do("gm undo")
    if "Confirm" in undone.labels:
        undone = await table.gm.press("Confirm")
    assert (title(board(table.ada)), table.gm.id in undone.pinged) == (
        "Round 2: Lancer to act",
        False,
    )
    await table.gm.do("gm undo", steps=2)
    lancer = await combatant(table, "Lancer")
    assert (battle_in(await table.state()).round, lancer.square, lancer.plan) == (1, (0, 0), None)


async def test_the_board_tells_the_players_actions_and_leaves_the_npcs_to_details(table):
    crew = await crewed(table, "engines", own=(LANCER, {"name": "Escort"}))
    await crew["engines"].press("Suggested")
    await table.ada.press("Broadside", board(table.ada))
    shown = text_of(board(table.ada)).lower()
    assert ("power to" in shown, "lock on" in shown) == (True, False)
    assert "Lock on" in await table.ada.details(board(table.ada))


async def test_a_station_with_nothing_useful_to_do_is_told_so(table):
    crew = await crewed(table, "engines", distance=90)
    assert (await crew["engines"].press("Stations")).refused("Nothing that your station does")


@pytest.mark.parametrize("others", [(), ("medic", "astropath", "navigator")])
async def test_a_crowded_board_says_what_is_suggested_for_each_player(table, others):
    crew = await crewed(table, *STATIONS, *others)
    await table.ada.press("Go on")
    shown = text_of(board(table.ada)).replace("**", "").replace(":", "")
    assert all(
        each in shown for each in ("Pilot Broadside", "Gunner Fire at will", "Engineer Power")
    )
    assert shown.count("⏳") + shown.count(" · ") == len(crew) + 2  # The footer has two dots.


async def test_a_used_station_panel_says_what_was_chosen(table):
    crew = await crewed(table, "sensors")
    await crew["sensors"].press("Stations")
    await crew["sensors"].pick("Lock on")
    used = crew["sensors"].sees()[-1]
    assert (text_of(used).strip(), used.components) == ("Sensor officer readies Lock on", [])


async def test_taking_a_station_is_a_short_card_with_nothing_to_press(table):
    await table.begin(fleet("A", ships=[LANCER]))
    taken = await table.bram.do("ship station", station="helm", name="Cleo", skill=2, attack=4)
    assert taken.title == "Cleo takes the helm station on Lancer"
    assert ("Skill +2, attack +4: bram" in taken, taken.last.components) == (True, [])


async def test_going_on_without_one_player_still_lets_the_gunner_aim(table):
    crew = await crewed(table, "guns", "engines")
    await crew["guns"].press("Stations")
    await crew["guns"].press("Aim after the move")
    await table.ada.press("Go on", board(table.ada))
    assert (await combatant(table, "Lancer")).moved
    assert not (await combatant(table, "Lancer")).shot
    await table.ada.press("Go on", board(table.ada))
    [skipped] = [e for e in await newest_events(table, 1) if isinstance(e, WentOnWithout)]
    assert [officer.station for officer in skipped.officers] == ["guns"]
    assert battle_in(await table.state()).round == 2


async def test_a_choice_that_the_captain_makes_is_not_put_down_to_the_helm(table):
    await crewed(table, "helm", "engines")
    await table.ada.press(labels(board(table.ada))[1], board(table.ada))
    assert "In place of " in text_of(board(table.ada))


async def test_an_officer_who_presses_for_an_escort_is_not_told_to_change_ships(table):
    await open_battle(table, own=[{"name": "Escort"}, LANCER], enemy=[FOE])
    await table.bram.do("ship station", station="guns", ship="Lancer")
    shown = board(table.bram)
    assert (await table.bram.press(labels(shown)[0], shown)).refused("captain gives its orders")


async def test_a_full_bridge_hears_of_a_kill_before_a_scratch(table, rng):
    def gun(damage):
        lance = {"name": "Lance", "kind": "lance", "mount": "dorsal", "strength": 1, "range": 20}
        return {"weapons": [lance | {"damage": damage}], "shields": 0}

    own = [{"name": "Escort of the Realm", "sheet": gun("1d10+90") | STOUT}, LANCER]
    weak = {"name": "Second Helping", "sheet": {"hull": 1, "shields": 0, "weapons": []}}
    biter = {"name": "Gutter Saint", "sheet": gun("1d2") | STOUT | {"speed": 2}}
    await table.begin(fleet("A", ships=own), fleet("B", "Maw", ships=[weak, biter]))
    for station in STATIONS:
        player = table.ada if station == "captain" else table.join(f"at {station}")
        await player.do("ship station", station=station, ship="Lancer", name=station.title())
    await table.ada.do("battle", target="B", mode="tactical")
    await table.gm.do("gm battle setup", distance=8)
    rng.then(8, 1, 2, 7)
    await table.ada.press("Fight")
    await table.gm.do("gm roll", roll="Attack", fleet="A", modifier=20)
    await table.gm.do("gm roll", roll="Attack", fleet="B", modifier=20)
    await table.ada.do("helm", ship="Escort", distance=4)
    await table.ada.do("fire", ship="Escort", target="Second Helping")
    assert "💥 Escort of the Realm hits Second Helping" in text_of(board(table.ada))
    assert "Gutter Saint hits Escort" in await table.ada.details()
