"""Discord's division of servers among a bot's processes."""

from typing import NamedTuple

from sqlalchemy import ColumnElement

_TIMESTAMP_SHIFT = 22  # Discord deals servers out by the time in their ids.


class Shard(NamedTuple):
    id: int
    of: int

    def serves(self, guild: ColumnElement[int]) -> ColumnElement[bool]:
        return guild // (1 << _TIMESTAMP_SHIFT) % self.of == self.id


UNSHARDED = Shard(0, of=1)
