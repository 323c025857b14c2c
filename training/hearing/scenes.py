"""Short stretches of a game, as the spotter hears them, with the truth about each sound."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import signal

from kakerlak.audio.sound import BLOCK, RATE
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.hearing import highpass, mel
from simulation.clips import Clip
from simulation.families import CHIMES, FAMILIES, table_of, varied_setting
from simulation.manners import Throat
from simulation.recordings import Recordings
from simulation.table import NAMES, Cast, Seat, Table, after, deal
from simulation.turns import ANY_MANNERS, Made

BLOCKS = 600
SECONDS = BLOCKS * BLOCK / RATE
# A scene's features are stored in a byte, with this many steps for a nat.
STEPS_A_NAT = 8
# A word lasts between these times.
WORD_SECONDS = (0.18, 1.3)
# The datasets of each sort of sound, and their weights. All are guessed.
MIX = {
    "word": {
        "words": 32, "aligned-children": 14, "aligned-adults": 14, "aligned-germanic": 6, "stamps": 15,
        "danish-stamps": 7, "espeak": 5, "piper-game": 3, "porre": 6,
    },
    "slurp": {"slurp-made": 7, "slurp-varied": 2, "slurp-real": 0.3},
    "mmm": {"mmm-made": 3, "mmm-drawn": 3, "mmm-real": 4},
    "filler": {"filler-made": 2.5, "filler-drawn": 2.5, "filler-real": 5},
    "noise": {"noise-real": 6, "clatter": 2.5, "outbursts": 2.5, "outbursts-real": 1, "din": 0.7},
    "outburst": {"outbursts": 3, "outbursts-real": 3, "noise-real": 1},
    "din": {"din": 1, "noise-real": 1},
    "talk": {"talk": 8, "espeak-talk": 1},
    "room": {"room-real": 1},
}  # fmt: skip
# This many clips are drawn for each sort.
POOL = 20_000
# These shares of the players are made into a child, and into another adult.
CHILD_SHARE, OTHER_ADULT_SHARE = 0.42, 0.15
# This share of the turns is a fault, so that there are enough of them.
FAULTS = 0.46
_HIGH_PASS = signal.butter(2, highpass.CUTOFF_HZ, "highpass", fs=RATE)


@dataclass(frozen=True)
class Scene:
    """The log-mel features of a scene, with two rows for each block, its sounds, and the block of each new turn."""

    features: np.ndarray
    made: list[Made]
    turns: list[int]

    @property
    def log_mel(self) -> np.ndarray:
        return self.features.astype(np.float32) / STEPS_A_NAT


def _scene(table: Table, rng: random.Random) -> Scene:
    """A few scenes start with a sound, or have long silences."""
    game, turns, is_slow = deal(rng.getrandbits(32)), [], rng.random() < 0.04
    parts, until = [], rng.uniform(0, 6 if is_slow else 1)
    while table.room.now < SECONDS:
        parts.append(table.room.read(max(1, round((until - table.room.now) * RATE / BLOCK)) * BLOCK))
        if table.room.now < SECONDS - 1.5:
            turns.append(round(table.room.now * RATE / BLOCK))
            turn = table.play(game)
            game = after(replace(turn, mistake=None) if turn.last and turn.last.call in game.accepted else turn)
        quiet_from = max([table.room.now, *(each.end for each in table.made)])
        until = quiet_from + (rng.uniform(3, 8) if is_slow else rng.uniform(0.15, 0.8))
    skipped = round(table.made[0].start * RATE / BLOCK) if rng.random() < 0.06 and table.made[0].start < 2 else 0
    sound = np.concatenate([*parts, table.room.read(skipped * BLOCK + BLOCK)])[skipped * BLOCK :][: BLOCKS * BLOCK]
    log_mel = mel.log_mel(np.pad(signal.lfilter(*_HIGH_PASS, sound).astype("f"), (mel.WINDOW - mel.HOP, 0)))
    made = [each.earlier_by(skipped * BLOCK / RATE) for each in table.made]
    features = (log_mel * STEPS_A_NAT).round().clip(0, 255).astype(np.uint8)
    return Scene(features, made, [each - skipped for each in turns])


def training_scenes(datasets: Mapping[str, list[Clip]], seed: int, count: int) -> Iterator[Scene]:
    """Each scene has other players, with other words, in another room."""
    rng, pools, by_speaker = random.Random(seed), dict[str, list[Clip]](), defaultdict(list)
    for sort, weights in MIX.items():
        pools[sort], (shortest, longest) = [], WORD_SECONDS if sort == "word" else (0, np.inf)
        for name, weight in weights.items():
            clips = [each for each in datasets[name] if shortest < len(each.sound) / RATE < longest]
            pools[sort] += rng.choices(clips, k=round(POOL * weight / sum(weights.values())))
    pools["noise"] += CHIMES * (POOL // 100)
    pools["remark"], children = pools["word"], {each.speaker for each in datasets["aligned-children"]}
    unnamed = [each for each in pools["word"] if not each.speaker]
    for each in dict.fromkeys(pools["word"]):
        by_speaker[each.speaker].append(each)

    def seat() -> Seat:
        speaker = rng.choice(pools["word"]).speaker
        own, draw = by_speaker[speaker], 1 if speaker in children else rng.random()
        words = rng.choices(own if speaker else unnamed, k=len(VEGETABLES))
        takes = {
            call: [each for each in own if each.label == word.label] if speaker else [word]
            for call, word in zip(VEGETABLES, words, strict=True)
        }
        takes |= {noise: pools[noise] for noise in (Call.SLURP, Call.MMM)}
        height = rng.random()
        adult = Throat(95 * 2.4**height, 0.82 + 0.25 * height) if draw < CHILD_SHARE + OTHER_ADULT_SHARE else None
        return Seat(takes, 1, Throat.of_child(speaker or str(draw)) if draw < CHILD_SHARE else adult, ANY_MANNERS)

    for _ in range(count):
        number = rng.getrandbits(32)
        setting = varied_setting(np.random.default_rng(number), FAULTS)
        yield _scene(Table(Cast(None, [seat() for _ in NAMES], pools), setting, number, SECONDS), rng)


def validation_scenes(measuring: Path, count: int) -> Iterator[Scene]:
    """These have the voices that are measured on, and are never trained on."""
    recordings, rng = Recordings(measuring), random.Random(0)
    for seed in range(count):
        yield _scene(table_of(FAMILIES["varied" if seed % 5 else "varied Danish"], recordings, [], seed, SECONDS), rng)
