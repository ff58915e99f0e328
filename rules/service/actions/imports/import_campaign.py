"""`/gm import`: a campaign file, a further part of its log, or a spreadsheet."""

from copy import copy

from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY, everyone
from rules.errors import Refusal
from rules.events.base import Aside, Event
from rules.events.edits import CampaignLoaded
from rules.files.campaign.archive import Unpacked, name_of, unpack
from rules.files.campaign.checking import Checked, check, contents, is_empty, later_log
from rules.files.sheets import is_sheet
from rules.files.spreadsheets import is_spreadsheet, read_spreadsheet
from rules.model.base import value
from rules.model.campaign import TABLES
from rules.model.drafts import Upload
from rules.service.actions.base import Action, Order, Request
from rules.service.actions.imports.drafts import keep_draft, preview, take_draft
from rules.service.actions.imports.spreadsheets import OfferSpreadsheet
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
            return OfferSpreadsheet(table=table, filename=self.filename, system=self.system)
        upload = await by_size(len(self.data), unpack, self.data, self.filename)
        if upload.part > 1:
            log = await by_size(len(upload.log), later_log, view.state, upload.log)
            return _ContinueLog(upload=upload, log=log)
        try:
            return _OfferCampaign(trial=await _try(view, upload), upload=upload)
        except Refusal:
            if not await by_size(len(upload.text), is_sheet, upload.text, upload.filename):
                raise
        raise Refusal(
            "That is not a campaign file. For one ship's sheet, use /ship import. "
            "A roster or a distance matrix must be saved as CSV or xlsx."
        )


@value
class _Trial:
    """A file loaded in a worker, so that all that is left to do here is to take the result."""

    checked: Checked
    first_id: int  # The ids from here on were free when the trial began.

    def adopt(self, tx: Transaction) -> None:
        state, loaded = tx.state, self.checked.state
        if state.bookkeeping.next_id != self.first_id:
            raise Refusal("The campaign changed while the file was being read. Try again.")
        if is_empty(state):
            tx.imported_log = self.checked.log
        for part in ("header", *TABLES.values()):
            setattr(state, part, copy(getattr(loaded, part)))
        state.members |= {key: user for key, user in loaded.members.items() if key >= self.first_id}
        tx.dice.tweaks = loaded.header.tweaks
        tx.update_bookkeeping(next_id=loaded.bookkeeping.next_id)
        tx.tell(everyone(state), CampaignLoaded(name=state.header.name))
        tx.note(GM_ONLY, f"It has {contents(state)}")


async def _try(view: View, upload: Unpacked) -> _Trial:
    state = view.state
    size = len(upload.text) + len(upload.log) + _SHIP * len(state.ships)
    checked = await by_size(size, check, upload.text, upload.filename, state, upload.log)
    return _Trial(checked=checked, first_id=state.bookkeeping.next_id)


def _await_next_part(tx: Transaction, upload: Unpacked) -> None:
    due = upload.part + 1 if upload.part < upload.parts else None
    tx.update_bookkeeping(log_part_due=due)
    if due:
        tx.tell(GM_ONLY, Aside(text=f"The log goes on in {name_of(due)}. Import that next"))


@value
class _OfferCampaign(Action):
    """An empty campaign takes a file that raises no question at once. All else is previewed."""

    trial: _Trial
    upload: Unpacked
    is_repeated: bool = False

    def apply(self, request: Request) -> None:
        state, upload, checked = request.state, self.upload, self.trial.checked
        if is_empty(state) and not upload.questions:
            self.trial.adopt(request.tx)
            _await_next_part(request.tx, upload)
            return
        lines = [f"The file has {contents(checked.state)}."]
        if checked.changes:
            lines.append(
                "Whatever was played since it was saved is replaced. /gm undo takes that back."
            )
        elif not is_empty(state):
            lines.append("It changes nothing.")
        if checked.log and not is_empty(state):
            lines.append("This campaign keeps its own log. Only an empty one takes the file's.")
        played_to = state.bookkeeping.undo
        draft = keep_draft(
            request, Upload.CAMPAIGN, upload.text, filename=upload.filename, target=played_to
        )
        question = "Replace this campaign with the file?"
        if self.is_repeated:
            question = f"Play has gone on since. {question}"
        preview(
            request, draft, question, {"": lines, "Questions": upload.questions, **checked.changes}
        )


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


@value
class _ContinueLog(Action):
    """Undo never takes a line out of the log, so a part is taken only once, and in its turn."""

    upload: Unpacked
    log: list[Event]

    def apply(self, request: Request) -> None:
        tx, part = request.tx, self.upload.part
        if (due := request.state.bookkeeping.log_part_due) != part:
            advice = (
                f"Import {name_of(due)} next."
                if due
                else f"It follows {name_of(1)}, in a new campaign."
            )
            raise Refusal(f"That is part {part} of an export, and is not due. {advice}")
        tx.imported_log = self.log
        tx.note(GM_ONLY, f"Part {part} of {self.upload.parts} of the log is loaded")
        _await_next_part(tx, self.upload)
