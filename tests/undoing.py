"""The GM's undo, for tests that are not about its question."""

from rules.service.confirming import NeedsConfirmation
from rules.service.journal.undoing import UndoSteps


async def undo_surely(referee, caller, steps=1):
    try:
        return await referee.act(caller, UndoSteps(steps=steps))
    except NeedsConfirmation as asked:
        return await referee.act(caller, asked.then)
