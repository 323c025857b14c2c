"""Recorded games: what they hold, and how they are judged again."""

import csv
import errno
import json
import shutil
from pathlib import Path

import pytest

from kakerlak.game.game import Left
from kakerlak.game.players import Help, Player
from kakerlak.recordings import reading
from kakerlak.recordings.replay import Rejudged, Replay
from kakerlak.referee.messages import Command, Judged, Leave, SetHelp
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.spoken_game import SpokenGame
from tests.support.table import game_of
from tests.support.window_driver import TABLE_VOICES

RELEASED = Path(__file__).parents[1] / "released" / "4c2dd68"
LISTEN = ("listen", "--players", "Ida:6,Mormor:71", "--seed", 1, "--json", "--input")


@pytest.fixture
def quiet(tmp_path):
    return sounds.saved(tmp_path / "quiet.wav", sounds.noise(3))


def test_a_verdict_that_differs_is_listed_and_the_game_still_takes_its_recorded_course(tmp_path):
    folder = shutil.copytree(RELEASED / "recorded", tmp_path / "game")
    sounds.saved(folder / "audio.wav", sounds.noise(13))
    lines = kakerlak("replay", folder, "--json").lines
    differing = [line for line in lines if line["event"] == "differs" and line["recorded"]["verdict"] == "right"]
    assert [(line["turn"], line["player"]) for line in differing] == [(1, "Ida"), (3, "Bo"), (4, "Ida")]
    assert [line for line in lines if line["event"] != "differs"] == reading.opened(folder).events
    assert "turn 3, Bo, gulerod: was right gulerod, is now" in kakerlak("replay", folder).out


def test_a_game_with_corrections_and_a_leaver_is_judged_as_it_was_played(hearing, tmp_path):
    players = (Player("Åse"), Player("Ida"), Player("Bo"), Player("Kakerlak", computer=True))
    game = game_of(
        "chili svamp", "svamp gulerod chili svamp", "svamp chili gulerod svamp", "porre " * 4, players=players
    )
    family = SpokenGame(hearing, game, record=tmp_path)
    for order in (Command.PAUSE, Leave(0), SetHelp(1, Help(seconds=6)), Command.GO_ON):
        family.live.obey(order)
    family.wait_for_a_card()
    family.wait(3.5)  # which only her new help allows

    def turn(call=None):
        family.wait(1)
        while family.game.player.computer:
            family.wait(0.1)
        family.wait_for_a_card()
        family.say(call or family.game.expected.calls[0])
        family.wait(0.4)

    for call in ("svamp", "gulerod", "chili"):
        turn(call)
    family.wait(1)
    family.live.obey(Command.OVERRULE)
    turn()
    family.wait_for_a_card()
    for order in (Command.UNDO, Command.UNDO):
        family.live.obey(order)
    turn()
    for order in (Command.PAUSE, Command.FINISH, Command.FINISH):
        family.live.obey(order)
    family.live.stop()
    recorded = reading.opened(tmp_path)
    judged = [item for item in Replay(recorded, hearing) if isinstance(item, Rejudged)]
    verdicts = [event for event in recorded.events if event["event"] == "verdict" and not event["by_table"]]
    assert {item.card["turn"] for item in judged} == {each["turn"] for each in verdicts if each["player"] != "Kakerlak"}
    assert (judged[0].recorded["at"] > 4, recorded.events[-1]["event"]) == (True, "won")
    assert [(item.card["turn"], item.today.ruling) for item in judged] == [
        (item.card["turn"], item.recorded["verdict"]) for item in judged
    ]


def test_a_recorded_game_holds_no_age_talk_or_take_that_it_did_not_use(home, tmp_path, quiet):
    shutil.copytree(RELEASED / "home", home)
    kakerlak(*LISTEN, quiet, "--words", "svamp,kat,hest,gulerod", "--record", tmp_path / "game")
    text = (tmp_path / "game" / "game.json").read_text("utf-8")
    assert [word for word in ("Ida", "ida", "Mormor", "Bjørn", "Køkken", "others") if f'"{word}"' in text] == []
    start = json.loads(text)
    assert [player["age"] for player in start["saved"]["game"]["players"]] == [None, None]
    words = [{*voice["takes"], *voice["learnt"]} for voice in start["voices"]]
    assert ("svamp" in words[0], "chili" in words[0], words[1]) == (True, False, set())


def test_a_full_disk_is_named_and_the_game_goes_on(monkeypatch, tmp_path, quiet):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    result = kakerlak(*LISTEN, quiet, "--record", tmp_path / "game")
    assert (result.status, result.err.count("No space left"), result.lines[-1]["at"]) == (0, 1, 3)


def test_a_recording_that_was_cut_short_replays_as_far_as_it_goes(tmp_path):
    folder = shutil.copytree(RELEASED / "recorded", tmp_path / "game")
    (folder / "verdicts.jsonl").write_bytes((folder / "verdicts.jsonl").read_bytes()[:-20])
    result = kakerlak("replay", folder)
    assert (result.status, "judged again: 4" in result.out) == (0, True)
    (folder / "verdicts.jsonl").write_text('{"event": "card"}\n')
    assert kakerlak("replay", folder).refused("no whole recording")


def test_an_export_has_no_formula_and_takes_the_ages_that_it_is_given(hearing, tmp_path):
    family = SpokenGame(hearing, game_of("gulerod svamp", "chili svamp"), record=tmp_path / "game")
    family.turn()
    family.live.stop()
    assert kakerlak("export", tmp_path / "game", tmp_path / "=1+1", "--players", "ida:6,Bo").status == 0
    with (tmp_path / "=1+1" / "manifest.csv").open(encoding="utf-8") as file:
        assert [(row["speaker"], row["age"]) for row in csv.DictReader(file)] == [("1+1-1", "6")]


def test_someone_who_left_before_the_recording_began_can_come_back(hearing, tmp_path):
    game = game_of("gulerod svamp", "chili svamp", "porre svamp").then(Left(1))
    family = SpokenGame(hearing, game, record=tmp_path)
    family.wait_for_a_card()
    for order in (Command.PAUSE, Command.UNDO, Command.GO_ON):
        family.live.obey(order)
    family.turn()
    family.turn()
    family.live.stop()
    assert reading.opened(tmp_path).names == ["Ida", "Bo", "Åse"]
    assert "judged again: 2" in kakerlak("replay", tmp_path).out


def test_a_ruling_by_voice_under_auto_is_the_tables(hearing, tmp_path):
    family = SpokenGame(hearing, game_of("gulerod svamp", "chili svamp"), record=tmp_path / "game", auto=True)
    family.turn("chili")
    for answer, done in (("stop", lambda: family.live.scene.table_is_asked), ("ja", lambda: family.ruling == "right")):
        for voice in TABLE_VOICES:
            if not done():
                family.play(sounds.in_a_room(sounds.said(answer, voice), dbfs=-100))
    family.live.stop()
    assert kakerlak("export", tmp_path / "game", tmp_path / "clips").status == 0
    with (tmp_path / "clips" / "manifest.csv").open(encoding="utf-8") as file:
        assert [(row["text"], row["label_origin"]) for row in csv.DictReader(file)] == [
            ("gulerod", "ruled on by the table")
        ]


def test_a_call_that_passed_by_default_is_not_exported(hearing, tmp_path):
    family = SpokenGame(hearing, game_of("gulerod svamp", "chili svamp"), record=tmp_path / "game", auto=True)
    while not family.game.log:
        family.turn("rodfrugt")
        family.wait(1)
    family.live.stop()
    assert family.of(Judged)[-1].by_default
    assert kakerlak("export", tmp_path / "game", tmp_path / "clips", "--json").lines[0]["clips"] == 0


def test_a_replay_knows_how_much_of_the_clock_a_pause_has_left(hearing, tmp_path):
    family = SpokenGame(hearing, game_of("gulerod svamp", "chili svamp"), record=tmp_path)
    family.wait_for_a_card()
    family.wait(1.5)
    for order in (Command.PAUSE, Command.GO_ON):
        family.live.obey(order)
    family.wait_for_a_card()
    family.wait(1.2)
    family.say("gulerod")
    family.wait(1)
    family.live.stop()
    assert family.ruling == "fault"
    assert "differ today: 0" in kakerlak("replay", tmp_path).out
