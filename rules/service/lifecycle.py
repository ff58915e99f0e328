"""Starting, moving, ending, restoring and deleting campaigns."""

from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import NamedTuple

from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Viewer, everyone
from rules.errors import NotAllowed, Refusal, Settled
from rules.events.base import Rank
from rules.events.lifecycle import CampaignEnded, CampaignStarted
from rules.files.campaign import reading, syntax
from rules.model.base import checked
from rules.model.campaign import Bookkeeping, Campaign, Header
from rules.model.settings import Reminders, Schedule, Weekday
from rules.names import find
from rules.service.caller import Caller
from rules.service.referee import Receipt, Referee
from rules.service.timed.timekeeping import KEPT_AFTER_END
from rules.store import unreadable
from rules.store.errors import Conflict, Unreadable
from rules.store.records import Home, Saved

MAX_IN_GUILD = 100
_TAKEN = "This channel has a campaign already. Use another channel or a thread, or /gm end it."


class Listed(NamedTuple):
    id: int
    name: str


async def start(
    referee: Referee, caller: Caller, name: str, *, gm: int | None = None, example: bool = False
) -> Receipt:
    if not caller.manages_channels:
        raise NotAllowed("Starting a campaign takes the Manage Channels permission.")
    if len(await referee.sessions.in_guild(caller.guild)) >= MAX_IN_GUILD:
        raise Refusal(f"A server holds at most {MAX_IN_GUILD} campaigns, ended ones included.")
    now = referee.now()
    weekly = Schedule(days=(Weekday.of(now),), at=now.time().replace(microsecond=0))
    header = checked(Header, name=name, reminders=Reminders(schedule=weekly))
    tx = Transaction(Campaign(header=header, bookkeeping=Bookkeeping(played_at=now)), referee.rng)
    tx.update_bookkeeping(gms=(tx.enrol(gm or caller.user),))
    if example:
        text = files("rules.files").joinpath("example.yaml").read_text(encoding="utf-8")
        reading.load(tx, replace(syntax.parse(text, "example.yaml"), name=header.name))
    table = everyone(tx.state)
    tx.tell(table, CampaignStarted(name=header.name))
    tx.note(table, "Its GM", members=tx.state.bookkeeping.gms)
    home = Home(guild=caller.guild, channel=caller.channel)
    try:
        saved, entry = await referee.sessions.create(home, tx, now, caller.viewer_in(tx.state))
    except Conflict:
        raise Refusal(_TAKEN) from None
    return Receipt.of(saved, entry, caller)


async def managed(referee: Referee, caller: Caller, *, ended: bool) -> list[Listed]:
    """The server's campaigns of which the caller is a GM.

    One that cannot be read is among the ended, since those are the ones that can be deleted.
    """
    listed = []
    for key, home in (await referee.sessions.in_guild(caller.guild)).items():
        if home.ended and not ended:
            continue
        try:
            state = (await referee.sessions.peek(key)).state
        except Unreadable:
            remains = await unreadable.remains(referee.store, key)
            is_gm = caller.user in remains.gms or caller.roles & remains.gm_roles
            if ended and (is_gm or caller.manages_server):
                listed.append(Listed(key, remains.name))
        else:
            if home.ended == ended and caller.viewer_in(state).is_gm:
                listed.append(Listed(key, state.header.name))
    return listed


async def _named(referee: Referee, caller: Caller, name: str | None, *, ended: bool) -> Listed:
    choices = await managed(referee, caller, ended=ended)
    noun = "ended campaign" if ended else "campaign"
    if not choices:
        raise NotAllowed(f"You are the GM of no {noun} in this server.")
    if name is None and len(choices) > 1:
        raise Refusal(f"Say which {noun}.")
    return choices[0] if name is None else find(name, choices, f"{noun} of yours")


async def bring_here(referee: Referee, caller: Caller, name: str | None, *, ended: bool) -> Receipt:
    """Move a campaign to the caller's channel, and take back its end if it has ended."""

    async def apply(saved: Saved, tx: Transaction, viewer: Viewer) -> None:
        viewer.require_gm()
        homes = await referee.store.in_guild(caller.guild)
        if any(home.channel == caller.channel and not home.ended for home in homes.values()):
            raise Refusal(_TAKEN)
        tx.update_bookkeeping(ended_at=None, wait_timers=())
        text = f"{saved.state.header.name} {'is back' if ended else 'goes on in this channel'}"
        tx.note(everyone(tx.state), text, rank=Rank.OUTCOME)

    campaign = await _named(referee, caller, name, ended=ended)
    return await referee.change(caller, campaign.id, apply, moves_here=True)


async def end(referee: Referee, caller: Caller) -> Receipt:
    async def apply(saved: Saved, tx: Transaction, viewer: Viewer) -> None:
        viewer.require_gm()
        tx.update_bookkeeping(ended_at=referee.now())
        table = everyone(tx.state)
        tx.tell(table, CampaignEnded(name=saved.state.header.name))
        days = KEPT_AFTER_END.days
        tx.note(table, f"For {days} days, a GM can take that back with /campaign restore")

    return await referee.change(caller, await referee.campaign_at(caller), apply, post_here=False)


async def deletable(referee: Referee, caller: Caller, name: str) -> Listed:
    return await _named(referee, caller, name, ended=True)


async def delete(referee: Referee, caller: Caller, key: int) -> str:
    """Delete an ended or unreadable campaign now, and give its name."""
    choices, sessions = dict(await managed(referee, caller, ended=True)), referee.sessions
    if key not in choices:
        raise Settled("That campaign has been deleted or restored, or you are not its GM.")
    async with sessions.lock(key):
        with suppress(Unreadable):
            if not (await sessions.load(key)).home.ended:
                raise Refusal("That campaign has just been restored.")
        await sessions.delete(key, caller.guild)
    return choices[key]
