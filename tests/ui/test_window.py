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
from kakerlak.language import languages
from kakerlak.referee.messages import Command, Pause, Phase
from kakerlak.storage import games, records, settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.voices import VOICES
from kakerlak.ui.window.app import NoWindowError, Window, Wishes, play_in_window, start_display
from kakerlak.ui.window.drawing.canvas import HEIGHT, WIDTH, Canvas
from kakerlak.ui.window.drawing.painter import Painter
from kakerlak.ui.window.screens.game import GameScreen
from kakerlak.ui.window.screens.start import StartScreen
from kakerlak.ui.window.screens.win import WinScreen
from kakerlak.ui.window.table import layout
from kakerlak.ui.window.table.cards import card_area
from simulation import sounds
from tests.support import screens
from tests.support.screens import SIX, TWO, remember_family
from tests.support.table import game_of

PAGE = pygame.FRect(0, 0, WIDTH, HEIGHT)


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


def after_a_fault(driver):
    driver.until_phase(Phase.WAITING)


def after_two_doubts(driver):
    driver.doubt()
    driver.doubt()


def as_a_grown_up(driver):
    driver.confirm("Videre")


def with_the_microphone_lost(driver):
    driver.until_phase(Phase.WAITING)
    driver.room = sounds.blocks(sounds.silence(1))
    driver.audio.send(Pause.LOST)
    driver.frame()


# The way to each page that has buttons, and those of its buttons that are chosen already or wait for a sum's answer.
WAYS = {
    "start": ((), ["10 min.", "Dansk"]),
    "member": (("Ida",), ["Kat"]),
    "remove": (("Ida", "Slet spilleren"), ["Ja, slet"]),
    "rules": (("Højt tempo …",), ["Højt tempo"]),
    "records": (("Rekorder",), []),
    "sound": (("Lyd",), ["100%", "Almindeligt", "Den sædvanlige"]),
    "guide": (("Lyt til stuen", as_a_grown_up), []),
    "ladder": (("Kokkeskolen",), ["Bo"]),
    "level": (("Kokkeskolen", "Øv dig, Bo!"), []),
    "recipes": (("Kog sammen",), []),
    "cooked": (("Kog sammen", "Kog suppe!", "Pause", "Slut spillet", "Ja, vi slutter"), []),
    "fault": (("Spil!", after_a_fault), []),
    "doubt": (("Spil!", after_two_doubts), []),
    "pause": (("Spil!", after_a_fault, "Pause"), []),
    "help": (("Spil!", "Pause", "Hjælp og spillere"), []),
    "dispute": (("Spil!", after_a_fault, "Uenig? Råb »stop«!"), []),
    "lost": (("Spil!", with_the_microphone_lost), []),
    "saved": (("Spil!", after_a_fault, "Pause", "Menu", "Gemte spil: 1"), []),
    "finish": (("Spil!", "Pause", "Slut spillet"), []),
    "won": (("Spil!", "Pause", "Slut spillet", "Ja, vi slutter"), []),
}


@pytest.mark.parametrize(("way", "chosen"), WAYS.values(), ids=WAYS)
def test_every_button_does_something(open_window, way, chosen, home, portaudio):
    def arrive():
        open_window.close()
        shutil.rmtree(home, ignore_errors=True)
        remember_family({"Ida": 9, "Bo": 6, "Åse": 8})
        driver = open_window(frame_seconds=0.2)
        for step in way:
            driver.click(step, -1) if isinstance(step, str) else step(driver)
        return driver

    def state(driver):
        window = driver.window
        return driver.labels, driver.choices.settings, window.ui.focus, window.closed, len(driver.audio.orders)

    idle = []
    for number, widget in enumerate(list(arrive().window.ui.drawn)):
        driver = arrive()
        before = state(driver)
        driver.click(widget.label, driver.labels[:number].count(widget.label))
        if state(driver) == before:
            idle.append(widget.label)
    assert sorted(idle) == chosen


def test_the_first_start_by_mouse_and_keyboard(open_window):
    driver = open_window()
    driver.press("tab")
    driver.type("Åsee")
    driver.press("backspace")
    for label in (
        "–",
        "+ En til",
        "Hurtigt spil",
        "Højt tempo …",
        "Strenge regler",
        "Tiden skrumper",
        "Roligt tempo",
        "Færdig",
    ):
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
    assert driver.scene.school
    driver.click("Spring over")
    driver.step()
    assert (driver.scene.school, [player.name for player in driver.scene.game.players]) == (None, ["Kat", "Bjørn"])
    win(driver)  # by F, which teaches nobody the game
    assert (stored().sound_checked, stored().taught) == (True, False)


def test_only_a_school_that_is_played_to_its_end_counts_as_done(open_window):
    remember_family(TWO, taught=False)
    driver = open_window()
    driver.click("Spil!")
    driver.press("p")
    driver.click("Menu")
    driver = open_window()
    assert not stored().taught
    driver.click("Spil!")
    screens.through_the_school(driver)
    driver.click("Ja, vi er klar!")
    assert driver.scene.school is None
    assert stored().taught


def test_a_voice_is_learnt_and_forgotten_on_the_members_page(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Ida", -1)
    driver.click("Lær min stemme at kende")
    driver.confirm("Videre")
    assert screens.follow_the_guide(driver)
    assert_well_drawn(driver, "enrolled")
    driver.click("Videre")
    assert driver.choices.familiarity("ida") > driver.choices.familiarity("bo") == 0
    driver.click("Glem min stemme")
    driver.confirm("Ja, glem det")
    assert (driver.choices.familiarity("ida"), VOICES.paths()) == (0, [])


def test_from_play_through_a_fault_and_a_doubt_to_the_win_and_a_rematch_with_no_key_or_click(open_window):
    remember_family({"Mor": None, "Far": None})
    driver = open_window(cards=2, seed=3)
    driver.click("Spil!")
    assert "3" in driver.texts
    driver.until_phase(Phase.LISTENING)
    assert (driver.labels, "Næste" in driver.texts) == (["Pause"], True)
    assert driver.turn(screens.wrong_call(driver.scene.game)).ruling == Ruling.FAULT
    assert {"+1", "Uenig? Råb »stop«!"} <= set(driver.texts)
    assert [driver.turn("rodfrugt").ruling for _ in range(2)] == [Ruling.UNSURE] * 2
    driver.answer("ja", lambda: driver.scene.last.verdict.ruling == Ruling.RIGHT)
    while not driver.scene.game.position.winners:
        assert driver.turn().ruling == Ruling.RIGHT
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    assert "Husk dem" in driver.labels
    driver.answer("videre", lambda: isinstance(driver.screen, GameScreen))
    driver.until_phase(Phase.LISTENING)
    assert (driver.scene.game.log, driver.inputs, driver.choices.records.wins_tonight("mor")) == ((), 1, 1)
    assert records.load(pytest.fail).of("far").games == 1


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
    if kept:
        driver.confirm(answer)
    driver.click("Spil igen")
    win(driver)
    assert ("Husk dem" in driver.labels, stored().keep_learning) == (False, kept)
    driver.click("Menu")
    driver.click("Husk vores stemmer")
    if not kept:
        driver.confirm("Husk dem")
    assert stored().keep_learning == (not kept)


def test_any_unfinished_game_can_be_resumed_and_goes_only_when_it_is_thrown_away(open_window):
    remember_family(TWO)
    for number in range(6):
        saved = SavedGame(game_of("svamp " * (number + 2), "chili chili"), "da")
        games.GAMES.save(saved.id, saved)
        os.utime(games.GAMES.path(saved.id), (number, number))
    driver = open_window()
    driver.click("Gemte spil: 6")
    assert_well_drawn(driver, "saved games")
    driver.click("Smid ud")
    driver.press("space")
    assert len(games.GAMES.paths()) == 6
    driver.click("Tilbage")
    driver.click("Flere spil")
    driver.click("Smid ud")
    driver.confirm("Ja, smid det ud")
    driver.click("Fortsæt", -1)
    assert (len(driver.scene.game.hands[0]), len(games.GAMES.paths())) == (3, 5)


def test_help_that_is_changed_in_a_pause_is_kept(open_window):
    remember_family(TWO)
    driver = open_window()
    for label in ("Spil!", "Pause", "Hjælp og spillere", "3 sek.", "Menu"):
        driver.click(label)
    open_window()
    assert [member.help.seconds for member in stored().players] == [6, 4]


def test_finishing_is_asked_about_first(open_window):
    driver = open_window(SavedGame(game_of("svamp porre chili", "chili svamp porre"), "da"))
    driver.turn()
    driver.until_phase(Phase.LISTENING)
    driver.press("f")
    assert (driver.labels, len(games.GAMES.paths())) == (["Ja, vi slutter", "Nej, spil videre"], 1)
    driver.press("space")
    driver.until_phase(Phase.LISTENING)
    driver.press("f")
    driver.click("Ja, vi slutter")
    assert isinstance(driver.screen, WinScreen)


def test_leaving_can_be_undone_and_the_leaver_is_back_in_the_rematch(open_window):
    remember_family({"Ida": 6, "Bo": 8, "Åse": 9})
    driver = open_window(cards=3)
    for label in ("Spil!", "Pause", "Hjælp og spillere"):
        driver.click(label)
    buttons = [widget.rect for widget in driver.window.ui.drawn if widget.label == "Forlad spillet"]
    driver.click("Forlad spillet", 1)
    assert "har forladt spillet" in driver.texts
    assert [widget.rect for widget in driver.window.ui.drawn if widget.label == "Forlad spillet"] == buttons[::2]
    driver.click("Kom tilbage")
    assert list(driver.scene.game.position.seats) == [0, 1, 2]
    driver.click("Forlad spillet", 2)
    for label in ("Færdig", "Slut spillet", "Ja, vi slutter"):
        driver.click(label)
    assert "Åse" not in driver.texts
    driver.click("Spil igen")
    driver.press("p")
    driver.press("space")
    driver.until_phase(Phase.LISTENING)
    assert {"Ida", "Bo", "Åse"} <= set(driver.texts)


def test_a_pause_shows_the_verdict_that_its_buttons_act_on(open_window):
    driver = open_window(SavedGame(game_of("svamp porre chili", "chili svamp porre"), "da"))
    driver.turn()
    driver.until_phase(Phase.LISTENING)
    driver.press("p")
    assert {"Ida: svamp", "Sig »videre« for at fortsætte"} <= set(driver.texts)
    driver.click("Vi er uenige")
    driver.click("Nej, det var forkert")
    assert (driver.scene.last.game.player.name, driver.scene.last.verdict.ruling) == ("Ida", Ruling.FAULT)


def test_a_loud_background_is_named_with_its_cure_and_blames_nobody(open_window):
    driver = open_window(SavedGame(game_of("svamp porre", "chili svamp"), "da"))
    driver.until_phase(Phase.LISTENING)
    shown = [" ".join(driver.texts) for _name in screens.loud_background(driver)]
    assert "larm i baggrunden" in shown[0]
    assert "Skru ned for fjernsynet" in shown[0]
    assert driver.scene.game.log == ()


def test_a_narrow_band_is_warned_of_until_another_microphone_is_chosen(open_window, portaudio):
    def warned():
        return any("headset" in text for text in driver.texts)

    remember_family(TWO)
    driver = open_window(seed=3)
    assert not warned()
    for name in screens.narrow_band(driver):
        assert_well_drawn(driver, name)
        assert warned(), name
    driver.click("Mikrofon")
    assert not warned()
    driver.audio.sound.device.rate = 8000
    driver.step()
    assert warned()


@pytest.mark.parametrize("key", ["s", "escape", "f"])
def test_a_key_skips_the_school(open_window, key):
    remember_family(TWO, taught=False)
    driver = open_window()
    driver.click("Spil!")
    assert driver.labels.count("Spring over") == 1
    driver.press(key)
    assert (driver.scene.school, driver.choices.settings.taught) == (None, False)


def test_a_stray_key_removes_no_player(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Ida", -1)
    driver.click("Slet spilleren")
    driver.press("space")
    assert len(driver.choices.family.members) == 2
    driver.confirm("Ja, slet")
    assert [member.name for member in driver.choices.family.members] == ["Bo"]


def test_what_a_game_teaches_is_stored_only_with_leave(open_window):
    remember_family({"Mor": None, "Far": None})
    driver = open_window(cards=3, seed=3)
    driver.click("Spil!")
    while not driver.scene.game.position.winners:
        driver.turn()
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    assert (driver.choices.familiarity("mor") > 0, VOICES.paths()) == (True, [])
    driver.click("Husk dem")
    driver.confirm("Husk dem")
    assert len(VOICES.paths()) == 2
    driver = open_window()
    driver.click("Mor", -1)
    assert driver.choices.familiarity("mor") > 0
    driver.click("Færdig")
    driver.click("Husk vores stemmer")
    driver.confirm("Ja, glem det")
    assert (stored().keep_learning, VOICES.paths()) == (False, [])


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
    driver.click("Del ud, som vi plejer")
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
    driver = open_window(computer=True, level=Level.HARD)
    driver.click("Spil!")
    assert (driver.scene.game.players[2].level, stored().level) == (Level.HARD, Level.EASY)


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


@pytest.mark.parametrize("right", [True, False])
def test_no_card_is_in_the_air_over_the_next_one_while_its_clock_runs(open_window, right):
    driver = open_window(SavedGame(game_of("svamp porre chili", "chili gulerod svamp"), "da"), frame_seconds=0.02)
    driver.turn()
    driver.turn() if right else driver.until_phase(Phase.WAITING)
    driver.until_phase(Phase.TURNING)
    driver.until_phase(Phase.LISTENING)
    driver.wait(0.04)  # the rest of the flip
    face = card_area(layout.CARD, layout.CARD_WIDTH).inflate(-30, -30)
    at_once = pygame.image.tobytes(driver.picture.subsurface(face), "RGB")
    driver.wait(1)
    assert at_once == pygame.image.tobytes(driver.picture.subsurface(face), "RGB")


def test_a_right_call_makes_no_button_flicker(open_window):
    driver = open_window(SavedGame(game_of("svamp porre chili", "chili gulerod svamp"), "da"), frame_seconds=0.02)
    labels = set()
    driver.on_frame = lambda: labels.update(driver.labels)
    assert [driver.turn().ruling for _ in range(2)] == [Ruling.RIGHT] * 2
    assert labels == {"Pause"}


@pytest.mark.parametrize(
    ("error", "told"),
    [(ZeroDivisionError(), "kakerlak.log"), (KakerlakError("The disk is full."), "The disk is full.")],
)
def test_an_error_that_ends_the_program_is_shown_in_the_window_first(monkeypatch, application, error, told):
    def fail(*_):
        raise error

    class ReadingWindow(Window):
        def frame(self, screen):
            following = super().frame(screen)
            pages.append(" ".join(self.ui.canvas.texts))
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, scancode=0, unicode="\r"))
            return following

    pages = []
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(StartScreen, "frame", fail)
    application.options = replace(application.options, auto=False)
    with pytest.raises(type(error)):
        play_in_window(application, None, Wishes("da"), ReadingWindow())
    assert told in pages[0]


def test_a_missing_display_is_told_in_the_familys_language(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(NoWindowError) as refusal:
        start_display()
    pygame.quit()
    assert "der er ingen skærm" in languages.language("da").translate(refusal.value.message)


def test_a_still_page_is_not_shown_again_and_the_window_idles(open_window):
    driver = open_window()
    shown = driver.window.frames_shown
    driver.wait(1)
    assert driver.window.frames_shown == shown
    driver.window.seconds_to_next_frame(driver.screen)
    assert driver.window.seconds_to_next_frame(driver.screen) > 1 / 30


def test_every_other_frame_is_skipped_while_a_player_thinks_but_never_that_of_a_verdict(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Spil!")

    def skipped():
        return [driver.window.skips_a_frame(driver.screen) for _ in range(4)]

    assert not any(skipped())
    driver.until_phase(Phase.LISTENING)
    driver.wait(0.4)
    assert skipped() == [True, False, True, False]
    for block in sounds.blocks(sounds.in_a_room(sounds.said(str(driver.scene.game.expected.calls[-1])))):
        if driver.scene.phase == Phase.LISTENING:
            driver.audio.hear(block)
    assert (driver.scene.phase, any(skipped())) == (Phase.OPEN, False)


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
    press_until(game.has_printed, "click", 1)  # Play
    assert server.play_to_the_end(game)["left"] == {"Kat": 0, "Bjørn": 1}
    time.sleep(1)
    display("key", "space")
    assert game.next("card")["left"] == {"Kat": 2, "Bjørn": 2}
