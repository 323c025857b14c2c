"""The natural voice is offered in the window, and fetched from a server on loopback."""

import pygame
import pytest

from kakerlak.audio import piper, piper_download, voices
from kakerlak.audio.style import Voice
from kakerlak.language.languages import language
from kakerlak.system import render
from kakerlak.ui.window.app import Window, Wishes, play_in_window
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.navigator import Navigator
from kakerlak.ui.window.screens.sound import SoundScreen
from kakerlak.ui.window.screens.start import StartScreen
from kakerlak.ui.window.screens.voice import VoiceScreen, sounds_like_a_robot
from simulation import sounds
from tests.support.screens import TWO, remember_family
from tests.support.waiting import until

OFFER = "Hent en naturlig stemme (63 MB)"
DANISH = language("da")


@pytest.fixture
def driver(open_window, mirror, monkeypatch):
    monkeypatch.setattr(render, "BEATS_THE_BUILT_IN_VOICE", False)
    monkeypatch.setattr(piper_download, "CANCELLING_SECONDS", 0)
    remember_family(TWO)
    return open_window()


def shows(driver, text):
    until(lambda: driver.step() or any(text in each for each in driver.texts))


def leftovers():
    return list(piper.folder(DANISH).parent.iterdir())


def test_nothing_is_fetched_until_one_click_and_then_the_progress_shows(driver, mirror):
    said = []
    driver.audio.speech.say = lambda what, _language: said.append(what)
    driver.wait(2)
    assert (OFFER in driver.labels, mirror.asked) == (True, [])
    mirror.goes_on.clear()
    driver.click(OFFER)
    shows(driver, "31 af 63 MB")
    assert piper.model(DANISH) is None
    mirror.goes_on.set()
    shows(driver, "Min nye stemme er klar!")
    assert (piper.model(DANISH).name, said[-1]) == ("da_DK-talesyntese-medium.onnx", "Sådan lyder jeg.")
    driver.click("Færdig")
    assert (type(driver.screen), OFFER in driver.labels) == (StartScreen, False)
    driver.click("English")
    assert "Download a natural voice (63 MB)" in driver.labels


def test_cancelling_waits_for_no_server_and_leaves_nothing(driver, mirror):
    mirror.goes_on.clear()
    driver.click(OFFER)
    shows(driver, "31 af 63 MB")
    driver.click("Afbryd")
    assert OFFER in driver.labels
    mirror.goes_on.set()
    until(lambda: leftovers() == [])


def test_without_a_network_it_says_so_and_can_try_again(driver, mirror):
    mirror.is_offline = True
    driver.click(OFFER)
    shows(driver, "Er computeren på internettet?")
    mirror.is_offline = False
    driver.click("Prøv igen")
    shows(driver, "Min nye stemme er klar!")


def test_a_folder_that_cannot_be_written_is_named(driver):
    piper.folder(DANISH).parent.write_text("")
    driver.click(OFFER)
    shows(driver, f"Stemmen kan ikke gemmes i {piper.folder(DANISH)}")
    assert not any("internettet" in text for text in driver.texts)


def test_a_family_that_chose_a_robot_finds_it_only_under_sound_and_then_hears_it(driver):
    for label in ("Lyd", "Dyb", "Færdig"):
        driver.click(label)
    assert OFFER not in driver.labels
    driver.click("Lyd")
    driver.click(OFFER)
    shows(driver, "Min nye stemme er klar!")
    driver.click("Færdig")
    assert (type(driver.screen), OFFER in driver.labels) == (SoundScreen, False)
    assert driver.audio.speech.style.voice == Voice.USUAL


def test_an_install_without_piper_offers_nothing(driver, monkeypatch):
    monkeypatch.setattr(piper, "is_installed", lambda: False)
    driver.step()
    assert OFFER not in driver.labels


def test_closing_the_window_cancels_the_download(application, mirror, monkeypatch):
    def first(navigator, _saved):
        screen = VoiceScreen(navigator._choices, navigator.menu)
        until(lambda: screen._download.share)
        pygame.event.post(pygame.Event(pygame.QUIT))
        return screen

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Navigator, "first", first)
    monkeypatch.setattr(piper_download, "CANCELLING_SECONDS", 0)
    mirror.goes_on.clear()
    play_in_window(application, None, Wishes("da"), Window())
    mirror.goes_on.set()
    until(lambda: leftovers() == [])


@pytest.mark.parametrize("has_a_voice", [True, False])
def test_a_system_that_may_have_a_voice_is_tried_and_a_new_voice_takes_over_at_once(
    portaudio, application, with_a_system_voice, monkeypatch, has_a_voice
):
    portaudio.speaker, spoken_by_piper = "Laptop", []
    monkeypatch.setattr(voices, "system_voice", lambda texts, _language: [sounds.hum()] if has_a_voice else None)
    choices, speech = Choices(application, Wishes("da")), application.audio_thread.speech
    choices.microphone_open = True
    assert not sounds_like_a_robot(choices)
    until(lambda: speech.knows("Sådan lyder jeg.", DANISH))
    assert sounds_like_a_robot(choices) != has_a_voice
    monkeypatch.setattr(voices, "piper_voice", lambda texts, _: spoken_by_piper.extend(texts) or [sounds.hum()])
    speech.try_every_voice_again()
    choices.say("Sådan lyder jeg.")
    until(lambda: spoken_by_piper == ["Sådan lyder jeg."])
