"""Taking the names of erased people's characters out of a campaign's rows and journal.

The first release named a character after its player unless they gave a name, and did not record
which it was. So every such name goes, and the station's title takes its place. This works on
plain JSON, to serve each stored format and to leave each row in its own.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Row,
    Text,
    select,
    tuple_,
    type_coerce,
    update,
)

from rules.model.characters import NAMELESS, TITLES
from rules.model.forces import Station
from rules.store.database.tables import campaigns, journal, members, state
from rules.store.database.transactions import Database

# Changes an object of JSON in place, and says whether it did.
Edit = Callable[[dict[str, Any]], bool]

_BATCH = 50
_ROWS = (journal.c.previous, state.c.data)
_LISTED = r"(?:, | and )"
# Where a sentence can name a character. The same word elsewhere may well be a ship or a place.
_SENTENCES = (
    r"(^|: )({})(?= (?:takes|leaves) the \w+ station)",
    r"([+-]\d+ )({})(?=[,;)]| =)",
    rf"(^|: |{_LISTED})({{}})(?=(?:{_LISTED}.+)? of .+ must dodge)",
    rf"( waits for |{_LISTED})({{}})(?=(?:{_LISTED}.+)?\. End the turn again)",
    r"(^|: )({})(?= is (?:fit|wounded|captured|dead|added|removed|changed)|: )",
    r"(^|: )({})(?= moves from |, a character| comes through unharmed)",
    rf"(no change: |Dismissed: (?:.+{_LISTED})?)({{}})(?=$|{_LISTED})",
    r"( takes aboard | loses | has \d+ of )({})(?=$| on )",
)
# An undo keeps the title of what it took back, which may be any sentence at all.
_WORDED = {"text": _SENTENCES, "title": (r"(^|\W)({})(?!\w)",), "cause": (r"(^)({})(?=, of )",)}


async def from_the_first_release(database: Database, guild: int | None) -> set[int]:
    """The campaigns in which it may have erased someone and left their name."""
    query = select(campaigns.c.id).join(journal).filter_by(version=1, format=1)
    if guild is not None:
        query = query.where(campaigns.c.guild == guild)
    return {row.id for row in await database.read(query)}


async def clear_names(database: Database, campaign: int, user: int) -> None:
    """Clear this person's characters' names, and those of anyone erased before."""
    others = select(members.c.member).filter_by(campaign=campaign).where(members.c.user_id != user)
    staying = {row.member for row in await database.read(others)}
    titles: dict[str, str] = {}

    def note(found: dict[str, Any]) -> bool:
        if title := _title_for(found, staying):
            titles[found["name"]] = title
        return False

    for column in _ROWS:
        await _edit_all(database, campaign, column, note)
    if titles:
        # The rows go last, so that after a crash they still say which names to look for.
        for column in (journal.c.entry, *_ROWS):
            await _edit_all(database, campaign, column, partial(_rename, titles, staying))


def _title_for(found: dict[str, Any], staying: Collection[int]) -> str | None:
    """What to call this instead, if it is a character or an officer whose name has to go."""
    if not found.keys() >= {"station", "member", "name"} or found["member"] in (None, *staying):
        return None
    title = Station(found["station"]).holder if found["station"] else NAMELESS
    return None if found["name"] in TITLES else title


def _names_a_character(found: dict[str, Any]) -> bool:
    """A line of a load, a GM's prompt, or a character or officer that does not say their player."""
    is_unplayed = {"station", "attack"} <= found.keys() and not found.get("member")
    return is_unplayed or found.get("kind") == "character" or found.get("matter") == "casualty"


def _rename(titles: dict[str, str], staying: Collection[int], found: dict[str, Any]) -> bool:
    before = found.copy()
    if title := _title_for(found, staying):
        found["name"] = title
    elif _names_a_character(found):
        found["name"] = titles.get(found["name"], found["name"])
    if isinstance(subject := found.get("character"), list):
        found["character"] = [subject[0], titles.get(subject[1], subject[1]), *subject[2:]]
    if "person" in found:
        found["person"] = titles.get(found["person"], found["person"])
    if "modifiers" in found:
        found["modifiers"] = [
            [amount, titles.get(reason, reason), *rest]
            for amount, reason, *rest in found["modifiers"]
        ]
    for key, sentences in _WORDED.items():
        if isinstance(found.get(key), str) and any(name in found[key] for name in titles):
            names = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
            for sentence in sentences:
                pattern = sentence.format(names)
                found[key] = re.sub(pattern, lambda said: said[1] + titles[said[2]], found[key])
    return found != before


def _as_stored(column: Column[str]) -> ColumnElement[str]:
    return type_coerce(column, Text)


async def _edit_all(database: Database, campaign: int, column: Column[str], edit: Edit) -> None:
    """A batch at a time, so that other campaigns get their turns to write."""
    async for rows in _batches(database, campaign, column):
        if edited := await asyncio.to_thread(_edited, rows, edit):
            await database.transaction(partial(_put_edited, column, edited))


def _put_edited(
    column: Column[str], edited: list[tuple[Row[*tuple[Any, ...]], str]], connection: Connection
) -> None:
    key = tuple_(*column.table.primary_key)
    for row, new in edited:
        # Another process may have written the row since.
        same = update(column.table).where(key == tuple_(*row[2:]), _as_stored(column) == row[1])
        connection.execute(same.values({column: new}))


async def _batches(
    database: Database, campaign: int, column: Column[str]
) -> AsyncIterator[Sequence[Row[Any]]]:
    """Each row's JSON, then its text as stored, then its key."""
    key = tuple(column.table.primary_key)
    first = (
        select(column, _as_stored(column).label("stored"), *key)
        .filter_by(campaign=campaign)
        .order_by(*key)
        .limit(_BATCH)
    )
    query = first
    while rows := await database.read(query):
        yield rows
        query = first.where(tuple_(*key) > tuple_(*rows[-1][2:]))


def _edited(rows: Sequence[Row[Any]], edit: Edit) -> list[tuple[Row[*tuple[Any, ...]], str]]:
    changes: list[bool] = []

    def visit(found: dict[str, Any]) -> dict[str, Any]:
        changes.append(edit(found))
        return found

    edited = []
    for row in rows:
        changes.clear()
        with suppress(ValueError):  # One damaged row must not keep the others from being cleared.
            tree = json.loads(row[0], object_hook=visit)
            if any(changes):
                edited.append((row, json.dumps(tree, ensure_ascii=False, separators=(",", ":"))))
    return edited
