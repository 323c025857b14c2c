"""What the screens outside a game show and change: the settings, the family, its records and the evening's tally."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from kakerlak.app.application import Application, dealt
from kakerlak.app.audio_thread import NARROW_RATE
from kakerlak.audio import devices
from kakerlak.game import names
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, Level
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.messages import NarrowBand, News
from kakerlak.referee.phrases import Phrases
from kakerlak.storage import records, settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.records import Record
from kakerlak.storage.settings import Length
from kakerlak.ui import controls
from kakerlak.ui.window.family import Family
from kakerlak.ui.window.table.faces import Figure


@dataclass(frozen=True)
class Wishes:
    """What the command line asked for. It goes before what the start screen remembers."""

    language: str
    variant: Variant = field(default_factory=Variant)
    house_words: tuple[str, ...] = ()
    seed: int | None = None
    cards: int | None = None
    full_deck: bool = False
    tutorial: bool = False
    full_screen: bool = False
    computer: bool = False
    level: Level | None = None


class Choices:
    """The settings as they stand in this run. Only what is chosen on a screen is stored, never a flag's wish."""

    def __init__(self, application: Application, wishes: Wishes) -> None:
        self.application, self.wishes = application, wishes
        self.records = records.load(application.notify)
        self.microphone_open = False
        self._asked_about_learning = self._sounded_narrow = False
        self._wins: Counter[str] = Counter()
        self._chosen: dict[str, Any] = {}
        stored = settings.load(application.notify)
        family = Family(stored.players)
        if not family.members:
            for _ in range(FEWEST_PLAYERS):
                family = family.with_one_more()
        asked_for = dict(vars(wishes.variant).items() - vars(Variant()).items())
        self.settings = replace(
            stored,
            language=wishes.language,
            players=family.members,
            variant=replace(stored.variant, **asked_for),
            length=Length.FULL if wishes.full_deck else stored.length,
            computer=stored.computer or wishes.computer,
            level=wishes.level or stored.level,
            taught=stored.taught and not wishes.tutorial,
        )
        self.phrases = _phrases(wishes.language)

    @property
    def family(self) -> Family:
        return Family(self.settings.players)

    @family.setter
    def family(self, family: Family) -> None:
        if family != self.family:
            self.choose(players=family.members)

    def choose(self, **changes: Any) -> None:  # noqa: ANN401
        self._chosen |= changes
        self.settings = replace(self.settings, **changes)
        if "length" in changes:
            self.wishes = replace(self.wishes, cards=None)
        if "language" in changes:
            self.phrases = _phrases(self.settings.language)

    def store(self) -> None:
        settings.remember(**self._chosen)
        self._chosen = {}

    def remove_member(self, index: int) -> None:
        """Her records and her voice go with her."""
        name = self.family.named(self.phrases)[index].name
        self.forget_voice(name)
        self.records = self.records.without(name)
        records.save(self.records)
        self.family = self.family.without(index)

    def next_microphone(self) -> None:
        sound = self.application.audio_thread.sound
        known = list(dict.fromkeys(each.name for each in devices.microphones()))
        sound.change_microphone(controls.after(known, sound.device.name))
        self._sounded_narrow = False

    @property
    def narrow_band(self) -> bool:
        """Whether the microphone lacks the high tones of a slurp, by its rate or by how it sounded in a game."""
        if not self.microphone_open:
            return False
        return self._sounded_narrow or self.application.audio_thread.sound.device.rate < NARROW_RATE

    def watch_microphone(self, item: News, _at: float) -> None:
        """Follows a game's news."""
        if isinstance(item, NarrowBand):
            self._sounded_narrow = True

    def familiarity(self, name: str) -> float:
        """How well the referee knows her voice, from 0 to 1."""
        return self.application.memory.familiarity(name)

    def forget_voice(self, name: str) -> None:
        self.application.memory.forget(name)

    def read_voices_again(self) -> None:
        """Enrolment writes to disk, past the memory, which reads the voices anew whenever it is asked for them."""
        self.application.memory.voices(())

    def should_ask_about_learning(self) -> bool:
        """True once in a run, as long as the family has never answered."""
        asked, self._asked_about_learning = self._asked_about_learning, True
        return self.settings.keep_learning is None and not asked

    def keep_learning(self, keep: bool) -> None:
        self.settings = replace(self.settings, keep_learning=keep)
        self.application.memory.keep(keep)

    def new_game(self) -> SavedGame:
        players = self.family.players(self.phrases, self.settings.computer, self.settings.level)
        cards = self.settings.length.cards(len(players)) if self.wishes.cards is None else self.wishes.cards
        game = dealt(players, self.settings.variant, self.wishes.seed, cards)
        return SavedGame(game, self.settings.language, self.wishes.house_words, cards)

    def figures(self, game: Game) -> list[Figure]:
        return self.family.figures(self.phrases, game.players)

    def wins_tonight(self, name: str) -> int:
        return self._wins[names.key(name)]

    def count_in(self, game: Game) -> dict[Record, int]:
        """Adds a won game to the tally and the records. Returns the records that it broke, and by which seat."""
        self._wins.update(names.key(game.players[seat].name) for seat in game.position.winners)
        before = records.load(self.application.notify)
        self.records = before.after(game)
        records.save(self.records)
        if not all(game.position.hands[seat] for seat in game.position.winners):
            self.choose(taught=True)  # a family that has played a game to its end needs no tutorial
        self.store()
        self.application.memory.save()
        return before.broken_in(game)


def _phrases(code: str) -> Phrases:
    return Phrases(Vocabulary.of(language(code)))
