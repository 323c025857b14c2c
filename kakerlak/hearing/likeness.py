"""How like a sound is to the takes that are known of each call and of each player, as named numbers."""

import itertools
from collections import defaultdict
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


def _regressed(vector: np.ndarray, vectors: np.ndarray, labels: np.ndarray) -> dict[str, tuple[float, float]]:
    """For each label: what a ridge regression on the takes gives it, and the cosine with the mean of its takes.

    Both leave out what all the takes share, such as the room and the language.
    """
    names = sorted(set(labels))
    if len(names) < 2:
        return {}
    wanted, mean = labels[:, None] == np.array(names, object), vectors.mean(axis=0)
    gram = (centred := vectors - mean) @ centred.T
    ridge = (RIDGE * gram.diagonal().mean() + 1e-6) * np.eye(len(gram))
    regressed = centred @ (vector - mean) @ np.linalg.solve(gram + ridge, wanted - wanted.mean(axis=0))
    means = (wanted / wanted.sum(axis=0)).T @ vectors
    cosines = unit(means - means.mean(axis=0)) @ unit(vector - means.mean(axis=0))
    return dict(zip(names, zip(regressed.tolist(), cosines.tolist(), strict=True), strict=True))


def _views(take: Take, embedding: Embedding) -> dict[str, np.ndarray]:
    return {
        "word": embedding.word,
        "outline": embedding.outline,
        "voice": embedding.voice,
        "texture": unit(embedding.texture),
        "spectrum": take.timbre,
    }


class Likeness:
    """One sound beside all the known takes."""

    def __init__(self, take: Take, known: Sequence[Known], embed: Callable[[Take], Embedding]) -> None:
        self._take, self._known, self._own = take, known, _views(take, embed(take))
        self._players = np.array([each.player for each in known], object)
        self._calls = np.array([each.call for each in known], object)
        self._words = np.array([each.call in VEGETABLES for each in known], bool)
        self._found = np.array([embed(take).segments.match(embed(each.take).segments)[0] for each in known])
        views = [_views(each.take, embed(each.take)) for each in known]
        self._views = {
            name: np.reshape([each[name] for each in views], (-1, len(own))) for name, own in self._own.items()
        }
        self._cosines = {name: self._views[name] @ self._own[name] for name in ("word", "texture")}
        self._cosines["spectrum"] = 1 - 2 * np.log(1.2 + (self._views["spectrum"] - take.timbre).std(axis=1))
        self._by_call = self._told_apart(self._calls, "word", "outline")
        self._by_player = self._told_apart(self._players, "voice", "spectrum")

    @property
    def is_voiced(self) -> bool:
        return self._take.pitch_hz is not None

    def of_call(self, call: Call, player: str | None) -> Features:
        """Anyone's takes of the call count, and the player's own count once more."""
        of_call, features = self._calls == call, dict(self._by_call.get(call, {}))
        views = ("word",) if call in VEGETABLES else ("word", "texture", "spectrum")
        for whose, chosen in (("table", of_call), ("own", of_call & (self._players == player))):
            features |= self._nearest(whose, chosen, views)
        if of_call.any():
            features["takes found"] = float(self._found[of_call].mean())
            features["centre"] = self._to_centre("word", of_call)
        return features

    def of_voice(self, player: str, call: Kind) -> Features:
        """The sound is compared with her words, and a slurp or a hum with her takes of that too."""
        hers, features = self._players == player, dict(self._by_player.get(player, {}))
        same_noise = hers & (self._calls == call) & ~self._words
        for which, chosen, views in (("words", hers & self._words, ()), ("same", same_noise, ("texture", "spectrum"))):
            if chosen.any():
                found = self._apart(chosen) | {"centre": min(self._to_centre("voice", chosen), NEAREST_VOICE)}
                features |= {f"{which}, {name}": each for name, each in found.items()}
                features |= self._nearest(which, chosen, views)
        return features

    def knows(self, player: str) -> bool:
        """Whether more than one word of hers is known."""
        return bool((self._words & (self._players == player)).sum() > 1)

    def tells_apart(self, player: str, other: str) -> bool:
        """Whether both are known, and differ in voice. One person may play in two seats."""
        if not (self.knows(player) and self.knows(other)):
            return False
        own, theirs = (self._views["voice"][self._words & (self._players == each)] for each in (player, other))
        return bool(unit(own.sum(axis=0)) @ unit(theirs.sum(axis=0)) < SAME_VOICE)

    def _told_apart(self, labels: np.ndarray, *views: str) -> dict[str, Features]:
        """What the regressions on the takes of words give each of their labels."""
        found: dict[str, Features] = defaultdict(dict)
        for view in views:
            scores = _regressed(self._own[view], self._views[view][self._words], labels[self._words])
            for label, (regressed, centred) in scores.items():
                found[label] |= {f"{view}, regressed": regressed, f"{view}, centred": centred}
        return found

    def _nearest(self, prefix: str, chosen: np.ndarray, views: Sequence[str]) -> Features:
        if not chosen.any():
            return {}
        nearest = {f"{prefix}, {view}": float(self._cosines[view][chosen].max()) for view in views}
        return nearest | {f"{prefix}, known": 1}

    def _to_centre(self, view: str, chosen: np.ndarray) -> float:
        """The cosine with the mean of these takes, in which what differs between them cancels out."""
        return float(unit(self._views[view][chosen].sum(axis=0)) @ self._own[view])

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
