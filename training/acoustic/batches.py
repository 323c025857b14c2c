"""An endless stream of augmented training batches, drawn from the datasets in a given mix."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator

from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level
from kakerlak.hearing import mel
from kakerlak.language.phones import BLANK, FILLER, HUM, NOISE, SLURP, UNITS, VOWELS
from simulation.clips import NOISE_LABEL, Clip, excerpt, faster
from simulation.draws import one_of
from simulation.manners import Manner, Throat, false_start, in_manner, revoiced
from simulation.rooms import Acoustics, Room

# A batch holds about this much sound, padding included.
BATCH_SECONDS = 24
# So many clips are sorted by length at a time, so that clips of like length share a batch and need little padding.
POOL_CLIPS = 400
# A clip takes about this much more of a batch than its own length, for the background before and after it.
PADDING_SECONDS = 0.3
# The network gives one output for every second feature frame of 10 ms.
OUTPUTS_A_SECOND = 50
# The loss ignores a frame with this label.
UNLABELLED = -100
# These are labelled frame by frame and not by CTC, so that their evidence grows with their length.
FRAME_LABELLED = (NOISE_LABEL, HUM, FILLER, SLURP)
# A frame counts as part of such a sound if its power is within this ratio, 25 dB, of the loudest frame's.
AUDIBLE_POWER_RATIO = 300
# A noise or a slurp is cut to 1.5 s at most, since a call is no longer.
LONGEST_NOISE_SECONDS = 1.5
# This share of the short words gets a filler in front: "øh, svamp".
FILLER_SHARE = 0.02
# This share of the other short words gets its own start in front: "sv-svamp".
STAMMER_SHARE = 0.06
# This share of the short sounds is said again by a child, in any manner.
CHILD_SHARE = 0.3
# This share of the takes has a rival talker. Only a take under 2 s gets a near one: beside a sentence, nothing would
# show which talker the label belongs to.
RIVAL_SHARE = 0.3
NEAR_RIVAL_SECONDS = 2
# A frequency mask covers at most this many mel bands, a tenth of them.
WIDEST_MASK_BANDS = 8
# A take gets at most this many frequency masks.
MOST_MASKS = 2


@dataclass(frozen=True)
class Batch:
    """The log-mel features of some takes of equal length, with their labels as indices into `UNITS`."""

    features: torch.Tensor
    labels: list[list[int]]  # for speech, which CTC aligns; empty for the other sounds
    frame_labels: torch.Tensor  # for the other sounds; `UNLABELLED` for speech


def _stammered(word: Clip, rng: Generator) -> Clip:
    """Put the word's own start in front of it. The number of phones in the start is estimated from its length."""
    start, pause = false_start(word.sound, rng), np.zeros(rng.integers(RATE // 14, RATE // 4), np.float32)
    fewest_phones = 1 if word.label[0] in VOWELS else 2
    phones = int(np.clip(round(1.1 * len(word.label) * len(start) / len(word.sound)), fewest_phones, 3))
    return Clip(np.concatenate([start, pause, word.sound]), word.label[:phones] + word.label)


def recorded(sound: Sound, lead: int, samples: int, datasets: Mapping[str, list[Clip]], rng: Generator) -> Sound:
    """A take of so many samples from a random room, in which the sound starts after `lead` of them."""
    room = Room(Acoustics.draw(rng), datasets["room-real"], samples / RATE + 1, rng)
    room.add(sound, lead / RATE, 0)
    if rng.random() < RIVAL_SHARE:
        is_near = samples < NEAR_RIVAL_SECONDS * RATE and rng.random() < 0.65
        quieter_db = rng.triangular(0, 10, 15) if is_near else rng.uniform(12, 26)
        rival = one_of(datasets["talk" if rng.random() < 0.7 else "noise-real"], rng).sound
        room.add(rival, max(0, rng.uniform(-2, 1)) * samples / RATE, -quieter_db)
    return room.read(samples + -samples % BLOCK)[:samples]


def _after_filler(word: Clip, filler: Clip, rng: Generator) -> Clip:
    """Put the filler in front of the word, a little softer than it, unless the filler lasts a second or more."""
    if len(filler.sound) >= RATE:
        return word
    pause = np.zeros(rng.integers(RATE // 20, RATE // 4), np.float32)
    return Clip(np.concatenate([at_level(filler.sound, -23), pause, at_level(word.sound, -20)]), FILLER + word.label)


def _frame_labels(clip: Clip, start: int, end: int, frames: int) -> np.ndarray:
    """Label the frames of a take in which the clip lies from `start` to `end`.

    The frames near either edge get no label, and neither do the quiet ones inside, such as the gaps in a laugh.
    """
    if clip.label not in FRAME_LABELLED:
        return np.full(frames, UNLABELLED)
    labels = np.full(frames, UNITS.index(BLANK))
    labels[max(0, start - 2) : end + 3] = UNLABELLED
    power = np.array([np.square(part).mean() for part in np.array_split(clip.sound, max(1, end - start))])
    audible = power > power.max() / AUDIBLE_POWER_RATIO
    inside = labels[start + 1 : end - 1]
    inside[audible[1:-1]] = UNITS.index(clip.label or NOISE)
    return labels


def _ctc_labels(clip: Clip) -> list[int]:
    return [] if clip.label in FRAME_LABELLED else [UNITS.index(unit) for unit in clip.label]


def _mean_samples(clips: list[Clip]) -> float:
    """A noise counts as one second, since only an excerpt of it is used."""
    return float(np.mean([RATE if clip.label == NOISE_LABEL else len(clip.sound) for clip in clips]))


class Batches:
    """Draws clips in a mix, which gives each dataset its share of the time, and groups them in batches without end."""

    def __init__(self, datasets: Mapping[str, list[Clip]], mix: Mapping[str, float], seed: int) -> None:
        self.rng, self.datasets = np.random.default_rng(seed), datasets
        self.names = [name for name in mix if datasets[name]]
        weights = np.array([mix[name] / (_mean_samples(datasets[name]) + RATE / 3) for name in self.names])
        self.probabilities = weights / weights.sum()

    def __iter__(self) -> Iterator[Batch]:
        while True:
            pool = [(self.random_clip(), self._random_stretch()) for _ in range(POOL_CLIPS)]
            groups: list[list[tuple[Clip, float]]] = [[]]
            for clip, stretch in sorted(pool, key=lambda pair: len(pair[0].sound) * pair[1]):
                padded_seconds = len(clip.sound) * stretch / RATE + PADDING_SECONDS
                if (len(groups[-1]) + 1) * padded_seconds > BATCH_SECONDS:
                    groups.append([])
                groups[-1].append((clip, stretch))
            for number in self.rng.permutation(len(groups)):
                yield self._batch(groups[number])

    def random_clip(self) -> Clip:
        """Draw a clip at a random speed, at times with a filler or a stammer. It has no room or background yet."""
        rng = self.rng
        clip = one_of(self.datasets[str(rng.choice(self.names, p=self.probabilities))], rng)
        if clip.label in (NOISE_LABEL, SLURP):
            clip = Clip(excerpt(clip.sound, rng.uniform(0.3, LONGEST_NOISE_SECONDS), rng), clip.label)
        elif len(clip.sound) < NEAR_RIVAL_SECONDS * RATE and rng.random() < CHILD_SHARE:
            sound = revoiced(clip.sound, Throat.of_child(str(rng.random())), rng)
            clip = Clip(
                sound if clip.label in FRAME_LABELLED else in_manner(sound, one_of(list(Manner), rng), rng), clip.label
            )
        is_short_word = clip.label not in FRAME_LABELLED and len(clip.sound) < RATE
        can_be_stammered = is_short_word and len(clip.label) > 3 and len(clip.sound) > RATE // 3
        if is_short_word and rng.random() < FILLER_SHARE:
            clip = _after_filler(clip, one_of(self.datasets["filler-real"], rng), rng)
        elif can_be_stammered and rng.random() < STAMMER_SHARE:
            clip = _stammered(clip, rng)
        return Clip(faster(clip.sound, rng.uniform(0.86, 1.2)), clip.label)

    def _random_stretch(self) -> float:
        """Draw the factor by which a clip's features are stretched in time."""
        return float(np.exp(self.rng.normal(0.03, 0.12)))

    def _features(self, take: Sound, frames: int) -> np.ndarray:
        """Stretch the features to so many frames, which changes the pace but not the pitch, and mask some bands."""
        features = mel.log_mel(take)
        features = features[np.linspace(0, len(features) - 1, frames).round().astype(int)]
        for _ in range(self.rng.integers(MOST_MASKS + 1)):
            lowest = self.rng.integers(mel.BANDS - WIDEST_MASK_BANDS)
            masked = features[:, lowest : lowest + self.rng.integers(1, WIDEST_MASK_BANDS + 1)]
            masked[:] = masked.mean()
        return features

    def _batch(self, clips: list[tuple[Clip, float]]) -> Batch:
        """Make one batch of clips, each of which comes with its stretch."""
        rng = self.rng
        seconds = max(len(clip.sound) * stretch for clip, stretch in clips) / RATE + rng.uniform(0.2, 0.42)
        frames = int(seconds * OUTPUTS_A_SECOND)
        features, frame_labels = [], []
        for clip, stretch in clips:
            samples = int(seconds * RATE / stretch)
            lead = int(min((samples - len(clip.sound)) * rng.uniform(0.25, 0.7), RATE * PADDING_SECONDS))
            features.append(self._features(recorded(clip.sound, lead, samples, self.datasets, rng), 2 * frames))
            start, end = lead * frames // samples, (lead + len(clip.sound)) * frames // samples
            frame_labels.append(_frame_labels(clip, start, end, frames))
        labels = [_ctc_labels(clip) for clip, _ in clips]
        return Batch(torch.from_numpy(np.stack(features)), labels, torch.from_numpy(np.stack(frame_labels)))
