"""A simulated table: three players, made of real recordings, in a room that is never quite silent."""

import functools
import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

import numpy as np

from benchmarks.microphones import Defect, Microphone
from benchmarks.recordings import VOICE_DBFS, Recording, Recordings, echoed, four_unlike
from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level, resampled
from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.heard import Kind, Other
from kakerlak.language.vocabulary import Vocabulary
from training.hearing.manners import Manner, Throat, false_starts, in_manner, pitch_hz, revoiced

NAMES = ("ida", "bo", "liv")
NOISES = (Call.SLURP, Call.MMM)
# The seats are this much nearer to the microphone or further from it, and a player's calls vary this much.
SEATS_DB = (3, 0, -5)
EFFORT_DB = 3
# Where one voice stands in for three, it is played at these paces, and each call varies by this share.
PACES = (0.92, 1.06, 1.22)
PACE_SPREAD = 0.04
# A player starts her call between these times after she sees the card.
REACTION_SECONDS = (0.4, 1.4)
# She corrects herself between these times after a slip.
CORRECTION_SECONDS = (0.2, 0.6)
# She makes her call between these times after an "øh".
HESITATION_SECONDS = (0.04, 0.42)
# A false start is cut from the word itself, from another take of it, or from any word, in these proportions.
FALSE_STARTS = (2, 2, 1)
# A child says a word in these manners so often, and whispers this much more softly than she speaks.
MANNERS = {Manner.PLAIN: 14, Manner.DRAWLED: 2, Manner.SUNG: 2, Manner.WHISPERED: 1.4, Manner.SHOUTED: 0.6}
WHISPER_DB = -6
# Talk or a noise at the table starts within this time, and lasts no longer than this.
COMPANY_SECONDS = (1.5, 2.0)
# The background repeats after this long.
BACKGROUND_SECONDS = 60


class Mistake(StrEnum):
    """A kind of fault that a player makes."""

    WRONG_WORD = "wrong word"
    WRONG_NOISE = "wrong noise"
    FILLER = "filler"
    STAMMER = "stammer"
    SILENCE = "silence"
    CORRECTED = "corrected"
    FILLER_FIRST = "filler first"
    COUGH = "cough"


class Voices(StrEnum):
    """Who the players are. Except as strangers, each keeps to one person's slurps and hums."""

    STRANGERS = "strangers"  # one Dane's words, at three paces
    REGULARS = "regulars"  # three people's English digits, at telephone quality
    FAMILY = "family"  # any three of the people who say Azerbaijani or Gujarati digits


class Company(StrEnum):
    """What else is heard during a turn."""

    ALONE = "alone"
    TALK = "with talk"
    NOISE = "with a noise"
    HECKLER = "with a heckler"


@dataclass(frozen=True)
class Setting:
    """A kind of family and its room. Levels are in dB from a usual call."""

    voices: Voices = Voices.STRANGERS
    children: int = 0  # So many of the players are made into children.
    odd_word: bool = False  # The first player has a word of her own for the first call, which no grammar has.
    television_db: float | None = None
    noise_db: float = -22
    echo_db: float = -3
    company_db: tuple[float, float] = (-8, -8)
    gain_db: float = 0
    defect: Defect = Defect.NONE
    company: Mapping[Company, float] = field(
        default_factory=lambda: {Company.ALONE: 0.75, Company.TALK: 0.1, Company.NOISE: 0.1, Company.HECKLER: 0.05}
    )


@dataclass(frozen=True)
class Made:
    """One sound that was made at the table. Times are seconds."""

    kind: Kind
    start: float
    end: float
    dbfs: float
    recording: Recording
    player: str | None = None
    manner: Manner = Manner.PLAIN
    word: Call | None = None  # the call that a word or a stammer stands for


@dataclass(frozen=True)
class Voice:
    """How one player sounds."""

    takes: Mapping[Kind, Iterator[Recording]]
    pace: float
    dbfs: float
    child: Throat | None


@functools.cache
def _cut(recording: Recording) -> Sound:
    return recording.cut(spare_seconds=0.03)


class Table:
    """Schedules the players' sounds, and gives the microphone's stream block by block."""

    def __init__(self, recordings: Recordings, setting: Setting, seed: int) -> None:
        self.setting, self.rng = setting, random.Random(seed)
        self.made: list[Made] = []
        self._recordings = recordings
        self._response = self.rng.choice(recordings.of("room")).whole
        self._microphone = Microphone(setting.defect, np.random.default_rng(seed))
        self._background = self._make_background(np.random.default_rng(seed))
        self._coming, self._played = np.zeros(0, np.float32), 0
        self._generator = np.random.default_rng(seed)
        is_one_voice = setting.voices == Voices.STRANGERS
        self.vocabulary, takes = self._strangers() if is_one_voice else self._three_people()
        paces = self.rng.sample(PACES, len(NAMES)) if is_one_voice else [1] * len(NAMES)
        children = self.rng.sample(NAMES, setting.children)
        fillers = self._in_turn(recordings.of("filler"))
        self.voices = {
            name: Voice(
                {**own, NoCall.FILLER: fillers},
                pace,
                VOICE_DBFS + seat,
                Throat.of(f"{name}{seed}") if name in children else None,
            )
            for name, own, pace, seat in zip(NAMES, takes, paces, self.rng.sample(SEATS_DB, 3), strict=True)
        }

    @property
    def now(self) -> float:
        return self._played / RATE

    def block(self) -> Sound:
        start = self._played % len(self._background)
        sound = self._background[start : start + BLOCK].copy()
        due, self._coming = self._coming[:BLOCK], self._coming[BLOCK:]
        sound[: len(due)] += due
        self._played += BLOCK
        return self._microphone.hear(sound * 10 ** (self.setting.gain_db / 20))

    def say(self, name: str, kind: Kind, at: float, stammered: bool = False) -> Made:
        """The player makes a call or a filler at this time."""
        voice, rng, manner = self.voices[name], self.rng, Manner.PLAIN
        word = Call(kind) if kind in VEGETABLES else None
        recording, sound = self._next_take(voice, kind)
        if stammered:
            other = rng.choices((None, kind, rng.choice(VEGETABLES)), FALSE_STARTS)[0]
            begun = self._next_take(voice, other)[1] if other else sound
            starts = false_starts(at_level(begun, VOICE_DBFS), self._generator)
            sound, kind = np.concatenate([starts, at_level(sound, VOICE_DBFS)]), NoCall.STAMMER
        elif voice.child and kind in VEGETABLES:
            manner = rng.choices(list(MANNERS), list(MANNERS.values()))[0]
            sound = sound if manner == Manner.PLAIN else in_manner(sound, manner, self._generator)
        dbfs = voice.dbfs + rng.uniform(-EFFORT_DB, EFFORT_DB) + WHISPER_DB * (manner == Manner.WHISPERED)
        return self._add(sound, Made(kind, at, at + len(sound) / RATE, dbfs, recording, name, manner, word))

    def play(self, name: str, right: Sequence[Call], mistake: Mistake | None) -> Made | None:
        """The player answers a card that is shown now. Gives her last sound."""
        rng, at = self.rng, self.now + self.rng.uniform(*REACTION_SECONDS)
        call, wrong_word = rng.choice(right), rng.choice([word for word in VEGETABLES if word not in right])
        match mistake:
            case Mistake.SILENCE:
                return None
            case Mistake.COUGH:
                coughs = [each for each in self._recordings.of("noise") if "cough" in each.path.name]
                return self.disturb(rng.choice(coughs), at, self.voices[name].dbfs - VOICE_DBFS)
            case Mistake.STAMMER:
                return self.say(name, call if call in VEGETABLES else wrong_word, at, stammered=True)
            case Mistake.CORRECTED:
                at = self.say(name, wrong_word, at).end + rng.uniform(*CORRECTION_SECONDS)
            case Mistake.FILLER_FIRST:
                at = self.say(name, NoCall.FILLER, at).end + rng.uniform(*HESITATION_SECONDS)
            case Mistake.FILLER:
                return self.say(name, NoCall.FILLER, at)
            case Mistake.WRONG_WORD:
                call = wrong_word
            case Mistake.WRONG_NOISE:
                call = rng.choice([noise for noise in NOISES if noise not in right])
        return self.say(name, call, at)

    def keep_company(self, name: str, right: Sequence[Call], until: float) -> Company:
        """Perhaps someone talks, makes a noise, or calls a wrong word before the player's call has ended."""
        rng = self.rng
        company = rng.choices(list(self.setting.company), list(self.setting.company.values()))[0]
        if company == Company.HECKLER:
            heckler, word = rng.choice([other for other in NAMES if other != name]), rng.choice(VEGETABLES)
            while word in right:
                word = rng.choice(VEGETABLES)
            self.say(
                heckler, word, rng.uniform(self.now + REACTION_SECONDS[0], min(until, self.now + COMPANY_SECONDS[1]))
            )
        elif company != Company.ALONE:
            kind = Other.TALK if company == Company.TALK else Other.NOISE
            at = self.now + rng.uniform(0, COMPANY_SECONDS[0])
            self.disturb(rng.choice(self._recordings.of(kind)), at, rng.uniform(*self.setting.company_db))
        elif running := [each for each in self.made if each.kind in list(Other) and each.end > self.now + 0.2]:
            return Company.TALK if running[-1].kind == Other.TALK else Company.NOISE
        return company

    def disturb(self, recording: Recording, at: float, relative_db: float) -> Made:
        """A sound that is no call, such as a word that is not in the game."""
        sound = _cut(recording)[: int(COMPANY_SECONDS[1] * RATE)]
        kind = Other.NOISE if recording.kind == Other.NOISE else Other.TALK
        return self._add(sound, Made(kind, at, at + len(sound) / RATE, VOICE_DBFS + relative_db, recording))

    def ring(self, chime: Sound, relative_db: float) -> Made:
        """One of the game's own sounds comes back through the microphone."""
        recording, ends = Recording(Path(), Other.NOISE, "chime", ""), self.now + len(chime) / RATE
        return self._add(chime, Made(Other.NOISE, self.now, ends, VOICE_DBFS + relative_db, recording))

    def _next_take(self, voice: Voice, kind: Kind) -> tuple[Recording, Sound]:
        recording, pace = next(voice.takes[kind]), voice.pace * self.rng.uniform(1 - PACE_SPREAD, 1 + PACE_SPREAD)
        sound = resampled(_cut(recording), RATE * pace)
        if voice.child and kind != Call.SLURP:
            sound = revoiced(sound, voice.child, self._generator)
        elif kind == NoCall.FILLER and (pitch := pitch_hz(_cut(next(voice.takes[Call.SVAMP])))):
            sound = revoiced(sound, Throat(pitch * voice.pace, 1), self._generator)
        return recording, sound

    def _add(self, sound: Sound, made: Made) -> Made:
        in_room = echoed(at_level(sound, made.dbfs), self._response, self.setting.echo_db)
        delayed = np.pad(in_room, (max(0, int((made.start - self.now) * RATE)), 0))
        self._coming = np.pad(self._coming, (0, max(0, len(delayed) - len(self._coming))))
        self._coming[: len(delayed)] += delayed
        self.made.append(made)
        return made

    def _in_turn(self, recordings: Sequence[Recording]) -> Iterator[Recording]:
        return itertools.cycle(self.rng.sample(recordings, len(recordings)))

    def _make_background(self, rng: np.random.Generator) -> Sound:
        """Pink noise, and perhaps a television that never stops talking."""
        samples = BACKGROUND_SECONDS * RATE
        spectrum = np.fft.rfft(rng.standard_normal(samples)) / np.sqrt(np.fft.rfftfreq(samples, 1 / RATE).clip(100))
        background = at_level(np.fft.irfft(spectrum), VOICE_DBFS + self.setting.noise_db)
        if self.setting.television_db is not None:
            programme = itertools.islice(self._in_turn(self._recordings.of("talk")), 40)
            talk = np.resize(np.concatenate([_cut(each) for each in programme]), samples - RATE // 2)
            television = np.resize(echoed(talk, self._response, self.setting.echo_db), samples)
            background += at_level(television, VOICE_DBFS + self.setting.television_db)
        return background

    def _strangers(self) -> tuple[Vocabulary, list[dict[Kind, Iterator[Recording]]]]:
        """One Dane's words as house words, and everybody's slurps and hums."""
        vocabulary, words = self._recordings.house_words(self.rng)
        takes: dict[Kind, Iterator[Recording]] = {call: itertools.repeat(word) for call, word in words.items()}
        takes |= {noise: self._in_turn(self._recordings.of(noise)) for noise in NOISES}
        return vocabulary, [takes] * len(NAMES)

    def _three_people(self) -> tuple[Vocabulary, list[dict[Kind, Iterator[Recording]]]]:
        """Three people who each say the same four words many times. Words of other languages are spelt in German."""
        is_english = self.setting.voices == Voices.REGULARS
        said = self._recordings.of("repeat" if is_english else "take")
        spoken = self.rng.choice(said).language
        said = [each for each in said if each.language == spoken]
        vocabulary = four_unlike(sorted({each.text for each in said}), "en" if is_english else "de", self.rng)
        takes: list[dict[Kind, Iterator[Recording]]] = []
        for own in self._by_speaker(said):
            texts = list(vocabulary.house_words)
            if self.setting.odd_word and not takes and (spare := sorted({each.text for each in own} - set(texts))):
                texts[0] = self.rng.choice(spare)
            words = zip(VEGETABLES, texts, strict=True)
            takes.append({call: self._in_turn([each for each in own if each.text == word]) for call, word in words})
        for noise in NOISES:
            for player, own in zip(takes, self._by_speaker(self._recordings.of(noise)), strict=True):
                player[noise] = self._in_turn(own)
        return vocabulary, takes

    def _by_speaker(self, recordings: Sequence[Recording]) -> list[list[Recording]]:
        """The recordings of three speakers. One who has more of them is drawn more often."""
        speakers: set[str] = set()
        while len(speakers) < len(NAMES):
            speakers.add(self.rng.choice(recordings).speaker)
        return [[each for each in recordings if each.speaker == speaker] for speaker in sorted(speakers)]
