"""A game with the Piper voice opens no connection and keeps no telemetry. strace stops and lists each attempt."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kakerlak.audio import piper
from kakerlak.language.languages import language

NETWORK_CALLS = "connect,sendto,sendmsg,sendmmsg"
GAME = """
import logging
import sys
from tests.support.fake_portaudio import FakePortAudio, device

sys.modules["sounddevice"] = portaudio = FakePortAudio(device())
portaudio.speaker = "Speaker"

from kakerlak.app.application import Application, Options
from kakerlak.audio import piper
from kakerlak.system import device_changes
from tests.app.test_session import SAVED, play_to_the_end
from tests.support.waiting import until

logging.getLogger("piper").setLevel(logging.ERROR)  # The tiny voice knows no phoneme.
device_changes.can_play = lambda: None
spoken, speak = [], piper._spoken
piper._spoken = lambda voice, text: spoken.append(speak(voice, text)) or spoken[-1]
application = Application(Options(auto=True), print)
play_to_the_end(application, portaudio, application.start(SAVED))
until(lambda: spoken)
application.close()
print("phrases in Piper's voice:", bool(spoken))
"""


def field(number, *parts):
    """One field of a protocol buffer: a small number, or under 128 bytes."""
    if isinstance(parts[0], int):
        return bytes([number << 3, parts[0]])
    content = b"".join(parts)
    return bytes([number << 3 | 2, len(content)]) + content


def install_a_tiny_voice():
    """An ONNX model whose sound is its phonemes' numbers, so that the real Piper runs with no download."""
    real, whole = 1, 7

    def tensor(name, kind):
        return field(1, name) + field(2, field(1, field(1, kind)))

    to_real = field(5, field(1, b"to"), field(3, real), b"\xa0\x01\x02")
    node = field(1, field(1, b"input"), field(2, b"output"), field(4, b"Cast"), to_real)
    inputs = [field(11, tensor(*each)) for each in ((b"input", whole), (b"input_lengths", whole), (b"scales", real))]
    graph = field(7, node, field(2, b"g"), *inputs, field(12, tensor(b"output", real)))
    (folder := piper.folder(language("da"))).mkdir(parents=True)
    (folder / "tiny.onnx").write_bytes(field(1, 8) + field(8, field(2, 15)) + graph)
    config = {"num_symbols": 3, "num_speakers": 1, "audio": {"sample_rate": 16_000}, "espeak": {"voice": "da"}}
    (folder / "tiny.onnx.json").write_text(json.dumps(config | {"phoneme_id_map": {"_": [0], "^": [1], "$": [2]}}))


@pytest.mark.skipif(not shutil.which("strace"), reason="it needs strace")
def test_a_game_with_the_piper_voice_tries_no_connection_and_leaves_no_telemetry(tmp_path):
    def attempts_of(program):
        stopped = ["-e", f"trace={NETWORK_CALLS}", "-e", f"inject={NETWORK_CALLS}:error=ENETUNREACH"]
        strace = ["strace", "-fqq", "--seccomp-bpf", "-e", "signal=none", *stopped, "-o", tmp_path / "attempts"]
        command = [*strace, sys.executable, "-c", program]
        done = subprocess.run(
            command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120
        )
        return done, [line for line in (tmp_path / "attempts").read_text().splitlines() if "AF_INET" in line]

    (user := tmp_path / "user").mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    environment["HOME"] = str(user)
    done, attempts = attempts_of(
        "import socket; own = socket.create_server(('127.0.0.1', 0)); socket.create_connection(own.getsockname())"
    )
    assert ("Network is unreachable" in done.stderr, len(attempts)) == (True, 1)
    install_a_tiny_voice()
    done, attempts = attempts_of(GAME)
    assert "phrases in Piper's voice: True" in done.stdout, done.stderr
    assert (attempts, [path.name for path in user.rglob("*") if path.is_file()]) == ([], [])
