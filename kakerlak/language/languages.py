"""A language is a folder of data beside this module: the calls, and the referee's text."""

import functools
import gettext
import io
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import polib

from kakerlak.errors import KakerlakError, Message
from kakerlak.game.cards import Answer, Call, Name

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Word:
    """One way to make a call. Its pronunciations are patterns of phones, where [ab] is a choice and (a) may go."""

    text: str
    call: Call
    name: Name
    pronunciations: tuple[str, ...]
    cost: float = 0  # in nats: the model is quicker to hear a word that it was trained on, also where there is none


@dataclass(frozen=True)
class Language:
    """A language in which the game can be played: its calls, and the translations of the program's text."""

    code: str
    name: str
    voice: str  # espeak's name for it
    words: tuple[Word, ...]  # each call's usual name comes first
    articles: dict[str, str]
    fillers: tuple[str, ...]
    answers: dict[Answer, tuple[str, ...]]  # the pronunciations of each
    interrupting: dict[Answer, tuple[str, ...]]  # the spellings of the answers that can cut the referee short

    @functools.cached_property
    def translations(self) -> gettext.NullTranslations:
        """The language's catalogues as one. English has none, because the text in the source is English."""
        merged = polib.POFile()
        merged.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}
        for catalogue in sorted((FOLDER / self.code).glob("*.po")):
            merged.extend(polib.pofile(str(catalogue)))
        return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))

    def says(self, text: str, answer: Answer) -> bool:
        """Whether a word of the text begins with that answer, as "stopping" does with "stop"."""
        words = " " + " ".join(re.findall(r"\w+", text.casefold()))
        return any(f" {spelling}" in words for spelling in self.interrupting.get(answer, ()))

    def translate(self, text: str) -> str:
        """A `Message` in this language, with any that it has among its values. Other text is left as it is."""
        if not isinstance(text, Message) or not text.template:
            return text
        values = {name: self.translate(each) if isinstance(each, str) else each for name, each in text.values.items()}
        return str(Message(self.translations.gettext(text.template), **values))


def codes() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/calls.toml"))


@functools.cache
def language(code: str) -> Language:
    if code not in codes():
        raise KakerlakError(
            "There is no language {code!r}: use --lang with one of {known}.", code=code, known=", ".join(codes())
        )
    data = tomllib.loads((FOLDER / code / "calls.toml").read_text("utf-8"))
    words = tuple(
        Word(text, call, name, tuple(pronunciations), data[call].get("cost", data["cost"]))
        for call in Call
        for name in Name
        for text, pronunciations in data.get(call, {}).get(name, {}).items()
    )
    answers = {answer: tuple(data["answers"][answer]) for answer in Answer}
    interrupting = {Answer(answer): tuple(spellings) for answer, spellings in data["interrupting"].items()}
    fillers = tuple(data["fillers"])
    return Language(code, data["name"], data["voice"], words, data["articles"], fillers, answers, interrupting)
