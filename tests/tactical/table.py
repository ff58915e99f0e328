"""A small battle to try one rule on.

Unless a test says otherwise both ships are template frigates: skill +1, attack +2 (+6 with
guns), speed 8, Maneuverability 6, Detection 7, hull 35, armor 18, 1 shield, 2 turrets, and two
dorsal batteries of strength 4, damage 1d10+4, crit 5 and range 5.
"""

from dataclasses import replace

import pytest

from rules import tactical
from rules.dice import Dice
from rules.errors import Refusal
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, CrewOrder, Heading
from rules.model.forces import Officer, Station
from rules.model.sheet import TEMPLATES, Fault, Mount, ShipClass, Weapon, WeaponKind
from rules.tactical.context import BattleContext, give_number
from rules.tactical.crew import actions
from rules.tactical.crew.situation import Situation
from rules.tactical.orders import EndTurn
from rules.tactical.turn.execution import execute
from rules.tactical.weapons import firing
from tests.scripted import Scripted

FRIGATE = TEMPLATES[ShipClass.FRIGATE]
GUN, OTHER_GUN = (weapon.name for weapon in FRIGATE.weapons)
LANCE = Weapon(name="Lance", kind=WeaponKind.LANCE, strength=3, damage="1d10+4", crit=3)
TUBES = Weapon(name="Tubes", kind=WeaponKind.TORPEDOES, mount=Mount.PROW, strength=4)
BAY = Weapon(name="Bay", kind=WeaponKind.BAY, strength=2)
ONE_PER_TWO = [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3)]  # Degrees, and what they give.


class Table:
    """Ours, whose turn it is, at 0, 0 facing north; and Theirs, dead ahead and facing it."""

    def __init__(self, apart=4, *, moved=True):
        self.state = BattleState(id=1, ships={})
        self.events = []
        self.ours = self.add("Ours", 0, moved=moved)
        self.theirs = self.add("Theirs", 1, y=apart, heading=Heading.S)
        self.state.acting = self.ours.id

    def add(self, name, side, **fields):
        number = len(self.state.ships) + 1
        fields = {"sheet": FRIGATE} | fields
        ship = Combatant(
            id=number, name=name, side=side, fleet=side + 1, faction=side + 1, **fields
        )
        self.state.ships[number] = ship
        self.state.order += (number,)
        give_number(self.state, ship)
        return ship

    def run(self, rule, *faces):
        """Call `rule(battle)`, which must roll exactly these dice."""
        script = Scripted(*faces)
        battle = BattleContext(self.state, Dice(script))
        rule(battle)
        assert not script.faces, f"{script.faces} were not rolled"
        self.events = battle.events

    def do(self, order, *faces):
        """Just the order, with no help from officers and no autopilot afterwards."""
        self.run(lambda battle: execute(battle, order), *faces)

    def crew(self, action, *faces, subject=None, message=""):
        order = CrewOrder(ship=self.state.acting, action=action, subject=subject, message=message)
        self.do(order, *faces)

    def end_turn(self, *faces):
        """The ship whose turn it is stays where it is."""
        self.state.active.moved = True
        self.do(EndTurn(ship=self.state.acting), *faces)

    def next_round(self):
        for _ in self.state.order:
            self.end_turn()
        self.ours.moved = True

    def refuses(self, order, reason):
        before = self.state.copy()
        with pytest.raises(Refusal, match=reason):
            tactical.play(self.state, order, Dice(Scripted()))
        assert self.state == before

    def refuses_crew(self, action, subject=None):
        order = CrewOrder(ship=self.state.acting, action=action, subject=subject)
        self.refuses(order, "not possible")

    @property
    def rolls(self):
        return [roll for event in self.events for roll in event.rolls]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def told(self, ship):
        """All that the ship's side read of the last order."""
        return "\n".join(str(event) for event in self.events if ship.faction in event.seen_by)


def natural(total):
    """Two d6 that come to this."""
    return total // 2, total - total // 2


def by(degrees, difficulty):
    """Two d6 with which a competent crew beats the difficulty by so much."""
    return natural(difficulty + degrees - 1)


def refit(ship, **changes):
    ship.sheet = replace(ship.sheet, **changes)


def harm(ship, part, kind):
    refit(ship, faults=(*ship.sheet.faults, Fault(part=part, harm=kind)))


def seat(ship, *stations, skill=1, attack=2):
    """A different player at each station."""
    ship.player = True
    ship.officers += tuple(
        Officer(station=each, member=member, name=f"PC {each}", skill=skill, attack=attack)
        for member, each in enumerate(stations, len(ship.officers))
    )


def faults(ship):
    return [str(fault) for fault in ship.sheet.faults]


def vitals(ship):
    return ship.sheet.hull, ship.sheet.population, ship.sheet.morale


def bonus(modifiers):
    return sum(modifier.amount for modifier in modifiers)


def bridge(apart=4, *, moved=True):
    """Ours has an astropath, a navigator and a warp drive."""
    table = Table(apart, moved=moved)
    refit(table.ours, astropath=True, navigator=True)
    table.ours.warp = True
    return table


def attack_bonuses(table):
    return [
        bonus(firing.attack_modifiers(table.state, table.ours, n, table.theirs)) for n in (0, 1)
    ]


def crew_options(state, ship, station=None, *, useful=True):
    now = Situation.of(state, state.ships[ship])
    return actions.options(now, [station] if station else list(Station), useful=useful)
