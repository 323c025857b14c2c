"""Hums and fillers, made by sustaining a segment of a nasal or a vowel with the vocoder."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import Sound
from kakerlak.language.phones import FILLER, HUM
from simulation.clips import Clip
from simulation.draws import log_uniform, one_of, smooth_noise
from simulation.synthesis.segments import MIDDLE_FRAME, formant_nasal, formant_vowel, real_segments, spoken, sustained
from simulation.synthesis.world import BINS, HERTZ, Analysis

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
# This share of the sounds ends in creaky voice.
CREAK_SHARE = 0.3


def _rendered(voice: Analysis, rng: Generator) -> Sound:
    """Let the formants drift a little, and turn the voice into sound."""
    frames = voice.frame_count
    drift = np.exp(rng.uniform(0, 0.04) * smooth_noise(frames, 40, rng))
    bins = (np.arange(BINS) * drift[:, None]).clip(0, BINS - 1).astype(int)
    voice.envelope[:] = np.take_along_axis(voice.envelope, bins, 1)
    if rng.random() < CREAK_SHARE:
        creaky = np.linspace(0, 1, frames) > rng.uniform(-0.2, 0.8)
        voice.pitch[creaky] *= rng.uniform(0.55, 0.9) * np.exp(0.1 * smooth_noise(frames, 1, rng)[creaky])
    return spoken(voice.synthesise(), rng)


def hums(words: list[Clip], count: int) -> Iterator[Clip]:
    """Make hums from segments of the words' final nasals."""
    nasals, rng = real_segments(words, nasal=True), np.random.default_rng(count)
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
        yield Clip(_rendered(voice, rng), HUM)


def fillers(words: list[Clip], count: int) -> Iterator[Clip]:
    """Make fillers from segments of the words' vowels."""
    vowels, nasals = real_segments(words, nasal=False), real_segments(words, nasal=True)
    rng = np.random.default_rng(count)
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
        yield Clip(_rendered(voice, rng), FILLER)
