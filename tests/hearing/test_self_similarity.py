import numpy as np
import pytest

from kakerlak.hearing.self_similarity import of_repetition, of_steadiness


def frames(phones, seed=0):
    """Each letter is a direction of its own, which lasts for three rows and is a little different in each."""
    rows = np.eye(26)[[ord(each) - ord("a") for each in phones]].repeat(3, axis=0)
    return rows + np.random.default_rng(seed).normal(0, 0.03, rows.shape)


def test_a_false_start_comes_again_wherever_it_is():
    for stammered in ("xguzgulerod", "xabcguzgulerod"):
        found = of_repetition(frames(stammered))
        assert found["again"] > 0.9
        assert np.exp(found["time between"]) == pytest.approx(9)


@pytest.mark.parametrize("word", ["xgulerod", "xsvaaaaaaaamp"])
def test_neither_a_plain_word_nor_a_drawled_one_has_a_stretch_that_comes_again(word):
    assert of_repetition(frames(word))["again, well"] == 0


def test_a_word_that_is_said_twice_comes_again_whole():
    twice, stammered = (of_repetition(frames(each)) for each in ("xgulerodzgulerod", "xguzgulerod"))
    assert twice["share that comes again"] > 2 * stammered["share that comes again"]


def test_a_sound_may_be_too_short_to_repeat_anything():
    assert of_repetition(frames("xab")) == {}


def test_one_vowel_is_steadier_than_a_word_though_the_soft_room_around_it_changes():
    loudness = np.repeat([0.01, 1, 1, 1, 1, 1, 0.01], 3)
    filler, word = (of_steadiness(frames(each), loudness) for each in ("xeeeeez", "xsvampz"))
    assert filler["steadiness"] > 0.95 > 0.5 > word["steadiness"]
    assert filler["sum of change"] < word["sum of change"]
