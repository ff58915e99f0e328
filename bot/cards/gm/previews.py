"""The buttons under the preview of an upload, and the box that a ship's sheet is pasted into."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Emphasis, Form, FormField, Screen, Submission, Tone, notice
from bot.cards.layout.length import length
from rules.events.base import Event
from rules.events.edits import PoolingOffered, Previewed
from rules.files.sheets import write_ship
from rules.model.base import value
from rules.model.drafts import Draft, Upload
from rules.service.actions.base import Order
from rules.service.actions.gm.battle_rules import PoolSalvos
from rules.service.actions.imports.drafts import DropDraft
from rules.service.actions.imports.import_campaign import ConfirmImport
from rules.service.actions.imports.import_ship import (
    AcceptShip,
    ImportShip,
    reading_in,
    receiving_fleet,
)
from rules.service.actions.imports.spreadsheets import ConfirmSpreadsheet
from rules.service.reader import Reader
from rules.service.view import Ref, View

_BOX = 4000  # The most that one box of a form holds.


def buttons(events: Sequence[Event]) -> Card:
    card = Card()
    for event in events:
        if isinstance(event, Previewed):
            card.controls += _choices(event.upload, event.draft)
        elif isinstance(event, PoolingOffered):
            card.controls.append(Button("Pool salvos", PoolSalvos()))
    return card


def waiting_import(view: View) -> Card:
    """The newest upload that waits for a press. Only a GM's view has any."""
    if not (drafts := list(view.state.drafts.values())):
        return Card()
    newest = drafts[-1]
    lines = [_summary(view, newest)]
    if len(drafts) > 1:
        lines.append(f"{len(drafts) - 1} more after this one. /status shows the next.")
    card = notice("An import waits for you", *lines, tone=Tone.QUIET)
    card.controls += _choices(newest.kind, newest.id)
    return card


def _summary(view: View, draft: Draft) -> str:
    if draft.kind is Upload.CAMPAIGN:
        return f"{draft.filename} would replace this campaign"
    if draft.kind is not Upload.SHIP:
        return f"The {draft.kind} in {draft.filename or 'a spreadsheet'}"
    reading, fleet = reading_in(draft), view.state.fleets.get(draft.target or 0)
    return f"{reading.name} ({reading.sheet.ship_class})" + (f", for {fleet.name}" if fleet else "")


def _choices(upload: Upload, draft: int) -> list[Button]:
    return [*_answers(upload, draft), Button("Cancel", DropDraft(draft=draft))]


def _answers(upload: Upload, draft: int) -> list[Button]:
    match upload:
        case Upload.CAMPAIGN:
            return [Button("Replace", ConfirmImport(draft=draft), Emphasis.DANGER)]
        case Upload.ROSTER:
            return [Button("Add ships", ConfirmSpreadsheet(draft=draft), Emphasis.PRIMARY)]
        case Upload.DISTANCES:
            return [Button("Add distances", ConfirmSpreadsheet(draft=draft), Emphasis.PRIMARY)]
        case Upload.SHIP:
            add = Button("Add ship", AcceptShip(draft=draft), Emphasis.PRIMARY)
            return [add, Button("Correct", CorrectShip(draft=draft))]


@value
class PasteShip(Screen):
    fleet: Ref | None

    async def show(self, view: View, reader: Reader) -> Form:
        fleet = receiving_fleet(view, self.fleet)  # Refused now, before anything is typed.
        hint = "As it is on your wiki or forum: stats, weapons and components, in any order"
        form_field = FormField("The ship's stat block", hint=hint, is_long=True)
        return Form("Import a ship", [form_field], ShipText(fleet=fleet.id))


@value
class CorrectShip(Screen):
    draft: int

    async def show(self, view: View, reader: Reader) -> Form:
        draft = await reader.draft(self.draft)
        reading = reading_in(draft)
        text = write_ship(reading.name, reading.sheet, warp=reading.warp, unstated=reading.unstated)
        first, *rest = _boxes(text)
        fields = [FormField("Change whatever is wrong", first, is_long=True)]
        fields += [FormField("Continued", text, is_long=True, is_required=False) for text in rest]
        submission = ShipText(fleet=draft.target or 0, corrects=draft.id)
        return Form("Correct the ship", fields, submission)


def _boxes(text: str) -> list[str]:
    boxes = [""]
    for line in text.splitlines(keepends=True):
        if length(boxes[-1] + line) > _BOX:
            boxes.append("")
        boxes[-1] += line
    return boxes


@value
class ShipText(Submission):
    fleet: int
    corrects: int | None = None

    def order(self, answers: Sequence[str]) -> Order:
        return ImportShip(sheet="\n".join(answers), fleet=self.fleet, corrects=self.corrects)
