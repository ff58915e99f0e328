class UnusableDatabase(Exception):  # noqa: N818
    """One sentence for the host, who can mend it."""


class Conflict(Exception):  # noqa: N818
    """Another writer got there first."""
