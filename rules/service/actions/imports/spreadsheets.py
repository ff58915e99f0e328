"""Previewing and adding a roster or a distance matrix. The preview is a trial of the real thing."""

import random
from pathlib import PurePath

from rules.campaign.transaction import Transaction
from rules.files.spreadsheets import DistanceMatrix, Roster
from rules.model.base import adapter, value
from rules.model.drafts import Upload
from rules.names import MAX_NAME, tidy
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.imports.drafts import Imported, keep_draft, preview, take_draft
from rules.service.actions.imports.import_distances import import_distances
from rules.service.actions.imports.import_roster import import_roster


@value
class OfferSpreadsheet(Action):
    table: Roster | DistanceMatrix
    filename: str
    system: str | None = None

    def add_to(self, request: Request) -> Imported:
        stem = PurePath(self.filename).stem.replace("_", " ")  # Discord's stand-in for a space.
        title = tidy(stem[:MAX_NAME]) or "Imported"
        if isinstance(self.table, Roster):
            return import_roster(request, self.table, title)
        return import_distances(request, self.table, self.system, title)

    def apply(self, request: Request) -> None:
        trial = Request(Transaction(request.state, random.Random()), request.caller, request.view)
        summary, sections = self.add_to(trial)
        sections = {"Questions": self.table.questions, **sections, "Not used": self.table.unused}
        kind = Upload.ROSTER if isinstance(self.table, Roster) else Upload.DISTANCES
        text = adapter(OfferSpreadsheet).dump_json(self).decode()
        draft = keep_draft(request, kind, text, filename=self.filename)
        preview(request, draft, f"Import {summary}?", sections)


@value
class ConfirmSpreadsheet(Action):
    draft: int

    def apply(self, request: Request) -> None:
        offer: OfferSpreadsheet = adapter(OfferSpreadsheet).validate_json(
            take_draft(request, self.draft).text
        )
        report(request, f"The GM imports {offer.add_to(request).summary}")
