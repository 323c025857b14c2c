"""Three players at a table, who answer each card with recorded sounds."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from kakerlak.audio.sound import BLOCK, RATE, Sound, at_level
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.hearing.shapes import Shape
from kakerlak.language.vocabulary import Vocabulary
from simulation.clips import Clip, excerpt, faster, runs
from simulation.manners import Manner, Throat, false_start, in_manner, pitch_hz, revoiced
from simulation.rooms import Room
from simulation.turns import Company, Made, Mistake, Setting, Turn

Choice = TypeVar("Choice")

NAMES = ("ida", "bo", "liv")
# The seats are this much nearer to the microphone or further from it.
SEATS_DB = (3, 0, -5)
# Where the card's own name is wrong, so many wrong words are that name. Guessed.
TEMPTED = 0.7
# A pause of this many blocks parts two stretches of talk or noise.
PAUSE_BLOCKS = 13


@dataclass(frozen=True)
class Seat:
    """How one player sounds."""

    takes: Mapping[Call, Sequence[Clip]]
    pace: float = 1
    throat: Throat | None = None
    manners: Mapping[Manner, float] = field(default_factory=dict)
    odd: Call | None = None  # the call that she has a word of her own for


@dataclass(frozen=True)
class Cast:
    """All that a table is made of. `sounds` has rooms, fillers, talk, noises, outbursts, dins and remarks."""

    vocabulary: Vocabulary | None
    seats: Sequence[Seat]
    sounds: Mapping[str, Sequence[Clip]]


def deal(seed: int) -> Game:
    return Game.deal(tuple(map(Player, NAMES)), Variant(), seed, 40)


def after(turn: Turn) -> Game:
    """The game as the true verdict leaves it."""
    game = turn.game
    return game.then(game.fault(Reason.WRONG) if turn.mistake else Right(turn.last.call))


class Table:
    """Makes the players' sounds in a room, and keeps the truth about each. Every range here is guessed."""

    def __init__(self, cast: Cast, setting: Setting, seed: int, seconds: float = 30) -> None:
        self.cast, self.setting, self.made = cast, setting, list[Made]()
        self._rng, self._generator = random.Random(seed), np.random.default_rng(seed)
        self.room = Room(setting.acoustics, cast.sounds["room"], seconds, self._generator)
        self._seats = dict(zip(NAMES, cast.seats, strict=True))
        self._seats_db = dict(zip(NAMES, self._rng.sample(SEATS_DB, len(NAMES)), strict=True))
        self._queues, self._manner = dict[int, Iterator[Clip]](), Manner.PLAIN  # The manner is the last call's.
        if setting.television_db is not None:
            programme = [at_level(self._next(cast.sounds["talk"]).sound, 0) for _ in range(int(seconds / 2))]
            self.room.add_to_background(np.concatenate(programme), setting.television_db)

    def play(self, game: Game, may_err: bool = True) -> Turn:
        """The player answers a card that is shown now."""
        rng, now, name = self._rng, self.room.now, game.player.name
        mistake = self._draw(self.setting.mistakes) if may_err and rng.random() < self.setting.faults else None
        company, call = self._draw(self.setting.company), rng.choice(game.expected.calls)
        at, wrong = now + rng.uniform(0.4, 1.4), [word for word in VEGETABLES if word not in game.accepted]
        if call not in VEGETABLES:
            company = Company.ALONE if company in (Company.WORDS_ROUND, Company.TWICE) else company
            mistake = Mistake.WRONG_NOISE if mistake == Mistake.STAMMER else mistake
        if company == Company.REMARK:
            at = self._remark(name, now + rng.uniform(0.1, 0.4)) + rng.uniform(0.05, 0.7)
        last = self._answer(game, call, wrong, mistake, at, amid_words=company == Company.WORDS_ROUND)
        manner, ends = self._manner if last and last.call else Manner.PLAIN, last.end if last else now + game.seconds
        if company == Company.HECKLER:
            heckler = rng.choice([other for other in NAMES if other != name])
            self.say(heckler, rng.choice(wrong), now + rng.uniform(0.3, min(2, ends - now)))
        elif company == Company.TWICE and last and last.call and not mistake:
            self.say(name, last.call, last.end + rng.uniform(0.03, 0.4))
        elif company in (Company.TALK, Company.NOISE):
            kind = Shape.TALK if company == Company.TALK else Shape.NOISE
            self._disturb(kind, kind, now + rng.uniform(0, 1.5), rng.uniform(*self.setting.company_db), 2)
        elif company == Company.DIN:
            self._disturb(Shape.NOISE, "din", max(now, at - rng.uniform(0, 0.7)), rng.uniform(-6, 12), 3)
        elif company == Company.BREATH:
            breath = self._next(self._seats[name].takes[Call.SLURP]).sound[: RATE // 2]
            self.room.add(breath, rng.choice([at - len(breath) / RATE, ends]), rng.uniform(-34, -24))
        return Turn(game, now, mistake, company, manner, last, ends)

    def say(self, name: str, call: Call, at: float, stammered: bool = False, amid_words: bool = False) -> Made:
        """The player makes a call at this time."""
        rng, seat, is_word, fumble = self._rng, self._seats[name], call in VEGETABLES, None
        clip, sound = self._take(seat, call)
        self._manner = manner = self._draw(seat.manners) if seat.manners and is_word and not stammered else Manner.PLAIN
        db = self._level_db(name) - 6 * (manner == Manner.WHISPERED)
        if stammered:  # A false start is cut from the word itself, from another take of it, or from another word.
            other, fumble = rng.choices((None, call, rng.choice(VEGETABLES)), (5, 4, 1))[0], (Shape.STAMMER, at)
            begun = self._take(seat, other)[1] if other else sound
            for _ in range(rng.choices((1, 2, 3), (16, 3, 1))[0]):
                start = false_start(begun, self._generator)
                start_db = db + 20 * np.log10(start.std() / begun.std()) + rng.uniform(-2, 2)
                at = self._add(start, Shape.STAMMER, at, start_db, player=name, fumble=fumble).end
                at += rng.uniform(0.06, 0.3)
        elif seat.manners and is_word:
            sound = in_manner(sound, manner, self._generator)
        if amid_words := amid_words and is_word and not stammered:
            before, behind = (self._in_voice_of(seat, "talk", rng.uniform(0.12, 0.7)) for _ in range(2))
            parts = [at_level(before, -3), at_level(sound, 0), at_level(behind, -4)]
            sound = np.concatenate(parts[: rng.choice((2, 2, 3))])
        if self.setting.suppression and not is_word:
            db -= rng.choice([0, rng.uniform(0, 60)])
        speaker = f"{clip.speaker}, {seat.throat}" if clip.speaker and is_word and manner != Manner.SHOUTED else ""
        return self._add(
            sound, Shape.WORD if is_word else Shape(call), at, db, player=name, call=call, speaker=speaker,
            phones=clip.label if is_word else "", recording=(clip.speaker, len(clip.sound)), fumble=fumble,
            amid_words=amid_words, is_odd=call == seat.odd,
        )  # fmt: skip

    def _answer(
        self, game: Game, call: Call, wrong: Sequence[Call], mistake: Mistake | None, at: float, amid_words: bool
    ) -> Made | None:
        rng, name, own_name = self._rng, game.player.name, game.position.card.vegetable
        slip = own_name if own_name in wrong and rng.random() < TEMPTED else rng.choice(wrong)
        match mistake:
            case Mistake.SILENCE:
                return None
            case Mistake.OUTBURST | Mistake.SENTENCE:
                shape, pool = (Shape.TALK, "talk") if mistake == Mistake.SENTENCE else (Shape.NOISE, "outburst")
                self._disturb(shape, pool, at, self._level_db(name), 2 if shape == Shape.TALK else 1, name)
                return None
            case Mistake.FILLER:
                return self._filler(name, at)
            case Mistake.FILLER_FIRST:
                self.say(name, call, self._filler(name, at).end + rng.uniform(0.02, 0.45))
                self.made[-1] = replace(self.made[-1], fumble=(Shape.FILLER, at))
                return self.made[-1]
            case Mistake.CORRECTED:
                at = self.say(name, slip, at).end + rng.uniform(0.2, 0.6)
            case Mistake.WRONG_WORD:
                call = slip
            case Mistake.WRONG_NOISE:
                call = rng.choice([noise for noise in (Call.SLURP, Call.MMM) if noise != call])
        return self.say(name, call, at, mistake == Mistake.STAMMER, amid_words)

    def _filler(self, name: str, at: float) -> Made:
        sound = self._in_voice_of(self._seats[name], "filler", 1.2)
        return self._add(sound, Shape.FILLER, at, self._level_db(name) - self._rng.uniform(0, 3), player=name)

    def _remark(self, name: str, at: float) -> float:
        """Anyone says a word that is not in the game, or makes a noise, or another player says "øh". Gives its end."""
        shape = self._rng.choices((Shape.WORD, Shape.NOISE, Shape.FILLER), (10, 9, 1))[0]
        if shape == Shape.FILLER:
            return self._filler(self._rng.choice([other for other in NAMES if other != name]), at).end
        if shape == Shape.NOISE:
            return self._disturb(shape, shape, at, self._rng.uniform(-8, 3), 1)
        sound = self._in_voice_of(self._seats[self._rng.choice(NAMES)], "remark", 1)
        return self._add(sound, Shape.WORD, at, self._rng.uniform(-6, 2)).end

    def _disturb(
        self, shape: Shape, pool: str, at: float, db: float, seconds: float, player: str | None = None
    ) -> float:
        clip = self._next(self.cast.sounds[pool])
        sound = excerpt(clip.sound, seconds * self._rng.uniform(0.6, 1.1), self._generator)
        if self.setting.acoustics.varied:
            sound = faster(sound, self._rng.uniform(0.85, 1.25))
            if shape == Shape.TALK and self._rng.random() < 0.25:
                sound = revoiced(sound, Throat.of_child(str(at)), self._generator)
        self.room.add(sound, at, db)
        power = np.square(np.pad(sound, (0, -len(sound) % BLOCK)).reshape(-1, BLOCK)).mean(axis=1)
        for run in runs(np.flatnonzero(power > power.max() / 200), PAUSE_BLOCKS):
            self.made.append(Made(shape, at + run[0] * BLOCK / RATE, at + (run[-1] + 1) * BLOCK / RATE, db, player))
        return self.made[-1].end

    def _take(self, seat: Seat, call: Call) -> tuple[Clip, Sound]:
        clip = self._next(seat.takes[call])
        spread = 0.15 if self.setting.acoustics.varied and call not in VEGETABLES else 0.04
        sound = faster(clip.sound, seat.pace * self._rng.uniform(1 - spread, 1 + spread))
        return clip, revoiced(sound, seat.throat, self._generator) if seat.throat and call != Call.SLURP else sound

    def _in_voice_of(self, seat: Seat, pool: str, seconds: float) -> Sound:
        """Somebody else's sound, which is mostly brought to the player's pitch."""
        sound = faster(self._next(self.cast.sounds[pool]).sound, self._rng.uniform(0.92, 1.08))
        sound, throat = excerpt(sound, seconds, self._generator), seat.throat
        is_matched = not throat and self._rng.random() < 0.75
        if is_matched and (pitch := pitch_hz(self._rng.choice(seat.takes[Call.SVAMP]).sound)):
            throat = Throat(pitch * seat.pace, self._rng.uniform(0.92, 1.08))
        return revoiced(sound, throat, self._generator) if throat else sound

    def _level_db(self, name: str) -> float:
        acoustics, db = self.setting.acoustics, self._seats_db[name] + self._rng.uniform(-3, 3)
        is_shy = acoustics.varied and self._rng.random() < 0.06
        return db - is_shy * self._rng.uniform(0, max(0, -acoustics.noise_db - 14))

    def _add(self, sound: Sound, shape: Shape, at: float, db: float, **truth: object) -> Made:
        self.room.add(sound, at, db)
        self.made.append(Made(shape, at, at + len(sound) / RATE, db, **truth))
        return self.made[-1]

    def _draw(self, weights: Mapping[Choice, float]) -> Choice:
        return self._rng.choices(list(weights), list(weights.values()))[0]

    def _next(self, clips: Sequence[Clip]) -> Clip:
        """Few clips come again before all have come once."""
        if id(clips) not in self._queues:
            self._queues[id(clips)] = itertools.cycle(self._rng.sample(clips, min(len(clips), 50)))
        return next(self._queues[id(clips)])
