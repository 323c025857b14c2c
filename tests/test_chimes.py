import json

import numpy as np

from kakerlak.audio import chimes
from kakerlak.audio.sound import RATE, at_level
from kakerlak.game.cards import Call
from tests import sounds
from tests.cli import kakerlak

NAMES = ("CARD", "YOUR_TURN", "RIGHT", "FAULT", "UNSURE", "TICK", "GO", "LAST_SECOND", "LAST_CARD", "WIN")
NOTES = [*(getattr(chimes, name) for name in NAMES), chimes.take_pile(1), chimes.take_pile(128)]


def calls_heard(folder, *played):
    parts = [part for sound in played for part in (at_level(sound, -26), 0.7)]
    result = kakerlak("hear", sounds.saved(folder / "played.wav", sounds.in_a_room(*parts)), "--json")
    assert result.status == 0
    return [each for line in result.out.splitlines() if (each := json.loads(line))["heard"] in list(Call)]


def test_no_chime_passes_for_a_call(tmp_path):
    assert [each for each in calls_heard(tmp_path, *NOTES) if each["sure"]] == []


def test_the_slurp_and_the_hum_that_the_game_demonstrates_are_calls(tmp_path):
    assert [each["heard"] for each in calls_heard(tmp_path, chimes.SLURP, chimes.HUM)] == ["slurp", "mmm"]


def test_every_sound_is_short_and_does_not_clip():
    assert all(len(sound) < RATE and np.abs(sound).max() < 1 for sound in (*NOTES, chimes.SLURP, chimes.HUM))
    assert len(chimes.take_pile(2)) < len(chimes.take_pile(9)) < len(chimes.take_pile(128)) < 0.6 * RATE
