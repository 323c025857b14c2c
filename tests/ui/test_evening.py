"""A family's evening in the window: the school, speaking up, and what the screens tell them."""

from types import SimpleNamespace

import pygame
import pytest

from kakerlak.game.cards import DECK, Call, Name
from kakerlak.game.game import Right
from kakerlak.game.players import Help, Player
from kakerlak.game.rules import Pace, Ruling, Variant
from kakerlak.referee.messages import Pause, Phase
from kakerlak.storage import settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.voices import VOICES
from kakerlak.ui.window.drawing import images, lettering
from kakerlak.ui.window.screens.game import GameScreen
from kakerlak.ui.window.screens.win import WinScreen
from tests.support import screens
from tests.support.screens import TWO, remember_family
from tests.support.table import game_of

GAME = SavedGame(game_of("svamp porre chili", "chili gulerod svamp"), "da")


def test_a_new_family_goes_through_the_school_a_dispute_a_pause_and_a_rematch_by_voice_alone(open_window):
    remember_family({"Mor": None, "Far": None}, taught=False)
    driver = open_window(cards=3, seed=3)
    driver.voices = {"Mor": "+f3"}
    driver.click("Spil!")
    screens.through_the_school(driver)
    takes = driver.application.memory.takes
    assert ({each.player for each in takes.entries}, {each.word for each in takes.entries}) == (
        {"mor", "far"},
        set(Call),
    )
    driver.wait(5)
    assert (driver.scene.school is not None, VOICES.paths()) == (True, [])
    driver.answer("ja", lambda: not driver.scene.school)

    assert driver.turn(screens.wrong_call(driver.scene.game)).ruling == Ruling.FAULT
    driver.answer("stop", lambda: driver.scene.phase == Phase.DISPUTED)
    assert "Sagde Mor det rigtige?" in driver.texts
    driver.answer("ja", lambda: driver.scene.game.times_cleared(0) == 1)
    driver.until_phase(Phase.LISTENING)
    assert "×1" in driver.texts

    before = driver.scene.game
    driver.answer("pause", lambda: driver.scene.pause == Pause.VOICE)
    driver.wait(5)
    driver.answer("videre", lambda: not driver.scene.pause)
    assert driver.scene.game == before
    while not driver.scene.game.position.winners:
        assert driver.turn().ruling == Ruling.RIGHT
    driver.until(lambda: isinstance(driver.screen, WinScreen))
    assert {"Har fået ret én gang", driver.application.finale.quip} <= set(driver.texts)

    driver.answer("videre", lambda: isinstance(driver.screen, GameScreen))
    driver.until_phase(Phase.LISTENING)
    assert (driver.scene.school, driver.scene.game.log, driver.inputs) == (None, (), 1)


def test_one_more_player_can_be_named_at_once_and_goes_to_school_alone(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("+ En til")
    driver.type("Åse")
    driver.click("Spil!")
    assert [pupil.name for pupil in driver.scene.school.pupils] == ["Åse"]
    screens.through_the_school(driver)
    driver.press("space")
    assert (driver.scene.school, len(driver.scene.game.players)) == (None, 3)
    assert not any(member.new for member in settings.load(pytest.fail).players)


def test_one_switch_gives_the_rules_in_the_box_and_keeps_the_familys_own_for_later(open_window):
    own = Variant(strict=True, shrinking=True, pace=Pace.CALM)
    remember_family(TWO, variant=own)
    driver = open_window()
    for boxed in (True, False):
        driver.click(next(label for label in driver.labels if label.endswith("…")))
        for label in ("Som i æsken", "Færdig", "Spil!"):
            driver.click(label)
        game, told = driver.scene.game, "Klar, parat! Ida får lidt hjælp." in driver.texts
        assert (game.variant, told) == (Variant(pace=Pace.CALM) if boxed else own, not boxed)
        assert (game.players[0].help == Help(), sum(map(len, game.hands)) == len(DECK)) == (boxed, boxed)
        driver.press("p")
        driver.click("Menu")


@pytest.mark.parametrize("frames_apart", [0, 1, 3])
def test_a_double_click_on_pause_does_one_thing(open_window, frames_apart):
    driver = open_window(GAME)
    driver.until_phase(Phase.LISTENING)
    place = driver.window.ui.drawn[0].rect.center
    for _ in range(2):
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=place))
        driver.wait(frames_apart / 10)
    driver.wait(1)
    assert (driver.scene.pause, len(driver.audio.orders)) == (Pause.KEY, 2)  # with the word that the card was shown


def test_a_double_click_flips_a_switch_once_but_quick_clicks_on_a_plus_all_count(open_window):
    remember_family(TWO)
    driver = open_window()
    for label in ("Er med", "+"):
        place = next(widget.rect.center for widget in driver.window.ui.drawn if widget.label == label)
        for _ in range(2):
            driver.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place)
    assert (driver.choices.family.members[0].playing, driver.choices.family.members[0].age) == (False, 8)


@pytest.mark.parametrize(("letter", "key"), [("з", pygame.KSCAN_P), ("π", pygame.KSCAN_P), ("p", pygame.KSCAN_R)])
def test_p_pauses_on_a_russian_a_greek_and_a_dvorak_keyboard(open_window, letter, key):
    driver = open_window(GAME)
    driver.post(pygame.KEYDOWN, key=ord(letter), mod=0, scancode=key, unicode=letter)
    assert driver.scene.pause == Pause.KEY


def test_the_start_screen_can_be_quit_and_has_no_microphone_called_default(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.audio.sound.device = SimpleNamespace(name="default", rate=48_000)
    driver.step()
    assert ("Standardmikrofon" in driver.labels, "default" in driver.texts) == (True, False)
    driver.click("Afslut")
    assert driver.window.closed


def test_the_counts_of_a_fault_agree(open_window):
    driver = open_window(SavedGame(GAME.game.then(Right(Call.SVAMP)).then(Right(Call.CHILI)), "da"))
    driver.until_phase(Phase.WAITING)
    assert {"+3", "1 + 3 = 4", "3", "4"} <= set(driver.texts)  # the pot has the three, and her tile the sum
    driver.wait(1.3)
    assert ({"+3", "4", "0"} <= set(driver.texts), "3" in driver.texts) == (True, False)


def test_the_table_shows_the_name_that_was_said_and_whose_turn_it_is_among_the_noises(open_window):
    def lit():
        sprites = [sprite.image for sprite in driver.window.ui.canvas.sprites]
        return [noise for noise in (Call.SLURP, Call.MMM) if images.picture(noise, 54) in sprites]

    game = game_of("porre chili chili", "namnam-svamp chili", variant=Variant(insatiable=True))
    driver = open_window(SavedGame(game.then(Right(Call.PORRE, name=Name.SECOND)), "da"))
    assert ("løgplante" in driver.texts, lit()) == (True, [Call.SLURP])
    driver.turn()
    driver.until_phase(Phase.LISTENING)
    assert lit() == [Call.MMM]


def test_a_cockroach_that_plays_is_not_drawn_by_its_pot_too(open_window):
    def big_cockroaches(*players):
        driver = open_window(SavedGame(game_of("svamp chili", "porre chili", players=players), "da"))
        return [sprite.image for sprite in driver.window.ui.canvas.sprites].count(images.picture("kakerlak", 156))

    ida = Player("Ida")
    assert (big_cockroaches(ida, Player("Bo")), big_cockroaches(ida, Player("Kakerlak", computer=True))) == (1, 0)


@pytest.mark.parametrize("pixels", range(16, 30))
def test_the_ring_over_an_a_has_a_hole(open_window, pixels):
    open_window()
    image = lettering.fitted("å", pixels, "black", 100, 1)
    top = image.get_bounding_rect(128).top
    rows = [pygame.mask.from_surface(image.subsurface(0, y, image.width, 1), 160) for y in range(top, top + 4)]
    assert any(len(row.connected_components()) == 2 for row in rows)


def test_a_fault_with_few_penalty_cards_shows_one_number_throughout(open_window):
    players = (Player("Ida", help=Help(most_taken=3)), Player("Bo"))
    game = game_of("svamp " * 9, "chili " * 15, players=players)
    for _ in range(4):
        game = game.then(Right(game.expected.calls[0]))
    driver = open_window(SavedGame(game, "da"))
    driver.until_phase(Phase.WAITING)
    while driver.scene.fault_up:
        assert {"6", "7", "8", "9", "6 + 3 = 9"} & set(driver.texts) == {"9", "6 + 3 = 9"}
        driver.step()


def test_a_misheard_lie_that_is_ruled_right_is_shown_as_no_word(open_window):
    driver = open_window(SavedGame(game_of("svamp porre chili", "svamp chili").then(Right(Call.SVAMP)), "da"))
    assert driver.turn("svamp").ruling == Ruling.FAULT
    driver.press("o")
    driver.until_phase(Phase.LISTENING)
    assert {"?", *Call} & set(driver.texts) == {"?"}
    driver.press("p")
    assert "Bo: ?" in driver.texts


def test_by_the_rules_in_the_box_the_screen_remembers_no_call_even_in_a_resumed_game(open_window):
    remember_family(TWO, boxed=True)
    driver = open_window(seed=3)
    for way in ("Spil!", "Fortsæt"):
        driver.click(way)
        assert driver.turn().ruling == Ruling.RIGHT
        driver.until_phase(Phase.LISTENING)
        assert {"Næste lyd", *Call} & set(driver.texts) == set()
        driver = open_window()
