"""A campaign that takes orders as the referee does, but with no database."""

import pytest

from rules.campaign.battle import standoff
from rules.campaign.redaction import redact
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import THE_TABLE, visible_events
from rules.errors import Refusal
from rules.model.encounters import Choice, Mode
from rules.service.actions.base import Order, Request, carry_out
from rules.service.caller import Caller
from rules.service.referee import play_out
from rules.service.sessions import conclude
from rules.service.view import View
from rules.store.records import Home, Saved
from tests.encounters import battle_in, standoff_in
from tests.scripted import Loaded
from tests.store.playing import NOW
from tests.world import Game, fleet

GM, ADA, BRAM, CY, STRANGER = range(100, 105)
GUILD = 1


class Acted(Game):
    """Its `events` are those of the last order."""

    def __init__(self, *fleets, **fields):
        super().__init__(*fleets, rng=Loaded(1), **fields)
        self.update_bookkeeping(gms=(self.enrol(GM),))

    def viewer(self, user):
        return _caller(user).viewer_in(self.state)

    def act(self, user, *orders):
        """Each is an order, or a function of the game that gives one."""
        for each in orders:
            order = each if isinstance(each, Order) else each(self)
            saved = Saved(1, Home(guild=GUILD, channel=2), self.finish(), [])
            tx, viewer = Transaction(saved.state, self.rng), self.viewer(user)
            request = Request(tx, _caller(user), View.of(saved, viewer))
            play_out(tx, lambda order=order, request=request: carry_out(order, request))
            self.state = conclude(saved, tx, NOW, viewer).after.state
            self.dice, self.events = tx.dice, tx.events
        return self

    def refuses(self, user, order, cause, kind=Refusal):
        before = self.state.copy()
        with pytest.raises(kind, match=cause):
            self.act(user, order)
        assert self.state == before

    def read_by(self, user=None):
        """What they, or else the table, were told of the last order."""
        viewer = THE_TABLE if user is None else self.viewer(user)
        return [event.text for event in visible_events(self.events, viewer)]

    def seen_by(self, user):
        return redact(self.state, self.viewer(user))

    def face(self, attacker="A", target="M"):
        standoff.challenge(self, self[attacker], self[target])
        return standoff_in(self.state)

    def fight(self, attacker="A", target="M"):
        standoff.challenge(self, self[attacker], self[target], Mode.TACTICAL, Choice.FIGHT)
        return battle_in(self.state)


def _caller(user):
    return Caller(user=user, guild=GUILD, channel=2)


def in_port(**fields):
    """Ada's A and Cy's B lie at Halcyon, beside the hostile M, the neutral H and a wreck.

    Bram plays Oda, at the helm of A 1. Ilsa has its guns, and no player.
    """
    flagship = {
        "officers": [{"station": "helm", "member": BRAM, "name": "Oda"}],
        "manifest": [
            {"name": "Salt", "amount": 10},
            {"name": "Armsmen", "kind": "troops", "amount": 100},
        ],
        "stores": 2,
        "warp": True,
    }
    return Acted(
        fleet("A", at="Halcyon", ships=[flagship, {"warp": True}], captains=[ADA]),
        fleet("B", at="Halcyon", captains=[CY]),
        fleet("M", "Maw", "Halcyon"),
        fleet("H", "Haulers", "Halcyon"),
        fleet("Far", "Maw", "Gallows"),
        wrecks=[{"name": "Hulk", "at": "Halcyon", "faction": "Haulers", "condition": "salvage"}],
        characters=[{"name": "Ilsa", "aboard": "A 1", "station": "guns"}],
        **fields,
    )
