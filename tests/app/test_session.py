"""Devices and faults that take a stand-in for PortAudio."""

import sys
import threading
import wave
from dataclasses import replace
from unittest import mock

import pytest

from kakerlak.audio.speaker import Speaker
from kakerlak.referee.messages import CardTurned, Command, Judged, Pause, Paused, Phase, Won
from kakerlak.storage import files, records
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.storage.voices import VOICES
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


def play_to_the_end(application, portaudio, match):
    """It calls again whenever a card comes again, as one does where a busy computer drops sound."""
    while match.scene.phase != Phase.OVER:
        until(lambda: match.scene.phase in (Phase.TURNING, Phase.LISTENING, Phase.OVER))
        application.audio_thread.send(Command.SHOWN)
        until(lambda: match.scene.phase != Phase.TURNING)
        if (scene := match.scene).phase == Phase.LISTENING:
            portaudio.streams[-1].say(sounds.said(scene.game.expected.calls[0]))
            until(lambda: match.scene.showings > scene.showings or match.scene.phase == Phase.OVER)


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


def test_the_referees_thread_touches_no_file(application, portaudio, tmp_path):
    touched, watching = [], True

    def watch(event, arguments):
        is_of_a_file = event == "open" or event in ("os.remove", "os.rename", "os.mkdir", "os.scandir", "os.listdir")
        if watching and is_of_a_file and threading.current_thread().name == "referee":
            touched.append(arguments[0])

    application.memory.keep(True)
    application.options = replace(application.options, record=tmp_path / "game")
    sys.addaudithook(watch)
    with mock.patch.object(wave.Wave_write, "writeframes", lambda *_: watch("open", ["audio.wav"])):
        match = application.start(SavedGame(game_of("gulerod chili", "porre"), "da"))
        play_to_the_end(application, portaudio, match)
        until(lambda: len(VOICES.paths()) == 2 and records.load(print).players)
    watching = False
    assert touched == []


def test_a_lock_that_another_program_holds_stalls_no_verdict(application, portaudio, monkeypatch):
    monkeypatch.setattr(files, "LOCK_SECONDS", 100)
    application.memory.keep(True)
    match = application.start(SAVED)
    with files.locked():
        play_to_the_end(application, portaudio, match)
    until(lambda: VOICES.paths() and records.load(pytest.fail).players)


def test_no_card_turns_before_a_slow_disk_has_the_game_and_hearing_goes_on(application, portaudio, monkeypatch):
    def look(item, _at):
        if isinstance(item, CardTurned) and item.game.log:
            stored.append([saved.game.log == item.game.log for saved in GAMES.all(pytest.fail)])

    monkeypatch.setattr("kakerlak.app.live_game.SAVE_BEFORE_CARD_SECONDS", 1000)
    stored, disk = [], threading.Event()
    match = application.start(SavedGame(game_of("gulerod chili", "porre"), "da"), (), look)
    application.storage.later(disk.wait)
    try:
        show_card(application, match)
        portaudio.streams[-1].say(sounds.said("gulerod"))
        until(lambda: match.scene.game.log)
        blocks = application.audio_thread.blocks
        until(lambda: application.audio_thread.blocks > blocks + 150)
        assert (match.scene.phase, stored) == (Phase.CUE, [])
    finally:
        disk.set()
    until(lambda: stored)
    assert stored == [[True]]


def test_a_won_game_is_off_the_disk_and_in_the_records_when_the_win_is_told(application, portaudio, monkeypatch):
    def look(item, _at):
        if isinstance(item, Won):
            seen.append((GAMES.paths(), list(records.load(pytest.fail).players)))

    monkeypatch.setattr("kakerlak.app.application.SAVING_SECONDS", 30)
    seen = []
    GAMES.save(SAVED.id, SAVED)
    play_to_the_end(application, portaudio, application.start(SAVED, (), look))
    assert seen == [([], ["ida", "bo"])]
