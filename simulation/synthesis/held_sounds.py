"""Hums, fillers and outbursts, which the vocoder makes by sustaining a moment of a nasal or a vowel."""

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import faded
from simulation.draws import log_uniform, one_of, smooth_noise
from simulation.synthesis.world import FRAMES_A_SECOND, HERTZ, Analysis

# Each outburst has ranges for its pitch, for the seconds of a burst, for the share of that which is unvoiced, and for
# the count of bursts. A harsh one is noisy throughout, starts at once, and dies away.
OUTBURSTS = {
    "laugh": ((150, 480), (0.1, 0.22), (0.2, 0.4), (3, 7)),
    "scream": ((430, 1200), (0.4, 1.6), (0, 0), (1, 2)),
    "cry": ((360, 650), (0.15, 0.9), (0, 0), (1, 4)),
    "pant": ((100, 200), (0.12, 0.45), (1, 1), (1, 5)),
    "harsh cough": ((120, 380), (0.12, 0.45), (0.4, 1), (1, 4)),
    "harsh rasp": ((90, 280), (0.12, 0.45), (0, 0.3), (1, 4)),
}


def _moment(segments: list[Sound], rng: Generator) -> Analysis:
    voice = Analysis.analyse(one_of(segments, rng))
    clear = np.flatnonzero(voice.voiced & (voice.aperiodicity[:, HERTZ < 1000].mean(axis=1) < 0.3))
    return voice.frames([one_of(clear, rng)]) if len(clear) else _moment(segments, rng)


def _rounded_vowel(rng: Generator) -> Analysis:
    """Make a vowel between ø, æ and schwa from its formants, since few recordings have the rounded ones."""
    second_hz, envelope = rng.uniform(1300, 2100), (1 + (HERTZ / 150) ** 2) ** -rng.uniform(0.6, 1.1)
    centres_hz = (rng.uniform(310, 680), second_hz, second_hz + rng.uniform(500, 900), 3400, 4400, 5500, 6500, 7500)
    for number, centre_hz in enumerate(centres_hz):
        bandwidth_hz = rng.uniform(60, 140) * (1 + number / 2)
        envelope = envelope * centre_hz**4 / ((centre_hz**2 - HERTZ**2) ** 2 + (bandwidth_hz * HERTZ) ** 2)
    envelope = envelope / envelope.max() + 10 ** rng.uniform(-6.5, -4.5)
    return Analysis(np.array([125]), envelope[None], ((HERTZ / HERTZ[-1]) ** rng.uniform(1, 3)).clip(0.001)[None])


def _sustained(moment: Analysis, seconds: float, pitch_hz: float, intonation: float, rng: Generator) -> Analysis:
    """Hold it at a new pitch, with formants that follow and drift. `intonation` scales how far the pitch moves."""
    time = np.linspace(0, 1, frames := int(seconds * FRAMES_A_SECOND))
    factor = min(1.35, (pitch_hz / moment.pitch[0]) ** rng.uniform(0.1, 0.3))
    factors = factor * np.exp(rng.uniform(0, 0.04) * smooth_noise(frames, 30, rng))
    envelope = np.interp(HERTZ / factors[:, None], HERTZ, moment.envelope[0] / moment.envelope.sum())
    envelope *= np.exp(rng.uniform(0.1, 0.6) * smooth_noise(frames, 14, rng) + rng.normal(-0.6, 1) * time)[:, None]
    contour = rng.normal(-0.4, 0.8) * time + rng.normal(0.2, 0.7) * np.sin(np.pi * time)
    contour = intonation * (contour + 0.2 * smooth_noise(frames, 20, rng))
    pitch = pitch_hz * np.exp(contour + rng.uniform(0.002, 0.015) * smooth_noise(frames, 1.5, rng))
    if rng.random() < 0.3:  # It ends in creaky voice.
        creak = rng.uniform(0.55, 0.9) * np.exp(0.1 * smooth_noise(frames, 1, rng))
        pitch *= np.where(time > rng.uniform(-0.2, 0.8), creak, 1)
    return Analysis(pitch.clip(50, 1400), envelope, moment.aperiodicity.repeat(frames, axis=0))


def _spoken(voice: Analysis, rng: Generator, longest_attack_seconds: float = 0.08) -> Sound:
    return faded(voice.synthesise(), rng.uniform(0.005, longest_attack_seconds), rng.uniform(0.03, 0.2))


def hum(nasals: list[Sound], rng: Generator) -> Sound:
    """A hum on its own is brighter and clearer than the end of a word."""
    seconds = log_uniform(0.25, 2, rng)
    voice = _sustained(_moment(nasals, rng), seconds, log_uniform(85, 400, rng), rng.uniform(0.03, 0.6), rng)
    voice.envelope[:] *= (1 + (HERTZ.clip(0, 3000) / 600) ** 2) ** rng.uniform(0, 1) * (1 + HERTZ / 3000) ** -2
    voice.aperiodicity[:] **= rng.uniform(1, 4)
    if rng.random() < 0.3:  # It starts with breath through the nose: "hmm".
        breath = slice(rng.integers(6, 20))
        voice.pitch[breath] = 0
        voice.envelope[breath] *= (HERTZ / 1000).clip(0.05, 1) ** 2 * 10 ** rng.uniform(-1, 1)
    if rng.random() < 0.25 and seconds > 0.6:  # It has a dip: "mm-mmm".
        time = np.linspace(0, 1, len(voice.pitch))[:, None]
        voice.envelope[:] *= 1 - 0.99 * np.exp(-((time - rng.uniform(0.25, 0.55)) ** 2) / 0.004)
    return _spoken(voice, rng)


def filler(vowels: list[Sound], nasals: list[Sound], rng: Generator) -> Sound:
    seconds, moment = log_uniform(0.18, 1.2, rng), _moment(vowels, rng) if rng.random() < 0.6 else _rounded_vowel(rng)
    voice = _sustained(moment, seconds, log_uniform(85, 400, rng), rng.uniform(0.02, 0.22), rng)
    if rng.random() < 0.2 and seconds > 0.5:  # The lips close: "øhm".
        time, nasal = np.linspace(0, 1, len(voice.pitch))[:, None], _moment(nasals, rng).envelope
        closure = 1 / (1 + np.exp((rng.uniform(0.5, 0.75) - time) * 60))
        voice.envelope[:] = voice.envelope ** (1 - closure) * (0.3 * nasal / nasal.sum()) ** closure
    return _spoken(voice, rng)


def outburst(vowels: list[Sound], nasals: list[Sound], rng: Generator) -> Sound:
    """A laugh or a rasp may be made with a closed mouth."""
    name, (hertz, seconds, unvoiced, count) = one_of(list(OUTBURSTS.items()), rng)
    is_harsh, is_nasal = name.startswith("harsh"), name in ("laugh", "harsh rasp") and rng.random() < 0.35
    moment, pitch_hz, bursts = _moment(nasals if is_nasal else vowels, rng), rng.uniform(*hertz), []
    for _ in range(rng.integers(*count)):
        voice = _sustained(moment, rng.uniform(*seconds), pitch_hz, 0.3, rng)
        frames = len(voice.pitch)
        voice.pitch[: int(rng.uniform(*unvoiced) * frames)] = 0
        voice.pitch[:] *= np.exp((0.2 if is_harsh else 0.04) * smooth_noise(frames, rng.uniform(0.5, 4), rng))
        voice.envelope[:] *= (1 + HERTZ / 600) ** rng.uniform(0, 2)
        if is_harsh:
            voice.aperiodicity[:] = voice.aperiodicity.clip(rng.uniform(0.2, 0.8))
            log_power = smooth_noise(frames, 1, rng) - np.linspace(0, rng.uniform(0, 6), frames)
            voice.envelope[:] *= np.exp(log_power)[:, None]
        burst = at_level(_spoken(voice, rng, 0.02 if is_harsh else 0.08), rng.uniform(-26, -18))
        bursts.append(np.pad(burst, (0, int(rng.uniform(0.02, 0.15) * RATE))))
    return np.concatenate(bursts)
