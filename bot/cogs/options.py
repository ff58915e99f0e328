"""Option types. Names autocomplete from the asker's own view, so nothing hidden is offered."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Namespace, Range, Transform

from bot.cards.layout.length import length
from bot.cogs.bounds import within
from bot.interactions.dispatcher import caller_of, dispatcher_of
from rules.campaign.forces.cargo import carried
from rules.campaign.forces.contact import alike, gatherings, in_contact
from rules.campaign.landing import ground
from rules.campaign.sector.routes import hidden_around
from rules.campaign.travel import interception
from rules.errors import Refusal
from rules.model import base
from rules.model.campaign import Campaign
from rules.model.encounters import Mode, Operation
from rules.model.forces import Condition, Fleet, Relation, Ship, Stance, Station
from rules.model.geography import Cargo, Place, System
from rules.model.sheet import Grade, ShipClass
from rules.names import MAX_NAME, Named, complete
from rules.service import lifecycle
from rules.service.actions.player.landings import EVERYTHING
from rules.service.view import View
from rules.threads import computed
from rules.zones import zone_names

MOST_CHOICES, LONGEST_CHOICE = 25, 100


class Word(NamedTuple):
    name: str


def choices(typed: str, things: Iterable[Named]) -> list[Choice[Any]]:
    names = (name for name in complete(typed, things) if length(name) <= LONGEST_CHOICE)
    return [Choice(name=name, value=name) for name in names][:MOST_CHOICES]


class OneOf(app_commands.Transformer):
    """An enum, offered by its values."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=member.value, value=member.value) for member in self._kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> StrEnum:
        return self._kind(value)


class _FreeText(app_commands.Transformer):
    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value


class Suggest(_FreeText):
    """Free text, with suggestions from the view and the options filled in so far."""

    def __init__(self, things: Callable[[View, Namespace], Iterable[Named]]) -> None:
        self._things = things

    async def autocomplete(
        self, interaction: discord.Interaction, value: Any, /
    ) -> list[Choice[Any]]:
        with suppress(Refusal):
            view = await dispatcher_of(interaction).referee.view(caller_of(interaction))
            filled = interaction.namespace
            return await computed(lambda: choices(value, self._things(view, filled)), view.campaign)
        return []


class _Managed(_FreeText):
    """The server's campaigns of which the asker is a GM."""

    def __init__(self, *, ended: bool) -> None:
        self._ended = ended

    async def autocomplete(
        self, interaction: discord.Interaction, value: Any, /
    ) -> list[Choice[Any]]:
        referee, caller = dispatcher_of(interaction).referee, caller_of(interaction)
        return choices(value, await lifecycle.managed(referee, caller, ended=self._ended))


def words(*names: str) -> Suggest:
    return Suggest(lambda _view, _filled: map(Word, names))


def _acting(view: View, filled: Namespace) -> list[Fleet]:
    return [view.fleet(filled.fleet)] if filled.fleet else view.usual_fleets


def _own_fleets(view: View, _: Namespace) -> Iterable[Fleet]:
    return filter(view.viewer.commands, view.state.fleets.values())


def _own_ships(view: View, _: Namespace) -> Iterable[Ship]:
    return view.state.ships_of(*(f for f in view.state.fleets.values() if view.knows(f.faction)))


def _destinations(view: View, filled: Namespace) -> Iterable[Named]:
    """Those in the fleet's own system come first."""
    fleets = _acting(view, filled)
    systems = {view.state.system_of(fleet).id for fleet in fleets}
    here = fleets[0].place if len(fleets) == 1 else None
    others = (each for each in view.destinations if each.place.id != here)
    return sorted(others, key=lambda each: each.place.system not in systems)


def _hidden(rows: Callable[[Campaign], Iterable[Place | System]]) -> Suggest:
    return Suggest(
        lambda view, _: (row for row in rows(view.state) if hidden_around(view.state, row))
    )


def _reachable(can_reach: Callable[..., bool]) -> Suggest:
    def fleets(view: View, filled: Namespace) -> Iterable[Fleet]:
        own, state = {fleet.id for fleet in _acting(view, filled)}, view.state
        for crowd in gatherings(state):
            # Two of each kind, since one may itself be the other fleet, or have had its try.
            leads = [
                f for group in alike(state, (f for f in crowd if f.id in own)) for f in group[:2]
            ]
            yield from (f for f in crowd if any(can_reach(state, each, f) for each in leads))

    return Suggest(fleets)


def _loads(view: View, filled: Namespace) -> Iterable[Named]:
    operation = Operation.EMBARK if filled.operation == Operation.EMBARK else Operation.LAND
    available = ground.available(view.state, view.own_fleet(filled.fleet), operation)
    return [Word(EVERYTHING), *ground.summed(available)]


FactionName = Transform[
    str, Suggest(lambda view, _: view.state.factions.values() if view.viewer.is_gm else ())
]
SystemName = Transform[str, Suggest(lambda view, _: view.state.systems.values())]
PlaceName = Transform[str, Suggest(lambda view, _: view.state.places.values())]
FleetName = Transform[str, Suggest(lambda view, _: view.state.fleets.values())]
ShipName = Transform[str, Suggest(lambda view, _: view.state.ships.values())]
OwnFleet = Transform[str, Suggest(_own_fleets)]
OwnShip = Transform[str, Suggest(_own_ships)]
PlayerFleet = Transform[
    str,
    Suggest(lambda view, _: (f for f in view.state.fleets.values() if not view.state.is_npc(f))),
]
WreckName = Transform[
    str,
    Suggest(
        lambda view, _: (s for s in view.state.ships.values() if s.condition is Condition.SALVAGE)
    ),
]
Destination = Transform[str, Suggest(_destinations)]
AnyDestination = Transform[str, Suggest(lambda view, _: view.destinations)]
HiddenName = Transform[str, Suggest(lambda view, _: view.hidden_rows)]
HiddenPlace = Transform[str, _hidden(lambda state: state.places.values())]
HiddenSystem = Transform[str, _hidden(lambda state: state.systems.values())]
BattleTarget = Transform[
    str, _reachable(lambda state, a, b: a.faction != b.faction and in_contact(state, a, b))
]
InterceptTarget = Transform[str, _reachable(interception.is_open)]
CombatantName = Transform[
    str, Suggest(lambda view, _: (view.state.ships[key] for key in view.state.combatants))
]
LoadName = Transform[str, Suggest(_loads)]
ItemName = Transform[
    str, Suggest(lambda view, filled: carried(view.state, view.ship(filled.ship or "")))
]
CharacterName = Transform[str, Suggest(lambda view, _: view.state.characters.values())]
FacilityName = Transform[str, Suggest(lambda view, filled: view.ship(filled.ship or "").facilities)]
ZoneName = Transform[str, Suggest(lambda _view, _: map(Word, zone_names()))]
PlaceKind = Transform[
    str,
    words(
        "jumpzone", "world", "moon", "belt", "gas giant", "debris field", "station", "dust cloud"
    ),
]

EndedCampaign = Transform[str, _Managed(ended=True)]
RunningCampaign = Transform[str, _Managed(ended=False)]

OperationChoice = Transform[Operation, OneOf(Operation)]
RelationChoice = Transform[Relation, OneOf(Relation)]
StationChoice = Transform[Station, OneOf(Station)]
StanceChoice = Transform[Stance, OneOf(Stance)]
ConditionChoice = Transform[Condition, OneOf(Condition)]
CargoChoice = Transform[Cargo, OneOf(Cargo)]
GradeChoice = Transform[Grade, OneOf(Grade)]
ModeChoice = Transform[Mode, OneOf(Mode)]
ClassChoice = Transform[ShipClass, OneOf(ShipClass)]

NewName = Range[str, 1, MAX_NAME]
Goods = Range[str, 1, 500]  # Such as "12 plate, 500 Thrones".
Prose = Range[str, 1, base.MAX_PROSE]
Weeks = Transform[int, within(Fleet, "ready_weeks", least=1)]
Rating = Transform[int, within(base.Rating)]
Skill = Transform[int, within(base.Skill)]
AttackBonus = Transform[int, within(base.Attack)]
Quantity = Transform[int, within(base.Amount, least=1)]
Stock = Transform[int, within(base.Amount)]
