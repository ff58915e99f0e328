from tests.world import fleet


async def chronicles(person):
    files = (await person.do("log", chronicle=True)).last.attachments
    return {file.filename: (await file.read()).decode() for file in files}


async def test_the_chronicle_is_markdown_with_no_secrets_and_no_live_markup(table, rng):
    await table.begin(fleet("[Us](http://x) <b>*", at="Halcyon"), fleet("Pack", "Maw", "Shroud"))
    await table.gm.do("gm edit fleet", fleet="Pack", notes="They have the relic")
    await table.ada.do("travel", destination="Gate")
    rng.then(6, 1)
    await table.ada.press("Fly 1 week")

    [text] = (await chronicles(table.ada)).values()
    assert text.startswith("# Test\n\n## Week 0\n\n- **Test begins**\n")
    assert "## Week 1" in text
    assert "  - *Navigate: rolled 6" in text
    assert r"\[Us\](http\://x) \<b\>\*" in text
    assert "Pack" not in text

    for_gm = await chronicles(table.gm)
    assert for_gm["chronicle.md"] == text
    assert "They have the relic" in for_gm["chronicle-with-secrets.md"]
