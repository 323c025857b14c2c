"""What the screens outside a game show and change: the settings, the family and its records."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kakerlak.app.application import Application
from kakerlak.app.audio_thread import NARROW_RATE
from kakerlak.audio.sound import Sound
from kakerlak.audio.style import Style
from kakerlak.errors import KakerlakError, Message
from kakerlak.family.family import Family
from kakerlak.family.memory import not_deleted
from kakerlak.family.progress import Wanted
from kakerlak.game.dealing import dealt
from kakerlak.game.game import Game
from kakerlak.game.players import FEWEST_PLAYERS, Help, Level, Player, PlayerId, name_key
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.narration.spoken import spoken_parts
from kakerlak.referee.messages import NarrowBand, News
from kakerlak.storage import members, settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.members import Member
from kakerlak.storage.records import Records
from kakerlak.storage.settings import Length, Settings
from kakerlak.ui import controls
from kakerlak.ui.window.table.faces import Figure, figures_of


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
    mode: Wanted | None = None


class Choices:
    """The settings as they stand in this run. Only what is chosen on a screen is stored, never a flag's wish."""

    def __init__(self, application: Application, wishes: Wishes) -> None:
        self.application, self.wishes = application, wishes
        self.microphone_open = False
        self._sounded_narrow = False
        self._chosen: dict[str, Any] = {}
        stored = settings.load(application.notify)
        family = Family(stored.players)
        if not family.members:
            for _ in range(FEWEST_PLAYERS):
                family = family.with_one_more()
        self._stored = stored
        self._stand_ins = () if stored.players else family.members  # They give way to a family that turns up on disk.
        self._called = {member.id: member.name for member in stored.named()}  # as when guests were last taken in
        asked_for = dict(vars(wishes.variant).items() - vars(Variant()).items())
        self.settings = replace(
            stored,
            language=wishes.language,
            players=family.members,
            variant=replace(stored.variant, **asked_for),
            length=Length.FULL if wishes.full_deck else stored.length,
            boxed=stored.boxed and not (asked_for.keys() - {"pace"}) and wishes.cards is None,
            computer=stored.computer or wishes.computer,
            level=wishes.level or stored.level,
            taught=stored.taught and not wishes.tutorial,
        )
        self.phrases = _phrases(wishes.language)

    @property
    def records(self) -> Records:
        return self.application.scoreboard.records

    @property
    def variant(self) -> Variant:
        """That of the next game. The pace is no rule, so the box has no say in it."""
        return Variant(pace=self.settings.variant.pace) if self.settings.boxed else self.settings.variant

    @property
    def length(self) -> Length:
        return Length.FULL if self.settings.boxed else self.settings.length

    @property
    def people(self) -> tuple[Player, ...]:
        """Those who play, without the cockroach."""
        return tuple(
            each for each in self.family.players(self.phrases, False, self.settings.level) if not each.computer
        )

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
        if "length" in changes or changes.get("boxed"):
            self.wishes = replace(self.wishes, cards=None)
        if "language" in changes:
            self.phrases = _phrases(self.settings.language)

    def choose_the_start_screen(self) -> None:
        """Its language and its family are remembered, even where a flag or a default gave them."""
        if self.settings.language != self._stored.language:
            self.choose(language=self.settings.language)
        self.choose(players=self.settings.players)

    def store(self) -> None:
        """What cannot be stored now is tried again the next time. What another copy has changed is kept."""
        if not self._chosen:
            return
        try:
            self._stored = settings.change(self._with_what_is_chosen)
        except KakerlakError as error:
            self.application.notify(error.message)
            return
        self._chosen = {}
        if self._stored.players:
            before = self.family.named(self.phrases)
            self.settings, self._stand_ins = replace(self.settings, players=self._stored.players), ()
            self._take_in(before)

    def _with_what_is_chosen(self, now: Settings) -> Settings:
        changed = replace(now, **self._chosen)
        if "players" not in self._chosen or not now.players:
            return changed
        mine = members.without_doubles(changed.players, self._stand_ins, now.named(self.settings.language))
        return replace(changed, players=members.merged(self._stored.players, mine, now.players) or changed.players)

    def _take_in(self, before: Sequence[Member]) -> None:
        """Each member gets the things of a guest of her name, and of whoever stood in for her under it."""
        belongings, family = self.application.belongings, self.family.named(self.phrases)
        gone = {name_key(each.name): each.id for each in before if self.family.index_of(each.id) is None}
        for member in family:
            try:
                if stand_in := gone.get(name_key(member.name)):
                    belongings.hand_over(stand_in, member.player)
                if (earlier := self._called.get(member.id)) != member.name:
                    for name in filter(None, (earlier, member.name)):
                        belongings.take_in_guest(name, member, family)
                    self._called[member.id] = member.name
            except KakerlakError as error:
                self.application.notify(error.message)

    def remove_member(self, player: PlayerId) -> None:
        """All that is stored of her goes with her. Where some of it cannot, she stays, for another try."""
        self.store()
        if (index := self.family.index_of(player)) is None:
            return
        member = self.family.named(self.phrases)[index]
        try:
            self.application.storage.wait()
            self.application.belongings.take_in_guest(member.name, member, self.family.members)
            self.application.belongings.delete(member.player)
        except KakerlakError as error:
            self.application.notify(
                Message("{name} could not be wholly deleted. {cause}", name=member.name, cause=error.message)
            )
            return
        self.family = self.family.without(index)
        self.store()

    @property
    def menus_speak(self) -> bool:
        wish = self.settings.menus_speak
        return any(member.player.young for member in self.family.members) if wish is None else wish

    def restyle(self, style: Style) -> None:
        """Only what differs is chosen, since the rest may be a flag's wish."""
        changes = dict(vars(style).items() - vars(self.application.style).items())
        self.choose(style=replace(self.settings.style, **changes))
        self.application.style = style
        self.application.audio_thread.speech.restyle(style)

    def say(self, what: str | Sound) -> None:
        """At once, in place of whatever the referee was saying."""
        speech = self.application.audio_thread.speech
        speech.hush()
        for part in spoken_parts(what) if isinstance(what, str) else [what]:
            speech.say(part, self.phrases.language)

    def next_microphone(self) -> None:
        sound = self.application.audio_thread.sound
        known = list(dict.fromkeys(each.name for each in sound.microphones()))
        name = controls.after(known, sound.device.name)
        sound.change_microphone(name)
        self.choose(microphone=name)
        self.store()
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

    def familiarity(self, player: PlayerId) -> float:
        """How well the referee knows her voice, from 0 to 1."""
        return self.application.memory.takes.familiarity(player)

    def forget_voice(self, player: PlayerId) -> None:
        try:
            self.application.memory.forget(player)
        except KakerlakError as error:
            self.application.notify(not_deleted(error))

    def keep_learning(self, keep: bool) -> None:
        self.settings = replace(self.settings, keep_learning=keep)
        self.application.answer_about_voices(keep)

    def new_game(self) -> SavedGame:
        self.store()
        players = self.family.players(self.phrases, self.settings.computer, self.settings.level)
        if self.settings.boxed:
            players = tuple(replace(player, help=Help()) for player in players)
        cards = self.length.cards(len(players)) if self.wishes.cards is None else self.wishes.cards
        game = dealt(players, self.variant, self.wishes.seed, cards)
        return SavedGame(game, self.settings.language, self.wishes.house_words, cards, boxed=self.settings.boxed)

    def figures(self, game: Game) -> list[Figure]:
        return figures_of(game.players, self.family.members)

    def note_win(self, game: Game) -> None:
        if not all(game.position.hands[seat] for seat in game.position.winners):
            self.note_taught(game.players)  # Whoever has played a game to its end needs no school.
        self.store()

    def pupils(self, players: Sequence[Player]) -> list[Player]:
        """Those of the players who have yet to go to the cooking school."""
        new = {member.id for member in self.family.members if member.new}
        return [each for each in players if not each.computer and (each.id in new or not self.settings.taught)]

    def note_taught(self, players: Sequence[Player]) -> None:
        self.family = self.family.schooled([player.id for player in players])
        self.choose(taught=True)


def _phrases(code: str) -> Phrases:
    return Phrases(Vocabulary.of(language(code)))
