import os

import pytest

from rules.errors import Refusal
from rules.files.text import decode
from rules.service.workers import in_worker


async def test_work_is_done_in_another_process_and_refusals_come_back():
    assert await in_worker(os.getpid) != os.getpid()
    with pytest.raises(Refusal, match="UTF-8"):
        await in_worker(decode, b"\0\0\0")


async def test_a_worker_that_dies_is_replaced():
    with pytest.raises(Refusal, match="nothing was changed"):
        await in_worker(os._exit, 1)
    assert await in_worker(abs, -1) == 1
