"""Hums and fillers, made by sustaining a segment of a nasal or a vowel with the vocoder."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy import signal
from scipy.ndimage import gaussian_filter1d

from kakerlak.audio.sound import RATE, Sound
from kakerlak.language.phones import FILLER, HUM
from training.clips import Clip
from training.draws import log_uniform, one_of, smooth_noise
from training.synthesis.segments import MIDDLE_FRAME, faded, formant_nasal, formant_vowel, sustained
from training.synthesis.world import BINS, FFT_SIZE, FRAME_SAMPLES, HERTZ, POWER_FLOOR, Voice

# The pitch of a hum or a filler is between a deep man's and a small child's.
PITCH_RANGE_HZ = (85, 400)
# This share of the hums starts from a real nasal, and the rest from formants.
REAL_NASAL_SHARE = 0.6
# This share of the fillers starts from a real vowel, and the rest from formants.
REAL_VOWEL_SHARE = 0.65
# This share of the hums starts with breath through the nose: "hmm".
BREATHY_ONSET_SHARE = 0.3
# This share of the long hums has a dip: "mm-mmm".
TWO_SYLLABLE_SHARE = 0.15
# This share of the long fillers ends in a nasal: "øhm".
NASAL_ENDING_SHARE = 0.2
# This share of the sounds is excited by a real voice, so that the vocoder's own buzz is not what marks a hum.
REAL_EXCITATION_SHARE = 0.5
# A sound of 1.15 s or more outlasts the real held vowels, so the vocoder excites it.
LONGEST_EXCITATION_FRAMES = 230
# The first and last 50 ms of a real held vowel are not steady, and are not used.
EXCITATION_MARGIN_SAMPLES = RATE // 20
# This share of the sounds that the vocoder excites ends in creaky voice.
CREAK_SHARE = 0.3
# Cross-synthesis works on the vocoder's own bins, with frames 10 ms apart.
STFT = {"nperseg": FFT_SIZE, "noverlap": FFT_SIZE - RATE // 100}


def _cross_synthesised(voice: Voice, vowel: Sound, rng: Generator) -> Sound:
    """Bend a real held vowel to the voice's intonation, and swap its spectral envelope for the voice's."""
    frame_of_sample = np.arange(voice.frame_count * FRAME_SAMPLES) / FRAME_SAMPLES
    pitch = np.interp(frame_of_sample, np.arange(voice.frame_count), voice.pitch.clip(1))
    speed = (pitch / np.median(pitch)).clip(0.7, 1.4) * rng.uniform(0.8, 1.2)
    usable_samples = len(vowel) - 2 * EXCITATION_MARGIN_SAMPLES
    positions = EXCITATION_MARGIN_SAMPLES + np.cumsum(speed * min(1, usable_samples / speed.sum()))
    spectra = signal.stft(np.interp(positions, np.arange(len(vowel)), vowel), **STFT)[2].T
    mean_power = gaussian_filter1d(np.abs(spectra) ** 2, 6, axis=1).mean(axis=0)
    old_envelope = np.exp(gaussian_filter1d(np.log(mean_power + POWER_FLOOR), 4))
    new_envelope = voice.envelope[np.linspace(0, voice.frame_count - 1, len(spectra)).astype(int)]
    return np.asarray(signal.istft((spectra * np.sqrt(new_envelope / old_envelope)).T, **STFT)[1], np.float32)


def _rendered(voice: Voice, held_vowels: list[Clip], rng: Generator) -> Sound:
    """Let the formants drift a little, and turn the voice into sound."""
    frames = voice.frame_count
    drift = np.exp(rng.uniform(0, 0.04) * smooth_noise(frames, 40, rng))
    bins = (np.arange(BINS) * drift[:, None]).clip(0, BINS - 1).astype(int)
    voice.envelope[:] = np.take_along_axis(voice.envelope, bins, 1)
    if rng.random() < REAL_EXCITATION_SHARE and frames < LONGEST_EXCITATION_FRAMES:
        return faded(_cross_synthesised(voice, one_of(held_vowels, rng).sound, rng), rng)
    if rng.random() < CREAK_SHARE:
        creaky = np.linspace(0, 1, frames) > rng.uniform(-0.2, 0.8)
        voice.pitch[creaky] *= rng.uniform(0.55, 0.9) * np.exp(0.1 * smooth_noise(frames, 1, rng)[creaky])
    return faded(voice.synthesise(), rng)


def hums(nasals: list[Voice], held_vowels: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    """Make hums from segments of nasals. The real held vowels give some of them their excitation."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        seconds = log_uniform(0.22, 1.7, rng)
        segment = one_of(nasals, rng) if rng.random() < REAL_NASAL_SHARE else formant_nasal(rng)
        pitch_hz, intonation = log_uniform(*PITCH_RANGE_HZ, rng), rng.uniform(0.03, 0.6)
        voice = sustained(segment, seconds, pitch_hz, intonation, rng)
        brightness = rng.uniform(0, 0.8)  # a hum on its own is brighter than the end of a word
        voice.envelope[:] *= (1 + (HERTZ.clip(0, 3000) / 600) ** 2) ** brightness * (1 + HERTZ / 3000) ** -2
        voice.aperiodicity[:] **= rng.uniform(1, 4)
        if rng.random() < BREATHY_ONSET_SHARE:
            breath_frames = rng.integers(6, 20)
            voice.pitch[:breath_frames] = 0
            voice.envelope[:breath_frames] *= (HERTZ / 1000).clip(0.05, 1) ** 2 * 10 ** rng.uniform(-1, 1)
        if rng.random() < TWO_SYLLABLE_SHARE and seconds > 0.6:
            time = np.linspace(0, 1, voice.frame_count)[:, None]
            dip = 0.98 * np.exp(-((time - 0.4) ** 2) / 0.004)
            voice.envelope[:] *= 1 - dip
        yield Clip(_rendered(voice, held_vowels, rng), HUM)


def fillers(vowels: list[Voice], nasals: list[Voice], held_vowels: list[Clip], count: int, seed: int) -> Iterator[Clip]:
    """Make fillers from segments of vowels. The real held vowels give some of them their excitation."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        segment = one_of(vowels, rng) if rng.random() < REAL_VOWEL_SHARE else formant_vowel(rng)
        seconds = log_uniform(0.18, 1.2, rng)
        pitch_hz, intonation = log_uniform(*PITCH_RANGE_HZ, rng), rng.uniform(0.02, 0.22)
        voice = sustained(segment, seconds, pitch_hz, intonation, rng)
        if rng.random() < NASAL_ENDING_SHARE and seconds > 0.5:
            time = np.linspace(0, 1, voice.frame_count)[:, None]
            lips_close_at = rng.uniform(0.5, 0.75)
            closure = 1 / (1 + np.exp((lips_close_at - time) * 60))
            nasal = one_of(nasals, rng).envelope[MIDDLE_FRAME]
            voice.envelope[:] = voice.envelope ** (1 - closure) * (0.3 * nasal / nasal.sum()) ** closure
        yield Clip(_rendered(voice, held_vowels, rng), FILLER)
