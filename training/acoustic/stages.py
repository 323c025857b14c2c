"""The stages of training: how long each lasts, its learning rate, and its mix of the datasets."""

from dataclasses import dataclass, replace

import numpy as np

# A mix gives each dataset its weight in time.
OTHER_SOUNDS = {
    "noise-real": 5, "clatter": 1.5, "din": 0.5, "outbursts": 2.5, "slurp-made": 3, "slurp-real": 0.2,
    "slurp-varied": 0.5, "mmm-made": 1.4, "mmm-drawn": 1.4, "mmm-real": 1, "filler-made": 1.5, "filler-drawn": 1.5,
    "filler-real": 2,
}  # fmt: skip
# The first stage learns the phones, mostly from real speech in many languages.
MULTILINGUAL_SPEECH = {
    "words": 7, "sentences-children": 10, "sentences": 9, "sentences-dutch": 13, "sentences-telephone": 8, "stamps": 14,
    "syllables": 2, "danish-stamps": 5, "danish-transcribed": 4, "espeak": 3, "espeak-talk": 2, "piper-danish": 6,
    "kokoro-danish": 3,
}  # fmt: skip
# The later stages lean toward Danish, children and the game's words.
DANISH_SPEECH = {name: weight / 2 for name, weight in MULTILINGUAL_SPEECH.items()} | {
    "danish-stamps": 10, "danish-transcribed": 8, "family-calls": 3, "espeak": 3, "piper-danish": 5, "piper-game": 2,
    "kokoro-game": 5, "kokoro-danish": 14, "porre": 0.7,
}  # fmt: skip


@dataclass(frozen=True)
class Stage:
    """A run of steps on one mix, over which the learning rate moves in a straight line."""

    steps: range
    first_rate: float
    last_rate: float
    mix: dict[str, float]

    def learning_rate(self, step: int) -> float:
        """It rises from zero at the start of each stage, so that a jump does no harm."""
        rate = np.interp(step, (self.steps.start, self.steps.stop), (self.first_rate, self.last_rate))
        return float(rate * min(1, (step - self.steps.start + 1) / 100))


STAGES = (
    Stage(range(1000), 2.5e-4, 2.5e-4, MULTILINGUAL_SPEECH | OTHER_SOUNDS),
    Stage(range(1000, 5200), 2.5e-4, 2e-5, DANISH_SPEECH | OTHER_SOUNDS),
    Stage(range(5200, 9000), 1.6e-4, 5e-6, DANISH_SPEECH | OTHER_SOUNDS),
)
# A trial of the recipe takes five steps in each stage.
TINY = tuple(replace(stage, steps=range(5 * number, 5 * number + 5)) for number, stage in enumerate(STAGES))
