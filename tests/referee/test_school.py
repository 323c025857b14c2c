"""The cooking school: what it teaches the pupils, and what it teaches hearing."""

import pytest

from kakerlak.family.learning.learner import Learner
from kakerlak.game.cards import Answer, Call, Name
from kakerlak.game.players import Player
from kakerlak.game.rules import Table, Why
from kakerlak.referee.lessons.school import COURSE, School
from kakerlak.referee.messages import CardTurned, Command, Exercise, Pause, Phase, Practised
from tests.support.heard import with_probabilities
from tests.support.table import ScriptedGame


def school(people=2, auto=False):
    players = (*(Player(str(seat)) for seat in range(people)), Player("Kakerlak", computer=True))
    mode = School(players)
    return ScriptedGame(mode.first_game, auto, mode)


def answer(table, what=None, **fields):
    table.show_card()
    table.wait(0.4)
    table.sound(what or table.scene.school.call, **{"take": object()} | fields)
    table.wait(0.4)


def play_up_to(table, exercise):
    while table.scene.school.exercise != exercise:
        answer(table)


def test_each_call_that_is_asked_for_is_right_and_every_rule_is_met():
    cards, met = Table(), []
    for card, call in COURSE.values():
        assert call in cards.expects(card, strict=True).calls
        met.append(cards.expects(card).why)
        cards = cards.after(card, call)
    assert (set(met[:6]), len(cards.taboos)) == (set(Why), 2)


@pytest.mark.parametrize("people", [1, 2, 6])
def test_hearing_gets_a_take_of_all_six_calls_from_each_pupil(people):
    table, learner = school(people), Learner()
    learner.begin(table.scene.school.pupils, {str(call): call for call in Call})
    table.followers.append(lambda item, _at: learner.follow(item))
    play_up_to(table, Exercise.ENDING)
    assert {(each.player, each.word) for each in learner.takes.entries} == {
        (str(seat), call) for seat in range(people) for call in Call
    }
    assert len(table.of(CardTurned)) == 6 * people + 2
    assert all(each.learnt for each in learner.takes.entries)  # so they are stored only if the family says yes


@pytest.mark.parametrize(
    ("exercise", "made", "fields"),
    [
        (Exercise.SLURP, "mmm", {"sure": False}),
        (Exercise.SLURP, "other", {"sure": False}),
        (Exercise.TABOO, "slurp", {}),
        (Exercise.TABOO, "chili", {"sure": False}),
        (Exercise.SAME_AS_PILE, "svamp", {}),
        (Exercise.SAME_AS_PILE, "gulerod", {}),
        (Exercise.TRUTH, "svamp", {"name": Name.SECOND}),
        (Exercise.TRUTH, "other", {"sure": False, "seconds": 2}),
    ],
)
def test_another_sound_is_asked_for_again_and_is_never_learnt_or_ticked(exercise, made, fields):
    table = school()
    play_up_to(table, exercise)
    before, taught = table.scene.school, len(table.of(Practised))
    for _ in range(3):
        assert table.scene.school == before
        answer(table, made, **fields)
    after = table.scene.school
    assert (after.exercise != exercise, after.heard, len(table.of(Practised))) == (True, before.heard, taught)


@pytest.mark.parametrize("made", ["other", "porre"])
def test_a_word_that_hearing_does_not_know_is_learnt_at_the_second_try_and_gets_no_tick(made):
    table = school()
    answer(table, made, sure=False)
    assert table.of(Practised) == []
    answer(table, made, sure=False)
    assert ([each.call for each in table.of(Practised)], table.scene.school.heard) == (["svamp"], frozenset())


def test_a_hum_that_may_be_anything_with_a_voice_is_learnt_at_the_second_try():
    table = school()
    play_up_to(table, Exercise.TABOO)
    for _ in range(2):
        table.show_card()
        table.report(with_probabilities(table.pipeline.now, mmm=0.22, filler=0.18, noise=0.35, masking=0))
    assert table.of(Practised)[-1].call == Call.MMM


def test_a_silent_child_is_not_stuck():
    table = school()
    for _ in range(3):
        table.silent_turn()
    assert (table.scene.school.exercise, table.of(Practised)) == (Exercise.SAME_AS_PILE, [])


def test_stop_pauses_it_and_no_key_changes_a_verdict():
    table = school()
    answer(table)
    table.press(Command.UNDO, Command.OVERRULE, Command.DISPUTE)
    table.say(Answer.STOP)
    assert table.scene.pause == Pause.VOICE
    table.say(Answer.GO_ON, after=1)
    assert (table.phase, table.scene.school.exercise) == (Phase.CUE, Exercise.SAME_AS_PILE)


@pytest.mark.parametrize("auto", [False, True])
def test_it_ends_with_a_question_that_waits_for_the_table(auto):
    table = school(auto=auto)
    play_up_to(table, Exercise.ENDING)
    table.wait(30)
    assert table.phase == (Phase.OVER if auto else Phase.WINNING)
    table.say(Answer.YES)
    assert table.phase == Phase.OVER


def test_a_school_that_is_skipped_has_not_come_to_its_ending():
    table = school()
    answer(table)
    table.press(Command.FINISH)
    assert (table.phase, table.scene.school.exercise) == (Phase.OVER, Exercise.SAME_AS_PILE)
