"""What is told and played back when a game has ended."""

from datetime import date, timedelta

import numpy as np
import pytest

from kakerlak.family import celebration
from kakerlak.family.celebration import Celebration
from kakerlak.family.scoreboard import Scoreboard
from kakerlak.game.players import Player
from kakerlak.referee.messages import Command, Phase, Won
from kakerlak.ui.window.screens.win import WinScreen
from tests.narration.test_narrator import PHRASES
from tests.support import screens
from tests.support.table import ScriptedGame, game_of

NAMNAMS = "namnam-svamp " * 9


def celebrated(game):
    table, follower = ScriptedGame(game), Celebration(Scoreboard(pytest.fail), PHRASES)
    table.followers.append(follower)
    return table, follower


def clip(number):
    return np.full(100, number, np.float32)


def finish(table):
    table.press(Command.FINISH, Command.FINISH)


def test_the_longest_slurp_and_a_grown_ups_wrong_call_are_the_best_moments():
    table, follower = celebrated(game_of(NAMNAMS, NAMNAMS, players=(Player("Ida", 6), Player("Far"))))
    table.turn("slurp", sound=clip(1))
    table.turn("chili", sound=clip(2))
    table.turn("slurp", seconds=0.9, sound=clip(3))
    table.turn("porre", sound=clip(4))
    finish(table)
    moments = follower.finale.slurp, follower.finale.fault
    assert [(each.player.name, each.sound[0]) for each in moments] == [("Far", 3), ("Far", 2)]


def test_neither_a_stammer_nor_an_overruled_fault_is_played_back():
    table, follower = celebrated(game_of("svamp " * 9, "chili " * 9))
    table.turn("stammer", sound=clip(1))
    table.turn("porre", sound=clip(2))
    table.press(Command.OVERRULE)
    finish(table)
    assert (table.phase, follower.finale.fault) == (Phase.OVER, None)


def test_a_broken_record_is_named():
    for cards in (2, 3):
        table, follower = celebrated(game_of("svamp " * cards, "chili " * 9))
        while not table.game.position.winners:
            table.turn()
        table.wait_for(Phase.OVER)
    assert "Ny rekord! Ida fik 3 rigtige i træk." in follower.finale.records


@pytest.mark.parametrize("games", [4, 9])
def test_no_joke_or_remark_comes_twice_in_five_evenings_across_restarts(monkeypatch, games):
    table, evenings = ScriptedGame(game_of("svamp", "chili porre")), []
    table.turn()
    for week in range(7):
        monkeypatch.setattr(celebration, "this_evening", lambda week=week: date(2030, 1, 1) + timedelta(weeks=week))
        follower, told = Celebration(Scoreboard(pytest.fail), PHRASES), []
        for _ in range(games):
            follower(Won(table.game), 0)
            told += filter(None, [follower.finale.quip])
        evenings.append(told)
    for first in range(3):
        told = [quip for evening in evenings[first : first + 5] for quip in evening]
        assert len(set(told)) == len(told) == 20


def test_the_win_screen_plays_a_moment_again_and_the_menu_forgets_it_with_nothing_stored(open_window, home):
    screens.remember_family({"Mor": None, "Far": None})
    driver, played = open_window(cards=2, seed=3), []
    driver.click("Spil!")
    screens.call(driver, screens.wrong_call(driver.scene.game))
    screens.play_until(driver, WinScreen)
    driver.audio.speech.say = lambda what, _language: played.append(what)
    driver.click("Sjoveste fejl")
    assert [len(sound) for sound in played] == [len(driver.application.finale.fault.sound)]
    driver.click("Menu")
    assert driver.application.finale.fault is None
    assert max(path.stat().st_size for path in home.rglob("*") if path.is_file()) < 2000
