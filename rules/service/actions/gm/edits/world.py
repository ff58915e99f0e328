"""The GM's factions, systems, places and distances. Only relations are told to players."""

import re
from dataclasses import replace
from typing import Literal

from rules.campaign.characters.whereabouts import forget_faction
from rules.campaign.sector import editing, survey
from rules.campaign.sector.relations import require_no_standoff, set_relation
from rules.campaign.visibility import insiders
from rules.errors import Refusal, Settled
from rules.model.base import checked, value
from rules.model.forces import Faction, Relation
from rules.model.geography import JUMP_ZONE, Place, Spend, System
from rules.names import require_unused
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import (
    edited,
    either,
    filled_in,
    is_nothing,
    put_named,
    report,
    report_edit,
    require_changes,
)
from rules.service.view import Ref
from rules.wording import count

_NAMED_A_JUMP_ZONE = re.compile(r"\bjump[ -]?(zone|point)\b", re.IGNORECASE)


@value
class AddFaction(Action):
    name: str
    player: bool = False
    hostile_to: Ref | None = None
    allied_to: Ref | None = None

    def apply(self, request: Request) -> None:
        tx = request.tx
        faction = Faction(id=tx.new_id(), name=self.name, player=self.player)
        faction = put_named(request, faction, request.state.factions.values())
        if self.hostile_to is not None:
            set_relation(tx, faction.id, request.view.faction(self.hostile_to).id, Relation.HOSTILE)
        if self.allied_to is not None:
            set_relation(tx, faction.id, request.view.faction(self.allied_to).id, Relation.ALLIED)
        kind = "a player" if faction.player else "an NPC"
        report(request, f"{faction.name} is added, as {kind} faction")


@value
class EditFaction(Action):
    faction: Ref
    name: str | None = None
    player: bool | None = None
    notes: str | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self))
        old = request.view.faction(self.faction)
        faction = edited(old, self)
        if faction.members and not faction.player:
            raise Refusal(f"{old.name} has players. Use /gm unseat first.")
        if faction.player != old.player:
            require_no_standoff(request.state, faction.id)
        put_named(request, faction, request.state.factions.values())
        report_edit(request, old.name, Faction, changes)


@value
class SetRelation(Action):
    faction: Ref
    other: Ref
    relation: Relation

    def apply(self, request: Request) -> None:
        one, other = request.view.faction(self.faction), request.view.faction(self.other)
        require_no_standoff(request.state, one.id, other.id)
        set_relation(request.tx, one.id, other.id, self.relation)
        both = insiders(request.state, one.id) | insiders(request.state, other.id)
        report(request, f"{one.name} and {other.name} are {self.relation}", both)


@value
class RemoveFaction(Action):
    faction: Ref

    def apply(self, request: Request) -> None:
        tx, state = request.tx, request.state
        faction = request.view.faction(self.faction)
        if fleet := next((f for f in state.fleets.values() if f.faction == faction.id), None):
            raise Refusal(f"{faction.name} still has {fleet.name}. Remove or reassign it first.")
        for other in faction.allied | faction.hostile:
            set_relation(tx, faction.id, other, Relation.NEUTRAL)
        for place in list(state.places.values()):
            ground = tuple(entry for entry in place.ground if entry[0] != faction.id)
            tx.update(
                place, ground=ground, faction=None if place.faction == faction.id else place.faction
            )
        for wreck in [wreck for wreck in state.wrecks.values() if wreck.faction == faction.id]:
            tx.update(wreck, faction=None)
        forget_faction(tx, faction.id)
        tx.remove(faction)
        report(request, f"{faction.name} is removed")


@value
class AddSystem(Action):
    name: str

    def apply(self, request: Request) -> None:
        system = System(id=request.tx.new_id(), name=self.name)
        name = put_named(request, system, request.state.systems.values()).name
        report(request, f"{name} is added. Give it a {JUMP_ZONE} and worlds with /gm add place")


@value
class EditSystem(Action):
    system: Ref
    name: str

    def apply(self, request: Request) -> None:
        old = request.view.system(self.system)
        system = put_named(request, replace(old, name=self.name), request.state.systems.values())
        report_edit(request, old.name, System, {"name": system.name})


@value
class RemoveSystem(Action):
    system: Ref

    def apply(self, request: Request) -> None:
        system = request.view.system(self.system)
        editing.remove_system(request.tx, system)
        report(request, f"{system.name} is removed")


@value
class RollSystem(Action):
    name: str | None = None

    def apply(self, request: Request) -> None:
        name = self.name and checked(System, id=0, name=self.name).name
        if name:
            require_unused(name, request.state.systems.values(), "system")
        survey.survey(request.tx, name)


@value
class AnswerSurvey(Action):
    system: int
    keep: bool

    def apply(self, request: Request) -> None:
        tx, rolled = request.tx, request.state.header.survey
        if rolled is None or rolled.system.id != self.system:
            raise Settled
        if not self.keep:
            survey.survey(tx, rolled.system.name if rolled.named else None)
            return
        put_named(request, rolled.system, request.state.systems.values())
        for place in rolled.places:
            tx.add(place)
        tx.update_header(survey=None)
        request.state.sort()
        report(request, f"{rolled.system.name} is added, with {count(len(rolled.places), 'place')}")


@value
class PlaceEdit:
    name: str | None = None
    kind: str | None = None
    inside: str | None = None
    faction: str | None = None
    spaceport: bool | None = None
    spacedock: bool | None = None
    defences_disabled: bool | None = None
    lasers: bool | None = None
    munitions: int | None = None
    munitions_per_year: int | None = None
    spend_descent: int | None = None
    spend_landing: int | None = None
    ask: bool | None = None
    notes: str | None = None

    def apply_to(self, request: Request, place: Place) -> None:
        tx, view, owner = request.tx, request.view, place.faction
        if self.faction is not None:
            owner = None if is_nothing(self.faction) else view.faction(self.faction).id
        spend = self._spend(place.spend)
        place = edited(place, self, faction=owner, spend=spend, inside=place.inside)
        put_named(request, place, request.state.places_in(place.system))
        if self.inside is not None:
            outer = None if is_nothing(self.inside) else view.place(self.inside, place.system).id
            editing.enclose(tx, place, outer)
            editing.replan(tx, place.system)

    def _spend(self, old: Spend | Literal["ask"]) -> Spend | Literal["ask"]:
        if (self.ask, self.spend_descent, self.spend_landing) == (None, None, None):
            return old
        if self.ask and (self.spend_descent, self.spend_landing) != (None, None):
            raise Refusal("Give ask or what to spend, not both: a defender who is asked decides.")
        if self.ask:
            return "ask"
        old = Spend() if old == "ask" else old
        descent = either(self.spend_descent, old.descent)
        return checked(Spend, descent=descent, landing=either(self.spend_landing, old.landing))


@value
class AddPlace(Action):
    name: str
    system: Ref | None = None
    edit: PlaceEdit = PlaceEdit()
    near: Ref | None = None
    distance: int | None = None

    def apply(self, request: Request) -> None:
        tx, view = request.tx, request.view
        if (self.near is None) != (self.distance is None):
            raise Refusal("Give near and distance together, as in near: Gate distance: 2.")
        within = None if self.system is None else view.system(self.system).id
        neighbour = None if self.near is None else view.place(self.near, within)
        if within is None and neighbour is None and len(request.state.systems) > 1:
            raise Refusal("Say which system, or which place it is near.")
        system = neighbour.system if neighbour else view.system(within).id
        place = checked(Place, id=tx.new_id(), system=system, name=self.name)
        if _NAMED_A_JUMP_ZONE.search(place.name):
            place = replace(place, kind=JUMP_ZONE)
        editing.add_place(tx, place)
        self.edit.apply_to(request, place)
        if neighbour:
            editing.set_distance(tx, place, neighbour, self.distance)
            editing.replan(tx, system)
        report(request, f"{place.name} is added to {request.state.systems[system].name}")


@value
class EditPlace(Action):
    place: Ref
    edit: PlaceEdit

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self.edit))
        place = request.view.place(self.place)
        self.edit.apply_to(request, place)
        state, now = request.state, request.state.places[place.id]
        if self.edit.faction and now.faction:
            changes["faction"] = state.factions[now.faction].name
        if self.edit.inside and now.inside:
            changes["inside"] = state.places[now.inside].name
        report_edit(request, place.name, Place, changes)


@value
class RemovePlace(Action):
    place: Ref

    def apply(self, request: Request) -> None:
        place = request.view.place(self.place)
        editing.remove_place(request.tx, place)
        report(request, f"{place.name} is removed")


@value
class SetDistance(Action):
    place: Ref
    to: Ref
    weeks: int | None

    def apply(self, request: Request) -> None:
        one = request.view.place(self.place)
        other = request.view.place(self.to, one.system)
        editing.set_distance(request.tx, one, other, self.weeks)
        editing.replan(request.tx, one.system)
        span = "no given distance" if self.weeks is None else count(self.weeks, "Plasma Week")
        report(request, f"{one.name} to {other.name}: {span}")


@value
class SetPassage(Action):
    system: Ref
    to: Ref
    weeks: int | None

    def apply(self, request: Request) -> None:
        one, other = request.view.system(self.system), request.view.system(self.to)
        editing.set_passage(request.tx, one, other, self.weeks)
        span = "1d6 weeks" if self.weeks is None else count(self.weeks, "week")
        report(request, f"{one.name} to {other.name}: {span} in the warp")
