"""What one utterance was: Vosk, the slurp detector and the players' own takes each have their say."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from kakerlak.audio.sound import Sound
from kakerlak.game.cards import Call, Name, NoCall
from kakerlak.hearing import evidence
from kakerlak.hearing.evidence import Answer, Evidence
from kakerlak.hearing.heard import Heard
from kakerlak.hearing.model.published import PublishedModel
from kakerlak.hearing.model.recogniser import Recogniser
from kakerlak.hearing.segmenter import SECONDS
from kakerlak.hearing.slurp import SlurpDetector
from kakerlak.hearing.take import Take
from kakerlak.hearing.utterance import Utterance
from kakerlak.hearing.voice import Voice
from kakerlak.language.vocabulary import Vocabulary

LONGEST_CALL_SECONDS = 2.0  # for matching against takes
CLEARLY_NEARER = 0.7  # another player's takes are at most this share of the distance to the player's own


class Classifier:
    def __init__(
        self,
        vocabulary: Vocabulary,
        recogniser: Recogniser,
        slurps: SlurpDetector,
        voices: Mapping[str, Voice] | None = None,
        published: PublishedModel | None = None,
    ) -> None:
        self.player: str | None = None  # whose turn it is
        self.observer: Callable[[Utterance, Evidence], None] | None = None
        self.slurps = slurps
        self._words = tuple(word for word in vocabulary.words if word.pronunciations)
        self._recogniser, self._voices, self._published = recogniser, voices or {}, published

    def feed(self, sound: Sound) -> None:
        self._recogniser.feed(sound)
        if self._published:
            self._published.feed(sound)

    def finish(self, utterance: Utterance) -> Heard:
        take = utterance.take
        voices = self._voices if take.seconds <= LONGEST_CALL_SECONDS else {}
        distances = {name: voice.distances(take) for name, voice in voices.items()}
        own = distances.get(self.player or "", {})
        found = Evidence(
            self._recogniser.finish(), self._words, take.seconds, take.break_db, *self.slurps.odds(take), own
        )
        if self.observer:
            self.observer(utterance, found)
        answer = found.answer()
        if self._published:
            answer = self._published.revise(answer)
        if answer.heard == NoCall.OTHER and (buried := self._buried_call(utterance)):
            answer = replace(answer, sure=False, also=(buried, *answer.also), call_like=True)
        if answer.heard != NoCall.OTHER and (someone := self._someone_else(voices, distances)):
            answer = Answer(NoCall.OTHER, f"it is the voice of {someone}", call_like=True)
        answer = _in_its_setting(answer, take, utterance.crowded)
        return Heard(utterance.start * SECONDS, utterance.end * SECONDS, **vars(answer))

    def _buried_call(self, utterance: Utterance) -> Call | None:
        """Listen again, to the loudest part alone."""
        if not (part := utterance.loudest_part()):
            return None
        self._recogniser.feed(part.sound)
        take = part.take
        answer = Evidence(self._recogniser.finish(), self._words, take.seconds, 0, *self.slurps.odds(take)).answer()
        return answer.heard if isinstance(answer.heard, Call) and answer.name != Name.NEAR else None

    def _someone_else(self, voices: Mapping[str, Voice], distances: Mapping[str, Mapping[Call, float]]) -> str | None:
        if self.player is None or self.player not in voices:
            return None
        nearest = {name: min(each.values()) * voices[name].spread for name, each in distances.items()}
        name = min(nearest, key=nearest.__getitem__)
        matches = nearest[name] < evidence.OWN_TAKE * voices[name].spread
        return name if matches and nearest[name] < CLEARLY_NEARER * nearest[self.player] else None


def _in_its_setting(answer: Answer, take: Take, crowded: bool) -> Answer:
    """What is faint, or is the end of someone's sentence, is never ground for a fault."""
    if answer.heard == NoCall.OTHER:
        return answer
    if take.level_dbfs < evidence.SOFTEST_DBFS or take.above_background_db < evidence.SOFTEST_ABOVE_BACKGROUND_DB:
        why = f"it is soft: {take.level_dbfs:.0f} dBFS, {take.above_background_db:.0f} dB above the background"
    elif crowded:
        why = "it came right after other talk"
    else:
        return answer
    if answer.sure:
        return replace(answer, sure=False, explanation=f"{answer.explanation}; but {why}")
    also = (answer.heard,) if isinstance(answer.heard, Call) and answer.name != Name.NEAR else ()
    return Answer(NoCall.OTHER, f"{answer.explanation}; and {why}", also=also, call_like=True)
