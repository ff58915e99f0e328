"""Choosing a volley, with its odds first; and ramming, boarding and attack craft."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.cards.card import Button, Card, Emphasis, Line, Menu, Option, Panel, Screen, small
from rules.errors import Settled
from rules.model.base import value
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Craft, Shot
from rules.model.forces import Station
from rules.model.sheet import WeaponKind
from rules.service.actions.player.battle_permissions import Moment, moment_of, station_at
from rules.service.actions.player.tactics import Command, Volley
from rules.service.reader import Reader
from rules.service.view import View
from rules.tactical import orders
from rules.tactical.choices import attacks, plans
from rules.tactical.choices.attacks import TargetOption
from rules.tactical.redaction import known_to
from rules.tactical.ship import checks, stats
from rules.tactical.weapons import craft, ordnance, targeting
from rules.wording import count, percent, some

_MOST_TARGETS = 3


def _is_bay(ship: Combatant, shot: Shot) -> bool:
    return ship.sheet.weapons[shot.weapon].kind is WeaponKind.BAY


def _odds(ship: Combatant, preview: targeting.ShotPreview) -> str:
    if preview.hit_chance is None:
        return f"launches {preview.shot.craft if _is_bay(ship, preview.shot) else 'torpedoes'}"
    return f"hits {percent(preview.hit_chance)}, {_worth([preview])}"


def _aim(battle: BattleState, ship: Combatant, shot: Shot) -> str:
    return battle.ships[shot.target].name + (f" with {shot.craft}" if _is_bay(ship, shot) else "")


def volley_worth(previews: Sequence[targeting.ShotPreview], damage: float) -> str:
    """The damage to expect or, where that is none, the reason."""
    launches = any(each.hit_chance is None for each in previews)
    if round(damage, 1):
        return f"deal {damage:.1f}" + " and launch" * launches
    if launches or not previews:
        return "launch only" if launches else "no shot"
    is_hopeless = not any(each.hit_chance for each in previews)
    return "cannot hit" if is_hopeless else "shields or armor stop it"


def _worth(previews: Sequence[targeting.ShotPreview]) -> str:
    return volley_worth(previews, targeting.total_damage(previews))


def volley_line(battle: BattleState, previews: Sequence[targeting.ShotPreview]) -> Line:
    targets = dict.fromkeys(battle.ships[each.shot.target].name for each in previews)
    return Line(_worth(previews), lead=f"Fire at {some(targets, 2)}:")


def _volley_lines(
    battle: BattleState, ship: Combatant, previews: Sequence[targeting.ShotPreview]
) -> list[Line]:
    if not previews:
        return [Line("Every weapon holds its fire.")]
    is_split = len({each.shot.target for each in previews}) > 1
    lines = [volley_line(battle, previews)]
    for each in previews:
        at = f" at {battle.ships[each.shot.target].name}" if is_split else ""
        lines.append(small(f"{each.weapon}{at}: {_odds(ship, each)}"))
    return lines


def offer_targets(card: Card, battle: BattleState, ship: Combatant) -> None:
    """The gunner's choice, weighed from where the ship will be."""
    if not stats.may_shoot(ship):
        return
    view = known_to(battle, ship)
    after = plans.after_move(view, ship)
    volleys = [
        (enemy, targeting.preview(view, after, shots))
        for enemy in view.enemies(ship)
        if (shots := targeting.all_that_bear(view, after, enemy))
    ]
    volleys.sort(key=lambda pair: -targeting.total_damage(pair[1]))
    at_will = orders.SetTarget(ship=ship.id)
    choices = [("Fire at will", at_will, _worth(targeting.best_volley(view, after)))]
    for enemy, volley in volleys[:_MOST_TARGETS] if len(volleys) > 1 else ():
        choices.append((f"Fire at {enemy.name}", replace(at_will, target=enemy.id), _worth(volley)))
    if stats.must_move(ship):
        choices.append(("Aim after the move", replace(at_will, by_hand=True), "gun by gun"))
    for label, order, worth in choices:
        card.panels[0].lines.append(Line(worth, lead=f"{label}:"))
        emphasis = Emphasis.PRIMARY if order is at_will else Emphasis.SECONDARY
        card.controls.append(Button(label, Command.of(battle, order), emphasis))


def offer_attacks(
    card: Card, battle: BattleState, ship: Combatant, stations: Collection[Station]
) -> None:
    """Those that someone at these stations may order. The helm may only ram or board."""
    if checks.why_not_attack(ship) or {Station.HELM, Station.GUNS}.isdisjoint(stations):
        return
    has_guns = Station.GUNS in stations
    if has_guns and (best := attacks.volley_preview(battle, ship.id)):
        card.panels[0].lines += _volley_lines(battle, ship, best)
    if has_guns and any(attacks.aims(battle, ship.id)):
        best_shots = attacks.best_assignment(battle, ship.id)
        screen = Gunnery(moment=moment_of(battle, ship.id), ship=ship.id, assignment=best_shots)
        card.controls.append(Button("Assign weapons", screen))
    options = [
        option
        for target in attacks.target_options(battle, ship.id)
        for option in _attacks(battle, ship, target if has_guns else target._replace(volley=[]))
    ]
    if options:
        card.controls.append(Menu("Another attack", options))


def _attacks(battle: BattleState, ship: Combatant, target: TargetOption) -> list[Option]:
    name, options = target.ship.name, []
    if target.volley:
        fire = Command.of(battle, orders.Fire(ship=ship.id, target=target.ship.id))
        damage = _worth(target.volley)
        detail = f"{target.distance} VU · {count(len(target.volley), 'weapon')} · {damage}"
        options.append(Option(f"Fire at {name}", fire, detail))
    for order, chance in target.contact:
        verb = "Ram" if isinstance(order, orders.Ram) else "Board"
        options.append(Option(f"{verb} {name}", Command.of(battle, order), percent(chance)))
        if isinstance(order, orders.Board):
            wreck = Command.of(battle, replace(order, sabotage=True))
            options.append(
                Option(f"Sabotage {name}", wreck, f"{percent(chance)} · board, and go for its hull")
            )
    return options


def offer_sorties(card: Card, battle: BattleState, ship: Combatant) -> None:
    options = []
    for wing in craft.wings_to_fly(battle, ship):
        home, name = orders.Sortie(ship=ship.id, wing=wing.id), ordnance.describe(wing).capitalize()
        if wing.craft is Craft.FIGHTERS:
            hostile = (token for token in battle.tokens.values() if token.side != ship.side)
            goals = [(ordnance.describe(token), replace(home, token=token.id)) for token in hostile]
        else:
            goals = [(enemy.name, replace(home, target=enemy.id)) for enemy in battle.enemies(ship)]
        options.append(Option(f"{name}: dock", Command.of(battle, home), f"At {wing.x}, {wing.y}"))
        options += [
            Option(f"{name}: attack {goal}", Command.of(battle, order)) for goal, order in goals
        ]
    if options:
        card.controls.append(Menu("Fly a wing, or leave it to its pilots", options))


@value
class Gunnery(Screen):
    """Weapon by weapon. The buttons hold the choices so far, so nothing is saved until it fires."""

    turns_page: ClassVar[bool] = True
    moment: Moment
    ship: int
    assignment: str
    weapon: int | None = None
    aim: tuple[int, int] | None = None  # A target, and the place of a component among its own.

    async def show(self, view: View, reader: Reader) -> Card:
        battle, ship = station_at(view, self.moment, self.ship, Station.GUNS)
        aims = {index: own for index, own in enumerate(attacks.aims(battle, ship.id)) if own}
        if battle.acting != ship.id or checks.why_not_attack(ship) or not aims:
            raise Settled
        seen, weapons = known_to(battle, ship), ship.sheet.weapons
        previews = targeting.preview(seen, ship, attacks.shots(battle, ship.id, self.assignment))
        lines = _volley_lines(battle, ship, previews)
        weapon = self.weapon if self.weapon in aims else min(aims)
        following = next((index for index in aims if index > weapon), min(aims))

        def choosing(shot: int | None) -> Gunnery:
            return replace(
                self, assignment=attacks.reassigned(self.assignment, weapon, shot), weapon=following
            )

        def odds_in_volley(aim: int) -> str:
            """A lance that is useless alone may follow a shield down."""
            shots = attacks.shots(battle, ship.id, choosing(aim).assignment)
            volley = targeting.preview(seen, ship, shots)
            return next((_odds(ship, each) for each in volley if each.shot.weapon == weapon), "")

        targets = [
            Option(_aim(battle, ship, shot), choosing(aim), odds_in_volley(aim))
            for aim, shot in enumerate(aims[weapon])
        ]
        points = _aim_points(battle, ship, {each.shot.target for each in previews})
        aim = self.aim if self.aim in points else None
        if aim:
            lines.append(Line(f"Criticals go for the {points[aim]}."))
        others = [Option(weapons[index].name, replace(self, weapon=index)) for index in aims]
        targets.append(Option("Hold its fire", choosing(None)))
        card = Card([Panel(f"The guns of {ship.name}", lines)])
        card.controls.append(Menu("Another weapon", others))
        card.controls.append(Menu(f"Target for {weapons[weapon].name}", targets))
        if aimed := [Option(label, replace(self, aim=point)) for point, label in points.items()]:
            card.controls.append(Menu("Aim criticals at a component", aimed))
        if previews:
            volley = Volley(moment=self.moment, ship=ship.id, assignment=self.assignment, aim=aim)
            card.controls.append(Button("Fire these", volley, Emphasis.DANGER))
        return card


def _aim_points(
    battle: BattleState, ship: Combatant, targets: set[int]
) -> dict[tuple[int, int], str]:
    """T13: the attacker picks among the components that it knows."""
    return {
        (target.ship.id, index): f"{part} of {target.ship.name}"
        for target in attacks.target_options(battle, ship.id)
        if target.ship.id in targets
        for index, part in enumerate(target.aim_points)
    }
