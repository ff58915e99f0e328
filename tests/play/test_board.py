"""One board a round: plans, editing in place, the story of the round, and play by post."""

import random
import re

import pytest

from rules.events.base import Severity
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
    title,
)
from tests.play.table import labels, text_of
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
    assert re.search("Lancer (hits|misses) Foe.*🎲", text_of(board(table.ada)))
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
    summary = next(message for message in table.ada.sees() if message.id == first.id)
    assert (title(summary), labels(summary), summary.attachments) == ("Round 1", ["Details"], [])
    assert all(name in text_of(summary) for name in ("Lancer", "Escort", "Foe"))
    assert title(board(table.ada)).startswith("Round 2")
    assert "Attack, Dorsal" in await table.ada.details(summary)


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
    shown = board(table.ada)
    assert title(shown) == "Round 2: Frail is crippled"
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
        if harms and (worst := max(harms)[0]) >= Severity.DAMAGED:
            blows += 1
            shown = "\n".join(map(text_of, table.ada.sees()[-2:]))  # The round's summary too.
            names = "|".join(name for harm, name in harms if harm == worst)
            assert re.search(rf"(hits|raids|rams|to) ({names})|({names})( is|:| has)", shown), shown
    assert blows


async def test_the_opening_is_told_only_until_the_first_turn_is_played(table):
    opened = await open_battle(table, own=(LANCER, ESCORT), enemy=tough("Foe"))
    assert "Battle is joined" in opened
    await table.ada.press("Broadside")
    assert "Battle is joined" not in text_of(board(table.ada))


@pytest.mark.parametrize(("goal", "label"), [("escape", "Run for it"), ("hold", "Hold the zone")])
async def test_a_plan_that_flies_for_the_objective_is_named_for_it(table, goal, label):
    await open_battle(table)
    await table.gm.do("story objective", goal=goal, ship="Lancer")
    assert labels(board(table.ada))[0] == label


async def test_a_defeat_is_titled_by_its_loss_and_tells_it_once(table, rng):
    frail = {"name": "Frail", "sheet": {"class": "transport", "hull": 0, "armor": 0, "shields": 0}}
    await open_battle(table, own=[frail, ESCORT], enemy=[{"name": "Foe"}], distance=6)
    await table.gm.do("gm battle remove", ship="Escort")
    rng.randint = lambda _, sides: {20: 13, 10: 8}.get(sides, 1)
    lost = await table.ada.press("Broadside")
    assert lost.title == "B wins in 1 round. Frail is destroyed"
    assert lost.text.count("and destroys it") == 1
    assert "B beats A in 1 round" in await table.ada.do("recap")
