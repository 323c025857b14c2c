"""The words that a game listens for: the language's, the variant's, or a family's own."""

import difflib
import itertools
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.language.languages import Language, Word
from kakerlak.language.phones import plain, transcribe

LONGEST_WORD = 40
ALIKE = 0.7  # the share of two words' phones that they have in common
FEWEST_CLEAR_PHONES = 3
_COARSE = str.maketrans("eoɛʌptkŋ", "iuæɔbdgn")  # phones that are easily taken for each other


@dataclass(frozen=True)
class Vocabulary:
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
        alike = [
            f"'{one}' and '{other}' sound alike, so the referee will often ask again: consider changing one."
            for one, other in itertools.combinations(sounds, 2)
            if difflib.SequenceMatcher(None, sounds[one], sounds[other]).ratio() >= ALIKE
            or (sounds[one][1:] == sounds[other][1:])
        ]
        return alike + [
            f"'{text}' is so short that it is hard to tell from other sounds: consider a longer word."
            for text, phones in sounds.items()
            if len(phones) < FEWEST_CLEAR_PHONES
        ]


def _house_words(texts: Sequence[str], language: Language) -> tuple[Word, ...]:
    texts = [" ".join(unicodedata.normalize("NFC", text).lower().split()) for text in texts]
    if len(texts) != len(VEGETABLES):
        raise KakerlakError(f"--words takes four words, not {len(texts)}: write it like --words hund,kat,hest,gris.")
    words = []
    for text, call in zip(texts, VEGETABLES, strict=True):
        if len(text) > LONGEST_WORD:
            raise KakerlakError(f"A house word has {len(text)} letters: choose one of at most {LONGEST_WORD}.")
        if texts.count(text) > 1:
            raise KakerlakError(f"--words has {text!r} twice: choose four different words.")
        spelled = re.fullmatch(r"[^\W\d_]+(?:[-' ][^\W\d_]+)*", text)
        usual = next((word.pronunciations for word in language.words if word.text.lower() == text), ())
        phones = plain(transcribe(text, language.voice)) if spelled else ""
        if not phones:
            raise KakerlakError(
                f"The referee cannot tell how {text!r} is said: write each house word with letters only."
            )
        words.append(Word(text, call, Name.PLAIN, (phones, *usual)))
    return tuple(words)
