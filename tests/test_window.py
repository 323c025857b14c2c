import os
import shutil
import subprocess
import time

import pygame
import pytest

from kakerlak.game.cards import Call
from kakerlak.game.game import Right
from kakerlak.storage import settings
from kakerlak.ui.window.app import Window
from kakerlak.ui.window.canvas import HEIGHT, WIDTH, Canvas
from kakerlak.ui.window.navigator import Navigator, Wishes
from kakerlak.ui.window.table import Causes, causes
from tests import screens
from tests.table import game_of


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    yield (opened := Window())
    opened.close()


@pytest.mark.parametrize(
    ("players", "language", "size"), [(screens.TWO, "da", (640, 600)), (screens.SIX, "de", (1920, 1080))]
)
def test_every_screen_has_its_buttons_apart_and_on_the_page(window, application, players, language, size):
    for name, screen in screens.screens(application, players, language):
        page = Canvas(pygame.Surface(size), 100)
        window.ui.begin(page, [], 1)
        assert screen.frame(page, window.ui) is screen
        places = list(window.ui.places.values())
        assert all(pygame.FRect(0, 0, WIDTH, HEIGHT).contains(place) for place in places), name
        assert [len(place.collidelistall(places)) for place in places] == [1] * len(places) != [], name


def test_the_start_screen_by_mouse_and_keyboard(window, application):
    navigator = Navigator(application, Wishes("da"))
    screen = window.frame(navigator.first(None))

    def then(kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        return window.frame(window.frame(screen))

    def click(label):
        return then(pygame.MOUSEBUTTONDOWN, button=1, pos=window.ui.canvas.pixels(window.ui.places[label].center))

    then(pygame.KEYDOWN, key=pygame.K_TAB, mod=0)
    then(pygame.TEXTINPUT, text="Åsee")
    then(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0)
    for label in ("–", "+ En til", "Kort spil", "Streng", "English"):
        click(label)
    assert click("Play!") is not screen
    known = settings.load(pytest.fail)
    assert [(player.name, player.age) for player in known.players] == [("Åse", 6), ("", None), ("", None)]
    assert (known.length, known.variant.strict, known.language, known.players[0].help.hints) == (
        "short",
        True,
        "en",
        True,
    )


@pytest.mark.parametrize(
    ("hands", "calls", "lit"),
    [
        (("svamp chili", "svamp"), "", Causes(True)),
        (("svamp chili", "svamp"), "svamp", Causes(True, (0,), last_player=True)),
        (("svamp chili", "svamp porre"), "svamp chili", Causes(True, last_player=True)),
        (("namnam-chili chili", "porre porre"), "slurp porre", Causes(True, (0,))),
    ],
)
def test_the_cards_that_caused_a_fault_light_up(hands, calls, lit):
    game = game_of(*hands)
    for call in calls.split():
        game = game.then(Right(Call(call)))
    assert causes(game, game.position.card.vegetable) == lit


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


def test_from_the_first_start_screen_to_the_win_and_a_rematch(server, display):
    def press_until(done, *action):
        for _ in range(60):
            display("mousemove", 1000, 670, *action)
            time.sleep(0.5)
            if done(settings.load(pytest.fail)):
                return
        pytest.fail("the window did not go on")

    game = server.run("listen", "--cards", 2, "--seed", 1, "--mute")
    press_until(lambda known: known.players, "click", 1)  # Play
    press_until(lambda known: known.sound_checked, "key", "space")  # the permission, then past the sound check
    display("key", "space")
    lesson = game.next("card")
    time.sleep(0.7)
    server.say(lesson["expected"][0])
    assert (lesson["player"], game.next("verdict")["verdict"], game.next("card")["turn"]) == ("Kat", "right", 2)
    display("key", "s")  # past the tutorial
    assert server.play_to_the_end(game)["left"] == {"Kat": 0, "Bjørn": 1}
    time.sleep(1)
    display("key", "space")
    assert game.next("card")["left"] == {"Kat": 2, "Bjørn": 2}
