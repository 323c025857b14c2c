"""The spectral detector's features, which tell a slurp from other sounds by where its energy lies.

`weights.py` weighs them, and `likeness.py` compares a sound's spectrum with those of the room's calibrated slurps.
"""

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.pitch import Pitch
from kakerlak.hearing.take import Take

_BAND_STARTS = np.searchsorted(mel.CENTRES_HZ, [0, 350, 700, 1200, 1900, 2800, 4000, 5600])
_WITHOUT_RUMBLE = (mel.CENTRES_HZ / 700).clip(max=1) ** 2
_OCTAVES = np.log2(mel.CENTRES_HZ.clip(300) / 1000)
# The spectrum's change is taken over so many frames. Guessed.
FLUX_FRAMES = 4


def _flux(power: np.ndarray) -> float:
    """How fast the spectrum's shape changes: a voice's does, and a machine's tone does not. Loud frames count most."""
    total = power.sum(axis=1)
    shapes, loudness = np.sqrt(power / total[:, None]), total**0.25
    changes = 1 - (shapes[FLUX_FRAMES:] * shapes[:-FLUX_FRAMES]).sum(axis=1)
    return float(np.log(np.average(changes, weights=loudness[FLUX_FRAMES:] * loudness[:-FLUX_FRAMES]) + 2e-3))


def features(take: Take, pitch: Pitch) -> dict[str, float]:
    """Eight bands' shares of the energy, the spectrum's centroid, width, peakiness and flux, and its voicing."""
    power = take.power * _WITHOUT_RUMBLE
    envelope = power.sum(axis=1)
    weight, centroid = np.sqrt(envelope) / np.sqrt(envelope).sum(), power @ _OCTAVES / envelope
    shares = np.add.reduceat(power.sum(axis=0), _BAND_STARTS) / envelope.sum()
    found = {f"band {number}": np.log(share + 3e-3) for number, share in enumerate(shares)} | {
        "centroid": weight @ centroid,
        "width": weight @ np.sqrt((power * (_OCTAVES - centroid[:, None]) ** 2).sum(axis=1) / envelope),
        "peakiness": np.abs(np.diff(weight @ take.frames[:, 20:], 2)).mean(),
        "flux": _flux(take.power),
        "voiced share": pitch.voiced_share,
    }
    return {name: float(value) for name, value in found.items()}
