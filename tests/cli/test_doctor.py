"""`kakerlak doctor` against a stand-in for PortAudio. tests/cli/test_commands.py runs it against a sound server."""

import shutil
import subprocess

import pytest

from kakerlak import paths
from kakerlak.audio import voices
from kakerlak.audio.sound import RATE, resampled
from kakerlak.cli import checkup
from kakerlak.storage import settings
from kakerlak.system import version
from simulation import sounds
from tests.support.cli import kakerlak


@pytest.fixture(autouse=True)
def quick(portaudio, with_a_system_voice, monkeypatch):
    monkeypatch.setattr(checkup, "LISTEN_SECONDS", 0.3)
    monkeypatch.setattr(voices, "system_voice", lambda texts, _language: [sounds.hum() for _ in texts])
    monkeypatch.setattr("kakerlak.cli.doctor._start_display", lambda: "dummy")


def findings(*flags):
    return {line.pop("part"): line for line in kakerlak("doctor", "--json", *flags, translated=True).lines}


def test_it_speaks_the_games_language_but_its_keys_stay_english():
    found = findings()
    assert " ".join(found) == "PortAudio microphone level speaker voice model display storage version"
    assert (found["speaker"]["health"], found["speaker"]["text"][:22]) == ("note", "Der er ingen højttaler")
    assert str(paths.log()) in found["storage"]["text"]
    settings.remember(language="de")
    assert "Hinweis Lautsprecher" in kakerlak("doctor", translated=True).out
    assert findings("--lang", "en")["speaker"]["text"].startswith("There is no speaker")


@pytest.mark.parametrize(("rate", "health"), [(8_000, "note"), (RATE, "ok")])
def test_a_narrow_band_is_found_from_the_sound_though_the_device_reports_a_high_rate(monkeypatch, rate, health):
    speech = sounds.in_a_room(sounds.said("svamp"), 0.4, sounds.said("chili"))
    blocks = sounds.blocks(resampled(resampled(speech, RATE, rate), rate, RATE))
    monkeypatch.setattr(checkup.Checkup, "_listen", lambda _: blocks)
    found = findings("--lang", "en")
    assert (found["microphone"]["health"], found["level"]["health"]) == ("ok", health)
    assert ("narrow-band" in found["level"]["text"]) == (health == "note")


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_it_names_the_version_and_the_commit_of_a_clone_or_a_bundle(monkeypatch, tmp_path):
    monkeypatch.setattr(version, "PACKAGE", tmp_path / "kakerlak")
    monkeypatch.setattr(version, "COMMIT_FILE", tmp_path / "commit.txt")
    assert f"kakerlak {version.in_full()}" == kakerlak("--version").out.strip()
    git = ("git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for arguments in (("init",), ("commit", "--allow-empty", "-m", "first"), ("tag", "-am", "first", "v1")):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    head = subprocess.check_output([*git, "rev-parse", "--short", "HEAD"], text=True).strip()
    assert findings()["version"]["text"] == f"kakerlak {version.number()} ({head})"
    version.COMMIT_FILE.write_text("5ee470f")
    assert version.in_full() == f"{version.number()} (5ee470f)"


def test_a_noise_gate_is_named_and_not_taken_for_a_muted_microphone(monkeypatch):
    blocks = sounds.blocks(sounds.in_a_room(sounds.said("svamp"), 0.4, sounds.said("chili"), dbfs=-200))
    monkeypatch.setattr(checkup.Checkup, "_listen", lambda _: blocks)
    level = findings("--lang", "en")["level"]
    assert (level["health"], "noise suppression" in level["text"], "muted" in level["text"]) == ("note", True, False)


def test_a_voice_that_manages_only_one_phrase_is_not_ok(monkeypatch):
    assert findings()["voice"]["health"] == "ok"
    monkeypatch.setattr(voices, "system_voice", lambda texts, _language: [sounds.hum()] if len(texts) == 1 else None)
    assert findings()["voice"]["health"] == "note"
