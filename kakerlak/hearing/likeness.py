"""How like a sound is to the takes that are known of each call and of each player, as named numbers."""

import itertools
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
# The ridge penalty of the regressions on the takes, as a share of their variance. Measured.
RIDGE = 0.5
# Two real takes are seldom more alike than this. A sound that is says no more of whose voice it is, which matters
# where one voice plays in two seats. Measured.
NEAREST_VOICE = 0.9


def _regressed(vector: np.ndarray, vectors: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """What a ridge regression on the takes gives each label. It leaves out what all share, such as the room."""
    names = sorted(set(labels))
    if len(names) < 2:
        return {}
    wanted, mean = labels[:, None] == np.array(names, object), vectors.mean(axis=0)
    gram = (centred := vectors - mean) @ centred.T
    ridge = (RIDGE * gram.diagonal().mean() + 1e-6) * np.eye(len(gram))
    regressed = centred @ (vector - mean) @ np.linalg.solve(gram + ridge, wanted - wanted.mean(axis=0))
    return dict(zip(names, regressed.tolist(), strict=True))


class Likeness:
    """One sound beside all the known takes."""

    def __init__(self, take: Take, known: Sequence[Known], embed: Callable[[Take], Embedding]) -> None:
        self.take, self._known, self._embed = take, known, embed
        self._words = [each for each in known if each.call in VEGETABLES]
        calls, players = np.array([(each.call, each.player) for each in self._words], object).reshape(-1, 2).T
        self._regressions = {
            view: _regressed(getattr(embed(take), view), self._vectors(view, self._words), labels)
            for view, labels in (("word", calls), ("outline", calls), ("voice", players))
        }

    def of_call(self, call: Call, player: str | None) -> Features:
        """Anyone's takes of the call count, and the player's own of a slurp or a hum count once more."""
        if not (takes := [each for each in self._known if each.call == call]):
            return {}
        found = [self._embed(self.take).segments.match(self._embed(each.take).segments)[0] for each in takes]
        features = {"known": 1, "takes found": float(np.mean(found)), "centre": self._to_centre("word", takes)}
        if call in VEGETABLES:
            return features | {view: self._regressions[view].get(call, 0) for view in ("word", "outline")}
        return features | self._nearest("table", takes) | self._nearest("own", _by(player, takes))

    def of_voice(self, player: str, call: Kind) -> Features:
        """The sound is compared with her words, and a slurp or a hum with her takes of that too."""
        same = [each for each in _by(player, self._known) if each.call == call and call not in VEGETABLES]
        features = {"regressed": self._regressions["voice"].get(player, 0)} | self._nearest("same", same)
        for which, takes in (("words", _by(player, self._words)), ("same", same)):
            features |= {f"{which}, {name}": each for name, each in self._apart(takes).items()} if takes else {}
        return features

    def familiarity(self, call: Kind) -> float:
        """It is 0 while no take of the call is known, and nears 1 as more are."""
        return 1 - 1 / (1 + sum(each.call == call for each in self._known))

    def to_her_own(self, call: Kind, player: str | None) -> float:
        """The cosine with the nearest of the player's takes of this word."""
        hers = (self._embed(each.take) for each in _by(player, self._words) if each.call == call)
        return max((float(each.word @ self._embed(self.take).word) for each in hers), default=0)

    def knows(self, player: str) -> bool:
        return len(_by(player, self._words)) > 1

    def tells_apart(self, player: str, other: str) -> bool:
        """Whether both are known, and differ in voice. One person may play in two seats."""
        if not (self.knows(player) and self.knows(other)):
            return False
        own, theirs = (unit(self._vectors("voice", _by(each, self._words)).sum(axis=0)) for each in (player, other))
        return bool(own @ theirs < SAME_VOICE)

    def _vectors(self, view: str, takes: Sequence[Known]) -> np.ndarray:
        return np.array([getattr(self._embed(each.take), view) for each in takes])

    def _nearest(self, prefix: str, takes: Sequence[Known]) -> Features:
        if not takes:
            return {}
        texture = unit(self._vectors("texture", takes)) @ unit(self._embed(self.take).texture)
        spectrum = -np.log(1.2 + min((each.take.timbre - self.take.timbre).std() for each in takes))
        return {f"{prefix}, known": 1, f"{prefix}, texture": float(texture.max()), f"{prefix}, spectrum": spectrum}

    def _to_centre(self, view: str, takes: Sequence[Known]) -> float:
        """The cosine with the mean of these takes, in which what differs between them cancels out."""
        return float(unit(self._vectors(view, takes).sum(axis=0)) @ getattr(self._embed(self.take), view))

    def _apart(self, takes: Sequence[Known]) -> Features:
        level_db = self.take.level_dbfs - float(np.median([each.take.level_dbfs for each in takes]))
        found = {"known": 1, "centre": min(self._to_centre("voice", takes), NEAREST_VOICE)}
        if self.take.pitch_hz and (pitches := [each.take.pitch_hz for each in takes if each.take.pitch_hz]):
            octaves = abs(np.log2(self.take.pitch_hz / np.median(pitches)))
            found |= {"has a pitch": 1, "pitch": min(1, octaves / FURTHEST_OCTAVES)}
        return found | {"level": min(1, abs(level_db) / FURTHEST_DB) ** 2}


def _by(player: str | None, takes: Sequence[Known]) -> list[Known]:
    return [each for each in takes if each.player == player]


def too_alike(takes: Mapping[Call, Sequence[Take]], embed: Callable[[Take], Embedding]) -> list[tuple[Call, Call]]:
    """The pairs of calls whose takes are as alike as those of one word."""
    vectors = {call: np.array([embed(take).word for take in own]) for call, own in takes.items() if own}
    pairs = itertools.combinations(vectors, 2)
    return [(one, other) for one, other in pairs if np.median(vectors[one] @ vectors[other].T) > SAME_WORD]
