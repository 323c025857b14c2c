"""The cooking school: what it teaches the pupils, and what it teaches hearing."""

import random

import pytest

from kakerlak.family.learning.learner import Learner
from kakerlak.game.cards import Answer, Call, Name
from kakerlak.game.game import Right
from kakerlak.game.ladder import LEVELS, Rule, rule_of
from kakerlak.game.players import Player
from kakerlak.game.rules import Why
from kakerlak.recordings.report import as_json
from kakerlak.referee.lessons.school import Practice, School
from kakerlak.referee.messages import CardTurned, Command, Pause, Phase, Practised
from tests.support.heard import with_probabilities
from tests.support.screens import wrong_call
from tests.support.table import ScriptedGame


def school(people=2, auto=False):
    mode = School((*(Player(str(seat)) for seat in range(people)), Player("Kakerlak", computer=True)))
    return ScriptedGame(mode.first_game, auto, mode)


def practice(level, seed=0):
    mode = Practice(Player("Ida", 6), level, seed)
    return ScriptedGame(mode.first_game, mode=mode)


def answer(table, what=None, **fields):
    table.show_card()
    table.wait(0.4)
    table.sound(what or table.scene.school.call, **{"take": object()} | fields)
    table.wait(1)


def play_out(table):
    while not table.scene.school.over:
        answer(table)


def events(table):
    return [event for item in table.news if (event := as_json(item, 0))]


def told(call):
    """A table at which the pupil has just missed a card that needs this call."""
    table = practice(Rule.TRUTH if call == Call.SVAMP else Rule.MMM)
    while table.scene.school.call != call:
        answer(table)
    answer(table, wrong_call(table.game))
    assert table.scene.school.told
    return table


@pytest.mark.parametrize("level", Rule)
@pytest.mark.parametrize("seed", range(3))
def test_a_level_has_its_own_rule_and_none_from_above_whatever_she_lies_or_misses(level, seed):
    table, rng = practice(level, seed), random.Random(seed)
    misses = rng.sample(range(10), 2)
    while not table.scene.school.over:
        if table.game.position.turn in misses:
            answer(table, wrong_call(table.game))
        answer(table, rng.choice(table.game.expected.calls))
    turns = [before for before, event in table.game.history() if isinstance(event, Right)]
    assert max(map(rule_of, turns)) == min(level, Rule.TWO_PILES)
    assert {each.table.expects(each.card).why for each in turns} >= set(LEVELS[level])
    assert events(table)[-1]["passed"]


@pytest.mark.parametrize(("misses", "stars"), [(0, 3), (1, 2), (3, 1), (4, 0)])
def test_the_stars_follow_from_the_misses(misses, stars):
    table = practice(Rule.TRUTH)
    for _ in range(misses):
        answer(table, wrong_call(table.game))
        answer(table)
    play_out(table)
    ending = {"event": "practised", "at": 0, "player": "Ida", "level": 1, "passed": stars > 0, "stars": stars}
    assert (events(table)[-1], table.phase) == (ending, Phase.OVER)


def test_a_child_who_always_tells_the_truth_does_not_pass_the_lies():
    table = practice(Rule.LIES)
    while not table.scene.school.over:
        answer(table, None if table.scene.school.told else table.game.position.card.vegetable)
    assert not events(table)[-1]["passed"]


def test_the_call_is_shown_only_after_a_miss_and_the_card_stays_up_for_it():
    table = practice(Rule.TRUTH)
    table.show_card()
    table.wait(8)
    assert (table.scene.hint_due, table.scene.seconds_left) == (False, None)
    answer(table, wrong_call(table.game))
    card, verdict, again = events(table)
    assert (table.scene.hint_due, table.scene.card_up, verdict["verdict"], again) == (True, True, "fault", card)


def test_only_the_last_level_has_a_clock():
    table = practice(Rule.CLOCK)
    table.show_card()
    assert table.scene.seconds_left == 3
    table.wait(3.5)
    assert table.scene.school.misses == 1


def test_a_call_that_was_not_made_out_is_neither_a_miss_nor_found():
    table = practice(Rule.TRUTH)
    while table.game.position.turn == 1:
        table.doubted_turn(wrong_call(table.game), sure=False)
        table.wait(1)
    assert (table.scene.school.misses, table.scene.school.done) == (0, 0)


def test_the_ladder_leaves_hearing_a_take_of_all_her_six_calls():
    learner = Learner()
    for level in (Rule.TRUTH, Rule.MMM):
        table = practice(level)
        learner.begin(table.game.players, {str(call): call for call in Call})
        table.followers.append(lambda item, _at: learner.follow(item))
        play_out(table)
    assert {(each.player, each.word) for each in learner.takes.entries} == {("ida", call) for call in Call}
    assert all(each.learnt for each in learner.takes.entries)  # so they are stored only if the family says yes


@pytest.mark.parametrize("people", [1, 2, 6])
def test_the_first_lesson_meets_every_rule_and_every_pupil_in_twelve_cards(people):
    table = school(people)
    play_out(table)
    games = [item.game for item in table.of(CardTurned)]
    assert (len(games), len({game.player for game in games})) == (12, people)
    assert {game.expected.why for game in games} == set(Why)


@pytest.mark.parametrize(
    ("call", "made", "fields"),
    [
        (Call.SLURP, "mmm", {"sure": False}),
        (Call.SLURP, "other", {"sure": False}),
        (Call.MMM, "slurp", {}),
        (Call.MMM, "chili", {"sure": False}),
        (Call.SVAMP, "gulerod", {}),
        (Call.SVAMP, "svamp", {"name": Name.SECOND}),
        (Call.SVAMP, "other", {"sure": False, "seconds": 2}),
    ],
)
def test_another_sound_than_the_one_she_was_told_is_asked_for_again_and_is_never_learnt(call, made, fields):
    table = told(call)
    turn = table.game.position.turn
    for _ in range(3):
        assert table.game.position.turn == turn
        answer(table, made, **fields)
    assert (table.game.position.turn, table.of(Practised)) == (turn + 1, [])


@pytest.mark.parametrize("made", ["other", "porre"])
def test_a_word_that_hearing_does_not_know_is_learnt_at_the_second_try(made):
    table = told(Call.SVAMP)
    answer(table, made, sure=False)
    assert table.of(Practised) == []
    answer(table, made, sure=False)
    assert [each.call for each in table.of(Practised)] == ["svamp"]


def test_a_hum_that_may_be_anything_with_a_voice_is_learnt_at_the_second_try():
    table = told(Call.MMM)
    for _ in range(2):
        table.show_card()
        table.report(with_probabilities(table.pipeline.now, mmm=0.22, filler=0.18, noise=0.35, masking=0))
    assert table.of(Practised)[-1].call == Call.MMM


def test_a_silent_child_is_not_stuck():
    table = school()
    for _ in range(4):
        table.silent_turn()
    assert (table.scene.school.done, table.of(Practised)) == (1, [])


def test_stop_pauses_it_and_no_key_changes_a_verdict():
    table = school()
    answer(table)
    card = table.game.position.card
    table.press(Command.UNDO, Command.OVERRULE, Command.DISPUTE)
    table.say(Answer.STOP)
    assert table.scene.pause == Pause.VOICE
    table.say(Answer.GO_ON, after=1)
    assert (table.phase, table.scene.school.done, table.game.position.card) == (Phase.CUE, 1, card)


@pytest.mark.parametrize("auto", [False, True])
def test_the_first_lesson_ends_with_a_question_that_waits_for_the_table_and_with_no_win(auto):
    table = school(auto=auto)
    play_out(table)
    table.wait(30)
    assert table.phase == (Phase.OVER if auto else Phase.WINNING)
    table.say(Answer.YES)
    assert (table.phase, {event["event"] for event in events(table)}) == (Phase.OVER, {"card", "verdict"})


def test_a_level_that_is_skipped_is_not_passed():
    table = practice(Rule.TRUTH)
    answer(table)
    table.press(Command.FINISH)
    assert (table.phase, table.scene.school.over, events(table)[-1]["passed"]) == (Phase.OVER, False, False)
