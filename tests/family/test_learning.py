"""The referee learns the players from their turns, safely, and remembers them only with leave."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from kakerlak.audio.sound import RATE, at_level
from kakerlak.family.learning.learner import Learner, example_of
from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.game import Right
from kakerlak.game.rules import Ruling
from kakerlak.hearing.recording import hear_recording
from kakerlak.hearing.takes import MOST_LEARNT, Entry, Origin, Takes
from kakerlak.referee.judge.judge import Judge, Verdict
from kakerlak.referee.messages import Command, Judged, Paused, Settled, TakenBack, Won
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES, takes_of
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.heard import heard, with_probabilities
from tests.support.spoken_game import SpokenGame
from tests.support.table import game_of

GAME = game_of("svamp gulerod chili svamp gulerod chili svamp", "chili svamp gulerod chili svamp gulerod chili")
LIE_DUE = game_of("svamp chili", "svamp chili").then(Right(Call.SVAMP))


def listen(pipeline, text, voice="da", pace=150):
    (found,) = hear_recording(pipeline, sounds.blocks(sounds.in_a_room(sounds.said(text, voice, pace))))
    return found


@pytest.fixture(scope="module")
def evidence(hearing):
    return listen(hearing.pipeline(), "svamp").evidence


def judged(*heard_sounds, game=GAME, ruling=Ruling.RIGHT, **how):
    return Judged(game, Verdict(ruling), sounds=heard_sounds, **how)


def test_it_learns_only_from_one_clear_sound_or_the_tables_ruling(evidence):
    clear, faint = heard("svamp", evidence=evidence), with_probabilities(svamp=0.05, masking=0, evidence=evidence)
    assert example_of(judged(clear)).known.call == "svamp"
    assert example_of(judged(clear, by_table=True)).origin == Origin.RULED
    assert example_of(judged(faint, by_table=True)).origin == Origin.UNCLEAR
    assert example_of(judged(clear, by_table=True, by_default=True)).origin == Origin.HEARD
    for turn in (
        judged(faint),
        judged(clear, heard("porre", 1.2)),
        judged(clear, ruling=Ruling.FAULT),
        judged(heard("chili", evidence=evidence), by_table=True, by_default=True),
        judged(heard("svamp", evidence=evidence, own_voice=0.05)),
    ):
        assert example_of(turn) is None


def test_a_lie_is_labelled_only_where_the_word_was_sure(evidence):
    assert example_of(judged(heard("chili", evidence=evidence), game=LIE_DUE)).known.call == "chili"
    assert example_of(judged(heard("chili", sure=False, evidence=evidence), game=LIE_DUE, by_table=True)) is None


def learner_of(hearing, *entries):
    learner = Learner(Takes(entries))
    learner.begin(GAME.players, hearing.words)
    return learner


def test_a_turn_that_is_taken_back_or_overruled_is_unlearnt(hearing, evidence):
    learner, right = learner_of(hearing), Settled(judged(heard("svamp", evidence=evidence)))
    for undoing in (TakenBack(GAME, 1), Settled(judged(ruling=Ruling.FAULT, by_table=True))):
        learner.follow(right)
        assert len(learner.takes.entries) == 1
        learner.follow(undoing)
        assert learner.takes.entries == ()


def test_what_is_learnt_is_bounded(hearing, evidence):
    learner, game = learner_of(hearing), game_of("svamp " * 40, "chili " * 40)
    for _ in range(70):
        call = game.expected.calls[0]
        learner.follow(Settled(judged(heard(call, evidence=evidence), game=game)))
        game = game.then(Right(call))
    assert len(learner.takes.entries) == 2 * MOST_LEARNT


def test_another_voice_that_the_table_accepts_removes_none_of_her_takes(hearing, evidence):
    hers, his = (Entry(player, "chili", evidence.take, Origin.HEARD) for player in ("ida", "bo"))
    enrolled = Entry("ida", "porre", evidence.take, Origin.ENROLLED)
    learner = learner_of(hearing, hers, his, enrolled)
    learner.follow(Settled(judged(heard("svamp", evidence=evidence, own_voice=0.001), by_table=True)))
    left = [(each.player, each.word) for each in learner.takes.entries]
    assert left == [("ida", "chili"), ("bo", "chili"), ("ida", "porre"), ("ida", "svamp")]
    learner.follow(TakenBack(GAME, 1))
    assert learner.takes.entries == (hers, his, enrolled)


def test_one_mislabelled_take_does_not_spoil_a_word(hearing):
    takes = [listen(hearing.pipeline(), "gulerod", pace=pace).evidence.take for pace in (135, 150, 165)]
    words = ("gulerod", "chili", "gulerod")
    hers = Takes(tuple(Entry("ida", word, take, Origin.HEARD) for word, take in zip(words, takes, strict=True)))
    assert listen(hearing.pipeline(None, hers, "ida"), "gulerod", pace=145).heard == "gulerod"


@pytest.mark.parametrize("copies", [1, 3])
def test_takes_that_were_enrolled_as_the_wrong_word_make_no_fault_of_a_right_call(hearing, copies):
    take = listen(hearing.pipeline(), "svamp", pace=140).evidence.take
    hers = Takes().enrolling("ida", {"chili": [take] * copies})
    judge = Judge(GAME, 0)
    judge.hear(listen(hearing.pipeline(None, hers, "ida"), "svamp"))
    assert judge.verdict(4).ruling != Ruling.FAULT


def test_a_sound_that_the_table_accepted_is_not_doubted_again(hearing):
    family = SpokenGame(hearing, game_of("gulerod gulerod svamp", "chili chili"))
    family.turn("nanse")
    family.wait(2.6)
    assert family.ruling == "unsure"
    family.live.obey(Command.WAS_RIGHT)
    family.turn()
    family.turn("nanse", pace=143)
    assert (family.game.position.turn, family.of(Judged)[-1].by_table, family.ruling) == (4, False, "right")


@pytest.fixture
def acquainted(hearing):
    family = SpokenGame(hearing, GAME)
    for _ in range(8):
        family.turn()
    family.wait_for_a_card()
    assert (family.game.player.name, family.game.expected.calls) == ("Ida", ("gulerod",))
    return family


def test_a_hecklers_wrong_word_is_ignored(acquainted):
    verdicts = len(acquainted.of(Judged))
    acquainted.say("chili", "Bo", 143)
    acquainted.wait(0.5)
    acquainted.say("gulerod", "Ida", 143)
    acquainted.wait(0.4)
    assert [each.verdict.ruling for each in acquainted.of(Judged)[verdicts:]] == ["right"]


def test_her_own_wrong_word_is_a_fault_though_she_corrects_it(acquainted):
    acquainted.say("chili", "Ida", 143)
    acquainted.wait(0.45)
    acquainted.say("gulerod", "Ida", 143)
    acquainted.wait(1.2)
    assert acquainted.of(Settled)[-1].judged.verdict.reason == "wrong"


def test_one_voice_can_play_every_seat(hearing):
    family = SpokenGame(hearing, GAME)
    for _ in range(10):
        family.turn(speaker="Bo")
    assert [each.verdict.ruling for each in family.of(Judged)] == ["right"] * 10


def test_a_television_alone_plays_no_turn(hearing):
    family = SpokenGame(hearing, GAME, auto=True, background=sounds.television(20, -44))
    family.wait(30)
    assert {each.verdict.reason for each in family.of(Judged)} == {"hesitation"}
    assert [each.reason for each in family.of(Paused)] == ["silence"]
    assert family.game == GAME


@pytest.mark.parametrize("loudness", ["whisper", "shout"])
def test_a_whisper_or_a_clipped_shout_is_no_hesitation(hearing, loudness):
    family = SpokenGame(hearing, GAME, background=sounds.noise(20, -66))
    family.turn()
    family.turn()
    family.wait_for_a_card()
    whisper, shout = at_level(sounds.said("gulerod", "da+whisper"), -48), (sounds.said("gulerod") * 300).clip(-1, 1)
    family.play(whisper if loudness == "whisper" else shout)
    family.wait(2.6)
    assert next(each.verdict.ruling for each in family.of(Judged) if each.turn == 3) != "fault"


def play_with(memory, hearing, turns=4):
    family = SpokenGame(hearing, GAME, memory)
    for _ in range(turns):
        family.turn()


def test_it_is_remembered_for_the_evening_and_stored_only_with_leave(hearing):
    memory = Memory(pytest.fail)
    play_with(memory, hearing)
    known = memory.takes.familiarity("ida")
    assert (0 < known < 1, VOICES.paths()) == (True, [])
    play_with(memory, hearing)
    assert memory.takes.familiarity("ida") == pytest.approx(2 * known)
    memory.keep(True)
    (later := Memory(pytest.fail)).load(GAME.players)
    assert later.takes.familiarity("ida") == pytest.approx(2 * known)
    assert {"player": "Ida", "takes": {"svamp": 2, "gulerod": 2}} in kakerlak("players", "--json").lines
    memory.forget("bo")
    assert ([voice.name for voice in VOICES.all(pytest.fail)], memory.takes.familiarity("bo")) == (["Ida"], 0)
    memory.keep(False)
    assert (VOICES.paths(), memory.takes.familiarity("ida")) == ([], 0)


def test_rooms_and_voices_of_version_1_still_help_and_stay_whole(hearing, home):
    shutil.copytree(Path(__file__).parents[1] / "stored-1", home)
    (room,), (voice,) = ROOMS.all(pytest.fail), VOICES.all(pytest.fail)
    assert {each.player for each in hearing.known(room, takes_of([voice]))} == {"", "ida"}
    memory = Memory(pytest.fail)
    memory.keep(True)
    play_with(memory, hearing, 1)
    assert VOICES.load("Ida", pytest.fail).learnt
    memory.keep(False)
    assert VOICES.all(pytest.fail) == [voice]


def test_a_recorded_game_replays_alike_and_exports_its_corrected_labels(hearing, tmp_path):
    memory, folder = Memory(pytest.fail), tmp_path / "game"
    play_with(memory, hearing)
    family = SpokenGame(hearing, game_of("svamp gulerod porre", "chili svamp chili"), memory, record=folder)
    family.turn()
    family.turn()
    family.turn("chili")
    family.wait(1.0)
    family.live.obey(Command.OVERRULE)
    family.turn()
    family.live.obey(Command.UNDO)
    family.wait(0.2)
    family.live.stop()
    assert not family.of(Won)
    recorded = [json.loads(line) for line in (folder / "verdicts.jsonl").read_text("utf-8").splitlines()]
    assert kakerlak("replay", folder, "--json").lines[: len(recorded)] == recorded

    assert kakerlak("export", folder, tmp_path / "clips", "--json").lines[0]["clips"] == 3
    with (tmp_path / "clips" / "manifest.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [(row["text"], row["speaker"], "table" in row["label_origin"]) for row in rows] == [
        ("svamp", "clips-1", False),
        ("chili", "clips-2", False),
        ("gulerod", "clips-1", True),
    ]
    assert kakerlak("hear", tmp_path / "clips" / rows[1]["path"], "--json").lines[0]["heard"] == "chili"
    assert (tmp_path / "clips" / rows[0]["path"]).stat().st_size < 4 * RATE
    assert kakerlak("export", folder, tmp_path / "clips").refused("new folder")
