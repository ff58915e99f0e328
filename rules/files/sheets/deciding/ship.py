"""From what a sheet says to a whole ship."""

import re
from dataclasses import replace

from rules.errors import Refusal
from rules.files.sheets.deciding.components import count_shields, decide_components
from rules.files.sheets.deciding.stats import decide, fact_in, settle_labels
from rules.files.sheets.deciding.weapons import decide_weapons, template_weapons
from rules.files.sheets.draft import SheetDraft, StatClaim
from rules.files.sheets.reading import FIELDS, Reading
from rules.files.sheets.text.labels import Stat
from rules.files.sheets.text.markup import is_prose, plain
from rules.files.sheets.text.numbers import find_dice
from rules.files.words import class_in
from rules.model.sheet import TEMPLATES, Sheet
from rules.names import MAX_NAME, fold

UNNAMED = "Unnamed ship"
_FEWEST_FACTS = 3
# A point of speed says more about a class than a point of hull does.
_WEIGHTS = {Stat.SPEED: 5, Stat.ARMOR: 2, Stat.INTEGRITY: 1}
_WARP_DRIVE = re.compile(r"\b(no )?warp[ -]?(?:drive|engine)", re.IGNORECASE)


def assemble(draft: SheetDraft) -> Reading:
    settle_labels(draft)
    _check_is_ship(draft)
    name, template = _name(draft), _stated_template(draft)
    stated = {Stat.CLASS} if template else set()
    sheet = template or min(TEMPLATES.values(), key=lambda each: _unlikeness(draft, each))
    count_shields(draft, sheet)
    for stat, names in FIELDS.items():
        if stat is not Stat.CLASS and (fact := decide(draft, stat)):
            sheet = replace(sheet, **dict(zip(names, fact.values, strict=True)))
            stated.add(stat)
    if (weapons := decide_weapons(draft, sheet)) is not None:
        stated.add(Stat.WEAPONS)
    sheet = replace(sheet, weapons=template_weapons(sheet) if weapons is None else weapons)
    if (components := decide_components(draft, sheet)) is not None:
        stated.add(Stat.COMPONENTS)
    warp = _warp(draft)
    draft.warnings += [
        f"“{plain(line)}” has dice, but was not read as a weapon."
        for line in draft.loose
        if find_dice(line) and not is_prose(line)
    ]
    draft.leave(*(claim.source for claim in draft.claims if claim.stat in (Stat.CREW, Stat.BUILD)))
    return Reading(
        name=name,
        sheet=replace(sheet, components=components or ()),
        warp=warp,
        read=tuple(draft.read),
        converted=tuple(draft.converted),
        assumed=tuple(dict.fromkeys(draft.assumed)),
        questions=tuple(dict.fromkeys(draft.questions)),
        warnings=tuple(draft.warnings),
        unused=tuple(dict.fromkeys(filter(None, [*map(plain, draft.loose), *draft.unused]))),
        guessed=tuple(draft.guessed),
        unstated=tuple(stat for stat in FIELDS if stat not in stated),
    )


def _check_is_ship(draft: SheetDraft) -> None:
    stats = {claim.stat for claim in draft.claims if claim.stat in FIELDS and fact_in(claim)}
    facts = len(stats) + bool(draft.weapons) + bool(class_in(draft.title))
    if Stat.CLASS not in stats and facts < _FEWEST_FACTS:
        raise Refusal(
            "That does not look like a ship. Give its class, as in “Class: frigate”, "
            "or at least three stats, such as Speed, Armor and Hull Integrity. "
            "The GM can add a list of ships with /gm import."
        )


def _name(draft: SheetDraft) -> str:
    if fact := decide(draft, Stat.NAME):
        name: str = fact.values[0]
        if fold(draft.title.rstrip(":")) != fold(name):
            draft.loose.insert(0, draft.title)
        return name
    # The first line may lead up to the name, with a word of label or with words before a quote.
    lead = re.match(r"""[^\s:]+:(?= *\S)|[^"“]+ (?=["“][^"”]+["”]:?$)""", draft.title)
    before = lead[0] if lead and not class_in(draft.title[lead.end() :]) else ""
    titled = re.sub("[,:]| [-–—] ", "|", draft.title.removeprefix(before), count=1)
    fact = fact_in(StatClaim.of(Stat.NAME, titled))
    if fact and len(fact.values[0]) < MAX_NAME - 1:
        draft.assumed.append(f"The name is {fact.values[0]}, from the first line.")
        draft.loose[:0] = [before.rstrip(": "), fact.rest]
        return str(fact.values[0])
    draft.assumed.append(f"No name was found, so it is {UNNAMED}.")
    draft.loose.insert(0, draft.title)
    return UNNAMED


def _stated_template(draft: SheetDraft) -> Sheet | None:
    if fact := decide(draft, Stat.CLASS):
        return TEMPLATES[fact.values[0]]
    # The shortest mention is a subtitle; a longer one may be a story about another ship.
    for line in [*sorted(draft.loose, key=len), draft.title]:
        if mentioned := class_in(line):
            draft.assumed.append(f"Class {mentioned}, from “{plain(line)}”.")
            draft.loose = [other for other in draft.loose if other != line]
            return TEMPLATES[mentioned]
    return None


def _unlikeness(draft: SheetDraft, template: Sheet) -> int:
    return sum(
        abs(fact.values[-1] - getattr(template, FIELDS[stat][-1])) * weight
        for stat, weight in _WEIGHTS.items()
        for fact in filter(None, map(fact_in, draft.about(stat)))
    )


def _warp(draft: SheetDraft) -> bool | None:
    if fact := decide(draft, Stat.WARP):
        return bool(fact.values[0])
    lines = [name for _, name in draft.components] + [s for s in draft.loose if not is_prose(s)]
    if mention := next(filter(None, map(_WARP_DRIVE.search, lines)), None):
        draft.read.append(f"{Stat.WARP} {'no' if mention[1] else 'yes'}")
    return not mention[1] if mention else None
