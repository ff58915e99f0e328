"""Asking the caller whether they are sure."""

from rules.errors import Refusal
from rules.model.base import value
from rules.service.actions.base import Order


class NeedsConfirmation(Refusal):
    """Nothing changes until the caller presses Confirm, which gives the order `then`.

    That order goes on a button, so it refers to things by their ids.
    """

    def __init__(
        self, question: str, *consequences: str, then: Order, label: str = "Confirm"
    ) -> None:
        super().__init__("\n".join((question, *consequences)))
        self.question, self.consequences, self.then = question, consequences, then
        self.label = label


@value
class DeleteCampaign:
    """What Confirm gives for a deletion. It is no order, as its channel may have no campaign."""

    campaign: int
