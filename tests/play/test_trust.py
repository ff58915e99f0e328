"""Permissions, secrets, undo and faults."""

import asyncio

import pytest

from rules.errors import Settled
from rules.service.actions.gm.edits.forces import AddShip
from rules.service.actions.player.travel import Travel
from rules.service.actions.player.weeks import Fly
from rules.service.caller import Caller
from tests.play.table import text_of
from tests.world import fleet

SAMPLES = {3: "x", 4: 1, 5: True}


def sample_options(command, table):
    def sample(option):
        if option.choices:
            return option.choices[0].value
        return {**SAMPLES, 6: table.bram, 11: ("c.yaml", b"name: x")}[option.type.value]

    return {option.display_name: sample(option) for option in command.parameters if option.required}


async def test_every_gm_command_refuses_a_player_and_changes_nothing(table):
    await table.begin(fleet("x"))
    before = await table.state()
    commands = [
        c for c in table.env.bot.tree.get_command("gm").walk_commands() if hasattr(c, "parameters")
    ]
    for command in commands:
        assert (
            await table.ada.do(command.qualified_name, **sample_options(command, table))
        ).refused("GM")
    assert (len(commands) > 40, await table.state()) == (True, before)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("travel", {"destination": "Pale", "fleet": "A"}),
        ("wait", {"weeks": 1, "fleet": "A"}),
        ("battle", {"target": "Foe", "fleet": "A"}),
        ("land", {"fleet": "A"}),
        ("jump", {"system": "Lantern", "fleet": "A"}),
        ("fleet split", {"ships": "A 1"}),
        ("fleet merge", {"other": "A"}),
        ("fleet transfer", {"ship": "A 1", "to": "B"}),
        ("fleet cargo", {"ship": "A 1", "item": "Gold", "to": "B 1"}),
        ("supplies", {"ship": "B 1", "source": "A 1"}),
    ],
)
async def test_anothers_fleet_is_refused(table, command, options):
    await table.begin(
        fleet("A", ships=[{"stores": 5}, {}]),
        fleet("B", ships=[{"stores": 1}]),
        fleet("Foe", "Maw"),
    )
    await table.gm.do("gm seat", member=table.bram, fleet="B")
    before = await table.state()
    assert (await table.bram.do(command, **options)).refused("You do not command A")
    assert await table.state() == before


async def test_anothers_button_is_refused(table):
    await table.begin(fleet("A"))
    await table.ada.do("travel", destination="Pale")
    assert (await table.bram.press("Fly on")).refused("Only a fleet's captain")
    assert (await table.state()).week == 0


async def test_a_hidden_fleet_is_nowhere_that_a_player_can_look(table, rng):
    ghost = fleet("Ghost", "Maw", "Gallows", ships=[{"name": "Wraith"}], course={"to": "Shroud"})
    await table.begin(fleet("A", ships=2), ghost)
    ada, gm = table.ada, table.gm
    rng.then(6)
    await gm.do("gm advance", weeks=1)
    await gm.do("gm course", fleet="Ghost", destination="Pale")
    await gm.do("travel", fleet="Ghost", destination="Halcyon")
    await gm.do("gm add ship", fleet="Ghost", name="Wraith II")
    await gm.do("gm undo")
    for command in ("status", "map", "log", "supplies"):
        await gm.do(command)
        await ada.do(command)
    assert not any(
        name in text_of(message) for message in ada.sees() for name in ("Ghost", "Wraith")
    )
    for command, option in [
        ("battle", "target"),
        ("fleet show", "fleet"),
        ("ship show", "ship"),
        ("gm reveal", "fleet"),
    ]:
        assert not {"Ghost", "Wraith"} & set(await ada.suggestions(command, option))
        hidden, unknown = [
            (await ada.do(command, **{option: name})).text for name in ("Ghost", "Ghast")
        ]
        assert hidden.replace("Ghost", "Ghast") == unknown
    assert "splits" in await ada.do("fleet split", ships="A 2", name="Ghost")


async def test_a_reveal_does_not_rewrite_the_log_and_hide_ends_it(table):
    await table.begin(fleet("A"), fleet("Ghost", "Maw", "Gallows"))
    await table.gm.do("gm course", fleet="Ghost", destination="Pale")
    assert (
        "Ghost is sighted at Gallows" in (await table.gm.do("gm reveal", fleet="Ghost")).public_text
    )
    assert (
        "Pale"
        not in (await table.ada.do("log")).text
        + (await table.ada.do("fleet show", fleet="Ghost")).text
    )
    await table.gm.do("gm hide", fleet="Ghost")
    assert "Ghost" not in await table.ada.do("status")


class TestUndo:
    async def test_a_player_takes_back_their_own_slip(self, table):
        await table.begin(fleet("A"))
        await table.ada.do("travel", destination="Pale")
        assert (await table.bram.do("undo")).refused("not yours")
        assert "Undone: A sets course for Pale" in (await table.ada.do("undo")).public_text
        assert (await table.row("A")).course == ()

    async def test_a_player_cannot_take_back_a_look(self, table):
        await table.begin(fleet("A", at="Halcyon"), fleet("Lurker", "Maw", "Pale"))
        await table.ada.do("travel", destination="Pale")
        assert (await table.ada.do("undo")).refused("revealed something")

    async def test_a_gm_goes_back_several_steps_and_forward_again_but_stays_gm(self, table):
        await table.begin(fleet("A"))
        for _ in range(3):
            await table.ada.do("wait", weeks=1)
        await table.gm.do("campaign gm", member=table.bram)
        await table.gm.do("gm undo", steps=2)
        await table.gm.press("Confirm")
        await table.bram.do("gm undo")
        weeks = [(await table.state()).week]
        for command in ("gm redo", "gm redo", "gm undo"):
            await table.bram.do(command)
            weeks.append((await table.state()).week)
        assert weeks == [0, 1, 3, 2]
        await table.ada.do("wait", weeks=1)
        assert (await table.gm.do("gm redo")).refused("nothing to redo")

    async def test_an_undone_decisions_id_is_not_used_again(self, table):
        await table.begin(fleet("A"), fleet("B", "Maw"))
        stale = (await table.ada.do("battle", target="B")).last
        await table.ada.do("undo")
        await table.ada.do("battle", target="B")
        assert (await table.ada.press("Fight", stale)).refused("settled")


class TestAtOnce:
    """SimCord takes one input at a time, so these go straight to the service."""

    def caller(self, table):
        return Caller(user=table.gm.id, guild=table.guild.id, channel=table.channel.id)

    async def test_no_update_is_lost(self, table):
        await table.begin(fleet("A"))
        referee, caller = table.env.bot.dispatcher.referee, self.caller(table)
        await asyncio.gather(
            *(referee.act(caller, AddShip(fleet="A", name=f"S{n}")) for n in range(20))
        )
        assert len((await table.row("A")).ships) == 21

    async def test_two_presses_act_once(self, table, rng):
        await table.begin(fleet("A"))
        referee, caller = table.env.bot.dispatcher.referee, self.caller(table)
        await referee.act(caller, Travel(destination="Pale"))
        rng.then(4)
        presses = (referee.act(caller, Fly(week=0, weeks=1)) for _ in range(2))
        _, second = await asyncio.gather(*presses, return_exceptions=True)
        assert (type(second), (await table.state()).week) == (Settled, 1)


async def test_an_unexpected_error_is_logged_apologised_for_and_changes_nothing(table, rng):
    await table.begin(fleet("A"))
    before, table.expected_faults = await table.state(), 1
    rng.then(4)  # The second week finds the dice empty, and raises.
    assert (await table.ada.do("travel", destination="Pale", weeks=2)).refused(
        "Nothing was changed"
    )
    assert await table.state() == before
    assert "week 0" in await table.ada.do("status")


async def test_a_result_that_could_not_be_posted_goes_out_after_a_restart(table):
    await table.begin(fleet("A"))
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert (await table.gm.do("gm advance", weeks=2)).public == []
    await table.restart()
    await table.let_pass(60)
    assert sum("2 weeks pass" in text_of(message) for message in table.ada.sees()) == 1
