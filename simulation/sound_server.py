"""A private PulseAudio server with one microphone and one speaker."""

import contextlib
import ctypes.util
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Self

import numpy as np

from kakerlak.audio.sound import Sound
from simulation import sounds

PATIENCE_SECONDS = 30


class SoundServer:
    @staticmethod
    def missing(with_display: bool = False) -> str | None:
        if not (shutil.which("pulseaudio") and shutil.which("paplay") and ctypes.util.find_library("portaudio")):
            return "it needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2"
        lacks_display = with_display and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
        return "there is no display for the window: run this under xvfb-run" if lacks_display else None

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="sound"))
        (self.folder / "alsa").write_text("pcm.!default.type pulse\nctl.!default.type pulse\n")
        self.variables = {"PULSE_SERVER": f"unix:{self.folder}/socket", "ALSA_CONFIG_PATH": str(self.folder / "alsa")}
        self._children: list[subprocess.Popen[bytes]] = []
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children:
            child.kill()
            child.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | self.variables

    def spawn(self, *command: str | Path, **options: object) -> subprocess.Popen[bytes]:
        quiet = {"env": self.environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._children.append(subprocess.Popen(command, **quiet | options))
        return self._children[-1]

    def start(self) -> None:
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self.folder}/socket",
            f"module-cli-protocol-unix socket={self.folder}/commands",
            "module-null-sink sink_name=nowhere norewinds=1",  # a desktop's server has such a one for when all are gone
            "module-null-sink sink_name=mouth channels=1 norewinds=1",
        ]
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self.folder))
        flags = ("-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes", "--realtime=no")
        environment = self.environment | private | {"DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        self.daemon = self.spawn("pulseaudio", *flags, *(f"--load={module}" for module in modules), env=environment)
        for _ in range(PATIENCE_SECONDS * 20):
            with contextlib.suppress(subprocess.CalledProcessError):
                self.plug_in_speaker()
                self.plug_in()
                room = sounds.saved(self.folder / "room.wav", np.tile(sounds.noise(30), 20))
                self.spawn("sh", "-c", 'while paplay -d mouth "$0"; do :; done', room)  # until the server is gone
                return
            time.sleep(0.05)
        raise TimeoutError("the sound server did not start")

    def control(self, *arguments: str) -> str:
        done = subprocess.run(["pactl", *arguments], env=self.environment, capture_output=True, check=True, text=True)
        return done.stdout.strip()

    def plug_in(self) -> None:
        self.control("load-module", "module-remap-source", "source_name=microphone", "master=mouth.monitor")
        self.control("set-default-source", "microphone")

    def plug_in_speaker(self) -> None:
        self._speaker = self.control("load-module", "module-null-sink", "sink_name=loudspeaker", "norewinds=1")
        self.control("set-default-sink", "loudspeaker")

    def say(self, sound: Sound) -> None:
        path = sounds.saved(self.folder / "said.wav", sound)
        self.spawn("paplay", "--latency-msec=30", "-d", "mouth", path).wait(PATIENCE_SECONDS)
