"""A room with a laptop in it: its echo, its steady noise, and the microphone's stream."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import Clip, faster
from simulation.draws import one_of
from simulation.microphones import Defect, Microphone

# The direct sound of an impulse response ends 2.5 ms after its peak. In a home, little is left after half a second.
DIRECT_SOUND_SAMPLES, REFLECTION_SAMPLES = 40, RATE // 2


@dataclass(frozen=True)
class Acoustics:
    """How a room sounds. The defaults are a kitchen, with the laptop at arm's length."""

    call_dbfs: float = -26  # the level of a usual call, from which the next two are measured
    noise_db: float = -22
    echo_db: float = -3
    defect: Defect = Defect.NONE
    varied: bool = False  # The echo may be synthetic, and the microphone and the noise have colours of their own.

    @classmethod
    def draw(cls, rng: Generator) -> "Acoustics":
        defect = one_of([*Defect, Defect.AUTOMATIC_GAIN], rng) if rng.random() < 0.35 else Defect.NONE
        echo_db = rng.triangular(-14, -2, 2) if rng.random() < 0.88 else -40
        return cls(rng.triangular(-42, -26, -16), -rng.triangular(12, 20, 45), echo_db, defect, varied=True)


def _synthetic_reflections(rng: Generator) -> Sound:
    """Make reflections that grow denser as they die away. The high frequencies die sooner."""
    rt60_seconds, time = rng.uniform(0.2, 0.9), np.arange(REFLECTION_SAMPLES) / RATE
    reflections = rng.standard_normal(len(time)) * (rng.random(len(time)) < 0.03 + time * rng.uniform(5, 30))
    low = signal.lfilter([0.3], [1, -0.7], reflections)
    log_decay = -3 * time / rt60_seconds  # 60 dB is three powers of ten
    return low * 10**log_decay + (reflections - low) * 10 ** (log_decay * rng.uniform(1, 2)) * rng.uniform(0.3, 1.2)


def _equaliser(hertz: np.ndarray, deviation_db: float, rng: Generator) -> np.ndarray:
    octaves = np.log(np.geomspace(80, 8000, 9))
    return 10 ** (np.interp(np.log(hertz + 1), octaves, rng.normal(0, deviation_db, len(octaves))) / 20)


def _colour(rng: Generator) -> np.ndarray:
    """The taps of a microphone that is uneven, and may be small or dull."""
    hertz = np.linspace(0, RATE / 2, 129)
    low_hz, high_hz = rng.choice([0, 0, rng.uniform(60, 280)]), rng.choice([*[RATE] * 7, rng.uniform(3400, 7000)])
    gains = _equaliser(hertz, rng.uniform(0, 5), rng) / np.hypot(1, (low_hz / (hertz + 1)) ** 2)
    return signal.firwin2(127, hertz, gains / np.hypot(1, (hertz / high_hz) ** 20), fs=RATE)


def with_direct_sound(response: Sound, echo_db: float) -> Sound:
    """An impulse response whose reflections have this level against its direct sound."""
    reflections = response[np.abs(response).argmax() + DIRECT_SOUND_SAMPLES :][:REFLECTION_SAMPLES]
    reflections = reflections * 10 ** (echo_db / 20) / np.linalg.norm(reflections)
    return np.concatenate([[1], np.zeros(DIRECT_SOUND_SAMPLES - 1), reflections], dtype=np.float32)


def echoed(sound: Sound, response: Sound, echo_db: float = -3) -> Sound:
    return signal.fftconvolve(sound, with_direct_sound(response, echo_db)).astype(np.float32)


class Room:
    """Sounds are made in it, now or later, and are read from its microphone. Its background repeats after `seconds`."""

    def __init__(self, acoustics: Acoustics, responses: Sequence[Clip], seconds: float, rng: Generator) -> None:
        self.acoustics, self._played, self._coming = acoustics, 0, np.zeros(0, np.float32)
        response, samples = one_of(responses, rng).sound, fft.next_fast_len(int(seconds * RATE), real=True)
        hertz, noise_dbfs = fft.rfftfreq(samples, 1 / RATE), acoustics.call_dbfs + acoustics.noise_db
        self._response, gains = with_direct_sound(response, acoustics.echo_db), hertz.clip(100) ** -0.5
        if acoustics.varied:
            response = _synthetic_reflections(rng) if rng.random() < 0.5 else faster(response, rng.uniform(0.8, 1.25))
            self._response = np.convolve(with_direct_sound(response, acoustics.echo_db), _colour(rng)).astype("f")
            gains = _equaliser(hertz, 2.5, rng) / hertz.clip(100) ** rng.triangular(0, 0.5, 1)
            if rng.random() < 0.12:  # The mains hum.
                harmonics = np.arange(1, 13) * rng.choice([50, 60, 100, 120]) * samples // RATE
                gains[harmonics] += np.linalg.norm(gains) * rng.random(len(harmonics)) ** 4
        white = rng.standard_normal(2 * len(hertz), np.float32).view(np.complex64)
        self._background = at_level(fft.irfft(white * gains.astype(np.float32), samples), noise_dbfs)
        self._microphone = Microphone(acoustics.defect, rng, noise_dbfs)

    @property
    def now(self) -> float:
        return self._played / RATE

    def add(self, sound: Sound, at: float, db: float) -> None:
        """Makes a sound at this time, so much louder than a usual call."""
        heard, start = self._heard(sound, db), max(0, round(at * RATE) - self._played)
        self._coming = np.pad(self._coming, (0, max(0, start + len(heard) - len(self._coming))))
        self._coming[start : start + len(heard)] += heard

    def add_to_background(self, sound: Sound, db: float) -> None:
        self._background += np.resize(self._heard(sound, db), len(self._background))

    def read(self, samples: int) -> Sound:
        """The next whole blocks."""
        sound = self._background.take(self._played + np.arange(samples), mode="wrap")
        due, self._coming = self._coming[:samples], self._coming[samples:]
        sound[: len(due)] += due
        self._played += samples
        return self._microphone.hear(sound)

    def _heard(self, sound: Sound, db: float) -> Sound:
        return signal.fftconvolve(at_level(sound, self.acoustics.call_dbfs + db), self._response)
