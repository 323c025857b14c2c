import time

import numpy as np
import pytest

from kakerlak.audio.sound import RATE, at_level, resampled
from kakerlak.family.learning.guide import Guide
from kakerlak.family.learning.samples import Ask, Flaw
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES
from simulation import sounds
from simulation.sounds import in_a_room, said
from tests.support.cli import kakerlak

TALK = "jeg kan godt lide pandekager med is og jordbær og masser af sukker"
PACES = (135, 150, 165)


def hiss():
    return at_level(np.diff(np.random.default_rng(0).standard_normal(RATE // 2), 4), -30)


def room_folder(folder, change=lambda kind, sound: in_a_room(sound)):
    takes = {f"slurp{pace}": said("slurp", pace=pace) for pace in range(130, 180, 10)}
    for name, sound in (takes | {"talk": said(TALK), "sss": hiss()}).items():
        sounds.saved(folder / f"{name}.wav", change(name, sound))
    return sounds.saved(folder / "Quiet.flac", sounds.noise(3)).parent


def voice_folder(folder, voice="da", **own_words):
    for call in VEGETABLES:
        for pace in PACES:
            sounds.saved(folder / f"{call}{pace}.wav", in_a_room(said(own_words.get(call, call), voice, pace)))
    return folder


def heard(tmp_path, sound, *flags):
    lines = kakerlak("hear", sounds.saved(tmp_path / "try.wav", in_a_room(sound)), "--json", *flags).lines
    return [line["heard"] for line in lines]


def test_calibration_from_files(tmp_path):
    folder = room_folder(tmp_path / "takes")
    sounds.saved(folder / "slurp-weak.wav", sounds.noise(1))
    sounds.saved(folder / "slurp-spoken.wav", in_a_room(said("gulerod")))
    result = kakerlak("calibrate", "--room", "Køkken", "--from", folder)
    assert (result.status, result.err.count("slurp-"), "talk.wav" in result.err) == (0, 2, False)
    assert "5 af 5" in result.out
    assert "█" in result.out
    assert "mikrofon" not in result.out.lower()
    assert kakerlak("rooms", "--json").lines == [{"room": "Køkken", "microphone": None, "slurps": 5, "default": True}]
    assert ROOMS.paths()[0].read_text("utf-8").count("log_mel") == 5  # the slurps, and none of the talk
    assert heard(tmp_path, said("slurp", pace=145)) == ["slurp"]
    assert "slurp" not in heard(tmp_path, hiss())
    assert kakerlak("rooms", "--remove", "køkken").status == 0
    assert heard(tmp_path, said("chili")) == ["chili"]


def test_a_very_high_hiss_is_a_sample_and_is_heard_as_no_call(tmp_path):
    result = kakerlak("calibrate", "--from", room_folder(tmp_path / "takes"))
    assert (result.err.count("Left out"), heard(tmp_path, hiss())) == (0, ["other"])


def test_a_room_calibrated_by_a_man_is_no_worse_for_a_child(tmp_path):
    child = [resampled(said(call), RATE * 1.25) for call in Call]
    before = [heard(tmp_path, sound) for sound in child]
    kakerlak("calibrate", "--from", room_folder(tmp_path / "takes"))
    assert [heard(tmp_path, sound) for sound in child] == before


@pytest.mark.parametrize(
    ("change", "word"),
    [
        (lambda kind, sound: in_a_room(sound) / 14, "very soft"),
        (lambda kind, sound: in_a_room(sound * (40 if kind == "talk" else 1)).clip(-1, 1), "distorts"),
        (lambda kind, sound: resampled(resampled(in_a_room(sound), RATE, 8000), 8000), "Bluetooth"),
        (lambda kind, sound: in_a_room(sound / (1 if kind == "talk" else 60), dbfs=-80), "noise suppression"),
    ],
)
def test_it_explains_a_poor_microphone(tmp_path, change, word):
    result = kakerlak("calibrate", "--lang", "en", "--from", room_folder(tmp_path / "takes", change), "--json")
    assert [word in sentence for sentence in result.lines[0]["sentences"][1:-1]] == [True]


def test_with_nothing_usable_nothing_is_stored(tmp_path):
    assert kakerlak("calibrate", "--from", tmp_path).refused("slurp1.wav")
    sounds.saved(tmp_path / "svamp1.wav", sounds.silence(1))
    assert kakerlak("enrol", "--player", "Ida", "--from", tmp_path).refused("intet er gemt")
    assert ROOMS.paths() == VOICES.paths() == []


def test_her_own_word_works_on_her_turn(tmp_path):
    assert kakerlak("enrol", "--player", "Ida", "--from", voice_folder(tmp_path / "ida", gulerod="nanse")).status == 0
    assert heard(tmp_path, said("nanse", pace=143)) != ["gulerod"]
    assert heard(tmp_path, said("nanse", pace=143), "--player", "ida") == ["gulerod"]
    assert heard(tmp_path, said("lastbil"), "--player", "ida") == ["other"]


def test_another_enrolled_players_call_is_ignored(tmp_path):
    for name, voice in (("Ida", "da+f4"), ("Bo", "da")):
        kakerlak("enrol", "--player", name, "--from", voice_folder(tmp_path / name, voice))
    by_bo = said("gulerod", pace=143)
    assert [heard(tmp_path, by_bo, "--player", name) for name in ("Bo", "Ida")] == [["gulerod"], ["other"]]


def test_it_warns_of_two_calls_that_are_alike(tmp_path):
    result = kakerlak("enrol", "--player", "Ida", "--from", voice_folder(tmp_path / "ida", porre="chili"))
    assert (result.out.count("næsten ens"), "porre og chili" in result.out) == (1, True)


def test_a_bad_take_is_asked_for_again_and_not_kept(hearing):
    guide, flaws = Guide((Ask.QUIET, Call.SLURP), hearing.pipeline()), []
    tries = [in_a_room(said("hej")), sounds.noise(2.2), in_a_room(said("gulerod")), in_a_room(said("slurp") * 60)]
    for sound in (*tries, in_a_room(said("slurp"))):
        flaws.append(guide.asking.flaw)
        for block in sounds.blocks(sound.clip(-1, 1)):
            guide.feed(block)
    assert flaws == [None, Flaw.NOT_QUIET, None, Flaw.NO_SLURP, Flaw.CLIPPED]
    assert (guide.asking, len(guide.samples[Call.SLURP])) == (None, 1)


@pytest.mark.parametrize(("asked", "made"), [("slurp", "mmm"), ("mmm", "slurp"), ("mmm", "chili"), ("svamp", "mmm")])
def test_enrolment_takes_no_sound_for_one_of_another_kind(hearing, asked, made):
    guide = Guide((Call(asked),), hearing.pipeline())
    for block in sounds.blocks(in_a_room(said(made))):
        guide.feed(block)
    assert (dict(guide.samples), guide.asking.flaw is None) == ({}, False)


def follow(server, *command):
    live_guide = server.run(*command, "--mute")
    while (event := live_guide.next("ask", "stored"))["event"] == "ask":
        if event["ask"] != "quiet":
            time.sleep(0.3)
            server.say({"talk": said(TALK), "sss": hiss()}.get(event["ask"], event["ask"]))
    return live_guide


def test_calibration_at_the_microphone(server):
    follow(server, "calibrate", "--room", "stuen")
    room = ROOMS.load("stuen", pytest.fail)
    assert (len(room.slurps), room.microphone) == (5, "default")


def test_enrolment_at_the_microphone(server):
    assert follow(server, "enrol", "--player", "Åse").process.wait(30) == 0
    assert kakerlak("players", "--json").lines == [{"player": "Åse", "takes": dict.fromkeys(Call, 3)}]
