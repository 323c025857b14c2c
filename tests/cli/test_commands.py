import builtins
import json
import shutil
import subprocess
import sys

import pytest

from kakerlak import paths
from kakerlak.audio import devices
from simulation import sounds
from simulation.sounds import in_a_room, said
from tests.support.cli import kakerlak
from tests.support.fake_portaudio import device

LISTEN = ("listen", "--no-window", "--auto")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players", "Ida"], ["2 to 6", "not 1"]),
        (["--players", "a,b,c,d,e,f,g"], ["2 to 6", "not 7"]),
        (["--players", "Ida,ida"], ["Two players"]),
        (["--players", "Ida,"], ["empty"]),
        (["--players", "Ida:0,Bo"], ["years old"]),
        (["--players", "Ida,Bo", "--cards", "65"], ["1 to 64"]),
        (["--players", "Ida,Bo", "--lang", "sv"], ["'sv'", "da, de, en"]),
        (["--players", "Ida,Bo", "--model", "nowhere"], ["nowhere", "--model"]),
        (["--players", "Ida,Bo", "--room", "loft"], ["'loft'", "calibrate"]),
        (["--players", "Ida,Bo", "--device", "usb"], ["'usb'", "'Microphone'"]),
        (["--words", "hund,kat,Hund,ko"], ["twice"]),
        (["--words", "hund,kat"], ["four words"]),
        (["--words", "hund,kat,hest,<speak>"], ["letters only"]),
        (["--resume"], ["no unfinished game"]),
        ([], ["--players"]),
    ],
)
def test_a_mistake_gets_one_sentence_with_the_cure(portaudio, flags, words):
    assert kakerlak(*LISTEN, *flags).refused(*words)


def test_no_microphone(portaudio):
    portaudio.devices.clear()
    assert kakerlak(*LISTEN, "--players", "Ida,Bo").refused("no microphone", "plug one in")


def test_no_portaudio(monkeypatch):
    def importing(name, *rest, real=builtins.__import__, **named):
        if name == "sounddevice":
            raise OSError("PortAudio library not found")
        return real(name, *rest, **named)

    monkeypatch.setattr(builtins, "__import__", importing)
    assert kakerlak(*LISTEN, "--players", "Ida,Bo").refused("PortAudio", "install")
    found = {line["part"]: line["health"] for line in kakerlak("doctor", "--json").lines}
    assert (found["PortAudio"], found["model"], "level" in found) == ("failed", "ok", False)


def test_a_remembered_microphone_is_found_at_another_index(portaudio):
    portaudio.devices += [device("Webcam"), device("USB Mic (2)"), device("Mikrofon (2- Jabra)")]
    assert [devices.microphone(remembered=name).index for name in ("USB Mic", "Mikrofon (Jabra)", "Gone")] == [2, 3, 0]
    assert devices.microphone("WEB").name == "Webcam"


def test_hear_with_house_words(tmp_path):
    path = sounds.saved(tmp_path / "a.wav", in_a_room(said("elefant"), 1, said("chili")))
    result = kakerlak("hear", path, "--words", "hund,mund,elefant,giraf", "--json", "--explain")
    assert [line["heard"] for line in result.lines] == ["chili", "other"]
    assert {"file", "start", "end", "decided_at", "sure", "explanation"} < set(result.lines[0])
    assert "'hund' and 'mund' sound alike" in result.err


def test_hear_refuses_a_file_by_name_and_goes_on(tmp_path):
    (bad := tmp_path / "memo.m4a").write_bytes(b"\0\0\0 ftypM4A " + bytes(99))
    result = kakerlak("hear", bad, sounds.saved(tmp_path / "a.wav", in_a_room(said("chili"))), "--json")
    assert result.refused("memo.m4a", "cut off or damaged")
    assert [line["heard"] for line in result.lines] == ["chili"]


def test_hear_says_when_there_is_nothing_to_hear(tmp_path):
    for sound in (sounds.noise(1), sounds.silence(0)):
        assert "background" in kakerlak("hear", sounds.saved(tmp_path / "a.wav", sound), "--explain").out


def test_a_model_of_vosks_usual_kind(tmp_path):
    """Without its list of units, our model is to kakerlak what a published one is."""
    model = shutil.copytree(paths.built_in_model(), tmp_path / "model")
    (model / "am" / "units.txt").unlink()
    path = sounds.saved(tmp_path / "a.wav", in_a_room(said("gulerod"), 1, sounds.hum()))
    assert [line["heard"] for line in kakerlak("hear", path, "--model", model, "--json").lines] == ["gulerod", "mmm"]
    assert kakerlak("hear", path, "--model", model, "--lang", "en").refused("'mushroom'")
    (model / "am" / "final.mdl").write_bytes(b"broken")
    assert kakerlak("hear", path, "--model", model).refused("damaged")


def test_doctor_hears_the_room_and_fails_on_a_muted_microphone(server):
    def findings():
        command = [sys.executable, "-m", "kakerlak", "doctor", "--json", "--lang", "en"]
        done = subprocess.run(command, env=server.environment, capture_output=True, check=False)
        return done.returncode, {line["part"]: line for line in map(json.loads, done.stdout.splitlines())}

    server.echo()
    status, found = findings()
    assert (status, len(found)) == (0, 9)
    assert "hears it" in found["speaker"]["text"]
    assert str(paths.log()) in found["storage"]["text"]
    server.control("set-source-mute", "microphone", "1")
    status, found = findings()
    assert (status, "muted" in found["level"]["text"]) == (1, True)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--practice", "7"), ("--practice", "1 to 6")),
        (("--together", "nem"), ("--together", "'nem'", "1 to 6")),
        (("--practice", "--together"), ("--practice", "--together")),
        (("--together", "--resume"), ("--resume", "leave")),
    ],
)
def test_a_level_or_a_recipe_that_cannot_be_played_is_refused(flags, words):
    assert kakerlak("listen", "--players", "Ida", *flags).refused(*words)


@pytest.mark.parametrize(
    ("flags", "ending"),
    [(("--practice", "6"), {"event": "practised", "passed": False}), (("--together",), {"event": "card", "turn": 1})],
)
def test_a_level_and_a_recipe_are_played_from_a_pipe(flags, ending):
    quiet = (sounds.noise(110 if "passed" in ending else 1) * 2**15).astype("<i2").tobytes()
    result = kakerlak("listen", *flags, "--players", "Ida", "--input", "-", "--json", piped=quiet)
    last = [line for line in result.lines if line["event"] != "clock"][-1]
    assert (result.status, last.items() >= ending.items()) == (0, True)
