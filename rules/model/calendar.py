"""The lengths of the campaign's spans of time."""

DAYS_A_WEEK = 7
MONTH, YEAR = 4, 52  # In weeks.
