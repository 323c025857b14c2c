"""The stages of training: how long each lasts, its learning rate, and its mix of the datasets."""

from dataclasses import dataclass, replace

import numpy as np

# The learning rate rises from zero over this many steps at the start of each stage, so that a jump does no harm.
WARM_UP_STEPS = 100

# A mix gives each glob pattern of dataset names its weight in time. The order of a mix decides the random draws.
OTHER_SOUNDS = {
    "noise-real": 5,
    "noise-clatter": 1.5,
    "noise-outbursts": 2.5,
    "slurp-made": 3,
    "slurp-real": 0.2,
    "slurp-varied": 0.5,
    "hum-made": 1.8,
    "hum-drawn": 1.8,
    "hum-real": 0.2,
    "filler-made": 1.5,
    "filler-drawn": 2,
    "filler-real": 0.2,
    "vowels": 0.5,
    "filler-cut": 0.6,
    "revoiced-filler": 0.6,
}
# The first stage learns the phones, mostly from real speech in many languages.
MULTILINGUAL_SPEECH = {
    "english-words": 7,
    "children": 10,
    "sentences-*": 30,
    "stamp-words": 14,
    "syllable-words": 2,
    "danish-*": 6,
    "revoiced-danish": 3,
    "espeak": 5,
    "piper-*": 6,
    "kokoro-*": 3,
}
# The later stages lean toward Danish, children and the game's words.
DANISH_SPEECH = {
    "english-words": 4,
    "children": 7,
    "sentences-*": 14,
    "stamp-words": 9,
    "syllable-words": 2,
    "danish-*": 10,
    "revoiced-danish": 8,
    "espeak": 5,
    "piper-*": 6,
    "kokoro-game-*": 3,
    "kokoro-danish-*": 8,
    "revoiced-game": 3,
    "spliced-porre": 0.4,
    "revoiced-porre": 0.3,
    "revoiced-made": 6,
}


@dataclass(frozen=True)
class Stage:
    """A run of steps on one mix, over which the learning rate moves in a straight line."""

    steps: range
    first_rate: float
    last_rate: float
    mix: dict[str, float]
    is_averaged: bool  # the weights at its end go into the mean that becomes the model

    def learning_rate(self, step: int) -> float:
        rate = np.interp(step, (self.steps.start, self.steps.stop), (self.first_rate, self.last_rate))
        return float(rate * min(1, (step - self.steps.start + 1) / WARM_UP_STEPS))


STAGES = (
    Stage(range(1000), 2.5e-4, 2.5e-4, MULTILINGUAL_SPEECH | OTHER_SOUNDS, is_averaged=False),
    Stage(range(1000, 5200), 2.5e-4, 2e-5, DANISH_SPEECH | OTHER_SOUNDS, is_averaged=True),
    Stage(range(5200, 9000), 1.6e-4, 5e-6, DANISH_SPEECH | OTHER_SOUNDS, is_averaged=True),
)
# A trial of the recipe takes five steps in each stage.
TINY = tuple(replace(stage, steps=range(5 * number, 5 * number + 5)) for number, stage in enumerate(STAGES))
