import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from kakerlak import KakerlakError
from kakerlak.game import names
from kakerlak.game.cards import Call
from kakerlak.game.game import Finished, Reason, Right
from kakerlak.hearing.takes import ROOM as THE_ROOM
from kakerlak.storage import games, settings
from kakerlak.storage.games import GAMES, SavedGame, Saver
from kakerlak.storage.rooms import ROOMS, Room
from kakerlak.storage.voices import VOICES, StoredVoice, takes_of
from tests.support.cli import kakerlak
from tests.support.table import game_of

GAME = game_of("chili svamp chili porre", "chili porre gulerod porre").then(Right(Call.CHILI))
ROOM = Room("Køkken", "Mic", (1e-6,) * 12, ())


def test_a_game_comes_back_as_it_was():
    game = GAME.then(Right(GAME.expected.calls[0], seconds=1.2))
    game = game.then(game.fault(Reason.HESITATION))
    Saver(SavedGame(GAME, "de", ("a", "b", "c", "d")), pytest.fail).save(game)
    saved = next(games.unfinished(pytest.fail))
    assert (saved.game, saved.game.position, saved.language, saved.house_words) == (
        game,
        game.position,
        "de",
        tuple("abcd"),
    )


def test_two_games_at_once_keep_a_file_each_even_when_one_is_resumed_from_the_other():
    first = Saver(SavedGame(GAME, "da"), pytest.fail)
    first.save(GAME)
    second = Saver(next(games.unfinished(pytest.fail)), pytest.fail)
    second.save(GAME)
    first.save(moved_on := GAME.then(Right(GAME.expected.calls[0])))
    second.save(GAME.then(GAME.fault(Reason.WRONG)))
    assert len(GAMES.paths()) == 2
    second.save(GAME.then(Finished()))
    assert [saved.game for saved in GAMES.all(pytest.fail)] == [moved_on]


def test_a_full_disk_keeps_the_old_file_and_the_game_goes_on(monkeypatch, home):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    notices = []
    saver = Saver(SavedGame(GAME, "da"), notices.append)
    saver.save(GAME)
    monkeypatch.setattr(os, "fsync", full)
    for _ in range(2):
        saver.save(GAME.then(GAME.fault(Reason.WRONG)))
    assert ["No space" in notice for notice in notices] == [True]
    assert next(games.unfinished(pytest.fail)).game == GAME
    assert len(list((home / "games").iterdir())) == 1


def test_a_home_that_cannot_be_written_to(home):
    home.touch()
    settings.remember_if_possible(room="x")
    assert settings.load(pytest.fail).room is None
    with pytest.raises(KakerlakError, match="KAKERLAK_HOME"):
        ROOMS.save(ROOM.name, ROOM)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b'{"version": 1}', b'{"version": "x"}', b"[" * 100_000])
def test_a_damaged_file_is_set_aside(content):
    ROOMS.save(ROOM.name, ROOM)
    (path := ROOMS.path(ROOM.name)).write_bytes(content)
    result = kakerlak("rooms")
    assert (result.status, "set aside" in result.err) == (0, True)
    assert (path.exists(), path.with_suffix(".damaged1").read_bytes()) == (False, content)


def test_a_game_whose_log_does_not_fit_its_deal_is_damaged():
    Saver(SavedGame(GAME, "da"), pytest.fail).save(GAME)
    content = json.loads((path := GAMES.paths()[0]).read_bytes())
    content["game"]["log"] = [{"event": "right", "call": "svamp"}] * 9
    path.write_text(json.dumps(content))
    assert list(games.unfinished((notices := []).append)) == []
    assert "damaged" in notices[0]


def test_a_newer_file_is_left_untouched():
    ROOMS.save(ROOM.name, ROOM)
    (path := ROOMS.path(ROOM.name)).write_text(newer := '{"version": 99, "walls": 4}')
    assert "newer" in kakerlak("rooms").err
    assert kakerlak("rooms", "--remove", ROOM.name).refused("newer")
    with pytest.raises(KakerlakError, match="newer"):
        ROOMS.save(ROOM.name, ROOM)
    assert path.read_text() == newer


@pytest.mark.parametrize("name", ["../x", "[red]Bo", "<speak>", "CON", "/etc/æøå", "{0}"])
def test_names_stay_text(name, home):
    VOICES.save(name, StoredVoice(name, {}))
    assert [path.parent for path in home.parent.rglob("*.json")] == [home / "voices"]
    assert name in kakerlak("players").out
    assert kakerlak("players", "--forget", name.upper()).status == 0
    assert VOICES.paths() == []


@pytest.mark.parametrize("name", ["", " ", "x" * 61, "Bo\x1b[2J"])
def test_names_that_will_not_do(name):
    with pytest.raises(KakerlakError, match="name"):
        names.checked(name)


def test_files_of_format_1_open_whole(home, hearing):
    shutil.copytree(Path(__file__).parents[1] / "stored-1", home)
    saved, room, voice = (
        next(games.unfinished(pytest.fail)),
        ROOMS.load("køkken", pytest.fail),
        VOICES.load("ida", pytest.fail),
    )
    assert [event.event for event in saved.game.log] == ["right", "fault", "left"]
    assert (saved.game.player.name, saved.game.players[0].help.most_taken) == ("Bo", 3)
    assert (room.microphone, len(room.slurps)) == ("Mikrofon", 1)
    known = hearing.known(room, takes_of([voice]))
    assert [(each.player, each.call) for each in known] == [
        ("ida", "svamp"),
        (THE_ROOM, "slurp"),
    ]
    assert settings.load(pytest.fail).room == "Køkken"


def test_a_saved_game_in_which_a_waiting_player_has_an_empty_hand_is_damaged():
    Saver(SavedGame(GAME, "da"), pytest.fail).save(GAME)
    content = json.loads((path := GAMES.paths()[0]).read_bytes())
    content["game"]["hands"][1] = []
    path.write_text(json.dumps(content))
    result = kakerlak("listen", "--resume", "--no-window")
    assert (result.refused("no unfinished game"), "damaged" in result.err) == (True, True)
