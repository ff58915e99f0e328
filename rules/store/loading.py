"""A whole campaign: fetched in one transaction, and read from its JSON afterwards."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Integer, Row, Select, bindparam, select

from rules.store import changes
from rules.store.database.tables import (
    IS_UNPOSTED,
    PACKED_ENTRY,
    campaigns,
    journal,
    links,
    members,
    reports,
    state,
)
from rules.store.errors import Unreadable
from rules.store.records import Home, Post, Report, Saved, SavedLink, StoredEntry
from rules.store.upgrades import FORMAT

log = logging.getLogger(__name__)

Found = Sequence[Row[*tuple[Any, ...]]]

_DAMAGED = (
    "This campaign's saved data is damaged. The host can restore a backup, "
    "or a GM can free the channel with /campaign delete."
)
_ID = bindparam("id", type_=Integer)
_QUERIES: dict[str, Select[*tuple[Any, ...]]] = {
    "home": select(campaigns).where(campaigns.c.id == _ID),
    "rows": select(state.c.kind, state.c.id, state.c.data).where(state.c.campaign == _ID),
    # A commit leaves every row in its own format, so the newest one's is that of them all.
    "newest": select(journal.c.format)
    .where(journal.c.campaign == _ID)
    .order_by(journal.c.version.desc())
    .limit(1),
    "people": select(members.c.member, members.c.user_id).where(members.c.campaign == _ID),
    "unposted": select(journal.c.post, journal.c.post_channel, PACKED_ENTRY, journal.c.format)
    .where(journal.c.campaign == _ID, IS_UNPOSTED)
    .order_by(journal.c.post),
    "unreported": select(reports.c.faction, PACKED_ENTRY, journal.c.format)
    .join(journal, (journal.c.campaign == _ID) & (journal.c.version == reports.c.version))
    .where(reports.c.campaign == _ID)
    .order_by(reports.c.version),
    "linked": select(links).where(links.c.campaign == _ID),
}


def home_from(row: Row[*tuple[Any, ...]]) -> Home:
    return Home(guild=row.guild, channel=row.channel, ended=row.ended, wake_at=row.wake_at)


@dataclass(frozen=True)
class Fetched:
    home: Found
    rows: Found
    newest: Found
    people: Found
    unposted: Found
    unreported: Found
    linked: Found

    def read(self) -> Saved:
        try:
            return self._saved()
        except Unreadable:
            raise
        except Exception as error:  # Damaged JSON can fail an upgrade step in any way.
            log.exception("Campaign %d cannot be read", self.home[0].id)
            raise Unreadable(_DAMAGED) from error

    def _saved(self) -> Saved:
        [home], [(stored_in,)] = self.home, self.newest
        rows = [(kind, key, data) for kind, key, data in self.rows]
        return Saved(
            id=home.id,
            home=home_from(home),
            state=changes.assemble(rows, stored_in, {p.member: p.user_id for p in self.people}),
            posts=[
                Post(number=number, channel=channel, entry=StoredEntry(*entry).read())
                for number, channel, *entry in self.unposted
            ],
            size=changes.size(rows),
            is_upgraded=stored_in != FORMAT,
            reports=[
                Report(faction=faction, entry=StoredEntry(*entry).read())
                for faction, *entry in self.unreported
            ],
            links={
                row.key: SavedLink(channel=row.channel, message=row.message, detail=row.detail)
                for row in self.linked
            },
        )


def fetch(campaign: int, connection: Connection) -> Fetched | None:
    found = {name: connection.execute(q, {"id": campaign}).all() for name, q in _QUERIES.items()}
    return Fetched(**found) if found["home"] else None
