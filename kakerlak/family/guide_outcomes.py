"""What each guide does with its samples at the end: store them, and say how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning import words
from kakerlak.family.learning.calibration import calibrate
from kakerlak.family.learning.samples import Ask, Flaw, Sample
from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.players import Player
from kakerlak.hearing.likeness import too_alike
from kakerlak.narration.phrases import Phrases
from kakerlak.storage import settings
from kakerlak.storage.rooms import ROOMS, Room
from kakerlak.storage.takes import StoredTake

# Enrolment stores this many takes of each call.
MOST_ENROLLED = 10


@dataclass(frozen=True)
class Gathered:
    """What a guide collected."""

    samples: Mapping[Ask | Call, Sequence[Sample]]
    flaws: Sequence[tuple[Ask | Call, Flaw]]
    quiet: Sequence[Sound] = ()


@dataclass(frozen=True)
class Outcome:
    """How a guide went, as the family is told."""

    sentences: list[str]  # the first one sums up
    spectra: Mapping[Ask | Call, np.ndarray] = field(default_factory=dict)
    room: Room | None = None


def store_room(name: str, microphone: str | None, hearing: Hearing, gathered: Gathered) -> Outcome:
    _ = Phrases(hearing.vocabulary)
    result = calibrate(gathered.quiet, gathered.samples, gathered.flaws, hearing.classifier)
    room = Room(name, microphone, tuple(result.noise.tolist()), tuple(map(StoredTake.of, result.slurps)))
    troubles = [words.trouble(_, trouble) for trouble in result.troubles]
    if not (
        room.slurps or result.others or (any(block.any() for block in gathered.quiet) and not ROOMS.path(name).exists())
    ):
        raise KakerlakError(" ".join([_("I got no sound that I could use, so nothing is saved."), *troubles]))
    ROOMS.save(name, room)
    settings.remember_if_possible(room=name)
    summary = _(
        "I knew {found} of {slurps} slurps, and let {ignored} of {others} other sounds pass.",
        found=result.slurps_found, slurps=len(room.slurps), ignored=result.others_ignored, others=result.others,
    )  # fmt: skip
    return Outcome([summary, *troubles, _("The room {name} is saved.", name=name)], result.spectra, room)


def store_voice(player: Player, hearing: Hearing, memory: Memory, gathered: Gathered) -> Outcome:
    """Takes of words that were not asked for this time are kept."""
    _ = Phrases(hearing.vocabulary)
    takes = {
        hearing.word(call): [sample.take for sample in own[:MOST_ENROLLED]]
        for call in Call
        if (own := gathered.samples.get(call))
    }
    if not takes:
        raise KakerlakError(_("I got no sound that I could use, so nothing is saved."))
    memory.enrol(player, takes)
    hers = memory.takes.of(player.id)
    alike = [
        _("{one} and {other} sound very alike. Try again, and say them clearly.", one=_.word(one), other=_.word(other))
        for one, other in too_alike(
            {call: [each.take for each in hers if each.word == word] for word, call in hearing.words.items()},
            hearing.classifier.embed,
        )
    ]
    return Outcome([_("Now I know the voice of {name}.", name=player.name), *alike])


def sound_checked(hearing: Hearing, gathered: Gathered) -> Outcome:
    _ = Phrases(hearing.vocabulary)
    settings.remember_if_possible(sound_checked=True)
    if missed := [_.word(call) for call in Call if not gathered.samples.get(call)]:
        return Outcome([
            _("I had trouble hearing: {calls}.", calls=", ".join(missed)),
            _("You can play anyway, or teach me the room and your voices first."),
        ])  # fmt: skip
    return Outcome([_("I heard it all. Let us play!")])
