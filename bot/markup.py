"""Lines of plain text as Discord markdown. This is the only place that writes any."""

import re

from bot import people
from bot.cards.card import Line, Weight

# Marks that act anywhere, the colon of a link, and marks that act at the start of a line.
_ACTIVE = re.compile(r"[\\*_~`|\[\]<]|:(?=//)|^[>#]|^[-+](?=[ #])", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)] )", re.MULTILINE)
# Not subtext or a quote: neither renders the same in every client's embeds.
_FORMS = {Weight.SMALL: "↳ {}", Weight.PLAIN: "{}", Weight.STRONG: "**{}**"}


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", text))


def length(text: str) -> int:
    """As Discord counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return (
        text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
    )


def _person(user: int, *, pings: bool) -> str:
    name = None if pings else people.name_of(user)
    return escape(name) if name else f"<@{user}>"


def markdown(line: Line) -> str:
    after = [_person(user, pings=line.pings) for user in line.users]
    after += [f"<t:{int(line.moment.timestamp())}:f>"] if line.moment else []
    text = ": ".join(filter(None, (escape(line.text.strip()), ", ".join(after))))
    return _FORMS[line.weight].format(text) if text else ""
