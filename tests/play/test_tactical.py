"""Tactical battles, through commands and buttons."""

import re

import pytest
import yaml

from tests.encounters import battle_in
from tests.play.battlefield import LANCER, PREY, board, combatant, open_battle, open_duel, title
from tests.play.table import controls, fight_to_the_end, labels, text_of
from tests.scripted import Loaded
from tests.world import fleet


@pytest.fixture
def rng():
    return Loaded(1)


async def test_the_opening_is_automatic_and_one_press_skips_ahead(table, rng):
    await table.begin(fleet("A", ships=[LANCER]), fleet("B", "Maw", ships=[{"name": "Plain"}]))
    await table.ada.do("battle", target="B")
    rng.then(20, 8, 1)
    opened = await table.ada.press("Fight on the map")
    assert (opened.title, opened.labels[0]) == ("Round 1: Lancer to act", "Skip ahead")
    assert "Plain, 40 VU fore" in await table.ada.details()
    assert opened.last.embeds[0].image.url
    await table.ada.press("Skip ahead")
    assert "Skip ahead" not in labels(board(table.ada))
    assert battle_in(await table.state()).round > 1


async def test_any_move_is_one_press_deeper_with_a_picture_and_the_odds_first(table, rng):
    await open_battle(table)
    await table.ada.press("More")
    await table.ada.pick("4 VU, no turn")
    assert (await table.ada.pick("7 VU, no turn")).messages == []  # The one panel changes.
    preview = table.ada.sees()[-1]
    assert (preview.flags.ephemeral, "ends at 0, 7, heading N" in text_of(preview)) == (True, True)
    assert "Prow lance would bear" in text_of(preview)
    assert preview.attachments
    await table.ada.press("Make this move")
    # d20 + 2 for the crew + 4 for gun crews + 2 for short range against 12.
    assert "Prow lance: hits 85.0%" in await table.ada.press("More", board(table.ada))
    await table.ada.press("Fire", board(table.ada))
    assert title(board(table.ada)) == "Round 2: Lancer to act"
    assert "Attack" in await table.ada.details(board(table.ada))


async def test_a_preview_gives_the_chance_of_the_whole_move(table):
    await open_battle(table, distance=60)
    panel = await table.ada.press("More")
    [menu] = [each for each in controls(panel.last) if hasattr(each, "options")]
    hard = next(each for each in menu.options if re.match("Adjust speed: (9|10) VU", each.label))
    await table.ada.pick(hard.label)
    preview = text_of(table.ada.sees()[-1])
    assert ("Whole move" in preview, "ends short of this square" in preview) == (True, True)


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([("fire", {"target": "Prey"})], "move"),
        ([("helm", {"distance": 5})], "Move 4 or 7 VU"),
        ([("helm", {"distance": 4, "turn": 135})], "up to 90"),
        ([("helm", {"distance": 4, "ship": "Escort"})], "not the turn of Escort"),
        ([("helm", {"distance": 4, "ship": "Prey"})], "no post on Prey"),
        ([("helm", {"distance": 4}), ("helm", {"distance": 4})], "has moved"),
        (
            [("helm", {"distance": 4}), ("fire", {"target": "Prey", "weapon": "port"})],
            "Prey lies fore",
        ),
        ([("wait", {"weeks": 1})], "open battle"),
    ],
)
async def test_an_illegal_order_gets_a_private_reason_and_changes_nothing(table, steps, reason):
    await open_battle(table, own=(LANCER, {"name": "Escort"}))
    *legal, (command, options) = steps
    for earlier, its_options in legal:
        await table.ada.do(earlier, **its_options)
    before = await table.state()
    assert (await table.ada.do(command, **options)).refused(reason)
    assert await table.state() == before


async def test_weapons_are_assigned_one_by_one(table):
    await open_battle(table, own=[{"name": "Twin"}], enemy=(PREY, PREY | {"name": "Other"}))
    await table.ada.do("helm", distance=8)
    await table.ada.press("More")
    await table.ada.press("Assign weapons")
    await table.ada.pick("Prey")
    await table.ada.pick("Other")
    plan = text_of(table.ada.sees()[-1])
    assert ("battery 1 at Prey" in plan, "battery 2 at Other" in plan) == (True, True)
    await table.ada.press("Fire these")
    assert (await table.ada.details(board(table.ada))).count("Attack") >= 2


async def test_aiming_at_a_component_keeps_the_gun_plan(table, rng):
    await open_battle(table, own=[{"name": "Twin"}], enemy=(PREY, PREY | {"name": "Other"}))
    rng.then(6, 6)
    await table.ada.do("crew", action="focused", target="Other")
    await table.ada.do("helm", distance=8)
    await table.ada.press("More")
    await table.ada.press("Assign weapons")
    await table.ada.pick("Prey")
    await table.ada.pick("Other")
    await table.ada.pick("Bridge of Other")
    assert "battery 2 at Other" in text_of(table.ada.sees()[-1])
    await table.ada.press("Fire these")
    assert (await combatant(table, "Twin")).aim == "Bridge"


@pytest.mark.parametrize(
    ("weapon", "reason"),
    [
        ({"kind": "lance", "strength": 1}, "shields or armor stop it"),
        ({"kind": "bay", "strength": 2}, "launch only"),
    ],
)
async def test_a_volley_that_can_deal_no_damage_says_why(table, weapon, reason):
    own = {"name": "Lone", "sheet": {"weapons": [{"name": "Arm", "mount": "prow"} | weapon]}}
    await open_battle(table, own=[own], enemy=[{"name": "Shielded"}])
    assert reason in await table.ada.do("helm", distance=4)


async def test_a_stale_button_cannot_take_a_second_turn(table):
    await open_battle(table, distance=60)
    await table.ada.press("More")
    await table.ada.pick("7 VU, no turn")
    await table.ada.press("Close in")
    assert (await table.ada.press("Make this move")).refused("settled")


async def test_an_enemy_sheet_shows_only_what_has_been_scanned(table, rng):
    await open_battle(table)
    await table.ada.do("ship show", ship="Prey")
    assert "Armor" not in await table.ada.details()
    rng.then(6, 6)
    await table.ada.do("crew", action="focused", target="prey")
    await table.ada.do("ship show", ship="Prey")
    assert "Armor 13" in await table.ada.details()


async def test_a_silent_ship_is_nowhere_until_augury_finds_it(table, rng):
    opened = await open_battle(table, enemy=(PREY, {"name": "Wraith"}), silent="Wraith")
    shown = [opened, await table.ada.do("status"), await table.ada.do("fleet show", fleet="B")]
    assert not any("Wraith" in answer for answer in shown)
    assert await table.ada.suggestions("fire", "target") == ["Prey"]
    assert (await table.ada.do("fire", target="Wraith")).refused("No ship in this battle called")
    rng.then(6, 6)
    assert "Wraith is detected" in await table.ada.do("crew", action="active augury")


async def test_play_never_waits_for_an_unnoticed_ship_that_the_gm_flies(table, rng):
    await open_battle(table, enemy=({"name": "Wraith"}, PREY), distance=12, silent="Wraith")
    taken_over = await table.gm.do("orders", orders="manual", ship="Wraith")
    assert (taken_over.public, "holds its fire" in taken_over) == ([], True)
    rng.randint = lambda _, sides: 6 if sides == 6 else 1  # Checks pass, and attacks miss.
    await table.ada.do("helm", distance=4)
    ended = await table.ada.press("End turn")
    assert (title(board(table.ada)), ended.pinged) == ("Round 2: Lancer to act", [])
    wraith = await combatant(table, "Wraith")
    assert (wraith.silent, wraith.y < 12) == (True, True)

    await table.gm.press("More", board(table.gm))
    await table.gm.press("Stations")
    await table.gm.pick("Wraith")
    assert (await table.gm.press("Broadside")).public == []
    assert not any("Wraith" in text_of(message) for message in table.ada.sees())
    sprung = await table.ada.press("Broadside", board(table.ada))
    assert not (await combatant(table, "Wraith")).silent
    assert sprung.pinged == []
    assert (await table.ada.press("Broadside", board(table.ada))).pinged == [table.gm.id]


async def test_tags_stay_put_when_a_silent_ship_is_found(table, rng):
    await open_battle(table, enemy=({"name": "Wraith"}, PREY), silent="Wraith")
    assert "B1 Prey" in await table.ada.details()
    assert "B1 Prey" in await table.gm.details()
    rng.then(6, 6)
    await table.ada.do("crew", action="active augury")
    found = await table.ada.details()
    assert ("B1 Prey" in found, "B2 Wraith" in found) == (True, True)


async def test_the_board_does_not_show_an_edit_to_an_unscanned_hull(table):
    await open_battle(table)
    await table.gm.do("gm edit sheet", ship="Prey", hull=5)
    assert "Hull ▮▮▮▮▮ ~40" in await table.ada.details(board(table.ada))


async def test_the_gm_places_edits_adds_skips_removes_and_ends(table):
    await open_battle(table)
    gm = table.gm
    await gm.do("gm place", ship="Prey", x=-3, y=2, heading="SE")
    await gm.do("gm edit sheet", ship="Prey", hull=5)
    await gm.do(
        "gm add weapon", ship="Prey", name="Tubes", kind="torpedoes", mount="prow", strength=4
    )
    await gm.do("gm remove weapon", ship="Prey", weapon="dorsal")
    prey = await combatant(table, "Prey")
    assert (prey.square, prey.heading.name, prey.sheet.hull) == ((-3, 2), "SE", 5)
    assert [weapon.name for weapon in prey.sheet.weapons] == ["Tubes"]
    await gm.do("gm add ship", fleet="B", name="Wolf", count=2, crew="elite", **{"class": "raider"})
    assert (await combatant(table, "Wolf 2")).sheet.crew == "elite"
    await gm.do("gm battle remove", ship="Wolf 1")
    await gm.do("orders", orders="manual", ship="Prey", whole_fleet=True)
    skipped = await gm.do("gm battle skip")
    assert ("Take the turn" in labels(board(gm)), skipped.pinged) == (True, [])
    assert (await table.ada.press("Take the turn")).public == []
    assert "More" in (await gm.press("Take the turn")).labels
    await gm.press("More")
    await gm.press("Stations")
    await gm.press("Board view")
    assert title(gm.sees()[-1]).endswith("to act")
    assert "The GM ends the battle" in (await gm.do("gm battle end")).public_text
    assert (await table.row("Prey")).condition == "damaged"


async def test_undo_export_and_import_work_in_mid_battle(table):
    await open_battle(table)
    await table.ada.do("helm", distance=7)
    await table.ada.do("undo")
    assert (await combatant(table, "Lancer")).square == (0, 0)
    file = await table.export()
    assert yaml.safe_load(file)["engagements"][0]["round"] == 1
    other = table.guild.create_text_channel("other")
    await table.gm.do("campaign start", name="Copy", channel=other)
    await table.gm.do("gm import", file=("c.yaml", file), channel=other)
    await table.ada.press("Broadside", channel=other)
    assert title(board(table.ada, other)).startswith("Round 2")


async def test_a_surrender_makes_a_prize_and_the_battle_can_be_replayed(table):
    await open_battle(table)
    await table.gm.do("gm edit sheet", ship="Prey", hull=0, morale=10)
    ended = await table.ada.do("crew", action="hail")
    assert ended.title == "A wins in 1 round"
    assert "A takes Prey as a prize" in ended
    prize = await table.row("Prey")
    assert (prize.condition, prize.id in (await table.row("A")).ships) == ("crippled", True)
    replay = await table.ada.press("Replay")
    assert (await replay.last.attachments[0].read()).startswith(b"GIF89a")


async def test_a_side_that_disengages_retreats(table, rng):
    await open_battle(table, distance=30)
    rng.then(6, 6)
    ended = await table.ada.do("helm", distance=4, maneuver="disengage")
    assert "A retreats" in ended
    assert ended.text.count("Halcyon") == 1


async def test_a_battle_on_autopilot_runs_to_its_end(table):
    await open_battle(table, own=(LANCER, {"name": "Escort"}))
    assert "A wins" in (await table.ada.do("orders", orders="attack", whole_fleet=True)).title
    assert not (await table.state()).is_mid_encounter


async def test_the_deadline_lets_the_autopilot_take_one_turn(table):
    await open_battle(table, distance=60)
    await table.gm.do("gm rules", deadline_hours=1)
    [default] = await table.let_pass(3700)
    assert "Round 2: Lancer to act" in text_of(default)


async def test_rivals_each_get_their_own_board(table):
    await open_duel(table, [LANCER], [PREY], 1, 8)
    assert labels(board(table.bram))[:2] == ["Suggested", "Take the turn"]
    own = await table.bram.press("Take the turn")
    assert (own.public, "More" in own.labels) == ([], True)
    moved = await table.bram.press(own.labels[0], own.last)
    assert moved.pinged == [table.ada.id]


async def test_the_gm_can_simulate_an_encounter(table):
    await table.begin(
        fleet("A", ships=[LANCER]),
        fleet("B", "Maw", ships=[PREY | {"sheet": {"class": "transport", "hull": 1}}]),
    )
    assert (await table.ada.do("odds", target="B", mode="tactical")).refused("Only a GM")
    forecast = await table.gm.do("odds", target="B", mode="tactical")
    assert forecast.refused("Margin of error")
    assert "B wins 0.0%" in forecast


async def test_four_players_on_two_ships_beat_four_npcs_with_no_gm_input(table):
    own = [{"name": name, "sheet": {"class": "cruiser"}} for name in ("Anvil", "Hammer")]
    await table.begin(
        fleet("A", ships=own), fleet("B", "Maw", ships=[{"sheet": {"class": "raider"}}] * 4)
    )
    crew = {
        "Anvil": {"helm": table.ada, "guns": table.bram},
        "Hammer": {"helm": table.join("cleo"), "sensors": table.join("dev")},
    }
    for ship, bridge in crew.items():
        for station, player in bridge.items():
            await player.do("ship station", station=station, ship=ship, skill=2, attack=4)
    gm_inputs = table.gm.inputs
    await table.ada.do("battle", target="B", mode="tactical")
    await table.ada.press("Fight")
    assert await fight_to_the_end(table, crew) <= 2
    assert table.gm.inputs == gm_inputs
    assert " wins in " in text_of(table.ada.sees()[-1])


async def test_the_roster_shows_losses_and_puts_the_fallen_last(table):
    await open_battle(table, enemy=(PREY, PREY | {"name": "Other"}))
    await table.gm.do("gm edit sheet", ship="Lancer", morale=90)
    await table.gm.do("gm battle remove", ship="Prey")
    roster = await table.ada.details(board(table.ada))
    roster = roster[roster.index("The ships") :]
    assert "Hull ▮▮▮▮▮ 55\n↳ Crew ▮▮▮▮▮ 100 · Morale ▮▮▮▮▮ 90" in roster
    assert roster.index("Other") < roster.index("✕")


async def test_a_weapons_menu_counts_on_the_rest_of_the_volley(table):
    weapons = [
        {"name": "Lance", "kind": "lance", "mount": "prow", "strength": 1},
        {"name": "Guns", "kind": "macrobattery", "mount": "dorsal", "strength": 4},
    ]
    await open_battle(table, own=[{"name": "Mixed", "sheet": {"weapons": weapons}}])
    await table.ada.do("helm", distance=8)
    await table.ada.press("More")
    await table.ada.press("Assign weapons")
    panel_text = text_of(table.ada.sees()[-1])
    targets = next(c for c in controls(table.ada.sees()[-1]) if c.placeholder == "Target for Lance")
    assert f"Lance: {targets.options[0].description}" in panel_text
    assert "deal" in targets.options[0].description


async def test_a_ceasefire_is_not_called_a_surrender(table):
    await open_duel(table, [LANCER], [PREY], 8, 1)
    await table.ada.do("crew", action="offer a ceasefire")
    assert "an offer of a ceasefire" in await table.bram.do("status")


async def test_the_autopilot_that_finishes_a_battle_springs_the_gms_ambush(table, rng):
    await open_battle(table, enemy=({"name": "Wraith"}, PREY), distance=12, silent="Wraith")
    await table.gm.do("orders", orders="manual", ship="Wraith")
    await table.gm.do("story autopilot")
    assert (await combatant(table, "Wraith")).standing == "attack"
