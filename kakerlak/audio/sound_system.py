"""The microphone and the speaker, kept open through whatever happens to them."""

import contextlib
import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from kakerlak.audio import devices, portaudio
from kakerlak.audio.blocks import Blocks
from kakerlak.audio.echo import History
from kakerlak.audio.gaps import STANDSTILL_SECONDS, Gaps
from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.audio.speaker import Speaker
from kakerlak.errors import KakerlakError, Message
from kakerlak.system import cures, device_changes

# A device whose callback has not run for this long, while the program is running, is gone.
LOST_SECONDS = 1.0
# A device that is gone is looked for this often.
REOPEN_SECONDS = 1.0
# The system is asked this often whether its devices have changed.
CHANGES_SECONDS = 0.5
# Whoever asks for a fresh list of microphones waits for it this long at most.
LISTING_SECONDS = 1.0
# The streams get this long to close, since a frozen sound server never lets go.
CLOSING_SECONDS = 0.3
# The streams are looked after this often.
WATCH_SECONDS = 0.1
# Once the speaker's echo has been measured, it is measured again this often.
ECHO_SECONDS = 0.5

_log = logging.getLogger(__name__)


class DeviceFault(StrEnum):
    """What can go wrong with an open microphone."""

    INTERRUPTED = "interrupted"  # some sound is missing
    LOST = "lost"  # it gives nothing. Where the sound server is frozen too, only `SoundSystem.lost` tells


@dataclass(frozen=True)
class Captured:
    """What one callback of the microphone delivered."""

    frames: np.ndarray
    blocks: Blocks  # what cuts this stream's frames
    referee_speaks: bool  # whether the speaker's sound may be in it


class SoundSystem:
    """Puts what the microphone captures, and each `DeviceFault`, into `inbox`.

    A thread of its own is PortAudio's owner from the first stream to the last, because PortAudio's calls can hang.
    """

    device: devices.Device

    def __init__(self, asked: str | None, remembered: str | None, mute: bool, notify: Callable[[str], None]) -> None:
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.speaker = Speaker()
        self.gaps = 0
        self._mute, self._notify = mute, notify
        self._wanted = remembered  # with none, it follows the system's default
        self._stream: Any = None
        self._captured_at = self._asked_at = self._running_since = time.monotonic()
        self._tried_at = self._compared_at = self._measured_at = -math.inf
        self._devices_when_opened = self._devices_last_seen = device_changes.Devices()
        self._speaker_is_missed = False
        self._can_play: bool | None = None  # what the system last said while the speaker was missed
        self._closing, self._changing, self._restarted = threading.Event(), threading.Event(), threading.Event()
        opened: Future[None] = Future()
        self._owner = threading.Thread(target=self._own, args=(asked, opened), name="sound system", daemon=True)
        self._owner.start()
        opened.result()

    @property
    def lost(self) -> bool:
        """Whether the microphone is gone."""
        return self._is_overdue(self._captured_at)

    def microphones(self) -> list[devices.Device]:
        """Those that are there now. It takes a restart to list one that has come since the last."""
        if device_changes.present() != self._devices_when_opened:
            self._restarted.clear()
            self._changing.set()
            self._restarted.wait(LISTING_SECONDS)
        return devices.microphones()

    def change_microphone(self, name: str) -> None:
        self._wanted = name
        self._changing.set()

    def close(self) -> None:
        """Returns soon, even if a frozen sound server never lets go."""
        self._closing.set()
        self._owner.join(CLOSING_SECONDS)

    @property
    def _is_deaf(self) -> bool:
        return not self._stream or self.lost

    def _is_overdue(self, called_back_at: float) -> bool:
        """This is asked many times a second, so a gap between two questions means that the whole program stood still.

        It does that while a window is dragged on Windows, and the device is not to blame for that time.
        """
        now = time.monotonic()
        if now - self._asked_at > STANDSTILL_SECONDS:
            self._running_since = now
        self._asked_at = now
        return now - max(called_back_at, self._running_since) > LOST_SECONDS

    def _own(self, asked: str | None, opened: Future[None]) -> None:
        try:
            with portaudio.owned(self._closing), contextlib.ExitStack() as stack:
                stack.callback(self._close_streams)
                self._devices_when_opened = device_changes.present()
                self.device = devices.microphone(asked, self._wanted)
                if asked:
                    self._wanted = self.device.name
                self._open_speaker()
                self._open_microphone()
                opened.set_result(None)
                while not self._closing.wait(WATCH_SECONDS):
                    self._watch()
        except BaseException as error:
            if opened.done():
                raise
            opened.set_exception(error)

    def _watch(self) -> None:
        now = time.monotonic()
        may_try = now - self._tried_at > REOPEN_SECONDS
        speaker_works = self.speaker.stream and not self._is_overdue(self.speaker.filled_at)
        # A restart cuts into the referee's speech, and that may be what says that the microphone is gone.
        wants_microphone = may_try and self._is_deaf and not (speaker_works and self.speaker.is_playing)
        if wants_microphone or self._changing.is_set() or self._have_our_devices_changed(now):
            self._restart()
        elif may_try and not self._mute and not speaker_works:
            self._find_speaker()
        elif now - self._measured_at > ECHO_SECONDS or not self.speaker.echo.is_known:
            self.speaker.echo.measure()
            self._measured_at = now

    def _have_our_devices_changed(self, now: float) -> bool:
        """A headset comes as several devices, one after the other, so it waits until two looks agree."""
        if now - self._compared_at < CHANGES_SECONDS:
            return False
        self._compared_at = now
        before, self._devices_last_seen = self._devices_last_seen, device_changes.present()
        return before == self._devices_last_seen and self._is_affected(self._devices_when_opened, before)

    def _is_affected(self, old: device_changes.Devices, new: device_changes.Devices) -> bool:
        """Other devices may come and go, because a restart voids the turn, and can hang in PortAudio."""
        if not self._mute and new.default_speaker != old.default_speaker:
            return True
        if self._wanted and devices.is_same(self._wanted, self.device.name):
            return any(devices.is_same(name, self.device.name) for name in old.names - new.names)
        # Only PortAudio's own list can tell whether a new device is the microphone that is waited for.
        return new.default_microphone != old.default_microphone or bool(self._wanted and new.names - old.names)

    def _find_speaker(self) -> None:
        """It leaves the microphone alone for as long as it can, because a restart means that a turn is played again."""
        could_play, self._can_play = self._can_play, device_changes.can_play()
        if self._can_play is False:  # PortAudio would print each failure over the game
            self._do_without_speaker()
        else:
            _close(self.speaker.stream)
            self._open_speaker()
        self._tried_at = time.monotonic()
        if self._can_play and not could_play and not self.speaker.connected:  # PortAudio has not listed it yet
            self._restart()

    def _restart(self) -> None:
        """Lists the devices anew, and opens the best that there are."""
        self._changing.clear()
        fault = DeviceFault.LOST if self._is_deaf else DeviceFault.INTERRUPTED
        before, was_wanted = self.device.name, self._wanted
        self._devices_when_opened = device_changes.present()
        self._close_streams()
        self.inbox.put(fault)
        with contextlib.suppress(KakerlakError):  # it is tried again
            portaudio.restart()
            self._open_speaker()
            self.device = devices.microphone(remembered=was_wanted)
            self._open_microphone()
            if self.device.name not in (before, was_wanted):
                self._notify(Message("The referee now listens through {name!r}.", name=self.device.name))
        self._tried_at = time.monotonic()
        self._restarted.set()

    def _open_microphone(self) -> None:
        for device in devices.ways_to_open(self.device):
            try:
                self._start_capturing(device)
                return
            except portaudio.library().PortAudioError as error:
                _log.warning("%s does not open: %s", device, error)
                _close(self._stream)
                self._stream = None
        raise KakerlakError(
            "The microphone {name!r} does not open: {cure}; or choose another with --device.",
            name=self.device.name,
            cure=cures.for_microphone(),
        )

    def _start_capturing(self, device: devices.Device) -> None:
        blocks, gaps = Blocks(device.rate, device.channels, live=True), Gaps()
        block_frames = device.rate * BLOCK // RATE
        history = self.speaker.echo.captured = History(device.rate, block_frames)

        def capture(frames: np.ndarray, count: int, _time: object, status: Any) -> None:  # noqa: ANN401
            self._captured_at = time.monotonic()
            if gaps.found(self._captured_at, count / device.rate, status.input_overflow):
                self.gaps += 1
                self.inbox.put(DeviceFault.INTERRUPTED)
            frames = frames.copy()
            history.blocks.append(frames[:, blocks.channel])
            self.inbox.put(Captured(frames, blocks, self.speaker.sounding))

        self._stream = portaudio.library().InputStream(
            device.rate, block_frames, device.index, device.channels, "float32", callback=capture, **device.settings
        )
        self._captured_at = time.monotonic()
        self._stream.start()

    def _open_speaker(self) -> None:
        if not self._mute:
            try:
                self.speaker.open()
                self._speaker_is_missed, self._can_play = False, None
            except portaudio.library().PortAudioError:
                self._do_without_speaker()

    def _do_without_speaker(self) -> None:
        """The table is told once each time that it goes."""
        _close(self.speaker.stream)
        self.speaker.disconnect()
        if not self._speaker_is_missed:
            self._speaker_is_missed = True
            self._notify(without_a_speaker())

    def _close_streams(self) -> None:
        streams, self._stream, self.speaker.stream = (self._stream, self.speaker.stream), None, None
        for stream in streams:
            _close(stream)


def without_a_speaker() -> Message:
    return Message("There is no speaker, so the referee is silent: {cure}.", cure=cures.for_speaker())


def _close(stream: Any) -> None:  # noqa: ANN401
    if stream:
        stream.abort()  # stop() would wait for a server that may be frozen
        stream.close()
