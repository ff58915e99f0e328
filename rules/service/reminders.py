"""The weekly supply reminder."""

from datetime import datetime, timedelta

from rules.campaign import logistics
from rules.campaign.repairs import in_dock
from rules.campaign.sight import THE_TABLE, everyone, has_rivals, insiders
from rules.campaign.turn import Turn
from rules.model.events import Rank
from rules.model.forces import Fleet
from rules.service.view import View

REMINDER = "reminder"
PAUSE_WEEKS = 8
# A change of clocks can bring the eighth reminder an hour short of eight weeks.
_PAUSE_AFTER = timedelta(weeks=PAUSE_WEEKS, hours=-2)
_LATE_AFTER = timedelta(hours=1)


def remind(due: datetime, turn: Turn, now: datetime) -> None:
    state = turn.state
    table = everyone(state)
    if now - state.desk.played_at >= _PAUSE_AFTER:
        turn.note(reminder_due=None)
        turn.tell(table, REMINDER, "Supply reminders are paused", rank=Rank.OUTCOME)
        turn.tell(table, REMINDER, f"Nobody has played for {PAUSE_WEEKS} weeks. Play resumes them")
        return
    outlooks = [
        (f, logistics.outlook(state, f)) for f in state.fleets.values() if not state.is_npc(f)
    ]
    short = [fleet for fleet, outlook in outlooks if outlook.short]
    verdict = "" if has_rivals(state) else ": running short" if short else ": all is well"
    turn.tell(table, REMINDER, f"Weekly supplies{verdict}", rank=Rank.OUTCOME)
    if now - due > _LATE_AFTER:
        turn.tell(table, REMINDER, "This reminder is late, because the bot was offline")
    for fleet, outlook in outlooks:
        _report(turn, fleet, outlook)
    _report_rebuilding(turn)
    if wait := View(0, state, THE_TABLE).wait:
        turn.tell(table, REMINDER, f"Play is waiting for {wait.what}")
    if captains := tuple(dict.fromkeys(member for fleet in short for member in fleet.captains)):
        turn.tell(table, REMINDER, "Look to your stores", members=captains, pings=True)
    turn.note(
        reminder_due=state.header.reminders.schedule.next_after(now),
        reminded_stores=tuple(entry for _, outlook in outlooks for entry in outlook.stores.items()),
    )


def _report(turn: Turn, fleet: Fleet, outlook: logistics.Outlook) -> None:
    state = turn.state
    crew, before = insiders(state, fleet.faction), dict(state.desk.reminded_stores)
    turn.tell(crew, REMINDER, f"{fleet.name}: {outlook.port}", rank=Rank.HEADLINE)
    for ship in state.ships_of(fleet):
        now = outlook.stores.get(ship.id)
        change = "" if now is None or ship.id not in before else _change(now - before[ship.id])
        turn.tell(crew, REMINDER, logistics.ship_line(state, fleet, ship, outlook, change))


def _report_rebuilding(turn: Turn) -> None:
    """Wrecks left in a spacedock are in no fleet, but their repairs are under way too."""
    state = turn.state
    for wreck in state.wrecks.values():
        ship = state.ships[wreck.id]
        if in_dock(state, wreck) and (status := logistics.repair_status(state, ship, wreck)):
            turn.tell(insiders(state, wreck.faction), REMINDER, f"{ship.name}: {status}")


def _change(weeks: int) -> str:
    return f" ({weeks:+})" if weeks else " (no change)"
