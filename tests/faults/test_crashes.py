from benchmarks.loopback.crashing import play_through_crashes


async def test_killing_the_bot_in_mid_play_loses_nothing(tmp_path):
    audit = await play_through_crashes(tmp_path, kills=3)
    assert audit.answered > 0
    assert audit.public_results >= audit.answered
    assert audit.harm == 0, audit
