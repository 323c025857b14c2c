"""Sound and access: how the referee sounds, menus that speak, and a child who stammers."""

import numpy as np
import pygame
import pytest

from kakerlak.audio.speaker import Speaker
from kakerlak.audio.style import Speed, Style, Voice
from kakerlak.audio.voices import Synthesiser
from kakerlak.game.players import Player
from kakerlak.game.rules import Pace, Ruling, Variant
from kakerlak.language.languages import language
from kakerlak.referee.messages import Command, Phase
from kakerlak.storage import settings
from kakerlak.ui import controls
from kakerlak.ui.window.table.faces import Mood
from kakerlak.ui.window.table.moods import cook_mood, player_mood
from tests.narration.test_narrator import HANDS, PHRASES, narrated
from tests.support.screens import TWO, remember_family
from tests.support.table import ScriptedGame, game_of


def rendered(**style):
    synthesiser = Synthesiser(print)
    synthesiser.style = Style(**style)
    return synthesiser.render(["Så laver vi suppe, og jeg er sulten."], language("da"))[0]


def test_the_speed_changes_how_long_a_sentence_takes():
    slow, usual, quick = (len(rendered(speed=speed)) for speed in Speed)
    assert (slow / usual, quick / usual) == pytest.approx((1 / 0.8, 1 / 1.25), rel=0.08)


def test_the_high_voice_is_higher_than_the_deep_one():
    def pitch(sound):
        lags = np.fft.irfft(np.abs(np.fft.rfft(sound)) ** 2)
        return 1 / (40 + lags[40:250].argmax())

    assert pitch(rendered(voice=Voice.HIGH)) > 1.5 * pitch(rendered(voice=Voice.DEEP))


def test_the_volume_scales_all_that_is_played():
    speaker, out = Speaker(), np.zeros((100, 1), np.float32)
    speaker.connected, speaker.volume = True, 0.25
    speaker.play(np.full(100, 0.4, np.float32))
    speaker.mix_in(np.full(100, 0.4, np.float32))
    speaker._fill(out, 100, None, None)
    assert out[50, 0] == pytest.approx(0.2, abs=0.01)


def test_the_sound_page_and_a_wish_to_be_named_are_remembered(open_window):
    remember_family(TWO)
    driver = open_window()
    for label in ("Lyd", "25%", "Langsomt", "Dyb", "Færdig", "Bo", "Sig mit navn", "Færdig", "Spil!"):
        driver.click(label)
    assert settings.load(pytest.fail).style == driver.audio.speech.style == Style(25, Speed.SLOW, Voice.DEEP)
    assert driver.scene.game.players[1].named


@pytest.mark.parametrize(("pace", "names"), [(Pace.QUICK, ["Bo"]), (Pace.CALM, ["Bo", "Åse"])])
def test_a_name_is_said_by_wish_whatever_the_age_and_the_pace(pace, names):
    players = (Player("Ida", 6, named=False), Player("Bo", named=True), Player("Åse"))
    table, voice = narrated(game_of(*HANDS, HANDS[0], players=players, variant=Variant(pace=pace)))
    for _ in players:
        table.turn()
    assert voice.texts == names


@pytest.mark.parametrize(("family", "expected"), [(TWO, ["Kokkeskolen", "Ida"]), ({"Mor": None, "Far": None}, [])])
def test_the_menus_speak_where_there_is_a_young_child_but_never_during_a_turn(open_window, family, expected):
    remember_family(family)
    driver, said = open_window(), []
    driver.audio.speech.say = lambda what, _language: said.append(what)

    def point_at(label, seconds):
        place = next(widget.rect.center for widget in driver.window.ui.drawn if widget.label == label)
        driver.post(pygame.MOUSEMOTION, pos=driver.window.ui.canvas.pixel(place))
        driver.wait(seconds)

    for label, seconds in (("Rekorder", 0), ("Kokkeskolen", 2), (next(iter(family)), 1)):
        point_at(label, seconds)
    assert said == expected
    driver.click("Spil!")
    driver.until_phase(Phase.LISTENING)
    said.clear()
    point_at("Pause", 1)
    assert said == []


def test_a_stammer_is_not_laughed_at_and_one_key_makes_it_no_fault_from_then_on():
    table = ScriptedGame(game_of(*HANDS))
    table.turn("stammer", finished="svamp")
    scene = table.scene
    assert Mood.HAPPY not in (cook_mood(scene), player_mood(scene, 1))
    assert "stamme" not in PHRASES.line(scene) + PHRASES.word(scene.last.said)
    assert Command.BE_GENTLE in [control.command for control in controls.offered(PHRASES, scene)]
    table.press(Command.BE_GENTLE)
    assert (table.game.log, [player.help.gentle for player in table.game.players]) == ((), [True, False])
    table.turn("stammer", finished="svamp")
    assert table.rulings[-1] == Ruling.RIGHT


def test_the_gentle_button_keeps_its_place_from_the_fault_into_the_next_turn():
    def beside_pause():
        return next(each.command for each in controls.offered(PHRASES, table.scene) if each.command != Command.PAUSE)

    table = ScriptedGame(game_of(*HANDS))
    table.turn("stammer", finished="svamp")
    at_the_fault = beside_pause()
    table.show_card()
    assert at_the_fault == beside_pause() == Command.BE_GENTLE


def test_the_gentle_key_does_nothing_after_another_fault():
    table = ScriptedGame(game_of(*HANDS))
    table.turn("porre")
    table.press(Command.BE_GENTLE)
    assert (len(table.game.log), table.game.player.help.gentle) == (1, False)
