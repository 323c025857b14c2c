"""The flags that several commands share, and their messages to the user."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from kakerlak.errors import Message
from kakerlak.language.languages import Language, language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.storage import settings

Lang = Annotated[str, Option("--lang", help="The language of the calls and the referee: da, en or de.")]
FamilyLang = Annotated[str | None, Option("--lang", help="da, en or de. By default, the start screen's last.")]
Strict = Annotated[bool, Option("--strict", help="A lie may name neither the pile's top nor the word just said.")]
Insatiable = Annotated[bool, Option("--insatiable", help="The variant in which each vegetable has a second name.")]
Words = Annotated[
    str | None, Option("--words", metavar="A,B,C,D", help="House words in place of svamp, porre, chili and gulerod.")
]
RoomName = Annotated[str | None, Option("--room", metavar="NAME", help="A calibrated room. By default, the last one.")]
Model = Annotated[Path | None, Option("--model", metavar="DIR", help="A Vosk model other than the built-in one.")]
Device = Annotated[str | None, Option("--device", metavar="NAME", help="A part of the microphone's name.")]
Mute = Annotated[bool, Option("--mute", help="The referee makes no sound.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line, and nothing else.")]
From = Annotated[Path | None, Option("--from", metavar="DIR", help="Read recordings, and ask nothing.")]


_message_language: Language | None = None


def show_messages_in(chosen: Language | None) -> None:
    """The commands that a family uses call this with the game's language. The others' messages stay English."""
    global _message_language
    _message_language = chosen


def family_language(code: str | None) -> Language:
    """The one asked for, or else the start screen's last. From now on, messages are in it."""
    chosen = language(code or settings.load(notify).language)
    show_messages_in(chosen)
    return chosen


def translated(text: str) -> str:
    return _message_language.translate(text) if _message_language else text


def notify(text: str) -> None:
    print(translated(text), file=sys.stderr, flush=True)


def vocabulary(lang: str, insatiable: bool, words: str | None) -> Vocabulary:
    found = Vocabulary.of(language(lang), insatiable, [] if words is None else words.split(","))
    for warning in found.warnings():
        notify(Message("Warning: {warning}", warning=warning))
    return found
