"""From an interaction, through the service, to its answer. Commands and buttons both come here."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Protocol, cast

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.cards.battle import posts
from bot.cards.card import Cancel, Card, Form, Screen, Submission, Tone, notice
from bot.cards.confirming import confirmation
from bot.cards.layout.fitting import drawn_from
from bot.cards.layout.pages import Page
from bot.cards.refusals import needs_a_view, refusal_card
from bot.delivery import access, errors
from bot.delivery.errors import UNREACHABLE, PostFailure
from bot.delivery.gm_prompts import GmPrompter
from bot.delivery.outbox import OutboxSender
from bot.delivery.reply import Reply
from bot.delivery.timers import Timers
from bot.interactions.command_hooks import CommandHooks
from bot.messages import button_ids, user_names
from bot.messages.compose import Drawn, Message, compose, modal
from bot.messages.rendering import RenderPool
from rules.errors import Refusal, Settled
from rules.service import lifecycle
from rules.service.actions.base import Order
from rules.service.actions.player.tactics import BoardOrder
from rules.service.caller import Caller
from rules.service.confirming import DeleteCampaign, NeedsConfirmation
from rules.service.reader import Reader
from rules.service.referee import Receipt, Referee
from rules.service.view import View
from rules.threads import computed, computed_in_steps
from rules.wording import listed

log = logging.getLogger(__name__)

_POST_WAITS = "It is saved, and the table will get its card as soon as I can post."


def caller_of(interaction: discord.Interaction) -> Caller:
    member, channel = interaction.user, interaction.channel
    if isinstance(from_afar := interaction.extras.get("caller"), Caller):
        return from_afar
    if not isinstance(member, discord.Member) or channel is None:
        raise Refusal("Campaigns are played in a server's channels, not in direct messages.")
    return Caller(
        user=member.id,
        guild=member.guild.id,
        channel=channel.id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        roles=frozenset(role.id for role in member.roles),
        manages_channels=interaction.permissions.manage_channels,
        manages_server=interaction.permissions.manage_guild,
    )


class _HasDispatcher(Protocol):
    dispatcher: "Dispatcher"


def dispatcher_of(interaction: discord.Interaction) -> "Dispatcher":
    """For commands and options outside a cog, which are given only the interaction."""
    return cast(_HasDispatcher, interaction.client).dispatcher


class Dispatcher:
    def __init__(self, client: commands.Bot, referee: Referee) -> None:
        self.referee, self._render_pool = referee, RenderPool(referee.sessions.count_cached)
        self.outbox_sender = OutboxSender(client, referee, self._render_pool)
        self._prompter = GmPrompter(
            client, referee.sessions, self.outbox_sender.access, self._render_pool
        )
        self.timers = Timers(referee, self.outbox_sender, self._prompter)
        self._hooks = CommandHooks(client.tree, self.answering)
        # A form that was refused opens again with what its user typed.
        self._refused_answers: TTLCache[tuple[int, int, Submission], list[str]] = TTLCache(
            1000, 3600
        )

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Reply]:
        """The one error handler: a refusal is told privately, and a fault gets an apology."""
        reply = Reply(interaction)
        user_names.note_those_in(interaction)
        try:
            try:
                yield reply
            except NeedsConfirmation as asked:
                card = confirmation(
                    asked.question, *asked.consequences, then=asked.then, label=asked.label
                )
                view = await self.referee.view(caller_of(interaction))
                drawn = computed(lambda: drawn_from(view, card))
                await self.send(reply, drawn, private=True, campaign=view.campaign)
        except Exception as error:
            # After a commit, even a refusal is only a fault in drawing the card.
            if isinstance(error, Refusal) and not reply.is_saved:
                await self._refuse(reply, str(error))
                return
            if isinstance(error, discord.HTTPException) and not errors.is_about_content(error):
                log.warning("An interaction could not be answered: %s", error)
            else:
                log.exception("An interaction failed")
            apology = errors.apology(error, is_saved=reply.is_saved)
            await self._explain(reply, notice("", apology, tone=Tone.DANGER))
        finally:
            reply.close()

    async def _refuse(self, reply: Reply, reason: str) -> None:
        view = None
        if needs_a_view(reason):
            with suppress(Refusal):
                view = await self.referee.view(caller_of(reply.interaction))
        await self._explain(reply, refusal_card(reason, view), view.campaign if view else 0)

    async def _explain(self, reply: Reply, card: Card, campaign: int = 0) -> None:
        await reply.reset_menu()
        with suppress(*UNREACHABLE):
            await self.send(reply, card, private=True, campaign=campaign)

    async def _compose(self, card: Drawn, campaign: int) -> Message:
        return await compose(card, campaign, self._render_pool)

    async def send(self, reply: Reply, card: Drawn, *, private: bool, campaign: int = 0) -> None:
        await self._send(reply, await self._compose(card, campaign), campaign, private=private)

    async def _send(self, reply: Reply, message: Message, campaign: int, *, private: bool) -> None:
        if (sent := await reply.send(message, private=private)) is None:
            await reply.send(message, private=True)
        elif not private and reply.interaction.channel_id:
            channel = reply.interaction.channel_id
            await self.outbox_sender.live.shown(campaign, channel, sent, message)

    async def show(
        self,
        interaction: discord.Interaction,
        draw: Callable[[View], Card],
        *,
        private: bool = False,
    ) -> None:
        """Answer a question. It is public unless the asker knows more than the channel may."""
        async with self.answering(interaction) as reply:
            view = await self.referee.view(caller := caller_of(interaction))
            card = computed(lambda: drawn_from(view, draw(view)))
            message = await self._compose(card, view.campaign)
            if view.has_secrets and not private:
                private = not await self.outbox_sender.homes.is_safe_at(caller, view)
            await self._send(reply, message, view.campaign, private=private)
            await self._prompter.follow_up(view, reply)

    async def open(
        self, interaction: discord.Interaction, screen: Screen | Callable[[View], Screen]
    ) -> None:
        async with self.answering(interaction) as reply:
            view = await self.referee.view(caller_of(interaction))
            if not isinstance(screen, Screen):
                screen = await computed(partial(screen, view), view.campaign)
            await self._open(reply, screen, view)

    async def read_out(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Show the table its own version, even if a GM asks. Rivals each get theirs privately."""
        async with self.answering(interaction) as reply:
            view = await self.referee.view(caller_of(interaction))
            view = view if await computed(lambda: view.has_rivals, view.campaign) else view.table
            card = await self._drawn(screen, view)
            assert isinstance(card, Card)
            await self.send(reply, card, private=view.has_rivals, campaign=view.campaign)

    async def act(
        self, interaction: discord.Interaction, order: Order, *, private: bool = False
    ) -> None:
        """`private` hides the command and its options, and posts the table's card separately."""
        async with self.answering(interaction) as reply:
            receipt = await self.referee.act(caller_of(interaction), order, post_here=not private)
            await self.announce(reply, receipt, private=private)

    async def press(self, interaction: discord.Interaction) -> None:
        """A button, a menu or a form."""
        async with self.answering(interaction) as reply:
            await self._hooks.throttle.admit(interaction.user.id)
            data = dict(interaction.data or {})
            campaign, target = button_ids.decode(button_ids.meaning(data))
            if interaction.guild_id is None:
                interaction.extras["caller"] = await self._gm_from_afar(interaction, campaign)
            caller = caller_of(interaction)
            if isinstance(target, Page) and (page := target.static_card()):
                await reply.replace(await self._compose(page, campaign))
                return
            if isinstance(target, Cancel):
                await self._settle(reply, "Nothing was changed")
                return
            if isinstance(target, DeleteCampaign):
                deleted = await lifecycle.delete(self.referee, caller, target.campaign)
                await self._settle(reply, f"{deleted} is deleted")
                return
            view = await self.referee.view(caller)
            if campaign != view.campaign:
                raise Settled("That button is from a campaign that has moved or ended.")
            if isinstance(target, Screen):
                await self._open(reply, target, view)
            elif isinstance(target, Submission):
                answers = self._refused_answers[caller.user, campaign, target] = button_ids.answers(
                    data
                )
                receipt = await self.referee.act(caller, target.order(answers))
                self._refused_answers.pop((caller.user, campaign, target), None)
                await self.announce(reply, receipt)
            else:
                receipt = await self.referee.act(caller, target)
                await self.announce(reply, receipt, is_board_order=isinstance(target, BoardOrder))

    async def _gm_from_afar(self, interaction: discord.Interaction, campaign: int) -> Caller:
        """A GM answers a prompt in a direct message as if in the campaign's channel."""
        saved = await self.referee.sessions.peek(campaign)
        caller = await self._prompter.caller_from_afar(saved, interaction.user.id)
        caller.viewer_in(saved.state).require_gm()
        return caller

    async def _settle(self, reply: Reply, outcome: str) -> None:
        """Put the outcome in place of an "are you sure"."""
        await reply.replace(await self._compose(notice(outcome, tone=Tone.QUIET), 0))

    async def _drawn(self, screen: Screen, view: View) -> Card | Form:
        async def draw() -> Card | Form:
            shown = await screen.show(view, Reader(self.referee, view))
            return drawn_from(view, shown) if isinstance(shown, Card) else shown

        return await computed_in_steps(draw(), view.campaign)

    async def _open(self, reply: Reply, screen: Screen, view: View) -> None:
        shown = await self._drawn(screen, view)
        if isinstance(shown, Form):
            key = (reply.interaction.user.id, view.campaign, shown.submission)
            for number, typed in enumerate(self._refused_answers.get(key, ())):
                shown.fields[number] = replace(shown.fields[number], default=typed)
            await reply.ask(modal(shown, view.campaign))
            return
        shown.source = shown.source or screen
        if screen.turns_page and reply.is_from_private:
            await reply.replace(await self._compose(shown, view.campaign))
        else:
            await reply.reset_menu()
            await self.send(reply, shown, private=True, campaign=view.campaign)

    async def _tell_caller(self, reply: Reply, receipt: Receipt, card: Card | None) -> None:
        """A private board takes the place of the private message that was pressed."""
        view = receipt.view
        drawn = card or posts.private_card(view, Reader(self.referee, view), receipt.events)
        message = await self._compose(drawn, view.campaign)
        if message.live and reply.is_from_private:
            await reply.replace(message)
        else:
            await reply.send(message, private=True)

    async def announce(
        self,
        reply: Reply,
        receipt: Receipt,
        *,
        private: bool = False,
        card: Card | None = None,
        is_board_order: bool = False,
    ) -> None:
        """Tell the caller and the table what was committed."""
        campaign = receipt.view.campaign
        reply.is_saved = True
        self.timers.wake_by(campaign, receipt.home.wake_at)
        if not await self.outbox_sender.live.is_live(campaign, reply.interaction.message):
            await reply.retire_controls()
        sender, is_public = self.outbox_sender, receipt.is_open and not private
        failure = None
        try:
            if faction := await sender.homes.faction_at(caller_of(reply.interaction), receipt.view):
                await sender.deliver(campaign, reply, faction=faction)
            if is_public:
                failure = await sender.deliver(campaign, reply)
            await reply.reset_menu()
            if is_board_order and reply.is_from_private:
                reader = Reader(self.referee, view := receipt.view)
                used = posts.used_panel(view, reader, receipt.events, is_at_home=bool(faction))
                await reply.replace(await self._compose(used, campaign))
            elif not reply.is_answered:
                await self._tell_caller(reply, receipt, card)
        finally:  # The others get their cards even if the caller does not.
            failure = await self._deliver_the_rest(campaign, failure)
        if failure:
            await self._explain(reply, notice("", failure.value, _POST_WAITS, tone=Tone.WARY))
        await self._prompter.follow_up(receipt.view, reply)
        await self._prompter.message_the_absent(campaign)

    async def settle_in(
        self, reply: Reply, arrive: Callable[[], Awaitable[Receipt]], *, private: bool = False
    ) -> None:
        """Start a campaign in this channel, or bring one to it, if the bot can post here."""
        channel, held = reply.interaction.channel, reply.interaction.app_permissions
        access.require_posting(channel, held, "this channel")
        if isinstance(channel, discord.Thread) and channel.is_private():
            await self.outbox_sender.access.require_joined(channel.id)
        await self.announce(reply, await arrive(), private=private)
        if names := access.lacking(access.FOR_WHOLE_CARDS, held):
            advice = f"Until I have {listed(names)} here, my posts lose their maps or their layout."
            await self._explain(reply, notice("", advice, tone=Tone.WARY))

    async def _deliver_the_rest(
        self, campaign: int, failure: PostFailure | None
    ) -> PostFailure | None:
        """Whatever is left is tried again later. That a rival's report waits is not told."""
        try:
            failure = failure or await self.outbox_sender.deliver(campaign)
            unreported = await self.outbox_sender.deliver_reports(campaign)
        except Exception:
            self.timers.note_delivery(campaign, PostFailure.OUTAGE)
            raise
        self.timers.note_delivery(campaign, unreported or failure)
        return failure
