"""Flags that several commands share."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary

Lang = Annotated[str, Option("--lang", help="The language of the calls and the referee: da, en or de.")]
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


def notify(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def vocabulary(lang: str, insatiable: bool, words: str | None) -> Vocabulary:
    found = Vocabulary.of(language(lang), insatiable, [] if words is None else words.split(","))
    for warning in found.warnings():
        notify(f"Warning: {warning}")
    return found
