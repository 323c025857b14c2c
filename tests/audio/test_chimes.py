import json

import numpy as np
import pytest

from kakerlak.audio import chimes
from kakerlak.audio.sound import RATE, at_level
from kakerlak.game.cards import Call
from kakerlak.narration.narrator import EFFECT_DELAY_SECONDS
from kakerlak.referee.messages import Judged, Phase
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.spoken_game import SpokenGame
from tests.support.table import game_of

SOUNDS = {name: value for name, value in vars(chimes).items() if isinstance(value, np.ndarray)}
NOTES = [sound for name, sound in SOUNDS.items() if name not in ("SLURP", "HUM")]
NOTES += [chimes.take_pile(cards) for cards in (1, 5, 128)]


def calls_heard(folder, *played, dbfs=-26):
    parts = [part for sound in played for part in (at_level(sound, dbfs), 0.7)]
    result = kakerlak("hear", sounds.saved(folder / "played.wav", sounds.in_a_room(*parts)), "--json")
    assert result.status == 0
    return [each for line in result.out.splitlines() if (each := json.loads(line))["heard"] in list(Call)]


@pytest.mark.parametrize("dbfs", [-14, -26, -38])
def test_no_chime_passes_for_a_call(tmp_path, dbfs):
    assert calls_heard(tmp_path, *NOTES, dbfs=dbfs) == []


@pytest.mark.parametrize("dbfs", [-14, -26, -38])
@pytest.mark.parametrize("effect", ["CARD", "UNSURE"])
@pytest.mark.parametrize("hand", ["gulerod", "namnam-chili"])
def test_an_effect_that_comes_back_during_a_turn_neither_plays_it_nor_spoils_the_call(hearing, hand, effect, dbfs):
    """These two are played while the referee listens, and the judge is ready to believe a call that is due."""
    family = SpokenGame(hearing, game_of(f"{hand} porre", "porre porre"))
    while family.live.scene.phase != Phase.LISTENING:
        family.wait(0.02)
    family.wait(EFFECT_DELAY_SECONDS)
    family.play(at_level(SOUNDS[effect], dbfs))
    family.wait(0.8)
    assert family.of(Judged) == []
    family.say(family.game.expected.calls[0])
    family.wait(0.4)
    assert family.ruling == "right"


def test_the_slurp_and_the_hum_that_the_game_demonstrates_are_calls(tmp_path):
    assert [each["heard"] for each in calls_heard(tmp_path, chimes.SLURP, chimes.HUM)] == ["slurp", "mmm"]


def test_every_sound_is_short_and_does_not_clip():
    assert all(len(sound) < RATE and np.abs(sound).max() < 1 for sound in (*NOTES, chimes.SLURP, chimes.HUM))
    assert len(chimes.take_pile(2)) < len(chimes.take_pile(9)) < len(chimes.take_pile(128)) < 0.6 * RATE
