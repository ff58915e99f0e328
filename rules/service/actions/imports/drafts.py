"""Uploads that wait for a press, and their previews."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules.campaign.visibility import GM_ONLY, Audience, insiders
from rules.events.base import Aside, Rank
from rules.events.edits import Previewed
from rules.model.base import value
from rules.model.drafts import Draft, Upload
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.permissions import OwnDraft, own_draft

MOST_SHIPS_WAITING = 10  # For each member, who may also have one file of each other kind.

# Lines of a preview, under their headings. The heading may be empty.
Sections = Mapping[str, Iterable[str]]


class Imported(NamedTuple):
    """What a spreadsheet did to a campaign."""

    summary: str
    sections: Sections


def keep_draft(
    request: Request, kind: Upload, text: str, *, filename: str = "", target: int | None = None
) -> Draft:
    tx, member = request.tx, request.member
    draft = tx.add(
        Draft(id=tx.new_id(), member=member, kind=kind, text=text, filename=filename, target=target)
    )
    alike = [d for d in request.state.drafts.values() if (d.member, d.kind) == (member, kind)]
    for old in alike[: -(MOST_SHIPS_WAITING if kind is Upload.SHIP else 1)]:
        tx.remove(old)
    return draft


def preview(
    request: Request,
    draft: Draft,
    question: str,
    sections: Sections,
    audience: Audience = GM_ONLY,
    *,
    details: Sections | None = None,
) -> None:
    tx = request.tx
    kept_back = tuple((heading, tuple(lines)) for heading, lines in (details or {}).items())
    tx.tell(
        audience, Previewed(draft=draft.id, upload=draft.kind, question=question, details=kept_back)
    )
    for heading, lines in sections.items():
        for number, line in enumerate(lines):
            if heading and not number:
                tx.tell(audience, Aside(text=heading, rank=Rank.HEADLINE))
            tx.tell(audience, Aside(text=line))


def take_draft(request: Request, key: int) -> Draft:
    draft = own_draft(request.state, request.viewer, key)
    request.tx.remove(draft)
    return draft


@value
class DropDraft(PlayerAction[Draft]):
    draft: int

    def needs(self, request: Request) -> Permission[Draft]:
        return OwnDraft(self.draft)

    def apply(self, request: Request, draft: Draft) -> None:
        state = request.state
        request.tx.remove(draft)
        fleet = state.fleets.get(draft.target or 0) if draft.kind is Upload.SHIP else None
        is_a_players = draft.member != request.member or not request.viewer.is_gm
        told = insiders(state, fleet.faction) if fleet and is_a_players else GM_ONLY
        report(request, "Nothing was imported", told)
