"""Keeping one person's flood from slowing everybody else."""

import asyncio
from dataclasses import dataclass

from rules.errors import Refusal

# The two together stay well short of the time that an answer may take.
MOST_AT_ONCE = 8
SPACING = 0.15
# An input is still in flight after its answer, while its posts go out.
UNSPACED = 2


@dataclass(slots=True)
class _Usage:
    in_flight: int = 0
    next_at: float = 0.0


class UserThrottle:
    """It limits what is in flight, so whoever waits for each answer never meets it."""

    def __init__(self) -> None:
        self._usage: dict[int, _Usage] = {}

    async def admit(self, user: int) -> None:
        """Wait for the user's turn. The input is in flight until the current task ends."""
        usage = self._usage.setdefault(user, _Usage())
        if usage.in_flight >= MOST_AT_ONCE:
            raise Refusal(
                f"I am still working on your last {MOST_AT_ONCE} requests, "
                "so nothing was done about this one. Try again in a moment."
            )
        if task := asyncio.current_task():
            usage.in_flight += 1
            task.add_done_callback(lambda _: self._leave(user))
        now = asyncio.get_running_loop().time()
        turn = max(now, usage.next_at) if usage.in_flight > UNSPACED else now
        usage.next_at = max(usage.next_at, turn + SPACING)
        if turn > now:
            await asyncio.sleep(turn - now)

    def _leave(self, user: int) -> None:
        usage = self._usage[user]
        usage.in_flight -= 1
        if not usage.in_flight:
            del self._usage[user]
