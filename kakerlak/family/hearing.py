"""Puts hearing together from a model, a vocabulary, and what is stored about the room and the players."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kakerlak.family.learning.learner import Learner
from kakerlak.game.cards import Call
from kakerlak.game.players import PlayerId
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.stages import Stages
from kakerlak.hearing.takes import Known, Takes
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.messages import Follower, News, Settled, TakenBack
from kakerlak.storage.rooms import Room


@dataclass(frozen=True)
class Hearing:
    """Loads the model once, and gives as many fresh pipelines as are wanted."""

    vocabulary: Vocabulary
    model: Path | None = None

    @cached_property
    def _stages(self) -> Stages:
        return Stages.load(self.vocabulary, self.model)

    @property
    def classifier(self) -> Classifier:
        return self._stages.classifier

    def load(self) -> "Hearing":
        """Loads the model now, so that a fault in it shows before anything else starts."""
        _ = self._stages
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
        context = TurnContext(player, self.known(room, takes))
        return self._stages.pipeline(context, room.background if room else None)

    def learning_pipeline(self, room: Room | None, learner: Learner) -> tuple[Pipeline, Follower]:
        """A pipeline with the learner's takes, and the follower through which both learn from a game."""
        pipeline = self.pipeline(room, learner.at_table)

        def learn(news: News, _at: float) -> None:
            learner.follow(news)
            if isinstance(news, Settled | TakenBack):
                pipeline.know(self.known(room, learner.at_table))

        return pipeline, learn
