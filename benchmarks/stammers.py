"""Real words with their own first 200 ms in front, after a catch of the breath."""

import collections
import random

import numpy as np

from benchmarks.recordings import VOICE_DBFS, echoed, parser
from kakerlak.app.hearing import Hearing, hear_all
from kakerlak.audio.sound import RATE, resampled
from tests import sounds

ROUNDS = 40
CONDITIONS = {"quiet": (30, False, 1), "room": (15, True, 1), "child": (20, True, 1.25)}  # dB, echo, pace


def main() -> None:
    data, rng = parser(__doc__).parse_args().data, random.Random(0)
    counts = collections.Counter[tuple[str, str]]()
    for _ in range(ROUNDS):
        vocabulary, four = data.house_words(rng)
        classifier, word = Hearing(vocabulary).classifier(), max(four.values(), key=lambda each: len(each.text)).cut()
        start = word[: RATE // 5] * np.linspace(8, 0, RATE // 5, dtype=np.float32).clip(max=1)
        for name, (above_db, echoes, pace) in CONDITIONS.items():
            sound = resampled(np.concatenate([start, sounds.silence(1 / 8), word]), RATE * pace)
            sound = echoed(sound, rng.choice(data.of("room")).whole) if echoes else sound
            heard = {
                each.heard
                for each in hear_all(classifier, sounds.blocks(sounds.in_a_room(sound, dbfs=VOICE_DBFS - above_db)))
            }
            counts[name, "stammer" if "stammer" in heard else "nothing" if heard <= {"other"} else "a call"] += 1
    for name in CONDITIONS:
        print(
            f"{name:6}", *(f"{kind} {counts[name, kind] / ROUNDS:4.0%} " for kind in ("stammer", "a call", "nothing"))
        )


if __name__ == "__main__":
    main()
