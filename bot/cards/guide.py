"""`/help`."""

from collections.abc import Mapping
from enum import StrEnum

from bot.cards.card import GAP, Card, Line, Panel, small, strong


class Topic(StrEnum):
    START = "start"
    COMMANDS = "commands"
    GM = "gm"


_START = [
    Line("I keep the campaign, roll every die and apply every table. You make the decisions."),
    GAP,
    strong("To begin"),
    Line("/campaign start, with example: True for a ready scenario."),
    Line("Players take a fleet with /fleet claim, or the GM uses /gm seat."),
    GAP,
    strong("To play"),
    Line("/travel sets a course. Fly on runs the weeks until something happens."),
    Line("/battle shows the odds before anyone commits. /land shows the risk."),
    Line("/map, /supplies and /odds tell you where you stand."),
    Line("Lost? /status says what play is waiting for, and brings its buttons back."),
    GAP,
    small("/help topic: commands lists them all, and /help topic: gm lists the GM's."),
]
_GM_COMMANDS = ("gm ", "campaign ")


def help_card(topic: Topic, commands: Mapping[str, str]) -> Card:
    if topic is Topic.START:
        return Card([Panel("Jumpzone", _START)])
    is_for_gm = topic is Topic.GM
    lines = [
        Line(f"/{name}: {description}")
        for name, description in commands.items()
        if name.startswith(_GM_COMMANDS) == is_for_gm
    ]
    return Card([Panel("The GM's commands" if is_for_gm else "Commands", lines)])
