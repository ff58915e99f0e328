"""Copying every row from one database to another, of either kind."""

from sqlalchemy import func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from rules.store.database import Database
from rules.store.errors import UnusableDatabase
from rules.store.tables import campaigns, metadata

_BATCH = 500


async def transfer(source: Database, target: Database) -> int:
    """Fill an empty database from one snapshot, all or nothing. Give the number of campaigns."""
    async with source.snapshot() as reader, target.writing() as writer:
        for table in metadata.sorted_tables:
            if (await writer.execute(select(table).limit(1))).first():
                raise UnusableDatabase(
                    "A bot has used the database already: point DATABASE_URL at an empty one."
                )
        for table in metadata.sorted_tables:
            async with reader.stream(select(table)) as rows:
                async for batch in rows.mappings().partitions(_BATCH):
                    await writer.execute(insert(table), [dict(row) for row in batch])
        await _carry_last_id(source, reader, target, writer)
        return (await writer.execute(select(func.count()).select_from(campaigns))).scalar_one()


async def _carry_last_id(
    source: Database, reader: AsyncConnection, target: Database, writer: AsyncConnection
) -> None:
    """Buttons carry a campaign's id, so a deleted one's must not be issued again."""
    last = await reader.scalar(
        text("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'")
        if source.is_sqlite
        else text("SELECT last_value FROM campaigns_id_seq WHERE is_called")
    )
    if not last:
        return
    if target.is_sqlite:
        await writer.execute(text("DELETE FROM sqlite_sequence WHERE name = 'campaigns'"))
        carry = text("INSERT INTO sqlite_sequence VALUES ('campaigns', :last)")
    else:
        carry = text("SELECT setval('campaigns_id_seq', :last)")
    await writer.execute(carry, {"last": last})
