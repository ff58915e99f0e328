"""The battle map in words."""

from bot.maps.battle.battlefield import describe_battlefield
from bot.maps.battle.scene import TROUBLES, DrawnShip, Scene
from bot.maps.picture import alt_text
from rules.model.combatant import Combatant
from rules.wording import count


def describe_battle(scene: Scene) -> str:
    state = scene.state
    ships = sorted(scene.ships, key=lambda each: (not each.acting, -each.damage, not each.on_map))
    sentences = [_ship(state.ships[ship.id], ship) for ship in ships]
    sentences[1:1] = [
        f"{plan.label} ends at {plan.x}, {plan.y}, heading {plan.heading.name}"
        for plan in scene.plans
    ]
    sentences += [
        f"{(token.craft or 'torpedoes').capitalize()} ({token.count}) at {token.x}, {token.y}"
        for token in state.tokens.values()
    ]
    sentences += describe_battlefield(state)
    return alt_text(f"Battle map, round {state.round}, {count(len(ships), 'ship')}", sentences)


def _ship(combatant: Combatant, ship: DrawnShip) -> str:
    facts = [f"just took {ship.damage}"] * bool(ship.damage)
    if ship.absence:
        facts.append(ship.absence)
    else:
        facts += [f"at {combatant.x}, {combatant.y}", f"heading {combatant.heading.name}"]
        facts += [f"hull {ship.hull}", *(TROUBLES[mark] for mark in ship.marks)]
    return f"{combatant.tag} {combatant.name}{', to act' * ship.acting}: {', '.join(facts)}"
