"""Crew actions (T19, T22, T25, T26), defined in a module to a station or two."""
