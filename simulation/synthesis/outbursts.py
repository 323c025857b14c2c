"""Sounds of the voice that are no call: laughs, screams, crying, panting, coughs and clearing the throat."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound, at_level
from simulation.clips import NOISE_LABEL, Clip
from simulation.draws import one_of, smooth_noise
from simulation.synthesis.segments import real_segments, spoken, sustained
from simulation.synthesis.world import HERTZ, Analysis

# This share of the outbursts that can be made with a closed mouth is made so.
CLOSED_MOUTH_SHARE = 0.35


@dataclass(frozen=True)
class Outburst:
    """Describes one kind of outburst as a row of bursts of the voice. A pair is a range to draw from."""

    pitch_hz: tuple[float, float]
    bursts: tuple[int, int]
    burst_seconds: tuple[float, float] = (0.12, 0.45)
    longest_gap_seconds: float = 0.2
    longest_attack_seconds: float = 0.08
    unvoiced_share: float = 0  # of each burst, from its start
    jitter: float = 0.04  # the standard deviation of the logarithm of the pitch
    is_harsh: bool = False  # it is noisy throughout, and dies away
    can_be_nasal: bool = False


KINDS = {
    "laugh": Outburst((150, 480), (3, 6), (0.1, 0.22), longest_gap_seconds=0.1, unvoiced_share=0.3, can_be_nasal=True),
    "scream": Outburst((430, 1200), (1, 1), (0.4, 1.6)),
    "cry": Outburst((360, 650), (1, 3), (0.15, 0.9)),
    "pant": Outburst((100, 200), (1, 4), unvoiced_share=1),
    "cough": Outburst((120, 380), (1, 3), longest_attack_seconds=0.02, jitter=0.2, is_harsh=True),
    "rasp": Outburst((90, 280), (1, 3), jitter=0.25, is_harsh=True, can_be_nasal=True),
}


def _burst(name: str, segment: Analysis, pitch_hz: float, rng: Generator) -> Sound:
    kind = KINDS[name]
    voice = sustained(segment, rng.uniform(*kind.burst_seconds), pitch_hz, intonation=0.3, rng=rng)
    frames = voice.frame_count
    varying_unvoiced_shares = {"cough": rng.uniform(0.4, 1), "rasp": rng.uniform(0, 0.3)}
    voice.pitch[: int(varying_unvoiced_shares.get(name, kind.unvoiced_share) * frames)] = 0
    voice.pitch[:] *= np.exp(kind.jitter * smooth_noise(frames, rng.uniform(0.5, 4), rng))
    brightness = rng.uniform(0, 2)
    voice.envelope[:] *= (1 + HERTZ / 600) ** brightness
    if kind.is_harsh:
        voice.aperiodicity[:] = np.maximum(voice.aperiodicity, rng.uniform(0.2, 0.8))
        log_power = smooth_noise(frames, 1, rng) - rng.uniform(0, 6) * np.linspace(0, 1, frames)
        voice.envelope[:] *= np.exp(log_power)[:, None]
    return at_level(spoken(voice.synthesise(), rng, kind.longest_attack_seconds), rng.uniform(-26, -18))


def outbursts(words: list[Clip], count: int) -> Iterator[Clip]:
    """Make outbursts from segments of the words' vowels and nasals."""
    vowels, nasals = real_segments(words, nasal=False), real_segments(words, nasal=True)
    rng = np.random.default_rng(count)
    for _ in range(count):
        name = str(rng.choice(list(KINDS)))
        kind = KINDS[name]
        is_nasal = kind.can_be_nasal and rng.random() < CLOSED_MOUTH_SHARE
        segment, pitch_hz = one_of(nasals if is_nasal else vowels, rng), rng.uniform(*kind.pitch_hz)
        gaps_seconds = rng.uniform(0.02, kind.longest_gap_seconds, rng.integers(*kind.bursts, endpoint=True))
        bursts = [np.pad(_burst(name, segment, pitch_hz, rng), (0, int(gap * RATE))) for gap in gaps_seconds]
        yield Clip(np.concatenate(bursts), NOISE_LABEL)
