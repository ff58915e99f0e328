import asyncio

from bot.interactions.throttle import SPACING, UNSPACED, UserThrottle


async def test_a_few_inputs_at_once_do_not_wait_but_more_do(monkeypatch):
    monkeypatch.setattr("bot.interactions.throttle.SPACING", 3600)
    throttle, admitted = UserThrottle(), []

    async def send(number):
        await throttle.admit(1)
        admitted.append(number)
        await asyncio.Event().wait()

    inputs = [asyncio.create_task(send(number)) for number in range(UNSPACED + 1)]
    await asyncio.sleep(0)
    assert admitted == [*range(UNSPACED)]
    for each in inputs:
        each.cancel()


async def test_quick_inputs_beside_a_slow_one_run_up_no_wait(monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def note(seconds):
        waits.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", note)
    throttle = UserThrottle()
    await throttle.admit(1)  # In flight until the test ends.
    for _ in range(100):
        await asyncio.create_task(throttle.admit(1))
    await sleep(0)  # The last of them leaves.
    for _ in range(UNSPACED):
        await throttle.admit(1)
    assert 0 < max(waits) <= SPACING
