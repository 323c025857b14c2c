"""The course of a game: its tempo, its pauses and its end."""

import pytest

from kakerlak.game.cards import Answer
from kakerlak.game.game import Game
from kakerlak.game.players import Help, Level, Player
from kakerlak.game.rules import Pace, Variant
from kakerlak.referee import messages
from kakerlak.referee.messages import CardTurned, Command, Cued, Judged, Pause, Phase, SetHelp
from tests.support.table import ScriptedGame, game_of

HANDS = ("svamp chili svamp chili", "porre gulerod porre gulerod")
GAME = game_of(*HANDS)


@pytest.fixture
def table():
    return ScriptedGame(GAME)


def test_a_game_starts_with_a_countdown(table):
    table.wait(0.1)
    assert (table.phase, table.scene.countdown) == (Phase.COUNTDOWN, 3)
    table.show_card()
    assert [item.number for item in table.of(messages.Counted)] == [3, 2, 1]


def test_the_clock_waits_until_the_card_can_be_seen(table):
    table.wait(10)
    assert (table.phase, table.verdicts) == (Phase.TURNING, [])


def test_a_game_goes_through_a_fault_and_two_doubts_to_the_win_and_a_rematch_with_no_key(table):
    table.turn("porre")
    table.turn("mmm", sure=False)
    table.turn("mmm", sure=False)
    table.wait(20)
    assert table.phase == Phase.DECIDING
    table.say(Answer.YES)
    while not table.game.position.winners:
        table.turn()
    table.wait_for(Phase.OVER)
    assert table.scene.answers == ()
    table.say(Answer.YES)
    assert (table.scene.answers, len(table.of(messages.Won))) == ((Answer.YES,), 1)


def test_the_next_card_comes_within_450_ms_of_a_right_call(table):
    table.show_card()
    table.wait(0.4)
    table.sound("svamp")
    ended = table.pipeline.now
    table.wait_for(Phase.TURNING)
    assert table.time_of(CardTurned) - ended <= 0.45


@pytest.mark.parametrize(("call", "sure", "most_seconds"), [("porre", True, 3), ("porre", False, 1.5), (None, True, 3)])
def test_a_fault_costs_three_seconds_at_most_and_a_re_ask_half_that(table, call, sure, most_seconds):
    table.turn(call, sure=sure) if call else table.silent_turn()
    table.show_card()
    assert 0 < table.time_of(CardTurned) - table.time_of(Judged) <= most_seconds


@pytest.mark.parametrize(
    ("game", "brisk"),
    [
        (GAME, True),
        (game_of(*HANDS, variant=Variant(pace=Pace.CALM)), False),
        (game_of(*HANDS, players=(Player("Far", 40), Player("Ida", 6))), False),
        (game_of(*HANDS, players=(Player("Ida", 6), Player("Far", 40))), True),
        (game_of("svamp svamp", "porre"), False),
    ],
)
def test_the_cue_is_calm_by_choice_for_a_young_player_and_for_a_last_card(game, brisk):
    table = ScriptedGame(game)
    table.turn()
    assert table.of(Cued)[-1].brisk == brisk


def test_a_shrinking_clock_is_the_one_that_the_judge_goes_by():
    table = ScriptedGame(Game.deal((Player("Ida"), Player("Bo")), Variant(shrinking=True), 1))
    for _ in range(10):
        table.turn()
    table.show_card()
    assert table.scene.seconds_left == pytest.approx(1.8)
    table.wait(2.2)
    assert table.verdicts[-1].reason == "hesitation"


@pytest.mark.parametrize(("answer", "left"), [(Answer.YES, [3, 4]), (Answer.NO, [4, 4])])
def test_after_two_unsures_the_table_decides_by_voice(table, answer, left):
    table.turn("porre", sure=False)
    table.turn("porre", sure=False)
    table.say(answer)
    assert (table.left, table.game.position.turn, table.of(Judged)[-1].by_table) == (left, 2, True)


def test_under_auto_the_second_unsure_is_accepted_by_default():
    table = ScriptedGame(GAME, auto=True)
    table.turn("porre", sure=False)
    table.turn("porre", sure=False)
    assert (table.rulings, table.of(Judged)[-1].by_default) == (["unsure", "unsure", "right"], True)


@pytest.mark.parametrize(("answer", "left"), [(Answer.YES, [3, 3]), (Answer.NO, [3, 5]), (None, [3, 5])])
def test_a_no_after_a_fault_only_makes_the_referee_ask(table, answer, left):
    table.turn()
    table.turn("svamp")
    table.say(Answer.NO)
    assert (table.phase, table.left) == (Phase.DISPUTED, [3, 5])
    if answer:
        table.say(answer, after=0.5)
    table.show_card()
    assert table.left == left


def test_the_word_to_go_on_ends_a_pause_and_is_listened_for_only_while_the_game_waits(table):
    table.show_card()
    assert table.pipeline.expects_answers == {Answer.STOP, Answer.PAUSE}
    table.press(Command.PAUSE)
    table.sound(Answer.YES)
    table.wait(5)
    assert table.phase == Phase.PAUSED
    table.say(Answer.GO_ON)
    assert (table.phase, table.pipeline.expects_answers) == (Phase.CUE, {Answer.STOP, Answer.PAUSE})


def test_a_pause_stops_the_clock_and_lets_help_change(table):
    table.show_card()
    table.wait(2)
    table.press(Command.PAUSE)
    table.wait(10)
    table.press(SetHelp(0, Help(seconds=None)), Command.GO_ON)
    table.show_card()
    table.wait(20)
    assert (table.phase, table.verdicts) == (Phase.LISTENING, [])


def test_a_pause_by_the_display_never_toggles_and_outlasts_the_microphones_faults(table):
    table.call("porre")
    table.press(Pause.KEY, Pause.INTERRUPTED, Pause.KEY, Pause.LOST)
    table.wait(5)
    assert table.scene.pause == Pause.KEY


def test_three_silent_turns_are_refunded_and_only_a_sure_call_ends_the_pause():
    table = ScriptedGame(GAME, auto=True)
    table.turn()
    before = table.game
    for _ in range(3):
        table.silent_turn()
    for what, sure in (("other", True), ("svamp", False), ("filler", True)):
        table.sound(what, sure=sure)
        table.wait(1)
    assert (table.game, table.scene.pause) == (before, Pause.SILENCE)
    table.say("svamp")
    assert table.phase == Phase.CUE


def test_a_loud_background_pauses_the_game_until_it_clears(table):
    table.show_card()
    table.pipeline.too_noisy = True
    table.wait(10)
    assert (table.scene.pause, table.verdicts) == (Pause.BACKGROUND, [])
    table.pipeline.too_noisy = False
    table.turn()
    assert table.left == [3, 4]


def test_the_table_may_choose_to_play_on_in_a_loud_background(table):
    table.pipeline.too_noisy = True
    table.wait_for(Phase.PAUSED)
    table.press(Command.GO_ON)
    table.turn()
    assert table.left == [3, 4]


def test_a_narrow_band_is_told_once(table):
    table.pipeline.narrow_band = True
    table.turn()
    assert len(table.of(messages.NarrowBand)) == 1


def test_a_player_who_is_often_asked_again_is_offered_enrolment(table):
    for _ in range(3):
        table.turn("mmm", sure=False)
        table.turn()
        table.turn()
    assert table.of(messages.OftenAsked) == [messages.OftenAsked("Ida")]


def test_a_win_stands_when_the_sound_ends_before_the_time_to_dispute_it():
    table = ScriptedGame(game_of("svamp", "porre"))
    table.call()
    table.press(Command.END_OF_SOUND)
    assert table.of(messages.Won)[0].game.position.winners == (0,)


def test_the_cockroach_is_quicker_and_makes_fewer_faults_at_each_level():
    results = []
    for level in Level:
        players = tuple(Player(name, computer=True, level=level) for name in "AB")
        table = ScriptedGame(Game.deal(players, Variant(), 1, 64), auto=True)
        for _ in range(60):
            table.silent_turn()
        times = [verdict.right.seconds for verdict in table.verdicts if verdict.right]
        results.append((table.rulings.count("fault"), sum(times) / len(times)))
        assert len(table.of(messages.ComputerCalled)) == 60
    faults, seconds = zip(*results, strict=True)
    assert faults[0] > faults[1] > faults[2]
    assert seconds[0] > seconds[1] > seconds[2]


def test_a_hint_waits_comes_later_as_the_child_does_without_and_returns_after_a_fault():
    child = Player("Ida", 6, Help.for_age(6))
    table = ScriptedGame(game_of("svamp " * 9, "porre " * 9, players=(child, Player("Bo"))))

    def hint_delay():
        """Waits for the hint, and then has the card shown again."""
        table.show_card()
        waited = 0
        while waited < 5.5 and not table.scene.hint_due:
            table.wait(0.1)
            waited += 0.1
        table.press(Command.PAUSE, Command.GO_ON)
        return waited if waited < 5.5 else None

    delays = []
    for _ in range(5):
        delays.append(hint_delay())
        table.turn()
        table.turn()
    table.turn("chili")
    assert delays[:4] == pytest.approx([2, 2.7, 3.4, 4], abs=0.15)
    assert (delays[4], hint_delay()) == (None, pytest.approx(2, abs=0.15))
