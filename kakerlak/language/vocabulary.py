"""The words that a game listens for: the language's, the variant's, or a family's own."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kakerlak.errors import KakerlakError, Message
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.language.languages import Language, Word
from kakerlak.language.phones import plain, transcribe

# A house word has at most this many letters, so that it fits a card.
LONGEST_WORD = 40

# Two words are often confused once they have this share of their phones in common.
ALIKE = 0.7

# A word with fewer phones than this is hard to tell from a cough or a hum.
FEWEST_CLEAR_PHONES = 3

# These phones are easily taken for each other.
_COARSE = str.maketrans("eoɛʌptkŋ", "iuæɔbdgn")


@dataclass(frozen=True)
class Vocabulary:
    """A vocabulary holds every word that counts as a call in one game, with its pronunciations."""

    language: Language
    words: tuple[Word, ...]
    house_words: tuple[str, ...] = ()

    @classmethod
    def of(cls, language: Language, insatiable: bool = False, house_words: Sequence[str] = ()) -> "Vocabulary":
        words = language.words
        if house_words:
            own = _house_words(house_words, language)
            taken = {word.text for word in own}
            return cls(
                language,
                own + tuple(w for w in words if insatiable and w.name == Name.SECOND and w.text.lower() not in taken),
                tuple(word.text for word in own),
            )
        if not insatiable:
            words = tuple(replace(word, name=Name.NEAR) if word.name == Name.SECOND else word for word in words)
        return cls(language, words)

    def text(self, call: Call, name: Name = Name.PLAIN) -> str:
        """What the players call it."""
        return next((word.text for word in self.words if (word.call, word.name) == (call, name)), str(call))

    def warnings(self) -> list[str]:
        """About house words that the referee will often be unsure of."""
        sounds = {
            word.text: word.pronunciations[0].translate(_COARSE) for word in self.words if word.text in self.house_words
        }
        warnings: list[str] = []
        for one, other in itertools.combinations(sounds, 2):
            rhyme = sounds[one][1:] == sounds[other][1:]
            if rhyme or difflib.SequenceMatcher(None, sounds[one], sounds[other]).ratio() >= ALIKE:
                warnings.append(
                    Message(
                        "{one!r} and {other!r} sound alike, so the referee will often ask again: try changing one.",
                        one=one,
                        other=other,
                    )
                )
        for text, phones in sounds.items():
            if len(phones) < FEWEST_CLEAR_PHONES:
                warnings.append(
                    Message(
                        "{word!r} is so short that it is hard to tell from other sounds: consider a longer word.",
                        word=text,
                    )
                )
        return warnings


def _house_words(texts: Sequence[str], language: Language) -> tuple[Word, ...]:
    texts = [" ".join(unicodedata.normalize("NFC", text).lower().split()) for text in texts]
    if len(texts) != len(VEGETABLES):
        raise KakerlakError(
            "--words takes four words, not {count}: write it like --words hund,kat,hest,gris.", count=len(texts)
        )
    for text in texts:
        if texts.count(text) > 1:
            raise KakerlakError("--words has {word!r} twice: choose four different words.", word=text)
    return tuple(_house_word(text, call, language) for text, call in zip(texts, VEGETABLES, strict=True))


def _house_word(text: str, call: Call, language: Language) -> Word:
    if len(text) > LONGEST_WORD:
        raise KakerlakError(
            "A house word has {count} letters: choose one of at most {most}.", count=len(text), most=LONGEST_WORD
        )
    if _means_something_else(text, language):
        raise KakerlakError("{word!r} already has a meaning in the game: choose another word.", word=text)
    spelled = re.fullmatch(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*", text)
    phones = plain(transcribe(text, language.voice)) if spelled else ""
    if not phones:
        raise KakerlakError(
            "The referee cannot tell how {word!r} is said: write each house word with letters only.", word=text
        )
    usual = next((word.pronunciations for word in language.words if word.text.lower() == text), ())
    return Word(text, call, Name.PLAIN, (phones, *usual))


def _means_something_else(text: str, language: Language) -> bool:
    """Whether it is one of the two noises, or a filler."""
    slurps = [word.text.lower() for word in language.words if word.call == Call.SLURP]
    return text in (Call.SLURP, *slurps, *language.fillers) or re.fullmatch("h?m+h?", text) is not None
