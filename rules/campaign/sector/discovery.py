"""Hiding places and systems, and revealing them to the players' factions."""

from collections.abc import Iterable, Iterator

from rules.campaign.sector import editing
from rules.campaign.sector.routes import hidden_around
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders_of_any, knowers
from rules.events.base import Subject
from rules.events.campaign.travel import Described, Discovered
from rules.model.campaign import Campaign
from rules.model.geography import Place, System


def reveal(
    tx: Transaction, found: Place | System, factions: Iterable[int], *, quietly: bool = False
) -> bool:
    """Make it known, with whatever hidden it lies inside. Tell whether that is news to anyone."""
    state, told = tx.state, len(tx.events)
    finders = state.player_factions.intersection(factions)
    for row in hidden_around(state, found):
        if finders <= row.known_to:
            continue
        # An ally's discovery is shared already, and is now theirs to keep.
        is_news = not finders <= knowers(state, row)
        tx.update(row, known_to=row.known_to | finders)
        if is_news and not quietly:
            _announce(tx, row, insiders_of_any(state, finders))
    return len(tx.events) > told


def _announce(tx: Transaction, row: Place | System, crews: Audience) -> None:
    system = Subject.of(tx.state.systems[row.system]) if isinstance(row, Place) else None
    tx.tell(crews, Discovered(found=Subject.of(row), system=system))
    if isinstance(row, Place) and row.description:
        tx.tell(crews, Described(text=row.description))


def hide(tx: Transaction, row: Place | System) -> None:
    """Every faction forgets it, but for one that is there or on its way."""
    tx.update(row, known_to=frozenset())
    if isinstance(row, System):
        tx.update(row, hidden=True)
    else:
        system = tx.state.systems[row.system]
        tx.update(system, hidden_places=system.hidden_places | {row.id})
    reveal_the_obvious(tx, quietly=True)
    if isinstance(row, Place):
        editing.replan(tx, row.system)


def reveal_the_obvious(tx: Transaction, *, quietly: bool = False) -> None:
    """A faction knows what it holds, and wherever the GM has put or sent anything of its own."""
    if tx.state.has_hidden:
        for place, faction in dict.fromkeys(_footholds(tx.state)):
            reveal(tx, tx.state.places[place], [faction], quietly=quietly)


def _footholds(state: Campaign) -> Iterator[tuple[int, int]]:
    players = state.player_factions
    for fleet in state.fleets.values():
        if fleet.faction in players:
            yield from ((place, fleet.faction) for place in fleet.places_ahead)
    for wreck in state.wrecks.values():
        if wreck.faction in players:
            yield from ((place, wreck.faction) for place in wreck.at[:2] if place)
    for character in state.characters.values():  # A captive learns nothing for their side.
        if character.place and character.host in players:
            yield character.place, character.host
    for held in state.places.values():
        present = (held.faction, *(faction for faction, _ in held.ground))
        yield from ((held.id, faction) for faction in present if faction in players)
