"""The takes that are known of each player and of the room, and how like them a new sound is."""

import math
import statistics
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kakerlak.game.cards import VEGETABLES, Call
from kakerlak.hearing import warping
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import ROOM, Entry, Origin, Takes
from kakerlak.hearing.takes import Known as Known

# Most takes of a call by one player are nearer to each other than this, and few unlike sounds are. See `warping`.
ALIKE_DISTANCE = 0.34
# Two real takes are hardly ever nearer than this, or than that in timbre and in their harmonics. A sound that is
# nearer says no more of whose voice it is, which matters where one voice plays in two seats.
NEAREST_DISTANCE = 0.18
NEAREST_TIMBRE = 1.3
NEAREST_HARMONICS = -0.9
# Two calls cannot be told apart if their takes are this near.
TOO_ALIKE_DISTANCE = 0.25
# Noise and echo move a sound toward or away from all takes. Its cohort, so many nearest takes of other calls, shows
# how far. They are usually at this distance, and this share of the difference is taken off (cohort normalisation).
COHORT_TAKES = 5
USUAL_COHORT_DISTANCE = 0.42
COHORT_SHARE = 0.5
# About one piece of talk in twenty comes this near to some take by chance.
CHANCE_DISTANCE = 0.36
# A sound that is this much nearer to a take which is beyond doubt gains one in log-odds.
NAT_DISTANCE = 0.02
# A sound is not taken for such a take if either is this many times as long: a part of any word can be like it.
MOST_LENGTH_RATIO = 1.7
# Likeness is counted in steps of this distance, and no further than so many steps either way.
DISTANCE_STEP = 0.05
MOST_STEPS = 3
# A pitch or a level that is further off than this says no more: it is a mistaken octave, or a shout.
FURTHEST_OCTAVES = 0.9
FURTHEST_DB = 9

LIKENESS_FEATURES = ("has own", "like own", "unlike own", "like table")
VOICE_FEATURES = (
    *("level", "pitch", "timbre", "harmonics"),
    *("pitch of call", "timbre of call", "harmonics of call", "take of call"),
)


def latest(known: Sequence[Known]) -> list[Known]:
    """The takes that a family would still have of these, for fitting and measuring on simulated turns."""
    entries = {Entry(each.player, each.call, each.take, Origin.HEARD): each for each in known}
    return [entries[entry] for entry in Takes().adding(*entries).entries]


class Comparison:
    """One sound beside all the known takes."""

    def __init__(self, take: Take, known: Sequence[Known]) -> None:
        self._take, self._known = take, known
        self._distances = warping.distances(take, [each.take for each in known])
        self._players = np.array([each.player for each in known], str)
        self._calls = np.array([each.call for each in known], str)

    def _nearest(self, chosen: np.ndarray) -> float:
        """The mean of the two nearest, so that one mislabelled take cannot draw a sound to its call."""
        return float(np.sort(self._distances[chosen])[:2].mean()) if chosen.any() else math.inf

    def ruled_odds(self, player: str | None) -> dict[Call, float]:
        """For each call of which she or the room has takes that are beyond doubt, the log-odds that the sound is one.

        They are zero where it is only as near as talk comes by chance.
        """
        ruled = np.array([each.ruled and _about_as_long(self._take, each.take) for each in self._known], bool)
        ruled &= np.isin(self._players, (player or ROOM, ROOM))
        nearest = {call: self._distances[ruled & (self._calls == call)].min(initial=math.inf) for call in Call}
        return {
            call: float(CHANCE_DISTANCE - each) / NAT_DISTANCE
            for call, each in nearest.items()
            if each < CHANCE_DISTANCE
        }

    def likeness(self, player: str | None) -> dict[Call, list[float]]:
        """The `LIKENESS_FEATURES` of each call. They are all zero for a call of which nothing is known."""
        features = {}
        for call in Call:
            of_call, hers = self._calls == call, self._players == player
            cohort = np.mean([*np.sort(self._distances[~of_call])[:COHORT_TAKES], USUAL_COHORT_DISTANCE])
            alike = ALIKE_DISTANCE + COHORT_SHARE * (float(cohort) - USUAL_COHORT_DISTANCE)
            own, table = (self._steps(of_call & chosen, alike) for chosen in (hers, ~hers))
            features[call] = [float(any(of_call & hers)), max(0, own), min(0, own), max(0, table)]
        return features

    def _steps(self, chosen: np.ndarray, alike: float) -> float:
        """By how many steps these takes are nearer than a like take is, or zero if there are none."""
        steps = (alike - self._nearest(chosen)) / DISTANCE_STEP if chosen.any() else 0
        return max(-MOST_STEPS, min(MOST_STEPS, steps))

    def voices(self, players: Sequence[str], call: Call) -> np.ndarray:
        """A row of `VOICE_FEATURES` for each player: how much further the sound is from hers than from the others'."""
        rows = np.array([self._voice(player, call) for player in players])
        means = np.nansum(rows, axis=0) / np.maximum(1, np.isfinite(rows).sum(axis=0))
        return np.nan_to_num(rows - means)

    def _voice(self, player: str, call: Call) -> list[float]:
        """The sound is compared with her takes of this call, and a word with her other words too. Unknown is NaN.

        The two are kept apart, or a player who has already said this word would seem nearer than one who has not.
        """
        own = [each for each in self._known if each.player == player]
        same = [each.take for each in own if each.call == call]
        other_words = [each.take for each in own if each.call != call and {each.call, call} <= set(VEGETABLES)]
        distance = self._nearest((self._calls == call) & (self._players == player))
        return [
            _apart(self._take.level_dbfs, (each.take.level_dbfs for each in own), FURTHEST_DB) ** 2,
            *_voice_distances(self._take, other_words),
            *_voice_distances(self._take, same),
            math.log(max(distance, NEAREST_DISTANCE)) if same else math.nan,
        ]


def _about_as_long(one: Take, other: Take) -> bool:
    return 1 / MOST_LENGTH_RATIO < one.seconds / other.seconds < MOST_LENGTH_RATIO


def voice_terms(call: Call) -> list[str]:
    """The names of the weights of `VOICE_FEATURES`. A word tells more of who made it than a slurp or a hum does."""
    return [f"{'word' if call in VEGETABLES else 'noise'}: {name}" for name in VOICE_FEATURES]


def _apart(value: float | None, known: Iterable[float | None], furthest: float) -> float:
    """How far a value is from the median of the known ones, from 0 to 1."""
    values = [each for each in known if each is not None]
    if value is None or not values:
        return math.nan
    return min(1, abs(value - float(np.median(values))) / furthest)


def _voice_distances(take: Take, known: Sequence[Take]) -> list[float]:
    """How far the take is from the known ones in pitch, in timbre and in its harmonics."""
    if not known:
        return [math.nan] * 3
    timbre = math.log(1 + np.linalg.norm(take.timbre - np.mean([each.timbre for each in known], axis=0)))
    harmonics = sorted(float(take.harmonics @ each.harmonics) for each in known)
    return [
        _apart(take.octaves, (each.octaves for each in known), FURTHEST_OCTAVES),
        max(timbre, NEAREST_TIMBRE),
        max(-statistics.fmean(harmonics[-2:]), NEAREST_HARMONICS),
    ]


def too_alike(takes: Mapping[Call, Sequence[Take]]) -> list[tuple[Call, Call]]:
    """The pairs of calls whose takes are as near to each other as two takes of one call usually are."""
    calls = [call for call in takes if takes[call]]
    return [
        (one, other)
        for number, one in enumerate(calls)
        for other in calls[number + 1 :]
        if np.median([warping.distances(take, takes[other]) for take in takes[one]]) < TOO_ALIKE_DISTANCE
    ]
