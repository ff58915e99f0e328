"""The GM's events, and changes to a ledger by hand."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.changes import applying, incidents, parsing
from rules.campaign.changes.applying import Occasion
from rules.campaign.changes.wording import in_words, timing
from rules.campaign.visibility import GM_ONLY, insiders
from rules.errors import Refusal
from rules.events.base import Rank
from rules.model.base import Prose, checked, value
from rules.model.campaign import Campaign
from rules.model.changes import (
    WARP,
    CargoChange,
    Change,
    Incident,
    LedgerChange,
    RelationChange,
    RevealChange,
    ShipChange,
)
from rules.model.forces import Relation
from rules.names import find, fold, tidy
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import report
from rules.service.view import Ref, View
from rules.wording import some

_LONGEST_LABEL = 70


class IncidentLabel(NamedTuple):
    name: str
    id: int


def incident_labels(state: Campaign) -> list[IncidentLabel]:
    """An event is picked by the start of its text."""
    return [IncidentLabel(i.text[:_LONGEST_LABEL].strip(), i.id) for i in state.incidents.values()]


@value
class AddIncident(Action):
    text: str
    week: int | None = None
    every: int | None = None
    at: Ref | None = None
    within: str | None = None
    one_in: int = 1
    carrying: str | None = None
    faction: Ref | None = None
    gain: str | None = None
    lose: str | None = None
    reveal: str | None = None
    other: Ref | None = None
    relation: Relation | None = None
    ambush: str | None = None

    def apply(self, request: Request) -> None:
        tx, state, view = request.tx, request.state, request.view
        faction = None if self.faction is None else view.faction(self.faction)
        if self.week is not None and self.week <= state.week:
            raise Refusal(f"It is week {state.week} already. Give a later one.")
        incident = checked(
            Incident,
            id=tx.new_id(),
            text=self.text,
            changes=(*self._changes(view, faction.id if faction else None),),
            faction=faction.id if faction and faction.player else None,
            week=self.week,
            every=self.every,
            at=self.at and view.place(self.at).id,
            within=self.within
            and (WARP if fold(self.within) == WARP else view.system(self.within).id),
            one_in=self.one_in,
            carrying=self.carrying,
        )
        incident = tx.add(incidents.scheduled(incident, state.week))
        report(request, f"An event is added. {timing(state, incident)}")
        for line in (incident.text, *(in_words(state, each) for each in incident.changes)):
            tx.note(GM_ONLY, line)
        known = {each.name for each in parsing.tradables(state)}
        cargo = (each.name for each in incident.changes if isinstance(each, CargoChange))
        if new := [name for name in cargo if name not in known]:
            advice = "A counter must first be started with /story ledger"
            tx.note(GM_ONLY, f"Taken to be cargo: {some(new)}. {advice}", rank=Rank.NEWS)

    def _changes(self, view: View, faction: int | None) -> Iterator[Change]:
        yield from parsing.gains(view.state, self.gain, faction)
        yield from map(parsing.lost, parsing.gains(view.state, self.lose, faction))
        if self.reveal:
            yield RevealChange(target=view.place_or_system(self.reveal).id)
        if (self.other is None) == bool(self.relation or self.ambush):
            raise Refusal("Give other, the faction concerned, together with relation or ambush.")
        if self.other is None:
            return
        other = view.faction(self.other)
        if self.ambush and other.player:
            raise Refusal(f"{other.name} is the players'. An ambush is by an NPC faction.")
        yield RelationChange(
            faction=faction, other=other.id, relation=self.relation or Relation.HOSTILE
        )
        for ships in parsing.gains(view.state, self.ambush, other.id):
            if not isinstance(ships, ShipChange):
                raise Refusal(f"“{ships.name}” is no class or template. Write, say, 3 raiders.")
            yield ships


@value
class RemoveIncident(Action):
    incident: str

    def apply(self, request: Request) -> None:
        label = find(self.incident, incident_labels(request.state), "event")
        request.tx.remove(request.state.incidents[label.id])
        report(request, f"The event “{label.name}” is removed")


@value
class AdjustLedger(Action):
    faction: Ref
    counter: str
    amount: int
    reason: Prose | None = None

    def apply(self, request: Request) -> None:
        faction = request.view.faction(self.faction)
        known = {fold(name): name for name, _ in faction.ledger}
        counter = known.get(fold(self.counter), self.counter)
        change = checked(LedgerChange, faction=faction.id, name=counter, amount=self.amount)
        reason = tidy(self.reason or "")
        applying.apply(request.tx, [change], Occasion(reason or "By the GM"))
        if reason:
            request.tx.note(insiders(request.state, faction.id), reason)
