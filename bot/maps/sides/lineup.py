"""Each side's ships, with what the picture says of them. Those that matter most come first."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum
from typing import NamedTuple

from bot.maps.allegiance import Allegiance, allegiance_of
from bot.maps.drawing.theme import GOLD, GREEN, MUTED, ORANGE, RED, WHITE, Color
from bot.maps.names import drawn_name
from bot.maps.ships.marks import Mark
from rules.campaign.forces.cargo import carried
from rules.events.base import Event, Subject
from rules.events.campaign.battle import PrizeTaken, QuickBattleDecided
from rules.events.campaign.fates import FateMet
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship
from rules.model.geography import Cargo, Item
from rules.model.sheet import ShipClass
from rules.wording import count


class Status(Enum):
    """From worst to best."""

    DESTROYED = "destroyed", RED, Mark.BLAST
    SALVAGE = "salvage", RED, Mark.WRECK
    CAPTURED = "captured", WHITE, Mark.FLAG
    CRIPPLED = "crippled", ORANGE, Mark.CRIPPLED
    DAMAGED = "damaged", GOLD, Mark.DAMAGE
    LUCKY = "spared by luck", GREEN, None
    UNHARMED = "unharmed", MUTED, None
    READY = "ready", MUTED, None

    def __init__(self, words: str, color: Color, mark: Mark | None) -> None:
        self.words, self.color, self.mark = words, color, mark


class LineupShip(NamedTuple):
    row: Ship | Subject
    ship_class: ShipClass
    status: Status
    ratings: str = ""
    aboard: tuple[Item, ...] = ()  # People, then troops.


class Lineup(NamedTuple):
    fleets: Sequence[Fleet | Subject]
    allegiance: Allegiance
    ships: list[LineupShip]
    verdict: str = ""

    @property
    def title(self) -> str:
        first, *others = self.fleets
        return drawn_name(first) + f" +{len(others)}" * bool(others)

    @property
    def size(self) -> str:
        return count(len(self.ships), "ship")

    @property
    def tally(self) -> Counter[Status]:
        return Counter(ship.status for ship in sorted(self.ships, key=_severity))


def before(state: Campaign, fleets: Sequence[Fleet], viewer: Collection[int] = ()) -> Lineup:
    rows = sorted(state.active_ships(*fleets), key=lambda ship: -ship.battle_now)
    ships = sorted((_present(state, row) for row in rows), key=lambda ship: not ship.aboard)
    return Lineup(fleets, allegiance_of(state, fleets[0].faction, viewer), ships)


def after(
    state: Campaign,
    decided: QuickBattleDecided,
    events: Sequence[Event],
    viewer: Collection[int] = (),
) -> tuple[Lineup, Lineup]:
    fates: dict[int, Status] = {}
    for event in events:
        if isinstance(event, FateMet):
            is_lucky = event.fate is Condition.READY
            fates[event.ship.id] = Status.LUCKY if is_lucky else Status[event.fate.name]
        elif isinstance(event, PrizeTaken):
            fates[event.ship.id] = Status.CAPTURED

    def lineup(fleets: Sequence[Subject], verdict: str) -> Lineup:
        ids = {fleet.id for fleet in fleets}
        ships = [
            LineupShip(ship, ship_class, fates.get(ship.id, Status.UNHARMED))
            for ship, ship_class in decided.ships
            if ship.fleet in ids
        ]
        faction = fleets[0].faction
        standing = Allegiance.NEUTRAL if faction is None else allegiance_of(state, faction, viewer)
        return Lineup(fleets, standing, sorted(ships, key=_severity), verdict)

    won, lost = ("Victory", "Defeat") if decided.victor else (decided.margin,) * 2
    return lineup(decided.higher, won), lineup(decided.lower, lost)


def _severity(ship: LineupShip) -> int:
    return list(Status).index(ship.status)


def _present(state: Campaign, ship: Ship) -> LineupShip:
    ship_class, status = ship.sheet_or_template.ship_class, Status[ship.condition.name]
    return LineupShip(ship, ship_class, status, _ratings(ship), _aboard(state, ship))


def _ratings(ship: Ship) -> str:
    traits = {
        f"battle {ship.battle_now:+}": ship.battle_now,
        "boarders": ship.boarders,
        f"speed {ship.speed_now:+}": ship.speed_now and not ship.station,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def _aboard(state: Campaign, ship: Ship) -> tuple[Item, ...]:
    kinds = Cargo.CHARACTER, Cargo.RETINUE, Cargo.TROOPS
    return tuple(item for kind in kinds for item in carried(state, ship) if item.kind is kind)
