"""An endless stream of augmented training batches, drawn from the datasets in a given mix."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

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

# A batch holds about this much sound, in which each clip has about so much background around it.
BATCH_SECONDS, PADDING_SECONDS = 24, 0.3
# So many clips are sorted by length at a time, so that clips of like length share a batch.
POOL_CLIPS = 400
# These are labelled frame by frame and not by CTC, so that their evidence grows with their length.
FRAME_LABELLED = (NOISE_LABEL, HUM, FILLER, SLURP)
UNLABELLED = -100

Datasets = Mapping[str, list[Clip]]


class Batch(NamedTuple):
    features: torch.Tensor
    labels: list[list[int]]  # indices into `UNITS` for speech, which CTC aligns; empty for the other sounds
    frame_labels: torch.Tensor  # for the other sounds; `UNLABELLED` for speech


def recorded(sound: Sound, lead: int, samples: int, datasets: Datasets, rng: Generator) -> Sound:
    """A take from a random room. A sentence gets no near rival talker: nothing would show whose the label is."""
    room = Room(Acoustics.draw(rng), datasets["room-real"], samples / RATE + 1, rng)
    room.add(sound, lead / RATE, 0)
    if rng.random() < 0.3:
        quieter_db = rng.triangular(0, 10, 15) if samples < 2 * RATE and rng.random() < 0.65 else rng.uniform(12, 26)
        rival = one_of(datasets["talk" if rng.random() < 0.7 else "noise-real"], rng).sound
        room.add(rival, max(0, rng.uniform(-2, 1)) * samples / RATE, -quieter_db)
    return room.read(samples + -samples % BLOCK)[:samples]


def _varied(clip: Clip, datasets: Datasets, rng: Generator) -> Clip:
    """At another speed, at times in a child's voice, or after a filler or a false start, whose phones are estimated."""
    sound, label, is_speech, start = clip.sound, clip.label, clip.label not in FRAME_LABELLED, None
    if label in (NOISE_LABEL, SLURP):
        sound = excerpt(sound, rng.uniform(0.3, 1.5), rng)
    elif len(sound) < 2 * RATE and rng.random() < 0.3:
        sound = revoiced(sound, Throat.of_child(str(rng.random())), rng)
        sound = in_manner(sound, one_of(list(Manner), rng), rng) if is_speech else sound
    if is_speech and len(sound) < RATE and rng.random() < 0.02:
        filler = excerpt(one_of(datasets["filler-real"], rng).sound, 1, rng)
        start, sound, label = at_level(filler, -23), at_level(sound, -20), FILLER + label
    elif len(label) > 3 and RATE // 3 < len(sound) < RATE and rng.random() < 0.06:
        phones = round(1.1 * len(label) * len(start := false_start(sound, rng)) / len(sound))
        label = label[: np.clip(phones, 1 if label[0] in VOWELS else 2, 3)] + label
    sound = sound if start is None else np.append(np.pad(start, (0, rng.integers(RATE // 20, RATE // 4))), sound)
    return Clip(faster(sound, rng.uniform(0.86, 1.2)), label)


def _frame_labels(clip: Clip, start: int, end: int, frames: int) -> np.ndarray:
    """The frames near either edge get no label, and neither do the quiet ones inside, such as the gaps in a laugh."""
    labels = np.full(frames, UNITS.index(BLANK) if clip.label in FRAME_LABELLED else UNLABELLED)
    if clip.label in FRAME_LABELLED:
        labels[max(0, start - 2) : end + 3] = UNLABELLED
        power = np.array([np.square(part).mean() for part in np.array_split(clip.sound, max(1, end - start))])
        labels[start + 1 : end - 1][power[1:-1] > power.max() / 300] = UNITS.index(clip.label or NOISE)
    return labels


def _batch(clips: list[tuple[float, Clip]], datasets: Datasets, rng: Generator) -> Batch:
    """Each clip's features are stretched to its seconds, which changes the pace alone, and some bands are masked."""
    frames, features, frame_labels = int((clips[-1][0] + rng.uniform(0.2, 0.42)) * RATE / BLOCK), [], []
    for seconds, clip in clips:
        samples = int(frames * BLOCK * len(clip.sound) / RATE / seconds)
        lead = int(min((samples - len(clip.sound)) * rng.uniform(0.25, 0.7), RATE * PADDING_SECONDS))
        log_mel = mel.log_mel(recorded(clip.sound, lead, samples, datasets, rng))
        features.append(log_mel[np.linspace(0, len(log_mel) - 1, 2 * frames).round().astype(int)])
        for lowest in rng.integers(mel.BANDS - 8, size=rng.integers(3)):
            masked = features[-1][:, lowest : lowest + rng.integers(1, 9)]
            masked[:] = masked.mean()
        start, end = lead * frames // samples, (lead + len(clip.sound)) * frames // samples
        frame_labels.append(_frame_labels(clip, start, end, frames))
    labels = [[] if clip.label in FRAME_LABELLED else [*map(UNITS.index, clip.label)] for _, clip in clips]
    return Batch(torch.from_numpy(np.stack(features)), labels, torch.from_numpy(np.stack(frame_labels)))


def batches(datasets: Datasets, mix: Mapping[str, float], seed: int) -> Iterator[Batch]:
    """The mix gives each dataset its share of the time. A noise counts as one second, since it is cut to about that."""
    rng, names = np.random.default_rng(seed), [name for name in mix if datasets[name]]
    lengths = (np.mean([len(clip.sound) / RATE if clip.label else 1 for clip in datasets[name]]) for name in names)
    weights = np.array([mix[name] / (length + PADDING_SECONDS) for name, length in zip(names, lengths, strict=True)])
    while True:
        chosen = rng.choice(names, POOL_CLIPS, p=weights / weights.sum())
        clips, groups = (_varied(one_of(datasets[name], rng), datasets, rng) for name in chosen), [[]]
        stretched = ((len(clip.sound) / RATE * rng.lognormal(0.03, 0.12), clip) for clip in clips)
        for seconds, clip in sorted(stretched, key=lambda pair: pair[0]):
            if (len(groups[-1]) + 1) * (seconds + PADDING_SECONDS) > BATCH_SECONDS:
                groups.append([])
            groups[-1].append((seconds, clip))
        yield from (_batch(groups[number], datasets, rng) for number in rng.permutation(len(groups)))
