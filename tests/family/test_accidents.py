"""No single turn, click, poor enrolment or damaged file costs the family anything, and deleted means gone."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.game import Right
from kakerlak.game.players import Player
from kakerlak.referee.messages import Command
from kakerlak.storage import files, records, settings
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.copies import WORDS, Copy, full_disk, new_take, pitches_on_disk, unreadable
from tests.support.table import ScriptedGame, game_of

RELEASED = Path(__file__).parents[1] / "released" / "5ee470f" / "home"


@pytest.fixture
def copy():
    """Signe and Malte have played one game to its end and left another, and their voices are kept."""
    copy = Copy()
    for index, name in enumerate(("Signe", "Malte")):
        copy.change_member(index, name=name, age=6 + index)
    copy.memory.keep(True)
    for _ in range(2):
        copy.start().turn()
        copy.turn()
        if not copy.choices.records.players:
            copy.win()
    return copy


@pytest.fixture
def quiet(tmp_path):
    return sounds.saved(tmp_path / "quiet.wav", sounds.noise(3))


def resumed(quiet):
    return next(line for line in kakerlak("listen", "--resume", "--json", "--input", quiet).lines if "left" in line)


def files_with(home, *words):
    stored = {path: path.read_text("utf-8", "ignore") for path in home.rglob("*") if path.is_file()}
    return [path.name for path, text in stored.items() if any(word in text for word in words)]


def damage_the_settings(home):
    (path,) = home.glob("settings*.json")
    path.write_bytes(path.read_bytes()[:-30])


def test_far_saying_her_word_costs_ida_no_take():
    memory, table = Memory(pytest.fail), ScriptedGame(game_of("svamp " * 9, "chili " * 9))
    memory.keep(True)
    memory.begin(table.game.players, WORDS)
    table.followers.append(lambda item, _at: memory.follow(item))
    for _ in range(8):
        table.turn(take=new_take())
    before = pitches_on_disk()
    table.doubted_turn(take=new_take(), own_voice=0.001)
    table.press(Command.OVERRULE)
    assert (table.scene.last.by_table, table.scene.last.verdict.ruling, len(before)) == (True, "right", 8)
    assert before <= pitches_on_disk()


@pytest.mark.parametrize(
    ("way", "action"),
    [
        (("Signe", "Glem min stemme"), "Ja, glem det"),
        (("Husk vores stemmer",), "Ja, glem det"),
        (("Signe", "Slet spilleren"), "Ja, slet"),
        (("Gemte spil: 1", "Smid ud"), "Ja, smid det ud"),
    ],
)
def test_a_child_with_the_mouse_deletes_nothing(copy, open_window, way, action):
    def stored():
        return pitches_on_disk(), GAMES.paths()

    driver, before = open_window(), stored()
    for label in (*way, action, action):
        driver.click(label, -1)
        driver.press("return") if action in driver.labels else None
        assert stored() == before
    assert "Det kan ikke fortrydes." in " ".join(driver.texts)
    driver.confirm(action)
    assert stored() != before


def test_enrolling_again_with_few_or_poor_takes_leaves_the_good_ones():
    def poor():
        take = new_take()
        return replace(take, frames=take.frames - 1)

    memory, good = Memory(pytest.fail), [new_take() for _ in range(9)]
    for takes in (good, [poor()], [poor() for _ in range(10)], good):
        memory.enrol(Player("Ida"), {"svamp": takes})
        assert {take.pitch_hz for take in good} <= pitches_on_disk()
    assert VOICES.all(pytest.fail)[0].counts == {"svamp": 10}


def test_calibrating_again_with_less_leaves_the_slurps_and_the_background(home, tmp_path):
    shutil.copytree(RELEASED, home)
    before = ROOMS.load("Køkken", pytest.fail)
    for name, sound, slurps in (("talk", "vi skal spille kort i aften", 2), ("slurp", "slurp", 3)):
        sounds.saved(tmp_path / name / f"{name}.wav", sounds.in_a_room(sounds.said(sound)))
        assert kakerlak("calibrate", "--room", "Køkken", "--from", tmp_path / name).status == 0
        after = ROOMS.load("Køkken", pytest.fail)
        assert (after.slurps[:2], len(after.slurps), after.background) == (before.slurps, slurps, before.background)


def test_damaged_settings_come_back_whole(copy, home):
    before = settings.load(pytest.fail)
    for _ in range(2):
        damage_the_settings(home)
        assert Copy().choices.settings == before


def test_damaged_settings_with_no_backup_orphan_nothing(home, open_window):
    shutil.copytree(RELEASED, home)
    ida, bear = settings.load(pytest.fail).players
    damage_the_settings(home)
    driver = open_window()
    family = {member.name: member.id for member in driver.choices.family.members}
    assert family == {"Ida": ida.id, "Bjørn": bear.id, "Bo": "bo"}
    assert (driver.choices.records.of(ida.id).games, driver.choices.settings.keep_learning) == (1, None)
    driver.click("Ida", -1)
    driver.click("Slet spilleren")
    driver.confirm("Ja, slet")
    assert files_with(home, ida.id, "Ida") == []


@pytest.mark.parametrize("pattern", ["settings*.json", "settings*"], ids=["the file", "and its backup"])
def test_settings_that_were_unreadable_for_one_start_leave_the_family_there_once(copy, pattern):
    family = [member.id for member in copy.choices.family.members]
    with unreadable(pattern):
        blind = Copy()
        for index, name in enumerate(("Signe", "Malte")):
            blind.change_member(index, name=name)
        blind.start().turn()
        blind.win()
    blind.close()
    assert [member.id for member in settings.load(pytest.fail).players] == family
    assert {player: each.games for player, each in records.load(pytest.fail).players.items()} == dict.fromkeys(
        family, 2
    )
    assert {voice.id for voice in VOICES.all(pytest.fail)} == set(family)


def test_a_game_with_no_turns_is_not_kept_and_an_old_one_is_not_resumed_first(copy, quiet):
    kakerlak("listen", "--players", "Ida,Bo", "--input", quiet)
    assert len(GAMES.paths()) == 1
    unplayed = SavedGame(game_of("svamp", "chili"), "da")
    GAMES.save(unplayed.id, unplayed)
    assert list(resumed(quiet)["left"]) == ["Signe", "Malte"]


def test_a_guest_who_becomes_a_member_and_is_renamed_is_herself_in_her_game(copy, quiet):
    game = game_of("svamp chili", "chili svamp", players=(Player("Åse"), Player("Bo"))).then(Right(Call.SVAMP))
    copy.start(SavedGame(game, "da"))
    copy.choices.family = copy.choices.family.with_one_more()
    for name in ("Åse", "Mormor"):
        copy.change_member(2, name=name)
    assert list(resumed(quiet)["left"]) == ["Mormor", "Bo"]


def test_a_deleted_member_is_in_no_file_though_another_copy_plays_on(copy, home, open_window):
    signe, driver = copy.game.players[0], open_window()
    for path in list(home.rglob("*.json")):
        path.with_suffix(".damaged1").write_bytes(path.read_bytes()[:-3])
    driver.click("Signe", -1)
    driver.click("Slet spilleren")
    driver.confirm("Ja, slet")
    copy.turn()
    copy.close()
    assert (files_with(home, signe.name, signe.id), len(VOICES.paths())) == ([], 1)


def test_a_member_who_cannot_be_wholly_deleted_stays_for_another_try(copy, home, open_window):
    signe, driver = copy.game.players[0], open_window()
    driver.click("Signe", -1)
    driver.click("Slet spilleren")
    with full_disk():
        driver.confirm("Ja, slet")
    assert any("Signe could not be wholly deleted" in notice for notice in driver.notices)
    driver.click("Slet spilleren")
    driver.confirm("Ja, slet")
    assert files_with(home, signe.name, signe.id) == []


def test_a_start_decodes_no_voice_of_a_stranger_and_only_the_newest_game(copy, open_window, monkeypatch):
    for number in range(10):
        Memory(pytest.fail).enrol(Player(f"Gæst {number}"), {"svamp": [new_take()]})
        GAMES.save(str(number), replace(copy.saved, game=copy.game, id=str(number)))
    settings.remember(sound_checked=True)
    read, content = [], files._content
    monkeypatch.setattr(files, "_content", lambda path: read.append(path) or content(path))
    assert "Gemte spil: 11" in open_window().labels
    assert [path.parent.name for path in set(read) if path.parent.name in ("voices", "games")] == ["games"]
