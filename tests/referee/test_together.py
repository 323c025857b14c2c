"""Cooking together against the cockroach."""

import pytest

from benchmarks.deals import table_wins
from kakerlak.game.cards import Answer
from kakerlak.game.players import Help, Player
from kakerlak.game.recipes import RECIPES
from kakerlak.game.rules import Pace
from kakerlak.recordings.report import as_json
from kakerlak.referee.messages import Command, Phase
from kakerlak.referee.together import Together
from tests.support.screens import wrong_call
from tests.support.table import ScriptedGame

IDA, FAR = Player("Ida", 6, Help.for_age(6)), Player("Far")


def cooking(*players):
    mode = Together(players, RECIPES[0], Pace.QUICK, seed=1)
    return ScriptedGame(mode.first_game, auto=True, mode=mode), mode


def test_the_table_fills_the_pot_and_goes_on_to_the_next_recipe():
    table, mode = cooking(IDA, FAR)
    for _ in range(RECIPES[0].calls):
        table.turn()
    assert (table.phase, as_json(table.news[-1], 0)) == (
        Phase.OVER,
        {"event": "cooked", "at": 0, "recipe": 1, "won": True},
    )
    following = mode.following(table.game)
    assert ScriptedGame(following.first_game, mode=following).scene.pot.recipe == RECIPES[1]


@pytest.mark.parametrize(("player", "faults"), [(IDA, 10), (FAR, 4)])
def test_the_cockroach_eats_the_soup_sooner_at_a_grown_ups_faults_and_nobody_takes_a_card(player, faults):
    table, _mode = cooking(player)
    for _ in range(faults):
        cards = table.left[0]
        table.turn(wrong_call(table.game))
        assert table.left[0] == cards - 1
    table.wait_for(Phase.OVER)
    assert as_json(table.news[-1], 0)["won"] is False


def test_the_fault_that_would_lose_the_soup_can_be_disputed():
    table, _mode = cooking(FAR)
    for _ in range(4):
        table.turn(wrong_call(table.game))
    assert table.scene.pot.eaten
    table.say(Answer.STOP)
    table.press(Command.WAS_RIGHT)
    table.show_card()
    assert (table.scene.pot.steps, table.scene.pot.calls) == (9, 1)


def test_a_table_with_a_six_year_old_nearly_always_wins_the_first_recipe_and_seldom_the_last():
    assert table_wins(4, RECIPES[0], 150) == pytest.approx(0.9, abs=0.07)
    assert table_wins(4, RECIPES[-1], 150) == pytest.approx(0.25, abs=0.1)
