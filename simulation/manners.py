"""A plain take, said again in another voice, and hurried, drawled, sung, shouted, whispered or stammered.

A drawl, a song and a whisper are each made in two ways, by Praat's overlap-add, the WORLD vocoder or filtered noise.
Plain takes go through the same means, so that a network cannot take the means for the manner.
"""

import contextlib
import zlib
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import parselmouth
from numpy.random import Generator
from parselmouth.praat import call, run
from scipy import fft, signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound, trimmed
from simulation.clips import faded, faster
from simulation.draws import log_uniform, smooth_noise
from simulation.synthesis.world import FRAMES_A_SECOND, HERTZ, Analysis

# Praat looks for the pitch in this range, and needs this much room around a short sound to do so.
PITCH_RANGE_HZ, MARGIN_SAMPLES = (75, 600), RATE // 20
# These are the ways to say a word.
Manner = StrEnum("Manner", "PLAIN HURRIED DRAWLED SUNG SHOUTED WHISPERED")


@dataclass(frozen=True)
class Throat:
    """A median pitch, and how many times higher the formants are than those of the take."""

    pitch_hz: float
    formants: float

    @classmethod
    def of_child(cls, speaker: str) -> "Throat":
        """The child that this speaker is always made into."""
        rng = np.random.default_rng(zlib.crc32(speaker.encode()))
        return cls(rng.uniform(225, 340), rng.uniform(1.08, 1.28))


def _for_praat(sound: Sound, more_samples: int = 0) -> parselmouth.Sound:
    """Praat draws random numbers where a sound has no pitch, so it is seeded each time."""
    run(f"random_initializeWithSeedUnsafelyButPredictably({len(sound)})")
    return parselmouth.Sound(np.pad(sound, (MARGIN_SAMPLES, MARGIN_SAMPLES + more_samples)).astype(float), RATE)


def pitch_hz(sound: Sound) -> float | None:
    track = _for_praat(sound).to_pitch().selected_array["frequency"]
    return float(np.median(track[track > 0])) if track.any() else None


def revoiced(sound: Sound, throat: Throat, rng: Generator) -> Sound:
    """The sound from this throat. One with no pitch has only its formants to change."""
    whole = _for_praat(sound)
    track = whole.to_pitch(None, *PITCH_RANGE_HZ)
    new_hz, melody = throat.pitch_hz * rng.uniform(0.88, 1.14), rng.uniform(0.8, 1.2)
    if track.count_voiced_frames():
        with contextlib.suppress(parselmouth.PraatError):  # It fails on a few sounds with hardly any voice.
            changed = call([whole, track], "Change gender", throat.formants, new_hz, melody, 1)
            return trimmed(changed.values[0].astype(np.float32))
    return faster(sound, throat.formants)


def _stretch(sound: Sound, rng: Generator) -> np.ndarray:
    """How many times longer each 5 ms gets in a drawl: the loudest vowel, the last one, or all that is loud."""
    frames = len(sound) * FRAMES_A_SECOND // RATE + 1
    power = gaussian_filter1d(np.square(np.resize(sound, (frames, RATE // FRAMES_A_SECOND))).mean(axis=1), 8)
    loud = power > power.max() / 8
    last = np.flatnonzero(loud)[-1] - rng.uniform(4, 16)
    centre = rng.choice([power.argmax(), last], p=(0.65, 0.35))
    where = gaussian_filter1d(1.0 * (np.abs(np.arange(frames) - centre) < rng.uniform(8, 20)), rng.uniform(0.5, 4))
    if rng.random() < 0.25:
        where = gaussian_filter1d(loud + rng.uniform(0, 0.5), 3)
    extra_seconds = rng.uniform(0.15, 0.75)
    return 1 + where * extra_seconds * FRAMES_A_SECOND / (where.sum() + 1e-6)


def _tune(stretch: np.ndarray, rng: Generator) -> np.ndarray:
    """One to three held notes, as ratios to the first, with a vibrato. There is a point for each 5 ms of the take."""
    progress = np.cumsum(stretch) / stretch.sum()
    semitones = np.cumsum([0, *rng.choice([-5, -3, -3, -2, 0, 2, 4], 2)])
    notes = semitones[np.searchsorted(np.sort(rng.uniform(0.3, 1.3, 2)), progress)]
    vibrato = rng.choice([0, 0.4]) * np.sin(2 * np.pi * 5.5 * np.cumsum(stretch) / FRAMES_A_SECOND)
    return 2 ** ((notes + vibrato) / 12)


def _held_by_praat(sound: Sound, stretch: np.ndarray, tune_hz: np.ndarray | None) -> Sound:
    whole = _for_praat(sound, max(0, int(len(sound) * (stretch.mean() / 2.5 - 1))))  # It can only treble a length.
    manipulation = call(whole, "To Manipulation", 0.01, *PITCH_RANGE_HZ)
    times = MARGIN_SAMPLES / RATE + np.arange(len(stretch)) / FRAMES_A_SECOND
    for kind, values in (("Duration", stretch), ("Pitch", tune_hz)):
        if values is not None:
            tier = call(f"Create {kind}Tier", kind, 0, whole.duration)
            for time, value in zip(times[::4], values[::4], strict=True):
                call(tier, "Add point", float(time), float(value))
            call([manipulation, tier], f"Replace {kind.lower()} tier")
    return call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)


def _held_by_vocoder(sound: Sound, stretch: np.ndarray, tune_hz: np.ndarray | None, rng: Generator) -> Sound:
    voice = Analysis.analyse(sound)
    ends = np.cumsum(stretch)
    frames = np.searchsorted(ends, np.arange(ends[-1])).clip(max=min(len(stretch), len(voice.pitch)) - 1)
    voice = voice.frames(frames)
    pitch = voice.pitch if tune_hz is None else tune_hz[frames] * voice.voiced
    pitch = gaussian_filter1d(pitch, 2) / gaussian_filter1d(voice.voiced + 1e-9, 2) * voice.voiced
    wander = np.exp(rng.uniform(0.003, 0.03) * smooth_noise(len(frames), rng.uniform(3, 25), rng))
    return Analysis(pitch * wander, gaussian_filter1d(voice.envelope, 1, axis=0), voice.aperiodicity).synthesise()


def _evenly(sound: Sound, seconds: float) -> np.ndarray:
    return np.full(len(sound) * FRAMES_A_SECOND // RATE + 1, seconds * RATE / len(sound))


def held(sound: Sound, seconds: float, rng: Generator) -> Sound:
    """A vowel or a nasal that is drawn out so long, with a melody that mostly falls."""
    stretch = _evenly(sound, seconds)
    progress = np.linspace(0, 1, len(stretch))
    octaves = rng.normal(-0.25, 0.3) * (progress - 0.5) + rng.normal(0.05, 0.12) * np.sin(np.pi * progress)
    sound = trimmed(_held_by_praat(sound, stretch, (pitch_hz(sound) or 180) * 2 ** (octaves * rng.random())))
    return faded(sound, rng.uniform(0.005, 0.06), seconds * rng.uniform(0.1, 0.6))


def _shouted(sound: Sound, rng: Generator) -> Sound:
    voice = Analysis.analyse(sound).with_formants_raised(rng.uniform(1, 1.06))
    tilt = (1 + HERTZ.clip(max=3500) / 700) ** np.where(voice.voiced, rng.uniform(0.5, 2), 0)[:, None]
    return replace(voice, pitch=voice.pitch * rng.uniform(1.15, 1.6), envelope=voice.envelope * tilt).synthesise()


def _whispered(sound: Sound, rng: Generator) -> Sound:
    """Noise takes the place of the voice, and the bass goes with it."""
    cutoff_hz, steepness = rng.uniform(300, 900), rng.uniform(2, 5)
    if rng.random() < 0.3:
        voice = Analysis.analyse(sound).with_formants_raised(rng.uniform(1, 1.1))
        envelope = voice.envelope / (1 + (cutoff_hz / (HERTZ + 1)) ** steepness)
        softer = np.where(voice.voiced, rng.uniform(0.1, 1), 1)[:, None]
        return Analysis(0 * voice.pitch, envelope * softer, np.ones_like(envelope)).synthesise()
    stft = {"fs": RATE, "nperseg": 512, "noverlap": 384}
    hertz, _, spectra = signal.stft(np.pad(sound, 512), **stft)
    cepstra = fft.dct(np.log(np.abs(spectra) + 1e-7), axis=0)
    cepstra[rng.integers(22, 40) :] = 0
    envelope = np.exp(fft.idct(cepstra, axis=0)) / np.sqrt(1 + (cutoff_hz / (hertz[:, None] + 1)) ** steepness)
    envelope /= envelope.sum(axis=0) ** rng.uniform(0, 0.25)
    noise = rng.standard_normal((2, *envelope.shape))
    return signal.istft(envelope * (noise[0] + 1j * noise[1]), **stft)[1][448:-448].astype(np.float32)


def in_manner(sound: Sound, manner: Manner, rng: Generator) -> Sound:
    by_praat = rng.random() < 0.65
    if manner == Manner.PLAIN:
        changed = sound if by_praat else Analysis.analyse(sound).synthesise()
    elif manner == Manner.HURRIED:
        changed = _held_by_praat(sound, _evenly(sound, max(rng.uniform(0.5, 0.75) * len(sound) / RATE, 0.16)), None)
    elif manner == Manner.SHOUTED:
        changed = _shouted(sound, rng)
    elif manner == Manner.WHISPERED:
        changed = _whispered(sound, rng)
    else:
        stretch = _stretch(sound, rng)
        first_note_hz = min(420, (pitch_hz(sound) or 250) * rng.uniform(1, 1.35)) if manner == Manner.SUNG else None
        tune_hz = None if first_note_hz is None else first_note_hz * _tune(stretch, rng)
        arguments = (sound, stretch, tune_hz)
        changed = _held_by_praat(*arguments) if by_praat else _held_by_vocoder(*arguments, rng)
    return trimmed(changed)


def false_start(word: Sound, rng: Generator) -> Sound:
    """The start of a word, broken off. It is seldom just as it comes again."""
    word = faster(word, rng.uniform(0.93, 1.07)) if rng.random() < 0.6 else word
    seconds = max(min(len(word) / RATE, 0.8) * rng.uniform(0.22, 0.52), 0.09)
    return faded(word[: int(seconds * RATE)], 0.001, log_uniform(0.01, 0.06, rng))
