"""What the GM's commands share: applying their options, and telling what changed.

An edit is a value with a field for each option, which is None unless the GM filled it in.
"""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, TypeVar

from rules.campaign.forces.fleets import holder_of
from rules.campaign.visibility import GM_ONLY, Audience, insiders
from rules.errors import Refusal
from rules.events.edits import EditRemark, FieldsEdited
from rules.model.base import revised
from rules.model.campaign import TABLES
from rules.model.forces import Faction, Fleet, Ship
from rules.model.geography import Place, System
from rules.model.secrecy import INSIDER, Clearance, mark_of
from rules.names import fold, require_unused
from rules.service.actions.base import Request

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Row = TypeVar("Row", Faction, System, Place, Fleet, Ship)
# Typed where a name is expected, this clears the field.
NOTHING = "none"


def is_nothing(typed: str) -> bool:
    return fold(typed) == NOTHING


def either(given: T | None, old: T) -> T:
    return old if given is None else given


def filled_in(edit: "DataclassInstance") -> dict[str, object]:
    options = (each.name for each in fields(edit) if each.default is None)
    return {name: given for name in options if (given := getattr(edit, name)) is not None}


def edited(row: T, edit: "DataclassInstance", /, **worked_out: object) -> T:
    """The row with each option that is named as a field of its, unless that is `worked_out`."""
    names = {each.name for each in fields(row)}  # type: ignore[arg-type]
    copied = {name: given for name, given in filled_in(edit).items() if name in names}
    return revised(row, **copied | worked_out)


def require_changes(*given: object) -> None:
    if not any(given):
        raise Refusal("Give at least one thing to change.")


def put_named(request: Request, row: Row, others: Iterable[Row]) -> Row:
    """Save a new or changed row, if it is within bounds and none of the others has its name."""
    row = revised(row)
    rest = (other for other in others if other.id != row.id)
    require_unused(row.name, rest, type(row).__name__.lower())
    is_new = row.id not in getattr(request.state, TABLES[type(row)])
    return request.tx.add(row) if is_new else request.tx.put(row)


def insiders_of(request: Request, ship: Ship) -> Audience:
    return insiders(request.state, holder_of(request.state, ship).faction)


def readers(kind: type, field: str, told: Audience) -> Audience:
    """A row's insiders, if its mark lets them read this field."""
    return told if mark_of(kind, field) in INSIDER else GM_ONLY


def report(request: Request, text: str, audience: Audience = GM_ONLY) -> None:
    request.tx.tell(audience, EditRemark(text=text))


def report_edit(
    request: Request,
    name: str,
    kind: type,
    changes: Mapping[str, object],
    audience: Audience = GM_ONLY,
    clearance: Clearance = INSIDER,
) -> None:
    """Tell the audience of the fields of `kind` that they may read, and the GM of the rest."""
    shown = [key for key in changes if audience and mark_of(kind, key) in clearance]
    secret = [key for key in changes if key not in shown]
    for keys, told in ((shown, audience), (secret, GM_ONLY)):
        if said := tuple((key, _say(changes[key])) for key in keys):
            request.tx.tell(told, FieldsEdited(name=name, changes=said))


def _say(given: object) -> str:
    return ("yes" if given else "no") if isinstance(given, bool) else str(given)
