"""Whole games from a pipe or a recording, with no sound system."""

import json
import subprocess
import sys

import numpy as np
import pytest

from kakerlak.audio.sound import RATE
from kakerlak.storage.games import GAMES, SavedGame
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.table import game_of

LISTEN = ("listen", "--players", "Ida,Bo", "--seed", "1", "--cards", "2", "--json")
TENTH = RATE // 10


@pytest.fixture(autouse=True)
def no_sound_system(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)


def test_a_program_plays_through_a_pipe_by_the_clock_and_the_recording_replays(tmp_path):
    command = [sys.executable, "-m", "kakerlak", *LISTEN, "--input", "-", "--record", tmp_path / "game"]
    room, voice, events = sounds.noise(30).reshape(-1, TENTH), sounds.silence(0), []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        for tenths, background in enumerate(room, 1):
            now, voice = np.pad(voice, (0, TENTH))[:TENTH], voice[TENTH:]
            game.stdin.write(((background + now) * 32767).astype("<i2").tobytes())
            game.stdin.flush()
            while (event := json.loads(game.stdout.readline()))["event"] not in ("clock", "won"):
                events.append(event)
                if event["event"] == "card":
                    voice = np.concatenate([sounds.silence(0.4), sounds.said(event["expected"][-1])])
            if event["event"] == "won":
                break
            assert event == {"event": "clock", "at": tenths / 10}
    assert (game.returncode, event["player"], GAMES.paths()) == (0, "Ida", [])
    assert kakerlak("replay", tmp_path / "game", "--json").lines == [*events, event]


def test_at_the_end_of_a_file_the_game_is_saved_and_can_be_resumed(tmp_path):
    path = sounds.saved(tmp_path / "quiet.wav", sounds.noise(9), rate=44_100)
    first = kakerlak(*LISTEN, "--input", path)
    again = kakerlak("listen", "--resume", "--json", "--input", path)
    assert (first.status, first.lines[-1]) == (0, {"event": "clock", "at": 9.0})
    stopped_at, resumed_at = ([line for line in each.lines if line["event"] == "card"] for each in (first, again))
    assert resumed_at[0] | {"at": 0} == stopped_at[-1] | {"at": 0, "turn": 2}


def test_what_a_game_teaches_is_stored_only_with_leave_and_can_be_removed(tmp_path):
    first_card = kakerlak(*LISTEN, "--input", sounds.saved(tmp_path / "quiet.wav", sounds.noise(3))).lines
    call = next(line["expected"][0] for line in first_card if line["event"] == "card")
    path = sounds.saved(tmp_path / "call.wav", sounds.in_a_room(2.6, sounds.said(call), 1))

    def stored_after_a_game():
        assert kakerlak(*LISTEN, "--input", path).status == 0
        return kakerlak("players", "--json").lines

    assert stored_after_a_game() == []
    kakerlak("players", "--keep-learning")
    assert stored_after_a_game() == [{"player": "Ida", "takes": {call: 1}}]
    assert kakerlak("players", "--forget", "ida", "--json").lines == []
    assert stored_after_a_game() == [{"player": "Ida", "takes": {call: 1}}]
    assert kakerlak("players", "--no-keep-learning", "--json").lines == []
    assert stored_after_a_game() == []


def test_a_missing_file_or_missing_players_are_refused_and_nothing_is_saved(tmp_path):
    assert kakerlak(*LISTEN, "--input", tmp_path / "none.wav").refused("none.wav")
    assert kakerlak("listen", "--input", "-").refused("--players")
    assert GAMES.paths() == []


@pytest.mark.parametrize(("rate", "channels"), [(48_000, 1), (44_100, 2), (16_000, 1)])
def test_a_piped_wav_is_heard_as_its_header_says(tmp_path, rate, channels):
    sound = np.tile(sounds.in_a_room(2.4, sounds.said("porre"), 1)[:, None], channels)
    lines = kakerlak(*LISTEN, "--input", "-", piped=sounds.saved(tmp_path / "a.wav", sound, rate).read_bytes()).lines
    assert [line["heard"] for line in lines if line["event"] == "verdict"] == ["porre"]
    assert lines[-1]["at"] == pytest.approx(len(sound) / RATE, abs=0.11)


@pytest.mark.parametrize(("name", "subtype"), [("a.flac", "PCM_16"), ("a.ogg", "VORBIS"), ("a.wav", "FLOAT")])
def test_any_other_piped_file_is_refused_with_the_cure(tmp_path, name, subtype):
    path = sounds.saved(tmp_path / name, sounds.noise(1), subtype=subtype)
    assert kakerlak(*LISTEN, "--input", "-", piped=path.read_bytes()).refused("16-bit WAV", "--input")


def test_noise_suppression_is_named_once_and_costs_no_card(tmp_path):
    saved = SavedGame(game_of("namnam-chili chili", "chili svamp"), "da")
    GAMES.save(saved.id, saved)
    erased = sounds.saved(tmp_path / "erased.wav", sounds.noise(13, -105), subtype="FLOAT")
    result = kakerlak("listen", "--resume", "--json", "--input", erased)
    verdicts = [line["verdict"] for line in result.lines if line["event"] == "verdict"]
    assert (verdicts[0], "fault" in verdicts, result.err.count("turn noise suppression off")) == ("unsure", False, 1)
