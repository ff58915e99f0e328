class Refusal(Exception):  # noqa: N818 - an expected answer, not a fault
    """Why something cannot be done, in the player's words and in plain text."""


class NotAllowed(Refusal):
    """The caller may not do this."""


class Settled(Refusal):
    """A button's moment has passed."""

    def __init__(self, message: str = "That is settled. /status shows what is open now.") -> None:
        super().__init__(message)
