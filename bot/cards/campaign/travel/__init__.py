"""Cards for getting about: maps, courses, the clock, and what can be done on the spot."""
