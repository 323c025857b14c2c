"""How like a sound is to the takes that are known of each call and of each player, as named numbers."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.hearing.embedder import Embedding
from kakerlak.hearing.head import unit
from kakerlak.hearing.heard import SAME_WORD, Kind
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import Known

Features = dict[str, float]

# A pitch or a level that is further off than this says no more: it is a mistaken octave, or a shout. Guessed.
FURTHEST_OCTAVES = 0.8
FURTHEST_DB = 10
# Two players whose voices are more alike than this, on average, may be one person. Measured.
SAME_VOICE = 0.8
# The nearest take of another word is usually this alike. Measured.
USUAL_RIVAL = 0.3
# Two real takes are seldom more alike than this. A sound that is says no more of whose voice it is, which matters
# where one voice plays in two seats. Measured.
NEAREST = {"word": 0.8, "voice": 0.9, "texture": 0.8, "spectrum": -0.4}


def _second(values: np.ndarray) -> float:
    """The second highest, which one mislabelled take cannot raise."""
    return float(np.sort(values)[-2:][0])


class Likeness:
    """One sound beside all the known takes."""

    def __init__(self, take: Take, known: Sequence[Known], embed: Callable[[Take], Embedding]) -> None:
        self._take, self._own, self._known = take, embed(take), known
        self._embeddings = [embed(each.take) for each in known]
        self._players = np.array([each.player for each in known], object)
        self._calls = np.array([each.call for each in known], object)
        self._words = np.array([each.call in VEGETABLES for each in known], bool)
        self._found = np.array([self._own.segments.match(each.segments)[0] for each in self._embeddings])
        self._cosines = {
            "word": np.array([each.word @ self._own.word for each in self._embeddings]),
            "voice": np.array([each.voice @ self._own.voice for each in self._embeddings]),
            "texture": np.array([unit(each.texture) @ unit(self._own.texture) for each in self._embeddings]),
            "spectrum": np.array([1 - math.log(1.2 + (each.take.timbre - take.timbre).std()) * 2 for each in known]),
        }

    @property
    def is_voiced(self) -> bool:
        return self._take.pitch_hz is not None

    def of_call(self, call: Call, player: str | None) -> Features:
        """Anyone's takes of the call count, and the player's own count once more."""
        of_call, features = self._calls == call, Features()
        for whose, chosen in (("table", of_call), ("own", of_call & (self._players == player))):
            if chosen.any():
                found = self._of_word(chosen, of_call) if call in VEGETABLES else self._of_noise(chosen)
                features |= {f"{whose}, {name}": value for name, value in found.items()}
        return features

    def of_voice(self, player: str, call: Kind) -> Features:
        """The sound is compared with her takes of this call, and with her words. They are kept apart, or a player
        who has already said this word would seem nearer than one who has not."""
        hers, features = self._players == player, Features()
        for which, chosen in (("same call", hers & (self._calls == call)), ("words", hers & self._words)):
            if count := int(chosen.sum()):
                found = (
                    {"known": 1.0}
                    | self._apart(chosen)
                    | {"centre": min(self._to_centre("voice", chosen), NEAREST["voice"])}
                )
                for name in self._cosines if which == "same call" else ("voice", "spectrum"):
                    cosines = self._cosines[name][chosen].clip(max=NEAREST[name])
                    found |= {f"nearest {name}": float(cosines.max()), f"mean {name}": float(cosines.mean())}
                features |= {f"{which}, {name}": value for name, value in found.items()}
                features |= {f"{which}, {name}, by few": value / count for name, value in found.items()}
        return features

    def of_length(self, call: Call) -> Features:
        """How much longer the sound is than the takes of this call."""
        seconds = [each.take.seconds for each in self._known if each.call == call]
        return (
            {"known": 1, "longer": max(0, min(math.log(self._take.seconds / np.median(seconds)), 0.7))}
            if seconds
            else {}
        )

    def knows(self, player: str) -> bool:
        """Whether more than one word of hers is known."""
        return bool((self._words & (self._players == player)).sum() > 1)

    def tells_apart(self, player: str, other: str) -> bool:
        """Whether both are known, and differ in voice. One person may play in two seats."""
        if not (self.knows(player) and self.knows(other)):
            return False
        voices = np.array([each.voice for each in self._embeddings])
        own, theirs = (voices[self._words & (self._players == each)] for each in (player, other))
        return bool(unit(own.sum(axis=0)) @ unit(theirs.sum(axis=0)) < SAME_VOICE)

    def _of_word(self, chosen: np.ndarray, of_call: np.ndarray) -> Features:
        cosines, rivals = self._cosines["word"][chosen], self._cosines["word"][~of_call]
        return {
            "known": 1,
            "nearest": float(cosines.max()),
            "centre": self._to_centre("word", chosen),
            "lead": float(cosines.max()) - _second(np.append(rivals, (USUAL_RIVAL, USUAL_RIVAL))),
            "found": float(self._found[chosen].max()),
            "mean found": float(self._found[chosen].mean()),
        }

    def _of_noise(self, chosen: np.ndarray) -> Features:
        """Slurps and hums are fitted on few speakers, and so get few terms."""
        nearest = {name: float(self._cosines[name][chosen].max()) for name in ("word", "texture", "spectrum")}
        return {"known": 1.0, "found": float(self._found[chosen].max())} | nearest

    def _to_centre(self, name: str, chosen: np.ndarray) -> float:
        """The cosine with the mean of these takes, in which what differs between them cancels out."""
        vectors = np.array([getattr(each, name) for each in itertools.compress(self._embeddings, chosen)])
        return float(unit(vectors.sum(axis=0)) @ getattr(self._own, name))

    def _apart(self, chosen: np.ndarray) -> Features:
        takes = [each.take for each, is_chosen in zip(self._known, chosen, strict=True) if is_chosen]
        level_db = self._take.level_dbfs - float(np.median([each.level_dbfs for each in takes]))
        found = {"level": min(1, abs(level_db) / FURTHEST_DB) ** 2}
        pitches = [each.octaves for each in takes if each.octaves]
        if self._take.octaves and pitches:
            octaves = abs(self._take.octaves - float(np.median(pitches)))
            found |= {"has a pitch": 1, "pitch": min(1, octaves / FURTHEST_OCTAVES)}
        return found


def too_alike(takes: Mapping[Call, Sequence[Take]], embed: Callable[[Take], Embedding]) -> list[tuple[Call, Call]]:
    """The pairs of calls whose takes are as alike as those of one word."""
    vectors = {call: np.array([embed(take).word for take in own]) for call, own in takes.items() if own}
    pairs = itertools.combinations(vectors, 2)
    return [(one, other) for one, other in pairs if np.median(vectors[one] @ vectors[other].T) > SAME_WORD]
