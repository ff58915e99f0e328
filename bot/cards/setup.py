"""Leading a new GM from an empty campaign to a playable one."""

from collections.abc import Set

from bot.cards.card import Card, notice
from rules.service.lifecycle import STARTED
from rules.service.view import View


def guidance(view: View, kinds: Set[str]) -> Card:
    """What to do next, after events of these kinds, while a campaign is new."""
    if STARTED not in kinds:
        return Card()
    if view.state.fleets:
        first = "Players: take a fleet with /fleet claim, then /travel."
    else:
        first = "GM: load a campaign with /gm import, or build one with /gm survey and /gm add."
    return notice("Getting started", first, "Supply reminders come weekly. /help has the rest.")
