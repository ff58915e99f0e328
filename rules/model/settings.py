"""What a GM chooses for a campaign: house rules and real-time schedules."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.model.base import Name, value
from rules.model.encounters import Mode
from rules.model.secrecy import Public
from rules.zones import read_zone, zone_info

Hours = Annotated[int, Field(ge=0, le=24 * 60)]


class SkillDie(StrEnum):
    D6 = "d6"
    TWO_D6 = "2d6"
    D100 = "d100"


class Clock(StrEnum):
    TABLE = "table"
    GM = "gm"
    SCHEDULED = "scheduled"


class Weekday(StrEnum):
    MONDAY = "monday"
    TUESDAY = "tuesday"
    WEDNESDAY = "wednesday"
    THURSDAY = "thursday"
    FRIDAY = "friday"
    SATURDAY = "saturday"
    SUNDAY = "sunday"

    @classmethod
    def of(cls, moment: datetime) -> "Weekday":
        return list(cls)[moment.weekday()]


@value
class Schedule:
    """A local time on some days of each week."""

    days: Public[Annotated[tuple[Weekday, ...], Field(min_length=1, max_length=7)]]
    at: Public[time]
    zone: Public[Annotated[Name, AfterValidator(read_zone)]] = "UTC"

    def next_after(self, moment: datetime) -> datetime:
        zone = zone_info(self.zone)
        today = moment.astimezone(zone).date()
        local = (datetime.combine(today + timedelta(days), self.at, zone) for days in range(8))
        slots = (slot.astimezone(UTC) for slot in local if Weekday.of(slot) in self.days)
        return next(slot for slot in slots if slot > moment)

    def __str__(self) -> str:
        days = "every day" if len(set(self.days)) == 7 else ", ".join(self.days).title()
        return f"{days} at {self.at:%H:%M} ({self.zone})"


@value
class HouseRules:
    test: Public[SkillDie] = SkillDie.D6
    clock: Public[Clock] = Clock.TABLE
    pooled_salvos: Public[bool] = False
    true_distance: Public[bool] = False
    terrain: Public[bool] = True
    battle_mode: Public[Mode | None] = None  # None leaves it to the players.
    # One row for each total from 1 up. Totals past either end read the end row.
    casualty_table: Public[Annotated[tuple[Name, ...], Field(max_length=20)]] = ()
    schedule: Public[Schedule | None] = None  # When the scheduled clock moves.
    nudge_hours: Public[Hours] = 0  # 0 is never, for the deadline too.
    deadline_hours: Public[Hours] = 0


@value
class Reminders:
    enabled: Public[bool] = True
    schedule: Public[Schedule]
