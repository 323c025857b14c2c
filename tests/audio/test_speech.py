"""The speech thread, and which voice it speaks with."""

import shutil
import sys
import threading
from unittest import mock

import numpy as np
import pytest

from kakerlak.audio import speech, voices
from kakerlak.audio.speech import Speech
from kakerlak.audio.voices import Synthesiser
from kakerlak.language import espeak
from kakerlak.language.languages import language
from simulation import steady_voice
from tests.support.waiting import until

DANISH = language("da")


class FakeSpeaker:
    connected, sounding = True, False

    def __init__(self):
        self.played = []

    def play(self, sound):
        self.played.append(sound)

    def hush(self):
        pass


@pytest.fixture
def referee():
    """A `Speech`, with what it has `played` and its `notices`."""
    speaker, notices = FakeSpeaker(), []
    voice = Speech(speaker, notices.append)
    voice.played, voice.notices = speaker.played, notices
    yield voice
    voice.close()


@pytest.fixture
def rendered(monkeypatch):
    """The batches that a quick voice has been asked for. It renders only while `rendered.may` is set."""

    def render(_self, texts, _language):
        batches.append(list(texts))
        batches.may.wait()
        return [np.full(1, len(text), np.float32) for text in texts]

    batches = type("Batches", (list,), {"may": threading.Event()})()
    batches.may.set()
    monkeypatch.setattr(Synthesiser, "render", render)
    return batches


def test_without_a_system_voice_the_bundled_one_speaks(referee, with_a_system_voice, monkeypatch):
    monkeypatch.setattr(voices, "system_voice", lambda *_: None)
    for text in ("Bo har lige sagt chili", "<speak>[[x]]"):
        referee.say(text, DANISH)
    until(lambda: not referee.busy)
    assert ([np.abs(sound).max() > 0.3 for sound in referee.played], len(referee.notices)) == ([True, True], 1)


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems have better voices")
def test_on_linux_the_bundled_voice_speaks_with_no_process_and_no_notice(referee, monkeypatch):
    monkeypatch.setattr(voices, "system_voice", tried := mock.Mock())
    referee.say("Bo", DANISH)
    until(lambda: not referee.busy)
    assert (len(referee.played), referee.notices, tried.called) == (1, [], False)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="the system has no espeak-ng")
def test_the_system_voice_renders_whole_phrases_in_order():
    short, long = voices.system_voice(["Bo", "Bo har lige sagt chili, så du skulle sige porre"], DANISH)
    assert len(long) > 3 * len(short) > 0


def test_an_exception_in_the_voice_neither_ends_speech_nor_leaves_it_busy(referee, monkeypatch):
    monkeypatch.setattr(Synthesiser, "render", lambda _self, texts, _language: [np.ones(1 // (texts[0] == "Bo"))])
    for text in ("Ida", "Åse", "Bo"):
        referee.say(text, DANISH)
        until(lambda: not referee.busy)
    assert (len(referee.played), ["game goes on" in notice for notice in referee.notices]) == (1, [True])


def test_the_game_plays_on_where_espeak_does_not_load(referee, monkeypatch):
    """As on a macOS that is older than the library was built for."""
    monkeypatch.setattr(voices, "system_voice", lambda *_: None)
    monkeypatch.setattr(espeak.espeakng_loader, "get_library_path", lambda: "/no/such/library")
    monkeypatch.setattr(espeak, "_library", espeak._library.__wrapped__)
    referee.say("Bo", DANISH)
    until(lambda: not referee.busy)
    referee.say(np.ones(5, np.float32), DANISH)
    assert (len(referee.played), "does not load" in referee.notices[-1]) == (1, True)


def test_sounds_and_phrases_keep_their_order_and_overtake_what_is_only_prepared(referee, rendered):
    rendered.may.clear()
    referee.prepare([str(number) for number in range(3 * speech.BATCH)], DANISH)
    until(lambda: rendered)
    for what in ("due", np.full(1, 9, np.float32), "0"):
        referee.say(what, DANISH)
    rendered.may.set()
    until(lambda: len(rendered) == 4)
    assert (rendered[1], [sound[0] for sound in referee.played]) == (["due"], [3, 9, 1])


def test_a_phrase_that_is_hushed_while_it_is_rendered_is_never_said(referee, rendered):
    rendered.may.clear()
    referee.say("late", DANISH)
    until(lambda: rendered)
    referee.hush()
    assert not referee.busy
    rendered.may.set()
    until(lambda: referee.knows("late", DANISH))
    assert referee.played == []


def test_no_phrase_is_lost_while_another_thread_fills_and_empties_the_cache(referee, rendered, monkeypatch):
    monkeypatch.setattr(speech, "MOST_CACHED", 3)
    texts = ["x" * (1 + number * 7 % 5) for number in range(500)]
    for number, text in enumerate(texts):
        referee.prepare([f"other {number}"], DANISH)
        referee.say(text, DANISH)
    until(lambda: not referee.busy)
    assert ([sound[0] for sound in referee.played], referee.notices) == ([len(text) for text in texts], [])


def test_a_phrase_is_known_to_be_spoken_once_the_speaker_has_it(referee, rendered):
    rendered.may.clear()
    referee.say("Pause.", DANISH)
    assert referee.spoken.within(np.inf) == []
    rendered.may.set()
    until(lambda: not referee.busy)
    assert referee.spoken.within(np.inf) == ["Pause."]


def test_the_tests_own_voice_does_not_depend_on_what_it_said_before():
    first, _, again = (steady_voice.espeak_voice(text, "da") for text in ("svamp", "chili", "svamp"))
    assert np.array_equal(first, again)
