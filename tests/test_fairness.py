"""One test or more for each way in which a referee can be unfair."""

import pytest

from kakerlak.referee.messages import Command, Pause, Paused, Phase
from tests import sounds
from tests.heard import heard
from tests.table import Table, game_of

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")


def test_unsure_asks_again_and_costs_nothing():
    table = Table(GAME)
    table.turn("porre", sure=False)
    table.show_card()
    assert (table.game, table.referee.scene.seconds_left) == (GAME, pytest.approx(3))


def test_the_three_seconds_run_to_the_start_of_the_call():
    table = Table(GAME)
    table.show_card()
    table.wait(2.96)
    table.sound("svamp", seconds=1)
    table.wait(0.5)
    assert [verdict.ruling for verdict in table.verdicts] == ["right"]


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
