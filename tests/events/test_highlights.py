"""What a recap or a chronicle keeps, and how it runs together."""

from itertools import groupby

from rules.events.base import Subject
from rules.events.campaign.contact import FleetsMet
from rules.events.campaign.standoff import Challenged, Evaded
from rules.events.campaign.travel import Arrived, CourseSet
from rules.events.campaign.upkeep import StoresUsed, TakenInTow
from rules.events.stories.highlights import highlights, paragraph
from rules.events.tactical.turns import TacticalBattleEnded
from rules.model.battle import Ending

OURS, THEIRS = 1, 2
US, WING = Subject(10, "Flotilla", OURS, 10), Subject(11, "Wing", OURS, 11)
PACK, BONES = Subject(20, "Pack", THEIRS, 20), Subject(30, "The Bones")
ARRIVED = Arrived(fleet=US, place=BONES)
MET = FleetsMet(fleet=US, other=PACK, faction=Subject(THEIRS, "Maw"), ships=3, where="at The Bones")


def attack(target, encounter, where="at The Bones"):
    return Challenged(
        attacker=PACK, target=target, where=where, is_committed=True, encounter=encounter
    )


def paragraphs(*events):
    scenes = groupby(highlights(events, {OURS}), lambda each: each.scene)
    return [paragraph(scene) for _, scene in scenes]


def test_orders_and_a_patrols_rounds_are_left_out():
    course, patrol = CourseSet(fleet=US, destination=BONES), Arrived(fleet=PACK, place=BONES)
    assert paragraphs(course, patrol, ARRIVED, MET) == [
        "Flotilla arrives at The Bones, and meets Pack there."
    ]


def test_encounters_that_were_played_side_by_side_are_told_apart():
    escapes = (
        Evaded(fleets=(fleet,), leaves_stations=False, encounter=encounter)
        for fleet, encounter in ((US, 7), (WING, 8))
    )
    assert paragraphs(ARRIVED, MET, attack(US, 7), attack(WING, 8, "at Pale"), *escapes) == [
        "Flotilla arrives at The Bones. Pack attacks Flotilla there. Flotilla slips away.",
        "Pack attacks Wing at Pale. Wing slips away.",
    ]


def test_stores_are_remembered_only_when_they_run_out():
    used = (StoresUsed(ship=US, years_left=years) for years in (1, 0))
    assert paragraphs(*used) == ["Flotilla has run out of stores."]


def test_a_draw_and_a_tow_are_remembered():
    draw = TacticalBattleEnded(ending=Ending.STALEMATE, rounds=10, remaining=())
    story = " ".join(paragraphs(draw, TakenInTow(ship=PACK, fleet=US)))
    assert "ends in a draw" in story
    assert story.endswith("takes Pack in tow.")
