from tests.encounters import standoff_in
from tests.play.table import raw_text
from tests.world import FACTIONS, fleet

EVEN = (6, 1)
DRAW = (*EVEN, 3, *EVEN, 3)


async def test_the_odds_come_before_anyone_commits_and_it_can_be_called_off(table):
    await table.begin(fleet("A", ships=2), fleet("B", "Maw", ships=4))
    offered = await table.ada.do("battle", target="b")
    assert "Overwhelming 32.3%" in await table.ada.details()
    assert offered.labels[:4] == ["Fight", "Fight on the map", "Call off", "Evade"]
    assert "A: fight or call it off?" in offered
    assert "Evade breaks contact, but you fight if it fails" in offered
    assert (await table.ada.do("wait", weeks=1)).refused("open battle")
    await table.ada.press("Call off")
    assert not (await table.state()).is_mid_encounter


async def test_a_captain_under_attack_can_ask_for_the_battle_and_choose_its_mode(table):
    await table.begin(fleet("A"), fleet("B", "Maw", stance="attack"))
    await table.ada.do("wait", weeks=1)
    assert (await table.ada.do("battle", target="B")).labels[0] == "Fight"
    assert "tactical" in await table.ada.do("battle", target="B", mode="tactical", silent=True)
    assert standoff_in(await table.state()).silent == {(await table.row("A 1")).id}


async def test_evading(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw"))
    await table.ada.do("battle", target="B")
    rng.then(5)
    evaded = await table.ada.press("Evade")
    assert (evaded.title, "🎲 5✓" in evaded) == ("A slips away", True)
    assert "rolled 5, -1 hostile fleet = 4, pass" in await table.ada.details()


async def test_a_neutral_is_attacked_only_after_a_warning(table, rng):
    await table.begin(fleet("A"), fleet("B", "Haulers"))
    assert "Haulers is not hostile" in await table.ada.do("battle", target="B")
    rng.then(*DRAW)
    assert "Varro and Haulers are now hostile" in await table.ada.press("Fight")


async def test_only_the_gm_can_open_a_second_battle_in_a_week(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw"))
    await table.ada.do("battle", target="B")
    rng.then(*DRAW)
    await table.ada.press("Fight")
    assert (await table.ada.do("battle", target="B")).refused("fought this week")
    assert "Fight" in (await table.gm.do("battle", target="B", fleet="A")).labels


async def test_a_pincer_is_advised_formed_in_one_press_and_regrouped(table, rng):
    await table.begin(fleet("A", ships=2, command=2, navigate=2), fleet("B", "Maw", ships=2))
    assert "a pincer wins" in await table.ada.do("battle", target="B")
    await table.ada.press("Split for a pincer")
    assert "A wing 1" in await table.ada.details()
    rng.then(*EVEN, *DRAW)
    assert (await table.ada.press("Fight")).title == "Draw"
    assert len((await table.row("A")).ships) == 2


async def test_a_wing_that_outlives_its_fleet_takes_over_its_name(table, rng):
    await table.begin(fleet("A", ships=2, command=2, navigate=2), fleet("B", "Maw", ships=2))
    await table.ada.do("battle", target="B")
    await table.ada.press("Split for a pincer")
    rng.then(*EVEN, *EVEN, 3, *EVEN, 4, 1, 6)  # One apart; the ship left in A is destroyed.
    await table.ada.press("Fight")
    assert (await table.row("A")).ships == ((await table.row("A 1")).id,)


async def test_a_pincer_that_would_not_help_is_not_offered(table):
    await table.begin(fleet("A", ships=2, command=-2, navigate=-2), fleet("B", "Maw", ships=2))
    offered = await table.ada.do("battle", target="B")
    assert "A pincer would not help" in await table.ada.details()
    assert "Split for a pincer" not in offered.labels


async def test_a_player_ally_joins(table, rng):
    factions = [*FACTIONS, {"name": "Kin", "player": True, "allied": ["Varro"]}]
    await table.begin(fleet("A"), fleet("K", "Kin"), fleet("B", "Maw", ships=2), factions=factions)
    await table.gm.do("gm seat", member=table.bram, fleet="K")
    await table.ada.do("battle", target="B")
    assert (await table.ada.press("Join")).refused("captains of that faction")
    assert "Varro and Kin: fight or call it off?" in await table.bram.press("Join")
    rng.then(*EVEN, *DRAW)
    assert (await table.ada.press("Fight")).title == "Draw"


async def test_a_player_defender_is_pinged_and_answers_for_themselves(table, rng):
    factions = [*FACTIONS, {"name": "Rival", "player": True, "hostile": ["Varro"]}]
    await table.begin(fleet("A"), fleet("R", "Rival"), factions=factions)
    await table.gm.do("gm seat", member=table.bram, fleet="R")
    await table.ada.do("battle", target="R")
    assert (await table.bram.press("Fight")).refused("captains of that side")
    assert (await table.ada.press("Fight")).pinged == [table.bram.id]
    rng.then(*DRAW)
    assert (await table.bram.press("Fight")).title == "Draw"


async def test_the_gm_can_state_a_result_and_add_a_secret_modifier(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw"))
    await table.gm.do("gm roll", roll="Command", fleet="A", result=6)
    hidden = await table.gm.do(
        "gm roll", roll="Battle score", fleet="B", modifier=-2, reason="traitor", secret=True
    )
    await table.ada.do("battle", target="B")
    rng.then(1, 3, *EVEN, 5)
    fought = await table.ada.press("Fight")
    assert (hidden.public, fought.title) == ([], "Draw")
    working = await table.ada.details(fought.last)
    assert "Command: 6 stated by the GM, pass" in working
    assert "Battle score: hidden by the GM\n" in working
    await table.ada.do("log")
    assert "traitor" not in fought.text + working + await table.ada.details()
    assert "-2 traitor = 4" in await table.gm.details(fought.last)


async def test_100_ships_a_side_are_reported_whole(table, rng):
    hulls = [{"name": f"A ship with a really rather long name, number {n:03}"} for n in range(100)]
    await table.begin(fleet("A", ships=100), fleet("B", "Maw", ships=hulls))
    await table.ada.do("battle", target="B")
    rng.then(*EVEN, 6, *EVEN, 1, *[1] * 100)
    fought = await table.ada.press("Fight")
    report = await table.ada.details()
    assert "and 98 more are destroyed" in fought
    assert (len(fought.messages), fought.title) == (1, "Overwhelming victory for A")
    assert all(f"{hull['name']} is destroyed**\n↳ Fate: rolled 1" in report for hull in hulls)


async def test_awkward_names_show_as_typed_and_ping_nobody(table, rng):
    names = [
        "Widow’s Tithe",
        "Звезда",
        "{for}",
        "**x**",
        "@everyone",
        "[a](https://b.c)",
        "<@1>",
        "1. # `x`",
    ]
    await table.begin(
        fleet("@everyone", ships=[{"name": name} for name in names]), fleet("**x**", "Maw")
    )
    offered = await table.ada.do("battle", target="**x**", fleet="@everyone")
    details = await table.ada.details()
    assert all(name in details for name in names)
    assert "\\*\\*x\\*\\*" in raw_text(offered.last)
    assert not any(mark in raw_text(offered.last) for mark in ("[a](", " <@1>", "https://", "`x`"))
    assert not any(message.mention_everyone or message.mentions for message in table.ada.sees())
    assert (await table.ada.do("ship show", ship="widow's")).title == "Widow’s Tithe"


async def test_the_gm_cannot_set_up_a_roll_that_never_comes(table):
    await table.begin(fleet("A"))
    assert (await table.gm.do("gm roll", roll="Navgate", result=6)).refused("Navigate")
    for name in ("nav", "lock on", "Attack, torpedoes"):
        await table.gm.do("gm roll", roll=name, result=6)
    waiting = [each.purpose for each in (await table.state()).header.tweaks]
    assert waiting == ["Navigate", "lock on", "Attack, torpedoes"]
