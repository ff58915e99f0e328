"""The private "no"."""

from bot.cards.campaign.status import ShowStatus
from bot.cards.card import Button, Card, Emphasis, Line, Panel, Tone
from bot.cards.layout.budget import WIDTH, WITHOUT_PICTURE
from bot.cards.layout.length import elided
from bot.cards.layout.pages import paginate
from rules.service.view import View
from rules.wording import count

_LONGEST_LINE = 12 * WIDTH
_FOR_A_GM = {"The GM can ": "You can ", "Ask the GM to use ": "You can use "}
_STATUS = "/status"


def needs_a_view(reason: str) -> bool:
    return any(phrase in reason for phrase in (*_FOR_A_GM, _STATUS))


def refusal_card(reason: str, view: View | None = None) -> Card:
    """Of a great many faults, it has the first. They are put right one by one in any case."""
    for phrase, instead in _FOR_A_GM.items() if view and view.viewer.is_gm else ():
        reason = reason.replace(phrase, instead)
    faults = [[Line(elided(line, _LONGEST_LINE, 4 * WIDTH))] for line in reason.splitlines()]
    lines = paginate(faults, WITHOUT_PICTURE - 1)[0]
    if (rest := len(faults) - len(lines)) > 0:
        lines.append(Line(f"… and {count(rest, 'more line')}."))
    card = Card([Panel("", lines, Tone.WARY)])
    if view and _STATUS in reason:
        card.controls.append(Button("Status", ShowStatus(), Emphasis.PRIMARY))
    return card
