"""A guide at the microphone: it speaks its requests, stores the result, and lets the family try it."""

from collections.abc import Callable, Sequence
from functools import partial

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.storage_thread import StorageThread
from kakerlak.audio import chimes
from kakerlak.audio.sound import Sound
from kakerlak.errors import KakerlakError
from kakerlak.family import guide_outcomes as outcomes
from kakerlak.family.guide_outcomes import Gathered, Outcome
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning import guide, words
from kakerlak.family.learning.guide import Asking, Guide
from kakerlak.family.learning.samples import Ask
from kakerlak.family.memory import Memory
from kakerlak.game.cards import Call
from kakerlak.game.players import Player
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.pipeline import Pipeline
from kakerlak.narration.phrases import Phrases
from kakerlak.narration.spoken import spoken_parts, texts_to_render
from kakerlak.referee.messages import Command, Order, Pause


class LiveGuide:
    """A display reads `asking`, then `outcome` or `failure`, and `tried`, from its own thread."""

    def __init__(
        self,
        audio_thread: AudioThread,
        storage: StorageThread,
        hearing: Hearing,
        steps: Sequence[Ask | Call],
        finish: Callable[[Gathered], Outcome],
        must_be_heard: bool = False,
    ) -> None:
        self.phrases = Phrases(hearing.vocabulary)
        self.asking: Asking | None = None
        self.outcome: Outcome | None = None
        self.failure: KakerlakError | None = None
        self.tried: Heard | None = None
        self.listening = self.lost = self._ended = False
        self._audio_thread, self._speech = audio_thread, audio_thread.speech
        self._storage, self._hearing, self._finish = storage, hearing, finish
        self._guide = Guide(steps, hearing.pipeline(), must_be_heard)
        self._trial: Pipeline | None = None
        requests = (words.request(self.phrases, ask) for ask in dict.fromkeys(steps))
        self._speech.prepare(texts_to_render(requests), self.phrases.language)

    @classmethod
    def calibration(cls, audio_thread: AudioThread, storage: StorageThread, hearing: Hearing, room: str) -> "LiveGuide":
        finish = partial(outcomes.store_room, room, audio_thread.sound.device.name, hearing)
        return cls(audio_thread, storage, hearing, guide.CALIBRATION, finish)

    @classmethod
    def enrolment(
        cls, audio_thread: AudioThread, storage: StorageThread, hearing: Hearing, player: Player, memory: Memory
    ) -> "LiveGuide":
        return cls(
            audio_thread, storage, hearing, guide.ENROLMENT, partial(outcomes.store_voice, player, hearing, memory)
        )

    @classmethod
    def sound_check(cls, audio_thread: AudioThread, storage: StorageThread, hearing: Hearing) -> "LiveGuide":
        return cls(
            audio_thread,
            storage,
            hearing,
            guide.SOUND_CHECK,
            partial(outcomes.sound_checked, hearing),
            must_be_heard=True,
        )

    def feed(self, block: Sound, referee_speaks: bool) -> None:
        self.lost = False
        if self._trial:
            self.tried = next(iter(self._trial.skip() if referee_speaks else self._trial.feed(block)), self.tried)
        elif not self._ended:
            self._guide.feed(block, referee_speaks)
            if self._guide.asking is not self.asking:
                self.listening, referee_speaks = False, self._speech.audible
                self._move_on()
        self.listening = not referee_speaks

    def obey(self, order: Order) -> None:
        self.lost |= order == Pause.LOST
        if order == Command.GO_ON:
            self._speech.hush()
            self._guide.skip()

    def stop(self) -> None:
        (self._trial or self._guide.pipeline).close()

    def _say(self, what: str | Sound) -> None:
        for part in spoken_parts(what) if isinstance(what, str) else [what]:
            self._speech.say(part, self.phrases.language)

    def _move_on(self) -> None:
        _, asking = self.phrases, self._guide.asking
        if self.asking:
            self._say(chimes.UNSURE if asking and asking.flaw else chimes.RIGHT)
        if asking and asking.flaw:
            self._say(words.flaw(_, asking.flaw))
        if asking and (asking.flaw or not asking.again):
            self._say(words.request(_, asking.ask))
        if not asking:
            self._ended = True
            self._storage.later(self._store)
        self.asking = asking

    def _store(self) -> None:
        """On the storage thread."""
        gathered = Gathered(self._guide.samples, self._guide.flaws, self._guide.quiet)
        try:
            outcome = self._finish(gathered if self._guide.must_be_heard else gathered.without_talk())
        except KakerlakError as error:
            self.failure = error
        else:
            self._audio_thread.later(partial(self._end, outcome))

    def _end(self, outcome: Outcome) -> None:
        _ = self.phrases
        self._say(outcome.sentences[0])
        if outcome.room:
            self._trial = self._hearing.pipeline(outcome.room)
            self._say(_("Try a slurp, and then a word!"))
        self.outcome = outcome
