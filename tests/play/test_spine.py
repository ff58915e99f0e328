from tests.play.table import DAY, text_of


async def test_start_travel_contact_battle_undo_restart_and_reminder(table, rng):
    gm, ada = table.gm, table.ada
    assert (
        "The Reach begins"
        in (await gm.do("campaign start", name="The Reach", example=True)).public_text
    )
    await ada.do("fleet claim", fleet="varro")
    await gm.press("Approve")

    course = await ada.do("travel", destination="the bones")
    # Navigate +1 on a d6 passes on 3 or more, so 2 Plasma Weeks take 3 on average.
    assert "2 Plasma Weeks to go, at 66.7% a week" in course
    assert "Expected in 3.0 weeks" in course
    assert course.last.attachments[0].filename.endswith(".png")

    rng.then(3, 1, 2, 1, 6, 1)  # Each week the flotilla rolls, and then the hidden barge.
    contact = await ada.press("Fly on")
    assert contact.title == "Carrion Pack attacks Varro Flotilla at The Bones"
    assert "Varro Flotilla flies 3 weeks 🎲 3✓ 2✗ 6✓" in contact
    assert "Tithe Barge" not in contact
    assert "The Tomb is discovered" in contact
    assert "Lamp Watch" not in contact

    await table.restart()
    assert "Navigate: rolled 2, +1 skill = 3, fail" in await ada.details()
    rng.then(1, 1, 3, 4, 4, 3)  # Command, Navigate and the score die, attacker first.
    rng.then(1, 3, 1, 6)  # Three fates, and the years to repair the salvage.
    battle = await ada.press("Fight")
    assert battle.title == "Overwhelming victory for Varro Flotilla"
    working = await ada.details()
    assert "rolled 3, +3 ships, +1 battle ratings, +1 boarders, +2 passed = 10" in working
    assert "rolled 3, +3 ships, -1 battle ratings, -2 failed = 3" in working
    assert (await table.row("Gutter Saint")).condition == "destroyed"

    assert (await ada.do("undo")).refused("rolled dice")
    undone = await gm.do("gm undo")
    assert "Undone: Overwhelming victory" in undone.public_text
    assert "Fight" in undone.labels
    assert (await table.row("Gutter Saint")).condition == "ready"

    await table.restart()
    [reminder] = await table.let_pass(7 * DAY)
    assert "Varro Flotilla: 49 weeks of stores" in text_of(reminder)
    assert "nearest port Halcyon, 3 Plasma Weeks away" in await table.ada.details()
    assert "Play is waiting for Fight or Evade" in text_of(reminder)
    assert not reminder.content
