"""Crew actions (T19, T22, T25, T26). Importing a station's module defines its actions."""

from rules.tactical.crew import captain, engines, psykers, sensors

__all__ = ["captain", "engines", "psykers", "sensors"]
