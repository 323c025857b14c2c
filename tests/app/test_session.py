"""Devices and faults that take a stand-in for PortAudio."""

import threading

import pytest

from kakerlak.audio.speaker import Speaker
from kakerlak.referee.messages import Command, Judged, Pause, Paused, Phase
from kakerlak.storage.games import SavedGame
from simulation import sounds
from tests.support.fake_portaudio import device
from tests.support.table import game_of
from tests.support.waiting import until

SAVED = SavedGame(game_of("gulerod", "porre"), "da")


def show_card(application, match):
    application.audio_thread.send(Command.GO_ON)  # skips the countdown
    until(lambda: match.scene.phase == Phase.TURNING)
    application.audio_thread.send(Command.SHOWN)
    until(lambda: match.scene.phase == Phase.LISTENING)


def win(application, portaudio, match):
    show_card(application, match)
    portaudio.streams[-1].say(sounds.said("gulerod"))
    until(lambda: match.scene.phase == Phase.OVER)
    assert [event.event for event in match.scene.game.log] == ["right"]


@pytest.mark.parametrize(("rate", "channels"), [(8_000, 1), (44_100, 2), (48_000, 1), (96_000, 2)])
def test_any_rate_and_speech_on_one_channel(application, portaudio, rate, channels):
    portaudio.devices[0] = device(rate=rate, channels=channels)
    win(application, portaudio, application.start(SAVED))
    assert any("Bluetooth" in notice for notice in application.notices) == (rate == 8_000)


def test_an_overflow_voids_the_turn(application, portaudio):
    news = []
    match = application.start(SAVED, False, lambda item, _: news.append(item))
    show_card(application, match)
    portaudio.streams[0].overflow = True
    win(application, portaudio, match)
    assert Paused(Pause.INTERRUPTED) in news


def test_a_stalled_cpu_costs_the_player_nothing(application, portaudio):
    news, stalled = [], threading.Event()
    match = application.start(SAVED, False, lambda item, _: news.append(item))
    show_card(application, match)
    application.audio_thread.later(stalled.wait)
    portaudio.streams[0].say(sounds.in_a_room(2.1, sounds.said("gulerod"), dbfs=-90))
    until(lambda: application.audio_thread.sound.inbox.qsize() > 300)
    stalled.set()
    until(lambda: match.scene.phase == Phase.OVER)
    assert {item.verdict.ruling for item in news if isinstance(item, Judged)} == {"right"}


def test_the_microphone_can_be_changed_and_is_found_again(application, portaudio):
    portaudio.devices.append(device("USB Mic"))
    application.audio_thread.sound.change_microphone("USB Mic")
    until(lambda: len(portaudio.streams) == 2)
    portaudio.devices[1:] = [device("Webcam"), device("USB Mic (2)")]
    portaudio.streams[1].asleep = True
    until(lambda: len(portaudio.streams) == 3)
    win(application, portaudio, application.start(SAVED))
    assert (application.audio_thread.sound.device.index, [stream.closed for stream in portaudio.streams]) == (
        2,
        [True, True, False],
    )


def test_ten_rematches_on_one_stream(application, portaudio):
    for _ in range(11):
        win(application, portaudio, application.start(SAVED))
    assert len(portaudio.streams) == 1


def test_a_microphone_that_was_still_opening_is_closed_too(application, portaudio):
    application.open_microphone()
    application.close()
    until(lambda: portaudio.streams)
    until(lambda: portaudio.streams[0].closed)


def test_the_speaker_plays_zeros_between_phrases_so_a_television_stays_awake():
    speaker, out = Speaker(), sounds.noise(0.04)[:, None].copy()
    speaker._fill(out, len(out), None, None)
    assert (out.any(), speaker.sounding) == (False, False)
