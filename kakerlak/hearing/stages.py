"""Loads the three stages of hearing from a model, for one vocabulary."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile

from kakerlak import paths
from kakerlak.hearing import weights
from kakerlak.hearing.background import Background
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.evidence import Examiner
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser, damaged, is_ours, own_model
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.proposals import Proposer
from kakerlak.hearing.spotter import SpotterWeights
from kakerlak.hearing.weights import Weights
from kakerlak.language.vocabulary import Vocabulary


@lru_cache(maxsize=1)
def _fitted(model: Path) -> tuple[SpotterWeights, Embedder, Weights]:
    """These do not depend on the words, so a change of language keeps them, and the takes' embeddings with them."""
    try:
        embedder = Embedder(model)
        return SpotterWeights.load(model), embedder, Weights.load(model, embedder.features)
    except (OSError, ValueError, LookupError, BadZipFile) as error:
        raise damaged(model) from error


@dataclass(frozen=True)
class Stages:
    """What all pipelines for one vocabulary share."""

    spotter: SpotterWeights
    examiner: Examiner
    classifier: Classifier

    @classmethod
    def load(cls, vocabulary: Vocabulary, model: Path | None = None) -> "Stages":
        foreign = model and not is_ours(model)
        published = PublishedModel(model, vocabulary) if model and foreign else None
        folder = model if model and not foreign else paths.built_in_model()
        with ThreadPoolExecutor(1) as beside_vosk:
            has_weights = (folder / weights.FILE).exists()  # A model of our kind that has none only names the words.
            loading = beside_vosk.submit(_fitted, folder if has_weights else paths.built_in_model())
            recogniser = Recogniser(own_model(folder, vocabulary), grammar.phrases(vocabulary))
        spotter, embedder, weighing = loading.result()
        examiner = Examiner(vocabulary, recogniser, embedder, published)
        return cls(spotter, examiner, Classifier(vocabulary, weighing, embedder))

    def pipeline(self, context: TurnContext, room_noise: Sequence[float] | None = None) -> Pipeline:
        return Pipeline(Proposer(self.spotter, Background(room_noise)), self.examiner, self.classifier, context)
