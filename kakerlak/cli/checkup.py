"""What `kakerlak doctor` checks. Each check gives a finding, or raises an error that names the cure."""

import itertools
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from kakerlak import paths
from kakerlak.app.audio_thread import NARROW_RATE, AudioThread
from kakerlak.audio import chimes, devices, echo, piper, portaudio, voices
from kakerlak.audio.sound import Sound, block_dbfs, is_dead
from kakerlak.audio.sound_system import without_a_speaker
from kakerlak.audio.voices import Engine, Synthesiser
from kakerlak.errors import KakerlakError, Message
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import VEGETABLES
from kakerlak.hearing.bandwidth import all_lack_treble
from kakerlak.hearing.recording import hear_recording
from kakerlak.storage.files import unwritable, write_whole
from kakerlak.system import cures, download, version

# The user gets this long to say the four vegetables.
LISTEN_SECONDS = 3.5
# A room that is louder than this between words drowns a soft call.
LOUD_ROOM_DBFS = -35
# A voice that is softer than this is close to a laptop's own noise.
SOFT_VOICE_DBFS = -45
# A sample above this share of full scale has been clipped.
CLIPPED_PEAK = 0.98
# So many blocks of exact zeros between words come from a noise gate, and not from a moment's dropout.
GATE_BLOCKS = 5
# A speaker whose sound comes back later than this slows the game noticeably.
LATE_SPEAKER_SECONDS = 0.45
# Where the first part has failed, these cannot be checked.
DEPENDENT_PARTS = {"PortAudio": ("microphone", "level", "speaker"), "microphone": ("level", "speaker")}


class Health(StrEnum):
    """How a part is doing."""

    OK = "ok"
    NOTE = "note"  # the game can be played
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    """The result of one check. `part` and `health` are for programs, and `text` is translated where it is shown."""

    part: str
    health: Health
    text: str


def _narrow_band(found: Message) -> Message:
    return Message(
        "{found} It is narrow-band, so slurps are hard to hear: use the laptop's own microphone.", found=found
    )


def _is_gated(blocks: list[Sound]) -> bool:
    """Whether there are exact zeros after the first sound. Any microphone may start with some."""
    return sum(map(is_dead, itertools.dropwhile(is_dead, blocks))) >= GATE_BLOCKS


class _Listener:
    """An activity for the audio thread that only keeps the blocks."""

    def __init__(self) -> None:
        self.blocks: list[Sound] = []

    def feed(self, block: Sound, referee_speaks: bool) -> None:
        self.blocks.append(block)

    def obey(self, order: object) -> None:
        """A fault of the microphone shows as missing blocks."""

    def stop(self) -> None:
        """Nothing is half heard."""


class Checkup:
    """Tries each part in the way that a game uses it. `start_display` opens the display, and names its driver."""

    def __init__(
        self,
        hearing: Hearing,
        device: str | None,
        remembered: str | None,
        ask: Callable[[str], None],
        start_display: Callable[[], str],
    ) -> None:
        self._hearing, self._ask, self._start_display = hearing, ask, start_display
        self._wait_for_audio_thread = AudioThread.opening(device, remembered, False, lambda _: None)

    @cached_property
    def _audio_thread(self) -> AudioThread:
        return self._wait_for_audio_thread()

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
            "version": self._version,
        }
        skipped: set[str] = set()
        for part, check in checks.items():
            if part in skipped:
                continue
            try:
                yield Finding(part, *check())
            except KakerlakError as error:
                yield Finding(part, Health.FAILED, error.message)
                skipped.update(DEPENDENT_PARTS.get(part, ()))
        if "level" not in skipped:
            self._audio_thread.close()

    def _portaudio(self) -> tuple[Health, str]:
        return Health.OK, devices.in_time(portaudio.library)().get_portaudio_version()[1]

    def _microphone(self) -> tuple[Health, str]:
        device = self._audio_thread.sound.device
        text = Message("{name!r} at {rate} Hz.", name=device.name, rate=device.rate)
        if others := ", ".join(repr(each.name) for each in devices.microphones() if each != device):
            text = Message("{found} --device can also choose {others}.", found=text, others=others)
        if device.rate < NARROW_RATE:
            return Health.NOTE, _narrow_band(text)
        return Health.OK, text

    def _listen(self) -> list[Sound]:
        vocabulary = self._hearing.vocabulary
        words = ", ".join(vocabulary.text(call) for call in VEGETABLES)  # Some of them have high sounds.
        self._ask(Message("Say {words} now, as loudly as you would in a game...", words=words))
        listener = _Listener()
        self._audio_thread.start(listener)
        time.sleep(LISTEN_SECONDS)
        return list(listener.blocks)

    def _level(self) -> tuple[Health, str]:
        blocks = self._listen()
        if all(map(is_dead, blocks)):
            raise KakerlakError(
                "The microphone gives no sound at all, so it is muted or not allowed: {cure}.",
                cure=cures.for_microphone(),
            )
        room, voice = np.percentile(list(map(block_dbfs, blocks)), [10, 95])
        text = Message("The room is at {room:.0f} dBFS, and the loudest sound at {voice:.0f}.", room=room, voice=voice)
        if max(np.abs(block).max() for block in blocks) > CLIPPED_PEAK:
            text = Message("{found} It distorts: turn the microphone down in the sound settings.", found=text)
        elif voice < SOFT_VOICE_DBFS:
            text = Message(
                "{found} If you spoke, that is too soft: move closer, or turn the microphone up.", found=text
            )
        elif _is_gated(blocks):
            text = Message(
                "{found} It is wholly silent between words, so noise suppression is on. "
                "That can erase slurps: turn it off in the sound settings.",
                found=text,
            )
        elif self._lacks_treble(blocks):
            text = _narrow_band(text)
        elif room > LOUD_ROOM_DBFS:
            text = Message("{found} The room is loud: turn off what hums or plays, or move closer.", found=text)
        else:
            return Health.OK, text
        return Health.NOTE, text

    def _lacks_treble(self, blocks: list[Sound]) -> bool:
        """A sound system may report a high rate for a headset that passes nothing above 4 kHz."""
        try:
            sounds = hear_recording(self._hearing.pipeline(), blocks)
        except KakerlakError:  # The check of the model reports this.
            return False
        return all_lack_treble(sound.take for sound in sounds if sound.take)

    def _speaker(self) -> tuple[Health, str]:
        if not self._audio_thread.speech.audible:
            return Health.NOTE, without_a_speaker()
        speaker = self._audio_thread.sound.speaker
        speaker.play(chimes.WIN)
        time.sleep(echo.WINDOW_SECONDS)
        delay = speaker.echo.measured
        if delay is None:
            return Health.OK, Message(
                "It played a tune, with no echo in the microphone. If you heard none, {cure}.", cure=cures.for_speaker()
            )
        text = Message(
            "The microphone hears it {delay:.0f} ms later, and the referee allows for that.", delay=1000 * delay
        )
        if delay > LATE_SPEAKER_SECONDS:
            return Health.NOTE, Message("{found} The game is faster with the laptop's own speaker.", found=text)
        return Health.OK, text

    def _voice(self) -> tuple[Health, str]:
        """It renders several phrases at once, as a game does: a voice can manage the first and fail at the second."""
        vocabulary, tried = self._hearing.vocabulary, Synthesiser(lambda _: None)
        language = vocabulary.language
        try:
            tried.render([vocabulary.text(call) for call in VEGETABLES], language)
        except KakerlakError as error:
            return Health.NOTE, error.message
        if tried.engine(language) == Engine.PIPER:
            return Health.OK, Message("Piper speaks {language}.", language=language.name)
        if piper.model(language):
            return Health.NOTE, Message(
                "The Piper voice in {folder} does not speak: install kakerlak with its `voice` extra, "
                "or delete the folder and run `kakerlak voice download` again.",
                folder=piper.folder(language),
            )
        if tried.engine(language) == Engine.SYSTEM:
            return Health.OK, Message("The system speaks {language}.", language=language.name)
        return Health.NOTE, voices.without_a_voice(language)

    def _model(self) -> tuple[Health, str]:
        download.verify(paths.built_in_model())
        self._hearing.load()
        return Health.OK, Message("{model} loads.", model=self._hearing.model or paths.built_in_model())

    def _display(self) -> tuple[Health, str]:
        try:
            return Health.OK, Message("A window can open, through {driver}.", driver=self._start_display())
        except KakerlakError as error:
            return Health.NOTE, error.message

    def _storage(self) -> tuple[Health, str]:
        probe = paths.home() / "doctor.probe"
        try:
            write_whole(probe, b"probe")
            probe.unlink()
        except OSError as error:
            return Health.NOTE, unwritable(paths.home(), error)
        return Health.OK, Message(
            "Rooms, voices and games are kept in {folder}. Errors are logged in {log}.",
            folder=paths.home(),
            log=paths.log(),
        )

    def _version(self) -> tuple[Health, str]:
        return Health.OK, f"kakerlak {version.in_full()}"
