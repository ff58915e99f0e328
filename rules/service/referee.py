"""The one way into a campaign, for commands, buttons and timers alike."""

import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from rules.campaign.battle import npc_attacks, standoff, tactical_battle
from rules.campaign.changes import incidents, offers
from rules.campaign.sector import discovery
from rules.campaign.time import clock
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Viewer, has_rivals, visible_events
from rules.errors import Refusal, Settled
from rules.events.base import Event
from rules.service.actions.base import JournalAction, Order, Request, carry_out
from rules.service.caller import Caller
from rules.service.outbox import Outbox
from rules.service.sessions import Concluded, Sessions, conclude
from rules.service.timed import timekeeping
from rules.service.view import View
from rules.store.errors import Conflict, Unsavable
from rules.store.records import Entry, Home, Saved
from rules.store.store import Store
from rules.threads import computed, computed_in_steps

log = logging.getLogger(__name__)

_ATTEMPTS = 5


@dataclass(frozen=True)
class Receipt:
    """A committed action, as its caller may see it."""

    view: View
    events: list[Event]
    home: Home
    # Whether the table's card tells the caller's story, and the order itself gives nothing away.
    is_open: bool

    @classmethod
    def of(cls, saved: Saved, entry: Entry, caller: Caller) -> "Receipt":
        view = View.of(saved, caller.viewer_in(saved.state))
        events = visible_events(entry.events, view.viewer)
        is_told = view.viewer.is_gm or all(event.public for event in events)
        # Of what the caller saw, since a hidden fleet's move may well come first.
        starts_in_public = bool(events) and events[0].public
        is_open = starts_in_public and is_told and not view.has_private_choice(events)
        return cls(view, events, saved.home, is_open)


Rule = Callable[[], None]


def play_out(tx: Transaction, rule: Rule) -> None:
    """A rule, and all that follows from it."""
    rule()
    incidents.meet_sudden_arrivals(tx)
    incidents.drop_stale(tx)
    offers.drop_stale(tx)
    while standoff.resume(tx):
        npc_attacks.launch_all(tx)
    discovery.reveal_the_obvious(tx)
    clock.end_outdated_readiness(tx, tx.before)


def _side_thread(saved: Saved, caller: Caller) -> int | None:
    """A party may play in any thread of its channel. A rival could hide the table's card in one."""
    is_linked = any(
        link.channel == caller.channel and not link.message for link in saved.links.values()
    )
    is_free = caller.parent == saved.home.channel and not is_linked
    return caller.channel if is_free and not has_rivals(saved.state) else None


class Referee:
    def __init__(self, store: Store, rng: random.Random, now: Callable[[], datetime]) -> None:
        self.store, self.rng, self.now = store, rng, now
        self.sessions = Sessions(store)

    async def campaign_at(self, caller: Caller) -> int:
        """The campaign that is in the channel, or uses it. A thread may use its parent's."""
        homes = await self.sessions.in_guild(caller.guild)
        here = {home.channel: campaign for campaign, home in homes.items() if not home.ended}
        for channel in (caller.channel, caller.parent):
            if channel in here:
                return here[channel]
            if channel in (linked := await self.sessions.linked_in(caller.guild)):
                return linked[channel]
        raise Refusal("There is no campaign in this channel. Start one with /campaign start.")

    async def view(self, caller: Caller) -> View:
        saved = await self.sessions.peek(await self.campaign_at(caller))
        return View.of(saved, caller.viewer_in(saved.state))

    async def act(self, caller: Caller, order: Order, *, post_here: bool = True) -> Receipt:
        """Authorize, apply and commit. Without `post_here`, the post goes to the home channel."""
        view = await self.view(caller)
        order.authorize(caller, view.viewer)
        action = await order.prepared(view)

        async def apply(saved: Saved, tx: Transaction, viewer: Viewer) -> Rule | None:
            if isinstance(action, JournalAction):
                action.authorize(caller, viewer)
                await computed_in_steps(action.apply(self.store, saved, tx, viewer), saved.id)
                return None
            return partial(carry_out, action, Request(tx, caller, View.of(saved, viewer)))

        receipt = await self.change(caller, view.campaign, apply, post_here=post_here)
        if isinstance(action, JournalAction):  # It may bring back a turn whose players have gone.
            try:
                await self.resume_battles(view.campaign)
            except Exception:  # The undo is saved, and the next action resumes them too.
                log.exception("The battles of campaign %d were not resumed", view.campaign)
        return receipt

    async def resume_battles(self, campaign: int) -> None:
        """Play on where nobody is left to wait for, as a step of its own that undo can pass."""
        async with self.sessions.lock(campaign):
            saved = await self.sessions.load(campaign)
            if saved.state.battles and not saved.home.ended:
                tx = Transaction(saved.state, self.rng)
                await computed(partial(play_out, tx, partial(tactical_battle.resume_all, tx)))
                if tx.events:
                    with suppress(Conflict):  # Then the other writer has played on.
                        await self.sessions.commit(saved, tx, self.now(), None)

    async def change(
        self,
        caller: Caller,
        campaign: int,
        apply: Callable[[Saved, Transaction, Viewer], Awaitable[Rule | None]],
        *,
        post_here: bool = True,
        moves_here: bool = False,
    ) -> Receipt:
        """`apply` makes the change, or gives the rule that does."""

        def play(saved: Saved, tx: Transaction, rule: Rule | None) -> tuple[Concluded, Receipt]:
            """All in one piece, since each hand-over to a thread costs as much as a short rule."""
            if rule:
                play_out(tx, rule)
            action = conclude(
                saved,
                tx,
                self.now(),
                replace(caller.viewer_in(saved.state), member=tx.enrol(caller.user)),
                post_in=_side_thread(saved, caller) if post_here and not moves_here else None,
                move_to=caller.channel if moves_here else None,
            )
            return action, Receipt.of(action.after, action.entry, caller)

        async with self.sessions.lock(campaign):
            for _ in range(_ATTEMPTS):
                saved = await self.sessions.load(campaign)
                if saved.home.ended and not moves_here:
                    raise Settled("That campaign has ended. A GM can use /campaign restore.")
                tx, viewer = Transaction(saved.state, self.rng), caller.viewer_in(saved.state)
                rule = await apply(saved, tx, viewer)
                action, receipt = await computed(partial(play, saved, tx, rule))
                with suppress(Conflict):
                    await self.sessions.save(action)
                    return receipt
        raise Refusal("Too much is happening at once, and nothing was changed. Try again.")

    async def tick(self, campaign: int) -> float | None:
        """Do whatever has fallen due, and give the Unix time of the next thing."""
        async with self.sessions.lock(campaign):
            now = self.now()
            while True:
                home = await self.sessions.home(campaign)
                if home.wake_at is None or home.wake_at > now.timestamp():
                    return home.wake_at
                if home.ended:
                    await self.sessions.delete(campaign, home.guild)
                    return None
                with suppress(Conflict):  # Then the other writer's state decides what is due.
                    await self._do_chore(await self.sessions.load(campaign), now)

    async def _do_chore(self, saved: Saved, now: datetime) -> None:
        tx = Transaction(saved.state, self.rng)
        try:
            if chore := timekeeping.next_chore(saved.state):
                await computed(partial(play_out, tx, partial(chore[1], tx, now)))
            await self.sessions.commit(saved, tx, now, None)
        except Refusal as refusal:
            # Any other refusal may name a secret, so only the host is told why.
            cause = refusal.cause if isinstance(refusal, Unsavable) else "the rules refused it"
            log.warning("A timed task of campaign %d is put off: %s", saved.id, refusal)
            timekeeping.put_off(tx := Transaction(saved.state, self.rng), now, cause)
            await self.sessions.commit(saved, tx, now, None)

    async def outbox(self, campaign: int, faction: int | None = None) -> Outbox:
        """A faction's, or else the table's."""
        saved = await self.sessions.peek(campaign)
        if not (saved.posts or saved.reports):
            return Outbox.of(saved, faction)

        def redacted() -> Outbox:
            outbox = Outbox.of(saved, faction)
            _ = outbox.view.state  # Here, since its sender reads it on the event loop.
            return outbox

        return await computed(redacted, campaign)
