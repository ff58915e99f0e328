"""Copying every row from one database to another, of either kind."""

from sqlalchemy import Connection, func, insert, select, text

from rules.store.database.tables import campaigns, metadata
from rules.store.errors import UnusableDatabase

_BATCH = 500


def transfer(source: Connection, target: Connection) -> int:
    """Fill an empty database, and give the number of campaigns."""
    for table in metadata.sorted_tables:
        if target.execute(select(table).limit(1)).first():
            raise UnusableDatabase(
                "A bot has used the database already: point DATABASE_URL at an empty one."
            )
    for table in metadata.sorted_tables:
        with source.execute(select(table).execution_options(yield_per=_BATCH)) as rows:
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
    _carry_last_id(source, target)
    return target.execute(select(func.count()).select_from(campaigns)).scalar_one()


def _carry_last_id(source: Connection, target: Connection) -> None:
    """Buttons carry a campaign's id, so a deleted one's must not be issued again."""
    last = source.scalar(
        text("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'")
        if source.dialect.name == "sqlite"
        else text("SELECT last_value FROM campaigns_id_seq WHERE is_called")
    )
    if not last:
        return
    if target.dialect.name == "sqlite":
        target.execute(text("DELETE FROM sqlite_sequence WHERE name = 'campaigns'"))
        carry = text("INSERT INTO sqlite_sequence VALUES ('campaigns', :last)")
    else:
        carry = text("SELECT setval('campaigns_id_seq', :last)")
    target.execute(carry, {"last": last})
