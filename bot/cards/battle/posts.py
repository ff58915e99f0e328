"""An action's card, where it may belong to a battle: then the board itself tells what happened."""

from collections.abc import Sequence

from bot.cards import reports
from bot.cards.battle import story
from bot.cards.battle.board import board_card, live_board
from bot.cards.card import Card, Line, Tone, notice, users
from rules.events.base import Event
from rules.events.stories.relevance import Relevance
from rules.events.tactical.turns import TacticalBattleEnded
from rules.events.undo import Redone, Undone
from rules.model.battle import BattleState
from rules.service.reader import Reader
from rules.service.view import View, shows_its_decision
from rules.store.records import Post


async def public_card(view: View, reader: Reader, post: Post, *, with_prompts: bool) -> Card:
    events = post.entry.events
    battle = _open_battle(view, events)
    card = reports.public_card(view, post, with_prompts=with_prompts and battle is None)
    ended = next((event for event in events if isinstance(event, TacticalBattleEnded)), None)
    if battle:
        key, edition = battle.id, battle.round
    elif ended and ended.encounter:  # From the event, since onlookers keep no record of the battle.
        key, edition = ended.encounter, ended.rounds + 1
    else:
        return card
    begun = next(filter(None, map(story.round_begun, events)), None)
    first = begun - 1 if begun else edition - (battle is None)
    actions = await reader.battle_actions(key, first)
    if battle:
        pings = [Line(e.text, users=users(view, e.members), pings=True) for e in events if e.pings]
        notices = [*_reversals(events), *pings]
        retold = _retold(battle, actions, events)
        plain = card
        card = board_card(
            view, battle, retold, notices=notices, footer=plain.footer, follows_summary=True
        )
        card.controls += plain.controls
    card.live = live_board(key, edition)
    if first < edition:
        card.epilogue = story.round_summary(view, key, actions, first, edition - 1)
    return card


async def private_card(view: View, reader: Reader, events: Sequence[Event]) -> Card:
    battle = _open_battle(view, events)
    is_repeat = view.viewer.is_gm and not view.has_private_choice(events)  # Of the table's board.
    if battle is None or is_repeat:
        return reports.private_card(view, events)
    actions = await reader.battle_actions(battle.id, battle.round)
    return board_card(view, battle, _retold(battle, actions, events), notices=_reversals(events))


async def used_panel(
    view: View, reader: Reader, events: Sequence[Event], *, is_at_home: bool
) -> Card:
    """What a private panel becomes: one line, unless its player has no other board to play from."""
    is_rival = view.has_rivals and not view.viewer.is_gm
    if not is_at_home and (is_rival or view.has_private_choice(events)):
        return await private_card(view, reader, events)
    told = [event for event in events if not event.pings]
    return notice("", reports.story_of(view, told).title if told else "Done", tone=Tone.QUIET)


def _reversals(events: Sequence[Event]) -> list[Line]:
    """The round's story leaves out what was undone, so the board says it apart."""
    reversals = [event for event in events if isinstance(event, Undone | Redone)]
    more = f", and {len(reversals) - 1} more" if len(reversals) > 1 else ""
    return [Line(f"↩ {reversals[0].text}{more}", keep=Relevance.ESSENTIAL)] if reversals else []


def _open_battle(view: View, events: Sequence[Event]) -> BattleState | None:
    """The one that all of an action belongs to, if the viewer may see whose turn it is."""
    state = view.state
    keys = {event.encounter for event in events if not event.pings} or {e.encounter for e in events}
    key = keys.pop() if len(keys) == 1 else None
    if key is None or key not in state.battles or not shows_its_decision(state.battles[key]):
        return None
    return state.battle(key)


def _retold(battle: BattleState, actions: story.Actions, events: Sequence[Event]) -> story.Actions:
    """From the action in which this round began. An entry that was not kept leaves only these."""
    begins = (n for n, each in enumerate(actions) if battle.round in map(story.round_begun, each))
    return actions[next(begins, 0) :] or [events]
