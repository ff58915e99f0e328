"""`/offer` and `/ledger`."""

import random

import pytest

from rules.model.battle import Ending
from tests.play.table import labels, text_of
from tests.world import FACTIONS, fleet

RICH = [FACTIONS[0] | {"ledger": {"Thrones": 9000}}, *FACTIONS[1:]]
RIVALS = [*RICH, {"name": "Kestrel", "player": True}, {"name": "Moth", "player": True}]
LOADED = [{"manifest": [{"name": "Stolen plate", "amount": 12}], "sheet": {"class": "frigate"}}]


@pytest.fixture
def rng():
    return random.Random(1)


async def ledger(table, faction):
    return dict((await table.row(faction)).ledger)


async def aboard(table, ship):
    return {item.name: item.amount for item in (await table.row(ship)).manifest}


@pytest.fixture
async def port(table):
    await table.begin(
        fleet("Home", at="Halcyon", ships=LOADED),
        fleet("Traders", "Haulers", "Halcyon"),
        fleet("Pack", "Maw", "Gate"),
        factions=RICH,
    )
    return table


async def test_a_sale_is_one_command_and_one_press(port):
    offered = await port.ada.do("offer", to="Haul", give="10 plate", get="3,000 thrones")
    assert offered.labels[:3] == ["Accept", "Refuse", "Withdraw"]
    assert offered.pinged == [port.gm.id]
    assert (await port.ada.press("Accept")).refused("GM")
    await port.gm.press("Accept")
    assert await ledger(port, "Varro") == {"Thrones": 12000}
    assert await aboard(port, "Home 1") == {"Stolen plate": 2}
    assert await aboard(port, "Traders 1") == {"Stolen plate": 10}
    shown = await port.ada.do("ledger")
    assert all(text in shown for text in ("12,000", "+3,000", "10 Stolen plate"))

    await port.gm.do("gm undo")
    assert await ledger(port, "Varro") == {"Thrones": 9000}
    assert await aboard(port, "Home 1") == {"Stolen plate": 12}
    assert "Accept" in (await port.gm.do("offer")).labels


async def test_only_a_deal_that_can_be_closed_on_the_spot_follows_the_players_about(port):
    await port.gm.do("offer", to="Varro", relation="neutral", **{"from": "Maw"})
    await port.gm.do("offer", to="Varro", give="5 Thrones", get="1 plate", **{"from": "Haulers"})
    leaving = await port.ada.do("travel", destination="Gate")
    assert [label for label in leaving.labels if "ffer" in label] == ["Offer from Haulers"]
    await port.gm.do("gm edit fleet", fleet="Home", at="Shroud")
    leaving = await port.ada.do("travel", destination="Gate")
    assert not any("ffer" in label for label in leaving.labels)
    assert "2 offers" in (await port.ada.do("status")).labels


async def test_a_purchase_brings_a_ship_and_stores(port):
    await port.ada.do(
        "offer", to="Haulers", give="5k Thrones", get="a raider named Dawn, 2 supplies"
    )
    await port.gm.press("Accept")
    dawn = await port.row("Dawn")
    assert dawn.id in (await port.row("Home")).ships
    assert (dawn.sheet.ship_class, dawn.warp, dawn.stores) == ("raider", True, 2)
    assert (await port.row("Home 1")).manifest[-1].kind == "supplies"
    assert await ledger(port, "Varro") == {"Thrones": 4000}


async def test_a_ship_that_is_bought_by_class_has_its_ratings(port):
    await port.ada.do("offer", to="Haulers", give="5k Thrones", get="a cruiser named Anvil")
    await port.gm.press("Accept")
    assert (await port.row("Anvil")).battle == 1


async def test_the_gm_sells_a_template_that_players_cannot_name(port):
    await port.gm.do("gm template save", ship="Pack 1", name="Corsair")
    await port.gm.do("offer", to="Varro", give="Corsair", get="100 Thrones", **{"from": "Haulers"})
    await port.ada.press("Accept")
    assert (await port.row("Corsair")).id in (await port.row("Home")).ships
    assert await ledger(port, "Haulers") == {"Thrones": 100}


async def test_a_refit_takes_its_weeks_in_the_dock(port):
    armor = (await port.row("Home 1")).sheet.armor
    await port.ada.do(
        "offer", to="Haulers", give="900 Thrones", refit="Home 1", work="Armour +2", weeks=3
    )
    await port.gm.press("Accept")
    await port.gm.do("gm advance", weeks=1)
    await port.gm.do("gm edit fleet", fleet="Home", at="Pale")
    await port.gm.do("gm advance", weeks=5)
    assert "2 weeks more" in await port.ada.do("ship show")
    await port.gm.do("gm edit fleet", fleet="Home", at="Halcyon")
    await port.gm.do("gm advance", weeks=20)
    ship = await port.row("Home 1")
    assert ((await port.state()).week, ship.sheet.armor, ship.refit) == (8, armor + 2, None)


async def test_money_and_a_treaty_need_no_contact_but_goods_do(port):
    await port.ada.do("offer", to="Maw", give="100 Thrones, 1 plate", relation="allied")
    before = await port.state()
    assert (await port.gm.press("Accept")).refused("Goods need contact")
    assert (await port.state()).factions == before.factions
    await port.ada.press("Withdraw")
    await port.ada.do("offer", to="Maw", give="100 Thrones", relation="allied")
    await port.gm.press("Accept")
    assert (await port.row("Maw")).allied == {(await port.row("Varro")).id}
    assert not (await port.state()).offers


async def test_an_npcs_own_place_is_contact(port):
    await port.gm.do("gm edit fleet", fleet="Home", at="Gallows")
    await port.ada.do("offer", to="Maw", give="12 plate")
    await port.gm.press("Accept")
    assert await aboard(port, "Home 1") == {}


async def test_money_spent_meanwhile_leaves_the_whole_deal_undone(port):
    await port.ada.do("offer", to="Haulers", give="9000 Thrones", get="a frigate")
    await port.gm.do("story ledger", faction="Varro", counter="thrones", amount=-1, reason="Fees")
    assert (await port.gm.press("Accept")).refused("does not have 9,000 Thrones")
    assert await port.row("Frigate") is None
    assert "Fees" in await port.ada.do("ledger")
    await port.gm.press("Refuse")
    assert (await ledger(port, "Varro"), (await port.state()).offers) == ({"Thrones": 8999}, {})


@pytest.mark.parametrize("on_the_map", [False, True])
async def test_a_ceasefires_terms_end_the_battle(port, on_the_map):
    await port.gm.do("gm edit fleet", fleet="Pack", at="Halcyon")
    await port.ada.do("battle", target="Pack", mode="tactical")
    if on_the_map:
        await port.ada.press("Fight")
    assert (await port.state()).is_mid_encounter
    await port.ada.do("offer", to="Maw", give="12 plate", relation="neutral")
    await port.gm.press("Accept")
    state = await port.state()
    assert not state.is_mid_encounter
    assert [each.ending for each in state.past_battles.values()] == [Ending.CEASEFIRE] * on_the_map
    assert not (await port.row("Maw")).hostile
    assert await aboard(port, "Pack 1") == {"Stolen plate": 12}


async def test_a_slip_is_named_and_changes_nothing(port):
    for options, reason in [
        ({}, "Say what is offered"),
        ({"get": "500 Thornes"}, "Did you mean Thrones?"),
        ({"get": "500 Crowns"}, "“500 Crowns” is no counter or cargo"),
        ({"get": "Home 1"}, "nor a ship of Haulers"),
        ({"give": "Home 1, Home 1"}, "each ship once"),
        ({"give": "13 plate"}, "does not have 13 Stolen plate"),
        ({"give": "1.5 Thrones"}, "whole number"),
        ({"give": "a frigate"}, "Only an NPC faction"),
        ({"refit": "Home 1"}, "refit and work together"),
        ({"refit": "Home 1", "work": "luck +1"}, "not “luck”"),
        ({"note": "Hello", "from": "Maw"}, "for a GM"),
    ]:
        assert (await port.ada.do("offer", to="Haulers", **options)).refused(reason)
    assert not (await port.state()).offers


async def test_rivals_keep_their_ledgers_and_their_deals_from_a_third(table):
    await table.begin(
        fleet("Home"), fleet("Wing", "Kestrel"), fleet("Dust", "Moth"), factions=RIVALS
    )
    cleo = table.join("cleo")
    await table.gm.do("gm seat", member=table.bram, fleet="Wing")
    await table.gm.do("gm seat", member=cleo, fleet="Dust")
    assert (await table.bram.do("ledger", faction="Varro")).refused("secret")
    assert not (await table.ada.do("ledger")).public
    offered = await table.ada.do("offer", to="Kestrel", give="777 Thrones")
    assert "Accept" not in offered.labels
    assert "777" not in await cleo.do("offer")
    assert labels((await table.bram.do("offer")).last) == ["Accept", "Refuse"]
    await table.bram.press("Accept")
    assert (await table.bram.do("undo")).refused("binds both sides")
    assert await ledger(table, "Kestrel") == {"Thrones": 777}
    await cleo.do("log")
    assert not any("777" in text_of(message) for message in cleo.sees())


async def test_several_offers_are_listed_and_survive_an_export(port):
    await port.ada.do("offer", to="Haulers", give="2 plate", get="a frigate", note="For the war")
    await port.ada.do("offer", to="Guild", refit="Home 1", work="Teleportarium")
    await port.gm.do("story ledger", faction="Varro", counter="Profit Factor", amount=40)
    before = await port.state()
    await port.gm.do("gm import", file=("c.yaml", await port.export()))
    await port.gm.press("Replace")
    after = await port.state()
    assert (after.offers, after.factions) == (before.offers, before.factions)
    await port.gm.do("offer")
    await port.gm.pick("1. Varro to Haulers")
    await port.gm.press("Accept")
    assert await port.row("Frigate")


async def test_an_offer_lapses_with_the_ship_that_it_names(port):
    await port.ada.do("offer", to="Haulers", refit="Home 1", work="hull +5")
    await port.gm.do("gm remove ship", ship="Home 1")
    assert not (await port.state()).offers


async def test_a_new_name_is_what_it_is_said_to_be(port):
    await port.ada.do("offer", to="Haulers", get="5 Crowns as a counter, 3 Throne rooms as cargo")
    await port.gm.press("Accept")
    assert (await ledger(port, "Varro"))["Crowns"] == 5
    assert (await aboard(port, "Home 1"))["Throne rooms"] == 3


class TestTradingAShip:
    async def ships(self, table, faction):
        state = await table.state()
        fleets = state.fleets_of((await table.row(faction)).id)
        return [ship.name for ship in state.ships_of(*fleets)]

    async def test_it_goes_with_its_cargo_but_without_its_people_or_its_price(self, port):
        await port.gm.do("gm add ship", fleet="Home", name="Skiff")
        await port.ada.do("character add", name="Ilse", ship="Home 1")
        offered = await port.ada.do("offer", to="Haulers", give="home 1", get="2 supplies")
        assert "Haulers gets Home 1, with its cargo" in offered
        await port.gm.do("gm import", file=("c.yaml", await port.export()))
        await port.gm.press("Replace")
        await port.gm.do("offer")
        await port.gm.press("Accept")
        assert await self.ships(port, "Haulers") == ["Traders 1", "Home 1"]
        assert await aboard(port, "Home 1") == {"Stolen plate": 12}
        assert await aboard(port, "Skiff") == {"supplies": 2}
        assert (await port.row("Skiff")).characters == ((await port.row("Ilse")).id,)

    async def test_two_only_ships_can_be_swapped(self, port):
        await port.ada.do("offer", to="Haulers", give="Home 1", get="Traders 1")
        await port.gm.press("Accept")
        assert await self.ships(port, "Varro") == ["Traders 1"]
        assert await self.ships(port, "Haulers") == ["Home 1"]
        assert "sets course" in await port.ada.do("travel", destination="Gate")

    async def test_it_must_still_be_the_sellers_and_at_the_meeting(self, port):
        await port.ada.do("offer", to="Haulers", get="Traders 1")
        await port.gm.do("gm edit ship", ship="Traders 1", fleet="Pack")
        await port.gm.do("offer")
        assert (await port.gm.press("Accept")).refused("Goods need contact")


async def test_no_captain_parts_with_a_ship_of_anothers(table):
    fleets = fleet("Home", at="Halcyon", ships=2), fleet("Guard", at="Halcyon")
    await table.begin(*fleets, fleet("Traders", "Haulers", "Halcyon"), factions=RICH)
    await table.gm.do("gm seat", member=table.bram, fleet="Guard")
    sale = await table.bram.do("offer", to="Haulers", give="Home 1", get="1 Thrones")
    assert sale.refused("Only the captain of its fleet can part with Home 1")
    await table.gm.do("offer", to="Varro", give="1 Thrones", get="Home 1", **{"from": "Haulers"})
    assert (await table.bram.press("Accept")).refused("Only the captain")
    await table.ada.press("Accept")
    assert (await table.row("Home 1")).id in (await table.row("Traders")).ships
