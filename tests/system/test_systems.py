"""What differs on macOS and Windows, against stand-ins. tests/cli/test_whole_program.py has what runs under Wine."""

import contextlib
import shlex
import struct
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pygame
import pytest

from kakerlak import KakerlakError, paths
from kakerlak.audio import devices, sound_system
from kakerlak.audio.sound_system import SoundSystem
from kakerlak.system import bundle, device_changes, files, host_apis, libraries, render, shortcuts
from tests.support import fake_systems
from tests.support.cli import kakerlak
from tests.support.fake_portaudio import device

ARRAY = "Mikrofonsystem (Intel® Smart Sound Technology)"
QUALITIES = ("premium", "enhanced", "compact", "super-compact")


def pretend(monkeypatch, system, module):
    """That one module takes itself to be on this system. Returns the Windows libraries that it calls."""
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr("ctypes.windll", windll := mock.Mock(), raising=False)
    return windll


def rendered(folder, language):
    phrases = {str(folder / f"{number}.wav"): text for number, text in enumerate(("Ida", "Bo", "Åse"))}
    status = render.render(language, phrases)
    return status, [path.read_text("utf-8") for path in sorted(folder.glob("*.wav"))]


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in for Cocoa cannot take the real one's place")
@pytest.mark.parametrize("best", range(len(QUALITIES)), ids=QUALITIES)
def test_macos_renders_every_phrase_of_a_batch_in_its_best_voice(monkeypatch, tmp_path, best):
    import pyttsx3

    sara, *worse = (f"com.apple.voice.{quality}.da-DK.Sara" for quality in QUALITIES[best:])
    danish = dict.fromkeys(("com.apple.Bells", *worse, sara), "da_DK")
    fake_systems.install_cocoa(monkeypatch, danish | {"com.apple.voice.premium.en-US.Tom": "en_US"})
    monkeypatch.setattr(pyttsx3, "init", lambda: pyttsx3.Engine("nsss"))
    monkeypatch.setattr(render, "time", SimpleNamespace(sleep=lambda _: pytest.fail("the phrase will never finish")))
    pretend(monkeypatch, "darwin", render)
    assert rendered(tmp_path, "de") == (render.NO_VOICE, [])
    assert rendered(tmp_path, "da") == (0, [f"{sara}: {name}" for name in ("Ida", "Bo", "Åse")])


def test_windows_finds_the_voice_that_its_settings_installed(monkeypatch, tmp_path):
    registry = {
        r"Speech\Synthesiser": {"David": "409;9"},
        r"Speech_OneCore\Synthesiser": {"Mark": "409", "Helle": "406"},
    }
    fake_systems.install_sapi(monkeypatch, registry)
    pretend(monkeypatch, "win32", render)
    assert rendered(tmp_path, "de") == (render.NO_VOICE, [])
    assert rendered(tmp_path, "da") == (0, ["Helle: Ida", "Helle: Bo", "Helle: Åse"])
    del registry[r"Speech_OneCore\Synthesiser"]
    assert rendered(tmp_path, "en")[1][0] == "David: Ida"


@pytest.fixture
def windows(monkeypatch, portaudio):
    """Two microphones, as PortAudio lists them on Windows."""
    portaudio.devices[:] = [
        device("Microsoft Sound Mapper - Input", 44_100, api="MME"),
        device("Headset (Jabra)", 44_100, api="MME"),
        device(ARRAY[: devices.MME_NAME_LENGTH], 44_100, api="MME"),
        device("Headset (Jabra)", 8_000),
        device(ARRAY, 48_000),
        device("Headset (@System32\\drivers\\bthhfenum.sys)", 8_000, api="Windows WDM-KS"),
    ]
    return pretend(monkeypatch, "win32", host_apis)


def test_windows_lists_each_microphone_once_with_its_true_rate_and_whole_name(windows):
    assert [(each.name, each.rate) for each in devices.microphones()] == [("Headset (Jabra)", 8_000), (ARRAY, 48_000)]
    assert devices.microphone(remembered=ARRAY[: devices.MME_NAME_LENGTH]).name == ARRAY


@pytest.mark.parametrize(
    ("refuses", "opened"),
    [
        (lambda stream: False, ("Windows WASAPI", True)),
        (lambda stream: stream.raw, ("Windows WASAPI", False)),
        (lambda stream: stream.device["api"] != "MME", ("MME", False)),
    ],
)
def test_windows_is_asked_for_raw_sound_and_then_for_less(windows, portaudio, refuses, opened):
    portaudio.refuses = refuses
    with contextlib.closing(SoundSystem("Intel", None, True, print)):
        (stream,) = portaudio.streams
    assert (stream.device["api"], stream.raw) == opened
    assert (stream.device["name"].startswith("Mikrofonsystem"), stream.latency > 0.15) == (True, True)
    windows.ole32.CoInitializeEx.assert_called()


def test_a_microphone_that_opens_in_no_way_is_named(windows, portaudio):
    portaudio.refuses = lambda stream: True
    with pytest.raises(KakerlakError, match=r"Jabra.* does not open"):
        SoundSystem(None, None, True, print)


def test_the_microphone_is_not_lost_while_the_whole_program_stands_still(portaudio, monkeypatch):
    """As it does while its window is dragged on Windows."""
    now = [0.0]
    monkeypatch.setattr(sound_system, "time", SimpleNamespace(monotonic=lambda: now[0]))
    sound = SoundSystem(None, None, True, print)
    sound.close()

    def lost_after(seconds):
        now[0] += seconds
        return sound.lost

    portaudio.streams[0].callback = lambda *_: None
    assert not lost_after(5)
    assert [lost_after(0.3) for _ in range(4)] == [False, False, False, True]


def test_on_a_drive_with_no_short_names_a_library_gets_a_relative_path(monkeypatch, tmp_path):
    (folder := tmp_path / "Søren").mkdir()
    before = Path.cwd()
    pretend(monkeypatch, "win32", libraries)
    with libraries.c_path(folder) as name:
        assert (name.isascii(), Path(name).samefile(folder)) == (True, True)
    assert Path.cwd() == before


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_a_long_path_gets_a_short_name_that_is_the_same_each_time_and_leaves_nothing(monkeypatch, tmp_path, system):
    if sys.platform == "win32" and system != "win32":
        pytest.skip("Windows lets few users make a link")
    (folder := tmp_path / ("long" * 35)).mkdir()
    pretend(monkeypatch, system, libraries)
    names = set()
    for _ in range(2):
        with libraries.c_path(folder, libraries.LONGEST_ESPEAK_PATH) as name:
            assert (len(name) <= libraries.LONGEST_ESPEAK_PATH, Path(name).samefile(folder)) == (True, True)
            names.add(name)
    assert (names, Path(name).is_symlink()) == ({name}, False)


def test_a_file_that_is_held_open_is_tried_again_but_not_for_ever(monkeypatch):
    monkeypatch.setattr(files, "RETRY_SECONDS", 0)
    files.retried(change := mock.Mock(side_effect=[PermissionError, PermissionError, None]))
    assert change.call_count == 3
    with pytest.raises(PermissionError):
        files.retried(mock.Mock(side_effect=PermissionError))


@pytest.mark.skipif(sys.platform == "win32", reason="these are the other systems' shortcuts")
def test_the_shortcut_quotes_its_path_and_has_the_icon(tmp_path, monkeypatch):
    python, icon = "/home/Søren Å/$it's 100%/python", tmp_path / "icon.png"
    monkeypatch.setitem(sys.modules, "AppKit", cocoa := mock.Mock())
    pretend(monkeypatch, "darwin", shortcuts)
    script = shortcuts.make(tmp_path, icon, [python, "-m", "kakerlak", "listen"]).read_text("utf-8")
    assert shlex.split(script.splitlines()[1]) == ["exec", python, "-m", "kakerlak", "listen"]
    cocoa.NSImage.alloc().initWithContentsOfFile_.assert_called_with(str(icon))
    pretend(monkeypatch, "linux", shortcuts)
    entry = shortcuts.make(tmp_path, icon, [python, "-m", "kakerlak", "listen"]).read_text("utf-8")
    assert f'Exec="/home/Søren Å/\\\\$it\'s 100%%/python" -m kakerlak listen\nIcon={icon}\n' in entry


@pytest.mark.skipif(sys.platform != "linux", reason="it is about Linux")
def test_linux_gets_an_entry_in_the_menu_which_gnome_trusts(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert "menu of programs" in kakerlak("shortcut").out
    assert "Name=Kakerlak" in (tmp_path / "applications" / "Kakerlak.desktop").read_text("utf-8")


def test_macos_is_asked_for_its_devices_and_for_both_defaults(monkeypatch):
    values = {
        (1, b"dev#"): struct.pack("2I", 71, 300),
        (1, b"dIn "): struct.pack("I", 71),
        (1, b"dOut"): struct.pack("I", 300),
        (71, b"name"): b"Mikrofon",
        (300, b"name"): "Sørens AirPods".encode(),
    }

    def answer(owner, address, _qualifier_size, _qualifier, _size, value):
        value.raw = values[owner, address[0].to_bytes(4)]

    pretend(monkeypatch, "darwin", device_changes)
    monkeypatch.setattr(device_changes, "_library", lambda _: SimpleNamespace(AudioObjectGetPropertyData=answer))
    before = device_changes.present()
    assert (before.names, device_changes.present()) == ({"Mikrofon", "Sørens AirPods"}, before)
    values[1, b"dIn "], values[1, b"dOut"] = values[1, b"dOut"], values[1, b"dIn "]
    after = device_changes.present()
    assert (after.default_microphone, after.default_speaker) == (before.default_speaker, before.default_microphone)
    assert after.default_microphone != after.default_speaker


def test_windows_is_asked_for_its_microphones_and_for_both_defaults(monkeypatch):
    winmm = pretend(monkeypatch, "win32", device_changes).winmm
    for kind, names in (("waveIn", ["Headset", "Mikrofon"]), ("waveOut", ["Højttaler", "TV"])):

        def describe(number, description, _size, names=names):
            description.raw = bytes(8) + names[number.value].encode("utf-16-le")

        winmm.configure_mock(**{f"{kind}GetNumDevs.return_value": len(names), f"{kind}GetDevCapsW": describe})
    assert device_changes.present() == device_changes.Devices(
        frozenset({"Headset", "Mikrofon"}), "Headset", "Højttaler"
    )


def test_a_double_click_on_windows_has_no_streams_and_yet_may_print(monkeypatch):
    pretend(monkeypatch, "win32", bundle).kernel32.AttachConsole.return_value = 0
    vars(bundle.sys).update(stdin=None, stdout=None, stderr=None)
    bundle.prepare()
    with bundle.sys.stdin as keys, bundle.sys.stdout as out, bundle.sys.stderr as errors:
        assert (keys.read(), out.write("Søren"), errors.write("Åse")) == ("", 5, 3)


def test_the_shortcut_is_reported_in_danish_and_its_icon_is_drawn(tmp_path):
    assert "Dobbeltklik" in kakerlak("shortcut", "--to", tmp_path, translated=True).out
    icon = pygame.image.load(paths.home() / "kakerlak.png")
    assert (icon.size, icon.get_bounding_rect().height > 150) == ((256, 256), True)
