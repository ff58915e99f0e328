"""The buttons under the preview of an upload."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Emphasis
from rules.model.events import Event
from rules.service.actions.importing import ConfirmImport, DropDraft


def buttons(events: Sequence[Event]) -> Card:
    card = Card()
    for draft in (event.about for event in events if event.about):
        card.controls += [
            Button("Replace", ConfirmImport(draft=draft), Emphasis.DANGER),
            Button("Cancel", DropDraft(draft=draft)),
        ]
    return card
