"""The kinds of table that are made from the measuring recordings."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kakerlak.audio import chimes
from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.language.languages import language
from kakerlak.language.phones import plain, transcribe
from kakerlak.language.vocabulary import Vocabulary
from simulation.clips import NOISE_LABEL, Clip
from simulation.draws import drawn
from simulation.manners import Throat
from simulation.recordings import HALF_OF_KIND, HALVES, Recordings, four_unlike
from simulation.rooms import Acoustics
from simulation.synthesis.clatter import din
from simulation.synthesis.splicing import own_words
from simulation.table import NAMES, Cast, Seat, Table
from simulation.turns import ANY_COMPANY, CHILDS_MANNERS, FUMBLES, Company, Setting

# Where one voice stands in for three, it is played at these paces.
PACES = (0.92, 1.06, 1.22)
# In this share of the varied games a player has her own word for a call, so that a fit learns to trust her takes.
ODD_WORD_SHARE = 0.2
# The game's own sounds come back through the microphone.
CHIMES = [Clip(np.pad(getattr(chimes, name), (0, 800))) for name in ("CARD", "UNSURE", "RIGHT", "YOUR_TURN", "WIN")]


@dataclass(frozen=True)
class Family:
    """Who plays, and how. `words` is a kind of recording, or "synthetic" for the game's words in made-up voices."""

    words: str
    children: int = 0
    setting: Setting | None = None  # Without one, each game draws its own.

    def half(self, seed: int) -> int:
        return HALF_OF_KIND.get(self.words, seed % len(HALVES))


_HOME = {Company.DIN: 5, Company.WORDS_ROUND: 3, Company.TWICE: 1, Company.REMARK: 3}
_HECKLED = Setting(company={Company.ALONE: 1, Company.HECKLER: 1})
FAMILIES = {
    "families": Family("take", 0, Setting()),
    "children": Family("take", 2, Setting()),
    "strangers": Family("word", 0, Setting()),
    "television": Family("word", 0, Setting(television_db=-18)),
    "regulars": Family("repeat", 0, Setting()),
    "spliced": Family("call", 1, Setting()),
    "synthetic": Family("synthetic", 1, Setting()),
    "home": Family("take", 1, Setting(company=_HOME)),
    "suppressed": Family("take", 0, Setting(Acoustics(noise_db=-65), company={Company.ALONE: 1}, suppression=True)),
    "heckled": Family("take", 1, _HECKLED),
    "heckled strangers": Family("word", 0, _HECKLED),
    "heckled regulars": Family("repeat", 0, _HECKLED),
    "varied": Family("take", 1),
    "varied Danish": Family("word", 1),
    "Danish remarks": Family("word", 1, Setting(Acoustics(echo_db=-6), company={Company.REMARK: 1})),
    "varied synthetic": Family("synthetic", 1),
}


def varied_setting(rng: np.random.Generator, faults: float = 0.36) -> Setting:
    television_db = rng.uniform(-25, -14) if rng.random() < 0.18 else None
    return Setting(Acoustics.draw(rng), faults, FUMBLES, ANY_COMPANY, (-13, -2), television_db)


def _three_people(clips: Sequence[Clip], rng: random.Random) -> list[list[Clip]]:
    """One who has more clips is drawn more often."""
    speakers: set[str] = set()
    while len(speakers) < len(NAMES):
        speakers.add(rng.choice(clips).speaker)
    return [[each for each in clips if each.speaker == speaker] for speaker in sorted(speakers)]


def _words(kind: str, own: Recordings, made: list[Clip], rng: random.Random) -> tuple[Vocabulary, list[list[Clip]]]:
    """The vocabulary, and all the words of each player. Words of other languages than English are spelt in German."""
    if kind == "synthetic":
        return Vocabulary.of(language("da")), _three_people(made, rng)
    if kind == "call":
        return Vocabulary.of(language("da")), [own_words(own)] * len(NAMES)
    spoken = rng.choice(own.of(kind)).language
    said = [each.clip for each in own.of(kind) if each.language == spoken]
    vocabulary = four_unlike(sorted({each.label for each in said}), {"take": "de"}.get(kind, spoken), rng)
    return vocabulary, [said] * len(NAMES) if kind == "word" else _three_people(said, rng)


def table_of(family: Family, own: Recordings, synthetic: list[Clip], seed: int, seconds: float = 30) -> Table:
    """Unless one voice plays in all seats, each player keeps to one person's slurps and hums."""
    rng, is_one_voice = random.Random(seed), family.words in ("word", "call")
    vocabulary, words = _words(family.words, own, synthetic, rng)
    noises = {
        noise: [own.clips(noise)] * len(NAMES) if is_one_voice else _three_people(own.clips(noise), rng)
        for noise in (Call.SLURP, Call.MMM)
    }
    texts, seats, children = [vocabulary.text(call) for call in VEGETABLES], [], rng.sample(NAMES, family.children)
    others = [each for each in (*words[0], *own.clips("word", "take")[::7]) if each.label not in texts]
    for number, (name, pace) in enumerate(zip(NAMES, rng.sample(PACES, len(NAMES)), strict=True)):
        is_odd = family.words == "take" and not (family.setting or number) and rng.random() < ODD_WORD_SHARE
        takes = {noise: clips[number] for noise, clips in noises.items()}
        for call, text in zip(VEGETABLES, [others[0].label, *texts[1:]] if is_odd else texts, strict=True):
            phones = plain(transcribe(text, vocabulary.language.voice))
            takes[call] = [replace(each, label=phones) for each in words[number] if each.label == text]
        child, adult = (1, Throat.of_child(f"{name}{seed}"), CHILDS_MANNERS), (pace if is_one_voice else 1,)
        seats.append(Seat(takes, *(child if name in children else adult), odd=VEGETABLES[0] if is_odd else None))
    sounds = {kind: own.clips(kind) for kind in ("room", "filler", "talk", "noise")}
    sounds["outburst"] = [each for each in sounds["noise"] if "cough" in each.label or "laugh" in each.label]
    long_noises = [each for each in sounds["noise"] if len(each.sound) > 20_000]
    sounds["din"] = [*drawn(din, NOISE_LABEL, 20 + seed % 20), *long_noises[:30]]
    sounds["remark"] = [each for each in others if each.label != others[0].label]
    sounds["noise"] += [] if family.setting else CHIMES
    setting = family.setting or varied_setting(np.random.default_rng(seed))
    return Table(Cast(vocabulary, seats, sounds), setting, seed, seconds)
