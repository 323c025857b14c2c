"""The program in a process of its own, with the system's real libraries. `.ci/wine` runs these on the Windows build."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pygame
import pytest

from kakerlak import paths
from kakerlak.audio.sound import RATE
from kakerlak.storage.files import write_whole
from kakerlak.system import device_changes
from simulation import sounds

KAKERLAK = (sys.executable, "-m", "kakerlak")
PATIENCE_SECONDS = 120
SW_SHOWNORMAL = 1
TENTH = RATE // 10
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="it is about Windows: see .ci/wine")

# Runs a bare `kakerlak`, saves the first frame that its window shows, and closes it.
FIRST_SCREEN = """
import sys, pygame
from kakerlak.cli import main

picture = sys.argv.pop()

class Window(pygame.Window):
    def flip(self):
        super().flip()
        pygame.image.save(self.get_surface(), picture)
        pygame.event.post(pygame.Event(pygame.QUIT))

pygame.Window = Window
main()
"""


def run(*command, **options):
    options = {"stdin": subprocess.DEVNULL, "timeout": PATIENCE_SECONDS} | options
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert done.returncode == 0, done.stderr + (paths.log().read_text("utf-8") if paths.log().exists() else "")
    return done.stdout


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Søren").mkdir()
    return folder


def test_house_words_and_a_model_work_in_a_folder_named_søren(folder):
    model = shutil.copytree(paths.built_in_model(), folder / "model", copy_function=shutil.copyfile)
    sounds.saved(folder / "æble.mp3", sounds.in_a_room(sounds.said("gulerod")))
    temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
    for flags in (("--words", "hund,kat,æble,gulerod"), ("--model", model)):
        printed = run(*KAKERLAK, "hear", "æble.mp3", "--json", *flags, cwd=folder, env=os.environ | temporary)
        assert [(line["file"], line["heard"]) for line in map(json.loads, printed.splitlines())] == [
            ("æble.mp3", "gulerod")
        ]


def won_through_a_pipe(program, **options):
    """Makes every call right, and gives the cards that each player has left."""
    command = (*program, "listen", "--players", "Søren,Åse", "--seed", "1", "--cards", "3", "--json", "--input", "-")
    voice = sounds.silence(0)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as game:
        for background in sounds.noise(60).reshape(-1, TENTH):
            now, voice = np.pad(voice, (0, TENTH))[:TENTH], voice[TENTH:]
            game.stdin.write(((background + now) * 32767).astype("<i2").tobytes())
            game.stdin.flush()
            while (event := json.loads(game.stdout.readline()))["event"] not in ("clock", "won"):
                if event["event"] == "card":
                    voice = np.concatenate([sounds.silence(0.4), sounds.said(event["expected"][-1])])
            if event["event"] == "won":
                break
    assert game.returncode == 0
    return event.get("left")


def test_a_whole_game_is_won_through_a_pipe():
    assert won_through_a_pipe(KAKERLAK) == {"Søren": 0, "Åse": 1}


def test_a_bare_kakerlak_draws_its_first_screen(tmp_path):
    driver = {"SDL_VIDEODRIVER": "windows" if sys.platform == "win32" else "dummy"}
    run(sys.executable, "-c", FIRST_SCREEN, tmp_path / "screen.png", env=os.environ | driver)
    pixels = pygame.surfarray.array3d(pygame.image.load(tmp_path / "screen.png")) @ [1 << 16, 1 << 8, 1]
    assert len(np.unique(pixels)) > 200


def test_the_shortcut_is_there_when_it_is_reported(folder):
    printed = run(*KAKERLAK, "shortcut", "--to", folder)
    (made,) = folder.iterdir()
    assert (str(made) in printed, made.stat().st_size > 0) == (True, True)


def test_the_null_device_is_no_terminal():
    asked = "import sys; from kakerlak.system.terminal import is_terminal; print(is_terminal(sys.stdin))"
    assert run(sys.executable, "-c", asked).strip() == "False"


def test_a_file_is_saved_though_another_program_has_it_open_for_a_moment(folder):
    write_whole(path := folder / "game.json", b"before")
    threading.Timer(0.1, path.open("rb").close).start()
    write_whole(path, b"after")
    assert path.read_bytes() == b"after"


@on_windows
def test_the_link_starts_this_python_with_no_console_is_not_minimised_and_has_the_cockroach(folder):
    from comtypes.client import CreateObject
    from comtypes.persist import IPersistFile
    from comtypes.shelllink import IShellLinkW, ShellLink

    run(*KAKERLAK, "shortcut", "--to", folder)
    link = CreateObject(ShellLink, interface=IShellLinkW)
    link.QueryInterface(IPersistFile).Load(str(folder / "Kakerlak.lnk"), 0)
    assert Path(link.GetPath(0)) == Path(sys.executable).with_name("pythonw.exe")
    assert (link.GetArguments(), link.ShowCmd) == ("-m kakerlak listen", SW_SHOWNORMAL)
    assert link.GetIconLocation()[0] == str(paths.home() / "kakerlak.ico")


@on_windows
def test_windows_is_asked_for_its_devices_and_the_live_tests_can_be_collected():
    present, winmm = device_changes.present(), ctypes.windll.winmm
    assert present == device_changes.present()
    assert len(present.names) == winmm.waveInGetNumDevs()
    assert bool(present.default_speaker) == bool(winmm.waveOutGetNumDevs())
    assert "SIGKILL" in run(
        sys.executable, "-m", "pytest", "--collect-only", "-q", Path(__file__).parents[1] / "app" / "test_live.py"
    )


@on_windows
def test_sounddevice_has_the_private_names_that_ask_for_raw_sound():
    import sounddevice

    from kakerlak.system.host_apis import host_apis, prepare_thread

    prepare_thread()
    raw = host_apis(sounddevice)[0].settings["extra_settings"]
    assert raw._streaminfo.streamOption == sounddevice._lib.eStreamOptionRaw
