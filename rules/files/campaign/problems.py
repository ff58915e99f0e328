"""Reporting all that is wrong with a file at once."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.wording import count

MOST_SHOWN = 200


class FileProblems(Refusal):
    def __init__(self, problems: Sequence[str]) -> None:
        self.problems = list(problems)
        lines = [f"The file has {count(len(problems), 'problem')}, so nothing was imported."]
        lines += problems[:MOST_SHOWN]
        if len(problems) > MOST_SHOWN:
            lines.append(f"And {len(problems) - MOST_SHOWN:,} more.")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return type(self), (self.problems,)
