"""A referee at work, and everyone who has to hear its news."""

from collections.abc import Sequence

from kakerlak.app.interruptions import Interruptions
from kakerlak.audio.sound import Sound
from kakerlak.recordings.recording import Recorder
from kakerlak.referee.messages import Command, Follower, News, Order, Phase, Scene
from kakerlak.referee.referee import Referee
from kakerlak.storage.games import Saver

# A card waits up to this many seconds for the game to be saved, so a game that is killed resumes at the card that was
# up. A disk that hangs holds play up only once. Guessed.
SAVE_BEFORE_CARD_SECONDS = 2.0


class LiveGame:
    """A live game passes sound and orders to the referee, and its news to each follower.

    `scene` may be read from any thread. The rest belongs to the thread that feeds it.
    """

    def __init__(
        self,
        referee: Referee,
        followers: Sequence[Follower],
        saver: Saver | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self.scene = referee.scene
        self.interruptions: Interruptions | None = None  # where the referee has a voice
        self.cards_wait_for_saves = False  # It is for sound in real time, since it makes the tempo depend on the disk.
        self._saved_at = 0.0  # when the saver was last not behind, on the referee's clock
        self._referee, self._saver, self._recorder = referee, saver, recorder
        self._followers = [recorder.news, *followers] if recorder else followers

    def feed(self, block: Sound, referee_speaks: bool) -> None:
        if self._recorder:
            block = self._recorder.block(block, referee_speaks)
        self._referee.holds_the_card = self.cards_wait_for_saves and self._waits_for_the_save()
        self._spread(self._referee.feed(block, referee_speaks))
        if self.interruptions:
            self._referee.can_be_interrupted = self.interruptions.can_be_heard
            for interruption in self.interruptions.feed(referee_speaks):
                self._pass_on(interruption)

    def obey(self, order: Order) -> None:
        if self.interruptions:
            self.interruptions.drop_what_is_held()
        self._pass_on(order)

    def stop(self) -> None:
        self.obey(Command.END_OF_SOUND)
        self._referee.pipeline.close()
        self._save(self.scene)
        if self._recorder:
            self._recorder.close()

    def _pass_on(self, order: Order) -> None:
        if self._recorder:
            self._recorder.order(order)
        self._spread(self._referee.obey(order))

    def _spread(self, news: list[News]) -> None:
        scene = self._referee.scene
        if news or scene.game is not self.scene.game:
            self._save(scene)
        for item in news:
            for follower in self._followers:
                follower(item, self._referee.pipeline.now)
        self.scene = scene

    def _waits_for_the_save(self) -> bool:
        now = self._referee.pipeline.now
        if self._saver and self._saver.is_behind:
            return now < self._saved_at + SAVE_BEFORE_CARD_SECONDS
        self._saved_at = now
        return False

    def _save(self, scene: Scene) -> None:
        """A win that can still be disputed is not saved, since saving a win removes the file."""
        if self._saver and (scene.phase == Phase.OVER or not scene.game.position.winners):
            self._saver.save(scene.game)
