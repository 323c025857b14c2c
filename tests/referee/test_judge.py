"""The verdict on one showing of one card, from what was heard."""

import pytest

from kakerlak.game.cards import Call, Name
from kakerlak.game.game import Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant
from kakerlak.referee.judge import priors
from kakerlak.referee.judge.judge import Judge
from tests.support.heard import heard, with_probabilities
from tests.support.table import game_of

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")
SLURP_DUE = game_of("namnam-svamp chili", "namnam-porre chili")
HUM_DUE = SLURP_DUE.then(Right(Call.SLURP))


def ruling(*sounds, game=GAME, until=2.0):
    judge = Judge(game, 0)
    for sound in sounds:
        judge.hear(sound)
    verdict = judge.verdict(until)
    return verdict and (verdict.reason or verdict.ruling)


@pytest.mark.parametrize(
    ("call", "sure", "expected"),
    [
        ("svamp", True, "right"),
        ("svamp", False, "right"),
        ("porre", True, "wrong"),
        ("porre", False, "unsure"),
        ("filler", True, "filler"),
        ("filler", False, "unsure"),
        ("stammer", True, "stammer"),
        ("slurp", True, "wrong"),
    ],
)
def test_only_a_sure_call_can_be_a_fault(call, sure, expected):
    assert ruling(heard(call, sure=sure)) == expected


def test_a_doubtful_wrong_word_is_a_fault_only_once_her_right_word_is_known():
    def wrong_word(familiar):
        return with_probabilities(chili=0.8, own_voice=10, familiar=frozenset(familiar))

    assert (ruling(wrong_word([])), ruling(wrong_word([Call.SVAMP]))) == ("unsure", "wrong")


def test_a_clear_wrong_word_is_a_fault_whether_or_not_it_was_stammered():
    assert ruling(with_probabilities(gulerod=0.86, stammer=0.135, familiar=frozenset())) == "wrong"


def test_a_mistake_that_tempts_is_sooner_a_fault():
    def doubtful(call):
        return with_probabilities(**{call: 0.9, "slurp": 0.002}, own_voice=10)

    assert [ruling(doubtful(call), game=SLURP_DUE) for call in ("svamp", "chili")] == ["wrong", "unsure"]


def test_the_priors_are_those_of_one_fault_in_eight():
    faults = priors.WRONG_CALL + priors.CORRECTION + priors.FILLER + priors.FILLER_FIRST + priors.STAMMER
    assert faults + priors.SILENCE + priors.NO_CALL == pytest.approx(1 / 8)
    for game in (GAME, SLURP_DUE, HUM_DUE):
        wrong = [share for call, share in priors.wrong_calls(game).items() if call not in game.accepted]
        assert sum(wrong) == pytest.approx(1)


def test_a_doubtful_stray_slurp_waits_for_the_real_call():
    breath = with_probabilities(slurp=0.4, rest="noise")
    assert ruling(breath) is None
    assert ruling(breath, heard("svamp", 1.5)) == "right"


def test_a_likely_slurp_that_is_due_is_accepted_at_once():
    assert ruling(with_probabilities(slurp=0.4, rest="noise"), game=SLURP_DUE, until=1) == "right"


def test_the_wrong_noise_is_a_fault_even_if_it_may_have_been_no_call():
    assert ruling(with_probabilities(slurp=0.9, rest="noise"), game=HUM_DUE) == "wrong"
    assert ruling(with_probabilities(mmm=0.7, filler=0.25, rest="noise"), game=SLURP_DUE) == "wrong"


def test_a_missed_call_is_no_hesitation():
    assert ruling(heard("other", sure=False)) is None
    assert ruling(heard("other", sure=False), until=4) == "unsure"


def test_a_half_drowned_call_is_accepted_only_if_it_would_be_right():
    assert ruling(with_probabilities(svamp=0.3)) == "right"
    assert ruling(with_probabilities(svamp=0.02), heard("porre", 1.5)) == "wrong"
    assert ruling(with_probabilities(porre=0.3, masking=1), until=4) == "unsure"


def test_a_filler_that_may_be_a_hum_is_accepted_where_mmm_is_right():
    assert ruling(with_probabilities(filler=0.7, mmm=0.25), game=HUM_DUE) == "right"
    assert ruling(with_probabilities(filler=0.97, mmm=0.02), game=HUM_DUE) == "unsure"
    assert ruling(with_probabilities(filler=1), game=HUM_DUE) == "filler"


def test_a_wrong_word_in_another_voice_is_ignored_and_the_clock_runs_on():
    heckle = heard("porre", own_voice=0.005)
    assert ruling(heckle) is None
    assert ruling(heckle, heard("svamp", 1.2, own_voice=20)) == "right"


@pytest.mark.parametrize(
    ("hidden", "expected"), [({Call.SVAMP: 0.8}, "right"), ({Call.SVAMP: 0.06}, "unsure"), ({Call.CHILI: 0.8}, "wrong")]
)
def test_a_wrong_word_is_no_fault_if_the_right_call_lies_under_it(hidden, expected):
    assert ruling(heard("porre", masking=0).hiding(hidden)) == expected


def test_a_call_under_a_hecklers_second_name_does_not_take_that_name():
    judge = Judge(GAME, 0)
    judge.hear(heard("porre", name=Name.SECOND).hiding({Call.SVAMP: 0.9}))
    assert (judge.verdict(2).right.call, judge.verdict(2).right.name) == (Call.SVAMP, None)


def test_a_call_under_a_sound_from_the_turn_before_does_not_play_this_one():
    assert ruling(heard("other", -0.5, seconds=1.5).hiding({Call.SVAMP: 0.9}), until=4) == "unsure"


@pytest.mark.parametrize(("own_voice", "expected"), [(1, "right"), (0.005, "unsure")])
def test_the_right_word_amid_talk_plays_the_turn_unless_the_voice_is_surely_anothers(own_voice, expected):
    assert ruling(heard("other", own_voice=own_voice).hiding({Call.SVAMP: 0.9}), until=4) == expected


def test_a_sentence_that_may_have_the_right_word_in_it_does_not_play_the_turn():
    assert ruling(heard("other").hiding({Call.SVAMP: 0.4}), until=4) == "unsure"


@pytest.mark.parametrize(
    ("no_call", "hidden", "expected"), [(8, 0.03, "hesitation"), (1, 0.03, "unsure"), (8, 0.2, "unsure")]
)
def test_her_own_cough_buys_no_second_try_unless_her_call_may_lie_under_it(no_call, hidden, expected):
    assert ruling(heard("other", no_call=no_call).hiding({Call.SVAMP: hidden}), until=4) == expected


def test_a_laugh_from_the_turn_before_is_not_held_against_her():
    assert ruling(heard("other", -0.5, seconds=1.5, no_call=20).hiding({Call.SVAMP: 0.3}), until=4) == "unsure"


def test_the_gentle_setting_does_not_take_her_filler_for_a_sentence():
    gentle = game_of("svamp", "svamp", players=(Player("Ida", help=Help(gentle=True)), Player("Bo")))
    assert ruling(heard("filler", no_call=20), game=gentle, until=10) == "unsure"


def test_a_hum_in_two_parts_is_one_right_call():
    second = heard("mmm", 1.1, own_voice=8)
    assert ruling(with_probabilities(mmm=0.87, filler=0.12, own_voice=6), second, game=HUM_DUE) == "right"
    assert ruling(heard("filler", own_voice=6), second, game=HUM_DUE) == "filler"


def test_a_siblings_right_answer_does_not_play_the_turn():
    assert ruling(heard("svamp", own_voice=0.005)) is None
    assert ruling(heard("svamp", own_voice=0.005), until=4) == "unsure"
    assert ruling(heard("svamp", own_voice=0.1)) == "right"


@pytest.mark.parametrize(("own_voice", "expected"), [(30, "wrong"), (1, "unsure"), (0.03, "right")])
def test_a_wrong_word_and_then_the_right_one_depends_on_whose_voice_it_was(own_voice, expected):
    assert ruling(heard("porre", own_voice=own_voice), heard("svamp", 1.2)) == expected


def test_a_verdict_against_the_player_stays_open_and_a_clear_right_call_does_not():
    for call, settled_after in (("svamp", 0.9), ("porre", 1.8)):
        judge = Judge(GAME, 0)
        judge.hear(heard(call))
        assert [judge.settled(settled_after + step) for step in (-0.05, 0.05)] == [False, True]


def test_a_later_report_takes_the_place_of_those_that_it_overlaps():
    assert ruling(heard("svamp", final=False), heard("stammer", 0.4, seconds=1)) == "stammer"


def test_table_noise_is_no_call_and_no_fault():
    assert ruling(heard("other"), heard("svamp", 1.5)) == "right"
    assert ruling(heard("other"), until=4) == "hesitation"


def test_a_call_belongs_to_the_turn_it_started_in():
    assert ruling(heard("mmm", -0.3), heard("svamp", 1)) == "right"
    assert ruling(heard("svamp", -0.3), until=4) == "hesitation"
    assert ruling(heard("mmm", -0.05, seconds=0.8), until=4) == "unsure"  # it ran on, and may have hidden the call


def test_a_near_word_is_asked_for_again_and_the_gentle_setting_takes_it():
    gentle = game_of("svamp", "svamp", players=(Player("Ida", help=Help(gentle=True)), Player("Bo")))
    near, stammer = heard("svamp", name=Name.NEAR), heard("stammer", finished=Call.SVAMP)
    assert (ruling(near), ruling(stammer)) == ("unsure", "stammer")
    assert ruling(near, game=gentle) == ruling(stammer, game=gentle) == "right"
    assert ruling(heard("filler"), heard("svamp", 1.5), game=gentle) == "right"


def test_strict_second_names_must_alternate():
    game = game_of("svamp svamp", "porre porre", variant=Variant(strict=True, insatiable=True))
    game = game.then(Right(Call.SVAMP)).then(Right(Call.PORRE))
    assert ruling(heard("svamp"), game=game) == "wrong"
    assert ruling(heard("svamp", name=Name.SECOND), game=game) == "right"


def test_a_call_that_starts_after_the_deadline_is_a_hesitation():
    assert ruling(heard("svamp", 3.2), until=4) == "hesitation"


def test_after_a_doubtful_lie_either_reading_is_accepted():
    judge = Judge(game := game_of("svamp chili chili", "svamp chili").then(Right(Call.SVAMP)), 0)
    judge.hear(with_probabilities(porre=0.6, chili=0.3))
    game = game.then(judge.verdict(2).right)
    assert game.expected.calls == (Call.CHILI,)
    assert ruling(heard("chili"), game=game) == ruling(heard("gulerod"), game=game) == "right"
