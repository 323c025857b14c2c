"""The verdict on one showing of one card, from what was heard."""

import pytest

from kakerlak.game.cards import Call, Name
from kakerlak.game.game import Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant
from kakerlak.referee.judge import Judge
from tests.heard import heard
from tests.table import game_of

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")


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


def test_a_doubtful_stray_slurp_waits_for_the_real_call():
    assert ruling(heard("slurp", sure=False)) is None
    assert ruling(heard("slurp", sure=False), heard("svamp", 1.5)) == "right"
    assert ruling(heard("slurp", sure=False), until=4) == "unsure"


def test_a_missed_call_is_no_hesitation():
    assert ruling(heard("other", call_like=True)) is None
    assert ruling(heard("other", call_like=True), until=4) == "unsure"


def test_a_half_drowned_right_call_is_accepted_when_no_clear_one_follows():
    drowned = heard("other", call_like=True, also=(Call.SVAMP,))
    assert ruling(drowned) is None
    assert ruling(drowned, until=4) == "right"
    assert ruling(drowned, heard("porre", 1.5), until=4) == "wrong"
    assert ruling(heard("other", call_like=True, also=(Call.PORRE,)), until=4) == "unsure"


def test_a_filler_that_may_be_a_hum_is_accepted_where_mmm_is_right():
    game = game_of("namnam-svamp chili", "namnam-porre chili").then(Right(Call.SLURP))
    assert ruling(heard("filler", sure=False, also=(Call.MMM,)), game=game) == "right"
    assert ruling(heard("filler", sure=False), game=game) == "unsure"
    assert ruling(heard("filler", sure=False, also=(Call.MMM,))) == "unsure"


def test_table_noise_is_no_call_and_no_fault():
    assert ruling(heard("other"), heard("svamp", 1.5)) == "right"
    assert ruling(heard("other"), until=4) == "hesitation"


def test_a_call_belongs_to_the_turn_it_started_in():
    assert ruling(heard("mmm", -0.3), heard("svamp", 1)) == "right"
    assert ruling(heard("svamp", -0.3), until=4) == "hesitation"
    assert ruling(heard("mmm", -0.05), until=4) == "unsure"  # it ran on, and may have hidden the call


def test_a_near_word_is_asked_for_again_and_the_gentle_setting_takes_it():
    gentle = game_of("svamp", "svamp", players=(Player("Ida", help=Help(gentle=True)), Player("Bo")))
    near, stammer = heard("svamp", sure=False, name=Name.NEAR), heard("stammer", finished=Call.SVAMP)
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
    judge.hear(heard("porre", sure=False, also=(Call.CHILI,)))
    game = game.then(judge.verdict(2).right)
    assert game.expected.calls == (Call.CHILI,)
    assert ruling(heard("chili"), game=game) == ruling(heard("gulerod"), game=game) == "right"
