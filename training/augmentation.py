"""Augmentation of the waveform: a clean clip is made to sound as it would to a laptop on a family's table."""

import numpy as np
import soxr
from numpy.random import Generator
from scipy import fft, signal

from kakerlak.audio.sound import RATE, Sound, at_level
from training.clips import ClipStore
from training.draws import one_of

# The shares of the takes that get each effect. Each effect is drawn independently of the others.
HIGH_PASS_SHARE = 0.4  # a small microphone
LOW_PASS_SHARE = 0.15  # a headset, or a dull recording
REVERBERATION_SHARE = 0.72  # a player who sits away from the microphone
RUMBLE_SHARE = 0.25  # traffic, a fan, or a microphone's offset from zero
HOUSEHOLD_NOISE_SHARE = 0.15  # a recorded noise on top of the steady one
NO_BACKGROUND_SHARE = 0.03  # a system that suppresses noise
RIVAL_SHARE = 0.3  # someone else talks at the same time
CLIPPING_SHARE = 0.06  # a shout that overloads the microphone

# This share of the impulse responses is from real rooms. The rest is synthetic, since the real ones are few.
REAL_ROOM_SHARE = 0.5
# An impulse response is cut to 0.7 s. In a home, little is left by then.
REVERBERATION_SAMPLES = RATE * 7 // 10
# The direct sound of a real impulse response ends 2.5 ms after its peak.
DIRECT_SOUND_SAMPLES = 40
# The FFT has 0.9 s to spare, so that the longest reverberation does not wrap round to the take's start.
FFT_SPARE_SAMPLES = RATE * 9 // 10
# The random equaliser has a gain at each of these frequencies, which are nearly an octave apart.
EQUALISER_HZ = np.geomspace(80, 8000, 9)

# Rival talkers come from these datasets.
RIVAL_DATASETS = ("sentences-germanic", "sentences-dutch", "children", "danish-*")
# So many clips are used from each of them, so that the largest does not outweigh the others.
RIVALS_A_DATASET = 400
# This share of the rivals sits at the table, 0 to 15 dB down. The others are further off.
NEAR_RIVAL_SHARE = 0.65
# Only a take under 2 s gets a near rival: beside a sentence, nothing would show which talker the label belongs to.
NEAR_RIVAL_LONGEST_SAMPLES = 2 * RATE
# This share of the rivals starts or stops partway through the take.
PARTIAL_RIVAL_SHARE = 0.3
# Such a rival fades in or out over 25 ms, so that there is no click.
RIVAL_FADE_SAMPLES = 400


def faster(sound: Sound, factor: float) -> Sound:
    """Speed perturbation: the sound gets faster and higher by the factor, as if from a smaller person."""
    return np.asarray(soxr.resample(sound, RATE * factor, RATE, "LQ"), np.float32)


def excerpt(sound: Sound, samples: int, rng: Generator) -> Sound:
    """Take so many samples from a random place. A sound that is too short is repeated."""
    start = rng.integers(max(1, len(sound) - samples))
    return np.resize(sound[start : start + samples], samples)


def _synthetic_reflections(rng: Generator) -> Sound:
    """Make reflections that grow denser as they die away. The high frequencies die sooner."""
    rt60_seconds = rng.uniform(0.2, 0.9)
    time = np.arange(REVERBERATION_SAMPLES) / RATE
    amplitudes, chances = rng.standard_normal(len(time)), rng.random(len(time))
    density = 0.03 + time * rng.uniform(5, 30)
    reflections = amplitudes * (chances < density)
    low = signal.lfilter([0.3], [1, -0.7], reflections)
    log_decay = -3 * time / rt60_seconds  # 60 dB is three powers of ten
    high = (reflections - low) * 10 ** (log_decay * rng.uniform(1, 2)) * rng.uniform(0.3, 1.2)
    return np.asarray(low * 10**log_decay + high, np.float32)


class Augmenter:
    """Gives a sound a random microphone, room, background, rival talker and level."""

    def __init__(self, store: ClipStore, rng: Generator) -> None:
        self.rng = rng
        self.room_reflections = [
            room.sound[np.abs(room.sound).argmax() + DIRECT_SOUND_SAMPLES :][:REVERBERATION_SAMPLES]
            for room in store.load("rooms")
        ]
        self.noises = [clip.sound for clip in store.load("noise-real") if len(clip.sound) > 2 * RATE]
        rivals = [clip for pattern in RIVAL_DATASETS for clip in store.load(pattern)[-RIVALS_A_DATASET:]]
        self.rivals = [clip.sound for clip in rivals if len(clip.sound) > RATE]

    def augment(self, sound: Sound, lead: int, samples: int) -> Sound:
        """Make a take of so many samples, in which the sound starts after `lead` of them."""
        rng = self.rng
        fft_size = fft.next_fast_len(samples + FFT_SPARE_SAMPLES, real=True)
        hertz = fft.rfftfreq(fft_size, 1 / RATE)
        spectrum = self.through_microphone(fft.rfft(np.pad(sound, (lead, 0)), fft_size), hertz)
        rms = np.sqrt(2 * np.square(np.abs(spectrum)).sum() / fft_size / len(sound))
        spectrum /= rms + 1e-9  # all levels from here on are relative to the sound's own
        if rng.random() < REVERBERATION_SHARE:
            spectrum *= fft.rfft(self.impulse_response(), fft_size)
        take = fft.irfft(spectrum, fft_size)[:samples] + self._background(samples, hertz, fft_size)
        if rng.random() < RIVAL_SHARE:
            take += self._rival(samples, fft_size)
        if rng.random() < CLIPPING_SHARE:
            limit = np.abs(take).max() * rng.uniform(0.1, 0.6)
            take = take.clip(-limit, limit)
        level_dbfs = rng.triangular(-48, -26, -10)
        return np.asarray((take * 10 ** (level_dbfs / 20)).clip(-1, 1), np.float32)

    def through_microphone(self, spectrum: np.ndarray, hertz: np.ndarray) -> np.ndarray:
        rng = self.rng
        spectrum = spectrum * self.equaliser(hertz, deviation_db=rng.uniform(0, 5))
        if rng.random() < HIGH_PASS_SHARE:
            cutoff_hz = rng.uniform(60, 280)
            spectrum /= np.sqrt(1 + (cutoff_hz / (hertz + 1)) ** 4)
        if rng.random() < LOW_PASS_SHARE:
            cutoff_hz = rng.uniform(3400, 7000)
            spectrum /= np.sqrt(1 + (hertz / cutoff_hz) ** 40)
        return spectrum

    def equaliser(self, hertz: np.ndarray, deviation_db: float) -> np.ndarray:
        """Draw a gain for each frequency."""
        gains_db = self.rng.normal(0, deviation_db, len(EQUALISER_HZ))
        return 10 ** (np.interp(np.log(hertz + 1), np.log(EQUALISER_HZ), gains_db) / 20)

    def impulse_response(self) -> Sound:
        rng = self.rng
        reflections = _synthetic_reflections(rng)
        if rng.random() < REAL_ROOM_SHARE:
            reflections = faster(one_of(self.room_reflections, rng), rng.uniform(0.8, 1.25))
        direct_to_reverberant_db = rng.triangular(-3, 2, 14)
        reflections *= 10 ** (-direct_to_reverberant_db / 20) / np.sqrt(np.square(reflections).sum())
        delay_samples = rng.integers(20, 120)
        return np.concatenate([[1], np.zeros(delay_samples), reflections], dtype=np.float32)

    def _background(self, samples: int, hertz: np.ndarray, fft_size: int) -> Sound:
        """Make steady noise between white and brown, at times with rumble or a household noise."""
        rng = self.rng
        gains = self.equaliser(hertz, deviation_db=2.5) / hertz.clip(100) ** rng.triangular(0, 0.5, 1)
        steady = fft.irfft(fft.rfft(rng.standard_normal(fft_size, np.float32)) * gains, fft_size)[:samples]
        snr_db = rng.triangular(6, 15, 45)
        background = at_level(steady, 0) * 10 ** (-snr_db / 20)
        if rng.random() < RUMBLE_SHARE:
            white = fft.rfft(rng.standard_normal(fft_size))
            cutoff_hz = rng.uniform(5, 70)
            rumble = fft.irfft(white / (1 + (hertz / cutoff_hz) ** 2), fft_size)
            background += at_level(rumble[:samples], rng.uniform(-30, -5))
        if rng.random() < HOUSEHOLD_NOISE_SHARE:
            noise = one_of(self.noises, rng)
            snr_db = rng.uniform(7, 28)
            background += excerpt(at_level(noise, -snr_db), samples, rng)
        if rng.random() <= NO_BACKGROUND_SHARE:
            return np.zeros_like(background)
        return background

    def _rival(self, samples: int, fft_size: int) -> Sound:
        """Make another talker, with a reverberation of their own."""
        rng = self.rng
        is_near = rng.random() < NEAR_RIVAL_SHARE and samples < NEAR_RIVAL_LONGEST_SAMPLES
        quieter_db = rng.triangular(0, 10, 15) if is_near else rng.uniform(12, 26)
        talk = faster(one_of(self.rivals, rng), rng.uniform(0.8, 1.15))
        talk = excerpt(at_level(talk, -quieter_db), samples, rng)
        if rng.random() < PARTIAL_RIVAL_SHARE:
            edge, direction = rng.integers(samples), rng.choice((-1, 1))
            talk = talk * np.clip((np.arange(samples) - edge) * direction / RIVAL_FADE_SAMPLES, 0, 1)
        spectrum = fft.rfft(talk, fft_size) * fft.rfft(self.impulse_response(), fft_size)
        return np.asarray(fft.irfft(spectrum, fft_size)[:samples], np.float32)
