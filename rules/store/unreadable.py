"""What can still be done for a campaign that does not load: naming it, and erasing people."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel, ValidationError
from sqlalchemy import delete, select

from rules.store.database.tables import members, state
from rules.store.database.transactions import Database


class Remains(NamedTuple):
    name: str
    gms: frozenset[int]  # Discord ids, like the roles.
    gm_roles: frozenset[int]


class _Known(BaseModel):
    """Keys of the header and the bookkeeping that every format has."""

    name: str = ""
    gms: frozenset[int] = frozenset()
    gm_roles: frozenset[int] = frozenset()


async def remains(database: Database, campaign: int) -> Remains:
    found = _Known()
    for row in await database.read(select(state.c.data).filter_by(campaign=campaign, id=0)):
        with suppress(ValidationError):
            found = found.model_copy(
                update=_Known.model_validate_json(row.data).model_dump(exclude_unset=True)
            )
    people = await database.read(select(members).filter_by(campaign=campaign))
    gms = frozenset(row.user_id for row in people if row.member in found.gms)
    return Remains(found.name or f"Campaign {campaign}", gms, found.gm_roles)


async def erase(database: Database, campaign: int, user: int) -> None:
    """Uploads that wait for a press go too, since a file may hold the id."""
    await database.write(delete(state).filter_by(campaign=campaign, kind="drafts"))
    await database.write(delete(members).filter_by(campaign=campaign, user_id=user))
