"""Puts hearing together from a model, a vocabulary, and what is stored about the room and the players."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import Call
from kakerlak.game.players import PlayerId
from kakerlak.hearing.classifier import Classifier, TurnContext
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.hearing.stages import Stages
from kakerlak.hearing.takes import Known, Takes
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.storage import settings
from kakerlak.storage.files import Notify, quietly
from kakerlak.storage.rooms import ROOMS, Room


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
