"""Hearing the table over the referee's own echo."""

import csv
from pathlib import Path

import numpy as np
import pytest

from kakerlak.app.interruptions import Interruptions
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.canceller import Canceller
from kakerlak.audio.sound import RATE, at_level, dbfs, resampled, trimmed
from kakerlak.audio.voices import Synthesiser
from kakerlak.language.languages import language
from simulation import sounds

WORDS = Path(__file__).parents[3] / "shared/audio/train/speech-commands-en"
SENTENCE = "Jeg spiser gulerødderne, og der er lige slurpet. Så skulle du lyve."


def speech(*texts):
    return np.concatenate(Synthesiser(print).render(texts, language("da")))


def echo_of(played, delay=0.18):
    """At -6 dB, with a room's reflections, through a microphone whose clock is 20 ppm off."""
    room = np.random.default_rng(0).standard_normal(1600) * np.exp(-np.arange(1600) / 400) * 0.03
    room[0] = 1
    echo = resampled((0.5 * np.convolve(played, room)).astype(np.float32), RATE, RATE * 1.00002)
    return np.pad(echo, (round(delay * RATE), 0))[: len(played)] + sounds.noise(len(played) / RATE + 1)[: len(played)]


def listen(played, captured, hearing=None, canceller=None):
    canceller, cleaned, answers = canceller or Canceller(), [], []
    interruptions = hearing and Interruptions(canceller, hearing.pipeline())
    for own, block in zip(sounds.blocks(played), sounds.blocks(captured), strict=True):
        canceller.play(own)
        canceller.capture(block, referee_speaks=True)
        cleaned.append(canceller.cleaned)
        answers += [each.answer for each in interruptions.feed(referee_speaks=True)] if interruptions else []
    return canceller, np.concatenate(cleaned), answers


@pytest.mark.parametrize("delay", [0.15, 0.9])
def test_the_echo_is_cancelled_within_a_sentence(delay):
    played = speech(SENTENCE)
    canceller, cleaned, _answers = listen(played, captured := echo_of(played, delay))
    assert (canceller.works, dbfs(captured[2 * RATE :]) - dbfs(cleaned[2 * RATE :]) > 20) == (True, True)


def test_it_works_with_headphones_and_not_with_a_speaker_that_it_cannot_follow():
    played = speech(SENTENCE)
    quiet = sounds.noise(len(played) / RATE + 1)[: len(played)]
    assert [listen(played, captured)[0].works for captured in (quiet, np.abs(played) / 2)] == [True, False]


def test_it_recovers_when_the_speakers_stream_has_stood_still():
    played = speech(SENTENCE)
    captured = echo_of(played)
    canceller = listen(played, captured)[0]
    for block in sounds.blocks(sounds.noise(1)):
        canceller.capture(block, referee_speaks=False)
    cleaned = listen(played, captured, canceller=canceller)[1]
    assert (canceller.works, dbfs(captured[2 * RATE :]) - dbfs(cleaned[2 * RATE :]) > 20) == (True, True)


def test_the_referee_never_takes_its_own_word_for_an_answer_even_as_the_delay_jumps(hearing):
    first, words = speech(SENTENCE), np.pad(speech("Stop!"), RATE // 3)
    played = np.concatenate([first, words, words, speech("Pause. Så spiller vi videre.")])
    captured = echo_of(played)
    captured[len(first) :] = echo_of(played, 0.22)[len(first) :]
    assert listen(played, captured, hearing)[2] == []


@pytest.mark.skipif(not WORDS.exists(), reason="the recordings in ../shared are absent")
def test_a_real_stop_is_heard_over_the_referee(hearing):
    with (WORDS / "manifest.csv").open(encoding="utf-8") as manifest:
        clips = [WORDS / row["path"] for row in csv.DictReader(manifest) if row["text"] == "stop"][:5]
    played = speech(*[SENTENCE] * 4)
    captured = echo_of(played)
    for number, clip in enumerate(clips, 1):
        word = at_level(trimmed(np.concatenate(list(file_blocks(clip)))), -26)
        captured[2 * RATE * number :][: len(word)] += word
    answers = listen(played, captured, hearing)[2]
    assert (set(answers), len(answers) >= len(clips)) == ({"stop"}, True)
