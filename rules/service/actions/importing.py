"""`/gm import`: a campaign file, or a spreadsheet."""

from rules.campaign.sight import GM_ONLY, everyone
from rules.campaign.turn import Turn
from rules.files.campaign import reading
from rules.files.campaign.checking import Checked, check, contents
from rules.files.campaign.schema import CampaignFile
from rules.files.tables import is_table, read_table
from rules.files.text import decode
from rules.model.base import value
from rules.model.events import Rank
from rules.model.play import Upload
from rules.service.actions.base import Action, Order, Request
from rules.service.actions.drafts import keep_draft, own_draft, preview, take_draft
from rules.service.actions.spreadsheets import OfferTable
from rules.service.view import View
from rules.service.workers import in_worker


@value
class ImportFile(Order):
    data: bytes
    filename: str
    system: str | None = None  # For a distance matrix.

    async def prepared(self, view: View) -> Action:
        if is_table(self.data, self.filename):
            table = await in_worker(read_table, self.data, self.filename)
            return OfferTable(table=table, filename=self.filename, system=self.system)
        text = await in_worker(decode, self.data)
        checked = await in_worker(check, text, self.filename)
        return _Offer(checked=checked, filename=self.filename, text=text)


@value
class _Offer(Action):
    """An empty campaign takes the file at once. Any other gets a preview first."""

    checked: Checked
    filename: str
    text: str

    def apply(self, request: Request) -> None:
        turn, state, file = request.turn, request.state, self.checked.file
        if not (state.factions or state.systems or state.templates):
            _load(turn, file)
            turn.events += reading.history(turn, file)
            return
        lines = (
            f"Now: {state.header.name}, with {contents(state)}",
            f"File: {file.name or state.header.name}, with {self.checked.contents}",
            "Seats come from the file. GMs stay, and /gm undo takes it back",
        )
        draft = keep_draft(request, Upload.CAMPAIGN, self.text, filename=self.filename)
        preview(request, draft, "Replace this campaign with the file?", {"": lines})


def _load(turn: Turn, file: CampaignFile) -> None:
    reading.load(turn, file)
    name = turn.state.header.name
    turn.tell(everyone(turn.state), "import", f"{name} is loaded", rank=Rank.HEADLINE)
    turn.tell(GM_ONLY, "import", f"It has {contents(turn.state)}")


@value
class ConfirmImport(Order):
    draft: int

    async def prepared(self, view: View) -> Action:
        draft = own_draft(view.state, view.viewer, self.draft)
        checked = await in_worker(check, draft.text, draft.filename)
        return _Replace(draft=self.draft, file=checked.file)


@value
class _Replace(Action):
    draft: int
    file: CampaignFile

    def apply(self, request: Request) -> None:
        take_draft(request, self.draft)
        _load(request.turn, self.file)
