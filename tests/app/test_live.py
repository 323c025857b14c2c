"""Whole games, and faults of the microphone, through a real sound server."""

import signal
import time

import numpy as np
import pytest

from simulation import sounds
from simulation.sound_server import PATIENCE_SECONDS
from tests.support.cli import kakerlak
from tests.support.waiting import until


def test_the_speaker_and_the_microphone_each_go_and_come_back_twenty_times_in_one_game(server):
    """Their streams die each time, so the game has to open new ones. A card is played after every fifth time."""
    game = server.listen("--players", "Ida,Bo", "--cards", 3)
    card = game.next("card")
    for _ in range(4):
        for _ in range(5):
            server.end_streams_on("microphone")
            server.end_streams_on("loudspeaker")
            server.unplug()
            server.unplug_speaker()
            server.plug_in_speaker()
            server.plug_in()
            until(lambda: server.streams_on("microphone") and server.streams_on("loudspeaker"), every=0.2)
        assert game.next("paused", "verdict")["reason"] == "microphone"
        assert game.next("card") | {"at": 0} == card | {"at": 0}
        card = server.answer(game, card)
    assert server.answer(game, card)["left"] == {"Ida": 0, "Bo": 1}
    verdicts = {event["turn"]: event["verdict"] for event in game.events if event["event"] == "verdict"}
    assert (verdicts, game.faults()) == (dict.fromkeys(range(1, 6), "right"), [])


def test_a_speaker_that_fails_alone_is_reopened_and_stops_no_turn(server):
    game = server.listen("--players", "Ida,Bo", "--cards", 8)
    card = game.next("card")
    server.end_streams_on("loudspeaker")
    while not server.streams_on("loudspeaker"):
        card = server.answer(game, card)
    server.answer(game, card)
    assert "paused" not in {event["event"] for event in game.events}


def test_a_speaker_is_found_that_is_plugged_in_after_a_start_with_none(server):
    server.control("unload-module", "module-null-sink")
    server.control("load-module", "module-null-source", "source_name=silent")
    server.listen().next("card")
    server.plug_in_speaker()
    until(lambda: server.streams_on("loudspeaker"), every=0.2)


def test_the_voice_is_heard_on_the_last_of_a_sources_four_channels(server):
    places = "aux0,aux1,aux2,aux3"
    server.control("load-module", "module-null-sink", "sink_name=four", f"channel_map={places}", "norewinds=1")
    server.control("set-default-source", "four.monitor")

    def play_on_the_last(name, sound):
        path = sounds.saved(server.folder / name, np.pad(sound[:, None], ((0, 0), (3, 0))))
        server.spawn("paplay", "--latency-msec=30", "-d", "four", f"--channel-map={places}", path)

    play_on_the_last("noise.wav", sounds.noise(PATIENCE_SECONDS))
    game = server.listen()
    call = game.next("card")["expected"][0]
    time.sleep(0.4)
    play_on_the_last("call.wav", sounds.said(call))
    assert game.next("verdict")["heard"] == call


def test_a_game_to_the_win_with_the_speakers_echo_and_its_replay(server, tmp_path):
    server.echo()
    game = server.listen("--players", "Ida,[red]Bo", "--cards", 3, "--record", tmp_path / "evening")
    first = game.next("card")
    time.sleep(0.3)
    server.say("chili" if first["expected"] != ["chili"] else "gulerod")
    assert game.next("verdict")["reason"] == "wrong"
    assert server.play_to_the_end(game)["player"] == "Ida"
    assert (game.process.wait(PATIENCE_SECONDS), len(game.faults())) == (0, 1)
    assert kakerlak("replay", tmp_path / "evening", "--json").lines == game.events
    assert kakerlak("listen", "--resume").refused("no unfinished game")


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])  # by name, because Windows has no SIGKILL
def test_a_game_that_is_ended_in_mid_turn_resumes_at_the_same_card(server, name):
    how = signal.Signals[name]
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
