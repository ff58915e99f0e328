"""What must hold after every step of random play."""

import logging

from bot.cards.campaign.status import status_card
from bot.cards.card import Button, Screen
from rules.errors import Refusal
from rules.service.caller import Caller
from tests.service.test_random_play import check_export, check_no_dead_end, check_sound, game_of


def caller(table, person):
    return Caller(user=person.id, guild=table.guild.id, channel=table.channel.id)


class Checks:
    def __init__(self, monkey, caplog):
        self.monkey, self.table, self.caplog = monkey, monkey.table, caplog
        self._checked = None

    async def run(self):
        """This also gives the monkey its view of the campaign."""
        self.monkey.view = view = await self._gms_view()
        faults = [record for record in self.caplog.records if record.levelno >= logging.ERROR]
        assert not faults, "\n".join(map(self.caplog.handler.format, faults))
        self.table.budget.run()
        if view is None or view.state is self._checked:
            return
        last, self._checked = self._checked, view.state
        assert (await self._referee.store.load(view.campaign)).state == view.state
        if last is None or game_of(last) != game_of(view.state):
            check_sound(view.state)
            check_no_dead_end(view)
            await self._check_the_awaited_can_answer(view)
            check_export(view.state)

    @property
    def _referee(self):
        return self.table.env.bot.dispatcher.referee

    async def _gms_view(self):
        """The monkey's GM is made one again, if random play has taken that away."""
        gm = self.table.gm
        try:
            view = await self._referee.view(caller(self.table, gm))
        except Refusal:
            return None
        if not view.viewer.is_gm:
            await self.monkey.do(self.monkey.owner, "campaign gm", member=gm.actor)
        return await self._referee.view(caller(self.table, gm))

    async def _check_the_awaited_can_answer(self, view):
        for person in self.monkey.awaited():
            card = status_card(await self._referee.view(caller(self.table, person)))
            targets = [
                each.target
                for control in card.controls
                for each in ([control] if isinstance(control, Button) else control.options)
            ]
            orders = [target for target in targets if not isinstance(target, Screen)]
            assert orders, f"play waits for {person.actor.name}, whose /status offers no way on"
