"""Hearing the table over the referee's own echo."""

import csv
import functools
from pathlib import Path

import numpy as np
import pytest

from kakerlak.app.interruptions import ANSWERS, Interruptions
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.canceller import Canceller
from kakerlak.audio.sound import BLOCK, RATE, at_level, dbfs, resampled, trimmed
from kakerlak.audio.spoken import Spoken
from kakerlak.audio.voices import Synthesiser, _levelled
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import Answer
from kakerlak.language import espeak
from kakerlak.language.languages import codes, language
from kakerlak.language.vocabulary import Vocabulary
from simulation import sounds, steady_voice
from tests.support.table import ScriptedPipeline

WORDS = Path(__file__).parents[3] / "shared/audio/train/speech-commands-en"
SENTENCE = "Jeg spiser gulerødderne, og der er lige slurpet. Så skulle du lyve."


def speech(*texts, code="da"):
    """The built-in voice, with the same samples in every run."""
    return np.concatenate([_levelled(steady_voice.espeak_voice(text, language(code).voice)) for text in texts])


def echo_of(played, delay=0.18, ppm=20):
    """At -6 dB, with a room's reflections, through a microphone whose clock is so many ppm off."""
    room = np.random.default_rng(0).standard_normal(1600) * np.exp(-np.arange(1600) / 400) * 0.03
    room[0] = 1
    echo = resampled((0.5 * np.convolve(played, room)).astype(np.float32), RATE, RATE * (1 + ppm / 1e6))
    return np.pad(echo, (round(delay * RATE), 0))[: len(played)] + sounds.noise(len(played) / RATE + 1)[: len(played)]


def listen(played, captured, hearing=None, canceller=None, phrases=()):
    """`phrases` has the text and the sound of each part of what is played."""
    canceller, cleaned, answers = canceller or Canceller(), [], []
    spoken = Spoken(clock=lambda: len(cleaned) * BLOCK / RATE)
    for text, sound in phrases:
        spoken.add(text, len(sound) / RATE)
    interruptions = hearing and Interruptions(canceller, hearing.pipeline(), spoken, hearing.vocabulary.language)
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


@pytest.mark.parametrize("ppm", [-200, 200])
def test_it_learns_how_the_clocks_drift_and_so_cancels_a_phrase_after_a_silence_from_its_start(ppm):
    before, phrase = np.pad(speech(SENTENCE, SENTENCE), (0, 2 * RATE)), trimmed(speech("Du skulle sige gulerod!"))
    played = np.pad(np.concatenate([before, phrase]), (0, RATE))
    captured = echo_of(played, ppm=ppm)
    cleaned = listen(played, captured)[1][3 * BLOCK :]
    start = slice(len(before) + round(0.18 * RATE), len(before) + round(0.48 * RATE))
    assert dbfs(captured[start]) - dbfs(cleaned[start]) > 25


def test_it_goes_on_working_through_short_phrases_while_the_delay_drifts_between_them():
    """At the quick pace the referee says no more than this. The clocks are a millisecond further apart each time."""
    first = speech(SENTENCE)
    canceller, works = listen(first, echo_of(first))[0], []
    jumps = canceller.jumps
    for number in range(1, 6):
        played = np.pad(trimmed(speech(f"{number + 1} kort!")), (3 * RATE, RATE // 3))
        captured = echo_of(played, 0.18 + number / 1000)
        for count, (own, block) in enumerate(zip(sounds.blocks(played), sounds.blocks(captured), strict=True)):
            canceller.play(own)
            canceller.capture(block, referee_speaks=count * BLOCK >= 3 * RATE)
            works.append(canceller.works)
    assert (all(works), canceller.jumps) == (True, jumps)


@pytest.mark.parametrize(
    ("code", "stop", "last"),
    [
        ("da", "Stop!", "Pause. Så spiller vi videre."),
        ("en", "Stop!", "Pause. Make a sound, and we go on."),
        ("de", "Stopp!", "Pause. Dann geht es weiter."),
    ],
)
def test_the_referee_never_takes_its_own_word_for_an_answer_even_as_the_delay_jumps(code, stop, last, monkeypatch):
    """A new voice's samples depend on what it has said. With these, what the jump leaves of "lyve" is near "videre"."""
    monkeypatch.setattr(espeak, "_library", functools.cache(steady_voice._new_copy))
    first = Synthesiser(print).render([SENTENCE] * 5, language("da"))[-1]
    word, ending = Synthesiser(print).render([stop, last], language(code))
    words = np.pad(word, RATE // 3)
    phrases = [(SENTENCE, first), (stop, words), (stop, words), (last, ending)]
    played = np.concatenate([sound for _text, sound in phrases])
    captured = echo_of(played)
    captured[len(first) :] = echo_of(played, 0.22)[len(first) :]
    assert listen(played, captured, Hearing(Vocabulary.of(language(code))), phrases=phrases)[2] == []


def go_ons(played, captured, ends_at, key_after=None):
    """What gets through where hearing, whatever its model, reports a "go on" that ends at that time."""
    pipeline, canceller, orders = ScriptedPipeline(), Canceller(), []
    interruptions = Interruptions(canceller, pipeline, Spoken(), language("da"))
    own, heard = (sounds.blocks(np.pad(each, (0, 2 * RATE))) for each in (played, captured))
    for number, (played_block, block) in enumerate(zip(own, heard, strict=True)):
        if number == round((ends_at - 0.3) * RATE / BLOCK):
            pipeline.begin(Answer.GO_ON, 0.3, {"sound": sounds.noise(0.3)})
        if key_after and number == round((ends_at + key_after) * RATE / BLOCK):
            interruptions.drop_what_is_held()
        referee_speaks = number * BLOCK < len(played)
        canceller.play(played_block)
        canceller.capture(block, referee_speaks)
        orders += interruptions.feed(referee_speaks)
    return orders


@pytest.mark.parametrize("seconds_left", [1.5, 0.3])
def test_a_go_on_counts_within_a_second_unless_the_delay_has_jumped_in_it_or_a_key_has_come_since(seconds_left):
    played = np.pad(trimmed(speech(SENTENCE)), (0, RATE // 3))
    jump = len(played) - RATE // 3 - round(seconds_left * RATE) + round(0.18 * RATE)
    steady, ends_at = echo_of(played), jump / RATE + 0.1
    jumping = np.concatenate([steady[:jump], echo_of(played, 0.22)[jump:]])
    first = go_ons(played, steady, ends_at)[0]
    assert (first.answer, first.ended_ago < 1) == (Answer.GO_ON, True)
    assert (go_ons(played, jumping, ends_at), go_ons(played, steady, ends_at, key_after=0.6)) == ([], [])


@pytest.mark.parametrize(("begins_after", "counts"), [(0.1, True), (0.45, False)])
def test_a_word_that_begins_just_as_the_referee_ends_counts_and_a_later_one_is_left_to_the_game(begins_after, counts):
    played = speech(SENTENCE)
    assert bool(go_ons(played, echo_of(played), len(played) / RATE + begins_after + 0.3)) == counts


@pytest.mark.parametrize(("text", "expected"), [("Så stopper vi.", set()), ("Så spiller vi videre.", {"stop"})])
def test_only_the_word_that_the_referee_is_saying_is_ignored(hearing, text, expected):
    played = speech(SENTENCE)
    captured, word = echo_of(played), at_level(trimmed(steady_voice.espeak_voice("stop", "da+f3")), -20)
    captured[2 * RATE :][: len(word)] += word
    assert set(listen(played, captured, hearing, phrases=[(text, played)])[2]) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("da", "Sig »videre« for at fortsætte", {Answer.GO_ON}),
        ("da", "Pause. Optagelsen stopper her.", {Answer.PAUSE, Answer.STOP}),
        ("en", "Wait! Say “go on”.", {Answer.PAUSE, Answer.GO_ON}),
        ("en", "Christopher is next.", {Answer.GO_ON}),
        ("de", "Halt! Wollt ihr weiterspielen?", {Answer.STOP, Answer.GO_ON}),
        ("de", "Du darfst die Karten behalten.", set()),
    ],
)
def test_an_answer_is_found_at_the_start_of_a_word(code, text, expected):
    assert {answer for answer in Answer if language(code).says(text, answer)} == expected


@pytest.mark.parametrize("code", codes())
def test_every_language_spells_each_answer_that_interrupts(code):
    assert {answer for answer, spellings in language(code).interrupting.items() if spellings} == ANSWERS


def test_a_phrase_counts_from_its_start_until_it_has_ended_or_is_cut_short():
    now = 0
    spoken = Spoken(clock=lambda: now)
    for text in ("first", "", "second", "third"):
        spoken.add(text, 2)
    assert spoken.within(1) == ["first"]
    now = 4.5
    assert (spoken.within(1), spoken.within(3)) == (["second"], ["first", "second"])
    spoken.hush()
    spoken.add("fourth", 9)
    assert spoken.within(1) == ["second", "fourth"]
    now = 6.5
    assert spoken.within(1) == ["fourth"]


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
