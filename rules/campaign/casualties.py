"""C12: casualty rolls. The recovery table is the GM's, if they supply one."""

from collections.abc import Iterable

from rules.campaign.sight import Audience
from rules.campaign.tables import row_for
from rules.campaign.turn import Turn
from rules.model.events import Modifier
from rules.model.geography import Item


def roll_casualties(
    turn: Turn, items: Iterable[Item], modifier: Modifier, audience: Audience, fleet: int
) -> None:
    table = turn.state.rules.casualty_table
    for person in items:
        if person.is_person:
            roll = turn.dice.roll("Casualty", 1, 6, [modifier], fleet=fleet)
            row = row_for(roll.total, table) if table else None
            text = f"{person.name}: {row or 'a casualty roll for the GM to read'}"
            turn.tell(audience, "casualty", text, roll)
