"""The window as a family uses it: every screen, and whole games."""

import os
import shutil
import subprocess
import time
from dataclasses import replace

import pygame
import pytest

from kakerlak.errors import KakerlakError
from kakerlak.game.players import Help, Level
from kakerlak.game.rules import Pace, Ruling, Variant
from kakerlak.referee.messages import Command, Pause, Phase
from kakerlak.storage import games, records, settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.takes import VOICES
from kakerlak.ui.window.drawing.canvas import HEIGHT, WIDTH, Canvas
from kakerlak.ui.window.drawing.painter import Painter
from kakerlak.ui.window.screens.game import GameScreen
from kakerlak.ui.window.screens.start import StartScreen
from kakerlak.ui.window.screens.win import WinScreen
from tests import screens
from tests.screens import SIX, TWO, remember_family
from tests.table import game_of
from tests.window_driver import Driver

PAGE = pygame.FRect(0, 0, WIDTH, HEIGHT)


@pytest.fixture
def open_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    drivers = []

    def opened(*saved, **options):
        if drivers:
            drivers.pop().close()
        drivers.append(Driver(*saved, **options))
        return drivers[0]

    yield opened
    for driver in drivers:
        driver.close()


def stored():
    return settings.load(pytest.fail)


def assert_well_drawn(driver, name):
    """Every button is on the page and clear of the others, and the pixels are those of a page painted whole."""
    rects = [widget.rect for widget in driver.window.ui.drawn]
    assert rects, name
    for widget in driver.window.ui.drawn:
        assert PAGE.contains(widget.rect), (name, widget)
        assert len(widget.rect.collidelistall(rects)) == 1, (name, widget)
    whole = driver.picture
    Painter().paint(whole, driver.window.ui.canvas.sprites)
    assert pygame.image.tobytes(whole, "RGB") == pygame.image.tobytes(driver.picture, "RGB"), name


@pytest.mark.parametrize(("family", "language", "size"), [(TWO, "da", (640, 600)), (SIX, "de", (1366, 768))])
def test_every_screen_is_walked_to_its_end(open_window, family, language, size):
    remember_family(family)
    driver = open_window(language=language, cards=4, seed=3, size=size)
    for name in screens.walk(driver):
        assert_well_drawn(driver, name)
    assert isinstance(driver.screen, StartScreen)
    assert (stored().room is not None, driver.notices) == (True, [])


@pytest.mark.parametrize("way", [(), ("Ida",), ("Højt tempo …",), ("Rekorder",), ("Spil!", "Pause")])
def test_every_button_does_something(open_window, way, home, portaudio):
    def arrive():
        open_window()  # which closes the last window, and lets it store what was chosen
        shutil.rmtree(home, ignore_errors=True)
        remember_family({"Ida": 6, "Bo": 8, "Åse": 9})
        driver = open_window(cards=3)
        for label in way:
            driver.click(label, -1 if label == "Ida" else 0)
        return driver

    def state(driver):
        return type(driver.screen), driver.choices.settings, driver.window.ui.focus, len(driver.audio.orders)

    idle = []
    for number, widget in enumerate(list(arrive().window.ui.drawn)):
        driver = arrive()
        before = state(driver)
        driver.click(widget.label, driver.labels[:number].count(widget.label))
        if state(driver) == before:
            idle.append(widget.label)
    # Those that are chosen already, and one that has nothing to forget.
    assert set(idle) <= {"Dansk", "10 min.", "Kat", "Højt tempo", "Glem min stemme"}
    assert len(idle) == len(set(idle))


def test_the_first_start_by_mouse_and_keyboard(open_window):
    driver = open_window()
    driver.press("tab")
    driver.type("Åsee")
    driver.press("backspace")
    for label in ("–", "+ En til", "Kort spil", "Højt tempo …", "Streng", "Tiden skrumper", "Roligt tempo", "Færdig"):
        driver.click(label)
    for label in ("Sover", "Vild", "English", "Play!"):
        driver.click(label)
    assert "May I listen?" in driver.texts
    known = stored()
    assert [(member.name, member.age) for member in known.players] == [("Åse", 6), ("", None), ("", None)]
    assert known.variant == Variant(strict=True, shrinking=True, pace=Pace.CALM)
    assert (known.length, known.level, known.language) == ("short", Level.HARD, "en")
    assert known.players[0].help == Help.for_age(6)


def test_a_first_game_comes_after_the_permission_the_sound_check_and_the_rules(open_window):
    driver = open_window()
    driver.click("Spil!")
    driver.click("Videre")
    assert screens.follow_the_guide(driver).sentences[0] in " ".join(driver.texts)
    driver.click("Videre")
    assert driver.scene.lesson
    driver.click("Spring over")
    assert (driver.scene.lesson, [player.name for player in driver.scene.game.players]) == (None, ["Kat", "Bjørn"])
    driver.close()
    assert (stored().sound_checked, stored().taught) == (True, False)


def test_only_a_tutorial_that_is_played_to_its_end_counts_as_done(open_window):
    remember_family(TWO, taught=False)
    driver = open_window()
    driver.click("Lær reglerne")
    driver.press("p")
    driver.click("Menu")
    driver = open_window()
    assert not stored().taught
    assert "lesson-ending" in list(screens.tutorial(driver))
    assert stored().taught


def test_a_voice_is_learnt_and_forgotten_on_the_members_page(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Ida", -1)
    driver.click("Lær min stemme")
    assert screens.follow_the_guide(driver)
    assert_well_drawn(driver, "enrolled")
    driver.click("Videre")
    assert driver.choices.familiarity("Ida") > driver.choices.familiarity("Bo") == 0
    driver.click("Glem min stemme")
    assert (driver.choices.familiarity("Ida"), VOICES.paths()) == (0, [])


def test_from_play_through_a_fault_and_a_doubt_to_the_win_and_a_rematch_with_no_key_or_click(open_window):
    remember_family({"Mor": None, "Far": None})
    driver = open_window(cards=2, seed=3)
    driver.click("Spil!")
    assert "3" in driver.texts
    driver.until_phase(Phase.LISTENING)
    assert (driver.labels, "Næste" in driver.texts) == (["Pause"], True)
    assert driver.turn(screens.wrong_call(driver.scene.game)).ruling == Ruling.FAULT
    assert {"+1", "Dommeren tog fejl"} <= set(driver.texts)
    assert [driver.turn("rodfrugt").ruling for _ in range(2)] == [Ruling.UNSURE] * 2
    driver.answer("ja", lambda: driver.scene.last.verdict.ruling == Ruling.RIGHT)
    while not driver.scene.game.position.winners:
        assert driver.turn().ruling == Ruling.RIGHT
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    assert "Husk dem" in driver.labels
    driver.answer("videre", lambda: isinstance(driver.screen, GameScreen))
    driver.until_phase(Phase.LISTENING)
    assert (driver.scene.game.log, driver.inputs, driver.choices.wins_tonight("Mor")) == ((), 1, 1)
    assert records.load(pytest.fail).of("Far").games == 1


def win(driver):
    driver.until_phase(Phase.LISTENING)
    for key in "pff":
        driver.press(key)
    assert isinstance(driver.screen, WinScreen)


@pytest.mark.parametrize(("answer", "kept"), [("Husk dem", True), ("Nej tak", False), (None, None)])
def test_it_asks_once_whether_to_remember_the_voices(open_window, answer, kept):
    remember_family(TWO)
    driver = open_window()
    driver.click("Spil!")
    win(driver)
    if answer:
        driver.click(answer)
    driver.click("Spil igen")
    win(driver)
    assert ("Husk dem" in driver.labels, stored().keep_learning) == (False, kept)
    driver.click("Menu")
    driver.click("Husk vores stemmer")
    assert stored().keep_learning == (not kept)


def test_help_that_is_changed_in_a_pause_is_kept(open_window):
    remember_family(TWO)
    driver = open_window()
    for label in ("Spil!", "Pause", "3 sek.", "Menu"):
        driver.click(label)
    open_window()
    assert [member.help.seconds for member in stored().players] == [6, 4]


def test_continue_says_which_game_it_resumes(open_window):
    remember_family(TWO)
    driver = open_window(SavedGame(game_of("svamp porre chili", "porre chili", "chili svamp"), "da"))
    driver.turn()
    driver = open_window()
    assert "Ida, Bo, Åse" in driver.texts
    driver.click("Fortsæt")
    assert len(driver.scene.game.log) == 1


def test_too_many_cards_do_not_blame_the_microphone(open_window):
    remember_family(TWO)
    driver = open_window(cards=99)
    driver.click("Spil!")
    assert "Jeg kan ikke give jer 99 kort hver." in driver.texts
    assert "mikrofon" not in " ".join(driver.texts).lower()
    driver.click("Giv som vi plejer")
    assert len(driver.scene.game.hands[1]) == settings.Length.USUAL.cards(2)


def test_a_missing_model_does_not_blame_the_microphone(open_window, tmp_path):
    remember_family(TWO)
    driver = open_window()
    driver.application.options = replace(driver.application.options, model=tmp_path / "nothing")
    driver.click("Spil!")
    assert "Jeg kan ikke starte." in driver.texts
    assert_well_drawn(driver, "cannot start")


def test_a_microphone_that_does_not_open_can_be_tried_again(open_window, monkeypatch):
    def refuse(_application):
        raise KakerlakError("There is no microphone.")

    remember_family(TWO)
    driver = open_window()
    with monkeypatch.context() as patch:
        patch.setattr(type(driver.application), "audio_thread", property(refuse))
        driver.choices.microphone_open = False
        driver.click("Spil!")
    assert "There is no microphone." in driver.texts
    driver.click("Prøv igen")
    assert isinstance(driver.screen, GameScreen)


def test_the_computer_flag_seats_the_cockroach_but_is_not_remembered(open_window):
    remember_family(TWO, level=Level.EASY)
    driver = open_window(computer=True)
    driver.click("Spil!")
    assert [(each.computer, each.level) for each in driver.scene.game.players][2:] == [(True, Level.EASY)]
    assert not stored().computer


def test_a_dead_key_does_not_end_the_game(open_window, monkeypatch):
    driver = open_window(SavedGame(game_of("svamp porre", "chili"), "da"))
    with monkeypatch.context() as patch:
        patch.setattr(pygame.event, "get", lambda: b"\xb4".decode())
        driver.step()
    assert driver.turn().ruling == Ruling.RIGHT


def test_dragging_the_window_is_a_pause_that_blames_nobody(open_window, monkeypatch):
    def held_up():
        driver.now += 2
        return []

    driver = open_window(SavedGame(game_of("svamp porre", "chili"), "da"))
    driver.until_phase(Phase.LISTENING)
    for interrupted_first in (True, False):
        if interrupted_first:
            driver.audio.send(Pause.INTERRUPTED)
        with monkeypatch.context() as patch:
            patch.setattr(pygame.event, "get", held_up)
            driver.frame()
        driver.audio.send(Pause.INTERRUPTED)
        driver.wait(4)
        assert (driver.scene.pause, driver.scene.game.log) == (Pause.KEY, ())
        driver.press("space")
        driver.until_phase(Phase.LISTENING)


def test_the_clock_starts_when_the_card_can_be_read_and_any_key_hushes(open_window):
    driver = open_window(SavedGame(game_of("svamp porre", "chili"), "da"), frame_seconds=0.02)
    driver.until_phase(Phase.TURNING)
    driver.wait(0.04)
    assert driver.audio.orders == []
    driver.wait(0.06)
    driver.press("x")
    assert driver.audio.orders == [Command.SHOWN, Command.HUSH]


def test_a_still_page_is_not_shown_again_and_the_window_dozes(open_window):
    driver = open_window()
    shown = driver.window.frames_shown
    driver.wait(1)
    assert driver.window.frames_shown == shown
    driver.window.seconds_to_next_frame(driver.screen)
    assert driver.window.seconds_to_next_frame(driver.screen) > 1 / 30


def test_only_what_has_moved_is_painted():
    surface, painter = pygame.Surface((WIDTH, HEIGHT)), Painter()

    def paint(*places):
        canvas = Canvas(surface.size, 0)
        for name, x in places:
            canvas.picture(name, (x, 100), 100)
        return painter.paint(surface, canvas.sprites)

    assert paint(("svamp", 100), ("chili", 600)) == [surface.get_rect()]
    assert paint(("svamp", 100), ("chili", 600)) == []
    assert paint(("svamp", 110), ("chili", 600)) == [pygame.Rect(50, 50, 110, 100)]
    assert paint(("chili", 600), ("svamp", 110)) == [surface.get_rect()]


@pytest.fixture
def display(server):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("it needs xvfb and xdotool")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE) as xvfb:
        server.variables["DISPLAY"] = ":" + xvfb.stdout.readline().decode().strip()
        yield lambda *words: subprocess.run(
            ["xdotool", *map(str, words)], env=os.environ | server.variables, check=True
        )
        xvfb.terminate()


def test_on_a_real_display_from_the_start_screen_to_the_win_and_a_rematch(server, display):
    def press_until(done, *action):
        for _ in range(60):
            display("mousemove", 1000, 670, *action)
            time.sleep(0.5)
            if done():
                return
        pytest.fail("the window did not go on")

    settings.remember(sound_checked=True, taught=True)
    game = server.run("listen", "--cards", 2, "--seed", 1, "--mute")
    press_until(games.GAMES.paths, "click", 1)  # Play
    assert server.play_to_the_end(game)["left"] == {"Kat": 0, "Bjørn": 1}
    time.sleep(1)
    display("key", "space")
    assert game.next("card")["left"] == {"Kat": 2, "Bjørn": 2}
