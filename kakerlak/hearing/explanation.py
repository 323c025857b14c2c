"""What hearing made of a sound, in plain words."""

from kakerlak.game.cards import VEGETABLES, Call, NoCall
from kakerlak.hearing.heard import Heard, Kind
from kakerlak.language.vocabulary import Vocabulary

# Kinds that are less probable than this are not mentioned. Guessed.
WORTH_MENTIONING = 0.02
# A sound is called soft when it is less than this far above the background. Guessed.
SOFT_DB = 12
# The words for a probability that is at least so high.
_CERTAINTY = ((0.99, "almost certainly"), (0.9, "very probably"), (0.5, "probably"), (0, "perhaps"))
_NAMES: dict[Kind, str] = {
    Call.SLURP: "a slurp",
    Call.MMM: "a hum",
    NoCall.FILLER: "a filler",
    NoCall.STAMMER: "a stammer",
}


def _name(kind: Kind, vocabulary: Vocabulary) -> str:
    return f"'{vocabulary.text(Call(kind))}'" if kind in VEGETABLES else _NAMES.get(kind, kind)


def explanation(heard: Heard, vocabulary: Vocabulary) -> str:
    if heard.by_another:
        return "It is another player's voice, so it counts as talk."
    evidence = heard.evidence
    (kind, best), *rest = sorted(heard.probabilities.items(), key=lambda pair: -pair[1])
    certainty = next(words for least, words in _CERTAINTY if best >= least)
    sentences = [f"It is {certainty} {_name(kind, vocabulary)} ({best:.0%})."]
    if others := [f"{_name(kind, vocabulary)} ({share:.0%})" for kind, share in rest if share >= WORTH_MENTIONING]:
        sentences.append(f"It could also be {' or '.join(others)}.")
    if evidence:
        above_db = evidence.take.level_dbfs - evidence.proposal.ongoing_dbfs
        soft = "It is soft, and stands" if above_db < SOFT_DB or heard.faint else "It stands"
        sentences.append(f"{soft} {above_db:.0f} dB above the background.")
    return " ".join(sentences)
