"""`/character show`, and a character in one line."""

from bot.cards.card import Card, Line, Panel, Screen, small, users
from rules.events.campaign.characters import fitness_in_words
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.characters import Character, Fitness
from rules.model.forces import Ship
from rules.service.reader import Reader
from rules.service.view import View

_MARKS = {Fitness.WOUNDED: "🩸", Fitness.CAPTURED: "⛓", Fitness.DEAD: "💀"}


def character_line(view: View, character: Character, ship: Ship | None) -> Line:
    facts = [f"{skill.label} {bonus:+}" for skill, bonus in character.fleet_skills.items()]
    if character.station:
        bonuses = character.bonuses(ship.sheet_or_template.crew) if ship else {}
        said = ", ".join(f"{name} {bonus:+}" for name, bonus in bonuses.items())
        facts.append(f"{character.station} ({said})" if said else character.station)
    if not character.is_fit:
        state = f"{_MARKS[character.state]} {fitness_in_words(character.state, character.until)}"
        facts = [state, *facts] if character.is_alive else [state]
    player = users(view, (character.member,) if character.member else ())
    return Line(" · ".join(facts) or "fit", lead=character.name, users=player)


def _where(state: Campaign, character: Character, ship: Ship | None) -> str:
    if ship:
        return f"{'Adrift in' if ship.id in state.wrecks else 'Aboard'} {ship.name}"
    if character.place and character.place in state.places:
        return f"On {state.places[character.place].name}"
    return "Whereabouts unknown"


@value
class ShowCharacters(Screen):
    character: int | None = None

    async def show(self, view: View, reader: Reader) -> Card:
        return self.card(view)

    def card(self, view: View) -> Card:
        """The reader's own come first, then the other players', and the dead last."""
        state, member = view.state, view.viewer.member
        ships = {key: ship for ship in state.ships.values() for key in ship.characters}
        everyone = sorted(
            state.characters.values(),
            key=lambda each: (not each.is_alive, not each.member, each.member != member),
        )
        shown = everyone if self.character is None else [view.character(self.character)]
        items = [_item(view, each, ships.get(each.id)) for each in shown]
        lines = [] if items else [Line("None yet. Make yours with /character add.")]
        return Card([Panel("Characters", lines, items=items)], source=self)


def _item(view: View, character: Character, ship: Ship | None) -> list[Line]:
    state, where = view.state, _where(view.state, character, ship)
    if character.faction and (view.has_secrets or not view.knows(character.faction)):
        where += f" · {state.factions[character.faction].name}"
    notes = [small(" ".join(character.notes.split()))] if character.notes else []
    return [character_line(view, character, ship), small(where), *notes]
