"""What the start screen remembers: the family, and how it likes to play."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from kakerlak.audio.style import Style
from kakerlak.errors import KakerlakError
from kakerlak.game.cards import DECK
from kakerlak.game.players import MOST_PLAYERS, USUAL_CARDS, Level
from kakerlak.game.rules import Variant
from kakerlak.language.languages import codes, language
from kakerlak.storage import members, records
from kakerlak.storage.files import Notify, Store, locked, quietly
from kakerlak.storage.games import GAMES
from kakerlak.storage.members import MOST_MEMBERS, Member, Translate
from kakerlak.storage.voices import VOICES

# A usual game is this many times as long as a short one.
SHORT_GAMES_IN_A_USUAL = 3


class Length(StrEnum):
    """How long a game is."""

    SHORT = "short"
    USUAL = "usual"
    FULL = "full"

    def cards(self, players: int) -> int:
        """The cards that each of so many players is dealt."""
        if self == Length.FULL:
            return len(DECK) // players
        usual = USUAL_CARDS.get(players, 1)
        return usual if self == Length.USUAL else round(usual / SHORT_GAMES_IN_A_USUAL)


@dataclass(frozen=True)
class Settings:
    """The choices that last from one evening to the next."""

    language: str = "da"
    players: tuple[Member, ...] = ()
    length: Length = Length.USUAL
    variant: Variant = field(default_factory=Variant)
    boxed: bool = False  # the rules as they are in the box, whatever the length, the variant and the help say
    computer: bool = False  # whether the cockroach plays, even where it is not needed
    level: Level = Level.MEDIUM  # the cockroach's
    room: str | None = None  # the last one used
    microphone: str | None = None  # the one that was chosen on the start screen
    sound_checked: bool = False
    taught: bool = False  # whether the family has been to the cooking school, or has played a game to its end
    keep_learning: bool | None = None  # whether what is learnt in play outlasts the evening; None until asked
    style: Style = field(default_factory=Style)
    menus_speak: bool | None = None  # by default, where the family has a young child

    def named(self, code: str | None = None) -> list[Member]:
        """The members with the names that they go by in a language, by default the start screen's."""
        return members.named(self.players, _translator(code or self.language))


NAME = "settings"
STORE = Store(".", Settings, version=4, backed_up=True)


def _translator(code: str) -> Translate:
    return lambda text: language(code).translations.gettext(text) if code in codes() else text


def _found_again() -> tuple[Member, ...]:
    """The family of settings that were damaged and had no backup: whoever has a voice or records, under her own id."""
    called = {player.id: player.name for saved in GAMES.all(quietly) for player in saved.game.players}
    voices = {voice.id: voice.name for voice in VOICES.all(quietly)}
    found = dict.fromkeys([*records.load(quietly).players, *sorted(voices)], "")
    names = {player: (called | voices).get(player, "" if members.is_random(player) else player) for player in found}
    likeliest = sorted(names, key=lambda player: not members.is_random(player))[:MOST_MEMBERS]
    return tuple(Member(names[each], playing=seat < MOST_PLAYERS, id=each) for seat, each in enumerate(likeliest))


def _upgraded(stored: Settings | None) -> Settings:
    stored = stored or Settings(players=_found_again() if STORE.copies(NAME) else ())
    return replace(stored, players=members.upgraded(stored.players, _translator(stored.language)))


def load(notify: Notify) -> Settings:
    """The defaults stand in for settings that cannot be read."""
    return _upgraded(STORE.load(NAME, notify))


def read(notify: Notify) -> Settings:
    """Raises where the settings cannot be read."""
    return _upgraded(STORE.read(STORE.path(NAME), notify))


def change(change: Callable[[Settings], Settings]) -> Settings:
    """Raises where the settings cannot be read or written, and leaves them as they were."""
    with locked():
        before = read(quietly)
        if (after := _upgraded(change(before))) != before:
            STORE.save(NAME, after)
    return after


def remember(**changes: Any) -> None:  # noqa: ANN401
    change(lambda now: replace(now, **changes))


def remember_if_possible(**changes: Any) -> None:  # noqa: ANN401
    """For a convenience that the family did not ask for, and that the game can do without."""
    with contextlib.suppress(KakerlakError):
        remember(**changes)
