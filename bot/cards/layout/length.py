"""Measuring and cutting text for Discord's limits."""


def length(text: str) -> int:
    """As Discord counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
    )


def elided(text: str, limit: int, ending: int) -> str:
    """With its middle left out, if it has more characters than the limit."""
    if len(text) <= limit:
        return text
    return f"{text[: limit - ending - 1].rstrip()}…{text[-ending:].lstrip()}"
