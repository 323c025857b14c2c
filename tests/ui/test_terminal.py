"""The terminal game: what it draws, and what its keys do."""

import contextlib
import io
import os
import subprocess
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from rich.cells import cell_len
from rich.console import Console

from kakerlak.app.application import Application, Options
from kakerlak.family import grown_up
from kakerlak.game.cards import Answer
from kakerlak.game.players import Player
from kakerlak.language.languages import codes, language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Command, Leave, Phase
from kakerlak.storage import settings
from kakerlak.storage.games import SavedGame
from kakerlak.ui import controls
from kakerlak.ui.terminal import play, view
from kakerlak.ui.terminal.keyboard import Presses
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.screens import SIX
from tests.support.table import ScriptedGame, game_of
from tests.support.waiting import until

PHRASES = Phrases(Vocabulary.of(language("da")))
GAME = game_of("svamp chili porre", "porre gulerod porre", "chili chili svamp")


def drawn(table):
    console = Console(file=io.StringIO(), width=100)
    console.print(view.scene_view(PHRASES, table.scene, 0.5, "[red]Mic", 0))
    return console.file.getvalue()


def buttons(table):
    return [control.label for control in controls.offered(PHRASES, table.scene)]


def played(monkeypatch, saved, keys):
    """Plays in the terminal, and gives the games. `keys` is given that list as it grows, and yields a key a frame."""
    games = []

    class Watched(Application):
        def start(self, *arguments):
            games.append(super().start(*arguments))
            return games[-1]

    monkeypatch.setattr(play, "keyboard", lambda: contextlib.nullcontext(keys(games).__next__))
    with contextlib.closing(Watched(Options(), lambda _: None)) as application:
        play.TerminalGame(application).play(saved, tutorial=False)
    return games


def test_a_held_key_counts_once():
    presses = Presses()
    times = [0, *(0.5 + 0.03 * repeat for repeat in range(100)), 5]
    assert [time for time in times if presses.counts("o", time)] == [0, 5]


READ_KEYS = """
from kakerlak.ui.terminal.keyboard import keyboard

with keyboard() as next_key:
    print("ready", flush=True)
    keys = []
    while "q" not in keys:
        keys += filter(None, [next_key()])
print(ascii(keys))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_keys_are_read_whole_from_a_terminal_that_is_asked_nothing():
    """The End key and F1 send an F and a P as part of their sequences, which must neither finish nor pause."""
    ours, theirs = os.openpty()
    environment = {name: value for name, value in os.environ.items() if "COLOR" not in name} | {"TERM": "xterm"}
    with subprocess.Popen([sys.executable, "-c", READ_KEYS], stdin=theirs, stdout=theirs, env=environment) as reader:
        os.close(theirs)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            first_line = terminal.readline()
            terminal.write("O\x1b[F\x1bOP\rÆЗπq".encode())
            keys = terminal.readline().decode().strip()
            reader.wait()
    assert (first_line, keys) == (b"ready\r\n", ascii(["o", "\x1b[f", "\x1bop", "\n", "æ", "p", "q"]))


WAIT_FOR_KEYS = """
import time
from kakerlak.ui.terminal.keyboard import FRAME_SECONDS, has_keyboard, keyboard

with keyboard() as next_key:
    began = time.monotonic()
    keys = [next_key() for _ in range(10)]
print(has_keyboard(), time.monotonic() - began > 9 * FRAME_SECONDS)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
def test_with_all_output_sent_to_files_there_is_no_keyboard_and_each_frame_still_waits():
    ours, theirs = os.openpty()
    with os.fdopen(ours), os.fdopen(theirs):
        reader = subprocess.run([sys.executable, "-c", WAIT_FOR_KEYS], stdin=theirs, capture_output=True, check=True)
    assert reader.stdout == b"False True\n"


@pytest.mark.parametrize("code", codes())
def test_six_long_names_fit_a_terminal_of_80_by_24_after_a_fault_and_in_a_pause(code):
    phrases, heights = Phrases(Vocabulary.of(language(code))), []
    table = ScriptedGame(game_of(*["svamp " * 20] * 6, players=tuple(map(Player, SIX))))
    table.turn("porre")
    for key in (Command.HUSH, Command.PAUSE):
        table.press(key)
        heights.append(len(Console(width=80).render_lines(view.scene_view(phrases, table.scene, 0.5, "Mic", 0))))
    assert (table.phase, max(heights) <= 24) == (Phase.PAUSED, True), heights


def test_a_turn_shows_the_card_the_last_verdict_who_is_next_and_only_a_pause_button():
    table = ScriptedGame(GAME)
    table.turn()
    table.show_card()
    assert all(text in drawn(table) for text in ("Din tur, Bo!", "PORRE", "✓ Ida: svamp", "er den næste", "[red]Mic"))
    assert buttons(table) == ["Pause"]


def test_every_character_is_one_column_wide_and_danish_has_a_decimal_comma():
    table = ScriptedGame(GAME)
    table.turn()
    table.show_card()
    assert ({cell_len(sign) for sign in drawn(table).replace("\n", "")}, "3,0 sek." in drawn(table)) == ({1}, True)


def test_a_fault_a_dispute_a_pause_and_finishing_each_show_their_sentence_and_buttons():
    table = ScriptedGame(GAME)
    table.turn("porre")
    assert ("Kig igen, det var en svamp!" in drawn(table), buttons(table)) == (
        True,
        ["Uenig? Råb »stop«!", "Videre", "Pause"],
    )
    table.say(Answer.NO)
    assert ("Sagde Ida det rigtige?" in drawn(table), buttons(table)[0]) == (True, "Ja, det var rigtigt")
    table.press(Command.PAUSE)
    assert all(text in drawn(table) for text in ("[3] Åse", "[X] Forlad spillet", "[T] Tid", "Videre", "Vi er uenige"))
    table.press(Leave(2))
    assert "[U] Åse: Kom tilbage" in drawn(table)
    table.press(Command.FINISH)
    assert ("slutte nu?" in drawn(table), buttons(table)) == (True, ["Ja, vi slutter", "Nej, spil videre"])


def test_player_3_leaves_and_is_back_in_the_rematch_which_can_be_paused(portaudio, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")

    def keys(games):
        def wait_for(condition):
            for _ in range(2000):
                if condition(games[-1].scene):
                    break
                time.sleep(0.005)
                yield ""
            assert condition(games[-1].scene)
            yield ""  # one more frame is drawn of it

        for key, condition in (
            ("p", lambda scene: scene.phase == Phase.PAUSED),
            ("3", lambda scene: True),
            ("x", lambda scene: scene.game.position.seats == [0, 1]),
            ("t", lambda scene: scene.game.players[0].help.seconds == 4),
            ("f", lambda scene: scene.phase == Phase.CONFIRMING),
            ("j", lambda scene: scene.phase == Phase.OVER),
            ("n", lambda scene: settings.load(pytest.fail).keep_learning is False),
            (" ", lambda scene: len(games) == 2),
            ("p", lambda scene: scene.phase == Phase.PAUSED),
            (" ", lambda scene: scene.phase != Phase.PAUSED),
            ("f", lambda scene: scene.phase == Phase.CONFIRMING),
            ("f", lambda scene: scene.phase == Phase.OVER),
        ):
            yield key
            yield from wait_for(condition)
        yield "q"

    games = played(monkeypatch, SavedGame(GAME, "da", cards=3), keys)
    assert [(player.name, player.help.seconds) for player in games[1].scene.game.players] == [
        ("Ida", 4),
        ("Bo", 3),
        ("Åse", 3),
    ]


@pytest.mark.parametrize(("typed", "kept"), [("j49", ["Ida"]), ("n", [])])
def test_after_the_first_game_it_asks_once_whether_to_keep_the_voices(portaudio, monkeypatch, capsys, typed, kept):
    monkeypatch.setattr(grown_up, "FACTORS", [7])
    question = "Må jeg huske jeres stemmer"

    def evening(*keys_after_the_win):
        def keys(games):
            for phase in (Phase.LISTENING, Phase.OVER):
                while games[-1].scene.phase != phase:
                    time.sleep(0.005)
                    yield ""
                portaudio.streams[-1].say(sounds.in_a_room(sounds.said("gulerod"), dbfs=-90))
            yield from keys_after_the_win

        played(monkeypatch, SavedGame(game_of("gulerod", "porre"), "da"), keys)
        return capsys.readouterr().out

    assert question in evening("", *typed, "q")
    assert [line["player"] for line in kakerlak("players", "--json").lines] == kept
    assert question not in evening("", "q")


@pytest.mark.parametrize(("answers", "keys"), [((Answer.YES,), ""), ((), "jj"), ((), "j12 "), ((), " ")])
def test_neither_a_spoken_yes_nor_a_childs_keys_are_consent(application, answers, keys):
    application.options = Options()
    game = application.start(SavedGame(GAME, "da"))
    over = SimpleNamespace(scene=replace(game.scene, answers=answers))
    assert play.TerminalGame(application)._wants_rematch(PHRASES, over, iter(keys + " ").__next__)
    assert settings.load(pytest.fail).keep_learning is None


def test_an_error_that_ends_the_listening_thread_reaches_the_terminal(application):
    application.audio_thread.later(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play.TerminalGame(application).play(SavedGame(GAME, "da"), tutorial=False)


def test_any_key_cuts_the_speech_short_but_a_shown_card_does_not(application, monkeypatch):
    audio_thread, happened = application.audio_thread, []
    monkeypatch.setattr(audio_thread.speech, "hush", lambda: happened.append("hush"))
    for order in (Command.SHOWN, Command.HUSH):
        audio_thread.send(order)
        audio_thread.later(lambda: happened.append("done"))
    until(lambda: happened.count("done") == 2)
    assert happened == ["done", "hush", "done"]
