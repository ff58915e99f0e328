"""Campaigns for tests, written as campaign files."""

from datetime import UTC, datetime, time
from operator import attrgetter

import yaml

from rules.campaign.transaction import Transaction
from rules.events.base import Subject
from rules.files.campaign import reading, syntax, writing
from rules.model.campaign import Bookkeeping, Campaign, Header
from rules.model.settings import Reminders, Schedule, Weekday
from tests.scripted import Scripted

FACTIONS = [
    {"name": "Varro", "player": True},
    {"name": "Maw", "hostile": ["Varro"]},
    {"name": "Guild", "allied": ["Varro"]},
    {"name": "Haulers"},
]
PLACES = [
    {"name": "Gate", "kind": "jumpzone"},
    {"name": "Halcyon", "faction": "Varro", "spaceport": True, "spacedock": True},
    {"name": "Pale"},
    {"name": "Shroud"},
    {"name": "Gallows", "inside": "Shroud", "faction": "Maw", "lasers": True, "munitions": 4},
]
DISTANCES = [
    ["Gate", "Halcyon", 5],
    ["Gate", "Shroud", 3],
    ["Halcyon", "Pale", 0],
    ["Halcyon", "Shroud", 3],
    ["Shroud", "Gallows", 1],
]


def fleet(name, faction="Varro", at="Gate", ships=1, **fields):
    """`ships` is a number of plain ones, or each one's fields."""
    ships = [{}] * ships if isinstance(ships, int) else ships
    named = [{"name": f"{name} {number}"} | ship for number, ship in enumerate(ships, 1)]
    return {"name": name, "faction": faction, "at": at, "ships": named, **fields}


def campaign_file(*fleets, gallows=(), **fields):
    places = [*PLACES[:-1], PLACES[-1] | dict(gallows)]
    systems = [
        {"name": "Cinder", "places": places, "distances": DISTANCES},
        {"name": "Lantern", "places": [{"name": "Far Gate", "kind": "jumpzone"}]},
    ]
    tree = {"name": "Test", "factions": FACTIONS, "systems": systems, "fleets": list(fleets)}
    return yaml.safe_dump(tree | fields, allow_unicode=True)


def write_campaign(state):
    return syntax.dump(writing.describe(state))


def blank():
    weekly = Reminders(schedule=Schedule(days=(Weekday.MONDAY,), at=time(12)))
    bookkeeping = Bookkeeping(played_at=datetime(2026, 1, 1, tzinfo=UTC))
    return Campaign(header=Header(name="Blank", reminders=weekly), bookkeeping=bookkeeping)


def _named(held):
    if isinstance(held, Subject):
        return held.name
    return tuple(map(_named, held)) if isinstance(held, tuple) else held


class Game(Transaction):
    """A turn with scripted dice, in which things are found by name."""

    def __init__(self, *fleets, text=None, rng=None, **fields):
        self.rng = rng or Scripted()
        super().__init__(blank(), self.rng)
        reading.load(self, syntax.parse(text or campaign_file(*fleets, **fields), "test.yaml"))

    def rolls(self, *faces):
        self.rng.then(*faces)
        return self

    def __getitem__(self, name):
        state = self.state
        tables = (
            state.fleets,
            state.ships,
            state.places,
            state.factions,
            state.systems,
            state.characters,
        )
        return next(row for table in tables for row in table.values() if row.name == name)

    def told(self, kind, *fields):
        """The events of a type, or the given fields of each, with subjects as their names."""
        events = [event for event in self.events if isinstance(event, kind)]
        return [_named(attrgetter(*fields)(event)) for event in events] if fields else events

    @property
    def all_dice_used(self):
        return not self.rng.faces
