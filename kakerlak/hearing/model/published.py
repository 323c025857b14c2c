"""A published Vosk model, given with --model. It names the words; it knows no hums or slurps, so ours goes on too."""

from pathlib import Path

from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.hearing.model.grammar import ANYTHING
from kakerlak.hearing.model.recogniser import Recogniser, load_model
from kakerlak.language.vocabulary import Vocabulary


class PublishedModel:
    """A second opinion on which word was said."""

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        model = load_model(folder)
        if not any(folder.rglob("HCLr.fst")):
            raise KakerlakError(
                "The model in {folder} cannot be held to a grammar: use one of Vosk's small models.", folder=folder
            )

        def known(text: str) -> bool:  # Vosk would drop an unknown word from the grammar without a sign
            return all(model.vosk_model_find_word(part) >= 0 for part in text.lower().split())

        self._words = {word.text.lower(): word for word in vocabulary.words if known(word.text)}
        for call in VEGETABLES:
            if not any(word.call == call and word.name == Name.PLAIN for word in self._words.values()):
                raise KakerlakError(
                    "The model in {folder} does not know the word {word!r}: "
                    "check --lang and --words, or leave out --model.",
                    folder=folder,
                    word=vocabulary.text(call),
                )
        self._recogniser = Recogniser(model, [*self._words, *filter(known, vocabulary.language.fillers), ANYTHING])

    def hear(self, sound: Sound) -> Call | None:
        """The call that it hears. With a small grammar it is confident of anything, so it gives no probability."""
        scores = self._recogniser.scores(sound)
        word = self._words.get(" ".join(max(scores, key=scores.__getitem__, default=())))
        return word.call if word else None
