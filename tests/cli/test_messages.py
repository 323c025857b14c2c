"""Errors as the user meets them: translated, in one sentence, and with the details in the log."""

import pickle
import threading
from importlib import metadata

from kakerlak import KakerlakError, paths
from kakerlak.cli import log, shortcut
from kakerlak.errors import Message
from kakerlak.language.languages import language
from tests.support.cli import kakerlak


def test_an_error_is_english_until_it_is_shown():
    error = KakerlakError("Warning: {warning}", warning=Message("A file"))
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == "Warning: A file"
    assert language("da").translate(error.message) == "Bemærk: En fil"
    assert language("en").translate(error.message) == "Warning: A file"


def test_what_a_user_typed_is_neither_translated_nor_formatted():
    for typed in ("A file", "{warning}", "{"):
        assert language("da").translate(Message("Warning: {warning}", warning=typed)) == f"Bemærk: {typed}"
    assert language("da").translate(KakerlakError("a {brace").message) == "a {brace"


def test_an_unforeseen_error_is_one_sentence_that_names_the_log(monkeypatch):
    monkeypatch.setattr(shortcut, "draw_icon", lambda _: 1 / 0)
    result = kakerlak("shortcut")
    assert (result.refused("unforeseen", paths.log()), len(result.err.splitlines())) == (True, 1)
    assert "ZeroDivisionError" in paths.log().read_text("utf-8")


def test_a_log_that_cannot_be_written_gives_no_traceback(monkeypatch, home):
    home.write_text("a file where the folder should be")
    monkeypatch.setattr(shortcut, "draw_icon", lambda _: 1 / 0)
    assert kakerlak("shortcut").refused("unforeseen")


def test_a_thread_that_dies_is_reported(capsys):
    with log.kept():
        thread = threading.Thread(target=lambda: 1 / 0)
        thread.start()
        thread.join()
    assert str(paths.log()) in capsys.readouterr().err
    assert "ZeroDivisionError" in paths.log().read_text("utf-8")


def test_the_version_is_printed_and_nothing_is_written(home):
    result = kakerlak("--version")
    assert (result.status, result.out, home.exists()) == (0, f"kakerlak {metadata.version('kakerlak')}\n", False)


def test_with_no_command_the_game_starts(monkeypatch, portaudio):
    monkeypatch.setattr("kakerlak.cli.listen.has_display", lambda: False)
    assert kakerlak().refused("--players")


def test_a_start_error_is_in_the_games_language(portaudio):
    portaudio.devices.clear()
    flags = ("listen", "--no-window", "--players", "Ida,Bo")
    assert kakerlak(*flags, translated=True).refused("Der er ingen mikrofon", "Sæt en til")
    assert kakerlak(*flags, "--lang", "de", translated=True).refused("Es gibt kein Mikrofon")
    assert kakerlak("hear", "none.wav", translated=True).refused("There is no file")
