"""Our pipeline beside Vosk's stock microphone loop, on the same clips and the same model."""

import json
import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil
import vosk

from benchmarks.recordings import parser
from kakerlak import paths
from kakerlak.app.hearing import Hearing, hear_all
from kakerlak.audio.sound import RATE, Sound
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import own_model
from kakerlak.language.vocabulary import Vocabulary
from tests import sounds

STOCK_BLOCK = 8000
TAKE_SECONDS, ROUNDS = 3.0, 10  # a call every three seconds, as in a game
Loop = Callable[[Sound], Iterator[float]]  # gives the time of each call's answer, in seconds of audio


def ours(vocabulary: Vocabulary) -> Loop:
    classifier = Hearing(vocabulary).classifier()
    return lambda take: (each.decided_at for each in hear_all(classifier, sounds.blocks(take)) if each.heard != "other")


def stock(vocabulary: Vocabulary) -> Loop:
    model = own_model(paths.built_in_model(), vocabulary)
    phrases = json.dumps([*vocabulary.house_words, grammar.ANYTHING, grammar.NOISE], ensure_ascii=False)
    recogniser = vosk.KaldiRecognizer(model, RATE, phrases)

    def loop(take: Sound) -> Iterator[float]:
        for end in range(STOCK_BLOCK, len(take) + 1, STOCK_BLOCK):
            if recogniser.AcceptWaveform((take[end - STOCK_BLOCK : end] * 32767).astype(np.int16).tobytes()):
                if json.loads(recogniser.Result())["text"] in vocabulary.house_words:
                    yield end / RATE
            else:
                recogniser.PartialResult()
        recogniser.FinalResult()

    return loop


def measure(make: Callable[[Vocabulary], Loop], rounds: list[tuple[Vocabulary, list[Sound]]]) -> list[float]:
    lags, cpu, audio, memory, rng = [], 0.0, 0.0, [], random.Random(0)
    for vocabulary, words in rounds:
        loop = make(vocabulary)
        for word in words:
            end = 0.5 + (lead := rng.uniform(0, 0.5)) + len(word) / RATE
            take, before = sounds.in_a_room(lead, word, TAKE_SECONDS - 0.3 - end), time.process_time()
            lags += [answer - end for answer in loop(take)][:1]
            cpu, audio = cpu + time.process_time() - before, audio + len(take) / RATE
        memory.append(psutil.Process().memory_info().rss / 1e6)
        del loop
    return [len(lags), *(1000 * np.percentile(lags, [50, 95])), 100 * cpu / audio, memory[0]]


def main() -> None:
    data, rng = parser(__doc__).parse_args().data, random.Random(0)
    games = [data.house_words(rng) for _ in range(ROUNDS)]
    rounds = [(vocabulary, [each.cut() for each in four.values()]) for vocabulary, four in games]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as apart:
        results = list(apart.map(measure, (ours, stock), (rounds, rounds)))
    print(f"{'':24}    ours   stock   ratio")
    names = (
        f"answered, of {4 * ROUNDS}",
        "lag, median, ms",
        "lag, 95th percentile, ms",
        "CPU, % of one core",
        "memory, MB",
    )
    for name, own, baseline in zip(names, *results, strict=True):
        print(f"{name:24}{own:8.1f}{baseline:8.1f}{own / baseline:8.2f}")


if __name__ == "__main__":
    main()
