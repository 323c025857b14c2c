"""The game's sounds that are no words.

All but `SLURP` and `HUM` are short, pure notes, so that neither a player nor the referee takes one for a call.
"""

import numpy as np

from kakerlak.audio.sound import RATE, Sound

# The A above middle C, from which the notes are counted in semitones.
TUNING_HERTZ = 440
# A note rises over this long, because a sudden start clicks.
ATTACK_SECONDS = 0.004
# A note's peak, as a share of full scale. It is about as loud as the referee's voice.
LOUDNESS = 0.25
# The second harmonic's share of a note, which makes it sound like a small bell.
OVERTONE = 0.3
# A taken pile sounds one note for each card up to this many, so that the next card is not held up.
MOST_PILE_NOTES = 12
# The rising and falling pitch of a pleased "mmm".
HUM_HERTZ = (170, 235, 225, 150)
# The centre in hertz and the gain of each resonance of a voice that goes through the nose.
NASAL_RESONANCES = ((250, 1.0), (1100, 0.03), (2300, 0.025))
# How wide each of those resonances is.
RESONANCE_HERTZ = 130


def _notes(*semitones: float, seconds: float, loudness: float = LOUDNESS) -> Sound:
    """Bell-like notes, one after the other, each so many seconds long."""
    time = np.arange(int(seconds * RATE)) / RATE
    envelope = loudness * np.minimum(time / ATTACK_SECONDS, 1) * (1 - time / seconds) ** 2
    phases = [2 * np.pi * TUNING_HERTZ * 2 ** (semitone / 12) * time for semitone in semitones]
    notes = [envelope * (np.sin(phase) + OVERTONE * np.sin(2 * phase)) for phase in phases]
    return np.concatenate(notes, dtype=np.float32)


def _slurp() -> Sound:
    """Bubbling noise around a falling pitch."""
    progress = np.linspace(0, 1, RATE * 6 // 10)
    noise = np.convolve(np.random.default_rng(0).standard_normal(len(progress)), np.hanning(24) / 12, "same")
    carrier = np.sin(2 * np.pi * np.cumsum(3300 - 2100 * progress**2) / RATE)
    bubbles = 0.65 + 0.35 * np.sin(2 * np.pi * (22 * progress + 9 * progress**2))
    envelope = np.minimum(1, np.minimum(4 * progress, 25 * (1 - progress)))
    return np.asarray(0.7 * noise * carrier * bubbles * envelope, np.float32)


def _hum() -> Sound:
    """The harmonics of a voice with closed lips."""
    progress = np.linspace(0, 1, RATE * 65 // 100)
    pitch = np.polynomial.Polynomial.fit(np.linspace(0, 1, len(HUM_HERTZ)), HUM_HERTZ, len(HUM_HERTZ) - 1)(progress)
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    voice = np.zeros_like(phase)
    for harmonic in range(1, 16):
        for hertz, gain in NASAL_RESONANCES:
            voice += np.sin(harmonic * phase) * gain / (1 + ((harmonic * pitch - hertz) / RESONANCE_HERTZ) ** 2)
    envelope = np.minimum(1, np.minimum(14 * progress, 6 * (1 - progress)))
    return np.asarray(LOUDNESS * envelope * voice / np.abs(voice).max(), np.float32)


def take_pile(cards: int) -> Sound:
    """A run of notes that tumbles down to a thud. The more cards, the higher it starts."""
    run = range(min(cards, MOST_PILE_NOTES), 0, -1)
    return np.concatenate([_notes(*run, seconds=0.035), _notes(-2, seconds=0.12)])


CARD = _notes(22, 29, seconds=0.02, loudness=LOUDNESS / 2)
YOUR_TURN = _notes(10, seconds=0.1)
RIGHT = _notes(15, 19, seconds=0.07)
FAULT = _notes(-2, -6, seconds=0.16)
UNSURE = _notes(20, 15, seconds=0.045)  # It sounds while the referee listens, so it is higher and briefer than a call.
TICK = _notes(10, seconds=0.12)  # each number of the countdown
GO = _notes(22, seconds=0.2)
LAST_CARD = _notes(15, 15, 15, 22, seconds=0.07)
WIN = _notes(3, 7, 10, 15, 10, 15, seconds=0.14)
SLURP = _slurp()
HUM = _hum()
