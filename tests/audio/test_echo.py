"""How long the referee waits for its own sound to come back."""

from types import SimpleNamespace

import numpy as np
import pytest

from kakerlak.audio import chimes, echo, speaker
from kakerlak.audio.echo import Echo, History
from kakerlak.audio.sound import BLOCK, RATE, at_level
from simulation import sounds

SOUNDS = {"chime": lambda: chimes.WIN, "speech": lambda: at_level(sounds.said("Ida, det er din tur"), -16)}


def through_a_room(sound, delay, gain_db=-12):
    """With a third of a second of reverberation, and no direct path that stands out from it."""
    response = np.random.default_rng(1).standard_normal(RATE // 3) * np.logspace(0, -3, RATE // 3)
    reverberant = np.convolve(sound, response / np.linalg.norm(response)) * 10 ** (gain_db / 20)
    return np.concatenate([sounds.silence(delay), reverberant])


def listen(to, played, captured):
    """Streams both sounds into it, and measures twice a second."""
    to.played, to.captured, to.reported_delay = History(RATE, BLOCK), History(RATE, BLOCK), 0.22
    played, captured = (np.pad(sound, (RATE, 4 * RATE))[: 5 * RATE] for sound in (played, captured))
    for number, (out, back) in enumerate(
        zip(sounds.blocks(played), sounds.blocks(captured + sounds.noise(5)), strict=True)
    ):
        to.played.blocks.append(out)
        to.captured.blocks.append(back)
        if number % 25 == 0:
            to.measure()
    return to.delay


@pytest.mark.parametrize("sound", SOUNDS)
@pytest.mark.parametrize("delay", [0.1, 0.45, 0.8, 1.1])
def test_the_delay_is_measured_from_any_of_the_games_sounds(sound, delay):
    played = SOUNDS[sound]()
    assert listen(Echo(), played, through_a_room(played, delay)) == pytest.approx(delay, abs=0.04)


@pytest.mark.parametrize("sound", SOUNDS)
@pytest.mark.parametrize("call", ["gulerod", "mmm", "slurp"])
def test_a_player_who_answers_is_no_echo(sound, call):
    assert listen(Echo(), SOUNDS[sound](), through_a_room(sounds.said(call), 0.7, gain_db=0)) == 0.22


def test_until_something_has_been_played_the_longest_delay_is_assumed():
    assert listen(Echo(), sounds.silence(1), sounds.said("chili")) == echo.LONGEST_DELAY_SECONDS


def test_a_speaker_that_is_changed_in_mid_game_is_followed():
    one, played = Echo(), SOUNDS["speech"]()
    for delay in (0.15, 0.75, 0.15):
        assert listen(one, played, through_a_room(played, delay)) == pytest.approx(delay, abs=0.04)
    assert [listen(one, played, sounds.silence(1)) for _ in range(8)][-1] == 0.22


@pytest.fixture
def clocked(monkeypatch):
    """A speaker with an echo of 0.3 s, whose `run(seconds)` gives what it plays."""
    now, opened = [0.0], speaker.Speaker()
    monkeypatch.setattr(speaker, "time", SimpleNamespace(monotonic=lambda: now[0]))
    opened.connected, opened.echo.measured = True, 0.3

    def run(seconds):
        out = np.ones((round(seconds * RATE / BLOCK), BLOCK, 1), np.float32)
        for block in out:
            opened._fill(block, BLOCK, None, None)
            now[0] += BLOCK / RATE
        return out.ravel()

    opened.run = run
    return opened


def test_the_speaker_sounds_until_its_echo_is_gone_even_when_hushed(clocked):
    clocked.play(np.full(5 * RATE, 0.5, np.float32))
    assert clocked.run(0.2).all()
    clocked.hush()
    assert (clocked.run(0.3).any(), clocked.sounding) == (False, True)
    clocked.run(speaker.TAIL_SECONDS)
    assert not clocked.sounding


def test_an_effect_is_mixed_in_at_once_and_holds_nothing_up(clocked):
    clocked.mix_in(np.full(RATE, 0.25, np.float32))
    assert (clocked.run(0.1)[500], clocked.sounding) == (pytest.approx(0.25, abs=0.01), False)
    clocked.play(np.full(RATE, 0.5, np.float32))
    assert clocked.run(0.1)[500] == pytest.approx(0.75, abs=0.01)


def test_a_television_that_plays_late_is_not_taken_for_a_player(server):
    server.echo(late_seconds=0.6)
    game = server.listen()
    game.next("paused")
    verdicts = [event for event in game.events if event["event"] == "verdict"]
    assert {(event["heard"], event["reason"]) for event in verdicts} == {(None, "hesitation")}
