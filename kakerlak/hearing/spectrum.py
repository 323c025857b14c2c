"""The spectral detector's features, which tell a slurp from other sounds by where its energy lies.

`weights.py` weighs them, and `likeness.py` compares a sound's spectrum with those of the room's calibrated slurps.
"""

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.take import Take

# Few voices hum or call above this pitch, where crying and screaming lie. Guessed.
SHRILL_HZ = 330
_BAND_STARTS = np.searchsorted(mel.CENTRES_HZ, [0, 350, 700, 1200, 1900, 2800, 4000, 5600])
_WITHOUT_RUMBLE = (mel.CENTRES_HZ / 700).clip(max=1) ** 2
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
