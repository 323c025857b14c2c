"""A private PulseAudio server with one microphone and one speaker, and kakerlak running against it."""

import contextlib
import ctypes.util
import json
import os
import queue
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from simulation import sounds
from tests.support.waiting import until

PATIENCE_SECONDS = 30
# PulseAudio's words for each device, and for a stream on it.
KINDS = {"loudspeaker": ("sink", "sink-input"), "microphone": ("source", "source-output")}


class Running:
    """kakerlak with --json, whose events can be waited for."""

    def __init__(self, arguments, environment, program=(sys.executable, "-m", "kakerlak")):
        command = [*program, *map(str, arguments), "--json"]
        self.process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self.events = []
        self._lines = queue.Queue()
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b'{"event": "exit"}')

    def next(self, *kinds):
        while True:
            self.events.append(event := json.loads(self._lines.get(timeout=PATIENCE_SECONDS)))
            if event["event"] in kinds:
                return event
            assert event["event"] != "exit", f"it ended before {kinds}: {self.events[-5:]}"

    def faults(self):
        return [event for event in self.events if event.get("verdict") == "fault"]


class SoundServer:
    @staticmethod
    def missing():
        if not (shutil.which("pulseaudio") and shutil.which("paplay") and ctypes.util.find_library("portaudio")):
            return "it needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2"
        return None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sound"))
        (self.folder / "alsa").write_text("pcm.!default.type pulse\nctl.!default.type pulse\n")
        self.variables = {"PULSE_SERVER": f"unix:{self.folder}/socket", "ALSA_CONFIG_PATH": str(self.folder / "alsa")}
        self._children = []
        self.start()
        return self

    def __exit__(self, *_):
        for child in self._children:
            child.kill()
            child.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def environment(self):
        return os.environ | self.variables

    def spawn(self, *command, **variables):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._children.append(subprocess.Popen(command, env=self.environment | variables, **quiet))
        return self._children[-1]

    def start(self):
        modules = [
            f"module-native-protocol-unix auth-anonymous=1 socket={self.folder}/socket",
            f"module-cli-protocol-unix socket={self.folder}/commands",
            "module-null-sink sink_name=nowhere norewinds=1",  # a desktop's server has such a one for when all are gone
            "module-null-sink sink_name=mouth channels=1 norewinds=1",
        ]
        private = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"), str(self.folder))
        flags = ("-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes", "--realtime=no")
        loads = [f"--load={module}" for module in modules]
        self.daemon = self.spawn("pulseaudio", *flags, *loads, DBUS_SESSION_BUS_ADDRESS="disabled:", **private)
        for _ in range(PATIENCE_SECONDS * 20):
            with contextlib.suppress(subprocess.CalledProcessError):
                self.plug_in_speaker()
                self.plug_in()
                room = sounds.saved(self.folder / "room.wav", np.tile(sounds.noise(30), 20))
                self.spawn("sh", "-c", 'while paplay -d mouth "$0"; do :; done', room)  # until the server is gone
                return
            time.sleep(0.05)
        raise AssertionError("the sound server did not start")

    def control(self, *arguments):
        done = subprocess.run(["pactl", *arguments], env=self.environment, capture_output=True, check=True, text=True)
        return done.stdout.strip()

    def plug_in(self):
        self.control("load-module", "module-remap-source", "source_name=microphone", "master=mouth.monitor")
        self.control("set-default-source", "microphone")

    def unplug(self):
        self.control("unload-module", "module-remap-source")
        self.control("set-default-source", "nowhere.monitor")

    def plug_in_speaker(self):
        self._speaker = self.control("load-module", "module-null-sink", "sink_name=loudspeaker", "norewinds=1")
        self.control("set-default-sink", "loudspeaker")

    def unplug_speaker(self):
        self.control("unload-module", self._speaker)
        self.control("set-default-sink", "nowhere")

    def streams_on(self, device):
        """The numbers of the streams that are open on the "loudspeaker" or the "microphone"."""
        devices, streams = (
            [line.split() for line in self.control("list", "short", f"{kind}s").splitlines()] for kind in KINDS[device]
        )
        return [
            stream[0] for number, name, *_ in devices if name == device for stream in streams if stream[1] == number
        ]

    def end_streams_on(self, device):
        """On Windows and macOS a stream dies with its device. This server would move it to another."""
        for stream in self.streams_on(device):
            with socket.socket(socket.AF_UNIX) as commands:
                commands.connect(str(self.folder / "commands"))
                commands.sendall(f"kill-{KINDS[device][1]} {stream}\n".encode())
                until(lambda ended=stream: ended not in self.streams_on(device))

    def echo(self, late_seconds=0.02):
        """The microphone hears the speaker."""
        ends = ("source=loudspeaker.monitor", "sink=mouth")
        self.control("load-module", "module-loopback", *ends, f"latency_msec={round(1000 * late_seconds)}")

    def freeze(self, frozen=True):
        self.daemon.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def say(self, sound):
        path = sounds.saved(self.folder / "said.wav", sounds.said(sound) if isinstance(sound, str) else sound)
        self.spawn("paplay", "--latency-msec=30", "-d", "mouth", path).wait(PATIENCE_SECONDS)

    def run(self, *arguments):
        return self.adopt(Running(arguments, self.environment))

    def adopt(self, running):
        """It is ended with the server."""
        self._children.append(running.process)
        return running

    def listen(self, *flags):
        return self.run("listen", "--auto", "--no-window", "--seed", 1, *(flags or ("--players", "Ida,Bo")))

    def play_to_the_end(self, game):
        """Every call is right."""
        while (event := game.next("card", "won"))["event"] == "card":
            time.sleep(0.4)
            self.say(event["expected"][0])
        return event

    def answer(self, game, card):
        """Makes the right call, as often as the card is turned, and gives the next card or the win."""
        while True:
            time.sleep(0.4)
            self.say(card["expected"][0])
            event = game.next("card", "won")
            if event["event"] == "won" or event["turn"] != card["turn"]:
                return event
