"""A card as the embeds, files and components of one message."""

from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import pairwise
from typing import Any

import discord

from bot.cards.card import MOST_OPTIONS, Button, Card, Form, Line, Live, Menu, Panel, Weight
from bot.cards.layout.fitting import fitted
from bot.cards.layout.length import length, shortened
from bot.messages import button_ids
from bot.messages.markup import escape, markdown
from bot.messages.rendering import RenderPool
from rules.threads import computed_in_steps

TITLE, DESCRIPTION, FIELD, ALT_TEXT, LABEL, OPTION = 256, 4096, 1024, 1024, 80, 100
ROWS, ROW_WIDTH, PINGS, CONTENT = 5, 5, 50, 2000

Drawn = Card | Awaitable[Card]


@dataclass
class Message:
    embeds: list[discord.Embed]
    view: discord.ui.View
    pings: Sequence[int]
    content: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    alt_texts: dict[str, str] = field(default_factory=dict)  # By file name.
    live: Live | None = None
    epilogue: "Message | None" = None
    # The label and id of each button that a live message keeps, once it is history.
    lasting: list[tuple[str, str]] = field(default_factory=list)

    def uploads(self) -> list[discord.File]:
        """Fresh each time, since sending uses a file up."""
        return [
            discord.File(BytesIO(data), name, description=self.alt_texts.get(name))
            for name, data in self.files.items()
        ]

    def replacement(self) -> dict[str, Any]:
        shown = {"content": self.content or None, "embeds": self.embeds, "view": self.view}
        return shown | {"attachments": self.uploads()}

    def arguments(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in self.pings]
        return {
            "content": self.content or None,
            "embeds": self.embeds,
            "view": self.view,
            "files": self.uploads(),
            "allowed_mentions": mentions,
        }


async def compose(drawn: Drawn, campaign: int, render_pool: RenderPool) -> Message:
    """A card that is yet to be drawn is drawn and fitted in the same trip to a thread."""

    async def fit() -> Card:
        return fitted(drawn if isinstance(drawn, Card) else await drawn)

    card = await computed_in_steps(fit(), campaign)
    pinging = (line for panel in card.panels for line in panel.lines if line.pings)
    # Discord refuses a message that lists an id twice.
    pings = list(dict.fromkeys(user for line in pinging for user in line.users))[:PINGS]
    content, card = _lift_pings(card)
    if length(content) > CONTENT:
        content = markdown(Line("Use /status", users=tuple(pings)))
    view = _view(card.controls, campaign)
    message = Message([], view, pings, content, dict(card.files))
    for number, panel in enumerate(card.panels):
        embed = _embed(panel)
        if panel.picture and (png := await render_pool.render(campaign, panel.picture.draw)):
            message.files[name := f"map{number or ''}.png"] = png
            message.alt_texts[name] = shortened(panel.picture.alt, ALT_TEXT)
            embed.set_image(url=f"attachment://{name}")
        message.embeds.append(embed)
    if card.footer and message.embeds:
        message.embeds[-1].set_footer(text=card.footer)
    if card.live:
        kept = (c for c in card.controls if isinstance(c, Button) and c.outlasts_board)
        message.live = card.live
        message.lasting = [(c.label, button_ids.encode(campaign, c.target)) for c in kept]
        if card.epilogue:
            message.epilogue = await compose(card.epilogue, campaign, render_pool)
    return message


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    box = discord.ui.Modal(title=form.title, custom_id=button_ids.encode(campaign, form.submission))
    for number, form_field in enumerate(form.fields):
        style = discord.TextStyle.paragraph if form_field.is_long else discord.TextStyle.short
        text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=str(number),
            style=style,
            default=form_field.default or None,
            placeholder=form_field.hint or None,
            required=form_field.is_required,
        )
        box.add_item(discord.ui.Label(text=form_field.label, component=text))
    box.stop()  # Routed by id, like a button.
    return box


def _lift_pings(card: Card) -> tuple[str, Card]:
    """A line that pings goes above the embeds, since within one it would ping nobody.

    It is what a notification shows, so a title in the same words gives way to it.
    """
    lifted = [line for panel in card.panels for line in panel.lines if line.pings]
    panels = []
    for panel in card.panels:
        title = "" if any(line.text == panel.title for line in lifted) else panel.title
        lines = [line for line in panel.lines if not line.pings]
        if title or lines or panel.picture or not lifted:
            panels.append(replace(panel, title=title, lines=lines))
    content = "\n".join(markdown(replace(line, users=line.users[:PINGS])) for line in lifted)
    return content, replace(card, panels=panels)


def _joined(lines: Iterable[Line]) -> str:
    return "\n".join(map(markdown, lines)).strip()


def _embed(panel: Panel) -> discord.Embed:
    """Each heading starts a field, unless one has nothing under it, or more than a field holds."""
    embed = discord.Embed(title=shortened(escape(panel.title), TITLE) or None, colour=panel.tone)
    lines = panel.lines
    starts = [at for at, line in enumerate(lines) if line.weight is Weight.HEADING]
    fields = [
        (escape(lines[start].text), _joined(lines[start + 1 : end]))
        for start, end in pairwise([*starts, len(lines)])
    ]
    if fields and all(length(name) <= TITLE and 0 < length(body) <= FIELD for name, body in fields):
        lines = lines[: starts[0]]
        for name, body in fields:
            embed.add_field(name=name, value=body, inline=False)
    embed.description = shortened(_joined(lines), DESCRIPTION) or None
    return embed


def _view(controls: Sequence[Button | Menu], campaign: int) -> discord.ui.View:
    """Controls come most important first. Any past the last row still have a command."""
    view = discord.ui.View(timeout=None)
    row, used = 0, 0
    for number, control in enumerate(controls):
        width = 1 if isinstance(control, Button) else ROW_WIDTH
        row, used = (row, used + width) if used + width <= ROW_WIDTH else (row + 1, width)
        if row < ROWS:
            view.add_item(_item(control, campaign, number, row))
    # Presses are routed by id, so the library need not remember the view.
    view.stop()
    return view


def _item(control: Button | Menu, campaign: int, number: int, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(
            label=shortened(control.label, LABEL),
            style=discord.ButtonStyle[control.emphasis.value],
            custom_id=button_ids.encode(campaign, control.target),
            row=row,
        )
    options = [
        discord.SelectOption(
            label=shortened(option.label, OPTION),
            description=shortened(option.detail, OPTION) or None,
            value=button_ids.encode(campaign, option.target),
        )
        for option in control.options[:MOST_OPTIONS]
    ]
    return discord.ui.Select(
        custom_id=f"{button_ids.PREFIX}menu{number}",
        placeholder=shortened(control.placeholder, OPTION),
        options=options,
        row=row,
    )
