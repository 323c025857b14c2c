"""What the weighing is fitted on: games of real voices that no network has heard, with the evidence of every sound.

No referee takes part. The next card turns when the table is quiet, so a game does not depend on the weights.
"""

import random
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks import folds
from benchmarks.microphones import Defect
from benchmarks.recordings import Recordings
from benchmarks.table import NAMES, Company, Made, Mistake, Setting, Table, Voices
from kakerlak.audio import chimes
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

TURNS = 32
# What a player does wrong, and how often. Faults are commoner than in a real game, so that there are enough of them.
MISTAKES = {
    None: 68, Mistake.WRONG_WORD: 7, Mistake.WRONG_NOISE: 3, Mistake.FILLER: 2.5, Mistake.STAMMER: 4.5,
    Mistake.SILENCE: 1, Mistake.CORRECTED: 2.5, Mistake.FILLER_FIRST: 5, Mistake.COUGH: 1.5,
}  # fmt: skip
# In these shares of the turns, a noise or a word that is not in the game comes first, as loud as a call.
LOUD_NOISE_SHARE = 0.12
OTHER_WORD_SHARE = 0.12
# In this share of the games a player has her own way to say a word, so that the fit learns to trust her takes.
ODD_WORD_SHARE = 0.3
# The first two of these sound while the referee listens, and so come more often.
CHIMES = (
    *(chimes.CARD, chimes.UNSURE) * 3,
    *(chimes.YOUR_TURN, chimes.RIGHT, chimes.FAULT, chimes.GO, chimes.LAST_CARD, chimes.WIN, chimes.take_pile(5)),
)
# The table is quiet for this long before the next card.
QUIET_SECONDS = 0.7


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
        gain_db=rng.uniform(-10, 4),
        defect=rng.choice([*Defect, Defect.AUTOMATIC_GAIN]) if rng.random() < 0.25 else Defect.NONE,
    )


def heard_game(recordings: Recordings, model: Path, embedder: Embedder, seed: int, with_chimes: bool) -> HeardGame:
    half, rng = seed % len(folds.HALVES), random.Random(seed)
    own = folds.half(recordings, half)
    table = Table(own, _setting(half, rng), seed)
    examiner = Examiner(Recogniser(own_model(model, table.vocabulary), grammar.phrases(table.vocabulary)), embedder)
    proposer, found = (
        Proposer(SpotterWeights.load(model), Background()),
        HeardGame(half, table.setting, table.vocabulary, [], table.made, [], []),
    )
    said = {*table.vocabulary.house_words, next(table.voices[NAMES[0]].takes[Call.SVAMP]).text}
    other_words = [each for each in own.of("word", "take") if each.text not in said]
    other_words = rng.choice(
        [[each for each in other_words if each.kind == kind] or other_words for kind in ("word", "take")]
    )

    def listen(until: float) -> None:
        while table.now < until:
            for proposal in proposer.push(table.block()):
                evidence = examiner.examine(proposal)
                without_sound = replace(proposal, sound=np.zeros(0, np.float32), take=evidence.take)
                found.evidence.append((proposer.position, replace(evidence, proposal=without_sound)))
            found.sounding_since.append(proposer.sounding_since)

    game = Game.deal(tuple(map(Player, NAMES)), Variant(), seed, TURNS)
    listen(2)
    for _ in range(TURNS):
        if with_chimes:
            listen(table.ring(rng.choice(CHIMES), rng.uniform(-14, 12)).end + QUIET_SECONDS)
        for share, pool in ((LOUD_NOISE_SHARE, own.of("noise")), (OTHER_WORD_SHARE, other_words)):
            if rng.random() < share:
                listen(table.disturb(rng.choice(pool), table.now, rng.uniform(-5, 2)).end + QUIET_SECONDS)
        name, right, shown_at, first = game.player.name, game.expected.calls, table.now, len(found.evidence)
        mistake = rng.choices(list(MISTAKES), list(MISTAKES.values()))[0]
        last = table.play(name, right, mistake)
        is_call = last is not None and isinstance(last.kind, Call)
        ends = last.end if last and is_call else shown_at + (game.seconds or 0)
        found.turns.append(Turn(game, shown_at, mistake, table.keep_company(name, right, ends), last))
        listen(max(ends, *(each.end for each in table.made[-2:]), 0) + QUIET_SECONDS)
        if (
            last
            and is_call
            and (
                calls := [
                    each for _, each in found.evidence[first:] if each.proposal.span.end * BLOCK_SECONDS > last.start
                ]
            )
        ):
            proposer.background.add_call(max(each.take.level_dbfs for each in calls))
        game = game.then(Right(Call(last.kind) if last and last.kind in right else right[0]))
    return found
