"""Which screen follows which."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kakerlak.app import hearing as app_hearing
from kakerlak.app.application import Application, dealt
from kakerlak.app.hearing import Hearing
from kakerlak.app.live_guide import LiveGuide
from kakerlak.audio import devices
from kakerlak.errors import KakerlakError
from kakerlak.game import names
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.referee.phrases import Phrases
from kakerlak.storage import settings
from kakerlak.storage.games import SavedGame
from kakerlak.storage.settings import Length
from kakerlak.ui import controls
from kakerlak.ui.window import pieces
from kakerlak.ui.window.guide_screen import GuideScreen, Notice
from kakerlak.ui.window.playing import Playing
from kakerlak.ui.window.screen import Next, Screen
from kakerlak.ui.window.starting import Starting
from kakerlak.ui.window.winning import Winning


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
    computer: bool = False


class Navigator:
    def __init__(self, application: Application, wishes: Wishes) -> None:
        self.application, self._wishes = application, wishes
        self.microphone_open = False
        known = settings.load(application.notify)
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
            self.application.audio_thread.start(None)
        return Starting(self)

    def play(self) -> Screen:
        return self._with_microphone(self._next_before_the_game)

    def resume(self, saved: SavedGame) -> Screen:
        return self._with_microphone(partial(self._game, saved))

    def tutorial(self) -> Screen:
        return self._with_microphone(lambda: self._teach(self._new_game(), self.menu))

    def calibrate(self) -> Screen:
        def done() -> Screen:
            self.application.room = app_hearing.room(None, self.application.notify)
            return self.menu()

        def guide() -> Screen:
            _, audio_thread, room = self.phrases, self.application.audio_thread, self.application.room
            live_guide = LiveGuide.calibration(audio_thread, self._hearing(), room.name if room else _("home"))
            return GuideScreen(audio_thread, live_guide, _("Teach me the room"), done)

        return self._with_microphone(guide)

    def enrol(self, seat: int) -> Screen:
        def guide() -> Screen:
            _, audio_thread, name = self.phrases, self.application.audio_thread, self.named_players()[seat].name
            live_guide = LiveGuide.enrolment(audio_thread, self._hearing(), name, self.application.notify)
            return GuideScreen(audio_thread, live_guide, _("Teach me the voice of {name}", name=name), self.menu)

        return self._with_microphone(guide)

    def next_microphone(self) -> None:
        sound = self.application.audio_thread.sound
        sound.change_microphone(
            controls.after(list(dict.fromkeys(each.name for each in devices.microphones())), sound.device.name)
        )

    def _hearing(self) -> Hearing:
        return self.application.hearing(self.settings.language, self.settings.variant, self._wishes.house_words)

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
            self.microphone_open = bool(self.application.audio_thread)
            return then()
        except KakerlakError as error:
            self.application.notify(str(error))
            text = _("I cannot start. Check that a microphone is plugged in and allowed.")
            return Notice(_, _("Oops!"), text, _("Try again"), again, self.menu, str(error))

    def _next_before_the_game(self) -> Screen:
        _, audio_thread = self.phrases, self.application.audio_thread
        if not self.settings.sound_checked:
            self.choose(sound_checked=True)
            return GuideScreen(
                audio_thread, LiveGuide.sound_check(audio_thread, self._hearing()), _("Sound check"), self.play
            )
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
        return Phrases(self.application.hearing(saved.language, saved.game.variant, saved.house_words).vocabulary)

    def _teach(self, saved: SavedGame, then: Next) -> Screen:
        self.choose(taught=True)
        match = self.application.start(saved, teaching=True)
        return Playing(self.application.audio_thread, match, self._phrases_of(saved), then, self.menu, teaching=True)

    def _game(self, saved: SavedGame) -> Screen:
        match, phrases = self.application.start(saved), self._phrases_of(saved)

        def won() -> Screen:
            game = match.scene.game
            return Winning(game, phrases, lambda: self._game(self.application.rematch(saved, game)), self.menu)

        return Playing(self.application.audio_thread, match, phrases, won, self.menu)
