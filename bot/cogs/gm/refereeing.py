"""Seats, time, dice, house rules and schedules."""

from dataclasses import replace

import discord
from discord import Interaction
from discord.app_commands import Range, Transform

from bot.cards.gm.house_rules import house_rules_card
from bot.cards.gm.schedules import reminders_card, schedule_card
from bot.cogs.bounds import within
from bot.cogs.gm.group import gm, order
from bot.cogs.options import (
    Destination,
    FleetName,
    NewName,
    OneOf,
    Weeks,
    ZoneName,
    words,
)
from bot.interactions.dispatcher import dispatcher_of
from rules.model import settings
from rules.model.rolls import RollOverride
from rules.model.settings import Clock, SkillDie, Weekday
from rules.service.actions.gm import refereeing, schedules
from rules.service.actions.gm.seats import Seat, Unseat
from rules.service.actions.player.travel import Travel
from rules.service.journal.undoing import MAX_STEPS, Redo, UndoSteps

Hours = Transform[int, within(settings.Hours)]
DieChoice = Transform[SkillDie, OneOf(SkillDie)]
ClockChoice = Transform[Clock, OneOf(Clock)]
Days = Transform[str, words(*Weekday, "daily")]
Purpose = Transform[str, words(*refereeing.ROLL_NAMES)]


@gm.command()
async def seat(interaction: Interaction, member: discord.User, fleet: FleetName) -> None:
    """Make someone a fleet's captain"""
    await order(interaction, Seat(user=member.id, fleet=fleet))


@gm.command()
async def unseat(
    interaction: Interaction, member: discord.User, fleet: FleetName | None = None
) -> None:
    """Take away one of someone's fleets, or all their seats

    Args:
        fleet: Only this one
    """
    await order(interaction, Unseat(user=member.id, fleet=fleet))


@gm.command()
async def course(
    interaction: Interaction, fleet: FleetName, destination: Destination | None = None
) -> None:
    """Give any fleet a course, or with none halt it"""
    if destination:
        await order(interaction, Travel(destination=destination, fleet=fleet))
    else:
        await order(interaction, refereeing.HaltFleet(fleet=fleet))


@gm.command()
async def contact(interaction: Interaction, fleet: FleetName, other: FleetName) -> None:
    """Bring a fleet into contact with another

    Args:
        fleet: The one moved
        other: The one it meets
    """
    await order(interaction, refereeing.ForceContact(fleet=fleet, other=other))


@gm.command()
async def advance(interaction: Interaction, weeks: Weeks) -> None:
    """Move time on, until the players see news

    Args:
        weeks: At most
    """
    await order(interaction, refereeing.Advance(weeks=weeks))


@gm.command()
async def settle(interaction: Interaction, fleet: FleetName | None = None) -> None:
    """Give the cautious answer to what play waits for

    Args:
        fleet: A fleet in the battle or landing, if more than one is open
    """
    await order(interaction, refereeing.TakeDefault(fleet=fleet))


@gm.command()
async def undo(interaction: Interaction, steps: Range[int, 1, MAX_STEPS] = 1) -> None:
    """Take back the newest actions"""
    await order(interaction, UndoSteps(steps=steps))


@gm.command()
async def redo(interaction: Interaction) -> None:
    """Take back an undo"""
    await order(interaction, Redo())


@gm.command(name="roll")
async def next_roll(
    interaction: Interaction,
    modifier: Transform[int, within(RollOverride, "modifier")] | None = None,
    result: Transform[int, within(RollOverride, "result")] | None = None,
    roll: Purpose | None = None,
    fleet: FleetName | None = None,
    reason: NewName | None = None,
    secret: bool | None = None,
) -> None:
    """A one-off modifier or stated result for the next roll

    Args:
        result: What your own dice show
        roll: Only this kind
        fleet: Only its rolls
        secret: Hide the modifier
    """
    override = RollOverride(
        purpose=roll, modifier=modifier or 0, result=result, secret=bool(secret)
    )
    override = replace(override, reason=reason or override.reason)
    await order(interaction, refereeing.OverrideRoll(override=override, fleet=fleet))


@gm.command()
async def rules(
    interaction: Interaction,
    test: DieChoice | None = None,
    clock: ClockChoice | None = None,
    casualty_table: str | None = None,
    nudge_hours: Hours | None = None,
    deadline_hours: Hours | None = None,
    pooled_salvos: bool | None = None,
    true_distance: bool | None = None,
) -> None:
    """See or change the house rules

    Args:
        clock: Who moves time
        casualty_table: Rows from 1 up, with | between; or none
        nudge_hours: 0 is never
        deadline_hours: 0 is never
    """
    action = refereeing.SetRules(
        test=test,
        clock=clock,
        casualty_table=casualty_table,
        nudge_hours=nudge_hours,
        deadline_hours=deadline_hours,
        pooled_salvos=pooled_salvos,
        true_distance=true_distance,
    )
    if action != refereeing.SetRules():
        await order(interaction, action)
    else:
        await dispatcher_of(interaction).show(interaction, house_rules_card, private=True)


@gm.command()
async def schedule(
    interaction: Interaction,
    days: Days | None = None,
    time: str | None = None,
    timezone: ZoneName | None = None,
) -> None:
    """See or set the real times at which a week passes

    Args:
        days: Such as mon, thu
    """
    if days or time or timezone:
        await order(interaction, schedules.SetSchedule(days=days, time=time, zone=timezone))
    else:
        await dispatcher_of(interaction).show(interaction, schedule_card, private=True)


@gm.command()
async def reminders(
    interaction: Interaction,
    weekday: Days | None = None,
    time: str | None = None,
    timezone: ZoneName | None = None,
    enabled: bool | None = None,
) -> None:
    """See or set when supply reminders come"""
    if weekday or time or timezone or enabled is not None:
        is_on = enabled is not False
        action = schedules.SetReminders(days=weekday, time=time, zone=timezone, enabled=is_on)
        await order(interaction, action)
    else:
        await dispatcher_of(interaction).show(interaction, reminders_card, private=True)
