"""Which screen follows which."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kakerlak import controls, ears, names
from kakerlak.audio import devices
from kakerlak.ears import Ears
from kakerlak.errors import KakerlakError
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.hearing.vocabulary import Vocabulary
from kakerlak.language import language
from kakerlak.live.evening import Evening, dealt
from kakerlak.live.guided import Guided
from kakerlak.phrases import Phrases
from kakerlak.stored import settings
from kakerlak.stored.games import SavedGame
from kakerlak.stored.settings import Length
from kakerlak.window import pieces
from kakerlak.window.guiding import Guiding, Notice
from kakerlak.window.playing import Playing
from kakerlak.window.screen import Next, Screen
from kakerlak.window.starting import Starting
from kakerlak.window.winning import Winning


@dataclass(frozen=True)
class Wishes:
    """From the command line. They go before what the start screen remembers."""

    language: str
    variant: Variant = Variant()  # noqa: RUF009 (it is frozen)
    house_words: tuple[str, ...] = ()
    seed: int | None = None
    cards: int | None = None
    full_deck: bool = False
    tutorial: bool = False
    full_screen: bool = False


class Flow:
    def __init__(self, evening: Evening, wishes: Wishes) -> None:
        self.evening, self._wishes = evening, wishes
        self.microphone_open = False
        known = settings.load(evening.notify)
        self.settings = replace(
            known,
            language=wishes.language,
            players=known.players or (Player(""), Player("")),
            variant=known.variant if wishes.variant == Variant() else wishes.variant,
            length=Length.FULL if wishes.full_deck else known.length,
            taught=known.taught and not wishes.tutorial,
        )

    @property
    def phrases(self) -> Phrases:
        return Phrases(Vocabulary.of(language(self.settings.language)))

    def choose(self, **changes: Any) -> None:  # noqa: ANN401
        self.settings = replace(self.settings, **changes)

    def remember(self) -> None:
        settings.remember(**{name: value for name, value in vars(self.settings).items() if name != "room"})

    def named_players(self) -> list[Player]:
        """Someone without a name goes by their figure's, and a name that is taken gets a number."""
        named: list[Player] = []
        for seat, player in enumerate(self.settings.players):
            name = names.checked(player.name.strip() or pieces.figure_names(self.phrases)[seat])
            taken = any(names.key(other.name) == names.key(name) for other in named)
            named.append(replace(player, name=f"{name} {seat + 1}" if taken else name))
        return named

    def first(self, saved: SavedGame | None) -> Screen:
        if saved:
            self.microphone_open = True
            return self._teach(saved, partial(self._game, saved)) if self._wishes.tutorial else self._game(saved)
        return self._with_microphone(self.menu) if self.settings.sound_checked else self.menu()

    def menu(self) -> Screen:
        if self.microphone_open:
            self.evening.session.start(None)
        return Starting(self)

    def play(self) -> Screen:
        return self._with_microphone(self._next_before_the_game)

    def resume(self, saved: SavedGame) -> Screen:
        return self._with_microphone(partial(self._game, saved))

    def tutorial(self) -> Screen:
        return self._with_microphone(lambda: self._teach(self._new_game(), self.menu))

    def calibrate(self) -> Screen:
        def done() -> Screen:
            self.evening.room = ears.room(None, self.evening.notify)
            return self.menu()

        def guide() -> Screen:
            _, session, room = self.phrases, self.evening.session, self.evening.room
            guided = Guided.calibration(session, self._ears(), room.name if room else _("home"))
            return Guiding(session, guided, _("Teach me the room"), done)

        return self._with_microphone(guide)

    def enrol(self, seat: int) -> Screen:
        def guide() -> Screen:
            _, session, name = self.phrases, self.evening.session, self.named_players()[seat].name
            guided = Guided.enrolment(session, self._ears(), name, self.evening.notify)
            return Guiding(session, guided, _("Teach me the voice of {name}", name=name), self.menu)

        return self._with_microphone(guide)

    def next_microphone(self) -> None:
        sound = self.evening.session.sound
        sound.change_microphone(
            controls.after(list(dict.fromkeys(each.name for each in devices.microphones())), sound.device.name)
        )

    def _ears(self) -> Ears:
        return self.evening.ears(self.settings.language, self.settings.variant, self._wishes.house_words)

    def _with_microphone(self, then: Next, explained: bool = False) -> Screen:
        """The system may ask for permission as the microphone first opens, so the first run explains that before."""
        _, again = self.phrases, partial(self._with_microphone, then, explained=True)
        self.remember()
        if not (explained or self.microphone_open or self.settings.sound_checked):
            text = _("I listen to your calls through the microphone. If the computer asks for permission, say yes.")
            return Notice(
                _, _("May I listen?"), text, _("Go on"), again, self.menu, _("No sound leaves this computer.")
            )
        try:
            self.microphone_open = bool(self.evening.session)
            return then()
        except KakerlakError as error:
            self.evening.notify(str(error))
            text = _("I cannot start. Check that a microphone is plugged in and allowed.")
            return Notice(_, _("Oops!"), text, _("Try again"), again, self.menu, str(error))

    def _next_before_the_game(self) -> Screen:
        _, session = self.phrases, self.evening.session
        if not self.settings.sound_checked:
            self.choose(sound_checked=True)
            return Guiding(session, Guided.sound_check(session, self._ears()), _("Sound check"), self.play)
        if not self.settings.taught:
            return self._teach(self._new_game(), self.play)
        return self._game(self._new_game())

    def _new_game(self) -> SavedGame:
        _, players, wishes = self.phrases, self.named_players(), self._wishes
        if len(players) == 1:
            players.append(Player(_("Cockroach") + " 2" * (players[0].name == _("Cockroach")), computer=True))
        cards = self.settings.length.cards(len(players)) if wishes.cards is None else wishes.cards
        return SavedGame(
            dealt(players, self.settings.variant, wishes.seed, cards), self.settings.language, wishes.house_words, cards
        )

    def _phrases_of(self, saved: SavedGame) -> Phrases:
        return Phrases(self.evening.ears(saved.language, saved.game.variant, saved.house_words).vocabulary)

    def _teach(self, saved: SavedGame, then: Next) -> Screen:
        self.choose(taught=True)
        match = self.evening.start(saved, teaching=True)
        return Playing(self.evening.session, match, self._phrases_of(saved), then, self.menu, teaching=True)

    def _game(self, saved: SavedGame) -> Screen:
        match, phrases = self.evening.start(saved), self._phrases_of(saved)

        def won() -> Screen:
            game = match.scene.game
            return Winning(game, phrases, lambda: self._game(self.evening.rematch(saved, game)), self.menu)

        return Playing(self.evening.session, match, phrases, won, self.menu)
