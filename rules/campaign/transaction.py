"""One action's working copy of a campaign, with its dice and the events so far."""

import random
from typing import Any, TypeVar

from rules.campaign.visibility import TABLE, Audience, audience_of
from rules.dice import Dice
from rules.errors import Refusal
from rules.events.base import Event, Note, Rank
from rules.model.base import replaced
from rules.model.campaign import LIMITS, TABLES, Campaign, Row
from rules.model.flags import Flag, TimedFlag
from rules.model.rolls import Roll

R = TypeVar("R", bound=Row)


class Transaction:
    """Rules change state through this. The campaign that it starts from is never touched."""

    def __init__(self, state: Campaign, rng: random.Random) -> None:
        self.before, self.state = state, state.copy()
        self.dice = Dice(rng, state.header.tweaks)
        self.events: list[Event] = []
        self.imported_log: list[Event] = []  # Saved ahead of the events, and posted nowhere.
        self.encounter: int | None = None  # What the events being told are part of.

    def finish(self) -> Campaign:
        if self.dice.tweaks != self.state.header.tweaks:
            self.update_header(tweaks=self.dice.tweaks)
        return self.state

    def new_id(self) -> int:
        issued = self.state.bookkeeping.next_id
        self.update_bookkeeping(next_id=issued + 1)
        return issued

    def enrol(self, user_id: int) -> int:
        """The member number of a Discord user. All else refers to people by that number."""
        if (member := self.state.member_of(user_id)) is None:
            self.state.members[member := self.new_id()] = user_id
        return member

    def has_room_for(self, kind: type) -> bool:
        """What time brings about must ask first, since a refusal would stop the clock."""
        return kind not in LIMITS or len(getattr(self.state, TABLES[kind])) < LIMITS[kind]

    def add(self, row: R) -> R:
        if not self.has_room_for(kind := type(row)):
            raise Refusal(f"A campaign holds at most {LIMITS[kind]:,} {TABLES[kind]}.")
        return self.put(row)

    def put(self, row: R) -> R:
        """Replace a row with a newer version of itself."""
        self._table(row)[row.id] = row
        return row

    def update(self, row: R, /, **changes: Any) -> R:
        """Change the newest version of a row, so that a stale `row` loses no earlier change."""
        table = self._table(row)
        table[row.id] = replaced(table[row.id], **changes)
        return table[row.id]

    def remove(self, row: Row) -> None:
        del self._table(row)[row.id]

    def update_header(self, **changes: Any) -> None:
        self.state.header = replaced(self.state.header, **changes)

    def update_bookkeeping(self, **changes: Any) -> None:
        self.state.bookkeeping = replaced(self.state.bookkeeping, **changes)

    def flag(
        self,
        kind: Flag,
        ships: frozenset[int],
        others: frozenset[int] = frozenset(),
        *,
        extra_weeks: int = 0,
    ) -> None:
        flag = TimedFlag(kind=kind, until=self.state.week + extra_weeks, ships=ships, others=others)
        self.update_header(marks=(*self.state.header.marks, flag))

    def unflag(self, ships: frozenset[int], *kinds: Flag) -> None:
        flags = (
            replaced(f, ships=f.ships - ships, others=f.others - ships) if f.kind in kinds else f
            for f in self.state.header.marks
        )
        self.update_header(marks=tuple(flag for flag in flags if flag.ships))

    def tell(self, audience: Audience, event: Event) -> None:
        """Record an event. Its audience is fixed now, so a later reveal rewrites no log."""
        self.events.append(
            replaced(
                event,
                seen_by=audience - {TABLE},
                public=TABLE in audience_of(self.state, audience),
                week=self.state.week,
                encounter=self.encounter,
            )
        )

    def note(
        self,
        audience: Audience,
        text: str,
        *rolls: Roll,
        rank: Rank = Rank.DETAIL,
        members: tuple[int, ...] = (),
        pings: bool = False,
    ) -> None:
        note = Note(text=text, rolls=rolls, rank=rank, members=members, pings=pings)
        self.tell(audience, note)

    def _table(self, row: R) -> dict[int, R]:
        table: dict[int, R] = getattr(self.state, TABLES[type(row)])
        return table
