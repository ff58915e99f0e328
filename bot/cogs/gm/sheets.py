"""Ships' sheets and weapons."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.bounds import within
from bot.cogs.gm.group import add, edit, order, remove
from bot.cogs.options import (
    ClassChoice,
    GradeChoice,
    NewName,
    OneOf,
    ShipName,
    Suggest,
)
from rules.model import sheet
from rules.model.sheet import Mount, Weapon, WeaponKind
from rules.service.actions.gm.editing import either
from rules.service.actions.gm.edits import sheets

Stat = Transform[int, within(sheet.Stat)]
Difficulty = Transform[int, within(sheet.Difficulty)]
KindChoice = Transform[WeaponKind, OneOf(WeaponKind)]
MountChoice = Transform[Mount, OneOf(Mount)]
WeaponName = Transform[
    str, Suggest(lambda view, filled: view.ship(filled.ship or "").sheet_or_template.weapons)
]


@edit.command(name="sheet")
@app_commands.rename(ship_class="class")
async def edit_sheet(
    interaction: Interaction,
    ship: ShipName,
    ship_class: ClassChoice | None = None,
    crew: GradeChoice | None = None,
    hull: Stat | None = None,
    max_hull: Stat | None = None,
    population: Stat | None = None,
    morale: Stat | None = None,
    armor: Stat | None = None,
    shields: Stat | None = None,
    turrets: Stat | None = None,
    speed: Stat | None = None,
    maneuverability: Difficulty | None = None,
    detection: Difficulty | None = None,
    astropath: bool | None = None,
    navigator: bool | None = None,
    mend: bool | None = None,
) -> None:
    """Change a ship's sheet, in a battle too

    Args:
        ship_class: Start again from this template
        hull: Points left
        max_hull: Points when whole
        population: Crew left
        morale: Crew's, now
        armor: Off each hit
        shields: Hits stopped
        turrets: Point defence
        speed: VU a turn
        maneuverability: Lower is better
        detection: Lower is better
        astropath: Has one aboard
        navigator: Has one aboard
        mend: Restore hull and components
    """
    action = sheets.EditSheet(
        ship=ship,
        ship_class=ship_class,
        crew=crew,
        hull=hull,
        max_hull=max_hull,
        population=population,
        morale=morale,
        armor=armor,
        shields=shields,
        turrets=turrets,
        speed=speed,
        maneuverability=maneuverability,
        detection=detection,
        astropath=astropath,
        navigator=navigator,
        mend=bool(mend),
    )
    await order(interaction, action)


@add.command(name="weapon")
@app_commands.rename(reach="range")
async def add_weapon(
    interaction: Interaction,
    ship: ShipName,
    name: NewName,
    kind: KindChoice,
    mount: MountChoice,
    strength: Transform[int, within(sheet.Weapon, "strength")],
    damage: str | None = None,
    crit: Stat | None = None,
    reach: Stat | None = None,
) -> None:
    """Add a weapon to a sheet

    Args:
        mount: Sets its arc
        damage: Such as 1d10+2
    """
    dice = damage and "".join(damage.lower().split())
    usual = Weapon(name=name, kind=kind, mount=mount, strength=strength)
    weapon = replace(
        usual,
        damage=dice or usual.damage,
        crit=either(crit, usual.crit),
        range=either(reach, usual.range),
    )
    await order(interaction, sheets.AddWeapon(ship=ship, weapon=weapon))


@remove.command(name="weapon")
async def remove_weapon(interaction: Interaction, ship: ShipName, weapon: WeaponName) -> None:
    """Remove a weapon from a sheet

    Args:
        weapon: One it has
    """
    await order(interaction, sheets.RemoveWeapon(ship=ship, weapon=weapon))
