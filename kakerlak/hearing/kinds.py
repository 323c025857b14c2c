"""What kind of sound a take is, how it began, and whether a call lies under it. Three heads tell.

One reads the acoustic network's layers, and one the spectrogram alone. They err in different places, so their mean is
taken. The third reads only how the sound repeats itself.
"""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kakerlak.hearing import fitted, mel, self_similarity
from kakerlak.hearing.head import Head
from kakerlak.hearing.layers import CONVOLUTIONS, LAST_LAYER, log_mel_of
from kakerlak.hearing.model.network import softmax

# These are the heads' design, and changing one takes a new fit. A part is less than a whole word.
CLASSES = ("word", "slurp", "mmm", "filler", "part", "talk", "noise")
STARTS = ("clean", "filler", "stammer")
# The spectrogram head's convolutions over time and bands have these kernels and strides. They leave a row for 40 ms.
PLANES = (((4, 5), (2, 2)), ((3, 3), (1, 2)), ((3, 3), (2, 2)))
HEADS = ("kind", "spectrogram", "repetition")


def with_marks(rows: np.ndarray, rows_before: int) -> np.ndarray:
    """What the kind head reads, from the standardised rows before a take and those of the take."""
    is_before = np.arange(len(rows))[:, None] < rows_before
    repetitions = (self_similarity.repetitions(rows[:, each]) for each in (CONVOLUTIONS, LAST_LAYER))
    return np.hstack([rows, 5 * np.hstack([is_before, *repetitions])], dtype=np.float32)


def spectrogram(log_mel: np.ndarray, frames_before: int) -> np.ndarray:
    """What the spectrogram head reads: numbers of about 1 in size, and then whether a frame comes before the take."""
    marks = 3 * (np.arange(len(log_mel))[:, None] < frames_before)
    return np.hstack([(log_mel.clip(8) - 17) / 3, marks], dtype=np.float32)[: len(log_mel) // 4 * 4]


class SpectrogramHead(Head):
    """A head that begins with convolutions over time and bands, so that a higher voice needs no weights of its own."""

    def __init__(self, arrays: fitted.Arrays) -> None:
        super().__init__(arrays)
        self._bands = arrays["bands"]

    def __call__(self, features: np.ndarray) -> np.ndarray:
        x = features[:, : mel.BANDS, None]
        for number, (kernel, (down, across)) in enumerate(PLANES):
            padded = np.pad(x, [*(((size - 1) // 2,) for size in kernel), (0,)])
            windows = sliding_window_view(padded, kernel, (0, 1))[::down, ::across].transpose(0, 1, 3, 4, 2)
            x = self._layers[f"planes.{number}"](windows.reshape(*windows.shape[:2], -1))
            x = np.maximum(x if number else x + self._bands, 0)
        return super().__call__(np.hstack([x.reshape(len(x), -1), features[3::4, mel.BANDS :]]))


class Kinds:
    """Runs the three heads."""

    def __init__(self, arrays: Mapping[str, fitted.Arrays], standard: fitted.Arrays) -> None:
        self._heads = [(SpectrogramHead if name == "spectrogram" else Head)(arrays[name]) for name in HEADS]
        self._standard = standard

    def __call__(self, rows: np.ndarray, rows_before: int) -> dict[str, float]:
        """The log-probability of each class and each start, and the log-odds of a hidden call and of a repetition."""
        log_mel = log_mel_of(rows, self._standard)
        inputs = (
            with_marks(rows, rows_before),
            spectrogram(log_mel, 2 * rows_before),
            self_similarity.comparisons(log_mel, rows, rows_before),
        )
        *opinions, repetition = (head.pooled(head(each)) for head, each in zip(self._heads, inputs, strict=True))
        classes, starts, hidden = np.split(np.array(opinions), [len(CLASSES), -1], axis=1)
        scores = np.hstack([np.log(softmax(classes) + 1e-5), np.log(softmax(starts) + 1e-5), hidden]).mean(axis=0)
        names = (*CLASSES, *(f"{each} start" for each in STARTS), "hidden call", "repetition")
        return dict(zip(names, [*scores.tolist(), *repetition.tolist()], strict=True))
