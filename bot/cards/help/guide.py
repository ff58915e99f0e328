"""`/help`: a few short guides, and any rule, term or command from the docs."""

from itertools import groupby

from bot.cards.card import Card, Line, Panel, heading, small
from bot.cards.help import manual
from bot.cards.layout.pages import StaticScreen
from rules.errors import Refusal
from rules.model.base import value
from rules.names import did_you_mean

_LOOK_UP = small("/help topic looks up any rule, term or command.")
_START = [
    Line("I keep the campaign and roll the dice. You make the decisions."),
    heading("To begin"),
    Line("with example: True is ready to play.", lead="/campaign start"),
    Line("takes a fleet.", lead="/fleet claim"),
    Line("takes a bridge post.", lead="/ship station"),
    heading("To play"),
    Line("sets a course.", lead="/travel"),
    Line("and /land show the odds first.", lead="/battle"),
    Line("shows where everyone is.", lead="/map"),
    Line("takes back a slip.", lead="/undo"),
    heading("Lost?"),
    Line("brings back the buttons.", lead="/status"),
    Line("on a card has every die.", lead="Details"),
    _LOOK_UP,
]
_GM = [
    Line("/gm answers you in private. You can use any player's command or button."),
    heading("Build"),
    Line("rolls a system.", lead="/gm survey"),
    Line("makes a place, fleet or ship.", lead="/gm add"),
    Line("loads a file or a sheet.", lead="/gm import"),
    heading("Run"),
    Line("gives a player a fleet.", lead="/gm seat"),
    Line("sends an NPC fleet off.", lead="/gm course"),
    Line("stages a meeting now.", lead="/gm contact"),
    Line("answers for the absent.", lead="/gm settle"),
    heading("Correct"),
    Line("takes anything back.", lead="/gm undo"),
    Line("changes the facts.", lead="/gm edit ship"),
    Line("sets the next roll.", lead="/gm roll"),
    small("The topic “For the GM” lists every command."),
]
_GUIDES = {"start": ("Jumpzone", _START), "gm": ("For the GM", _GM)}
_COMMANDS = "commands"


def topics(typed: str) -> list[str]:
    """Terms that have the typed text, and then the sections that mention it."""
    wanted = manual.key(typed)
    terms = [term for term in (*_GUIDES, *manual.terms()) if wanted in manual.key(term)]
    terms.sort(key=lambda term: not manual.key(term).startswith(wanted))
    mentions = [manual.title(each.section) for each in manual.look_up(wanted)] if wanted else []
    # Offered first, so that pressing Enter searches for the word, and does not open a section.
    search = [typed.strip()] if mentions and wanted not in map(manual.key, terms) else []
    return list(dict.fromkeys([*terms, *search, *mentions]))


@value
class Help(StaticScreen):
    topic: str  # As `manual.key` gives it.

    @classmethod
    def about(cls, typed: str) -> "Help":
        return cls(topic=manual.key(typed)[: manual.LONGEST_KEY] or "start")

    def card(self) -> Card:
        if self.topic in _GUIDES:
            title, guide = _GUIDES[self.topic]
            return Card([Panel(title, list(guide))])
        if self.topic == _COMMANDS:
            return Card([Panel("Commands", items=_commands())], source=self)
        if not (found := manual.look_up(self.topic)):
            nearest = did_you_mean(self.topic, manual.terms())
            raise Refusal(f"The rules say nothing of “{self.topic}”.{nearest}")
        named = (term for term in manual.terms() if manual.key(term) == self.topic)
        title = next(named, f"“{self.topic}” in the rules")
        return Card([Panel(title, items=_by_section(found, title))], source=self)


def _commands() -> list[list[Line]]:
    rows = (each for each in manual.look_up("for everyone") if each.term)
    return [[Line(row.lines[0].text, lead=row.term)] for row in rows]


def _by_section(excerpts: list[manual.Excerpt], title: str) -> list[list[Line]]:
    items: list[list[Line]] = []
    for (page, section), group in groupby(excerpts, key=lambda each: (each.page, each.section)):
        first, *rest = (list(excerpt.lines) for excerpt in group)
        name = manual.title(section)
        items += [[heading(page if name in (title, page) else f"{page}: {name}"), *first], *rest]
    return items
