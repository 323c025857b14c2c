"""The referee's speech: phrases and sounds in the order given, rendered on a thread of their own."""

import collections
import logging
import threading
from collections.abc import Callable, Sequence

from kakerlak import paths
from kakerlak.audio.sound import RATE, Sound
from kakerlak.audio.speaker import Speaker
from kakerlak.audio.spoken import Spoken
from kakerlak.audio.style import FULL_VOLUME, Style
from kakerlak.audio.voices import Engine, Synthesiser
from kakerlak.errors import KakerlakError, Message
from kakerlak.language.languages import Language

# This many phrases are kept, which is about 25 MB. The one that has gone unused for longest is dropped.
MOST_CACHED = 200
# Phrases are prepared this many at a time: a batch saves starting the voice, but a phrase that is due waits for it.
BATCH = 4

_log = logging.getLogger(__name__)


class Speech:
    """Says phrases and plays sounds without holding up the caller. Any thread may call it."""

    def __init__(self, speaker: Speaker, notify: Callable[[str], None]) -> None:
        self._speaker, self._notify = speaker, notify
        self.spoken = Spoken()
        self._voices = Synthesiser(notify)
        self._changed = threading.Condition()  # its lock guards all that follows
        self._cache: collections.OrderedDict[tuple[str, str], Sound] = collections.OrderedDict()
        self._due: list[tuple[str | Sound, Language]] = []  # the first is a phrase that is not rendered yet
        self._wanted: list[tuple[str, Language]] = []
        self._closed = False
        self._has_failed = False
        threading.Thread(target=self._work, name="speech", daemon=True).start()

    @property
    def busy(self) -> bool:
        """Whether something is yet to be said, or the microphone may still be hearing it."""
        with self._changed:
            return bool(self._due) or self._speaker.sounding

    @property
    def audible(self) -> bool:
        """It is not when muted, or without a speaker."""
        return self._speaker.connected

    def restyle(self, style: Style) -> None:
        with self._changed:
            self._speaker.volume = style.volume / FULL_VOLUME
            self._voices.style = style
            self._cache.clear()

    def has_only_the_built_in_voice(self, language: Language) -> bool:
        """False until a phrase in the language has been rendered."""
        return self._voices.engine(language) == Engine.ESPEAK

    def try_every_voice_again(self) -> None:
        """For when one has been downloaded."""
        with self._changed:
            style, self._voices = self._voices.style, Synthesiser(self._notify)
            self.restyle(style)

    def knows(self, text: str, language: Language) -> bool:
        """Whether the phrase is rendered, so that it would start at once."""
        with self._changed:
            return (language.code, text) in self._cache

    def prepare(self, texts: Sequence[str], language: Language) -> None:
        """Renders phrases that may be needed later, whenever none is due. With no speaker, they wait for one."""
        with self._changed:
            new = [(text, language) for text in texts if not self.knows(text, language)]
            self._wanted += [phrase for phrase in new if phrase not in self._wanted]
            self._changed.notify()

    def say(self, what: str | Sound, language: Language) -> None:
        """Says or plays it after all that was given before."""
        if self.audible:
            with self._changed:
                self._due.append((what, language))
                self._play_what_is_ready()
                self._changed.notify()

    def effect(self, sound: Sound) -> None:
        """Plays it at once, and is not `busy` for it. It must be a sound that nobody could take for a call."""
        self._speaker.mix_in(sound)

    def hush(self) -> None:
        with self._changed:
            self._due.clear()
            self._speaker.hush()
            self.spoken.hush()

    def close(self) -> None:
        with self._changed:
            self.hush()
            self._closed = True
            self._changed.notify()

    def _play_what_is_ready(self) -> None:
        while self._due:
            what, language = self._due[0]
            text = ""
            if isinstance(what, str):
                if not self.knows(what, language):
                    return
                self._cache.move_to_end((language.code, what))
                text, what = what, self._cache[language.code, what]
            del self._due[0]
            self.spoken.add(text, len(what) / RATE)
            self._speaker.play(what)

    def _next_batch(self) -> tuple[list[str], Language] | None:
        """Waits for phrases to render, all in one language. None when closed."""
        with self._changed:
            while not self._closed:
                due = [(what, language) for what, language in self._due if isinstance(what, str)]
                wanted = self._wanted if self.audible else []
                if phrases := [phrase for phrase in due if not self.knows(*phrase)] or wanted:
                    language = phrases[0][1]
                    return list(dict.fromkeys(text for text, its in phrases if its is language))[:BATCH], language
                self._changed.wait()
        return None

    def _work(self) -> None:
        while batch := self._next_batch():
            try:
                voices, style = self._voices, self._voices.style
                sounds = voices.render(*batch)
                with self._changed:
                    if voices is self._voices and style == voices.style:
                        self._store(*batch, sounds)
            except Exception as error:  # whatever it is, the game goes on with its sounds and pictures
                self._give_up(error)

    def _store(self, texts: Sequence[str], language: Language, sounds: Sequence[Sound]) -> None:
        with self._changed:
            for text, sound in zip(texts, sounds, strict=True):
                self._cache[language.code, text] = sound
            self._wanted = [phrase for phrase in self._wanted if not self.knows(*phrase)]
            self._play_what_is_ready()
            while len(self._cache) > MOST_CACHED:
                self._cache.popitem(last=False)

    def _give_up(self, error: Exception) -> None:
        """Drops all that is waiting, so that the game does not wait for it. The user is told once."""
        with self._changed:
            self._wanted.clear()
            self._due.clear()
            if not self._has_failed:
                self._has_failed = True
                _log.error("Speech failed", exc_info=error)
                unforeseen = Message("The referee's voice failed, but the game goes on: see {log}.", log=paths.log())
                self._notify(error.message if isinstance(error, KakerlakError) else unforeseen)
