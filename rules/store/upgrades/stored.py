"""Stored JSON, as a step gets it."""

from typing import Any

Json = dict[str, Any]
# Rows by kind and id: a whole campaign, or those that undo would put back. None is no row.
Rows = dict[tuple[str, int], Json | None]
# The rows that undo's would be put back among, for a step that moves a fact from row to row.
# They are in the newest format, so renaming what an older step reads here means mending that step.
Present = dict[tuple[str, int], Json]
