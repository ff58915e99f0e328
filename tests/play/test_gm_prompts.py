"""What the rules leave to the GM reaches them privately, and one form settles it."""

import pytest
import yaml

from tests.play.forms import blanks, submit
from tests.play.table import labels, text_of
from tests.scripted import Loaded
from tests.world import fleet

ARMSMEN = {"name": "Armsmen", "kind": "troops", "amount": 1000}
GARRISON = [{"name": "Cultists", "kind": "troops", "amount": 400, "faction": "Maw"}]
MISS, CLEAN = 1, 1


@pytest.fixture
def rng():
    return Loaded(0)


def direct_messages(person):
    return person.actor.user.dm_channel.history()


async def prompts(table):
    return [(each.matter, each.name) for each in (await table.state()).gm_prompts.values()]


async def descend(table, rng, *manifest, person=None, **order):
    transport = fleet("Flotilla", at="Gallows", ships=[{"manifest": list(manifest)}])
    await table.begin(transport, gallows={"munitions": 0, "ground": GARRISON})
    person = person or table.ada
    await person.do("land", **order)
    rng.then(MISS, CLEAN)
    return await person.press("Descend")


async def decide(table, *answers):
    await table.gm.do("story prompts")
    return await submit(table.gm, await table.gm.press("Decide"), *answers)


async def test_a_conquest_is_one_form_answered_from_a_direct_message(table, rng):
    landed = await descend(table, rng, ARMSMEN)
    assert not landed.private
    assert "prompt" not in " ".join((await table.ada.do("status")).labels)
    assert (await table.ada.do("story prompts")).refused("Only a GM")
    [asked] = direct_messages(table.gm)
    assert asked.embeds[0].title == "Who holds Gallows?"

    await table.restart()
    away = table.gm.actor.user
    form = await away.click(asked, label="Decide")
    assert form.modal["components"][0]["component"]["value"].splitlines() == [
        "Cultists of Maw (400): 0",
        "Armsmen of Varro (1,000): 0",
    ]
    losses = "Cultists of Maw (400): all\nArmsmen of Varro (1,000): 25%"
    await away.submit_modal(form, {"0": losses, "1": "varro", "2": "", "3": "The gibbets burn."})

    told = text_of(table.ada.sees()[-1])
    assert table.ada.sees()[-1].embeds[0].title == "Varro takes Gallows from Maw"
    assert "Varro loses 250 Armsmen" in told
    assert "The gibbets burn." in told
    assert told.count("takes Gallows") == 1
    gallows, varro = await table.row("Gallows"), await table.row("Varro")
    assert gallows.faction == varro.id
    assert [(item.name, item.amount) for _, item in gallows.ground] == [("Armsmen", 750)]
    assert await prompts(table) == []
    assert "Varro takes Gallows from Maw" in await table.ada.do("recap")

    await table.gm.do("gm undo")
    assert (await table.row("Gallows")).faction != varro.id
    assert await prompts(table) == [("ground war", "Gallows")]


async def test_a_gm_who_acts_is_prompted_on_the_spot_and_only_once(table, rng):
    answer = await descend(table, rng, person=table.gm, operation="bombard")
    assert labels(answer.private[-1]) == ["Decide", "Dismiss"]
    assert not direct_messages(table.gm)
    status = await table.gm.do("status")
    assert "1 prompt" in status.labels
    assert "Decide" not in status.labels

    assert not (await table.gm.press("Dismiss")).public
    assert await prompts(table) == []
    assert (await table.gm.press("Decide")).refused("is settled")


async def test_a_gm_who_takes_no_direct_messages_is_told_at_their_next_command(table, rng):
    table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await descend(table, rng, operation="bombard")
    assert "passes" in await table.ada.do("wait", weeks=1)
    assert "Decide" in (await table.gm.do("map")).labels


async def test_a_strike_can_silence_the_defences(table, rng):
    await descend(table, rng, {"name": "Sappers", "kind": "retinue"})
    assert await prompts(table) == [("strike", "Gallows")]
    told = await decide(table, "", "", "Disabled", "")
    assert told.public[0].embeds[0].title == "The defences of Gallows are silenced"
    assert (await table.row("Gallows")).defences_disabled


async def test_a_bad_answer_changes_nothing_and_is_kept_for_another_try(table, rng):
    await descend(table, rng, ARMSMEN)
    before = await table.state()
    for answers, cause in (
        (("Cultists: 401", "Varro", "", "Hurrah"), "there are 400"),
        (("lots", "Varro", "", "Hurrah"), "cannot read “lots”"),
        (("", "Vorro", "", "Hurrah"), "Did you mean Varro?"),
        (("100 Cultists", "Varro", "maybe", "Hurrah"), "working or disabled"),
    ):
        assert (await decide(table, *answers)).refused(cause)
    assert await table.state() == before
    assert blanks(await table.gm.press("Decide"))[-1] == "Hurrah"


async def test_an_export_keeps_a_prompt_and_an_import_raises_none(table, rng):
    await descend(table, rng, ARMSMEN)
    with_prompt = await table.export()
    assert len(yaml.safe_load(with_prompt)["gm_prompts"]) == 1
    await table.gm.do("story prompts")
    await table.gm.press("Dismiss")
    without = await table.export()
    for file, expected in ((with_prompt, [("ground war", "Gallows")]), (without, [])):
        await table.gm.do("gm import", file=("c.yaml", file))
        await table.gm.press("Replace")
        assert await prompts(table) == expected


async def test_the_form_can_be_opened_with_no_prompt(table):
    await table.begin(fleet("Flotilla"))
    form = await table.gm.do("story outcome", place="Halcyon")
    told = await submit(table.gm, form, "", "Maw", "", "")
    assert told.title == "Maw takes Halcyon from Varro"
    assert table.ada.id in told.pinged


async def test_casualties_are_listed_together_and_each_sets_a_state(table, rng):
    people = [{"name": name, "aboard": "Flotilla 1"} for name in ("Oda", "Lady Varro")]
    await table.begin(
        fleet("Flotilla", at="Pale", ships=[{"manifest": [ARMSMEN]}]), characters=people
    )
    await table.ada.do("land", load="everything")
    rng.then(6, 2, 5)
    await table.ada.press("Descend")
    [asked] = direct_messages(table.gm)
    assert labels(asked) == ["Lady Varro", "Oda"]

    await table.gm.do("story prompts")
    assert (await submit(table.gm, await table.gm.press("Oda"), "poorly", "")).refused("wounded 6")
    told = await submit(table.gm, await table.gm.press("Oda"), "Wounded for 6 weeks", "She limps.")
    assert "She limps" in told.public_text
    oda = next(c for c in (await table.state()).characters.values() if c.name == "Oda")
    assert (oda.state, oda.until) == ("wounded", 6)
    assert await prompts(table) == [("casualty", "Lady Varro")]
    await table.gm.do("gm undo")
    await table.gm.do("story prompts")
    await table.gm.pick("All of them")
    assert await prompts(table) == []


@pytest.mark.parametrize(("ships", "owner"), [(2, ""), (1, ""), (2, "Maw")])
async def test_mutineers_return_to_their_captain_or_go_over(table, ships, owner):
    await table.begin(fleet("Flotilla", ships=ships), fleet("Pack", "Maw"))
    await table.gm.do("battle", fleet="Pack", target="Flotilla", mode="tactical")
    await table.gm.press("Fight")
    await table.ada.press("Fight")
    await table.gm.do("gm edit sheet", ship="Flotilla 1", morale=0)
    await table.gm.do("gm battle end")
    assert await prompts(table) == [("mutiny", "Flotilla 1")]

    assert (await decide(table, "", owner, "0", "")).refused("Morale is from 1")
    assert (await decide(table, "", owner, "40", "")).public
    state, ship = await table.state(), await table.row("Flotilla 1")
    holder = state.fleet_of(ship.id)
    assert ship.sheet.morale == 40
    assert state.factions[holder.faction].name == (owner or "Varro")
    assert (holder.name == "Flotilla") == bool(holder.captains) == (not owner)


async def test_no_prompt_lapses_however_many_wait(table, rng):
    old = [
        {"id": 1000 + n, "matter": "retinue casualty", "about": 0, "name": f"R{n}", "cause": "Fell"}
        for n in range(250)
    ]
    await table.begin(fleet("Flotilla", at="Gallows"), gallows={"munitions": 0}, gm_prompts=old)
    await table.ada.do("land", operation="bombard")
    rng.then(MISS, CLEAN)
    await table.ada.press("Descend")
    assert len(await prompts(table)) == 251


async def test_a_gm_by_role_is_prompted_for_as_long_as_they_have_it(table, rng):
    role = table.guild.create_role("referees")
    cy = table.join("cy", roles=[role])
    await table.begin(fleet("Flotilla", at="Gallows"), gallows={"munitions": 0})
    await table.gm.do("campaign gm", role=role)
    await cy.do("gm add faction", name="Pilgrims")

    async def bombard():
        await table.ada.do("land", operation="bombard")
        rng.then(MISS, CLEAN)
        await table.ada.press("Descend")

    await bombard()
    [asked] = direct_messages(cy)
    assert not direct_messages(table.ada)
    assert (await cy.actor.user.click(asked, label="Decide")).modal

    table.env.backend.remove_member_role(table.guild.id, cy.id, role.id)
    assert not (await cy.actor.user.click(asked, label="Decide")).modal
    await table.gm.do("gm advance", weeks=1)
    await bombard()
    assert sum("Decide" in labels(each) for each in direct_messages(cy)) == 1
    assert len(direct_messages(table.gm)) == 2
