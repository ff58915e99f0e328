"""One board a round: plans, editing in place, the story of the round, and play by post."""

import random
import re

import pytest

from rules.events.base import HarmSeverity
from rules.model.combatant import Standing
from tests.encounters import battle_in
from tests.play.battlefield import (
    LANCER,
    PREY,
    board,
    boards,
    combatant,
    open_battle,
    open_duel,
    summary,
    title,
)
from tests.play.table import controls, labels, text_of
from tests.scripted import Loaded
from tests.world import fleet

ESCORT = {"name": "Escort"}
HULK = {"class": "cruiser", "hull": 900, "max_hull": 900, "morale": 900, "population": 900}


@pytest.fixture
def rng():
    return Loaded(1)


def tough(*names):
    return [{"name": name, "sheet": HULK} for name in names]


async def test_plans_state_their_trade_off_and_one_press_moves_and_fires(table):
    opened = await open_battle(table, enemy=[{"name": "Foe"}])
    plans = opened.labels[: opened.labels.index("More")]
    assert (plans[0], 2 <= len(plans) <= 3) == ("Broadside", True)
    assert re.search(r"Broadside\** deal \d+\.\d, risk \d+\.\d", opened.text)
    assert all(re.search(rf"{plan}\** .*risk", opened.text) for plan in plans)
    await table.ada.press("Broadside")
    assert re.search("Lancer (hits|misses) Foe.*🎲", text_of(summary(table.ada)))
    assert battle_in(await table.state()).round == 2


async def test_the_board_is_edited_in_place_even_after_a_restart(table):
    first = (await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))).last
    await table.restart()
    pressed = await table.ada.press("Broadside")
    edited = board(table.ada)
    assert (pressed.messages, edited.id, title(edited)) == ([], first.id, "Round 1: Escort to act")
    assert re.search("Lancer (hits|misses) Foe", text_of(edited))


async def test_a_round_that_is_over_leaves_a_summary_whose_details_have_every_die(table):
    first = (await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))).last
    for _ in range(2):
        await table.ada.press(labels(board(table.ada))[0])
    await table.restart()
    left = summary(table.ada)
    assert (left.id, title(left)) == (first.id, "Round 1")
    assert (labels(left), left.attachments) == (["Details"], [])
    assert all(name in text_of(left) for name in ("Lancer", "Escort", "Foe"))
    assert title(board(table.ada)).startswith("Round 2")
    assert "Attack, Dorsal" in await table.ada.details(left)


async def test_what_is_undone_leaves_the_story(table):
    await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))
    await table.ada.press("Broadside")
    await table.gm.do("gm undo")
    await table.ada.do("helm", distance=4)
    assert "Attack" not in await table.ada.details(board(table.ada))


async def test_the_title_and_the_story_tell_of_a_crippled_ship(table, rng):
    frail = {"name": "Frail", "sheet": {"class": "transport", "hull": 1, "armor": 0}}
    await open_battle(table, own=[frail], enemy=[{"name": "Foe"}], distance=8)
    await table.ada.do("helm", distance=2)
    rng.randint = lambda _, sides: 13 if sides == 20 else 1
    await table.ada.press("End turn")
    shown = summary(table.ada)
    assert title(shown) == "Round 1: Frail is crippled"
    assert re.search(r"Foe hits Frail for \d+ and cripples it", text_of(shown))


async def test_a_board_of_sixty_ships_fits_a_phone(table):
    """The table checks the budget of every message."""
    own, enemy = ([{"name": f"{name} of the Long Line {n}"} for n in range(30)] for name in "AB")
    await table.begin(fleet("A", ships=own), fleet("B", "Maw", ships=enemy))
    await table.ada.do("battle", target="B", mode="tactical")
    await table.gm.do("gm battle setup", distance=10)
    await table.ada.press("Fight")
    await table.ada.press("All ships")
    await table.ada.press("All attack")
    assert title(board(table.ada)).startswith("Round 2")


async def test_escorts_follow_standing_orders(table):
    await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))
    await table.ada.press("All ships")
    await table.ada.pick("Escorts: screen")
    ships = [await combatant(table, name) for name in ("Lancer", "Escort")]
    assert [ship.standing for ship in ships] == [Standing.MANUAL, Standing.SCREEN]
    await table.ada.press("Broadside", board(table.ada))
    assert battle_in(await table.state()).round == 2


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_duel_of_two_a_side_takes_one_hand_off_a_player_a_round(table, at_once):
    await open_duel(table, tough("A1", "A2"), tough("B1", "B2"), 8, 6, 7, 5)
    pinged = []
    for player in (table.ada, table.bram) * 3:
        own = (await player.press("Take the turn")).last
        for label in ("All ships", "All attack") if at_once else (None, None):
            own = next(each for each in player.sees() if each.id == own.id)
            pinged += (await player.press(label or labels(own)[0], own)).pinged
    assert pinged == [table.bram.id, table.ada.id] * 3
    assert battle_in(await table.state()).round == 4


async def test_a_fleets_orders_can_say_what_a_mauled_ship_does_instead(table):
    await open_battle(table, own=(LANCER, ESCORT), enemy=[PREY])
    await table.ada.press("All ships")
    await table.ada.pick("At half hull, stop and ask")
    await table.ada.press("All ships", board(table.ada))
    await table.ada.pick("Escort")
    await table.ada.press("Broadside")
    await table.gm.do("gm edit sheet", ship="Escort", hull=10)
    await table.ada.press("Broadside", board(table.ada))
    assert title(board(table.ada)) == "Round 1: Escort to act"


async def test_the_end_of_a_duel_leaves_no_board_to_press(table):
    await open_duel(table, [LANCER], [PREY], 8, 1)
    await table.gm.do("gm battle end")
    assert boards(table.ada) == []


@pytest.mark.parametrize("rng", [random.Random(seed) for seed in range(4)], ids=range(4))
async def test_the_worst_that_a_press_brings_on_our_ships_is_on_the_card(table):
    raiders = [{"name": f"Raider {n}", "sheet": {"class": "raider"}} for n in range(5)]
    await table.begin(fleet("A", ships=[LANCER, ESCORT]), fleet("B", "Maw", ships=raiders))
    await table.ada.do("battle", target="B", mode="tactical")
    await table.ada.press("Fight")
    store, varro, blows = table.env.bot.store, (await table.row("Varro")).id, 0
    while (await table.state()).battles:
        await table.ada.press(labels(board(table.ada))[0], board(table.ada))
        [entry] = await store.entries(1, up_to=10**6, limit=1)
        harms = [
            (h, s.name) for e in entry.events for s, h in e.harms.items() if s.faction == varro
        ]
        if harms and (worst := max(harms)[0]) >= HarmSeverity.DAMAGED:
            blows += 1
            shown = "\n".join(map(text_of, table.ada.sees()[-2:]))  # The round's summary too.
            names = "|".join(name for harm, name in harms if harm == worst)
            assert re.search(rf"(hits|raids|rams|to) ({names})|({names})( is|:| has)", shown), shown
    assert blows


async def test_the_opening_is_told_only_until_the_first_turn_is_played(table):
    opened = await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))
    assert "Battle is joined at 10 void units (VU)" in opened
    await table.ada.press("Broadside")
    assert "Battle is joined" not in text_of(board(table.ada))


@pytest.mark.parametrize(("goal", "label"), [("escape", "Run for it"), ("hold", "Hold the zone")])
async def test_a_plan_that_flies_for_the_objective_is_named_for_it(table, goal, label):
    await open_battle(table)
    await table.gm.do("story objective", goal=goal, ship="Lancer")
    assert labels(board(table.ada))[0] == label


async def test_a_defeat_is_titled_by_its_loss_and_tells_it_once(table, rng):
    frail = {"name": "Frail", "sheet": {"class": "transport", "armor": 0, "shields": 0}}
    await open_battle(table, own=[frail, ESCORT], enemy=[{"name": "Foe"}], distance=6)
    await table.gm.do("gm edit sheet", ship="Frail", hull=0)
    await table.gm.do("gm battle remove", ship="Escort")
    rng.randint = lambda _, sides: {20: 13, 10: 8}.get(sides, 1)
    lost = await table.ada.press("Broadside")
    assert lost.title == "B wins in 1 round. Frail is destroyed"
    assert "".join(map(text_of, table.ada.sees())).count("and destroys it") == 1
    assert "B beats A in 1 round" in await table.ada.do("recap")


async def test_a_new_board_repeats_nothing_of_the_summary_above_it(table):
    await open_battle(table, enemy=tough("Foe"))
    await table.ada.press("Broadside")
    above, below = text_of(summary(table.ada)), text_of(board(table.ada))
    assert ("🎲" in above, "🎲" in below) == (True, False)
    assert set(filter(None, above.splitlines())).isdisjoint(below.splitlines())


async def test_a_first_board_tells_of_the_round_that_was_lost_to_surprise(table, rng):
    await table.begin(fleet("A", ships=tough("Own")), fleet("B", "Maw", ships=tough("Foe")))
    await table.ada.do("battle", target="B", mode="tactical")
    await table.gm.do("gm battle setup", distance=8, surprised="A")
    rng.then(1, 1, 8, 1)
    opened = await table.ada.press("Fight")
    assert opened.title == "Round 2: Own to act"
    assert re.search("Foe (hits|misses) Own", opened.text)


@pytest.mark.parametrize(
    ("ships", "distance", "is_offered"),
    [(1, 34, False), (1, 35, True), (2, 18, False), (2, 19, True)],
)
async def test_skipping_ahead_is_offered_only_if_it_skips_two_moves(
    table, ships, distance, is_offered
):
    """Each moves 8 and shoots 10 at long range, so they threaten 18 now and 34 next round."""
    gun = {"name": "Gun", "kind": "macrobattery", "mount": "prow", "strength": 1, "range": 5}
    ship = {"sheet": {"speed": 8, "weapons": [gun]}}
    opened = await open_battle(table, own=[ship] * ships, enemy=[ship], distance=distance)
    assert ("Skip ahead" in opened.labels) is is_offered


async def test_a_crippled_prize_asks_for_no_turn_while_its_fleet_has_a_sound_ship(table):
    prize = {"name": "Prize", "condition": "crippled"}
    opened = await open_battle(table, own=(LANCER, prize), enemy=tough("Foe"))
    assert "Prize is crippled, and flees on autopilot" in opened
    await table.ada.press("Broadside")
    assert title(board(table.ada)) == "Round 2: Lancer to act"


async def test_a_fleet_of_cripples_is_still_its_captains_to_fly(table):
    opened = await open_battle(table, own=[{"name": "Prize", "condition": "crippled"}])
    assert opened.title == "Round 1: Prize to act"


@pytest.mark.parametrize("own", [(LANCER,), (LANCER, ESCORT)], ids=["last turn", "mid-round"])
async def test_a_used_panel_becomes_one_line_and_no_second_board(table, own):
    await open_battle(table, own=own, enemy=tough("Foe"))
    await table.ada.press("More")
    await table.ada.press("Stations")
    [panel] = [each for each in table.ada.sees() if each.flags.ephemeral]
    assert "Board view" not in labels(panel)
    await table.ada.press("Broadside", panel)
    [used] = [each for each in table.ada.sees() if each.flags.ephemeral]
    assert (controls(used), used.attachments, title(used)) == ([], [], None)
    assert len(text_of(used).strip().splitlines()) == 1


async def test_a_rivals_own_board_stays_current_when_the_turn_passes(table):
    await open_duel(table, tough("A1"), tough("B1"), 8, 1)
    own = (await table.ada.press("Take the turn")).last
    await table.ada.press(labels(own)[0], own)
    own = next(each for each in table.ada.sees() if each.id == own.id)
    assert (title(own), labels(own)[0]) == ("Round 1: B1 to act", "Refresh")


class TestARivalsUnnoticedShip:
    @pytest.fixture(autouse=True)
    async def opened(self, table):
        ships = [PREY, {"name": "Wraith"}]
        await open_duel(table, [LANCER], ships, 8, 7, 1, distance=60, silent="Wraith")

    async def test_shows_only_that_play_waits(self, table):
        await table.ada.press("Suggested")
        await table.bram.press("Suggested", board(table.bram))
        assert "Play is waiting for a decision**" in await table.ada.do("status")
        assert not any("Wraith" in text_of(each) for each in table.ada.sees())

    async def test_causes_no_wait_if_it_has_orders(self, table):
        await table.bram.do("orders", orders="attack", ship="Wraith")
        await table.ada.press("Suggested")
        await table.bram.press("Suggested", board(table.bram))
        assert title(board(table.ada)) == "Round 2: Lancer to act"


async def test_a_beaten_fleet_is_not_invited_to_tow(table):
    await open_battle(table, own=(LANCER, ESCORT), distance=60)
    await table.gm.do("gm edit sheet", ship="Escort", population=0)
    await table.ada.do("orders", orders="flee", ship="Lancer")
    beaten = table.ada.sees()[-1]
    assert (title(beaten).startswith("B wins"), bool((await table.state()).wrecks)) == (True, True)
    assert [each.label for each in controls(beaten)] == [
        "Fly on",
        "Fly 1 week",
        "Replay",
        "Details",
    ]
