"""Undo and redo: writing a journal entry's previous values back, as a new entry."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from propcache.api import cached_property

from rules.campaign.redaction import redact
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY, Viewer, everyone
from rules.errors import NotAllowed, Refusal
from rules.events.base import Event
from rules.events.campaign.changes import IncidentHappened, OfferAnswered
from rules.events.campaign.contact import Sighting
from rules.events.stories.story import Story
from rules.events.undo import Redone, Undone
from rules.model.base import recast, value
from rules.model.campaign import Campaign
from rules.service.actions.base import JournalAction
from rules.service.caller import Caller
from rules.service.confirming import NeedsConfirmation
from rules.service.erasure import unseat_the_erased
from rules.store import changes
from rules.store.records import Entry, Saved
from rules.store.store import Store

MAX_STEPS = 100
_MOST_LISTED = 5
_REVEALING = (Sighting, IncidentHappened)
_ASK_THE_GM = "Ask the GM to use /gm undo."


@dataclass
class _Step:
    """An action on the undo stack, with the campaign on each side of it."""

    entry: Entry
    previous: changes.Previous
    before: Campaign
    after: Campaign

    @property
    def title(self) -> str:
        return Story(_worth_telling(self.entry.events)).title if self.entry.events else "An action"

    @property
    def is_for_everyone(self) -> bool:
        """Whether any other action may rest on it: it moved time, or took away from the world."""
        before, after = self.before, self.after
        return (
            before.week != after.week
            or before.systems != after.systems
            or bool(before.places.keys() - after.places.keys())
            or bool(before.factions.keys() - after.factions.keys())
        )

    @property
    def rows(self) -> set[int]:
        """The ids of what it changed. The header's is 0."""
        return {change.id for change in changes.in_game(self.before, self.after)}

    @cached_property
    def front(self) -> set[int]:
        """The ships of every fleet and encounter that it changed, or told of."""
        told = {subject.id for event in self.entry.events for subject in event.subjects}
        keys, ships = self.rows | told, set[int]()
        for state in (self.before, self.after):
            ships |= keys & state.ships.keys()
            ships.update(*(state.fleets[key].ships for key in keys & state.fleets.keys()))
            ships.update(*(state.ships_in(e) for k, e in state.encounters.items() if k in keys))
        return ships


async def _newest_steps(store: Store, saved: Saved, most: int) -> AsyncIterator[_Step]:
    after, top = saved.state, saved.state.bookkeeping.undo
    for _ in range(min(most, MAX_STEPS)):
        if top is None:
            return
        entry, previous = await store.reversal(saved.id, top)
        changes.write_back(before := after.copy(), previous)
        yield _Step(entry, previous, before, after)
        after, top = before, entry.undo


@value
class UndoSteps(JournalAction):
    """The GM's undo. `sure_of` is the newest step as it was when they were asked to confirm."""

    steps: int = 1
    sure_of: int | None = None

    async def apply(self, store: Store, saved: Saved, tx: Transaction, viewer: Viewer) -> None:
        steps = [step async for step in _newest_steps(store, saved, self.steps)]
        if not steps:
            raise Refusal("There is nothing to undo.")
        if self.sure_of != (top := steps[0].entry.version):
            warning = await _unreached(store, saved, viewer)
            if any(step.entry.member != viewer.member for step in steps):
                warning = warning or _other_fronts(saved.state, steps)
            if warning or self.sure_of:
                raise NeedsConfirmation(
                    "Take this back?" if len(steps) == 1 else f"Take back {len(steps)} actions?",
                    warning or "Play has moved on since you were asked.",
                    *(f"• {step.title}" for step in steps[:_MOST_LISTED]),
                    *["…and the ones before"] * (len(steps) > _MOST_LISTED),
                    then=UndoSteps(steps=self.steps, sure_of=top),
                )
        for step in steps:
            tx.state = step.before
            _retell(tx, step.entry.events)
        tx.events = [replace(event, week=tx.state.week) for event in tx.events]
        tx.dice.tweaks = tx.state.header.tweaks
        tx.update_bookkeeping(undo=steps[-1].entry.undo, redo=saved.state.bookkeeping.version + 1)


async def _unreached(store: Store, saved: Saved, viewer: Viewer) -> str | None:
    """A warning if the GM's own newest action is one that undo passes over."""
    bookkeeping = saved.state.bookkeeping
    since = min(bookkeeping.version - (bookkeeping.undo or 0), MAX_STEPS)
    for entry in await store.entries(saved.id, up_to=bookkeeping.version, limit=since):
        if any(isinstance(event, Undone | Redone) for event in entry.events):
            break
        if entry.member == viewer.member and any(event.is_logged for event in entry.events):
            return f"Undo cannot reach “{Story(entry.events).title}”. It would take back:"
    return None


def _other_fronts(state: Campaign, steps: Sequence[_Step]) -> str | None:
    """A warning if the steps are not all part of the one thing that is going on."""
    fronts: list[tuple[int | None, set[int]]] = []  # Each under its encounter, or else its player.
    for step in steps:
        named = (event.encounter for event in step.entry.events if event.encounter)
        owner = next(named, step.entry.member)
        if owner not in state.bookkeeping.gms and not step.is_for_everyone and step.front:
            fronts.append((owner, step.front))
    if fronts:
        fronts += [(key, {*state.ships_in(each)}) for key, each in state.encounters.items()]
    if any(a != b and one.isdisjoint(other) for (a, one), (b, other) in combinations(fronts, 2)):
        return "Play is going on in more than one place. This would take back:"
    return None


class UndoOwn(JournalAction):
    """A player's newest action, though others have acted since, if theirs do not rest on it."""

    def authorize(self, caller: Caller, viewer: Viewer) -> None:
        return

    async def apply(self, store: Store, saved: Saved, tx: Transaction, viewer: Viewer) -> None:
        if viewer.is_gm:
            await UndoSteps().apply(store, saved, tx, viewer)
            return
        own, later = await _own_step(store, saved, viewer)
        if own.entry.rolled:
            raise NotAllowed(f"That action rolled dice. {_ASK_THE_GM}")
        rows, front = own.rows, own.front
        if later and (
            own.is_for_everyone
            or any(step.is_for_everyone or rows & step.rows or front & step.front for step in later)
        ):
            raise NotAllowed(f"Play has moved on from your last action. {_ASK_THE_GM}")
        changes.write_back(tx.state, own.previous)
        seen_now, seen_then = (redact(s, viewer).ships.keys() for s in (saved.state, tx.state))
        if seen_now - seen_then or any(isinstance(e, _REVEALING) for e in own.entry.events):
            raise NotAllowed(f"That action revealed something. {_ASK_THE_GM}")
        if any(isinstance(e, OfferAnswered) and e.is_accepted for e in own.entry.events):
            raise NotAllowed(f"An accepted offer binds both sides. {_ASK_THE_GM}")
        tx.dice.tweaks = tx.state.header.tweaks
        if own.entry.version == saved.state.bookkeeping.undo:
            _retell(tx, own.entry.events)
            tx.update_bookkeeping(undo=own.entry.undo, redo=saved.state.bookkeeping.version + 1)
        else:  # The others' steps stay on the stack, and this goes on top of them.
            _retell(tx, own.entry.events, out_of_turn=own.entry.version)
            unseat_the_erased(tx)


async def _own_step(store: Store, saved: Saved, viewer: Viewer) -> tuple[_Step, list[_Step]]:
    """The viewer's newest step that still stands, and those that came after it."""
    later: list[_Step] = []
    taken_back: set[int] = set()
    async for step in _newest_steps(store, saved, MAX_STEPS):
        undone = {e.out_of_turn for e in step.entry.events if isinstance(e, Undone)}
        taken_back.update(filter(None, undone))
        if undone or step.entry.version in taken_back:
            continue
        if viewer.member is not None and step.entry.member == viewer.member:
            return step, later
        later.append(step)
        if step.is_for_everyone:
            break
    if not later:
        raise Refusal("There is nothing to undo.")
    raise NotAllowed(f"The newest actions are not yours. {_ASK_THE_GM}")


class Redo(JournalAction):
    async def apply(self, store: Store, saved: Saved, tx: Transaction, viewer: Viewer) -> None:
        top = saved.state.bookkeeping.redo
        if top is None:
            raise Refusal("There is nothing to redo.")
        entry, previous = await store.reversal(saved.id, top)
        changes.write_back(tx.state, previous)
        tx.dice.tweaks = tx.state.header.tweaks
        tx.update_bookkeeping(undo=entry.undo, redo=entry.redo)
        tx.events += [
            recast(event, Redone, week=tx.state.week)
            for event in entry.events
            if isinstance(event, Undone)
        ]


def _worth_telling(events: Sequence[Event]) -> Sequence[Event]:
    return [event for event in events if event.is_logged] or events


def _retell(tx: Transaction, events: Sequence[Event], out_of_turn: int | None = None) -> None:
    """Tell everyone who saw the action, each in words that they have already seen."""
    events = _worth_telling(events)
    # Where its encounter is played, and with that one's buttons.
    tx.encounter = next((e.encounter for e in events if e.encounter in tx.state.encounters), None)
    players = tx.state.player_factions
    if public := [event for event in events if event.public]:
        told = {Story(public, players).title: everyone(tx.state)}
    else:
        told = {Story(events, players).title: GM_ONLY}
        for faction in tx.state.player_factions:
            if seen := [event for event in events if faction in event.seen_by]:
                text = Story(seen, {faction}).title
                told[text] = told.get(text, GM_ONLY) | {faction}
    for text, audience in told.items():
        tx.tell(audience, Undone(title=text, out_of_turn=out_of_turn))
