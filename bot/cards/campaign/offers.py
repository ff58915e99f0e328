"""Offers between factions, with the buttons that answer them."""

from collections.abc import Sequence

from bot.cards.card import (
    Button,
    Card,
    Emphasis,
    Line,
    Menu,
    Option,
    Panel,
    Screen,
    small,
)
from rules.campaign.changes.offers import have_met, parties_of
from rules.errors import Settled
from rules.events.base import Event
from rules.events.campaign.changes import OfferMade
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.changes import Offer
from rules.service.actions.player.offers import AnswerOffer, WithdrawOffer
from rules.service.reader import Reader
from rules.service.view import View


def _terms_card(view: View, offer: Offer, title: str = "") -> Card:
    lines = [Line(f"“{offer.text}”")] if offer.text else []
    lines += (Line(f"• {term}", keep=Relevance.IMPORTANT) for term in offer.terms)
    if offer.needs_contact and not have_met(view.state, parties_of(offer)):
        lines.append(small("Goods need contact"))
    if not view.state.factions[offer.recipient].player and not view.viewer.is_gm:
        lines.append(small("The GM answers"))
    card = Card([Panel(title, lines)])
    # On the table's card, each button is for whoever has the right to press it.
    if view.knows(offer.recipient) or not view.viewer.factions:
        card.controls += [
            Button("Accept", AnswerOffer(offer=offer.id, accepts=True), Emphasis.PRIMARY),
            Button("Refuse", AnswerOffer(offer=offer.id, accepts=False)),
        ]
    if view.knows(offer.proposer):
        card.controls.append(Button("Withdraw", WithdrawOffer(offer=offer.id)))
    return card


def just_offered(view: View, events: Sequence[Event]) -> Card:
    for event in events:
        if isinstance(event, OfferMade) and event.offer in view.state.offers:
            return _terms_card(view, view.state.offers[event.offer])
    return Card()


def _offer_card(view: View, offer: Offer) -> Card:
    return _terms_card(view, offer, f"An offer: {_title(view, offer)}")


def _title(view: View, offer: Offer) -> str:
    factions = view.state.factions
    return f"{factions[offer.proposer].name} to {factions[offer.recipient].name}"


@value
class ShowOffers(Screen):
    """One offer, or else all that are open."""

    offer: int | None = None

    async def show(self, view: View, reader: Reader) -> Card:
        if self.offer is None:
            return offers_card(view)
        if (offer := view.state.offers.get(self.offer)) is None:
            raise Settled("That offer is settled. /offer lists the open ones.")
        return _offer_card(view, offer)


def offers_card(view: View) -> Card:
    offers = [*view.state.offers.values()]
    if len(offers) == 1:
        card = _offer_card(view, offers[0])
    elif offers:
        items = [
            [Line(_title(view, offer), lead=f"{number}."), *map(small, _gist(offer))]
            for number, offer in enumerate(offers, 1)
        ]
        options = [
            Option(f"{n}. {_title(view, offer)}", ShowOffers(offer=offer.id), _gist(offer)[0])
            for n, offer in enumerate(offers, 1)
        ]
        card = Card([Panel("Open offers", items=items)], [Menu("Answer one", options)])
    else:
        example = Line("Make one, as in /offer to: Free Haulers give: 12 plate get: 500 Thrones")
        card = Card([Panel("No offer is open", [example])])
    card.source = ShowOffers()
    return card


def _gist(offer: Offer) -> tuple[str, ...]:
    return offer.terms[:2] or (offer.text,)


def open_offers(view: View) -> Card:
    return _button_for(view, [*view.state.offers.values()])


def offers_here(view: View) -> Card:
    """The deals in goods that the viewer could close on the spot. Any other can wait."""
    deals = [o for o in view.state.offers.values() if o.needs_contact and view.knows(o.recipient)]
    met = {parties for parties in set(map(parties_of, deals)) if have_met(view.state, parties)}
    return _button_for(view, [offer for offer in deals if parties_of(offer) in met])


def _button_for(view: View, offers: list[Offer]) -> Card:
    if len(offers) != 1:
        every = Button(f"{len(view.state.offers)} offers", ShowOffers())
        return Card(controls=[every] if offers else [])
    [offer], factions = offers, view.state.factions
    label = f"Offer from {factions[offer.proposer].name}"
    if view.viewer.factions == {offer.proposer}:
        label = f"Offer to {factions[offer.recipient].name}"
    return Card(controls=[Button(label, ShowOffers(offer=offer.id))])
