"""A pause gives no edge, a record is earned, and the microphone is never the player's fault."""

import pytest

from kakerlak.game.cards import Answer, Call
from kakerlak.game.game import Finished, Right
from kakerlak.game.players import Level, Player
from kakerlak.game.scores import score
from kakerlak.referee import messages
from kakerlak.referee.messages import Command, Pause, Phase
from kakerlak.storage.records import Record, Records, Results
from simulation import sounds
from tests.support.table import ZEROS, ScriptedGame, game_of

GAME = game_of("svamp svamp chili gulerod", "svamp chili porre porre")
SLURP_DUE = game_of("gulerod svamp chili", "namnam-chili chili porre")
WAYS_TO_STOP = {
    "pause": lambda table: (table.say(Answer.PAUSE), table.say(Answer.GO_ON, after=3)),
    "key": lambda table: table.press(Command.PAUSE, Command.GO_ON),
    "finish": lambda table: table.press(Command.FINISH, Command.GO_ON),
    "repeat": lambda table: table.press(Command.REPEAT),
}


def block_at(dbfs):
    return sounds.noise(0.02, dbfs)


@pytest.mark.parametrize("stop", WAYS_TO_STOP.values(), ids=WAYS_TO_STOP)
def test_after_a_pause_the_clock_goes_on_from_where_it_was(stop):
    table = ScriptedGame(GAME)
    table.show_card()
    table.wait(0.8)
    stop(table)
    table.show_card()
    assert 1.5 <= table.scene.seconds_left <= 2.21
    table.wait(0.5)
    stop(table)
    table.show_card()
    assert 1.49 <= table.scene.seconds_left <= 1.71
    table.turn()
    table.show_card()
    assert (table.scene.seconds_left, score(table.game, 0).quickest_seconds) == (pytest.approx(3), None)


def test_a_pause_that_nobody_asked_for_gives_a_whole_clock():
    table = ScriptedGame(GAME)
    table.show_card()
    table.wait(2)
    table.press(Pause.INTERRUPTED)
    table.show_card()
    assert table.scene.seconds_left == pytest.approx(3)


@pytest.mark.parametrize("auto", [True, False])
def test_a_pause_by_voice_ends_by_itself_only_where_nobody_is_at_the_keys(auto):
    table = ScriptedGame(GAME, auto)
    table.show_card()
    table.say(Answer.PAUSE)
    assert table.scene.pause == Pause.VOICE
    table.sound("other", seconds=20)
    assert (table.phase == Phase.PAUSED, table.game) == (not auto, GAME)


def test_a_call_that_came_before_the_card_could_be_read_is_no_record():
    game = GAME.then(Right(Call.SVAMP, seconds=0.02)).then(Right(Call.CHILI, seconds=0.9)).then(Finished())
    assert Records().after(game).best(Record.QUICKEST) == 0.9
    old = Records({"bo": Results(1, 1, {Record.QUICKEST: 0.02})})
    assert (old.best(Record.QUICKEST), old.after(game).of("bo").bests[Record.QUICKEST]) == (None, 0.9)


def test_a_win_alone_against_the_cockroach_is_counted_apart():
    players = (Player("Ida"), Player("Kakerlak", computer=True, level=Level.EASY))
    records = Records().after(game_of("svamp", "chili", players=players).then(Right(Call.SVAMP)))
    ida = records.of("ida")
    assert (ida.games, ida.wins, records.crowns) == (0, 0, {})
    assert (ida.games_alone, ida.wins_alone) == (1, 1)


def test_after_a_misheard_lie_no_word_counts_as_just_said():
    for card in ("porre", "chili", "gulerod"):
        table = ScriptedGame(game_of(f"svamp {card} svamp", "svamp svamp"))
        table.turn()
        table.turn("svamp")
        table.press(Command.OVERRULE)
        assert (table.game.expected.calls, table.game.accepted) == ((card,), {"svamp", "porre", "chili", "gulerod"})


def through_suppression(game, between):
    """The first call gets through, and the second card is up."""
    table = ScriptedGame(game)
    table.wait(3, between)
    table.press(Command.SHOWN)
    table.wait(1, between)
    table.sound(game.expected.calls[0])
    table.wait(0.6, between)
    table.press(Command.SHOWN)
    return table


@pytest.mark.parametrize("between", [ZEROS, block_at(-130), block_at(-100)], ids=["zeros", "-130", "-100"])
def test_a_slurp_that_noise_suppression_may_have_erased_is_no_fault_and_the_cure_is_told_once(between):
    table = through_suppression(SLURP_DUE, between)
    table.wait(8, between)
    assert (table.rulings, table.phase) == (["right", "unsure", "unsure"], Phase.DECIDING)
    assert len(table.of(messages.NoiseSuppressed)) == 1


def test_a_word_of_which_only_a_trace_got_through_is_no_fault():
    table = through_suppression(GAME, block_at(-110))
    for seconds, dbfs in ((1, -110), (0.1, -70), (2.5, -110)):
        table.wait(seconds, block_at(dbfs))
    assert table.rulings == ["right", "unsure"]


@pytest.mark.parametrize("dbfs", [-50, -65, -80])
def test_silence_in_a_quiet_room_is_a_hesitation_though_a_slurp_is_due(dbfs):
    room = block_at(dbfs)
    table = through_suppression(SLURP_DUE, room)
    table.wait(3.5, room)
    assert table.verdicts[-1].reason == "hesitation"
