"""The weekly supply reminder."""

from collections import defaultdict
from datetime import datetime, timedelta

from rules.campaign.logistics import supplies
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import THE_TABLE, Audience, everyone, has_rivals, insiders
from rules.events.base import Aside, Rank, Subject
from rules.events.timers import Reminded, StoresShort, SupplyVerdict
from rules.model.forces import Fleet
from rules.service.view import View
from rules.wording import count, some

PAUSE_WEEKS = 8
# A change of clocks can bring the eighth reminder an hour short of eight weeks.
_PAUSE_AFTER = timedelta(weeks=PAUSE_WEEKS, hours=-2)
_LATE_AFTER = timedelta(hours=1)


def remind(due: datetime, tx: Transaction, now: datetime) -> None:
    state = tx.state
    table = everyone(state)
    if now - state.bookkeeping.played_at >= _PAUSE_AFTER:
        tx.update_bookkeeping(reminder_due=None)
        tx.tell(table, Reminded(verdict=SupplyVerdict.PAUSED))
        tx.tell(
            table,
            Aside(
                text=f"Nobody has played for {PAUSE_WEEKS} weeks. Play resumes them", rank=Rank.NEWS
            ),
        )
        return
    outlooks = supplies.neediest_first(
        state, (fleet for fleet in state.fleets.values() if not state.is_npc(fleet))
    )
    short = [fleet for fleet, outlook in outlooks if outlook.short]
    verdict = SupplyVerdict.SHORT if short else SupplyVerdict.WELL
    tx.tell(table, Reminded(verdict=SupplyVerdict.WITHHELD if has_rivals(state) else verdict))
    if now - due > _LATE_AFTER:
        tx.tell(
            table, Aside(text="This reminder is late, because the bot was offline", rank=Rank.NEWS)
        )
    before = dict(state.bookkeeping.reminded_stores)
    for fleet, outlook in outlooks:
        _report(tx, fleet, outlook, before)
    for what in dict.fromkeys(wait.what for wait in View(0, state, THE_TABLE).waits):
        tx.tell(table, Aside(text=f"Play is waiting for {what}", rank=Rank.NEWS))
    _warn(tx, short)
    tx.update_bookkeeping(
        reminder_due=state.header.reminders.schedule.next_after(now),
        reminded_stores=tuple(entry for _, outlook in outlooks for entry in outlook.stores.items()),
    )


def _warn(tx: Transaction, short: list[Fleet]) -> None:
    """Ping captains only where their stores are known, or a rival would learn who is short."""
    by_audience: dict[Audience, list[Fleet]] = defaultdict(list)
    for fleet in short:
        by_audience[insiders(tx.state, fleet.faction)].append(fleet)
    for audience, fleets in by_audience.items():
        if captains := tuple(dict.fromkeys(member for f in fleets for member in f.captains)):
            tx.tell(
                audience, StoresShort(fleets=Subject.each(fleets), members=captains, pings=True)
            )


def _report(
    tx: Transaction, fleet: Fleet, outlook: supplies.Outlook, before: dict[int, int]
) -> None:
    """How the neediest ship stands. The card's Details has the rest."""
    state = tx.state
    crew = insiders(state, fleet.faction)
    if not outlook.stores:
        tx.tell(crew, Aside(text=f"{fleet.name}: stores not tracked"))
        return
    ship, *others = sorted(outlook.stores, key=outlook.stores.__getitem__)
    weeks = outlook.stores[ship]
    stores = f"{count(weeks, 'week')} of stores"
    if not outlook.short:
        change = weeks - before.get(ship, weeks)
        trend = f", {'up' if change > 0 else 'down'} {abs(change)}" if change else ""
        tx.tell(crew, Aside(text=f"✅ {fleet.name}: {stores}{trend}"))
        return
    lack = count(outlook.enough - weeks, "week")
    tx.tell(crew, Aside(text=f"⚠ {fleet.name} is {lack} short", rank=Rank.HEADLINE))
    plight = f"has {stores}, and needs {outlook.enough}" if weeks else "is starving"
    if also := [state.ships[each].name for each in others if each in outlook.short]:
        plight += f". Also short: {some(also, 1)}"
    tx.tell(crew, Aside(text=f"{state.ships[ship].name} {plight}", rank=Rank.NEWS))
