"""The slurp detector: how a sound's energy lies in the spectrum and in time."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kakerlak.hearing import mel
from kakerlak.hearing.take import Take

FILE = "slurp.json"
_BAND_STARTS = np.searchsorted(mel.CENTRES_HZ, [0, 350, 700, 1200, 1900, 2800, 4000, 5600])
_WITHOUT_RUMBLE = (mel.CENTRES_HZ / 700).clip(max=1) ** 2
# Any slurp is sustained, swells, and is bright, broad and not too short. For each feature: the value at which that is
# plainly so, and the change from there that costs one in log-odds.
_OUTLINE = {
    "fill": (0.4, -0.05),
    "attack": (2.3, 0.25),
    "centroid": (0.4, -0.15),
    "width": (0.62, -0.06),
    "length": (-1.4, -0.1),
}
LONGEST_SECONDS = 2.0  # what goes on for longer is a tap or a machine
_OCTAVES = np.log2(mel.CENTRES_HZ.clip(300) / 1000)


def features(take: Take) -> dict[str, float]:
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
        "peakiness": np.abs(np.diff(weight @ take.frames[:, 20:], 2)).mean(),
    }
    return {name: float(value) for name, value in found.items()}


@dataclass(frozen=True)
class SlurpDetector:
    """The built-in judgement, one hidden layer over the features, and what a room's own takes add to it."""

    usual: np.ndarray
    spread: np.ndarray
    hidden: np.ndarray  # the last row of this and of `output` is the bias
    output: np.ndarray
    slurps: Sequence[np.ndarray] = ()
    others: Sequence[np.ndarray] = ()

    @classmethod
    def load(cls, model: Path) -> "SlurpDetector":
        parts = json.loads((model / FILE).read_bytes())
        return cls(
            np.array(parts["usual"]), np.array(parts["spread"]), np.array(parts["hidden"]), np.array(parts["output"])
        )

    def _place(self, found: dict[str, float]) -> np.ndarray:
        return ((np.array(list(found.values())) - self.usual) / self.spread).clip(-4, 4)

    def calibrated(self, slurps: Sequence[Take], others: Sequence[Take]) -> "SlurpDetector":
        return replace(
            self,
            slurps=[self._place(features(take)) for take in slurps],
            others=[self._place(features(take)) for take in others],
        )

    def odds(self, take: Take) -> tuple[float, float]:
        """The built-in log-odds of a slurp, and the room's opinion: from -1 (like its talk) to 1 (like its slurps)."""
        place = self._place(found := features(take))
        endless = 8 * (take.seconds - LONGEST_SECONDS)
        misfit = max(endless, 0, *((found[name] - plain) / step for name, (plain, step) in _OUTLINE.items()))
        built_in = float(np.append(np.tanh(np.append(place, 1) @ self.hidden), 1) @ self.output)
        return built_in - min(misfit, 8), _likeness(place, self.slurps) - _likeness(place, self.others)


def _likeness(place: np.ndarray, known: Sequence[np.ndarray]) -> float:
    """1 for a sound much like one of the known ones, falling to 0 at the distance between strangers' slurps."""
    nearest = min((np.sqrt(np.mean((place - each) ** 2)) for each in known), default=np.inf)
    return float(np.interp(nearest, (0.4, 0.7), (1, 0)))
