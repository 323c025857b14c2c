"""What calibration gains where the room and the microphone are unlike those that the detector was fitted on."""

import random
from collections.abc import Callable

import numpy as np

from benchmarks.recordings import VOICE_DBFS, echoed, filtered, parser
from kakerlak.app.hearing import Hearing, hear_all
from kakerlak.audio.sound import RATE, Sound, at_level, resampled
from kakerlak.game.cards import Call
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.learning.calibration import calibrate
from kakerlak.learning.samples import Ask, Sample, Sampler
from kakerlak.storage.takes import Room
from tests import sounds

Setting = Callable[[Sound], Sound]
PACES = (0.88, 0.94, 1.06, 1.12, 1.18)
OTHERS = 3  # noises tried for each slurper


def settings(response: Sound) -> dict[str, Setting]:
    def with_fan(sound: Sound) -> Sound:
        take = sounds.in_a_room(sound)
        return take + at_level(
            filtered(np.random.default_rng(0).standard_normal(len(take)), 100, 2500), VOICE_DBFS - 10
        )

    return {
        "much echo": lambda sound: sounds.in_a_room(echoed(sound, response, 4), dbfs=-46),
        "dull microphone": lambda sound: filtered(sounds.in_a_room(sound, dbfs=-46), 250, 2800),
        "fan": with_fan,
    }


def varied(slurp: Sound, pace: float, rng: random.Random) -> Sound:
    """A stand-in for another slurp by the same mouth: at another pace and pitch, and cut at both ends."""
    sound = resampled(slurp, RATE * pace)
    return sound[int(rng.uniform(0, 0.12) * len(sound)) : int(rng.uniform(0.88, 1) * len(sound))]


def main() -> None:
    data, rng, hearing = parser(__doc__).parse_args().data, random.Random(0), Hearing(Vocabulary.of(language("da")))

    def samples(takes: list[Sound]) -> list[Sample]:
        sampler = Sampler(hearing.classifier())
        return [sampler.sample(heard) for take in takes for heard in hear_all(sampler.classifier, sounds.blocks(take))]

    def slurped(take: Sound, room: Room | None) -> bool:
        return any(heard.heard == Call.SLURP for heard in hear_all(hearing.classifier(room), sounds.blocks(take)))

    print(
        f"{'':16}  slurps found, of {len(data.of('slurp'))}   noises taken for one, of {OTHERS * len(data.of('slurp'))}"
    )
    for name, setting in settings(data.of("room")[0].whole).items():
        talk = samples([setting(each.sound) for each in data.of("talk")[:3]])
        found, mistaken = np.zeros(2, int), np.zeros(2, int)
        for slurp in (each.sound for each in data.of("slurp")):
            own = samples([setting(varied(slurp, pace, rng)) for pace in PACES])
            quiet = sounds.blocks(setting(sounds.silence(1)))
            room = calibrate(name, None, quiet, {Call.SLURP: own, Ask.TALK: talk}, [], hearing.classifier().slurps).room
            found += [slurped(setting(slurp), each) for each in (None, room)]
            for noise in rng.sample(data.of("noise"), OTHERS):
                mistaken += [slurped(setting(noise.sound[: 2 * RATE]), each) for each in (None, room)]
        print(f"{name:16}{found[0]:10} -> {found[1]:2}{mistaken[0]:20} -> {mistaken[1]:2}")


if __name__ == "__main__":
    main()
