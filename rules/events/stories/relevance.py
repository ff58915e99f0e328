"""How much a line matters to the person who reads it."""

from enum import IntEnum, auto


class Relevance(IntEnum):
    """A story takes its title from the highest. A full card leaves the lowest to Details."""

    WORKING = auto()
    MINOR = auto()
    DETAIL = auto()
    ORDINARY = auto()
    EXPLANATION = auto()  # The deciding dice, and what an outcome leaves behind.
    OWN_DEED = auto()
    DAMAGE = auto()
    IMPORTANT = auto()
    DISASTER = auto()  # One of the reader's ships is crippled, starving or lost.
    ESSENTIAL = auto()
    WORST = auto()  # The worst that befell the reader, which a card never leaves out.
