"""Learns each player's calls from the turns of a game, and unlearns a turn that is taken back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from kakerlak.game import names
from kakerlak.game.cards import VEGETABLES, Call, Name
from kakerlak.game.rules import Ruling
from kakerlak.hearing import warping
from kakerlak.hearing.classifier import Classifier
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.memory import MOST_TAKES, Known, latest
from kakerlak.referee.messages import Judged, News, Settled, TakenBack

# A sound counts against a turn being clear if it is this probably a call, or could this well have drowned one.
PROMINENT = 0.3
# The referee does not learn by itself from a sound that is this probably another call than the one that was due.
ANOTHER_CALL = 0.5
# The limit is higher for a sound that it lets through after two doubts, which may be a word that it always mistakes.
SURELY_ANOTHER_CALL = 0.97
# Nor does it learn from a voice that is this much likelier to be another player's.
DOUBTFUL_VOICE = 0.1
# A sound that is this near to the turn's first is a repeat of it. See `warping`.
REPEAT_DISTANCE = 0.35
# Lessons are kept by turn for this long, so that they can be unlearnt. No key takes back as many turns.
OPEN_TURNS = 2 * MOST_TAKES


@dataclass(frozen=True)
class Lesson:
    """What one turn taught."""

    known: Known
    new_voice: bool  # The table accepted a voice that was not hers, so someone else has taken her seat.


def _is_prominent(sound: Heard) -> bool:
    return max(sound.attempt, sound.masking) >= PROMINENT


def _prominent(sounds: Sequence[Heard]) -> Sequence[Heard]:
    return list(filter(_is_prominent, sounds)) or sounds


def only_sound(sounds: Sequence[Heard]) -> Heard | None:
    """The one sound of a turn that can have been the call, if there is just one. She may have repeated it."""
    if not sounds:
        return None
    first, *later = _prominent(sounds)
    takes = [sound.evidence.take for sound in later if sound.evidence]
    if later and not (
        first.evidence and takes and max(warping.distances(first.evidence.take, takes)) < REPEAT_DISTANCE
    ):
        return None
    return first


def label(sound: Heard, right_calls: Collection[Call]) -> Call | None:
    """Which right call the sound was. A lie is known only where its word was sure, and a second name is no example."""
    if sound.heard in VEGETABLES and sound.name != Name.PLAIN:
        return None
    return next((call for call in right_calls if len(right_calls) == 1 or (sound.sure and sound.heard == call)), None)


def lesson_of(judged: Judged) -> Lesson | None:
    """Only a right call teaches anything: a wrong one may have been someone else's."""
    if judged.verdict.ruling != Ruling.RIGHT or judged.game.player.computer:
        return None
    sound = only_sound(judged.sounds)
    call = sound and label(sound, judged.game.accepted)
    if not (sound and call and sound.evidence and _is_trusted(judged, sound, call)):
        return None
    ruled = judged.by_table and (not judged.by_default or len(_prominent(judged.sounds)) > 1)
    known = Known(names.key(judged.game.player.name), call, sound.evidence.take, ruled)
    return Lesson(known, new_voice=judged.by_table and sound.by_another)


def _is_trusted(judged: Judged, sound: Heard, call: Call) -> bool:
    """A call that hearing does not know has the most to teach, so the sound need only be like no other call."""
    if judged.by_table and not judged.by_default:
        return True
    limit = SURELY_ANOTHER_CALL if judged.by_default else ANOTHER_CALL
    is_another_call = any(sound.probabilities[other] >= limit for other in Call if other != call)
    return _is_prominent(sound) and sound.own_voice >= DOUBTFUL_VOICE and not is_another_call


def _after(known: Sequence[Known], lesson: Lesson) -> list[Known]:
    kept = [each for each in known if not (lesson.new_voice and each.player == lesson.known.player)]
    return latest([*kept, lesson.known])


class Learner:
    """Follows the referee's news, and keeps the classifier's known takes up to date."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier
        self._first = frozenset(classifier.known)
        self._closed = list(classifier.known)  # with the lessons that can no longer be unlearnt
        self._lessons: Mapping[int, Lesson] = {}

    @property
    def learnt(self) -> list[Known]:
        """The takes from this game that are in use now. Any thread may ask."""
        return [each for each in self._classifier.known if each not in self._first]

    def follow(self, news: News, _at: float = 0) -> None:
        match news:
            case Settled(judged):
                self._revise(judged.game.position.turn, lesson_of(judged))
            case TakenBack(game):
                self._revise(game.position.turn, None)

    def _revise(self, turn: int, lesson: Lesson | None) -> None:
        """This turn has a new verdict, or none, and no later turn stands."""
        lessons = {number: each for number, each in self._lessons.items() if number < turn}
        if lesson:
            lessons[turn] = lesson
        for number in [number for number in lessons if number < turn - OPEN_TURNS]:
            self._closed = _after(self._closed, lessons.pop(number))
        known = self._closed
        for each in lessons.values():
            known = _after(known, each)
        self._lessons, self._classifier.known = lessons, known
