"""What the heads are fitted on: the sounds that the spotter finds in the scenes, each labelled by what is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from kakerlak.hearing import embedder, mel
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS, LONGEST_BLOCKS, Shape, Span, Spotter, SpotterWeights
from kakerlak.hearing.take import LEAD_BLOCKS, TAIL_BLOCKS, Take
from training.hearing import spotter as fitting
from training.hearing.features import frame_features
from training.hearing.scenes import Event, Scene

# A span is of an event if it holds this share of it, and the event fills that share of the span.
HELD_SHARE = 0.7
FILLED_SHARE = 0.5
# Features are stored in a byte, with this many steps for a standard deviation.
STEPS_A_DEVIATION = 24
# This share of the takes has no lead, as those that earlier releases stored have none.
NO_LEAD_SHARE = 0.1

# Of two words at once, the softer counts if it is within this many decibels of the louder.
AUDIBLE_DB = 7

_OTHER = (Shape.TALK, Shape.NOISE)
_NO_NOISE = np.zeros(mel.BANDS)


@dataclass(frozen=True)
class Label:
    """The truth about one span."""

    classes: tuple[str, ...]  # any of these is right
    hides_a_call: bool
    texts: tuple[str, ...] = ()  # of the words in it
    speaker: str = ""


@dataclass(frozen=True)
class Example:
    """The standardised features of a span's frames, and its label."""

    features: np.ndarray
    label: Label


def _common(span: Span, event: Event) -> int:
    return max(0, min(span.end, event.end) - max(span.start, event.start))


def _texts(held: Sequence[Event]) -> tuple[str, ...]:
    return tuple(each.text for each in held if each.text and each.dbfs > held[0].dbfs - AUDIBLE_DB)


def label_of(span: Span, events: Sequence[Event]) -> Label:
    length = span.end - span.start
    inside = sorted((each for each in events if _common(span, each)), key=lambda each: -_common(span, each))
    attempts = [each for each in inside if each.shape not in _OTHER]
    held = [each for each in attempts if _common(span, each) >= HELD_SHARE * min(each.end - each.start, LONGEST_BLOCKS)]
    held.sort(key=lambda each: -each.dbfs - 20 * np.log10(_common(span, each)))
    if len(held) == 2 and (first := min(held, key=lambda each: each.start)).shape == Shape.FILLER:
        call = held[held[0] is first]
        if call.start >= first.end:
            return Label(("hesitant",), False, _texts([call]))
    if held and _common(span, held[0]) >= FILLED_SHARE * length:
        best, rivalled = (
            held[0],
            any(2 * _common(span, each) > each.end - each.start for each in attempts if each is not held[0]),
        )
        speaker = best.speaker if best.shape == Shape.WORD and not rivalled else ""
        return Label((best.shape,), rivalled, _texts(held), speaker)
    if attempts and _common(span, attempts[0]) >= HELD_SHARE * length:
        shape = attempts[0].shape
        is_the_word = shape == Shape.STAMMER and span.end >= attempts[0].end - KEY_DELAY_BLOCKS
        return Label(
            ("word", "stammer") if is_the_word else ("part",) if shape in (Shape.WORD, Shape.STAMMER) else (shape,),
            False,
        )
    others = tuple(each.shape for each in inside if each.shape in _OTHER)
    return Label(others[:1] or _OTHER, bool(held))


def takes_in(scenes: Sequence[Scene], model: Path) -> Iterator[tuple[Take, Label]]:
    """What the game would propose. The spotter's network runs on a whole scene at once, which is quicker."""
    rng, network, weights = np.random.default_rng(0), fitting.load(model), SpotterWeights.load(model)
    for scene in scenes:
        log_mel, spotter = scene.log_mel, Spotter(weights)
        outputs = torch.cat(network(torch.from_numpy(fitting.inputs_of(log_mel[None]))), dim=2)[0].numpy()
        for span in (span for position, row in enumerate(outputs, 1) for span in spotter.read(row, position)):
            first = max(0, span.start - (0 if rng.random() < NO_LEAD_SHARE else LEAD_BLOCKS))
            if span.end - span.start > TAIL_BLOCKS:
                yield Take(log_mel[2 * first : 2 * (span.end + TAIL_BLOCKS)], _NO_NOISE), label_of(span, scene.events)


def store(scenes: Sequence[Scene], model: Path, standard: np.ndarray, path: Path) -> list[tuple[int, int, Label]]:
    """Writes the features of all examples to one file, and gives the first row, the end and the label of each.

    `standard` has the mean of each feature, and then the inverse of its deviation.
    """
    (takes, labels), (mean, scale) = zip(*takes_in(scenes, model), strict=True), standard
    edges = np.cumsum([0, *(len(take.frames) // 2 for take in takes)]).tolist()
    rows = np.empty((edges[-1], len(mean)), np.int8)
    for number, features in frame_features(Network(model, embedder.DEPTH), takes):
        rows[edges[number] : edges[number + 1]] = (
            ((features - mean) * (scale * STEPS_A_DEVIATION)).round().clip(-127, 127)
        )
    np.save(path, rows)
    return list(zip(edges, edges[1:], labels, strict=False))


def load(path: Path, stored: Sequence[tuple[int, int, Label]]) -> list[Example]:
    """The features stay in their file, so that all processes share them."""
    rows = np.asarray(np.load(path, mmap_mode="r"))
    return [Example(rows[first:end], label) for first, end, label in stored]


def standard_of(scenes: Sequence[Scene], model: Path) -> np.ndarray:
    takes = [take for take, _ in takes_in(scenes, model)]
    frames = np.vstack([features for _, features in frame_features(Network(model, embedder.DEPTH), takes)])
    deviation = frames.std(axis=0)
    standard = np.stack([frames.mean(axis=0), 1 / np.maximum(deviation, np.median(deviation) / 10)])
    return standard.astype(np.float16).astype(np.float32)
