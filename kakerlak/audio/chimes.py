"""The referee's sounds that are no words."""

import numpy as np

from kakerlak.audio.sound import RATE, Sound


def _notes(*semitones: int, seconds: float) -> Sound:
    """Bell-like notes, counted from the A above middle C."""
    time = np.arange(int(seconds * RATE)) / RATE
    envelope = 0.25 * np.minimum(time / 0.004, 1) * (1 - time / seconds) ** 2
    phases = [2 * np.pi * 440 * 2 ** (semitone / 12) * time for semitone in semitones]
    return np.concatenate([envelope * (np.sin(phase) + 0.3 * np.sin(2 * phase)) for phase in phases], dtype=np.float32)


def _slurp() -> Sound:
    """For the computer player: bubbling noise around a falling pitch."""
    time = np.linspace(0, 1, RATE * 6 // 10)
    noise = np.convolve(np.random.default_rng(0).standard_normal(len(time)), np.hanning(24) / 12, "same")
    carrier = np.sin(2 * np.pi * np.cumsum(3300 - 2100 * time**2) / RATE)
    bubbles = 0.65 + 0.35 * np.sin(2 * np.pi * (22 * time + 9 * time**2))
    return np.asarray(
        0.7 * noise * carrier * bubbles * np.minimum(1, np.minimum(4 * time, 25 * (1 - time))), np.float32
    )


YOUR_TURN = _notes(10, seconds=0.1)
RIGHT = _notes(15, 19, seconds=0.07)
FAULT = _notes(-2, -6, seconds=0.16)
UNSURE = _notes(3, 5, seconds=0.1)
WIN = _notes(3, 7, 10, 15, 10, 15, seconds=0.14)
SLURP = _slurp()
