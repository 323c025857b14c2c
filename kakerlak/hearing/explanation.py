"""What hearing made of a sound, in plain words."""

from kakerlak.game.cards import Call, NoCall
from kakerlak.hearing.evidence import Evidence
from kakerlak.hearing.heard import Heard, Kind

# Kinds that are less probable than this are not mentioned.
WORTH_MENTIONING = 0.02
# A sound is called soft when it is less than this far above the background.
SOFT_DB = 12
# The words for a probability that is at least so high.
_CERTAINTY = ((0.99, "almost certainly"), (0.9, "very probably"), (0.5, "probably"), (0, "perhaps"))
_NAMES: dict[Kind, str] = {
    Call.SLURP: "a slurp",
    Call.MMM: "a hum",
    NoCall.FILLER: "a filler",
    NoCall.STAMMER: "a stammer",
}


def _name(kind: Kind, evidence: Evidence | None) -> str:
    words = {call: f"'{word.text}'" for call, word in evidence.best_words.items()} if evidence else {}
    return _NAMES.get(kind) or (words.get(kind) if isinstance(kind, Call) else None) or str(kind)


def explanation(heard: Heard) -> str:
    if heard.by_another:
        return "It is another player's voice, so it counts as talk."
    evidence = heard.evidence
    (kind, best), *rest = sorted(heard.probabilities.items(), key=lambda pair: -pair[1])
    certainty = next(words for least, words in _CERTAINTY if best >= least)
    sentences = [f"It is {certainty} {_name(kind, evidence)} ({best:.0%})."]
    if others := [f"{_name(kind, evidence)} ({share:.0%})" for kind, share in rest if share >= WORTH_MENTIONING]:
        sentences.append(f"It could also be {' or '.join(others)}.")
    if evidence:
        above_db = evidence.proposal.peak_db - max(evidence.proposal.ongoing_db, evidence.proposal.noise_db)
        soft = "It is soft, and stands only" if above_db < SOFT_DB else "It stands"
        sentences.append(f"{soft} {above_db:.0f} dB above the background.")
    return " ".join(sentences)
