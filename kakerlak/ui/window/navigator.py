"""Which screen follows which."""

from collections.abc import Sequence
from functools import partial

from kakerlak.app.live_guide import LiveGuide
from kakerlak.errors import KakerlakError
from kakerlak.family import progress
from kakerlak.family.hearing import Hearing
from kakerlak.family.rooms import chosen_room
from kakerlak.game.ladder import Rule
from kakerlak.game.players import Player, PlayerId, youngest
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.mode import OwnDeal
from kakerlak.storage.games import SavedGame
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.questions import Questions
from kakerlak.ui.window.screens.game import GameRoutes, GameScreen
from kakerlak.ui.window.screens.games import GamesScreen
from kakerlak.ui.window.screens.guide import GuideScreen
from kakerlak.ui.window.screens.ladder import LadderScreen
from kakerlak.ui.window.screens.member import MemberScreen
from kakerlak.ui.window.screens.notice import NoticeScreen
from kakerlak.ui.window.screens.recipes import RecipesScreen
from kakerlak.ui.window.screens.records import RecordsScreen
from kakerlak.ui.window.screens.result import SoupScreen, StarsScreen
from kakerlak.ui.window.screens.rules import RulesScreen
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.screens.sound import SoundScreen
from kakerlak.ui.window.screens.start import StartRoutes, StartScreen
from kakerlak.ui.window.screens.voice import VoiceScreen
from kakerlak.ui.window.screens.win import WinScreen
from kakerlak.ui.window.table.faces import Mood


class Navigator:
    """Each public method opens a screen, after whatever must come first: the microphone, a sound check, the rules."""

    def __init__(self, choices: Choices) -> None:
        self._choices, self._application = choices, choices.application
        self._questions = Questions(choices)
        self._offered_school: set[PlayerId] = set()  # in this run

    def first(self, saved: SavedGame | None) -> Screen:
        """The game that the command line gave, or else the start screen."""
        choices = self._choices
        if wanted := choices.wishes.mode:
            choices.microphone_open = True
            players = wanted.players or choices.people
            return self._mode(
                wanted.mode(choices.records, players, choices.variant.pace, choices.wishes.seed), self.menu
            )
        if saved:
            choices.microphone_open = True
            game = partial(self._game, saved)
            return self._teach(saved, saved.game.players, game) if choices.wishes.tutorial else game()
        choices.choose_the_start_screen()
        return self._with_microphone(self.menu) if choices.settings.sound_checked else self.menu()

    def menu(self) -> Screen:
        choices = self._choices
        self._stop_listening()
        routes = StartRoutes(
            play=self.play,
            resume=self._resume,
            member=self.member,
            games=self.games,
            rules=lambda: RulesScreen(choices, self.menu),
            school=self.school,
            recipes=self.recipes,
            calibrate=self.calibrate,
            sound=partial(self._with_microphone, lambda: SoundScreen(choices, self.menu)),
            voice=lambda: VoiceScreen(choices, self.menu),
            records=lambda: RecordsScreen(choices, self.menu),
            keep_learning=partial(self._questions.keep_learning, then=self.menu),
        )
        return StartScreen(choices, routes)

    def games(self) -> Screen:
        if not any(self._application.unfinished()):
            return self.menu()
        return GamesScreen(self._choices, self._resume, partial(self._questions.discard, then=self.games), self.menu)

    def _resume(self, saved: SavedGame) -> Screen:
        """It is read anew, since a name may have been corrected, or another copy may have played on."""
        self._choices.store()
        latest = next((each for each in self._application.unfinished() if each.id == saved.id), saved)
        return self._with_microphone(partial(self._game, latest))

    def member(self, index: int) -> Screen:
        self._stop_listening()
        player = self._choices.family.members[index].id

        def again() -> Screen:
            now = self._choices.family.index_of(player)
            return self.menu() if now is None else self.member(now)

        enrol = partial(self._enrol, index, again)
        forget, remove = (partial(ask, index, again) for ask in (self._questions.forget, self._questions.remove))
        return MemberScreen(self._choices, index, self.menu, enrol, forget, remove)

    def play(self) -> Screen:
        try:
            saved = self._choices.new_game()
        except KakerlakError as error:
            return self._cannot_deal(error, self.play)
        return self._with_microphone(partial(self._before_the_game, saved))

    def school(self, pupil: Player | None = None) -> Screen:
        choices = self._choices
        self._stop_listening()

        def start(player: Player, level: Rule) -> Screen:
            practice = progress.practice(choices.records, player, level, choices.wishes.seed)
            return self._with_microphone(partial(self._mode, practice, partial(self.school, player)))

        choices.store()
        return LadderScreen(choices, pupil or choices.people[youngest(choices.people)], start, self.menu)

    def recipes(self) -> Screen:
        choices = self._choices
        self._stop_listening()

        def start(number: int) -> Screen:
            mode = progress.together(choices.records, choices.people, number, choices.variant.pace, choices.wishes.seed)
            return self._with_microphone(partial(self._mode, mode, self.recipes))

        choices.store()
        return RecipesScreen(choices, start, self.menu)

    def calibrate(self) -> Screen:
        application, _ = self._application, self._choices.phrases

        def done() -> Screen:
            application.room = chosen_room(None, application.notify)
            return self.menu()

        def guide() -> Screen:
            room = application.room.name if application.room else _("home")
            live = LiveGuide.calibration(application.audio_thread, application.storage, self._hearing(), room)
            return GuideScreen(application.audio_thread, live, _("Listen to the room"), done)

        return self._questions.calibrate(partial(self._with_microphone, guide), self.menu)

    def _enrol(self, index: int, done: Next) -> Screen:
        application, _ = self._application, self._choices.phrases
        player = self._choices.family.named(_)[index].player

        def guide() -> Screen:
            live = LiveGuide.enrolment(
                application.audio_thread, application.storage, self._hearing(), player, application.memory
            )
            title = _("Let me get to know your voice, {name}", name=player.name)
            return GuideScreen(application.audio_thread, live, title, done)

        return self._questions.enrol(player, partial(self._with_microphone, guide), done)

    def _stop_listening(self) -> None:
        if self._choices.microphone_open:
            self._application.stop_playing()

    def _cannot_deal(self, error: KakerlakError, again: Next) -> Screen:
        choices, _ = self._choices, self._choices.phrases

        def deal_as_usual() -> Screen:
            choices.choose(length=choices.settings.length)
            return again()

        text = _("I cannot deal {cards} cards to each of you.", cards=choices.wishes.cards)
        cause = _.language.translate(error.message)
        return NoticeScreen(_, _("Oops!"), text, _("Deal as usual"), deal_as_usual, self.menu, cause, "soup")

    def _with_microphone(self, then: Next, explained: bool = False) -> Screen:
        """The system may ask for permission as the microphone first opens, so the first run explains that before."""
        choices, _ = self._choices, self._choices.phrases
        again = partial(self._with_microphone, then, explained=True)
        choices.store()
        if not (explained or choices.microphone_open or choices.settings.sound_checked):
            text = _("I listen to your calls through the microphone. If the computer asks for permission, say yes.")
            promise = _("No sound leaves this computer.")
            return NoticeScreen(_, _("May I listen?"), text, _("Go on"), again, self.menu, promise, mood=Mood.CALM)
        text, picture = _("I cannot start. Check that a microphone is plugged in and allowed."), "microphone"
        try:
            choices.microphone_open = self._application.audio_thread is not None
            text, picture = _("I cannot start."), "unsure"
            return then()
        except KakerlakError as error:
            self._application.notify(error.message)
            cause = _.language.translate(error.message)
            return NoticeScreen(_, _("Oops!"), text, _("Try again"), again, self.menu, cause, picture)

    def _before_the_game(self, saved: SavedGame) -> Screen:
        choices, audio_thread, _ = self._choices, self._application.audio_thread, self._choices.phrases
        if not choices.settings.sound_checked:
            live = LiveGuide.sound_check(audio_thread, self._application.storage, self._hearing())
            choices.choose(sound_checked=True)
            return GuideScreen(audio_thread, live, _("Sound check"), self.play)
        if pupils := [each for each in choices.pupils(saved.game.players) if each.id not in self._offered_school]:
            return self._teach(saved, pupils, self.play)
        return self._game(saved)

    def _teach(self, saved: SavedGame, pupils: Sequence[Player], then: Next) -> Screen:
        """Only a school that reaches its ending is remembered as done. A skipped one is not offered again tonight."""
        live = self._application.start(saved, pupils, self._choices.watch_microphone)

        def over() -> Screen:
            if live.scene.school and live.scene.school.over:
                self._choices.note_taught(pupils)
                self._choices.store()
            self._offered_school |= {pupil.id for pupil in pupils}
            return then()

        return GameScreen(self._choices, live, self._phrases(saved), GameRoutes(over, self.menu))

    def _game(self, saved: SavedGame) -> Screen:
        choices, live = self._choices, self._application.start(saved, (), self._choices.watch_microphone)

        def remember_help() -> None:
            for before, after in zip(saved.game.players, live.scene.game.players, strict=True):
                if after.help != before.help and not choices.settings.boxed:
                    choices.family = choices.family.with_help_of(after)

        def menu() -> Screen:
            remember_help()
            return self.menu()

        def rematch() -> Screen:
            return self._game(self._application.rematch(saved, live.scene.game))

        def won() -> Screen:
            remember_help()
            game, phrases, keep_learning = live.scene.game, self._phrases(saved), self._questions.keep_learning
            return WinScreen(choices, game, phrases, lambda: live.scene.answers, rematch, self.menu, keep_learning)

        return GameScreen(choices, live, self._phrases(saved), GameRoutes(won, menu), saved.boxed)

    def _mode(self, mode: OwnDeal, back: Next) -> Screen:
        """A level or a recipe, and then its result. A level that is skipped has none."""
        choices, code, words = self._choices, self._choices.settings.language, self._choices.wishes.house_words
        live = self._application.start_mode(mode, code, words, choices.watch_microphone)
        phrases = Phrases(self._application.hearing(code, mode.first_game.variant, words).vocabulary)

        def remember_gentleness() -> None:
            for before, after in zip(mode.first_game.players, live.scene.game.players, strict=True):
                if after.help != before.help:
                    choices.family = choices.family.with_gentle_referee(after.id)

        def leave() -> Screen:
            remember_gentleness()
            return back()

        def more() -> Screen:
            return self._mode(mode.following(live.scene.game), back)

        def over() -> Screen:
            remember_gentleness()
            scene, way_on = live.scene, (phrases, lambda: live.scene.answers, more, back)
            if scene.pot:
                return SoupScreen(choices, scene.game, scene.pot, *way_on)
            if not (scene.school and scene.school.over):
                return back()
            if scene.school.stars and scene.school.level == max(Rule):
                choices.family = choices.family.schooled([scene.school.pupil.id])
            return StarsScreen(choices, scene.game, scene.school, *way_on)

        return GameScreen(choices, live, phrases, GameRoutes(over, leave))

    def _hearing(self) -> Hearing:
        choices = self._choices
        return self._application.hearing(choices.settings.language, choices.variant, choices.wishes.house_words)

    def _phrases(self, saved: SavedGame) -> Phrases:
        return Phrases(self._application.hearing(saved.language, saved.game.variant, saved.house_words).vocabulary)
