"""A referee at work, and everyone who has to hear its news."""

from collections.abc import Callable, Sequence

from kakerlak.app.recording import Recorder
from kakerlak.audio.sound import Sound
from kakerlak.referee.messages import News, Order
from kakerlak.referee.referee import Referee
from kakerlak.storage.games import Saver

Follower = Callable[[News, float], None]


class LiveGame:
    """`scene` may be read from any thread; the rest belongs to the session's."""

    def __init__(
        self,
        referee: Referee,
        followers: Sequence[Follower],
        saver: Saver | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self.scene = referee.scene
        self._referee, self._followers, self._saver, self._recorder = referee, followers, saver, recorder

    def feed(self, block: Sound, own_voice: bool) -> None:
        if self._recorder:
            block = self._recorder.block(block, own_voice)
        self._spread(self._referee.feed(block, own_voice))

    def obey(self, order: Order) -> None:
        if self._recorder:
            self._recorder.order(order)
        self._spread(self._referee.obey(order))

    def stop(self) -> None:
        self._referee.pipeline.close()
        if self._saver:
            self._saver.save(self._referee.game)
        if self._recorder:
            self._recorder.close()

    def _spread(self, news: list[News]) -> None:
        if self._saver and (news or self._referee.game is not self.scene.game):
            self._saver.save(self._referee.game)
        for item in news:
            for follower in (*self._followers, *([self._recorder.news] if self._recorder else [])):
                follower(item, self._referee.pipeline.now)
        self.scene = self._referee.scene
