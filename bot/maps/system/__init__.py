"""The map of a star system."""

from bot.maps.system.picture import draw_system

__all__ = ["draw_system"]
