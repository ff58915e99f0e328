"""The GM's hidden places and systems, descriptions and patrols."""

from rules.campaign.sector import discovery, routes
from rules.campaign.travel import voyages
from rules.campaign.visibility import GM_ONLY
from rules.errors import Refusal
from rules.events.campaign.travel import Described
from rules.model.base import revised, value
from rules.model.geography import Place, System
from rules.names import tidy
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import is_nothing, report
from rules.service.view import Ref, View
from rules.wording import listed


def _place_or_system(view: View, place: Ref | None, system: Ref | None) -> Place | System:
    if place is not None:
        return view.place(place, None if system is None else view.system(system).id)
    if system is None:
        raise Refusal("Name a place or a system.")
    return view.system(system)


@value
class HidePlace(Action):
    place: Ref | None = None
    system: Ref | None = None

    def apply(self, request: Request) -> None:
        state, row = request.state, _place_or_system(request.view, self.place, self.system)
        discovery.hide(request.tx, row)
        hidden = routes.hidden_around(state, row)[-1]
        there = listed(state.factions[key].name for key in sorted(hidden.known_to))
        but = f", but not from {there}, which is there or on its way" if there else ""
        report(request, f"{row.name} is hidden{but}")


@value
class RevealPlace(Action):
    place: Ref | None = None
    system: Ref | None = None
    faction: Ref | None = None

    def apply(self, request: Request) -> None:
        state, view = request.state, request.view
        row = _place_or_system(view, self.place, self.system)
        if not routes.hidden_around(state, row):
            raise Refusal(f"{row.name} is not hidden. You can hide it with /story hide.")
        told = state.player_factions if self.faction is None else {view.faction(self.faction).id}
        if not told or not told <= state.player_factions:
            raise Refusal("Only a players' faction has anything to discover. NPCs know it all.")
        if not discovery.reveal(request.tx, row, told):
            names = listed(state.factions[key].name for key in sorted(told))
            raise Refusal(f"{row.name} is known to {names} already.")


@value
class Describe(Action):
    place: Ref
    text: str

    def apply(self, request: Request) -> None:
        place, text = request.view.place(self.place), tidy(self.text)
        description = "" if is_nothing(text) else text
        request.tx.put(revised(place, description=description))
        report(request, f"{place.name} has {'a new' if description else 'no'} description")
        if description:
            request.tx.tell(GM_ONLY, Described(text=description))


@value
class Patrol(Action):
    fleet: Ref
    stops: tuple[Ref, ...]

    def apply(self, request: Request) -> None:
        fleet = request.view.fleet(self.fleet)
        stops = [request.view.destination(stop, fleet) for stop in self.stops]
        voyages.set_patrol(request.tx, fleet, stops)
