"""The campaign's history as files to keep."""

from bot.cards.card import Card, Line, Screen, notice
from rules.model.base import value
from rules.service.reader import Reader
from rules.service.view import View

_FOR_ALL, _WITH_SECRETS = "chronicle.md", "chronicle-with-secrets.md"


@value
class Chronicle(Screen):
    async def show(self, view: View, reader: Reader) -> Card:
        name, data = await reader.table.chronicle(_FOR_ALL)
        card = notice(
            f"The chronicle of {view.state.header.name}",
            f"{name} has what the whole table saw, so it is safe to publish.",
        )
        card.files[name] = data
        if view.has_secrets:
            name, data = await reader.chronicle(_WITH_SECRETS)
            card.panels[0].lines.append(Line(f"{name} has all that you saw."))
            card.files[name] = data
        return card
