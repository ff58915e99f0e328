"""Terrain, objectives, ceasefires and the GM's say in the kind of battle, through commands."""

import pytest

from rules.files.campaign.syntax import parse
from rules.model.battle import Ending
from rules.model.battlefield import Goal, Terrain
from tests.encounters import battle_in, latest_battle
from tests.files.samples import sample
from tests.scripted import Loaded
from tests.world import fleet, write_campaign

LANCER = {"name": "Lancer", "sheet": {"class": "light cruiser"}}
PREY = {"name": "Prey", "sheet": {"class": "transport"}}


@pytest.fixture
def rng():
    return Loaded(1)


async def begin(table):
    await table.begin(fleet("A", ships=[LANCER]), fleet("B", "Maw", ships=[PREY]))


async def open_battle(table):
    """The players act first, from 0, 0 facing north."""
    await table.ada.do("battle", target="B", mode="tactical")
    await table.gm.do("gm battle setup", distance=30)
    table.rng.then(8, 1)
    return await table.ada.press("Fight")


@pytest.mark.parametrize(("enabled", "kinds"), [(None, {Terrain.DUST}), (False, set())])
async def test_the_place_gives_terrain_unless_the_gm_turns_it_off(table, enabled, kinds):
    await table.begin(fleet("A", at="Shroud"), fleet("B", "Maw", "Shroud"))
    await table.gm.do("gm edit place", place="Shroud", kind="Dust cloud")
    if enabled is not None:
        await table.gm.do("story terrain", enabled=enabled)
    await open_battle(table)
    assert {patch.terrain for patch in battle_in(await table.state()).terrain} == kinds


async def test_an_objective_is_set_before_the_battle_and_wins_it(table):
    await begin(table)
    await table.ada.do("battle", target="B")
    assert (await table.ada.do("story objective", goal="hold", ship="Lancer")).refused("GM")
    await table.gm.do("story objective", goal="escape", ship="Lancer", rounds=1)
    table.rng.then(20, 8, 1)
    assert "way out" in await table.ada.press("Fight")
    assert "gets away" in await table.ada.do("helm", distance=7)
    assert latest_battle(await table.state()).ending is Ending.OBJECTIVE
    await table.gm.do("gm undo")
    assert battle_in(await table.state()).objective.goal is Goal.ESCAPE


async def test_an_objective_is_set_and_called_off_in_mid_battle(table):
    await begin(table)
    assert (await table.gm.do("story objective", goal="hold", ship="Prey")).refused("no battle")
    await open_battle(table)
    await table.gm.do("story objective", goal="hold", ship="Prey", rounds=3)
    objective = battle_in(await table.state()).objective
    assert (objective.side, objective.zone, objective.last_round) == (1, (0, 30, 8), 3)
    await table.gm.do("story objective", goal="none", ship="Prey")
    assert battle_in(await table.state()).objective is None


async def test_a_quick_campaign_has_no_map_but_where_the_gm_says(table):
    await begin(table)
    await table.gm.do("story mode", mode="quick")
    assert (await table.ada.do("battle", target="B", mode="tactical")).refused("quick battle")
    assert "Fight on the map" not in (await table.ada.do("battle", target="B")).labels
    await table.gm.do("story mode", mode="tactical", fleet="A")
    await table.ada.press("Fight")
    assert battle_in(await table.state())


async def test_a_button_from_before_the_gm_fixed_the_mode_is_refused(table):
    await begin(table)
    card = (await table.ada.do("battle", target="B")).last
    await table.gm.do("story mode", mode="quick", fleet="B")
    assert (await table.ada.press("Fight on the map", card)).refused("quick battle")


async def test_a_tactical_campaign_fights_on_the_map(table):
    await begin(table)
    await table.gm.do("story mode", mode="tactical")
    await table.ada.do("battle", target="B")
    await table.ada.press("Fight")
    assert battle_in(await table.state())


async def test_ratings_are_suggested_and_change_only_when_confirmed(table):
    await begin(table)
    assert "Prey: battle +0 → -1" in await table.gm.do("story ratings")
    assert (await table.row("Prey")).battle == 0
    await table.gm.press("Confirm")
    prey = await table.row("Prey")
    assert (prey.battle, prey.speed) == (-1, -1)
    assert (await table.gm.do("story ratings")).refused("has the ratings")


async def test_an_imported_ship_is_rated_by_its_sheet(table):
    await table.begin(fleet("Flotilla"))
    await table.gm.do(
        "ship import", file=("s.txt", b"Name: Tub\nClass: Transport\nSpeed: 3\nHull: 30")
    )
    assert "Pool salvos" not in (await table.gm.press("Add ship")).labels
    tub = await table.row("Tub")
    assert (tub.battle, tub.speed) == (-1, -1)


async def test_importing_d100_guns_offers_pooled_salvos(table):
    await table.begin(fleet("Flotilla"))
    await table.gm.do("ship import", file=sample("labelled.txt"))
    await table.gm.press("Add ship")
    await table.gm.press("Pool salvos")
    assert (await table.state()).rules.pooled_salvos


async def test_an_npc_that_is_not_losing_refuses_a_ceasefire_which_cost_nothing(table):
    await begin(table)
    await open_battle(table)
    assert "refuses the ceasefire" in await table.ada.do("crew", action="Offer a ceasefire")
    assert (await table.ada.do("crew", action="Offer a ceasefire")).refused("already")
    assert "Well met" in await table.ada.do("crew", action="Hail", message="Well met")
    assert not any(ship.acted for ship in battle_in(await table.state()).ships.values())
    await table.gm.do("gm undo")  # It takes back the hail, and nothing older.
    assert (await table.ada.do("crew", action="Offer a ceasefire")).refused("already")


async def test_the_gm_offers_a_ceasefire_and_the_players_accept(table):
    await begin(table)
    await open_battle(table)
    await table.gm.do("crew", action="Offer a ceasefire", ship="Prey")
    await table.restart()
    await table.ada.press("Accept")
    state = await table.state()
    assert latest_battle(state).ending is Ending.CEASEFIRE
    assert not any(each.course for each in state.fleets.values())


async def test_an_export_keeps_the_terrain_the_objective_and_an_open_offer(table):
    await table.begin(fleet("A", at="Shroud"), fleet("B", "Maw", "Shroud", ships=[PREY]))
    await table.gm.do("gm edit place", place="Shroud", kind="debris field")
    await open_battle(table)
    await table.gm.do("story objective", goal="escape", ship="Prey")
    await table.gm.do("crew", action="Offer a ceasefire", ship="Prey")
    state = await table.state()
    before = battle_in(state)
    [after] = parse(write_campaign(state).decode(), "campaign.yaml").engagements
    assert before.terrain
    assert before.questions
    for kept in ("terrain", "objective", "questions"):
        assert getattr(after, kept) == getattr(before, kept)
