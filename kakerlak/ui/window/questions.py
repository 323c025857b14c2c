"""Every way in which the window stores a voice or deletes something. Each asks a grown-up first."""

from collections.abc import Callable
from functools import partial

from kakerlak.errors import KakerlakError
from kakerlak.family.learning import words
from kakerlak.game.players import Player
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.screens.grown_up import GrownUpScreen
from kakerlak.ui.window.screens.screen import Next, Screen


class Questions:
    """Each method opens the question. `then` follows it whatever the answer is, unless there is a way `back`."""

    def __init__(self, choices: Choices) -> None:
        self._choices = choices

    def keep_learning(self, keep: bool, then: Next) -> Screen:
        _, answer = self._choices.phrases, partial(self._choices.keep_learning, keep)
        title = _("Remember our voices")
        if keep:
            return GrownUpScreen(
                _, title, _.keep_voices(), self._about_clips(), _("Remember"), _after(answer, then), then
            )
        if not self._choices.application.memory.has_stored_from_games():
            return _after(answer, then)()
        return self._deleting(title, _.forget_voices(), _("Yes, forget"), answer, then)

    def enrol(self, player: Player, then: Next, back: Next) -> Screen:
        _ = self._choices.phrases
        text = words.stores_calls(_, player.name)
        return GrownUpScreen(_, _("Get to know my voice"), text, self._about_clips(), _("Go on"), then, back)

    def calibrate(self, then: Next, back: Next) -> Screen:
        _ = self._choices.phrases
        return GrownUpScreen(
            _, _("Listen to the room"), words.stores_slurps(_), self._about_clips(), _("Go on"), then, back
        )

    def forget(self, index: int, then: Next) -> Screen:
        choices, _ = self._choices, self._choices.phrases
        member = choices.family.named(_)[index]
        text = _("Shall I forget all that I know of the voice of {name}?", name=member.name)
        return self._deleting(
            _("Forget my voice"), text, _("Yes, forget"), partial(choices.forget_voice, member.id), then
        )

    def remove(self, index: int, then: Next) -> Screen:
        choices, _ = self._choices, self._choices.phrases
        member = choices.family.named(_)[index]
        text = _("Shall I remove {name}, along with the voice, records, stars and unfinished games?", name=member.name)
        remove, hint = partial(choices.remove_member, member.id), _("A player can also just sit a game out.")
        return self._deleting(_("Remove the player"), text, _("Yes, remove"), remove, then, hint)

    def discard(self, saved: SavedGame, then: Next) -> Screen:
        _ = self._choices.phrases

        def discard() -> None:
            try:
                GAMES.remove(saved.id)
            except KakerlakError as error:
                self._choices.application.notify(error.message)

        text = _("Throw away the game with {names}?", names=_.listed([player.name for player in saved.game.players]))
        return self._deleting(_("Saved games"), text, _("Yes, throw it away"), discard, then)

    def _about_clips(self) -> str:
        _ = self._choices.phrases
        return _("A clip can be turned back into sound. None ever leaves this computer.")

    def _deleting(
        self, title: str, text: str, action: str, delete: Callable[[], None], then: Next, hint: str = ""
    ) -> Screen:
        _ = self._choices.phrases
        small_print = f"{_('This cannot be undone.')} {hint}".strip()
        return GrownUpScreen(_, title, text, small_print, action, _after(delete, then), then, deletes=True)


def _after(action: Callable[[], None], then: Next) -> Next:
    def following() -> Screen:
        action()
        return then()

    return following
