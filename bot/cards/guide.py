"""`/help`."""

from collections.abc import Mapping
from enum import StrEnum

from bot.cards.card import GAP, Card, Line, Panel, small, strong


class Topic(StrEnum):
    START = "start"
    BATTLES = "battles"
    COMMANDS = "commands"
    GM = "gm"


_START = [
    Line("I keep the campaign, roll every die and apply every table. You make the decisions."),
    GAP,
    strong("To begin"),
    Line("/campaign start, then follow its buttons. With example: True, a scenario is ready."),
    Line("Players take a fleet with /fleet claim, or the GM uses /gm seat."),
    GAP,
    strong("To play"),
    Line("/travel sets a course. Fly on runs the weeks until something happens."),
    Line("/battle shows the odds before anyone commits. /land shows the risk."),
    Line("/map, /supplies and /odds tell you where you stand."),
    Line("Lost? /status says what play is waiting for, and brings its buttons back."),
    GAP,
    small("/help has more under its topics: battles, commands and gm."),
]
_BATTLES = [
    Line("Fight settles a battle in one roll. Fight on the map plays it turn by turn."),
    GAP,
    strong("A turn on the map"),
    Line("Move: take the suggested move, or choose one and see where it ends."),
    Line("Shoot: Fire sends all that bears at the best target, or assign weapons."),
    Line("The turn ends by itself when nothing useful is left."),
    GAP,
    strong("A bridge crew"),
    Line("/ship station gives your character a post. Stations opens your private panel."),
    Line("NPC officers fill the empty posts, and enemies fly themselves."),
    Line("/orders hands your ship to the autopilot, or takes it back."),
    GAP,
    small("~ marks an estimate. A focused augury shows an enemy's true sheet."),
]
_GUIDES = {Topic.START: ("Jumpzone", _START), Topic.BATTLES: ("Battles", _BATTLES)}


def help_card(topic: Topic, commands: Mapping[str, str]) -> Card:
    if topic in _GUIDES:
        title, guide = _GUIDES[topic]
        return Card([Panel(title, list(guide))])
    is_for_gm = topic is Topic.GM
    lines = [
        Line(f"/{name}: {description}")
        for name, description in commands.items()
        if name.startswith("gm ") == is_for_gm
    ]
    return Card([Panel("The GM's commands" if is_for_gm else "Commands", lines)])
