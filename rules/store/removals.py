"""Which of this shard's guilds have removed the bot, and since when."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select

from rules.store.database.tables import campaigns, removals
from rules.store.store import Store


async def guilds_with_campaigns(store: Store) -> set[int]:
    query = select(campaigns.c.guild).where(store.shard.serves(campaigns.c.guild)).distinct()
    return {row.guild for row in await store.read(query)}


async def noticed(store: Store) -> dict[int, float]:
    rows = await store.read(select(removals).where(store.shard.serves(removals.c.guild)))
    return {row.guild: row.noticed_at for row in rows}


async def record(store: Store, guilds: Collection[int], now: float) -> None:
    if guilds:
        rows = [{"guild": guild, "noticed_at": now} for guild in guilds]
        await store.write(store.upsert(removals, "noticed_at"), rows)


async def clear(store: Store, guilds: Collection[int]) -> None:
    if guilds:
        drop = delete(removals).where(removals.c.guild == bindparam("guild"))
        await store.write(drop, [{"guild": guild} for guild in guilds])
