"""Previewing and adding a roster or a distance matrix. The preview is a trial of the real thing."""

import random
from pathlib import PurePath

from rules.campaign.transaction import Transaction
from rules.files.spreadsheets import DistanceMatrix, Roster
from rules.model.base import adapter, value
from rules.model.play import Upload
from rules.names import MAX_NAME, tidy
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.imports.drafts import Sections, keep_draft, preview, take_draft
from rules.service.actions.imports.import_distances import chart
from rules.service.actions.imports.import_roster import muster
from rules.wording import count


@value
class OfferTable(Action):
    table: Roster | DistanceMatrix
    filename: str
    system: str | None = None

    def add_to(self, request: Request) -> Sections:
        stem = PurePath(self.filename).stem.replace("_", " ")  # Discord's stand-in for a space.
        title = tidy(stem[:MAX_NAME]) or "Imported"
        if isinstance(self.table, Roster):
            return muster(request, self.table, title)
        return chart(request, self.table, self.system, title)

    @property
    def summary(self) -> str:
        if isinstance(self.table, Roster):
            return f"roster of {count(len(self.table.rows), 'ship')}"
        return f"matrix of {count(len(self.table.distances), 'distance')}"

    def apply(self, request: Request) -> None:
        trial = Request(Transaction(request.state, random.Random()), request.caller, request.view)
        sections = {**self.add_to(trial), "Not used": self.table.unused}
        kind = Upload.ROSTER if isinstance(self.table, Roster) else Upload.DISTANCES
        draft = keep_draft(request, kind, adapter(OfferTable).dump_json(self).decode())
        preview(request, draft, f"Add this {self.summary}?", sections)


@value
class ConfirmTable(Action):
    draft: int

    def apply(self, request: Request) -> None:
        offer: OfferTable = adapter(OfferTable).validate_json(take_draft(request, self.draft).text)
        offer.add_to(request)
        report(request, f"The {offer.summary} is added. /gm undo takes it back")
