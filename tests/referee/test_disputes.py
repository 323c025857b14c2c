"""The table can always speak up: "stop", "pause" and "no", and the dispute that they may open."""

from dataclasses import replace

import pytest

from kakerlak.family.learning.learner import Learner
from kakerlak.game.cards import Answer, Call
from kakerlak.game.players import Player
from kakerlak.hearing.takes import Origin
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.report import as_json
from kakerlak.referee.messages import Command, Disputed, Judged, Pause, Phase, Won
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.ui import controls
from tests.support.heard import heard
from tests.support.table import ScriptedGame, game_of

GAME = game_of("svamp chili svamp chili", "porre gulerod porre gulerod")


@pytest.fixture
def table():
    return ScriptedGame(GAME)


def events(table):
    return [event for item in table.news if (event := as_json(item, 0))]


@pytest.mark.parametrize("word", [Answer.STOP, Answer.PAUSE])
@pytest.mark.parametrize("delay", [0.1, 1.5, 2.9])
def test_a_word_during_a_turn_pauses_it_for_nothing_and_the_card_comes_again(table, word, delay):
    table.show_card()
    table.say(word, after=delay)
    table.say("svamp", after=20)
    assert events(table)[1:] == [{"event": "paused", "at": 0, "reason": "voice", "cause": "voice"}]
    table.say(Answer.GO_ON)
    table.show_card()
    assert (table.game, events(table)[2:]) == (GAME, events(table)[:1])


@pytest.mark.parametrize("word", [Answer.STOP, Answer.PAUSE])
@pytest.mark.parametrize("delay", [0.5, 2.9])
def test_a_word_whose_first_half_was_heard_as_a_call_costs_nothing(table, word, delay):
    table.show_card()
    began = table.pipeline.now + delay
    table.wait(delay)
    table.sound("chili", seconds=0.2)
    table.wait(0.16)
    assert table.rulings == ["fault"]
    table.report(heard("other", began + 0.02, answer=word))
    table.wait(5)
    assert (table.game, table.scene.pause, table.scene.last) == (GAME, Pause.VOICE, None)


def test_under_auto_a_call_ends_a_pause_by_voice_and_an_unanswered_dispute_lets_the_verdict_stand():
    table = ScriptedGame(GAME, auto=True)
    table.show_card()
    table.say(Answer.PAUSE)
    table.say("svamp", after=1)
    table.turn("porre")
    table.say(Answer.STOP)
    assert table.phase == Phase.DISPUTED
    table.show_card()
    assert [event.event for event in table.game.log] == ["fault"]


def test_pause_does_not_get_a_player_out_of_her_fault(table):
    table.call("porre")
    table.say(Answer.PAUSE, after=0.3)
    table.wait(1)
    assert ([event.event for event in table.game.log], table.scene.pause) == (["fault"], Pause.VOICE)


@pytest.mark.parametrize("word", [Answer.STOP, Answer.NO])
@pytest.mark.parametrize("delay", [0.2, 0.6, 1.0, 1.5])
def test_an_objection_to_a_fault_opens_a_dispute_and_rules_on_nothing(table, word, delay):
    table.call("porre")
    table.say(word, after=delay)
    table.wait(2)
    assert (table.phase, table.rulings, events(table)[-1]["event"]) == (Phase.DISPUTED, ["fault"], "disputed")


def test_a_dispute_that_was_called_for_waits_as_long_as_the_table_argues(table):
    table.turn("porre")
    table.say(Answer.STOP)
    table.wait(60)
    assert table.phase == Phase.DISPUTED


def test_the_next_card_waits_for_a_prompt_stop(table):
    table.call()
    table.say(Answer.STOP, after=0.2)
    assert [event["event"] for event in events(table)] == ["card", "verdict", "disputed"]


@pytest.mark.parametrize("delay", [0.4, 0.8, 1.3])
def test_stop_disputes_an_accepted_call_although_the_next_card_is_up(table, delay):
    table.call()
    table.wait(delay)
    table.press(Command.SHOWN)
    table.say(Answer.STOP)
    assert [(event["event"], event.get("turn")) for event in events(table)[-2:]] == [("paused", None), ("disputed", 1)]
    table.say(Answer.NO, after=1)
    assert (table.left, table.of(Judged)[-1].ruled) == ([4, 4], True)


def test_a_late_stop_pauses_and_a_second_one_disputes_the_last_verdict(table):
    table.turn()
    table.show_card()
    table.say(Answer.STOP, after=2)
    table.say(Answer.STOP)
    assert table.phase == Phase.PAUSED
    table.say(Answer.STOP, after=2)
    assert table.of(Disputed)[0].judged.turn == 1


@pytest.mark.parametrize(("answer", "wins"), [(Answer.YES, 1), (Answer.NO, 0)])
def test_stop_disputes_the_last_card(answer, wins):
    table = ScriptedGame(game_of("svamp", "porre"))
    table.turn()
    table.say(Answer.STOP, after=1.5)
    table.say(answer, after=1)
    assert (len(table.of(Won)), table.of(Judged)[-1].ruled) == (wins, True)


@pytest.mark.parametrize("shift", [-0.04, 0.06, 0.45])
@pytest.mark.parametrize("echo", [Answer.NO, Answer.YES])
def test_one_no_and_its_echo_answer_one_question(shift, echo):
    table = ScriptedGame(game_of("svamp", "porre"))
    table.turn()
    began = table.pipeline.now
    table.say(Answer.NO)
    table.report(heard("other", began + shift, answer=echo))
    assert (table.phase, table.rulings) == (Phase.DISPUTED, ["right"])


def test_a_wrong_call_that_is_heard_once_more_as_no_does_not_object_to_itself(table):
    table.call("porre")
    table.report(replace(heard("other", answer=Answer.NO), start=table.pipeline.now - 0.56, end=table.pipeline.now))
    table.show_card()
    assert (table.of(Disputed), table.rulings) == ([], ["fault"])


@pytest.mark.parametrize(("pause", "offered"), [(Pause.KEY, True), (Pause.LOST, False)])
def test_only_a_pause_that_shows_the_last_verdict_has_a_button_to_dispute_it(table, pause, offered):
    table.turn()
    table.press(pause)
    assert (Command.DISPUTE in [each.command for each in controls.offered(str, table.scene)]) == offered


def test_stop_after_the_cockroachs_call_pauses():
    table = ScriptedGame(game_of("svamp chili", "porre chili", players=(Player("K", computer=True), Player("Bo"))))
    table.silent_turn()
    table.say(Answer.STOP)
    assert table.scene.pause == Pause.VOICE


def test_an_upheld_fault_keeps_its_reason_and_is_the_tables_verdict(table):
    table.turn("filler")
    table.press(Command.DISPUTE, Command.WAS_FAULT)
    assert [(each["reason"], each["by_table"]) for each in events(table)[1::2]] == [("filler", False), ("filler", True)]


def test_the_tally_counts_overruled_faults_and_outlasts_a_restart(table):
    for call in ("chili", None, "porre", None):
        table.turn(call)
        table.press(Command.DISPUTE, Command.WAS_RIGHT)
    GAMES.save("a", SavedGame(table.game, "da"))
    game = GAMES.load("a", pytest.fail).game
    assert [game.times_cleared(seat) for seat in (0, 1)] == [2, 0]
    assert game.undone(2).times_cleared(0) == 1


def test_from_the_second_time_the_referee_says_how_often_a_player_has_been_cleared(table):
    phrases, lines = Phrases(Vocabulary.of(language("da"))), []
    for call in ("chili", None, "porre"):
        table.turn(call)
        table.press(Command.DISPUTE, Command.WAS_RIGHT)
        lines.append(phrases.line(table.scene))
    assert ("Undskyld" in lines[0], lines[2]) == (True, "Okay! Nu har Ida fået ret 2 gange.")


@pytest.mark.parametrize(("call", "answer", "learnt"), [("porre", Answer.YES, ["svamp"]), ("svamp", Answer.NO, [])])
def test_the_ruling_teaches_hearing(table, call, answer, learnt):
    learner = Learner()
    learner.begin(GAME.players, {str(call): call for call in Call})
    table.followers.append(lambda item, _at: learner.follow(item))
    table.turn(call, take=object())
    table.say(Answer.STOP)
    table.say(answer, after=1)
    assert [(each.word, each.origin) for each in learner.takes.entries] == [(word, Origin.UNCLEAR) for word in learnt]
