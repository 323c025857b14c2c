"""One test or more for each way in which a referee can be unfair."""

import ast
from pathlib import Path

import pytest

import kakerlak.hearing
from kakerlak.game.cards import Call, Name
from kakerlak.game.game import Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant
from kakerlak.referee.judge import Judge
from kakerlak.referee.messages import Command, Pause, Paused, Phase
from tests import sounds
from tests.table import Table, game_of, heard

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")


def ruling(*sounds, game=GAME, until=2.0):
    judge = Judge(game, 0)
    for sound in sounds:
        judge.hear(sound)
    verdict = judge.verdict(until)
    return verdict and (verdict.reason or verdict.ruling)


def test_hearing_cannot_know_what_is_expected():
    trees = [ast.parse(path.read_text("utf-8")) for path in Path(kakerlak.hearing.__file__).parent.glob("*.py")]
    imported = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name for name in imported if ".game" in name or ".referee" in name} == {
        "kakerlak.game.cards",
        "kakerlak.hearing.heard",
    }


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


def test_unsure_asks_again_and_costs_nothing():
    table = Table(GAME)
    table.turn("porre", sure=False)
    table.show_card()
    assert (table.game, table.referee.scene.seconds_left) == (GAME, pytest.approx(3))


def test_after_a_doubtful_lie_either_reading_is_accepted():
    table = Table(game_of("svamp chili chili", "svamp chili"))
    table.turn()
    table.turn("porre", sure=False, also=(Call.CHILI,))
    assert table.game.expected.calls == (Call.CHILI,)
    assert ruling(heard("chili"), game=table.game) == ruling(heard("gulerod"), game=table.game) == "right"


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


def test_the_three_seconds_run_to_the_start_of_the_call():
    table = Table(GAME)
    table.show_card()
    table.wait(2.96)
    table.sound("svamp", seconds=1)
    table.wait(0.5)
    assert [verdict.ruling for verdict in table.verdicts] == ["right"]
    assert ruling(heard("svamp", 3.2), until=4) == "hesitation"


def test_a_brothers_shout_does_not_cost_his_sister_the_pile():
    table = Table(GAME)
    table.show_card()
    table.wait(0.2)
    table.sound("porre")
    table.wait(0.6)
    table.sound("svamp")
    table.wait(1.2)
    assert [verdict.ruling for verdict in table.verdicts] == ["fault", "unsure"]
    assert table.game == GAME


def test_it_does_not_judge_its_own_voice():
    table = Table(GAME)
    table.classifier.answer = heard("porre")
    table.play(sounds.noise(3, -20), own_voice=True)
    assert table.phase == Phase.CUE
    table.show_card()
    table.play(sounds.noise(4, -20), own_voice=True)
    table.turn("svamp")
    assert [verdict.ruling for verdict in table.verdicts] == ["right"]


def test_the_click_of_a_key_is_over_before_the_card_turns():
    table = Table(GAME)
    table.turn("porre")
    table.press(Command.GO_ON)
    table.sound("slurp", seconds=0.1)
    table.turn()
    assert table.verdicts[-1].ruling == "right"


def test_a_call_belongs_to_the_turn_it_started_in():
    assert ruling(heard("mmm", -0.3), heard("svamp", 1)) == "right"
    assert ruling(heard("svamp", -0.3), until=4) == "hesitation"
    assert ruling(heard("mmm", -0.05), until=4) == "unsure"  # it ran on, and may have hidden the call


def test_the_verdict_comes_at_once_and_a_self_correction_revises_it():
    table = Table(GAME)
    table.show_card()
    table.wait(0.4)
    table.sound("svamp", seconds=0.2)
    table.wait(0.2)
    assert [verdict.ruling for verdict in table.verdicts] == ["right"]
    table.sound("stammer")
    table.wait(1.2)
    assert [verdict.reason for verdict in table.verdicts] == [None, "stammer"]
    assert table.game.position.seat == 0


@pytest.mark.parametrize("live_seconds", [0.02, 1.5])
def test_a_dead_microphone_voids_the_turn_until_a_sound_comes(live_seconds):
    table = Table(GAME)
    table.show_card()
    table.wait(live_seconds)
    table.play(sounds.silence(8))
    assert (table.of(Paused), table.verdicts, table.phase) == ([Paused(Pause.MUTED)], [], Phase.PAUSED)
    table.turn()
    assert table.left == [3, 4]


def test_a_noise_gate_does_not_stop_the_game():
    table = Table(GAME)
    table.play(sounds.silence(1))
    table.press(Command.SHOWN)
    table.play(sounds.silence(1))
    table.sound("svamp")
    table.play(sounds.silence(0.6))
    assert (table.left, table.of(Paused)) == ([3, 4], [])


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
