"""What it takes to be sure of a sound that is ground for a fault, from made-up scores."""

import pytest

from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.model import grammar
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary


def answer(scores, break_db):
    words = Vocabulary.of(language("da")).words
    found = Evidence({(grammar.ANYTHING,): 0, **scores}, words, 0.8, break_db, slurp_spectrum=-20).answer()
    return found.heard, found.sure


@pytest.mark.parametrize(("sound", "heard"), [(grammar.HUMMING, "mmm"), (grammar.FILLING, "filler")])
@pytest.mark.parametrize(("break_db", "sure"), [(1, True), (10, False)])
def test_a_held_sound_with_a_break_may_be_sobbing(sound, heard, break_db, sure):
    assert answer({(sound,): 11}, break_db) == (heard, sure)


@pytest.mark.parametrize(("word_alone", "break_db", "sure"), [(-2, 20, True), (6, 20, False), (-2, 8, False)])
def test_a_stammer_is_sure_only_with_a_break_and_far_ahead_of_the_plain_word(word_alone, break_db, sure):
    scores = {(grammar.AFTER_FALSE_START, "svamp"): 10, ("svamp",): word_alone}
    assert answer(scores, break_db) == ("stammer", sure)
