"""No clip of a voice is stored without a grown-up's yes, and no talk at all."""

import shutil
from pathlib import Path

import pytest

from kakerlak.app.live_guide import LiveGuide
from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.players import Player
from kakerlak.referee.messages import Command, Phase
from kakerlak.storage import settings
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES
from kakerlak.ui.window.screens.win import WinScreen
from simulation import sounds
from tests.support import screens
from tests.support.cli import kakerlak
from tests.support.copies import WORDS, full_disk, new_take, pitches_on_disk
from tests.support.screens import TWO, remember_family
from tests.support.table import ScriptedGame, game_of

RELEASED = Path(__file__).parents[1] / "released"
TALK = ("hvad skal jeg", "se min bamse", "nu er det mig")


def at_the_win(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Spil!")
    driver.turn()
    driver.until_phase(Phase.LISTENING)
    for key in "pff":
        driver.press(key)
    assert "korte lydklip" in " ".join(driver.texts)
    return driver


def assert_no_consent():
    assert (settings.load(pytest.fail).keep_learning, VOICES.paths()) == (None, [])


def test_a_spoken_yes_on_the_win_screen_is_only_a_rematch(open_window):
    driver = at_the_win(open_window)
    driver.answer("ja", lambda: not isinstance(driver.screen, WinScreen) or VOICES.paths())
    assert_no_consent()
    assert driver.scene.phase != Phase.OVER


def test_clicks_keys_and_a_wrong_number_are_no_consent_but_the_right_one_is(open_window):
    driver = at_the_win(open_window)
    driver.click("Husk dem")
    assert_no_consent()
    driver.say("ja")
    for typed in ("", "1", "99"):
        driver.type(typed)
        driver.press("space")
        driver.press("return")
        driver.click("Husk dem")
    assert_no_consent()
    driver.confirm("Husk dem")
    assert (len(VOICES.paths()), type(driver.screen), "Husk dem" in driver.labels) == (1, WinScreen, False)


@pytest.mark.parametrize("way", [("Ida", "Lær min stemme at kende"), ("Lyt til stuen",)])
def test_a_guide_that_stores_clips_says_so_first_and_waits_for_a_grown_up(open_window, way):
    remember_family(TWO, keep_learning=False)
    driver = open_window()
    for label in way:
        driver.click(label, -1)
    assert "Jeg gemmer korte lydklip" in " ".join(driver.texts)
    driver.click("Videre")
    assert not isinstance(driver.audio.activity, LiveGuide)
    driver.confirm("Videre")
    assert isinstance(driver.audio.activity, LiveGuide)


def test_each_command_that_stores_sound_says_so(tmp_path):
    for call in ("svamp", "slurp"):
        path = sounds.saved(tmp_path / "takes" / f"{call}.wav", sounds.in_a_room(sounds.said(call)))
    for command, words in (
        (("enrol", "--player", "Ida", "--from", path.parent), "short clips"),
        (("calibrate", "--from", path.parent), "short clips"),
        (("players", "--keep-learning"), "short clips"),
        (("listen", "--players", "Ida,Bo", "--input", path, "--record", tmp_path / "game"), "talk included"),
    ):
        assert words in kakerlak(*command, "--lang", "en").err.splitlines()[0]


def test_talk_in_the_cooking_school_is_not_stored(open_window):
    remember_family(TWO, keep_learning=True)
    driver = open_window()
    driver.click("Kokkeskolen")
    driver.click("Øv dig, Ida!")
    driver.until(lambda: driver.scene.school.told)
    for talk in TALK * 2:
        driver.until_phase(Phase.LISTENING)
        driver.wait(0.3)
        driver.say(talk)
        driver.wait(1)
    assert (driver.scene.game.position.turn, VOICES.paths()) == (1, [])
    driver.until_phase(Phase.LISTENING)
    driver.say(screens.spoken(driver, call := driver.scene.school.call))
    driver.wait(1)
    assert [voice.counts for voice in VOICES.all(pytest.fail)] == [{call: 1}]


def test_talk_that_the_table_rules_right_is_not_stored_and_pushes_no_call_out():
    memory, table = Memory(pytest.fail), ScriptedGame(game_of("svamp " * 20, "chili " * 20))
    memory.keep(True)
    memory.begin(table.game.players, WORDS)
    table.followers.append(lambda item, _at: memory.follow(item))
    for _ in range(12):
        table.turn(take=new_take())
    calls = pitches_on_disk()
    table.doubted_turn("other", sure=False, take=new_take())
    table.press(Command.WAS_RIGHT)
    assert (len(table.game.log), len(calls), pitches_on_disk()) == (13, 12, calls)


def test_talk_during_enrolment_is_not_stored_but_her_own_word_is(open_window):
    remember_family(TWO)
    driver = open_window()
    driver.click("Ida", -1)
    driver.click("Lær min stemme at kende")
    driver.confirm("Videre")
    guide, said = driver.audio.activity, {Call.SVAMP: iter(TALK * 4), Call.PORRE: iter(["nanse"] * 12)}
    while not (guide.outcome or guide.failure):
        driver.wait(0.4)
        if guide.asking and guide.asking.ask in said:
            driver.say(next(said[guide.asking.ask]))
            driver.wait(0.6)
        elif guide.asking:
            driver.press("space")
    assert [voice.counts for voice in VOICES.all(pytest.fail)] == [{"porre": 3}]


def test_on_a_full_disk_it_says_that_remembering_may_still_be_on(open_window):
    remember_family(TWO, keep_learning=True)
    driver = open_window()
    with full_disk():
        driver.click("Husk vores stemmer")
        assert "kan være slået til igen" in " ".join(driver.texts)
    open_window.close()
    assert settings.load(pytest.fail).keep_learning is False


def test_on_a_full_disk_it_says_that_an_old_room_still_holds_talk(home):
    shutil.copytree(RELEASED / "4c2dd68" / "home", home)
    with full_disk():
        told = kakerlak("rooms").err
    assert ("still holds some of your talk" in told, "No space left" in told) == (True, True)
    assert (kakerlak("rooms").err, b'"others"' in ROOMS.paths()[0].read_bytes()) == ("", False)


@pytest.mark.parametrize("command", ["the next start", "forgetting"])
def test_what_a_kill_left_half_written_goes(home, command):
    memory = Memory(pytest.fail)
    memory.enrol(Player("Ida"), {"svamp": [new_take()]})
    for folder in ("voices", "games", "rooms", "."):
        (home / folder).mkdir(exist_ok=True)
        (home / folder / "bo_3d099d0f13.abc.part").write_text("half")
    kakerlak("rooms") if command == "the next start" else memory.forget("ida")
    assert list(home.rglob("*.part")) == []
