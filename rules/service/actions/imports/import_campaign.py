"""`/gm import`: a campaign file, or a spreadsheet."""

from copy import copy

from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY, everyone
from rules.errors import Refusal
from rules.events.edits import CampaignLoaded
from rules.files.campaign.archive import Unpacked, unpack
from rules.files.campaign.checking import Checked, check, contents, is_empty
from rules.files.spreadsheets import is_spreadsheet, read_spreadsheet
from rules.model.base import value
from rules.model.campaign import TABLES
from rules.model.play import Upload
from rules.service.actions.base import Action, Order, Request
from rules.service.actions.imports.drafts import keep_draft, preview, take_draft
from rules.service.actions.imports.spreadsheets import OfferTable
from rules.service.actions.permissions import own_draft
from rules.service.view import View
from rules.service.workers import by_size, in_worker

_SHIP = 1500  # About how many characters one takes in a file.


@value
class ImportFile(Order):
    data: bytes
    filename: str
    system: str | None = None  # For a distance matrix.

    async def prepared(self, view: View) -> Action:
        if is_spreadsheet(self.data, self.filename):
            table = await in_worker(read_spreadsheet, self.data, self.filename)
            return OfferTable(table=table, filename=self.filename, system=self.system)
        upload = await by_size(len(self.data), unpack, self.data, self.filename)
        return _OfferCampaign(trial=await _try(view, upload), upload=upload)


@value
class _Trial:
    """A file loaded in a worker, so that all that is left to do here is to take the result."""

    checked: Checked
    first_id: int  # The ids from here on were free when the trial began.

    def adopt(self, tx: Transaction) -> None:
        state, loaded = tx.state, self.checked.state
        if state.bookkeeping.next_id != self.first_id:
            raise Refusal("The campaign changed while the file was being read. Try again.")
        for part in ("header", *TABLES.values()):
            setattr(state, part, copy(getattr(loaded, part)))
        state.members |= {key: user for key, user in loaded.members.items() if key >= self.first_id}
        tx.dice.tweaks = loaded.header.tweaks
        tx.update_bookkeeping(next_id=loaded.bookkeeping.next_id)
        tx.tell(everyone(state), CampaignLoaded(name=state.header.name))
        tx.note(GM_ONLY, f"It has {contents(state)}")


async def _try(view: View, upload: Unpacked) -> _Trial:
    state = view.state
    text, filename, log = upload
    size = len(text) + len(log) + _SHIP * len(state.ships)
    checked = await by_size(size, check, text, filename, state, log)
    return _Trial(checked=checked, first_id=state.bookkeeping.next_id)


@value
class _OfferCampaign(Action):
    """An empty campaign takes the file at once. Any other gets a preview first."""

    trial: _Trial
    upload: Unpacked
    is_repeated: bool = False

    def apply(self, request: Request) -> None:
        state, (loaded, log, changes) = request.state, self.trial.checked
        if is_empty(state):
            self.trial.adopt(request.tx)
            request.tx.imported_log = log
            return
        lines = (
            f"The file has {contents(loaded)}.",
            "Whatever was played since it was saved is replaced. /gm undo takes that back."
            if changes
            else "It changes nothing.",
            *["This campaign keeps its own log. Only an empty one takes the file's."] * bool(log),
        )
        text, filename, _ = self.upload
        played_to = state.bookkeeping.undo
        draft = keep_draft(request, Upload.CAMPAIGN, text, filename=filename, target=played_to)
        question = (
            "Play has gone on since. " * self.is_repeated + "Replace this campaign with the file?"
        )
        preview(request, draft, question, {"": lines, **changes})


@value
class ConfirmImport(Order):
    draft: int

    async def prepared(self, view: View) -> Action:
        draft = own_draft(view.state, view.viewer, self.draft)
        upload = Unpacked(draft.text, draft.filename)
        trial = await _try(view, upload)
        if draft.target != view.state.bookkeeping.undo:  # Play has outdated the preview.
            return _OfferCampaign(trial=trial, upload=upload, is_repeated=True)
        return _Replace(draft=self.draft, trial=trial)


@value
class _Replace(Action):
    draft: int
    trial: _Trial

    def apply(self, request: Request) -> None:
        take_draft(request, self.draft)
        self.trial.adopt(request.tx)
