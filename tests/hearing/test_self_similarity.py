import numpy as np
import pytest

from kakerlak.hearing.self_similarity import repetitions


def frames(phones, seed=0):
    """Each letter is a direction of its own, which lasts for three rows and is a little different in each."""
    rows = np.eye(26)[[ord(each) - ord("a") for each in phones]].repeat(3, axis=0)
    return rows + np.random.default_rng(seed).normal(0, 0.03, rows.shape)


def test_a_false_start_comes_again_wherever_it_is():
    for stammered in ("xguzgulerod", "xabcguzgulerod"):
        again, _, distance, comes_again = repetitions(frames(stammered)).T
        assert again.max() > 0.9
        assert again.argmax() - comes_again.argmax() == 9
        assert 20 * distance[again.argmax()] / again.max() == pytest.approx(9)


@pytest.mark.parametrize("word", ["xgulerod", "xsvaaaaaaaamp"])
def test_neither_a_plain_word_nor_a_drawled_one_has_a_stretch_that_comes_again(word):
    assert repetitions(frames(word))[:, 0].max() < 0.4


def test_a_word_that_is_said_twice_comes_again_whole():
    twice, stammered = ((repetitions(frames(each))[:, 0] > 0.4).sum() for each in ("xgulerodzgulerod", "xguzgulerod"))
    assert twice > 2 * stammered


def test_a_sound_may_be_too_short_to_repeat_anything():
    assert not repetitions(frames("xa")).any()
