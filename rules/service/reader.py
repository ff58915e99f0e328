"""All that a screen may read besides its view."""

from collections.abc import AsyncGenerator

from rules.events.base import Event
from rules.files.attachments import Attachment
from rules.model.drafts import Draft
from rules.service.actions.permissions import own_draft
from rules.service.journal import battle_log, history
from rules.service.journal.recollection import Logged
from rules.service.referee import Referee
from rules.service.view import View


class Reader:
    """It is made for one viewer, and gives out only what they may see."""

    def __init__(self, referee: Referee, view: View) -> None:
        self._referee, self._view = referee, view

    async def as_of(self, version: int) -> View | None:
        return await history.as_of(self._referee, self._view, version)

    @property
    def table(self) -> "Reader":
        return Reader(self._referee, self._view.table)

    def log(self, up_to: int | None) -> AsyncGenerator[Logged, None]:
        return history.log(self._referee, self._view, up_to)

    async def recall(self, week: int | None) -> list[Event]:
        return await history.recall(self._referee, self._view, week)

    async def report(self, version: int) -> list[Event]:
        return await history.report(self._referee, self._view, version)

    async def battle_actions(self, battle: int, since_round: int) -> list[list[Event]]:
        return await battle_log.actions_since(self._referee, self._view, battle, since_round)

    async def chronicle(self, filename: str) -> Attachment:
        return await history.chronicle(self._referee, self._view, filename)

    async def draft(self, key: int) -> Draft:
        """One of the viewer's own uploads. No player's view has any, since it may be posted."""
        saved = await self._referee.sessions.peek(self._view.campaign)
        return own_draft(saved.state, self._view.viewer, key)
