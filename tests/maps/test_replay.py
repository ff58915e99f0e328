from dataclasses import replace

from PIL import ImageSequence

from bot.maps.replay import MAX_BYTES, draw_replay
from rules.model.battle import MAX_FRAMES, MAX_SHIPS_A_SIDE
from tests.maps.battles import recorded, skirmish
from tests.maps.checks import opened


def durations(gif: bytes) -> list[int]:
    return [image.info["duration"] for image in ImageSequence.Iterator(opened(gif))]


def test_a_replay_glides_between_rounds_and_rests_on_the_last() -> None:
    gif = draw_replay(recorded(1, ships=4, frames=3))
    assert opened(gif).info["loop"] == 0
    assert durations(gif) == [600, *[80] * 5, 600, *[80] * 5, 3000]


def test_the_longest_and_largest_battle_fits() -> None:
    gif = draw_replay(recorded(1, ships=2 * MAX_SHIPS_A_SIDE, frames=MAX_FRAMES))
    assert len(gif) < MAX_BYTES
    assert len(durations(gif)) == MAX_FRAMES


def test_a_replay_that_is_too_large_loses_images_but_not_its_ending(monkeypatch) -> None:
    monkeypatch.setattr("bot.maps.replay.MAX_BYTES", 150_000)
    gif = draw_replay(recorded(1, ships=4, frames=3))
    assert len(gif) <= 150_000
    assert durations(gif)[-1] == 3000


def test_a_ship_may_be_missing_from_frames_or_from_the_battle() -> None:
    battle = recorded(1, ships=4, frames=3)
    first, second, third = battle.frames
    battle.frames = first, replace(second, ships=second.ships[1:]), third
    del battle.ships[3]
    assert opened(draw_replay(battle)).format == "GIF"


def test_a_battle_with_no_frames_is_shown_as_it_stands() -> None:
    assert durations(draw_replay(skirmish())) == [3000]


def test_the_same_battle_gives_the_same_bytes() -> None:
    assert draw_replay(recorded(2, ships=4, frames=2)) == draw_replay(recorded(2, 4, 2))
