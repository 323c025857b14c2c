"""The one thread that hears and judges. Keys queue up with the sound, and so get their place on its clock."""

import atexit
import gc
import queue
import threading
from collections.abc import Callable
from functools import cache, partial
from typing import Protocol

from kakerlak.audio.canceller import Canceller
from kakerlak.audio.devices import in_time
from kakerlak.audio.sound import Sound, block_dbfs, meter
from kakerlak.audio.sound_system import Captured, DeviceFault, SoundSystem
from kakerlak.audio.speech import Speech
from kakerlak.referee.messages import Command, Order, Pause
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly

# A microphone with fewer samples a second than this cuts off the high tones of a slurp.
NARROW_RATE = 16_000

# The level meter falls by this share of its range with each block, so it empties in half a second.
METER_FALL = 0.04

# After this many seconds without sound, the thread checks whether the microphone is lost.
WATCHDOG_SECONDS = 0.1

# Closing waits this many seconds for the thread to save the game.
CLOSING_SECONDS = 0.4


class Activity(Protocol):
    """An activity is a game or a guide: whatever gets the microphone's sound and the keys."""

    def feed(self, block: Sound, referee_speaks: bool) -> None: ...
    def obey(self, order: Order) -> None: ...
    def stop(self) -> None:
        """Drop any sound that is half heard: the next activity may use the same recogniser."""


@cache
def _exempt_what_is_loaded_from_collection() -> None:
    """Going through every loaded object holds the microphone's callback up for longer than macOS waits."""
    gc.freeze()
    atexit.register(gc.unfreeze)


class AudioThread:
    """The audio thread holds the sound system open from one activity to the next."""

    def __init__(self, device: str | None, remembered: str | None, mute: bool, notify: Notify) -> None:
        self.sound = SoundSystem(device, remembered, mute, notify)
        self.speech = Speech(self.sound.speaker, notify)
        self.speech.restyle(settings.load(quietly).style)
        self.canceller = Canceller()
        self.level = 0.0  # from 0 to 1, for a meter
        self.blocks = 0
        self._activity: Activity | None = None
        self._failure: BaseException | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._work, name="referee", daemon=True)
        self._thread.start()

    @classmethod
    def opening(
        cls, device: str | None, remembered: str | None, mute: bool, notify: Notify
    ) -> Callable[[], "AudioThread"]:
        """Start to open it on another thread, where a frozen sound server cannot hold Ctrl-C up. The result waits."""
        return in_time(partial(cls, device, remembered, mute, notify))

    def close(self) -> None:
        self._closing = True
        self.sound.inbox.put(lambda: None)
        self.speech.close()
        self._thread.join(CLOSING_SECONDS)
        self.sound.close()

    def start(self, activity: Activity | None) -> None:
        if activity:
            _exempt_what_is_loaded_from_collection()
        self.speech.hush()
        self.later(partial(self._switch, activity))

    def send(self, order: Order) -> None:
        """An order from the display. Each but SHOWN comes from a key, and so cuts the referee's speech short."""
        if order != Command.SHOWN:
            self.later(self.speech.hush)
        self.later(partial(self._obey, order))

    def later(self, job: Callable[[], object]) -> None:
        """Run it on the listening thread, after the sound that has come in so far."""
        self.sound.inbox.put(job)

    def check(self) -> None:
        """Raise here whatever stopped the listening thread."""
        if self._failure:
            raise self._failure

    def _switch(self, activity: Activity | None) -> None:
        if self._activity:
            self._activity.stop()
        self._activity = activity

    def _obey(self, order: Order) -> None:
        if self._activity:
            self._activity.obey(order)

    def _hear(self, captured: Captured) -> None:
        for played in self.sound.speaker.take_played():
            self.canceller.play(played)
        for block in captured.blocks.cut(captured.frames):
            referee_speaks = captured.referee_speaks or self.speech.busy
            self.canceller.capture(block, referee_speaks)
            self.blocks += 1
            self.level = max(meter(block_dbfs(block)), self.level - METER_FALL)
            if self._activity:
                self._activity.feed(block, referee_speaks)

    def _work(self) -> None:
        try:
            while not self._closing:
                try:
                    item = self.sound.inbox.get(timeout=WATCHDOG_SECONDS)
                except queue.Empty:  # the sample clock has stopped, so the wall clock has to notice
                    item = Pause.LOST if self.sound.lost else None
                    self.level = 0
                if isinstance(item, Captured):
                    self._hear(item)
                elif isinstance(item, Pause | DeviceFault):
                    self._obey(Pause(item))
                elif item:
                    item()
            self._switch(None)
        except BaseException as error:
            self._failure = error
