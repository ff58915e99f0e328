"""Telling events: one action's as a story, and many actions' as highlights."""
