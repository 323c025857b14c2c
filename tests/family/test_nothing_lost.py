"""What the family keeps stays, and what it removes is gone."""

import json
import signal
import subprocess
import sys
from datetime import timedelta

import numpy as np
import pytest

from kakerlak import KakerlakError
from kakerlak.audio.sound import RATE
from kakerlak.family.belongings import unfinished
from kakerlak.game.cards import Call
from kakerlak.game.players import Help, Player
from kakerlak.hearing.takes import MOST_LEARNT, MOST_LEARNT_IN_ALL, Entry, Origin, Takes
from kakerlak.storage import records, settings
from kakerlak.storage.games import GAMES
from kakerlak.storage.members import Animal
from kakerlak.storage.voices import VOICES
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.copies import WORDS, Copy, full_disk, new_take, pitches_on_disk, unreadable
from tests.support.fake_portaudio import device
from tests.support.waiting import until


@pytest.fixture
def copy():
    """Sørn and an unnamed bear, who have said that their voices may be kept."""
    copy = Copy()
    copy.change_member(0, name="Sørn")
    copy.memory.keep(True)
    return copy


def test_a_paused_game_outlasts_other_games_and_the_newest_is_resumed(copy, tmp_path):
    copy.start().turn()
    paused = copy.game
    copy.start().turn()
    copy.win()
    quiet = sounds.saved(tmp_path / "quiet.wav", sounds.noise(7))
    kakerlak("listen", "--players", "Ida,Bo", "--input", quiet)
    assert "Ida" in kakerlak("listen", "--resume", "--input", quiet).out
    newest, older = unfinished(pytest.fail)
    assert (newest.game.players[0].name, older.game) == ("Ida", paused)


def test_two_copies_save_a_game_each_and_keep_each_others_takes_and_records(copy):
    other = Copy().start()
    copy.start()
    takes = {each.turn() for each in (copy, other, copy, other, copy)}
    assert {saved.game for saved in unfinished(pytest.fail)} == {copy.game, other.game}
    copy.win()
    other.win()
    assert (pitches_on_disk(), records.load(pytest.fail).of(copy.game.players[0].id).games) == (takes, 2)


def test_files_that_cannot_be_read_for_a_moment_are_never_written_over(copy, home):
    takes = {copy.start().turn()}
    copy.win()
    sørn = copy.game.players[0]
    before = {path: path.read_bytes() for path in home.rglob("*.json")}
    with unreadable():
        blind = Copy()
        blind.choices.choose(taught=True)
        blind.choices.store()
        takes.add(blind.start(copy.saved).turn())
        blind.win()
        with pytest.raises(KakerlakError, match="cannot be read"):
            blind.memory.enrol(sørn, {"chili": [enrolled := new_take()]})
    assert {path: path.read_bytes() for path in before} == before
    assert any("cannot be read" in notice for notice in blind.notices)
    blind.close()
    stored = settings.load(pytest.fail)
    assert ([member.name for member in stored.players], stored.taught) == (["Sørn", ""], True)
    assert (pitches_on_disk(), records.load(pytest.fail).of(sørn.id).games) == (takes | {enrolled.pitch_hz}, 2)
    assert GAMES.paths() == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_what_was_learnt_survives_however_the_program_ends(name):
    settings.remember(keep_learning=True)
    command = [
        sys.executable,
        "-m",
        "kakerlak",
        "listen",
        "--players",
        "Ida,Bo",
        "--seed",
        "1",
        "--json",
        "--input",
        "-",
    ]
    tenth, voice = RATE // 10, sounds.silence(0)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        for background in sounds.noise(30).reshape(-1, tenth):
            now, voice = np.pad(voice, (0, tenth))[:tenth], voice[tenth:]
            game.stdin.write(((background + now) * 32767).astype("<i2").tobytes())
            game.stdin.flush()
            while (event := json.loads(game.stdout.readline()))["event"] != "clock":
                if event["event"] == "card":
                    voice, turn = (
                        np.concatenate([sounds.silence(0.4), sounds.said(event["expected"][-1])]),
                        event["turn"],
                    )
            if voice.size and turn == 4:
                break
        game.send_signal(getattr(signal, name))
        assert (game.wait(30) != 0, game.stderr.read()) == (True, b"")
    assert (bool(pitches_on_disk()), next(unfinished(pytest.fail)).game.position.turn) == (True, 4)


@pytest.mark.parametrize(
    ("index", "changes", "language", "called"),
    [(0, {"name": "Søren"}, "da", "Søren"), (1, {"animal": Animal.FOX}, "da", "Ræv"), (1, {}, "en", "Bear")],
)
def test_voice_records_and_games_follow_a_player(copy, index, changes, language, called):
    for _ in range(2):
        copy.start().turn()
        copy.turn()
    copy.win()
    later = Copy(language)
    later.change_member(index, help=Help(seconds=6), **changes)
    player = later.choices.new_game().game.players[index]
    assert (player.name, player.help.seconds, later.choices.records.of(player.id).games) == (called, 6, 1)
    assert len(later.memory.takes.of(player.id)) == 2
    assert {"player": called, "takes": {"svamp": 2}} in kakerlak("players", "--json").lines
    resumed = next(unfinished(pytest.fail)).game.players[index]
    assert (resumed.id, resumed.name) == (player.id, called if language == "da" else "Bjørn")
    assert kakerlak("players", "--forget", called).status == 0
    assert len(pitches_on_disk()) == 2


def test_a_typed_name_is_the_member_of_that_name_and_her_old_name_is_a_stranger(copy, tmp_path):
    copy.change_member(0, name="Søren")
    kakerlak("listen", "--players", "søren,Sørn", "--input", sounds.saved(tmp_path / "a.wav", sounds.noise(7)))
    member = copy.choices.family.members[0]
    assert [each.id == member.id for each in GAMES.all(pytest.fail)[0].game.players] == [True, False]


def test_someone_who_was_enrolled_before_she_became_a_member_has_her_voice(copy):
    copy.memory.enrol(Player("Ida"), {"svamp": [take := new_take()]})
    copy.change_member(1, name="Ida")
    copy.change_member(1, name="Ida Marie")
    (voice,) = VOICES.all(pytest.fail)
    assert (voice.id, pitches_on_disk()) == (copy.choices.family.members[1].id, {take.pitch_hz})


def test_enrolled_takes_stay_in_use_whatever_games_teach(copy):
    sørn, enrolled = copy.start().game.players[0], [new_take() for _ in range(10)]
    copy.memory.enrol(sørn, {"svamp": enrolled})
    for _ in range(30):
        copy.turn()
    in_use = [each for each in Copy().start().memory.at_table.in_use(WORDS) if each.player == sørn.id]
    assert [each.take.pitch_hz for each in in_use[:10]] == [take.pitch_hz for take in enrolled]
    assert len(in_use) == len(enrolled) + MOST_LEARNT
    assert set(enrolled) <= {each.take for each in copy.memory.at_table.in_use(WORDS)}  # the very same objects


def test_a_take_of_a_new_word_pushes_out_only_her_oldest():
    numbers = range(MOST_LEARNT_IN_ALL + 1)
    entries = [Entry("ida", str(number // MOST_LEARNT), new_take(), Origin.HEARD) for number in numbers]
    assert list(Takes().adding(*entries).entries) == entries[1:]


def test_an_overruled_take_gives_its_place_back_to_the_one_that_it_pushed_out(copy):
    copy.start()
    takes = {copy.turn() for _ in range(2 * MOST_LEARNT)}
    copy.turn()
    copy.overrule()
    assert pitches_on_disk() == copy.pitches == takes


def test_tonights_crowns_survive_a_restart_and_are_gone_the_next_evening(copy, monkeypatch):
    copy.start().turn()
    copy.win()
    winner, tomorrow = copy.game.players[0].id, records.this_evening() + timedelta(days=1)
    assert Copy().choices.records.wins_tonight(winner) == 1
    monkeypatch.setattr(records, "this_evening", lambda: tomorrow)
    assert Copy().choices.records.wins_tonight(winner) == 0
    copy.start().turn()
    copy.win()
    assert (copy.choices.records.wins_tonight(winner), copy.choices.records.of(winner).wins) == (1, 2)


def test_the_chosen_microphone_survives_a_restart_and_is_missed_when_it_is_gone(copy, portaudio):
    def microphone_after_a_restart():
        later = Copy()
        name = later.application.audio_thread.sound.device.name
        later.close()
        return name, [notice for notice in later.notices if "USB Mic" in notice]

    portaudio.devices.append(device("USB Mic"))
    copy.choices.next_microphone()
    until(lambda: copy.application.audio_thread.sound.device.name == "USB Mic")
    copy.close()
    assert microphone_after_a_restart() == ("USB Mic", [])
    portaudio.devices.pop()
    name, notices = microphone_after_a_restart()
    assert (name, len(notices), settings.load(pytest.fail).microphone) == ("Microphone", 1, "USB Mic")


@pytest.mark.parametrize("keeping", [True, False])
def test_a_voice_that_is_forgotten_during_a_game_is_gone_everywhere(copy, home, keeping):
    copy.memory.keep(keeping)
    copy.start().turn()
    sørn, his = copy.game.players[0].id, VOICES.path(copy.game.players[0].id)
    his.parent.mkdir(exist_ok=True)
    for suffix in (".damaged1", ".abc.part"):
        his.with_suffix(suffix).write_text("his takes")
    assert kakerlak("players", "--forget", "Sørn").status == 0
    bears = {copy.turn()}
    copy.turn()
    copy.win()
    copy.memory.keep(True)
    copy.start().close()
    assert (copy.memory.takes.of(sørn), pitches_on_disk()) == ((), bears)
    assert list(his.parent.glob(f"{his.stem}*")) == []


def test_a_take_that_was_overruled_stays_dropped_in_the_rematch(copy):
    kept = {copy.start().turn(Call.CHILI)}
    copy.turn()
    copy.overrule()
    copy.win()
    copy.start()
    assert copy.pitches == pitches_on_disk() == kept


def test_on_a_full_disk_what_games_have_taught_goes_or_it_says_that_it_did_not(copy):
    sørn = copy.start().game.players[0]
    copy.memory.enrol(sørn, {"chili": [enrolled := new_take()]})
    his, _bears = copy.turn(), copy.turn()
    with full_disk():
        assert kakerlak("players", "--no-keep-learning").refused("Not all", "No space left")
    assert pitches_on_disk() == {enrolled.pitch_hz, his}
    assert kakerlak("players", "--no-keep-learning").status == 0
    copy.turn()
    assert pitches_on_disk() == {enrolled.pitch_hz}
