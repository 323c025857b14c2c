"""What the weighing is fitted on: games of real voices that no network has heard, with the evidence of every sound.

No referee takes part. The next card turns when the table is quiet, so a game does not depend on the weights.
"""

import math
import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks import folds
from benchmarks.microphones import Defect
from benchmarks.recordings import Recording, Recordings
from benchmarks.table import NAMES, Company, Made, Mistake, Setting, Table, Voices
from kakerlak.game.cards import Call
from kakerlak.game.game import Game, Right
from kakerlak.game.players import Player
from kakerlak.game.rules import Variant
from kakerlak.hearing.background import BLOCK_SECONDS, Background
from kakerlak.hearing.embedder import Embedder
from kakerlak.hearing.evidence import Evidence, Examiner
from kakerlak.hearing.model import grammar
from kakerlak.hearing.model.recogniser import Recogniser, own_model
from kakerlak.hearing.proposals import Proposer
from kakerlak.hearing.spotter import SpotterWeights
from kakerlak.language.vocabulary import Vocabulary
from training.hearing.sounds import CHIMES

# What a player does wrong, and how often. Faults are commoner than in a real game, so that there are enough of them.
MISTAKES = {
    None: 68, Mistake.WRONG_WORD: 7, Mistake.WRONG_NOISE: 3, Mistake.FILLER: 2.5, Mistake.STAMMER: 4.5,
    Mistake.SILENCE: 1, Mistake.CORRECTED: 2.5, Mistake.FILLER_FIRST: 5, Mistake.COUGH: 1.5,
}  # fmt: skip
COMPANY = {Company.ALONE: 0.7, Company.TALK: 0.11, Company.NOISE: 0.11, Company.HECKLER: 0.08}
# In these shares of the turns, a noise or a word that is not in the game comes first, as loud as a call.
LOUD_NOISE_SHARE = 0.12
OTHER_WORD_SHARE = 0.12
# In this share of the games a player has her own way to say a word, so that the fit learns to trust her takes.
ODD_WORD_SHARE = 0.3
# This share of the right words is said twice, with so long a gap, which is no stammer.
SAID_TWICE_SHARE = 0.05
SAID_TWICE_SECONDS = (0.03, 0.4)
# The table is quiet for this long before the next card.
QUIET_SECONDS = 0.7


@dataclass(frozen=True)
class Part:
    """Games that are played and cached together, in three or four minutes."""

    games: int = 24
    turns: int = 32
    with_chimes: bool = False  # One of the game's own chimes comes before each card.
    is_danish: bool = False  # The games are short, and have the Dane's words, so that many words are met unlearnt.


PARTS = (*[Part()] * 7, Part(6, with_chimes=True), *[Part(45, 6, is_danish=True)] * 2)


@dataclass(frozen=True)
class Turn:
    """One card, and what the table did about it."""

    game: Game
    shown_at: float
    mistake: Mistake | None
    company: Company
    last: Made | None  # the player's last sound


@dataclass(frozen=True)
class HeardGame:
    """A game's truth, and what the first two stages of hearing made of it."""

    half: int
    setting: Setting
    vocabulary: Vocabulary
    turns: list[Turn]
    made: list[Made]
    evidence: list[tuple[int, Evidence]]  # each with the number of blocks after which it was proposed
    sounding_since: list[int | None]  # after each block


def _setting(half: int, rng: random.Random) -> Setting:
    others = next(voices for voices, its_half in folds.HALF_OF_VOICES.items() if its_half == half)
    voices = Voices.FAMILY if rng.random() < 0.72 else others
    return Setting(
        voices,
        children=2 if rng.random() < (0.5 if voices == Voices.FAMILY else 0.2) else 0,
        odd_word=rng.random() < ODD_WORD_SHARE,
        television_db=rng.uniform(-22, -16) if rng.random() < (0.1 if voices == Voices.FAMILY else 0.3) else None,
        noise_db=rng.triangular(-36, -14, -21),
        echo_db=rng.triangular(-14, 0, -2),
        company_db=(-11, -5),
        company=COMPANY,
        gain_db=rng.uniform(-10, 4),
        defect=rng.choice([*Defect, Defect.AUTOMATIC_GAIN]) if rng.random() < 0.25 else Defect.NONE,
    )


def _other_words(recordings: Recordings, table: Table, rng: random.Random) -> list[Recording]:
    """Words that are not in the game: the Dane's, or anybody's digits, or those of the players themselves."""
    firsts = [next(voice.takes[Call.SVAMP]) for voice in table.voices.values()]
    said, players = {*table.vocabulary.house_words, firsts[0].text}, {each.speaker for each in firsts}
    words = [each for each in recordings.of("word", "take") if each.text not in said]
    kinds = ([each for each in words if each.kind == kind] for kind in ("word", "take"))
    return rng.choice([*kinds, [each for each in words if each.speaker in players]]) or words


def heard_game(recordings: Recordings, model: Path, embedder: Embedder, seed: int, part: Part) -> HeardGame:
    half = folds.HALF_OF_VOICES[Voices.STRANGERS] if part.is_danish else seed % len(folds.HALVES)
    rng = random.Random(seed)
    own = folds.half(recordings, half)
    setting = _setting(half, rng)
    table = Table(own, replace(setting, voices=Voices.STRANGERS, odd_word=False) if part.is_danish else setting, seed)
    recogniser = Recogniser(own_model(model, table.vocabulary), grammar.phrases(table.vocabulary))
    examiner = Examiner(table.vocabulary, recogniser, embedder)
    proposer = Proposer(SpotterWeights.load(model), Background())
    found = HeardGame(half, table.setting, table.vocabulary, [], table.made, [], [])
    other_words = _other_words(own, table, rng)

    def listen(until: float) -> None:
        while table.now < until:
            for proposal in proposer.push(table.block()):
                evidence = examiner.examine(proposal)
                without_sound = replace(proposal, sound=np.zeros(0, np.float32), take=evidence.take)
                found.evidence.append((proposer.position, replace(evidence, proposal=without_sound)))
            found.sounding_since.append(proposer.sounding_since)

    game = Game.deal(tuple(map(Player, NAMES)), Variant(), seed, Part.turns)
    listen(2)
    for _ in range(part.turns):
        if part.with_chimes:
            listen(table.ring(rng.choice(CHIMES), rng.uniform(-14, 12)).end + QUIET_SECONDS)
        for share, pool in ((LOUD_NOISE_SHARE, own.of("noise")), (OTHER_WORD_SHARE, other_words)):
            if rng.random() < share:
                listen(table.disturb(rng.choice(pool), table.now, rng.uniform(-5, 2)).end + QUIET_SECONDS)
        name, right, shown_at, first = game.player.name, game.expected.calls, table.now, len(found.evidence)
        mistake = rng.choices(list(MISTAKES), list(MISTAKES.values()))[0]
        last = table.play(name, right, mistake)
        is_call = last is not None and isinstance(last.kind, Call)
        ends = last.end if last and is_call else shown_at + (game.seconds or 0)
        if last and last.word and not mistake and rng.random() < SAID_TWICE_SHARE:
            table.say(name, last.kind, last.end + rng.uniform(*SAID_TWICE_SECONDS))
        found.turns.append(Turn(game, shown_at, mistake, table.keep_company(name, right, ends), last))
        listen(max(ends, *(each.end for each in table.made[-3:]), 0) + QUIET_SECONDS)
        begins = last.start / BLOCK_SECONDS if last and is_call else math.inf
        if levels := [each.take.level_dbfs for _, each in found.evidence[first:] if each.proposal.span.end > begins]:
            proposer.background.add_call(max(levels))
        game = game.then(Right(Call(last.kind) if last and last.kind in right else right[0]))
    return found


def part_of_games(recordings: Recordings, model: Path, number: int, scale: float) -> list[HeardGame]:
    embedder, part, first = Embedder(model), PARTS[number], sum(each.games for each in PARTS[:number])
    seeds = range(first, first + max(len(folds.HALVES), round(part.games * scale)))
    return [heard_game(recordings, model, embedder, seed, part) for seed in seeds]
