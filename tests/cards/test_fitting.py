"""Whatever a card holds, it fits a phone, and nothing that it leaves out is lost."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.card import Card, Line, Panel, Weight
from bot.cards.history.log import LogPage
from bot.cards.layout.budget import room
from bot.cards.layout.fitting import fitted, with_short_names
from bot.cards.refusals import refusal_card
from bot.cards.reports import private_card
from bot.maps.picture import Picture
from rules.campaign.battle import standoff
from rules.campaign.landing import descents
from rules.campaign.time.week import run_weeks
from rules.campaign.visibility import Viewer, visible_events
from rules.events.base import HarmSeverity
from rules.events.stories.relevance import Relevance
from rules.model.encounters import Choice, Operation
from rules.model.geography import Position
from rules.service.view import View
from tests.encounters import landing_in
from tests.world import Game, fleet

SOURCE = LogPage()
QUICK = settings(max_examples=25)
WORDS = st.lists(st.integers(1, 50).map("w".__mul__), min_size=1, max_size=30).map(" ".join)
LINES = st.lists(st.builds(Line, WORDS, st.sampled_from(Weight)), max_size=30)
# The words by which a card tells of each degree of harm.
SAID = {
    HarmSeverity.DAMAGED: ("damaged", "abandons"),
    HarmSeverity.CRIPPLED: ("crippled", "starving"),
    HarmSeverity.LOST: ("destroyed", "salvage", "prize", "last ship"),
}


def labels(card):
    return [control.label for control in card.controls]


def texts(card):
    return [text for p in card.panels for text in (p.title, *(line.text for line in p.lines))]


@QUICK
@given(title=WORDS, lines=LINES, has_picture=st.booleans())
def test_any_card_fits_and_offers_details_if_it_left_something_out(title, lines, has_picture):
    card = Card(
        [Panel(title, lines, picture=Picture(bytes, "A map") if has_picture else None)],
        source=SOURCE,
    )
    assert room(fitted(card)) >= 0
    assert labels(fitted(card)) == ["Details"] * (room(card) < 0)


@QUICK
@given(items=st.lists(st.lists(st.builds(Line, WORDS), min_size=1, max_size=3), max_size=12))
def test_the_pages_of_a_list_fit_and_hold_all_of_it_in_order(items):
    card = Card([Panel("", items=items)], source=SOURCE)
    pages = [fitted(card)]
    while "Next" in labels(pages[-1]):
        pages.append(fitted(replace(card, page=len(pages))))
    assert all(room(page) >= 0 for page in pages)
    read = "".join(text for page in pages for text in texts(page))
    assert read.count("w") == sum(line.text.count("w") for item in items for line in item)


def test_what_matters_is_kept_wherever_it_stands():
    lines = [*[Line("Filler")] * 40, Line("A prize", keep=Relevance.IMPORTANT)]
    assert texts(fitted(Card([Panel("", lines)], source=SOURCE)))[-2:] == [
        "A prize",
        "… and more in Details",
    ]


def test_a_long_refusal_fits_and_counts_the_rest():
    card = refusal_card("\n".join(f"Row {number} is wrong" for number in range(100)))
    assert (room(card), texts(card)[-1]) == (0, "… and 75 more lines.")


@QUICK
@given(
    ours=st.sampled_from([1, 3, 8, 100]),
    odds=st.integers(-2, 4),
    name_length=st.sampled_from([4, 76]),
    danger=st.sampled_from(["battle", "hunger", "descent"]),
    seed=st.integers(0, 1000),
)
def test_the_worst_to_befall_the_readers_ships_is_on_the_card(
    ours, odds, name_length, danger, seed
):
    def ships(letter, number):
        return [{"name": f"{letter * name_length} {n:03}", "stores": 0} for n in range(number)]

    theirs = min(max(ours + odds, 1), 100)
    fleets = fleet("A", ships=ships("a", ours)), fleet("B", "Maw", ships=ships("b", theirs))
    game = Game(*fleets, rng=random.Random(seed))
    varro = game["Varro"].id
    if danger == "hunger":
        run_weeks(game, 1)
    elif danger == "descent":
        descents.prepare(
            game, game.update(game["A"], at=Position(game["Gallows"].id)), Operation.BOMBARD, ()
        )
        descents.descend(game, landing_in(game.state))
    else:
        standoff.challenge(game, game["A"], game["B"], choice=Choice.FIGHT)
    viewer = Viewer(factions=frozenset([varro]))
    events = visible_events(game.events, viewer)
    card = fitted(private_card(View(1, game.finish(), viewer), events))

    assert room(card) >= 0
    harms = [(h, ship) for e in events for ship, h in e.harms.items() if ship.faction == varro]
    if (worst := max((harm for harm, _ in harms), default=None)) in SAID:
        names = [ship.name for harm, ship in harms if harm == worst]
        shortened = Card([Panel(name) for name in names], names=frozenset(names))
        names += texts(with_short_names(shortened))
        assert any(
            any(name in text for name in names) and any(word in text for word in SAID[worst])
            for text in texts(card)
        ), texts(card)
