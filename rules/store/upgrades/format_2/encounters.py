"""Format 1 had one standoff, one landing and one battle, which held a second copy of its ships."""

from collections.abc import Iterable
from itertools import count

from rules.store.upgrades.stored import Json, Present, Rows

_OF_THE_SHIP = ("name", "sheet", "fleet", "faction", "player", "warp", "boarders", "officers")
_NOT_OF_THE_ROW = ("ships", "frames", "ending", "recording", "pooled_salvos", "true_distance")


def upgrade_encounters(rows: Rows, present: Present) -> None:
    if bookkeeping := rows.get(("bookkeeping", 0)):
        key, since, nudged = map(bookkeeping.pop, ("waiting_for", "waiting_since", "nudged"))
        bookkeeping["wait_timers"] = [{"key": key, "since": since, "nudged": nudged}] if key else []
    if header := rows.get(("header", 0)):
        _clear(rows, present, "standoffs", "landings")
        for old, kind in (("standoff", "standoffs"), ("landing", "landings")):
            if encounter := header.pop(old):
                rows[kind, encounter["id"]] = encounter
    if ("engagement", 0) in rows:
        _replace_battle(rows, present, rows.pop(("engagement", 0)))
    else:  # The battle goes on as it is, so its ships keep the sheets that they have in it.
        for ship in (key for kind, key in present if kind == "combatants"):
            if row := rows.get(("ships", ship)):
                row["sheet"] = present["ships", ship]["sheet"]


def _clear(rows: Rows, present: Present, *kinds: str) -> None:
    rows |= {key: None for key in present if key[0] in kinds}


def _replace_battle(rows: Rows, present: Present, battle: Json | None) -> None:
    _clear(rows, present, "battles", "combatants", "recordings", "past_battles")
    for recording in (row for (kind, _), row in present.items() if kind == "recordings"):
        for ship, sheet in recording["sheets_before"]:
            rows.setdefault(("ships", ship), present["ships", ship] | {"sheet": sheet})
    if battle is None:
        return
    key, combatants = battle["id"], battle["ships"].values()
    _upgrade_combatants(combatants)
    if battle["ending"]:
        rows["past_battles", key] = battle
        for combatant in combatants:
            combatant["officers"] = []
        return
    before = []
    for entered, combatant in enumerate(combatants):
        ship_id = combatant["id"]
        ship = rows.get(("ships", ship_id)) or present["ships", ship_id]
        before.append((ship_id, ship["sheet"]))
        rows["ships", ship_id] = ship | {"sheet": combatant["sheet"]}
        rows["combatants", ship_id] = _without(combatant, _OF_THE_SHIP) | {"entered": entered}
    rows["battles", key] = _without(battle, _NOT_OF_THE_ROW)
    rows["recordings", key] = {"id": key, "frames": battle["frames"], "sheets_before": before}


def _upgrade_combatants(combatants: Iterable[Json]) -> None:
    """Tags and the losses seen were worked out each time, and are now kept."""
    numbers = count(1), count(1)
    for combatant in sorted(combatants, key=lambda each: each["id"]):
        combatant["number"] = 0 if combatant["silent"] else next(numbers[combatant["side"]])
        now = (combatant["sheet"][vital] for vital in ("hull", "population", "morale"))
        pairs = zip(combatant.pop("opening"), now, strict=True)
        combatant["seen_losses"] = [max(0, opening - left) for opening, left in pairs]


def _without(row: Json, keys: tuple[str, ...]) -> Json:
    return {key: item for key, item in row.items() if key not in keys}
