import pytest

from kakerlak.game.game import Game
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Variant, Why
from kakerlak.referee import messages
from kakerlak.referee.messages import Command, Leave, Pause, Phase, SetHelp
from kakerlak.referee.tutorial import Tutorial
from kakerlak.ui.terminal.keyboard import Presses
from tests.table import Table, game_of

GAME = game_of("svamp chili svamp chili", "porre gulerod porre gulerod")


@pytest.fixture
def table():
    return Table(GAME)


def test_right_calls_win_without_a_key(table):
    for _ in range(7):
        table.turn()
    assert (table.phase, table.game.position.winners) == (Phase.OVER, (0,))


def test_the_clock_waits_until_the_card_can_be_seen(table):
    table.wait(10)
    assert (table.phase, table.verdicts) == (Phase.TURNING, [])


def test_after_a_fault_play_waits_for_a_key(table):
    table.turn()
    table.turn("svamp")
    table.wait(10)
    assert (table.phase, table.left) == (Phase.WAITING, [3, 5])


@pytest.mark.parametrize(("key", "left"), [(Command.WAS_RIGHT, [3, 4]), (Command.WAS_FAULT, [4, 4])])
def test_after_two_unsures_the_table_decides(table, key, left):
    table.turn("porre", sure=False)
    table.turn("porre", sure=False)
    table.wait(5)
    assert table.phase == Phase.DECIDING
    table.press(key)
    assert (table.left, table.game.position.turn) == (left, 2)


def test_under_auto_the_second_unsure_is_accepted():
    table = Table(GAME, auto=True)
    table.turn("porre", sure=False)
    table.turn("porre", sure=False)
    assert [verdict.ruling for verdict in table.verdicts] == ["unsure", "unsure", "right"]


def test_overruling_works_both_ways(table):
    table.turn()
    table.turn("svamp")
    table.press(Command.OVERRULE)
    assert table.left == [3, 3]
    table.press(Command.OVERRULE)
    assert table.left == [3, 5]


def test_an_overrule_reaches_two_turns_back(table):
    for _ in range(3):
        table.turn()
    table.press(Command.OVERRULE_EARLIER)
    assert (table.left, table.game.player.name) == ([3, 5], "Bo")


def test_someone_else_said_that(table):
    table.turn("porre")
    table.press(Command.SOMEONE_ELSE)
    assert (table.game, table.phase) == (GAME, Phase.CUE)


def test_undo_reaches_two_turns_back_and_no_further(table):
    for _ in range(4):
        table.turn()
    for _ in range(20):
        table.press(Command.UNDO)
    assert table.game.position.turn == 3


def test_a_held_key_counts_once():
    presses = Presses()
    times = [0, *(0.5 + 0.03 * repeat for repeat in range(100)), 5]
    assert [time for time in times if presses.counts("o", time)] == [0, 5]


def test_a_pause_stops_the_clock_and_lets_help_change(table):
    table.show_card()
    table.wait(2)
    table.press(Command.PAUSE)
    table.wait(10)
    table.press(SetHelp(0, Help(seconds=None)))
    table.press(Command.GO_ON)
    table.show_card()
    table.wait(20)
    assert (table.phase, table.verdicts) == (Phase.LISTENING, [])


def test_finishing_now_lets_fewest_cards_win(table):
    table.turn()
    table.press(Command.FINISH)
    assert table.of(messages.Won)[0].game.position.winners == (0,)


def test_a_player_can_leave():
    table = Table(game_of("svamp svamp", "porre porre", "chili chili"))
    table.press(Command.PAUSE)
    table.press(Leave(0))
    assert (table.game.player.name, table.phase) == ("Bo", Phase.PAUSED)
    table.press(Leave(2))
    assert (table.phase, table.game.position.winners) == (Phase.OVER, (1,))


def test_three_silent_turns_are_refunded_and_pause_the_game(table):
    table.turn()
    before = table.game
    for _ in range(3):
        table.silent_turn()
    assert (table.game, table.referee.scene.pause) == (before, Pause.SILENCE)


@pytest.mark.parametrize("fault", [Pause.LOST, Pause.INTERRUPTED])
def test_a_fault_of_the_microphone_voids_even_a_wrong_call(table, fault):
    table.show_card()
    table.wait(0.3)
    table.sound("porre")
    table.wait(0.2)
    table.press(fault)
    assert (table.game, table.referee.scene.pause) == (GAME, fault)
    table.turn()
    assert table.left == [3, 4]


def test_a_player_who_is_often_asked_again_is_offered_enrolment():
    table = Table(GAME)
    for _ in range(3):
        table.turn("mmm", sure=False)
        table.turn()
        table.turn()
    assert table.of(messages.OftenAsked) == [messages.OftenAsked("Ida")]


def test_the_computer_calls_by_itself():
    table = Table(Game.deal((Player("Ida"), Player("Kakerlak", computer=True)), Variant(), 1, 4), auto=True)
    while table.phase != Phase.OVER:
        if table.game.player.computer:
            table.show_card()
            table.wait(2)
        else:
            table.turn()
    assert len(table.of(messages.ComputerCalled)) >= 3


@pytest.mark.parametrize("lie", ["svamp", "chili", "gulerod"])
def test_the_tutorial_meets_every_rule_and_punishes_no_mistake(lie):
    table, met = Table(GAME, referee=Tutorial), []
    table.turn("gulerod")
    while table.phase != Phase.OVER:
        expected = table.game.expected
        met.append((expected.why, expected.calls))
        table.turn(lie if table.game.position.turn == 3 else None)
    assert {why for why, _ in met} == set(Why)
    assert (len(met), met[-1][1]) == (7, ("mmm",))
