"""What `kakerlak doctor` checks. Each check gives a finding, or raises an error that names the cure."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from kakerlak import paths
from kakerlak.app.audio_thread import NARROW_RATE, AudioThread
from kakerlak.app.hearing import Hearing
from kakerlak.audio import chimes, devices
from kakerlak.audio.sound import Sound, dbfs, is_dead
from kakerlak.audio.speech import system_voice
from kakerlak.errors import KakerlakError
from kakerlak.hearing.model import download
from kakerlak.referee.messages import Order
from kakerlak.storage.files import write_whole

LISTEN_SECONDS = 2.5
LOUD_ROOM_DBFS, SOFT_VOICE_DBFS = -35, -45


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"  # the game can be played
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    part: str
    health: Health
    text: str


class _Tape:
    def __init__(self) -> None:
        self.blocks: list[tuple[Sound, bool]] = []

    def feed(self, block: Sound, own_voice: bool) -> None:
        self.blocks.append((block, own_voice))

    def obey(self, order: Order) -> None:
        """A fault of the microphone shows as missing blocks."""

    def stop(self) -> None:
        """Nothing is half heard."""


class Checkup:
    def __init__(
        self, hearing: Hearing, device: str | None, remembered: str | None, ask: Callable[[str], None]
    ) -> None:
        self._hearing, self._ask = hearing, ask
        self._wait_for_session = AudioThread.opening(device, remembered, False, lambda _: None)

    @cached_property
    def _audio_thread(self) -> AudioThread:
        return self._wait_for_session()

    def findings(self) -> Iterator[Finding]:
        checks = {
            "PortAudio": self._portaudio,
            "microphone": self._microphone,
            "level": self._level,
            "speaker": self._speaker,
            "voice": self._voice,
            "model": self._model,
            "display": self._display,
            "storage": self._storage,
        }
        skipped: tuple[str, ...] = ()
        for part, check in checks.items():
            try:
                if part not in skipped:
                    yield Finding(part, *check())
            except KakerlakError as error:
                yield Finding(part, Health.FAILED, str(error))
                skipped += {"PortAudio": ("microphone", "level", "speaker"), "microphone": ("level", "speaker")}.get(
                    part, ()
                )
        if "level" not in skipped:
            self._audio_thread.close()

    def _portaudio(self) -> tuple[Health, str]:
        return Health.OK, devices.in_time(devices.portaudio)().get_portaudio_version()[1]

    def _microphone(self) -> tuple[Health, str]:
        device = self._audio_thread.sound.device
        others = ", ".join(repr(each.name) for each in devices.microphones() if each != device)
        text = f"{device.name!r} at {device.rate} Hz." + f" --device can also choose {others}." * bool(others)
        if device.rate < NARROW_RATE:
            return (
                Health.NOTE,
                f"{text} It is narrow-band, so slurps are hard to hear: use the laptop's own microphone.",
            )
        return Health.OK, text

    def _listen(self, seconds: float) -> list[tuple[Sound, bool]]:
        time.sleep(seconds)
        return self._tape.blocks

    def _record(self) -> None:
        self._tape = _Tape()
        self._audio_thread.start(self._tape)

    def _level(self) -> tuple[Health, str]:
        self._ask("Say a few words now, as loudly as you would in a game...")
        self._record()
        blocks = [block for block, _ in self._listen(LISTEN_SECONDS)]
        if all(map(is_dead, blocks)):
            raise KakerlakError(
                f"The microphone gives no sound at all, so it is muted or not allowed: {devices.cure('microphone')}."
            )
        room, voice = np.percentile([dbfs(block) for block in blocks], [10, 95])
        text = f"The room is at {room:.0f} dBFS, and the loudest sound at {voice:.0f}."
        if max(np.abs(block).max() for block in blocks) > 0.98:
            return Health.NOTE, f"{text} It distorts: turn the microphone down in the sound settings."
        if voice < SOFT_VOICE_DBFS:
            return Health.NOTE, f"{text} If you spoke, that is too soft: move closer, or turn the microphone up."
        if room > LOUD_ROOM_DBFS:
            return Health.NOTE, f"{text} The room is loud: turn off what hums or plays, or move closer."
        return Health.OK, text

    def _speaker(self) -> tuple[Health, str]:
        if not self._audio_thread.speech.audible:
            return Health.NOTE, f"None opens, so the referee is silent: {devices.cure('speaker')}."
        self._record()
        self._audio_thread.sound.speaker.play(chimes.WIN)
        heard = [(dbfs(block), masked) for block, masked in self._listen(2.2)]
        room = np.percentile([level for level, _ in heard] or [0], 10)
        during, after = ([level for level, masked in heard if masked == wanted] or [room] for wanted in (True, False))
        if max(during) < room + 10:
            return (
                Health.OK,
                f"It played a tune, with no echo in the microphone. If you heard none, {devices.cure('speaker')}.",
            )
        text = f"The microphone hears it at {max(during):.0f} dBFS"
        if max(after) > max(room + 10, max(during) - 15):
            return (
                Health.NOTE,
                f"{text}, and still did after the referee's wait: use the laptop's own speaker, or --mute.",
            )
        return Health.OK, f"{text}, and the echo is gone before a card turns."

    def _voice(self) -> tuple[Health, str]:
        language = self._hearing.vocabulary.language
        if system_voice([language.name], language):
            return Health.OK, f"The system speaks {language.name}."
        return (
            Health.NOTE,
            f"The system has no voice for {language.name}, so the built-in one speaks: {devices.cure('voice')}.",
        )

    def _model(self) -> tuple[Health, str]:
        download.verify(paths.built_in_model())
        self._hearing.load()
        return Health.OK, f"{self._hearing.model or paths.built_in_model()} loads."

    def _display(self) -> tuple[Health, str]:
        from kakerlak.ui.window.app import NoWindowError, start_display

        try:
            return Health.OK, f"A window can open, through {start_display()}."
        except NoWindowError as error:
            return Health.NOTE, str(error)

    def _storage(self) -> tuple[Health, str]:
        probe = paths.home() / "doctor.probe"
        with contextlib.suppress(OSError):
            write_whole(probe, b"probe")
            probe.unlink()
            return Health.OK, f"Rooms, voices and games are kept in {paths.home()}."
        return (
            Health.NOTE,
            f"Nothing can be saved in {paths.home()}: make room, or set KAKERLAK_HOME to another folder.",
        )
