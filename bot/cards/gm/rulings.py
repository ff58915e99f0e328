"""The GM's prompts, and the forms that answer them."""

from collections.abc import Sequence

from bot.cards.card import (
    Button,
    Card,
    Emphasis,
    Form,
    FormField,
    Line,
    Menu,
    Option,
    Panel,
    Screen,
    Submission,
    Tone,
    notice,
)
from bot.cards.layout.budget import cut
from bot.cards.layout.length import shortened
from rules.campaign.rulings.losses import Contingent, blank_lines, forces_in
from rules.campaign.rulings.prompts import open_prompts
from rules.model.base import value
from rules.model.forces import Ship
from rules.model.geography import Place
from rules.model.gm_prompts import GmPrompt, Matter
from rules.service.actions.base import Order
from rules.service.actions.gm import rulings
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count, some

_TITLES = {
    Matter.CASUALTY: "What becomes of {}?",
    Matter.RETINUE: "What becomes of {}?",
    Matter.MUTINY: "How does the mutiny on {} end?",
    Matter.BOMBARDMENT: "What does the bombardment of {} do?",
    Matter.GROUND_WAR: "Who holds {}?",
    Matter.STRIKE: "Do the defences of {} fall?",
}
_MOST_OFFERED, _MOST_FORCES, _LONGEST_CAUSE = 10, 20, 4
_FORM_TITLE, _HINT = 45, 100  # Discord's limits.
_MORALE_RESTORED = 50


@value
class ShowPrompts(Screen):
    async def show(self, view: View, reader: Reader) -> Card:
        view.viewer.require_gm()
        return prompts_card(view)


def waiting_prompts(view: View) -> Card:
    """For `/status`. A player's view has no prompts."""
    waiting = len(open_prompts(view.state))
    return Card(controls=[Button(count(waiting, "prompt"), ShowPrompts())] if waiting else [])


def prompts_card(view: View) -> Card:
    match open_prompts(view.state)[::-1]:
        case []:
            return notice("Nothing is left to you", tone=Tone.QUIET)
        case [prompt]:
            card = _one(view, prompt)
        case several:
            card = _several(several)
    card.source = ShowPrompts()
    card.footer = f"{view.state.header.name} · for GMs only · play goes on"
    return card


def _one(view: View, prompt: GmPrompt) -> Card:
    state, lines = view.state, [Line(prompt.cause, lead=f"Week {prompt.week}:")]
    if prompt.matter.is_about_a_place:
        place = state.places[prompt.about]
        owner = state.factions[place.faction].name if place.faction else "nobody"
        forces = some(map(_contingent, forces_in(state, place)))
        lines += [Line(owner, lead="Held by:"), Line(forces or "nothing", lead="On the ground:")]
    decide = Button("Decide", AskOutcome(prompt=prompt.id), Emphasis.PRIMARY)
    panel = Panel(_TITLES[prompt.matter].format(prompt.name), lines, Tone.WARY)
    return Card([panel], [decide, Button("Dismiss", rulings.Dismiss(prompt=prompt.id))])


def _contingent(force: Contingent) -> str:
    return f"{force.item.amount:,} {force.name}" if force.item.amount > 1 else force.name


def _several(prompts: list[GmPrompt]) -> Card:
    """Newest first."""
    items = [
        [Line(cut(p.cause, _LONGEST_CAUSE), lead=f"{p.matter.capitalize()}:")] for p in prompts
    ]
    card = Card([Panel(f"{len(prompts)} things are left to you", tone=Tone.WARY, items=items)])
    offered = prompts[:_MOST_OFFERED]
    card.controls += [Button(p.name, AskOutcome(prompt=p.id), Emphasis.PRIMARY) for p in offered]
    each = [Option(p.name, rulings.Dismiss(prompt=p.id), p.matter.capitalize()) for p in offered]
    every = Option("All of them", rulings.Dismiss(prompt=prompts[0].id, and_older=True))
    card.controls.append(Menu("Dismiss", [*each, every]))
    return card


@value
class AskOutcome(Screen):
    prompt: int

    async def show(self, view: View, reader: Reader) -> Form:
        state, prompt = view.state, rulings.open_prompt(view, self.prompt)
        if prompt.matter.is_about_a_place:
            return _place_form(view, state.places[prompt.about], prompt.id)
        title = shortened(f"{prompt.matter.capitalize()}: {prompt.name}", _FORM_TITLE)
        holder = state.ships.get(prompt.about) or state.places.get(prompt.about)
        if isinstance(holder, Ship) and prompt.matter is Matter.MUTINY:
            morale = min(_MORALE_RESTORED, holder.sheet_or_template.max_morale)
            owner = _owner(
                view, view.fleet_of(holder).faction, "Leave empty and it returns to duty"
            )
            fields = [_losses(view, holder), owner, FormField("Morale from now", str(morale))]
            return Form(title, [*fields, _NARRATION], MutinyAnswers(prompt=prompt.id))
        fate = _FITNESS if prompt.matter is Matter.CASUALTY else _losses(view, holder)
        return Form(title, [fate, _NARRATION], CasualtyAnswers(prompt=prompt.id))


@value
class AskPlaceOutcome(Screen):
    place: str

    async def show(self, view: View, reader: Reader) -> Form:
        view.viewer.require_gm()
        return _place_form(view, view.place(self.place), None)


_NARRATION = FormField("Narration", hint="What the players read", is_long=True, is_required=False)
_FITNESS = FormField("Fit, wounded, captured or dead", hint="For a wound of six weeks: wounded 6")


def _place_form(view: View, place: Place, prompt: int | None) -> Form:
    now = "disabled" if place.defences_disabled else "working"
    fields = [
        _losses(view, place),
        _owner(view, place.faction, "Leave empty for no change"),
        FormField("Defences: working or disabled", hint=f"They are {now}", is_required=False),
        _NARRATION,
    ]
    title = shortened(f"The outcome on {place.name}", _FORM_TITLE)
    return Form(title, fields, PlaceAnswers(place=place.id, prompt=prompt))


def _losses(view: View, holder: Place | Ship | None) -> FormField:
    lines = blank_lines(forces_in(view.state, holder))[:_MOST_FORCES] if holder else []
    hint = "Armsmen: 200" if lines else "Nothing there is counted"
    label = "Losses: a number, a percentage or all"
    return FormField(label, "\n".join(lines), hint, is_long=True, is_required=False)


def _owner(view: View, faction: int | None, advice: str) -> FormField:
    others = some((f.name for f in view.state.factions.values() if f.id != faction), 3, "or")
    return FormField("New owner", hint=shortened(f"{advice}. {others}", _HINT), is_required=False)


@value
class PlaceAnswers(Submission):
    place: int
    prompt: int | None

    def order(self, answers: Sequence[str]) -> Order:
        losses, owner, defences, words = answers
        return rulings.DecidePlace(
            place=self.place,
            prompt=self.prompt,
            losses=losses,
            owner=owner,
            defences=defences,
            words=words,
        )


@value
class MutinyAnswers(Submission):
    prompt: int

    def order(self, answers: Sequence[str]) -> Order:
        losses, owner, morale, words = answers
        return rulings.DecideMutiny(
            prompt=self.prompt, losses=losses, owner=owner, morale=morale, words=words
        )


@value
class CasualtyAnswers(Submission):
    prompt: int

    def order(self, answers: Sequence[str]) -> Order:
        fate, words = answers
        return rulings.DecideCasualty(prompt=self.prompt, fate=fate, words=words)
