import collections
import os
import signal
import sys
import threading
from unittest import mock

import pytest
from hypothesis import settings

from kakerlak import paths
from kakerlak.app.application import Application, Options
from kakerlak.audio import piper, piper_download
from kakerlak.audio.portaudio import owned
from kakerlak.family.hearing import Hearing
from kakerlak.hearing import stages
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.system import device_changes, render
from tests.support.fake_portaudio import FakePortAudio, device
from tests.support.sound_server import GameServer
from tests.support.voice_mirror import VoiceMirror
from tests.support.window_driver import Driver

# So many vocabularies keep their model from one test to the next.
SHARED_MODELS = 4

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# A shell's background job ignores Ctrl-C, and the games that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("KAKERLAK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))  # where Linux's menu of programs is
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def shared_vosk_models():
    """Vosk needs a third of a second to load the built-in model, which never changes. No recogniser is shared."""
    built_in, load, loaded = paths.built_in_model(), stages.own_model, collections.deque(maxlen=SHARED_MODELS)

    def own_model(folder, vocabulary):
        if folder != built_in:
            return load(folder, vocabulary)
        if not any(words == vocabulary for words, _model in loaded):
            loaded.append((vocabulary, load(folder, vocabulary)))
        return next(model for words, model in loaded if words == vocabulary)

    with mock.patch.object(stages, "own_model", own_model):
        yield


@pytest.fixture(scope="session")
def hearing():
    return Hearing(Vocabulary.of(language("da"))).load()


@pytest.fixture
def server():
    if reason := GameServer.missing():
        pytest.skip(reason)
    with GameServer() as running:
        yield running


@pytest.fixture
def portaudio(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", fake := FakePortAudio(device()))
    monkeypatch.setattr(device_changes, "can_play", lambda: None)  # whatever this computer has
    yield fake
    with owned(threading.Event()):  # This ends any sound system that the test has left open.
        pass


@pytest.fixture
def with_a_system_voice(monkeypatch):
    """As on Windows and macOS."""
    monkeypatch.setattr(render, "BEATS_THE_BUILT_IN_VOICE", True)


@pytest.fixture
def mirror(monkeypatch):
    with VoiceMirror() as serving:
        monkeypatch.setattr(piper, "is_installed", lambda: True)
        monkeypatch.setattr(piper_download, "VOICE_LIST", serving.list_url)
        yield serving


@pytest.fixture
def application(portaudio):
    opened = Application(Options(auto=True), lambda text: opened.notices.append(text))
    opened.notices = []
    yield opened
    opened.close()


@pytest.fixture
def open_window(monkeypatch, mirror):
    """A click on the offer of a voice reaches no other server than the mirror."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    drivers = []

    def close():
        if drivers:
            drivers.pop().close()

    def opened(*saved, **options):
        close()
        drivers.append(Driver(*saved, **options))
        return drivers[0]

    opened.close = close
    yield opened
    close()
