"""What the heads are fitted on: the sounds that the spotter finds in the scenes, each labelled by what is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from kakerlak.hearing import embedder, mel
from kakerlak.hearing.model.network import Network
from kakerlak.hearing.spotter import KEY_DELAY_BLOCKS, LONGEST_BLOCKS, Shape, Span
from kakerlak.hearing.take import LEAD_BLOCKS, TAIL_BLOCKS, Take
from training.hearing import spotter as fitting
from training.hearing.scenes import Event, Scene

# A span is of an event if it holds this share of it, and the event fills that share of the span.
HELD_SHARE = 0.7
FILLED_SHARE = 0.5
# Features are stored in a byte, with this many steps for a standard deviation.
STEPS_A_DEVIATION = 24
# This share of the takes has no lead, as those that earlier releases stored have none.
NO_LEAD_SHARE = 0.1

# The spotter proposes more here than in a game, so that the heads meet its doubtful cases too.
LOWEST_LOG_ODDS = -1.2
SAME_BLOCKS = 5

_OTHER = (Shape.TALK, Shape.NOISE)


@dataclass(frozen=True)
class Label:
    """The truth about one span."""

    classes: tuple[str, ...]  # any of these is right
    hides_a_call: bool
    text: str = ""
    speaker: str = ""


@dataclass(frozen=True)
class Example:
    """The standardised features of a span's frames, and its label."""

    features: np.ndarray
    label: Label


def _common(span: Span, event: Event) -> int:
    return max(0, min(span.end, event.end) - max(span.start, event.start))


def label_of(span: Span, events: Sequence[Event]) -> Label:
    length = span.end - span.start
    inside = sorted((each for each in events if _common(span, each)), key=lambda each: -_common(span, each))
    attempts = [each for each in inside if each.shape not in _OTHER]
    held = [each for each in attempts if _common(span, each) >= HELD_SHARE * min(each.end - each.start, LONGEST_BLOCKS)]
    held.sort(key=lambda each: -each.dbfs - 20 * np.log10(_common(span, each)))
    if len(held) == 2 and (first := min(held, key=lambda each: each.start)).shape == Shape.FILLER:
        call = held[held[0] is first]
        if call.start >= first.end:
            return Label(("hesitant",), False, call.text)
    if held and _common(span, held[0]) >= FILLED_SHARE * length:
        best, rivalled = (
            held[0],
            any(2 * _common(span, each) > each.end - each.start for each in attempts if each is not held[0]),
        )
        speaker = best.speaker if best.shape == Shape.WORD and not rivalled else ""
        return Label((best.shape,), rivalled, "" if rivalled else best.text, speaker)
    if attempts and _common(span, attempts[0]) >= HELD_SHARE * length:
        shape = attempts[0].shape
        is_the_word = shape == Shape.STAMMER and span.end >= attempts[0].end - KEY_DELAY_BLOCKS
        return Label(
            ("word", "stammer") if is_the_word else ("part",) if shape in (Shape.WORD, Shape.STAMMER) else (shape,),
            False,
        )
    others = tuple(each.shape for each in inside if each.shape in _OTHER)
    return Label(others[:1] or _OTHER, bool(held))


def spans_in(scene: Scene, network: fitting.Network) -> Iterator[Span]:
    """The spotter's proposals, but for those that repeat an earlier one."""
    with torch.no_grad():
        outputs = network(torch.from_numpy(fitting.inputs_of(scene.log_mel[None])))
    _, ended, since_end, _, keys, queries = (each[0].numpy() for each in outputs)
    bias, found = network.length_bias.detach().numpy(), list[Span]()
    for block in np.flatnonzero(ended[KEY_DELAY_BLOCKS:, 0] > LOWEST_LOG_ODDS) + KEY_DELAY_BLOCKS:
        starts = keys[KEY_DELAY_BLOCKS : block + 1][::-1][:LONGEST_BLOCKS] @ queries[block]
        start = block - KEY_DELAY_BLOCKS - int((starts + bias[: len(starts)]).argmax())
        span = Span(start, block + 1 - int(since_end[block].argmax()))
        if span.start < span.end and not any(span.repeats(each, SAME_BLOCKS) for each in found):
            found.append(span)
            yield span


def takes_in(scene: Scene, network: fitting.Network, rng: np.random.Generator) -> Iterator[tuple[Take, Label]]:
    for span in spans_in(scene, network):
        lead = 0 if rng.random() < NO_LEAD_SHARE else LEAD_BLOCKS
        frames = scene.log_mel[2 * max(0, span.start - lead) : 2 * (span.end + TAIL_BLOCKS)]
        yield Take(frames, np.zeros(mel.BANDS)), label_of(span, scene.events)


def examples(scenes: Sequence[Scene], finder: fitting.Network, network: Network, standard: np.ndarray) -> list[Example]:
    """`standard` has the mean of each feature, and then the inverse of its deviation."""
    rng, (mean, scale) = np.random.default_rng(0), standard
    return [
        Example(
            ((embedder.frame_features(network, take) - mean) * (scale * STEPS_A_DEVIATION))
            .round()
            .clip(-127, 127)
            .astype(np.int8),
            label,
        )
        for scene in scenes
        for take, label in takes_in(scene, finder, rng)
    ]


def standard_of(scenes: Sequence[Scene], finder: fitting.Network, network: Network) -> np.ndarray:
    rng = np.random.default_rng(0)
    frames = np.vstack(
        [embedder.frame_features(network, take) for each in scenes for take, _ in takes_in(each, finder, rng)]
    )
    deviation = frames.std(axis=0)
    return (
        np.stack([frames.mean(axis=0), 1 / np.maximum(deviation, np.median(deviation) / 10)])
        .astype(np.float16)
        .astype(np.float32)
    )
