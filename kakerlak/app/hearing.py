"""Puts hearing together from a model, a vocabulary, and what is stored about the room and the players."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from zipfile import BadZipFile

from kakerlak import paths
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import Call
from kakerlak.game.players import PlayerId
from kakerlak.hearing import weights
from kakerlak.hearing.background import Background
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.evidence import Examiner
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser, is_ours, own_model
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.proposals import Proposer
from kakerlak.hearing.spotter import SpotterWeights
from kakerlak.hearing.takes import Known, Takes
from kakerlak.hearing.weights import Weights
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.rooms import ROOMS, Room


@lru_cache(maxsize=1)
def _fitted(model: Path) -> tuple[SpotterWeights, Embedder, Weights]:
    """These do not depend on the words, so a change of language keeps them, and the takes' embeddings with them."""
    try:
        embedder = Embedder(model)
        return SpotterWeights.load(model), embedder, Weights.load(model, embedder.features)
    except (OSError, ValueError, LookupError, BadZipFile) as error:
        raise KakerlakError(
            "The model in {folder} is damaged: download it, or install kakerlak, again.", folder=model
        ) from error


@dataclass(frozen=True)
class Hearing:
    """Loads the model once, and gives as many fresh pipelines as are wanted."""

    vocabulary: Vocabulary
    model: Path | None = None

    @cached_property
    def _parts(self) -> tuple[SpotterWeights, Examiner, Classifier]:
        foreign = self.model and not is_ours(self.model)
        published = PublishedModel(self.model, self.vocabulary) if self.model and foreign else None
        folder = self.model if self.model and not foreign else paths.built_in_model()
        with ThreadPoolExecutor(1) as beside_vosk:
            # A model of our kind that has no weights of its own only names the words.
            loading = beside_vosk.submit(
                _fitted, folder if (folder / weights.FILE).exists() else paths.built_in_model()
            )
            recogniser = Recogniser(own_model(folder, self.vocabulary), grammar.phrases(self.vocabulary))
        spotter, embedder, weighing = loading.result()
        examiner = Examiner(self.vocabulary, recogniser, embedder, published)
        return spotter, examiner, Classifier(self.vocabulary, weighing, embedder)

    @property
    def classifier(self) -> Classifier:
        return self._parts[2]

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

    def pipeline(
        self, room: Room | None = None, takes: Takes | None = None, player: PlayerId | None = None
    ) -> Pipeline:
        spotter, examiner, classifier = self._parts
        proposer = Proposer(spotter, Background(room.background if room else None))
        return Pipeline(proposer, examiner, classifier, TurnContext(player, self.known(room, takes)))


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
