"""Format 1's events were sentences under a kind. Those that no rule reads stay so, as notes."""

from rules.store.upgrades.stored import Json

_VERDICTS = {
    "Weekly supplies: all is well": "well",
    "Weekly supplies: running short": "short",
    "Weekly supplies": "withheld",
    "Supply reminders are paused": "paused",
}


def upgrade_entry(entry: Json) -> None:
    entry["events"] = [_typed(event) for event in entry["events"]]


def _typed(event: Json) -> Json:
    kind, text = event.pop("kind"), event.pop("text")
    remark = {"text": text, "rank": event.pop("rank", 0)}
    event.pop("about", None)
    if kind == "undo":
        done, _, title = text.partition(": ")
        return {"type": "undo" if done == "Undone" else "redo", "title": title, **event}
    if kind in ("contact", "chance"):
        return {"type": "worded sighting", "text": text, **event}
    if kind == "history":
        return {"type": "history", "text": text, **event}
    if kind == "reminder" and text in _VERDICTS:
        return {"type": "reminder", "verdict": _VERDICTS[text], **event}
    if kind in ("reminder", "waiting") or kind.endswith(" preview"):
        return {"type": "aside", **remark, **event}
    return {"type": "note", **remark, **event}
