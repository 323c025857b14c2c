"""Stars and recipes: what is offered next, and how long they last."""

import pytest

from kakerlak.family.progress import offered_level, recipes_cooked
from kakerlak.game.cards import Call
from kakerlak.game.game import Reason, Right
from kakerlak.game.ladder import Rule
from kakerlak.storage import records
from kakerlak.storage.records import Records
from kakerlak.ui.window.screens.result import SoupScreen, StarsScreen
from tests.support import screens
from tests.support.screens import TWO, remember_family
from tests.support.table import game_of


def test_a_new_player_is_offered_the_lowest_level_that_she_has_not_passed():
    passed = Records().with_stars("ida", Rule.TRUTH, 1).with_stars("ida", Rule.SLURP, 3)
    assert [offered_level(each.of("ida")) for each in (Records(), passed)] == [Rule.TRUTH, Rule.LIES]


def test_the_rule_that_she_misses_in_games_is_offered_until_she_has_passed_its_level():
    game = game_of("svamp namnam-chili chili svamp " * 5, "namnam-chili " * 9)
    while sum(not isinstance(event, Right) for event in game.log) < 2:
        misses = game.position.seat == 0 and game.expected.calls == (Call.MMM,)
        game = game.then(game.fault(Reason.WRONG, Call.SLURP) if misses else Right(game.expected.calls[0]))
    missed = Records().with_misses_in(game)
    assert [offered_level(missed.of(player)) for player in ("ida", "bo")] == [Rule.MMM, Rule.TRUTH]
    assert offered_level(missed.with_stars("ida", Rule.MMM, 2).of("ida")) == Rule.TRUTH


def test_a_worse_try_takes_no_star_away():
    twice = Records().with_stars("ida", Rule.LIES, 3).with_stars("ida", Rule.LIES, 1)
    assert twice.of("ida").stars == {Rule.LIES: 3}


def test_stars_and_recipes_survive_a_restart_and_a_rename_and_go_with_the_player(open_window, home):
    remember_family(TWO)
    driver = open_window(seed=3, frame_seconds=0.2)
    driver.click("Kokkeskolen")
    driver.press("space")
    screens.play_until(driver, StarsScreen)
    for label in ("Menu", "Tilbage", "Kog sammen", "Kog suppe!"):
        driver.click(label)
    screens.play_until(driver, SoupScreen)
    driver.choices.family = driver.choices.family.changed(0, name="Idamarie")
    open_window.close()

    choices = open_window().choices
    ida = choices.people[0]
    assert (ida.name, list(choices.records.of(ida.id).stars)) == ("Idamarie", [Rule.TRUTH])
    assert recipes_cooked(choices.records, [ida]) == 1
    choices.remove_member(ida.id)
    assert list(records.load(pytest.fail).players) == ["bo"]
    assert [path for path in home.rglob("*.json") if f'"{ida.id}"' in path.read_text("utf-8")] == []
