"""Loading a campaign file."""

import asyncio
import random
from collections.abc import Sized
from dataclasses import replace

from rules.campaign.sight import GM_ONLY, everyone
from rules.campaign.turn import Turn
from rules.errors import Settled
from rules.files.campaign import reading, syntax
from rules.files.campaign.schema import CampaignFile
from rules.files.text import decode
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.events import Rank
from rules.model.play import Draft
from rules.service.actions.base import Action, Order, Request
from rules.service.view import View
from rules.wording import count, listed

PREVIEW = "preview"


def contents(state: Campaign) -> str:
    tables: dict[str, Sized] = {
        "faction": state.factions,
        "system": state.systems,
        "place": state.places,
        "fleet": state.fleets,
        "ship": state.ships,
    }
    return (
        listed(count(len(table), noun) for noun, table in tables.items())
        + f", at week {state.week}"
    )


def keep_draft(request: Request, filename: str, text: str) -> Draft:
    turn = request.turn
    for old in [draft for draft in request.state.drafts.values() if draft.member == request.member]:
        turn.remove(old)
    return turn.add(Draft(id=turn.new_id(), member=request.member, filename=filename, text=text))


@value
class ImportFile(Order):
    data: bytes
    filename: str

    async def prepared(self, view: View) -> Action:
        text = await asyncio.to_thread(decode, self.data)
        file = await asyncio.to_thread(syntax.parse, text, self.filename)
        return _Offer(file=file, filename=self.filename, text=text)


@value
class _Offer(Action):
    """An empty campaign takes the file at once. Any other gets a preview first."""

    file: CampaignFile
    filename: str
    text: str

    def apply(self, request: Request) -> None:
        turn, state = request.turn, request.state
        if not (state.factions or state.systems):
            _load(turn, self.file)
            turn.events += reading.history(turn, self.file)
            return
        trial = Turn(state, random.Random())
        reading.load(trial, self.file)
        draft = keep_draft(request, self.filename, self.text)
        turn.tell(GM_ONLY, PREVIEW, "Replace this campaign with the file?", rank=Rank.HEADLINE)
        turn.events[-1] = replace(turn.events[-1], about=draft.id)
        turn.tell(GM_ONLY, PREVIEW, f"Now: {state.header.name}, with {contents(state)}")
        turn.tell(
            GM_ONLY, PREVIEW, f"File: {trial.state.header.name}, with {contents(trial.state)}"
        )
        turn.tell(
            GM_ONLY, PREVIEW, "Seats come from the file. GMs stay, and /gm undo takes it back"
        )


def _load(turn: Turn, file: CampaignFile) -> None:
    reading.load(turn, file)
    turn.tell(
        everyone(turn.state), "import", f"{turn.state.header.name} is loaded", rank=Rank.HEADLINE
    )
    turn.tell(GM_ONLY, "import", f"It has {contents(turn.state)}")


@value
class ConfirmImport(Order):
    draft: int

    async def prepared(self, view: View) -> Action:
        if (draft := view.state.drafts.get(self.draft)) is None:
            raise Settled
        file = await asyncio.to_thread(syntax.parse, draft.text, draft.filename)
        return _Replace(draft=self.draft, file=file)


@value
class _Replace(Action):
    draft: int
    file: CampaignFile

    def apply(self, request: Request) -> None:
        if self.draft not in request.state.drafts:
            raise Settled
        _load(request.turn, self.file)


@value
class DropDraft(Action):
    draft: int

    def apply(self, request: Request) -> None:
        if (draft := request.state.drafts.get(self.draft)) is None:
            raise Settled
        request.turn.remove(draft)
        request.turn.tell(GM_ONLY, "import", "Nothing was imported", rank=Rank.NEWS)
