"""Whole games, and faults of the microphone, through a real sound server."""

import signal
import time

import pytest

from tests.cli import kakerlak
from tests.sound_server import PATIENCE_SECONDS


def test_a_game_to_the_win_with_the_speakers_echo_and_its_replay(server, tmp_path):
    server.echo()
    game = server.listen("--players", "Ida,[red]Bo", "--cards", 3, "--record", tmp_path / "evening")
    first = game.next("card")
    time.sleep(0.3)
    server.say("gulerod" if first["expected"] != ["gulerod"] else "slurp")
    assert game.next("verdict")["reason"] == "wrong"
    assert server.play_to_the_end(game)["player"] == "Ida"
    assert (game.process.wait(PATIENCE_SECONDS), len(game.faults())) == (0, 1)
    assert kakerlak("replay", tmp_path / "evening", "--json").lines == game.events
    assert kakerlak("listen", "--resume").refused("no unfinished game")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_game_that_is_ended_in_mid_turn_resumes_at_the_same_card(server, how):
    game = server.listen()
    server.say(game.next("card")["expected"][0])
    card = game.next("card")
    if how == signal.SIGINT:
        server.freeze()
        game.next("paused")
    game.process.send_signal(how)
    assert game.process.wait(PATIENCE_SECONDS) == {signal.SIGKILL: -9, signal.SIGINT: 130}[how]
    server.freeze(False)
    assert server.listen("--resume").next("card") | {"at": 0} == card | {"at": 0}


def mute(server, on):
    server.control("set-source-mute", "microphone", str(int(on)))


FAULTS = {
    "muted": (lambda server: mute(server, True), lambda server: mute(server, False)),
    "unplugged": (lambda server: server.unplug(), lambda server: server.plug_in()),
    "killed": (lambda server: server.daemon.kill(), lambda server: server.start()),
    "frozen": (lambda server: server.freeze(), lambda server: server.freeze(False)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_of_the_microphone_punishes_nobody(server, fault):
    happen, mend = FAULTS[fault]
    game = server.listen("--players", "Ida,Bo", "--cards", 1)
    card = game.next("card")
    happen(server)
    assert game.next("paused", "verdict")["reason"] == "microphone"
    mend(server)
    again = game.next("card")
    assert again | {"at": 0} == card | {"at": 0}
    time.sleep(0.4)  # A call that begins before the card is shown belongs to the turn before.
    server.say(again["expected"][0])
    assert server.play_to_the_end(game)["player"] == "Ida"
    assert game.faults() == [], game.events


def test_the_lid_closes_just_before_time_is_up(server):
    game = server.listen("--players", "Ida,Bo", "--cards", 1)
    game.next("card")
    time.sleep(2.6)
    game.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    game.process.send_signal(signal.SIGCONT)
    assert server.play_to_the_end(game)["player"] == "Ida"
    assert game.faults() == [], game.events
