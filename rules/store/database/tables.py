"""The database's tables. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
    type_coerce,
)

from rules.store.database.compression import CompressedJson

metadata = MetaData()


def _campaign_key() -> Column[int]:
    return Column("campaign", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild", BigInteger, nullable=False, index=True),
    Column("channel", BigInteger, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("wake_at", Double),  # Unix time of its next reminder or deadline.
    Index(
        "one_campaign_a_channel",
        "channel",
        unique=True,
        sqlite_where=text("NOT ended"),
        postgresql_where=text("NOT ended"),
    ),
    # Buttons carry the id, so a deleted campaign's must never be issued again.
    sqlite_autoincrement=True,
)

# Each faction, system, place, fleet and ship as JSON. One table lets one statement save an action.
state = Table(
    "state",
    metadata,
    _campaign_key(),
    Column("kind", Text, primary_key=True),
    Column("id", Integer, primary_key=True),
    Column("data", Text, nullable=False),
)

# The only place that holds a person's Discord id.
members = Table(
    "members",
    metadata,
    _campaign_key(),
    Column("member", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
)

# The key is also the guard against a second writer.
journal = Table(
    "journal",
    metadata,
    _campaign_key(),
    Column("version", Integer, primary_key=True),
    Column("format", Integer, nullable=False),
    Column("entry", CompressedJson, nullable=False),
    Column("previous", CompressedJson, nullable=False),
    # The outbox: the number of the entry's public post, until that is delivered. A table of its
    # own would cost each action another statement, which is a fifth of its time.
    Column("post", Integer),
    Column("post_channel", BigInteger),  # Null is the campaign's own.
    Index(
        "outbox",
        "campaign",
        "post",
        sqlite_where=text("post IS NOT NULL"),
        postgresql_where=text("post IS NOT NULL"),
    ),
)

PACKED_ENTRY = type_coerce(journal.c.entry, Text).label("entry")  # To be unpacked in a thread.
IS_UNPOSTED = journal.c.post.is_not(None)

# The outbox of each faction's private channel: the journal entries that have yet to reach it.
reports = Table(
    "reports",
    metadata,
    _campaign_key(),
    Column("faction", Integer, primary_key=True),
    Column("version", Integer, primary_key=True),
)

# The factions' channels, the encounters' threads and the live messages. They are no part of the
# game, so neither undo nor an export touches them.
links = Table(
    "links",
    metadata,
    _campaign_key(),
    Column("key", Text, primary_key=True),
    Column("channel", BigInteger, nullable=False),
    Column("message", BigInteger),
    Column("detail", Text, nullable=False),
)

# Servers that have removed the bot, each with the Unix time at which that was noticed.
removals = Table(
    "removals",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("noticed_at", Double, nullable=False),
)

# Facts about the whole installation, such as its Discord application.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
