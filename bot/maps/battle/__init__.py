"""The map of a tactical battle."""

from bot.maps.battle.picture import Ghost, draw_battle

__all__ = ["Ghost", "draw_battle"]
