"""The real pipeline and the built-in model, on synthetic voices."""

import collections
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import RATE, at_level, resampled
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import VEGETABLES, Answer, Name
from kakerlak.hearing.explanation import explanation
from kakerlak.hearing.recording import hear_recording
from kakerlak.language.languages import codes, language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.judge.judge import Judge
from simulation import sounds
from simulation.microphones import Defect, Microphone
from simulation.recordings import Recordings
from simulation.sounds import in_a_room, said
from tests.support.table import game_of

MEASURE = Path(__file__).parents[3] / "shared/audio/measure"


@pytest.fixture
def hear(hearing):
    return lambda sound: list(hear_recording(hearing.pipeline(), sounds.blocks(sound)))


@pytest.fixture
def calls(hear):
    return lambda sound: [each.heard for each in hear(sound) if each.heard != "other"]


@pytest.mark.parametrize("call", [*VEGETABLES, "slurp", "mmm"])
def test_each_call_is_heard_once_where_it_is(hear, call):
    (heard,) = hear(in_a_room(said(call), 2.5))
    assert heard.heard == call
    assert heard.start == pytest.approx(0.5, abs=0.12)
    assert 0 < heard.decided_at - heard.end <= 0.15


@pytest.mark.parametrize("call", VEGETABLES)
def test_a_word_is_decided_within_a_tenth_of_a_second(hear, call):
    (heard,) = hear(in_a_room(said(call), 2.5))
    assert heard.decided_at - heard.end <= 0.1


@pytest.mark.parametrize("code", codes())
def test_each_language_hears_its_own_words(code):
    vocabulary = Vocabulary.of(language(code), insatiable=True)
    hearing = Hearing(vocabulary)
    for call in VEGETABLES:
        sound = in_a_room(said(vocabulary.text(call), language(code).voice))
        assert [each.heard for each in hear_recording(hearing.pipeline(), sounds.blocks(sound))] == [call]


@pytest.mark.parametrize(("text", "call"), [("en svamp", "svamp"), ("gulerødder", "gulerod"), ("sjili", "chili")])
def test_other_ways_to_say_it(calls, text, call):
    assert calls(in_a_room(said(text))) == [call]


def test_a_second_name_is_only_near_outside_the_variant(hear):
    assert [(each.heard, each.name, each.sure) for each in hear(in_a_room(said("rodfrugt")))] == [
        ("gulerod", Name.NEAR, False)
    ]


@pytest.mark.parametrize("seconds", [0.4, 2, 7])
def test_a_hum_is_mmm_however_long(calls, seconds):
    assert calls(in_a_room(sounds.hum(seconds))) == ["mmm"]


def test_a_filler_alone_and_before_a_call(hear):
    assert [each.heard for each in hear(in_a_room(sounds.filler()))] == ["filler"]
    found = hear(in_a_room(sounds.filler(), 0.2, said("chili")))
    assert [(each.heard, each.finished) for each in found] == [("filler", "chili")]


@pytest.mark.parametrize("word", ["svamp", "porre"])
def test_a_stammer(hear, word):
    start = said("svamp")[: int(0.27 * RATE)]
    assert [(each.heard, each.finished) for each in hear(in_a_room(start, 0.2, said(word)))] == [("stammer", word)]


def test_asking_whose_turn_it_is_is_no_call(calls):
    assert calls(in_a_room(said("hvis tur er det nu?"))) == []


def test_a_call_over_softer_talk_is_decided_when_it_ends(hear):
    sound, word = at_level(said("hvis tur er det egentlig nu, og hvor er min kop?"), -38), said("gulerod")
    sound[RATE // 2 :][: len(word)] += word
    (call,) = [each for each in hear(in_a_room(sound)) if each.heard != "other"]
    assert call.heard == "gulerod"
    assert call.decided_at < 1.3 + len(word) / RATE < len(sound) / RATE


@pytest.mark.parametrize("words", [("chili", "svamp"), ("gulerod", "chili"), ("svamp", "gulerod")])
def test_neither_of_two_calls_that_overlap_is_lost(hear, words):
    first, second = map(said, words)
    at = len(first) - int(0.15 * RATE)
    sound = np.pad(second, (at, 0))
    sound[: len(first)] += first
    heard = hear(in_a_room(sound))
    assert [word for word in words if any(each.heard == word or each.hides(word) > 0.2 for each in heard)] == [*words]


@pytest.mark.parametrize(("seconds", "may_hide_a_call"), [(0.1, False), (2.4, True)])
def test_only_a_long_noise_may_have_hidden_a_call(hear, seconds, may_hide_a_call):
    knocks = sounds.noise(seconds, -20) * np.resize(np.exp(-np.arange(1600) / 200), int(seconds * RATE))
    heard = hear(in_a_room(knocks))
    assert {each.heard for each in heard} <= {"other"}
    assert any(each.masking > 0.5 for each in heard) == may_hide_a_call


def test_a_sentence_is_likelier_her_own_than_knocks_are(hear):
    knocks = sounds.noise(1.2, -20) * np.resize(np.exp(-np.arange(3200) / 200), int(1.2 * RATE))
    [sentence] = hear(in_a_room(said("hvis tur er det nu?")))
    assert max(each.no_call for each in hear(in_a_room(knocks))) < 1 < sentence.no_call


def test_a_timers_tone_is_no_hum(calls):
    tone = np.sin(2 * np.pi * 800 * np.arange(2 * RATE) / RATE).astype(np.float32)
    assert calls(in_a_room(at_level(tone, -20))) == []


@pytest.mark.parametrize("defect", Defect)
def test_a_poor_microphone_loses_no_call(hearing, defect):
    microphone, pipeline = Microphone(defect, np.random.default_rng(0)), hearing.pipeline()
    words = ["gulerod", "chili", "svamp"] * 5
    sound = in_a_room(1, *(part for word in words for part in (at_level(said(word), -30), 1.0)))
    reports = [each for block in sounds.blocks(sound) for each in pipeline.feed(microphone.hear(block))]
    assert [each.heard for each in reports if each.final and each.heard != "other"] == words
    assert pipeline.narrow_band == (defect == Defect.NARROW_BAND)


@pytest.mark.parametrize(("television_dbfs", "too_noisy"), [(-46, False), (-22, True)])
def test_it_knows_when_the_background_is_too_loud(hearing, television_dbfs, too_noisy):
    pipeline = hearing.pipeline()
    for block in sounds.blocks(sounds.television(14, television_dbfs)):
        pipeline.feed(block)
    assert pipeline.too_noisy == too_noisy
    for block in sounds.blocks(sounds.noise(8)):
        pipeline.feed(block)
    assert not pipeline.too_noisy


@pytest.mark.parametrize(
    ("text", "answer"),
    [("ja", "yes"), ("nej", "no"), ("videre", "go-on"), ("stop", "stop"), ("pause", "pause"), ("lastbil", None)],
)
def test_it_hears_an_answer_only_while_it_expects_one(hearing, text, answer):
    pipeline, blocks = hearing.pipeline(), sounds.blocks(in_a_room(said(text)))
    assert [each.answer for each in hear_recording(pipeline, blocks)] == [None]
    pipeline.expect_answers(frozenset(Answer))
    assert [each.answer for each in hear_recording(pipeline, blocks)] == [answer]


@pytest.mark.parametrize("call", VEGETABLES)
def test_no_call_is_taken_for_stop(hearing, call):
    (pipeline := hearing.pipeline()).expect_answers(frozenset({Answer.STOP, Answer.PAUSE}))
    found = hear_recording(pipeline, sounds.blocks(in_a_room(said(call))))
    assert [(each.heard, each.answer) for each in found] == [(call, None)]


def test_one_call_and_then_a_minute_of_empty_room(hear):
    assert [each.heard for each in hear(in_a_room(said("chili"), 60))] == ["chili"]


def test_a_call_after_ten_silent_minutes(hearing):
    quiet, call = sounds.blocks(sounds.noise(10)), sounds.blocks(in_a_room(said("gulerod")))
    first, last = hear_recording(hearing.pipeline(), [*call, *quiet * 60, *call])
    assert (last.heard, last.sure) == (first.heard, first.sure) == ("gulerod", True)


def test_a_borderline_clip_gets_the_same_answer_every_time(hear):
    sound = in_a_room(said("kamp"), dbfs=-34)
    first = hear(sound)
    assert first
    assert all(hear(sound) == first for _ in range(20))


@pytest.mark.parametrize("second", ["chili", "svamp"])
def test_two_calls_400_ms_apart(calls, second):
    assert calls(in_a_room(said("chili"), 0.4, said(second))) == ["chili", second]


def test_a_fast_call_and_a_soft_one(calls):
    assert calls(in_a_room(said("gulerod", pace=225), 1, at_level(said("gulerod"), -41))) == ["gulerod"] * 2


def test_a_soft_child_in_a_quiet_room_is_heard_between_loud_players(calls):
    loud, soft = at_level(said("chili"), -22), at_level(said("gulerod"), -48)
    assert calls(in_a_room(loud, 1, loud, 1, loud, 1, soft, dbfs=-70)) == ["chili"] * 3 + ["gulerod"]


def test_a_faint_call_is_never_sure(hearing, hear):
    (heard,) = hear(in_a_room(at_level(said("gulerod"), -62), dbfs=-85))
    assert not heard.sure
    assert "soft" in explanation(heard, hearing.vocabulary)


def test_the_probabilities_add_up_and_are_explained(hearing, hear):
    (heard,) = hear(in_a_room(said("gulerod")))
    assert sum(heard.probabilities.values()) == pytest.approx(1)
    assert f"'gulerod' ({heard.probabilities['gulerod']:.0%})" in explanation(heard, hearing.vocabulary)


@pytest.mark.parametrize("word", ["kokos", "ananas"])
def test_a_word_that_repeats_itself_is_no_stammer(word):
    hearing = Hearing(Vocabulary.of(language("da"), house_words=[word, "porre", "chili", "gulerod"]))
    assert [each.heard for each in hear_recording(hearing.pipeline(), sounds.blocks(in_a_room(said(word))))] == [
        "svamp"
    ]


def test_a_call_that_is_heard_in_a_sentence_is_marked_so_that_it_is_not_stored(hear):
    (alone,), (in_a_sentence,) = (hear(in_a_room(said(each))) for each in ("gulerod", "det er en gulerod"))
    assert [(each.heard, each.amid_talk) for each in (alone, in_a_sentence)] == [("gulerod", False), ("gulerod", True)]


def test_it_follows_a_dishwasher_that_starts(calls):
    loud = in_a_room(5, said("chili"), dbfs=-40)
    assert calls(np.concatenate([sounds.noise(3, -62), loud])) == ["chili"]


@pytest.mark.parametrize("gaps", [(0, 0), (0, 1), (1, 1)])
def test_a_call_between_exact_zeros_or_at_the_very_start(calls, gaps):
    assert calls(np.concatenate([sounds.silence(gaps[0]), said("gulerod"), sounds.silence(gaps[1])])) == ["gulerod"]


@pytest.mark.parametrize(
    ("name", "rate", "subtype"),
    [
        ("a.wav", 8_000, "PCM_U8"),
        ("a.wav", 96_000, "FLOAT"),
        ("a.flac", 44_100, "PCM_24"),
        ("æ ø.ogg", 48_000, "VORBIS"),
        ("a.mp3", 22_050, None),
    ],
)
@pytest.mark.parametrize("channel", [0, 1])
def test_files_as_people_save_them(hearing, tmp_path, name, rate, subtype, channel):
    stereo = np.stack([sound := in_a_room(said("gulerod")), 0 * sound][:: 1 - 2 * channel], axis=1)
    path = sounds.saved(tmp_path / name, stereo, rate, subtype=subtype)
    assert [each.heard for each in hear_recording(hearing.pipeline(), file_blocks(path))] == ["gulerod"]
    assert np.concatenate(list(file_blocks(path))).std() == pytest.approx(sound.std(), rel=0.15)


def test_samples_that_are_no_numbers_do_not_spoil_the_rest(hearing, tmp_path):
    sound = in_a_room(1, said("gulerod"))
    sound[[100, 200]] = np.nan, np.inf
    path = sounds.saved(tmp_path / "a.wav", sound, subtype="FLOAT")
    heard = [each.heard for each in hear_recording(hearing.pipeline(), file_blocks(path))]
    assert [each for each in heard if each != "other"] == ["gulerod"]


def test_an_endless_sound_is_not_kept(hearing):
    roar = sounds.blocks(resampled(sounds.noise(1, -20), RATE) * np.resize(np.repeat([1, 0.02], 1600), RATE))
    peaks = []
    for seconds in (10, 40):
        tracemalloc.start()
        blocks = (block.copy() for _ in range(seconds) for block in roar)
        collections.deque(hear_recording(hearing.pipeline(), blocks), maxlen=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 3 * RATE * 4  # three seconds' worth


def laughter(seconds):
    if not MEASURE.exists():
        pytest.skip("it needs the real laughs of the measuring recordings")
    laughs = [at_level(each.cut(), -20) for each in Recordings(MEASURE).of("noise") if "laugh" in each.text]
    return np.resize(np.concatenate(laughs), seconds * RATE)


@pytest.mark.parametrize("what", ["quick calls", "laughter"])
def test_the_tables_own_sounds_are_no_background(hearing, what):
    quick = [part for word in VEGETABLES * 6 for part in (at_level(said(word), -22), 0.25)]
    pipeline, was_too_noisy = hearing.pipeline(), False
    for block in sounds.blocks(in_a_room(*(quick if what == "quick calls" else [laughter(15)]))):
        pipeline.feed(block)
        was_too_noisy |= pipeline.too_noisy
    assert not was_too_noisy


@pytest.mark.parametrize("call", VEGETABLES)
def test_a_call_with_words_round_it_is_right_at_once(hear, call):
    judge, reports = Judge(game_of(call, call), 0), hear(in_a_room(said(f"det er en {call}")))
    for heard in reports:
        judge.hear(heard)
    assert judge.verdict(reports[-1].end).ruling == "right"
