"""Voice conversion: real words are said again in other voices, most of them children's."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from kakerlak.audio.sound import RATE, Sound
from training.clips import Clip
from training.draws import smooth_noise
from training.synthesis.world import HERTZ, Voice

# A clip is passed over if less than this share of its frames is voiced: there is too little pitch to convert.
LEAST_VOICED_SHARE = 0.3
# This share of the new voices has a child's pitch.
CHILD_SHARE = 0.6
# This share of them shouts, which lifts the high frequencies of the voiced frames.
SHOUT_SHARE = 0.3
# No converted voice goes higher than this.
HIGHEST_PITCH_HZ = 700


def _drawled(voice: Voice, is_word: bool, rng: Generator) -> Voice:
    """Stretch the voiced frames. A single word is drawn out more than a sentence is."""
    extra_length = rng.uniform(-0.1, 1.0 if is_word else 0.3)
    ends = np.cumsum(np.where(voice.voiced, 1 + extra_length, 1))
    return voice.frames(np.searchsorted(ends, np.arange(ends[-1])))


def _converted(original: Voice, is_word: bool, rng: Generator) -> Sound:
    old_pitch_hz = np.median(original.pitch[original.voiced])
    new_pitch_hz = rng.uniform(220, 380) if rng.random() < CHILD_SHARE else rng.uniform(95, 230)
    voice = _drawled(original, is_word, rng)
    voice = voice.with_formants_raised((new_pitch_hz / old_pitch_hz) ** rng.uniform(0.15, 0.33))
    contour = (voice.pitch / old_pitch_hz) ** rng.uniform(0.6, 1.4)
    contour *= np.exp(0.06 * smooth_noise(voice.frame_count, 25, rng))
    envelope, shout_tilt = voice.envelope, rng.uniform(0, 1.4)
    if rng.random() < SHOUT_SHARE:
        envelope = envelope * (1 + HERTZ / 700) ** np.where(voice.voiced, shout_tilt, 0)[:, None]
    return Voice((new_pitch_hz * contour).clip(0, HIGHEST_PITCH_HZ), envelope, voice.aperiodicity).synthesise()


def revoiced(clips: list[Clip], copies: int, seed: int) -> Iterator[Clip]:
    """Give each clip in so many other voices."""
    rng = np.random.default_rng(seed)
    for clip in clips:
        voice = Voice.analyse(clip.sound)
        if voice.voiced.mean() >= LEAST_VOICED_SHARE:
            for _ in range(copies):
                yield Clip(_converted(voice, len(clip.sound) < RATE, rng), clip.label)
