"""A key acts on the verdict that the screen shows, or does nothing."""

import pytest

from kakerlak.game.cards import Answer
from kakerlak.recordings.report import as_json
from kakerlak.referee import messages
from kakerlak.referee.messages import Command, Judged, Leave, Phase
from tests.support.table import ScriptedGame, game_of

GAME = game_of("svamp chili svamp chili", "porre gulerod porre gulerod")


@pytest.fixture
def table():
    return ScriptedGame(GAME)


def events_of(table, *keys):
    """What these keys make the game print."""
    before = len(table.news)
    table.press(*keys)
    events = filter(None, (as_json(item, 0) for item in table.news[before:]))
    return [(event["event"], event.get("turn")) for event in events]


def test_overruling_works_both_ways(table):
    table.turn()
    table.turn("svamp")
    assert events_of(table, Command.OVERRULE) == [("disputed", 2), ("verdict", 2)]
    assert table.left == [3, 3]
    table.press(Command.OVERRULE)
    assert table.left == [3, 5]


def test_overruling_after_a_re_ask_accepts_the_doubted_call_and_spares_the_previous_player(table):
    table.turn()
    table.turn("svamp", sure=False)
    table.show_card()
    table.press(Command.OVERRULE)
    assert (table.left, table.rulings) == ([3, 3], ["right", "unsure", "right"])


def test_someone_else_before_any_verdict_does_nothing(table):
    table.turn()
    table.show_card()
    assert (events_of(table, Command.SOMEONE_ELSE), table.left, table.phase) == ([], [3, 4], Phase.LISTENING)


@pytest.mark.parametrize("how", [ScriptedGame.call, ScriptedGame.turn])
def test_someone_else_has_the_card_played_again(table, how):
    how(table, "porre")
    assert events_of(table, Command.SOMEONE_ELSE) == [("taken-back", 1)]
    assert (table.game, table.phase, table.of(messages.TakenBack)[0].turns) == (GAME, Phase.CUE, 1)


@pytest.mark.parametrize(
    "key", [Command.REPEAT, Command.WAS_RIGHT, Command.WAS_FAULT, Command.GO_ON, Command.HUSH, Command.PAUSE]
)
def test_a_key_between_a_hecklers_word_and_the_right_call_makes_no_fault(table, key):
    table.call("porre")
    table.press(key)
    table.wait(0.3)
    table.sound("svamp")
    table.wait(1.5)
    assert "fault" not in [event.event for event in table.game.log]
    assert table.scene.last is None or table.scene.last.verdict.ruling != "fault"


def test_a_pause_does_not_get_a_player_out_of_her_fault(table):
    table.call("porre")
    table.press(Command.PAUSE)
    table.wait_for(Phase.PAUSED)
    assert [event.event for event in table.game.log] == ["fault"]


@pytest.mark.parametrize("how", [ScriptedGame.call, ScriptedGame.turn])
def test_under_auto_overruling_a_second_unsure_logs_no_fault(how):
    table = ScriptedGame(GAME, auto=True)
    table.turn("porre", sure=False)
    how(table, "porre", sure=False)
    table.press(Command.OVERRULE)
    assert [event.event for event in table.game.log] == ["right"]


@pytest.mark.parametrize(("key", "left"), [(Command.WAS_RIGHT, [3, 4]), (Command.WAS_FAULT, [4, 4])])
def test_after_two_unsures_the_table_decides(table, key, left):
    table.turn("porre", sure=False)
    table.turn("porre", sure=False)
    table.press(key)
    assert (table.left, table.game.position.turn) == (left, 2)


def test_overruling_once_the_next_card_is_up_takes_that_card_back_first(table):
    table.turn()
    table.show_card()
    assert table.scene.last.turn == 1
    assert events_of(table, Command.OVERRULE) == [("disputed", 1), ("taken-back", 1), ("card", 1), ("verdict", 1)]
    assert (table.left, table.phase) == ([4, 4], Phase.EXPLAINING)


def test_overruling_the_verdict_before_takes_both_turns_back_and_has_the_sounds_of_that_turn(table):
    for _ in range(3):
        table.turn()
    assert events_of(table, Command.OVERRULE_EARLIER) == [
        ("disputed", 2),
        ("taken-back", 2),
        ("card", 2),
        ("verdict", 2),
    ]
    assert (table.left, table.game.player.name) == ([3, 5], "Bo")
    assert [sound.heard for sound in table.of(Judged)[-1].sounds] == ["porre"]


def test_undo_reaches_two_turns_back_and_no_further(table):
    for _ in range(4):
        table.turn()
    table.press(*[Command.UNDO] * 20)
    assert table.game.position.turn == 3


@pytest.mark.parametrize("key", [Command.OVERRULE, Command.SOMEONE_ELSE, Command.UNDO])
def test_the_winning_call_can_be_disputed(key):
    table = ScriptedGame(game_of("svamp", "porre"))
    table.turn()
    table.wait(2)
    table.press(key)
    table.show_card()
    assert (table.left, table.of(messages.Won)) == ([1, 1], [])


def test_the_winning_call_can_be_disputed_by_voice():
    table = ScriptedGame(game_of("svamp", "porre"))
    table.turn()
    table.say(Answer.NO)
    table.say(Answer.NO, after=1)
    assert (table.left, table.phase) == ([1, 1], Phase.EXPLAINING)


@pytest.mark.parametrize("auto", [False, True])
def test_one_stray_finish_ends_nothing(auto):
    table = ScriptedGame(GAME, auto)
    table.turn()
    table.press(Command.FINISH)
    table.wait(30)
    assert table.phase == (Phase.TURNING if auto else Phase.CONFIRMING)
    table.press(Command.GO_ON)
    table.turn()
    assert table.left == [3, 3]


@pytest.mark.parametrize("yes", [Command.FINISH, Command.WAS_RIGHT])
def test_finishing_now_lets_fewest_cards_win(table, yes):
    table.turn()
    table.press(Command.FINISH, yes)
    assert table.of(messages.Won)[0].game.position.winners == (0,)


def test_leaving_can_be_undone_even_where_it_would_end_the_game():
    game = game_of("svamp svamp", "porre porre", "chili chili")
    table = ScriptedGame(game)
    table.press(Command.PAUSE, Leave(0))
    assert table.game.player.name == "Bo"
    table.press(Leave(2), Command.UNDO, Command.UNDO)
    assert (table.game, table.phase) == (game, Phase.PAUSED)
    table.press(Leave(0), Leave(2), Leave(1), Command.GO_ON)
    assert (table.phase, table.game.position.winners) == (Phase.OVER, (1,))
