"""Whole tactical battles, worked out in another process: simulated ahead, or replayed after."""

import time
from functools import partial

from bot.cards.battle.roster import side_of
from bot.cards.card import Card, Line, Panel, Screen, notice, small, strong
from bot.maps.replay import draw_replay
from rules import tactical
from rules.campaign.battle import standoff, tactical_battle
from rules.campaign.battle.quick_battle import side_name
from rules.campaign.battle.terrain import terrain_at
from rules.errors import Refusal, Settled
from rules.model.base import value
from rules.service.reader import Reader
from rules.service.view import View
from rules.service.workers import in_worker
from rules.wording import count, percent

SIMULATION_SECONDS = 8


@value
class Balance(Screen):
    target: str | None
    fleet: str | None

    async def show(self, view: View, reader: Reader) -> Card:
        view.viewer.require_gm()  # It uses both sides' true sheets.
        if self.target is None:
            raise Refusal("Name the target fleet.")
        state, fleet, target = view.state, view.own_fleet(self.fleet), view.fleet(self.target)
        if fleet.faction == target.faction:
            raise Refusal(f"{fleet.name} and {target.name} are of one faction.")
        sides = [standoff.fleets_of(state, side) for side in standoff.line_up(state, fleet, target)]
        tactical_battle.require_fit(state, sides)
        one, other = (tactical_battle.entrants(state, side) for side in sides)
        forecast = await in_worker(
            partial(
                tactical.simulate,
                (one, other),
                state.rules,
                seed=state.bookkeeping.version,
                surroundings=terrain_at(state, target),
                seconds=SIMULATION_SECONDS,
                clock=time.monotonic,
            )
        )
        lines = []
        for side, ships, wins, losses in zip(
            sides, (one, other), forecast.wins, forecast.losses, strict=True
        ):
            lines.append(strong(f"{side_name(state, side)} wins {percent(wins)}"))
            lines.append(Line(f"It loses {losses:.1f} of {count(len(ships), 'ship')}"))
        sample, margin = count(forecast.battles, "battle"), percent(forecast.margin)
        lines += [
            Line(f"About {forecast.rounds:.1f} rounds"),
            small(f"From {sample} on autopilot. Margin of error {margin}, at 95% confidence."),
        ]
        return Card([Panel("A tactical battle, simulated", lines)])


@value
class Replay(Screen):
    battle: int

    async def show(self, view: View, reader: Reader) -> Card:
        if (battle := view.state.past_battles.get(self.battle)) is None:
            raise Settled("Only a recent battle that you saw can be replayed.")
        card = notice("The battle, as you saw it")
        card.files["replay.gif"] = await in_worker(
            partial(draw_replay, battle, side=side_of(view, battle))
        )
        return card
