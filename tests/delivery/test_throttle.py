import asyncio

from bot.interactions.throttle import UNSPACED, UserThrottle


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
