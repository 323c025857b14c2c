"""Putting hearing together from a model, a vocabulary, and what is stored about the room and the players."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from kakerlak import paths
from kakerlak.audio.sound import BLOCK, Sound
from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.cards import Call
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser, is_ours, own_model
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.segmenter import PAUSE_BLOCKS, Segmenter
from kakerlak.hearing.slurp import SlurpDetector
from kakerlak.hearing.voice import Voice
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.storage import settings
from kakerlak.storage.files import Notify
from kakerlak.storage.takes import ROOMS, VOICES, EnrolledVoice, Room, opened

OPENING_BLOCKS = 100


@dataclass(frozen=True)
class Hearing:
    """Loads the model once, and gives as many fresh ears as are wanted."""

    vocabulary: Vocabulary
    model: Path | None = None

    @cached_property
    def _parts(self) -> tuple[Recogniser, SlurpDetector, PublishedModel | None]:
        foreign = self.model and not is_ours(self.model)
        published = PublishedModel(self.model, self.vocabulary) if self.model and foreign else None
        folder = self.model if self.model and not foreign else paths.built_in_model()
        recogniser = Recogniser(own_model(folder, self.vocabulary), grammar.phrases(self.vocabulary))
        try:
            return recogniser, SlurpDetector.load(folder), published
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise KakerlakError(
                f"The model in {folder} has no whole slurp detector: install kakerlak again."
            ) from error

    def load(self) -> "Hearing":
        """Now, so that a fault in the model shows before anything else starts."""
        _ = self._parts
        return self

    def voice(self, enrolled: EnrolledVoice) -> Voice | None:
        takes = {call: opened(enrolled.takes.get(self.vocabulary.text(call).lower(), ())) for call in Call}
        return Voice(takes) if any(takes.values()) else None

    def classifier(self, room: Room | None = None, voices: Sequence[EnrolledVoice] = ()) -> Classifier:
        recogniser, slurps, published = self._parts
        if room:
            slurps = slurps.calibrated(opened(room.slurps), opened(room.others))
        matchers = {names.key(each.name): voice for each in voices if (voice := self.voice(each))}
        return Classifier(self.vocabulary, recogniser, slurps, matchers, published)

    def pipeline(self, room: Room | None = None, voices: Sequence[EnrolledVoice] = ()) -> Pipeline:
        return Pipeline(self.classifier(room, voices), np.array(room.background) if room else None)


def room(name: str | None, notify: Notify) -> Room | None:
    """The room of that name, or else the last one used, if any."""
    last = name or settings.load(notify).room
    found = ROOMS.load(last, notify) if last else None
    if name and not found:
        raise KakerlakError(f"There is no room {name!r}: see `kakerlak rooms`, or make it with `kakerlak calibrate`.")
    return found


def voices(players: Iterable[str], notify: Notify) -> tuple[EnrolledVoice, ...]:
    return tuple(voice for name in players if (voice := VOICES.load(name, notify)))


def opening_background(opening: Sequence[Sound]) -> np.ndarray | None:
    """For a recording that starts in mid-call, the room as it is later on. A microphone hears the room first."""
    levels = [float(block.var()) for block in opening]
    if not levels or max(levels[:15]) < 30 * np.percentile(levels, 5):
        return None
    segmenter = Segmenter()
    for number in np.argsort(levels)[: max(1, len(levels) // 20)].repeat(5):
        segmenter.push(opening[int(number)])
    return segmenter.background


def hear_all(classifier: Classifier, blocks: Iterable[Sound], background: np.ndarray | None = None) -> Iterator[Heard]:
    """The final answers for a recording, from a fresh start."""
    blocks = iter(blocks)
    opening = list(itertools.islice(blocks, OPENING_BLOCKS))
    found = opening_background(opening)
    pipeline = Pipeline(classifier, background if found is None else found)
    for block in itertools.chain(opening, blocks):
        yield from (heard for heard in pipeline.feed(block) if heard.final)
    for _ in range(PAUSE_BLOCKS * pipeline.busy):
        yield from (heard for heard in pipeline.feed(np.zeros(BLOCK, np.float32)) if heard.final)
    yield from pipeline.close()
