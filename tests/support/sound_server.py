"""kakerlak running against a private sound server, whose devices can be unplugged, frozen and made to echo."""

import json
import queue
import signal
import socket
import subprocess
import sys
import threading
import time

from simulation import sounds
from simulation.sound_server import PATIENCE_SECONDS, SoundServer
from tests.support.waiting import until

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

    def has_printed(self):
        return not self._lines.empty()

    def faults(self):
        return [event for event in self.events if event.get("verdict") == "fault"]


class GameServer(SoundServer):
    def unplug(self):
        self.control("unload-module", "module-remap-source")
        self.control("set-default-source", "nowhere.monitor")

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
        super().say(sounds.said(sound) if isinstance(sound, str) else sound)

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
