"""The bundle, in a long path with Søren in it and with an empty PATH. `.ci/run` builds it, and names it for these."""

import contextlib
import ctypes
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from kakerlak.system import version
from kakerlak.system.bundle import RENDER_FLAG
from simulation import sounds
from tests.cli.test_whole_program import run, won_through_a_pipe
from tests.support.sound_server import Running
from tests.support.waiting import until

BUNDLE = os.environ.get("KAKERLAK_BUNDLE")
PATH_CHARACTERS = 200
PROGRAMS = {"win32": "kakerlak.exe", "darwin": "Kakerlak.app/Contents/MacOS/kakerlak"}
pytestmark = pytest.mark.skipif(not BUNDLE, reason="run scripts/bundle.py, and set KAKERLAK_BUNDLE=dist/kakerlak")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Windows allows no path as long, and `.ci/wine` has to add a library to the bundle after it is zipped."""
    place = tmp_path_factory.mktemp("bundle") / "Søren"
    if sys.platform == "win32":
        shutil.copytree(BUNDLE, place / "kakerlak")
    else:
        place = Path(str(place).ljust(PATH_CHARACTERS, "n"))
        subprocess.run(["unzip", "-q", *zips(), "-d", place], check=True)
    yield place / "kakerlak"
    shutil.rmtree(place, ignore_errors=True)


@pytest.fixture
def program(folder):
    return folder / PROGRAMS.get(sys.platform, "kakerlak")


def zips():
    return list(Path(BUNDLE).parent.glob("kakerlak-*.zip"))


def bare(environment=os.environ):
    return {name: value for name, value in environment.items() if not name.startswith("PYTHON")} | {"PATH": ""}


def test_it_hears_a_call_with_house_words_and_its_model_is_whole(program, tmp_path):
    sounds.saved(tmp_path / "æble.mp3", sounds.in_a_room(sounds.said("gulerod")))
    printed = run(program, "hear", "æble.mp3", "--json", "--words", "hund,kat,æble,gulerod", cwd=tmp_path, env=bare())
    assert json.loads(printed)["heard"] == "gulerod"
    assert "Søren" in run(program, "model", "download", env=bare())


def test_it_plays_a_game_through_a_pipe(program):
    assert won_through_a_pipe([program], env=bare()) == {"Søren": 0, "Åse": 1}


def test_it_plays_a_game_through_its_own_portaudio(program, server):
    flags = ("listen", "--auto", "--no-window", "--players", "Ida,Bo", "--seed", 1, "--cards", 2)
    game = server.adopt(Running(flags, bare(server.environment), [program]))
    card = game.next("card")
    libraries = Path(f"/proc/{game.process.pid}/maps").read_text("utf-8").splitlines()
    assert {"Søren" in line for line in libraries if "libportaudio" in line} == {True}
    for _ in range(3):
        card = server.answer(game, card)
    assert (card["event"], game.faults()) == ("won", [])


def test_the_doctor_finds_every_part_that_it_brings(program):
    done = subprocess.run([program, "doctor", "--json", "--lang", "en"], env=bare(), capture_output=True, check=False)
    found = {line["part"]: line for line in map(json.loads, done.stdout.splitlines())}
    assert [found[part]["health"] for part in ("PortAudio", "model", "storage")] == ["ok"] * 3
    assert "speaks" in found["voice"]["text"]
    assert found["version"]["text"].startswith(f"kakerlak {version.number()}")
    assert ("(" in found["version"]["text"]) == bool(version.commit())


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="the system has no espeak-ng")
def test_it_runs_itself_to_render_with_the_systems_voice(program, tmp_path):
    order = {"language": "da", "seconds": 60, "files": {str(tmp_path / "bo.wav"): "Bo"}}
    run(program, RENDER_FLAG, input=json.dumps(order), stdin=None, env=bare())
    assert (tmp_path / "bo.wav").stat().st_size > 1000


@pytest.mark.skipif(not os.environ.get("KAKERLAK_TEST_DOWNLOADS"), reason="set KAKERLAK_TEST_DOWNLOADS to fetch 63 MB")
def test_it_fetches_the_better_voice_and_speaks_with_it(program):
    run(program, "voice", "download", "--lang", "en", env=bare())
    done = subprocess.run([program, "doctor", "--lang", "en"], env=bare(), capture_output=True, check=False)
    assert b"Piper speaks" in done.stdout


def has_a_window():
    if sys.platform == "win32":
        return ctypes.windll.user32.FindWindowW(None, "Kakerlak")
    return subprocess.run(["xdotool", "search", "--onlyvisible", "--class", "kakerlak"], capture_output=True).stdout


@pytest.mark.skipif(sys.platform != "win32" and "DISPLAY" not in os.environ, reason="run it under xvfb-run")
def test_a_double_click_opens_the_window(program, home):
    """There are no arguments. `pytest -s` shows how long the window took."""
    environment = {name: value for name, value in bare().items() if not name.startswith("SDL_")}
    began = time.monotonic()
    with subprocess.Popen([program], env=environment) as game:
        try:
            until(has_a_window, every=0.05)
            print(f"The window was up after {time.monotonic() - began:.1f} s.")
            with contextlib.suppress(subprocess.TimeoutExpired):
                game.wait(2)
            assert (game.poll(), (home / "kakerlak.log").exists()) == (None, False)
        finally:
            game.kill()


def test_it_has_the_licences_and_its_own_source(folder):
    names = {path.parent.name.split("-")[0] for path in folder.glob("licences/*/*")}
    assert {"kakerlak", "python", "vosk", "av", "pygame", "sounddevice", "numpy"} <= names
    listed = (folder / "licences" / "README.txt").read_text("utf-8")
    assert {"FFmpeg", "x264", "x265", "Vosk", "Kaldi", "eSpeak NG", "FreeType", "Whisper"} <= set(listed.splitlines())
    assert "GNU GENERAL PUBLIC LICENSE" in (folder / "licences" / "texts" / "GPL-2.0-or-later.txt").read_text("utf-8")
    with zipfile.ZipFile(folder / "licences" / "kakerlak" / "source.zip") as source:
        assert {"pyproject.toml", "kakerlak/game/rules.py", "scripts/kakerlak.spec"} <= set(source.namelist())


def test_it_leaves_out_what_it_never_uses_and_its_zip_is_under_150_mb(folder):
    unused = ("*SDL2_mixer*", "*fluidsynth*", "*-asio.dll", "*sqlite3*", "ru_dict")
    assert [path for pattern in unused for path in folder.rglob(pattern)] == []
    assert [0 < path.stat().st_size < 150e6 for path in zips()] == [True]
