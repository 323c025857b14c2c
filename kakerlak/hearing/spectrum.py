"""The spectral detector, which tells slurps, hums, fillers and noises from speech by where their energy lies."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.take import Take

FILE = "spectrum.json"
# The detector gives the log-odds of each of these against speech.
DETECTED = ("slurp", "hum", "filler", "noise")
# Few voices hum or call above this pitch, where crying and screaming lie.
SHRILL_HZ = 330
_BAND_STARTS = np.searchsorted(mel.CENTRES_HZ, [0, 350, 700, 1200, 1900, 2800, 4000, 5600])
_WITHOUT_RUMBLE = (mel.CENTRES_HZ / 700).clip(max=1) ** 2
# A feature counts as no further from its mean than this many standard deviations.
MOST_DEVIATIONS = 4
_OCTAVES = np.log2(mel.CENTRES_HZ.clip(300) / 1000)


def features(take: Take, pitch: Pitch) -> dict[str, float]:
    """Eight bands' shares of the energy, then the centroid and its moves, the envelope, and the fine structure."""
    power = take.power * _WITHOUT_RUMBLE
    envelope = power.sum(axis=1)
    weight = np.sqrt(envelope) / np.sqrt(envelope).sum()
    time = np.linspace(-1, 1, len(power))
    middle = weight @ time
    shares = np.add.reduceat(power.sum(axis=0), _BAND_STARTS) / envelope.sum()
    centroid = power @ _OCTAVES / envelope
    mean_centroid = weight @ centroid
    width = np.sqrt((power * (_OCTAVES - centroid[:, None]) ** 2).sum(axis=1) / envelope)
    loudness = np.log(envelope / envelope.max() + 1e-3)
    ripple = np.diff(take.frames, 2, axis=1)  # harmonics make it large, and the same from frame to frame
    shape = np.log(np.add.reduceat(power, _BAND_STARTS, axis=1) / envelope[:, None] + 3e-3)
    found = {f"band {number}": np.log(share + 3e-3) for number, share in enumerate(shares)} | {
        "centroid": mean_centroid,
        "centroid spread": np.sqrt(weight @ (centroid - mean_centroid) ** 2),
        "glide": weight @ ((centroid - mean_centroid) * (time - middle)),
        "centroid jitter": weight[1:] @ np.abs(np.diff(centroid)),
        "width": weight @ width,
        "length": np.log(take.seconds),
        "loud length": np.log(envelope.sum() / envelope.max()),
        "middle": middle,
        "peak": time[envelope.argmax()],
        "fill": (loudness > -2.5).mean(),
        "roughness": weight[1:] @ np.abs(np.diff(loudness)),
        "fine roughness": weight[1:-1] @ np.abs(np.diff(loudness, 2)),
        "attack": np.diff(loudness).max(),
        "low harmonics": weight[2:] @ (ripple[2:, :30] * ripple[:-2, :30]).mean(axis=1).clip(-3, 3),
        "high harmonics": weight[2:] @ (ripple[2:, 30:] * ripple[:-2, 30:]).mean(axis=1).clip(-3, 3),
        "change of shape": np.sqrt(weight @ (shape - weight @ shape) ** 2).mean(),
        "periodicity": pitch.periodicity,
        "voiced share": pitch.voiced_share,
        "pitch steps": pitch.step_octaves,
        "shrill": max(0, np.log2((pitch.hertz or SHRILL_HZ) / SHRILL_HZ)),
        "peakiness": np.abs(np.diff(weight @ take.frames[:, 20:], 2)).mean(),
    }
    return {name: float(value) for name, value in found.items()}


@dataclass(frozen=True)
class SpectralDetector:
    """A network with one hidden layer over the z-scores of the features."""

    mean: np.ndarray
    deviation: np.ndarray
    hidden: np.ndarray  # The last row of this and of `output` is the bias.
    output: np.ndarray

    @classmethod
    def load(cls, model: Path) -> "SpectralDetector":
        return cls(**{name: np.array(part) for name, part in json.loads((model / FILE).read_bytes()).items()})

    def z_scores(self, take: Take, pitch: Pitch) -> dict[str, float]:
        found = features(take, pitch)
        scores = ((np.array(list(found.values())) - self.mean) / self.deviation).clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
        return dict(zip(found, scores.tolist(), strict=True))

    def odds(self, z_scores: dict[str, float]) -> dict[str, float]:
        """The log-odds of each of `DETECTED` against speech."""
        speech, *others = np.append(np.tanh(np.append(list(z_scores.values()), 1) @ self.hidden), 1) @ self.output
        return {f"detected {name}": float(odds - speech) for name, odds in zip(DETECTED, others, strict=True)}
