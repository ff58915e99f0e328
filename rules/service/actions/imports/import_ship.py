"""`/ship import`: a sheet is read and previewed, and a GM's press adds the ship."""

from dataclasses import replace

from rules.campaign.battle.ratings import suggested_ratings
from rules.campaign.forces import fleets
from rules.campaign.visibility import GM_ONLY, Viewer, everyone, insiders
from rules.errors import Refusal
from rules.events.base import Aside
from rules.events.edits import PoolingOffered
from rules.files.sheets import Reading, read_ship, read_ship_file
from rules.model.base import adapter, value
from rules.model.drafts import Draft, Upload
from rules.model.forces import Fleet, Ship
from rules.model.sheet import ShipClass
from rules.service.actions.base import Action, Order, Permission, PlayerAction, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.gm.edits.forces import AddShip
from rules.service.actions.gm.edits.sheets import replace_sheet
from rules.service.actions.gm.steps import called, perform
from rules.service.actions.imports.drafts import keep_draft, preview, take_draft
from rules.service.actions.imports.ship_preview import ship_preview
from rules.service.actions.permissions import FriendlyFleet, friendly_fleet
from rules.service.caller import Caller
from rules.service.view import Ref, View
from rules.service.workers import by_size


def receiving_fleet(view: View, ref: Ref | None) -> Fleet:
    """Anyone may offer a ship to a fleet of their side, since a GM has the last word."""
    if not view.state.fleets and view.viewer.is_gm:
        raise Refusal("A ship needs a fleet to join. Add one first, with /gm add fleet.")
    return friendly_fleet(view, ref)


def reading_in(draft: Draft) -> Reading:
    reading: Reading = adapter(Reading).validate_json(draft.text)
    return reading


@value
class ImportShip(Order):
    sheet: str | bytes
    fleet: Ref | None = None
    corrects: int | None = None  # The draft that this one replaces.

    def authorize(self, caller: Caller, viewer: Viewer) -> None:
        return  # Anyone may have a sheet read. `_OfferShip` says what offering it needs.

    async def prepared(self, view: View) -> "_OfferShip":
        fleet = receiving_fleet(view, self.fleet)
        if isinstance(self.sheet, str):
            reading = await by_size(len(self.sheet), read_ship, self.sheet)
        else:
            reading = await by_size(len(self.sheet), read_ship_file, self.sheet)
        return _OfferShip(reading=reading, fleet=fleet.id, corrects=self.corrects)


@value
class _OfferShip(PlayerAction[Fleet]):
    reading: Reading
    fleet: int
    corrects: int | None

    def needs(self, request: Request) -> Permission[Fleet]:
        return FriendlyFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        state, view, reading = request.state, request.view, self.reading
        if self.corrects and self.corrects in state.drafts:
            take_draft(request, self.corrects)
        if namesake := called(reading.name, view.state.ships_of(fleet)):
            # Correct then starts from the values that the ship would have.
            reading = replace(reading, sheet=reading.applied_to(namesake.sheet))
            question = f"Give {reading.name} this sheet in place of its own?"
        else:
            question = f"Add {reading.name} to {fleet.name}?"
        text = adapter(Reading).dump_json(reading).decode()
        draft = keep_draft(request, Upload.SHIP, text, target=fleet.id)
        sections, details = ship_preview(reading, namesake)
        is_gm = request.viewer.is_gm
        audience = GM_ONLY if is_gm else insiders(state, fleet.faction)
        preview(request, draft, question, sections, audience, details=details)
        if not is_gm:
            how = " (it is under My report)" if view.has_rivals else ""
            ask = f"A ship waits for the GM to add it{how}"
            request.tx.tell(
                everyone(state), Aside(text=ask, members=state.bookkeeping.gms, pings=True)
            )


@value
class AcceptShip(Action):
    draft: int

    def apply(self, request: Request) -> None:
        state, draft = request.state, take_draft(request, self.draft)
        reading, fleet = reading_in(draft), request.view.fleet(draft.target or 0)
        namesake = called(reading.name, state.ships_of(fleet))
        sheet = reading.applied_to(namesake.sheet if namesake else None)
        is_station = sheet.ship_class is ShipClass.STATION
        if namesake:
            if namesake.id not in state.combatants:
                fleets.require_free(state, fleet)
            # A sheet that is silent about a warp drive does not take one away.
            warp = namesake.warp if reading.warp is None else reading.warp
            replace_sheet(
                request, request.tx.update(namesake, warp=warp), sheet, station=is_station
            )
            news = f"{namesake.name} has a new sheet"
        else:
            ratings = suggested_ratings(reading.sheet)
            like = Ship(
                id=0,
                name=reading.name,
                sheet=reading.sheet,
                battle=ratings.battle,
                speed=ratings.speed,
                station=is_station,
                warp=reading.has_warp,
            )
            perform(request, AddShip(fleet=fleet.id, name=reading.name, like=like))
            news = f"{reading.name} joins {fleet.name}"
        report(request, news, insiders(state, fleet.faction))
        if reading.sheet.has_d100_batteries and not state.rules.pooled_salvos:
            request.tx.tell(insiders(state, fleet.faction), PoolingOffered())
