"""The GM's changes to a campaign, and the uploads that make them."""

from dataclasses import field

from rules.events.base import Event, Rank, event
from rules.model.base import value
from rules.model.drafts import Upload
from rules.model.settings import Reminders, Schedule


@value
class Edit(Event):
    """A change made by the GM's hand, and not by play."""

    rank = Rank.NEWS


@event("edit")
class EditRemark(Edit):
    """Something added, removed or set up."""

    text: str = field()


@event("fields edited")
class FieldsEdited(Edit):
    name: str  # What was edited, as it was called before.
    changes: tuple[tuple[str, str], ...]  # Each field, with what the GM gave for it.

    @property
    def text(self) -> str:
        changes = ", ".join(f"{key.replace('_', ' ')} {new}" for key, new in self.changes)
        return f"The GM changes {self.name}: {changes}"


@event("preview")
class Previewed(Event):
    """An upload waits for a press. The lines of its preview follow as asides."""

    is_logged = False

    draft: int
    upload: Upload
    question: str
    details: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Headings, each with its lines.
    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return self.question


@event("pooling offered")
class PoolingOffered(Event):
    """A ship has come with guns from the d100 game, whose damage assumes pooled salvos."""

    is_logged = False
    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return (
            "Its d100 guns are made to meet armor once a volley. The GM can pool all ships' salvos"
        )


@event("import")
class CampaignLoaded(Event):
    name: str
    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.name} is loaded"


@event("weeks scheduled")
class WeeksScheduled(Edit):
    schedule: Schedule

    @property
    def text(self) -> str:
        return f"A week passes on {self.schedule}"


@event("reminders set")
class RemindersSet(Edit):
    reminders: Reminders

    @property
    def text(self) -> str:
        when = f"come on {self.reminders.schedule}" if self.reminders.enabled else "are off"
        return f"Supply reminders {when}"
