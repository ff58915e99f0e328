"""Tactical battles, T1-T31. This is what the campaign calls, with the orders in `orders`.

`playing` runs a battle from one decision to the next, and `choices` lists what players can decide.
"""

from rules.tactical.choices.waiting import waiting
from rules.tactical.crew.actions import ACTIONS
from rules.tactical.playing import advance, play, play_default
from rules.tactical.redaction import seen_by
from rules.tactical.simulation import simulate
from rules.tactical.turn.ending import outcome as outcome_of
from rules.tactical.turn.opening import open_battle

__all__ = [
    "ACTIONS",
    "advance",
    "open_battle",
    "outcome_of",
    "play",
    "play_default",
    "seen_by",
    "simulate",
    "waiting",
]
