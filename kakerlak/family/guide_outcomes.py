"""What each guide does with its samples at the end: store them, and say how it went."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning import words
from kakerlak.family.learning.calibration import MOST_SAMPLES, calibrate
from kakerlak.family.learning.samples import Ask, Flaw, Sample, without_talk
from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.players import Player
from kakerlak.hearing.likeness import too_alike
from kakerlak.narration.phrases import Phrases
from kakerlak.storage import settings
from kakerlak.storage.files import locked, quietly
from kakerlak.storage.rooms import ROOMS, Room
from kakerlak.storage.takes import StoredTake


@dataclass(frozen=True)
class Gathered:
    """What a guide collected."""

    samples: Mapping[Ask | Call, Sequence[Sample]]
    flaws: Sequence[tuple[Ask | Call, Flaw]]
    quiet: Sequence[Sound] = ()

    def without_talk(self) -> "Gathered":
        """At the microphone, someone may say anything in place of a call."""
        samples = {ask: without_talk(ask, own) if isinstance(ask, Call) else own for ask, own in self.samples.items()}
        return Gathered(samples, self.flaws, self.quiet)


@dataclass(frozen=True)
class Outcome:
    """How a guide went, as the family is told."""

    sentences: list[str]  # the first one sums up
    spectra: Mapping[Ask | Call, np.ndarray] = field(default_factory=dict)
    room: Room | None = None


def store_room(name: str, microphone: str | None, hearing: Hearing, gathered: Gathered) -> Outcome:
    """The room keeps its clearest slurps, old or new, and its old background unless a new one was heard."""
    _ = Phrases(hearing.vocabulary)
    result = calibrate(gathered.quiet, gathered.samples, gathered.flaws, hearing.classifier)
    troubles = [words.trouble(_, trouble) for trouble in result.troubles]
    has_quiet = any(block.any() for block in gathered.quiet)
    with locked():
        earlier = ROOMS.read(ROOMS.path(name), quietly)
        if not (result.slurps or result.others or (has_quiet and not earlier)):
            raise KakerlakError(" ".join([_("I got no sound that I could use, so nothing is saved."), *troubles]))
        background = earlier.background if earlier and not has_quiet else tuple(result.noise.tolist())
        slurps = dict.fromkeys([*(earlier.slurps if earlier else ()), *map(StoredTake.of, result.slurps)])
        clearest = sorted(slurps, key=lambda slurp: -slurp.take().above_background_db)[:MOST_SAMPLES]
        room = Room(name, microphone, background, tuple(slurp for slurp in slurps if slurp in clearest))
        ROOMS.save(name, room)
    settings.remember_if_possible(room=name)
    summary = _(
        "I knew {found} of {slurps} slurps, and let {ignored} of {others} other sounds pass.",
        found=result.slurps_found, slurps=len(result.slurps), ignored=result.others_ignored, others=result.others,
    )  # fmt: skip
    return Outcome([summary, *troubles, _("The room {name} is saved.", name=name)], result.spectra, room)


def store_voice(player: Player, hearing: Hearing, memory: Memory, gathered: Gathered) -> Outcome:
    _ = Phrases(hearing.vocabulary)
    takes = {
        hearing.word(call): [sample.take for sample in own] for call in Call if (own := gathered.samples.get(call))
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
