"""Lines of plain text as Discord markdown. This is the only place that writes any."""

import re

from bot.cards.card import Line, Weight
from bot.cards.layout.budget import PERSON
from bot.cards.layout.length import shortened
from bot.messages import user_names

# Marks that act anywhere, the colon of a link, and marks that act at the start of a line.
_ACTIVE = re.compile(r"[\\*_~`|\[\]<]|:(?=//)|^[>#]|^[-+](?=[ #])", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)] )", re.MULTILINE)
# Not subtext or a quote: neither renders the same in every client's embeds.
_FORMS = {
    Weight.SMALL: "↳ {}",
    Weight.PLAIN: "{}",
    Weight.STRONG: "**{}**",
    Weight.HEADING: "**{}**",
}


def escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", text))


def _person(user: int, *, pings: bool) -> str:
    name = None if pings else user_names.name_of(user)
    return escape(shortened(name, PERSON)) if name else f"<@{user}>"


def markdown(line: Line) -> str:
    after = [_person(user, pings=line.pings) for user in line.users]
    after += [f"<t:{int(line.moment.timestamp())}:f>"] if line.moment else []
    after += [f"<#{line.channel}>"] if line.channel else []
    words, lead = escape(line.text.strip()), escape(line.lead.strip())
    if lead:
        is_bold = line.weight in (Weight.STRONG, Weight.HEADING)
        words = f"{lead if is_bold else f'**{lead}**'} {words}".strip()
    text = ": ".join(filter(None, (words, ", ".join(after))))
    return _FORMS[line.weight].format(text) if text else ""
