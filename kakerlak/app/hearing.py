"""Puts hearing together from a model, a vocabulary, and what is stored about the room and the players."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import Call
from kakerlak.hearing import weights
from kakerlak.hearing.answers import AnswerRecogniser
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser, is_ours, own_model
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.spectrum import SpectralDetector
from kakerlak.hearing.takes import Known, Takes
from kakerlak.hearing.weights import Weights
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.rooms import ROOMS, Room


@dataclass(frozen=True)
class Hearing:
    """Loads the model once, and gives as many fresh classifiers and pipelines as are wanted."""

    vocabulary: Vocabulary
    model: Path | None = None

    @cached_property
    def _parts(self) -> tuple[Recogniser, SpectralDetector, Weights, AnswerRecogniser, PublishedModel | None]:
        foreign = self.model and not is_ours(self.model)
        published = PublishedModel(self.model, self.vocabulary) if self.model and foreign else None
        folder = self.model if self.model and not foreign else paths.built_in_model()
        model = own_model(folder, self.vocabulary)
        # A model of our kind that has no weights of its own is weighed as the built-in one is.
        fitted = folder if (folder / weights.FILE).exists() else paths.built_in_model()
        try:
            detector, fitted_weights = SpectralDetector.load(fitted), Weights.load(fitted)
        except (OSError, ValueError, TypeError) as error:
            raise KakerlakError(
                "The model in {folder} is damaged: download it, or install kakerlak, again.", folder=fitted
            ) from error
        answers = AnswerRecogniser(model, self.vocabulary.language, fitted_weights)
        return Recogniser(model, grammar.phrases(self.vocabulary)), detector, fitted_weights, answers, published

    def load(self) -> "Hearing":
        """Loads the model now, so that a fault in it shows before anything else starts."""
        _ = self._parts
        return self

    def word(self, call: Call) -> str:
        """The word that a call's takes are stored under."""
        return self.vocabulary.text(call).lower()

    @property
    def words(self) -> dict[str, Call]:
        return {self.word(call): call for call in Call}

    def known(self, room: Room | None, takes: Takes | None) -> tuple[Known, ...]:
        """The takes that bear on this vocabulary, with the room's."""
        return replace(takes or Takes(), room=room.takes if room else ()).in_use(self.words)

    def classifier(self, room: Room | None = None, takes: Takes | None = None) -> Classifier:
        classifier = Classifier(self.vocabulary, *self._parts)
        classifier.known = self.known(room, takes)
        return classifier

    def pipeline(self, room: Room | None = None, takes: Takes | None = None) -> Pipeline:
        return Pipeline(self.classifier(room, takes), np.array(room.background) if room else None)


def room(name: str | None, notify: Notify) -> Room | None:
    """The room of that name, or else the last one used, if any."""
    last = name or settings.load(notify).room
    found = ROOMS.load(last, notify) if last else None
    if name and not found:
        raise KakerlakError(
            "There is no room {name!r}: see `kakerlak rooms`, or make it with `kakerlak calibrate`.", name=name
        )
    return found


def microphone(room: Room | None, asked_for_room: bool) -> str | None:
    """The one that was chosen on the start screen, or else the room's. A room that is asked for by name goes first."""
    chosen, the_rooms = settings.load(quietly).microphone, room.microphone if room else None
    return (the_rooms or chosen) if asked_for_room else (chosen or the_rooms)
