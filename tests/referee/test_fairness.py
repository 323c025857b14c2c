"""One test or more for each way in which the referee, apart from its judge, can be unfair."""

import pytest

from kakerlak.game.players import Help
from kakerlak.referee.messages import Command, Pause, Paused, Phase, SetHelp, TakenBack
from tests.support.table import ZEROS, ScriptedGame, game_of

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")


@pytest.fixture
def table():
    return ScriptedGame(GAME)


def test_unsure_costs_nothing_and_leaves_the_card_up_with_a_fresh_clock(table):
    table.call("porre", sure=False)
    table.wait_for(Phase.OPEN)
    while table.phase != Phase.LISTENING:
        assert table.scene.card_up
        table.wait(0.02)
    assert (table.game, table.scene.seconds_left, table.scene.asked_again) == (GAME, pytest.approx(3), True)


@pytest.mark.parametrize("delay", [0.3, 0.6, 0.7, 0.8, 0.9, 1.2])
def test_a_child_who_says_it_again_at_once_is_heard(table, delay):
    table.call("porre", sure=False)
    table.wait(delay)
    table.sound("svamp")
    table.wait(1.5)
    assert table.left == [3, 4]


@pytest.mark.parametrize(("call", "delay"), [("svamp", 0.1), ("stammer", 0.8)])
def test_nobody_is_punished_for_a_call_that_the_referee_spoke_over_or_cut_off(table, call, delay):
    table.turn("porre", sure=False)
    table.referee_speaks(1)
    table.wait(delay)
    table.sound(call)
    table.wait(10)
    assert (table.game, table.verdicts[-1].doubt) == (GAME, "own-voice")


def test_a_wrong_call_well_after_the_referee_has_spoken_is_a_fault(table):
    table.turn("porre", sure=False)
    table.referee_speaks(1)
    table.turn("chili")
    assert table.rulings[-1] == "fault"


def test_no_card_turns_while_the_referee_speaks_and_its_voice_gets_no_verdict(table):
    table.referee_speaks(6)
    table.sound("porre", seconds=5)
    assert table.phase == Phase.CUE
    table.silent_turn()
    assert [verdict.reason for verdict in table.verdicts] == ["hesitation"]


def test_the_three_seconds_run_to_the_start_of_the_call(table):
    table.show_card()
    table.wait(2.96)
    table.sound("svamp", seconds=1)
    table.wait(0.5)
    assert table.rulings == ["right"]


def test_a_brothers_shout_does_not_cost_his_sister_the_pile(table):
    table.call("porre")
    table.wait(0.4)
    table.sound("svamp")
    table.wait(1.5)
    assert table.rulings[-1] != "fault"
    assert "fault" not in [event.event for event in table.game.log]


def test_the_click_of_a_key_is_over_before_the_card_turns(table):
    table.turn("porre")
    table.press(Command.GO_ON)
    table.sound("slurp", seconds=0.1)
    table.turn()
    assert table.rulings == ["fault", "right"]


def test_the_verdict_comes_at_once_and_a_self_correction_revises_it(table):
    table.call("svamp")
    assert (table.phase, table.rulings) == (Phase.OPEN, ["right"])
    table.sound("stammer")
    table.wait(1.2)
    assert [verdict.reason for verdict in table.verdicts] == [None, "stammer"]
    assert table.game.position.seat == 0


@pytest.mark.parametrize("live_seconds", [0.02, 1.5])
def test_a_dead_microphone_voids_the_turn_until_a_sound_comes(table, live_seconds):
    table.show_card()
    table.wait(live_seconds)
    table.wait(8, ZEROS)
    assert (table.of(Paused), table.verdicts, table.phase) == ([Paused(Pause.MUTED)], [], Phase.PAUSED)
    table.turn()
    assert table.left == [3, 4]


def test_a_noise_gate_does_not_stop_the_game(table):
    table.wait(3, ZEROS)
    table.press(Command.SHOWN)
    table.wait(1, ZEROS)
    table.sound("svamp")
    table.wait(0.6, ZEROS)
    assert (table.left, table.of(Paused)) == ([3, 4], [])


def gated_turn(table):
    table.wait(3, ZEROS)
    table.press(Command.SHOWN)
    table.wait(1, ZEROS)
    table.sound(table.game.expected.calls[0])
    table.wait(0.6, ZEROS)
    table.press(Command.SHOWN)


def test_behind_a_noise_gate_a_silent_player_hesitates_and_no_microphone_is_blamed(table):
    gated_turn(table)
    table.wait(4, ZEROS)
    assert (table.verdicts[-1].reason, table.of(Paused)) == ("hesitation", [])


def test_behind_a_noise_gate_a_child_without_a_clock_may_think(table):
    gated_turn(table)
    table.press(Command.PAUSE, SetHelp(1, Help(seconds=None)))
    table.wait(40, ZEROS)
    table.press(Command.GO_ON)
    table.wait(1, ZEROS)
    table.press(Command.SHOWN)
    table.wait(20, ZEROS)
    assert table.phase == Phase.LISTENING
    table.wait(11, ZEROS)
    assert table.scene.pause == Pause.MUTED


def test_a_microphone_that_is_muted_behind_a_noise_gate_costs_nobody_a_card(table):
    gated_turn(table)
    before = table.game
    for _ in range(20):
        table.wait(1, ZEROS)
        table.press(Command.SHOWN)
    assert (table.game, table.scene.pause) == (before, Pause.SILENCE)


@pytest.mark.parametrize("fault", [Pause.LOST, Pause.INTERRUPTED])
def test_a_fault_of_the_microphone_voids_even_a_wrong_call(table, fault):
    table.call("porre")
    table.press(fault)
    assert (table.game, table.scene.pause, table.of(TakenBack)) == (GAME, fault, [TakenBack(GAME, 1)])
    table.turn()
    assert table.left == [3, 4]


def test_a_fault_of_the_microphone_spares_a_right_call(table):
    table.call()
    table.press(Pause.INTERRUPTED)
    assert table.left == [3, 4]
