"""Undo and redo: writing a journal entry's previous values back, as a new entry."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.picture import picture
from rules.campaign.sight import GM_ONLY, Viewer, everyone
from rules.campaign.turn import Turn
from rules.errors import NotAllowed, Refusal
from rules.model.campaign import Campaign
from rules.model.events import Event, Rank, headline
from rules.store import changes
from rules.store.records import Entry, Saved
from rules.store.store import Store

MAX_STEPS = 100
_UNDONE, _REDONE = "Undone: ", "Redone: "


async def undo(store: Store, saved: Saved, turn: Turn, viewer: Viewer, steps: int) -> None:
    top = saved.state.desk.undo
    for step in range(min(steps, MAX_STEPS)):
        if top is None or (found := await store.reversal(saved.id, top)) is None:
            if step:
                break
            raise Refusal(
                "There is nothing to undo." if top is None else "That is too old to undo."
            )
        entry, previous = found
        await asyncio.to_thread(changes.write_back, turn.state, previous)
        if not viewer.is_gm:
            _require_harmless(entry, viewer, saved.state, turn.state)
        _retell(turn, entry.events)
        top = entry.undo
    turn.dice.tweaks = turn.state.header.tweaks
    turn.note(undo=top, redo=saved.state.desk.version + 1)


async def redo(store: Store, saved: Saved, turn: Turn) -> None:
    top = saved.state.desk.redo
    if top is None or (found := await store.reversal(saved.id, top)) is None:
        raise Refusal("There is nothing to redo.")
    entry, previous = found
    await asyncio.to_thread(changes.write_back, turn.state, previous)
    turn.dice.tweaks = turn.state.header.tweaks
    turn.note(undo=entry.undo, redo=entry.redo)
    turn.events += [
        replace(event, text=_REDONE + event.text.removeprefix(_UNDONE), week=turn.state.week)
        for event in entry.events
        if event.kind == "undo"
    ]


def _require_harmless(entry: Entry, viewer: Viewer, now: Campaign, then: Campaign) -> None:
    if viewer.member is None or entry.member != viewer.member:
        raise NotAllowed("The newest action is not yours. Ask the GM to use /gm undo.")
    if entry.rolled:
        raise NotAllowed("That action rolled dice. Ask the GM to use /gm undo.")
    seen_now, seen_then = (picture(state, viewer).ships.keys() for state in (now, then))
    has_met = any(event.kind in ("contact", "chance") for event in entry.events)
    if has_met or seen_now - seen_then:
        raise NotAllowed("That action revealed something. Ask the GM to use /gm undo.")


def _retell(turn: Turn, events: Sequence[Event]) -> None:
    """Tell everyone who saw the action, each in words that they have already seen."""
    events = [event for event in events if event.kind != "waiting"] or events
    if public := [event for event in events if event.public]:
        told = {headline(public).text: everyone(turn.state)}
    else:
        told = {headline(events).text: GM_ONLY}
        for faction in turn.state.player_factions:
            if seen := [event for event in events if faction in event.seen_by]:
                text = headline(seen).text
                told[text] = told.get(text, GM_ONLY) | {faction}
    for text, audience in told.items():
        turn.tell(audience, "undo", _UNDONE + text, rank=Rank.HEADLINE)
