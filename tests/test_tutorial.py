import pytest

from kakerlak.game.players import Player
from kakerlak.game.rules import Why
from kakerlak.referee.messages import Command, Judged, Lesson, Phase, Taught
from kakerlak.referee.tutorial import Tutorial
from tests.table import Table


def tutorial(people=2):
    players = (*(Player(str(seat)) for seat in range(people)), Player("Kakerlak", computer=True))
    return Table(None, referee=lambda _game, pipeline, _auto: Tutorial(players, pipeline))


def play_up_to(table, lesson):
    while table.scene.lesson != lesson:
        table.turn()


@pytest.mark.parametrize(("people", "lie"), [(1, "svamp"), (2, "chili"), (3, "gulerod"), (6, "svamp")])
def test_everyone_takes_part_and_every_rule_is_met(people, lie):
    table, met = tutorial(people), {}
    while (lesson := table.scene.lesson) != Lesson.TAKING:
        met[lesson] = table.game.expected
        table.turn(lie if lesson == Lesson.SAME_AS_PILE else None)
    assert [expected.why for expected in met.values()] == [
        *(Why.TRUTH, Why.TRUTH, Why.SAME_AS_PILE, Why.JUST_SAID, Why.NAMNAM, Why.TRUTH, Why.TABOO)
    ]
    assert (met[Lesson.SLURP].calls, met[Lesson.HUM].calls, all(table.game.position.piles)) == (
        ("slurp",),
        ("mmm",),
        True,
    )
    assert {judged.game.player.name for judged in table.of(Judged)} == {str(seat) for seat in range(people)}


def test_a_mistake_only_means_another_try():
    table = tutorial()
    before = table.game
    table.turn("gulerod")
    table.show_card()
    assert (table.game, table.scene.lesson, table.scene.hint_due) == (before, Lesson.TRUTH, True)


def test_the_three_seconds_are_tried_once_and_then_dropped():
    table = tutorial()
    play_up_to(table, Lesson.CLOCK)
    table.show_card()
    assert table.scene.seconds_left == pytest.approx(3)
    table.silent_turn()
    table.show_card()
    assert (table.scene.lesson, table.scene.seconds_left) == (Lesson.CLOCK, None)


@pytest.mark.parametrize("unsures", [0, 2])
def test_it_ends_after_a_fault_on_purpose_that_takes_both_piles(unsures):
    table = tutorial()
    play_up_to(table, Lesson.TAKING)
    table.turn()
    for _ in range(unsures or 1):
        table.turn("porre", sure=not unsures)
    assert (table.left[1], table.game.position.piles) == (10, ((), ()))
    table.wait_for(Phase.OVER)
    assert [item.lesson for item in table.of(Taught)] == [*list(Lesson)[:-1], Lesson.TAKING, Lesson.ENDING]
    assert table.scene.lesson == Lesson.ENDING


def test_a_tutorial_that_is_quit_has_not_come_to_its_ending():
    table = tutorial()
    table.turn()
    table.press(Command.UNDO, Command.OVERRULE, Command.FINISH)
    assert (table.phase, table.scene.lesson) == (Phase.OVER, Lesson.CLOCK)
