"""The GM's events and ledgers."""

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cards.gm.incidents import ShowIncidents
from bot.cogs.bounds import within
from bot.cogs.gm.group import order
from bot.cogs.options import (
    FactionName,
    Goods,
    HiddenName,
    PlaceName,
    Prose,
    RelationChoice,
    Suggest,
    Word,
)
from bot.cogs.story.group import story
from bot.interactions.dispatcher import dispatcher_of
from rules.campaign.changes.parsing import Tradable, tradables
from rules.model.base import Balance, Week
from rules.model.changes import WARP, CargoChange, LedgerChange, OneIn, Period
from rules.service.actions.gm.incidents import (
    AddIncident,
    AdjustLedger,
    RemoveIncident,
    incident_labels,
)
from rules.service.view import View


def _of_kind(view: View, kind: type) -> list[Tradable]:
    return [each for each in tradables(view.state) if each.kind is kind]


Region = Transform[str, Suggest(lambda view, _: (Word(WARP), *view.state.systems.values()))]
IncidentName = Transform[str, Suggest(lambda view, _: incident_labels(view.state))]
CounterName = Transform[str, Suggest(lambda view, _: _of_kind(view, LedgerChange))]
Carried = Transform[
    str,
    Suggest(lambda view, _: (*view.state.characters.values(), *_of_kind(view, CargoChange))),
]

events = app_commands.Group(name="event", description="Events that stop the clock", parent=story)


@events.command()
@app_commands.rename(region="in")
async def add(
    interaction: Interaction,
    text: Prose,
    week: Transform[int, within(Week)] | None = None,
    every: Transform[int, within(Period)] | None = None,
    at: PlaceName | None = None,
    region: Region | None = None,
    one_in: Transform[int, within(OneIn)] = 1,
    gain: Goods | None = None,
    lose: Goods | None = None,
    reveal: HiddenName | None = None,
    other: FactionName | None = None,
    ambush: Goods | None = None,
    relation: RelationChoice | None = None,
    faction: FactionName | None = None,
    carrying: Carried | None = None,
) -> None:
    """Write an event, with the changes that it makes

    Args:
        text: What the players read
        week: When it happens, or first can
        every: It repeats after so many weeks
        at: On the players' first arrival here
        region: Each week in this system's deep space, or in the warp
        one_in: Only by chance: 6 is one time in six
        gain: Such as: 500 Thrones, 2 supplies, a frigate
        lose: Counters or cargo, such as: 2000 Thrones
        reveal: A hidden place or system
        other: The faction of the ambush or relation
        ambush: Its ships that attack, such as: 3 raiders
        relation: How it stands from then on
        faction: Whom it befalls; any players unless you say
        carrying: Only a fleet with this cargo or character aboard
    """
    incident = AddIncident(
        text=text,
        week=week,
        every=every,
        at=at,
        within=region,
        one_in=one_in,
        carrying=carrying,
        faction=faction,
        gain=gain,
        lose=lose,
        reveal=reveal,
        other=other,
        relation=relation,
        ambush=ambush,
    )
    await order(interaction, incident)


@events.command(name="list")
async def list_events(interaction: Interaction) -> None:
    """The events to come"""
    await dispatcher_of(interaction).open(interaction, ShowIncidents())


@events.command()
async def remove(interaction: Interaction, event: IncidentName) -> None:
    """Remove an event

    Args:
        event: The start of its text
    """
    await order(interaction, RemoveIncident(incident=event))


@story.command()
async def ledger(
    interaction: Interaction,
    faction: FactionName,
    counter: CounterName,
    amount: Transform[int, within(Balance)],
    reason: Prose | None = None,
) -> None:
    """Add to a faction's counter, or take from it

    Args:
        faction: Whose ledger
        counter: Such as Thrones; a new name starts one
        amount: Below zero to take away
        reason: What /ledger shows beside it
    """
    adjust = AdjustLedger(faction=faction, counter=counter, amount=amount, reason=reason)
    await order(interaction, adjust)
