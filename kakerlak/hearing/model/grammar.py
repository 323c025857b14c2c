"""The game's grammar, as a graph that takes one utterance to one reading.

A reading is a word, at times with a marker before it; or a sound that is no word; or `[unk]`, any phones at
all. Vosk scores each reading, and the margins between them tell how sure the referee can be.
"""

import re
from collections.abc import Iterable

from kakerlak.game.cards import Answer, Name
from kakerlak.hearing.model.fst import START, Fst
from kakerlak.language.languages import Word
from kakerlak.language.phones import BLANK, FILLER, HUM, PHONES, SLURP, VOWELS
from kakerlak.language.phones import NOISE as NOISY
from kakerlak.language.vocabulary import Vocabulary

ANYTHING = "[unk]"
NOISE = "[noise]"
HUMMING = "mmm"
FILLING = "[filler]"
SLURPING = "[slurp]"
AFTER_FALSE_START = "[start]"
AFTER_FILLER = "[hesitate]"
AFTER_CALL = "[call]"
AMID_TALK = "[amid]"
MARKERS = ((), (AFTER_FALSE_START,), (AFTER_FILLER,), (AFTER_CALL,), (AMID_TALK,))

# All costs are in nats. Each phone in `[unk]` costs this: without it, no word could beat the free choice of phones.
# Measured.
PHONE_COST = 2.2
# A phone's neighbour may stand in its place for this. Measured.
NEAR_COST = 1.5
# Leaving out a phone that speakers often leave out costs this. Measured.
SWALLOW_COST = 1.0
# Leaving out any other phone costs this. Measured.
SKIP_COST = 6.0
# The network hears a drawled vowel as a filler, which may stand in its place for this. Measured.
DRAWL_COST = 0.5
# Saying "en" before the word costs this. Measured.
ARTICLE_COST = 4.0
# Allowing any phones around the word costs this, so that a word that is alone is read as alone. Measured.
AMID_TALK_COST = 1.0
# Chance matches short words, so each phone that a word is short of the usual number costs this. Measured.
SHORT_COST = 0.4
USUAL_PHONES = 5
# A held sound lasts at least this many frames of 20 ms. One or two would swallow short words. Measured.
FEWEST_FRAMES = {HUM: 7, FILLER: 8, SLURP: 4}
# A frame of a hum, a filler, a slurp or a noise gets a bonus. Other readings may take it too, for `FRAME_COST` more.
# So a breath or a drawl does a word little harm, and the margin of a held sound tells for how long it was heard.
# Measured.
FRAME_BONUS = {HUM: 2.0, FILLER: 2.5, SLURP: 2.0, NOISY: 2.5}
FRAME_COST = 0.35

_NEIGHBOURS = "aæ aʌ æɛ ɛe ei eə yø yi øə uo oɔ ɔʌ ʌə pb td kg vw ðl mn nŋ ʁɹ sʃ ji wu wo"
_SLOT = r"\[.+?\]|\(.+?\)|."
Slot = dict[str, float]  # the phones that may stand in one place, "" for none, and their costs


def token(word: Word) -> str:
    """The word as Vosk knows it, which is without spaces."""
    return word.text.replace(" ", "_")


def answer_token(answer: Answer) -> str:
    return f"[{answer}]"


def slots(pronunciation: str) -> list[Slot]:
    found = []
    parts = re.findall(_SLOT, pronunciation)
    for place, part in enumerate(parts):
        own = part.strip("[]()")
        near = [other for pair in _NEIGHBOURS.split() for phone in own if phone in pair for other in pair]
        swallowed = part[0] == "(" or (place > 1 and own in "əð")
        slot = dict.fromkeys(near, NEAR_COST) | dict.fromkeys(own, 0.0) | {"": SWALLOW_COST if swallowed else SKIP_COST}
        found.append(slot | {FILLER: DRAWL_COST} if own[0] in VOWELS else slot)
    return found


def usual_phones(pronunciation: str) -> str:
    """The first of each slot's phones."""
    return "".join(part.strip("[]()")[0] for part in re.findall(_SLOT, pronunciation))


class _Builder:
    """Adds the parts of a grammar to a graph."""

    def __init__(self) -> None:
        self.fst = Fst()

    def after(self, source: int, word: str = "<eps>") -> int:
        """A state to wait in, reached from `source`."""
        state = self.fst.state(BLANK)
        self.fst.arc(source, state, word=word)
        return state

    def tolerant(self, state: int) -> int:
        for unit, bonus in FRAME_BONUS.items():
            self.fst.arc(state, state, unit, FRAME_COST - bonus)
        return state

    def say(self, source: int, target: int, slot: Slot) -> None:
        """One of the slot's phones, for a frame or longer."""
        for phone, cost in slot.items():
            if phone:
                held = self.fst.state(phone)
                self.fst.arc(source, held, phone, cost)
                self.fst.arc(held, target)
            else:
                self.fst.arc(source, target, cost=cost)

    def chain(self, source: int, pronunciation: Iterable[Slot]) -> list[int]:
        """The state after each of the slots."""
        states = [source]
        for slot in pronunciation:
            states.append(self.tolerant(self.fst.state(BLANK)))
            self.say(states[-2], states[-1], slot)
        return states[1:]

    def word(self, source: int, target: int, name: str, pronunciations: Iterable[str], cost: float = 0) -> None:
        for pronunciation in pronunciations:
            said = self.chain(self.after(source, name), slots(pronunciation))
            self.fst.arc(said[-1], target, cost=cost + SHORT_COST * max(-2, USUAL_PHONES - len(said)))

    def any_phones(self, source: int, word: str = "<eps>") -> int:
        state = self.tolerant(self.after(source, word))
        self.say(state, state, dict.fromkeys(PHONES, PHONE_COST))
        return state

    def held(self, word: str, unit: str, *later: str) -> int:
        """A unit for some frames on end."""
        state = self.tolerant(self.after(START, word))
        for _ in range(FEWEST_FRAMES[unit]):
            following = self.fst.state()
            self.fst.arc(state, following, unit, -FRAME_BONUS[unit])
            state = following
        self.fst.arc(state, state, BLANK)
        for each in (unit, *later):
            self.fst.arc(state, state, each, -FRAME_BONUS[each])
        return self.tolerant(state)


def graph(vocabulary: Vocabulary) -> Fst:
    build = _Builder()
    fst = build.fst
    noise = build.tolerant(build.after(START, NOISE))
    fst.arc(noise, fst.end)
    fst.arc(noise, noise, NOISY, -FRAME_BONUS[NOISY])
    fst.arc(build.any_phones(START, ANYTHING), fst.end)
    for sound, units in ((HUMMING, HUM), (FILLING, FILLER + HUM), (SLURPING, SLURP)):
        fst.arc(build.held(sound, *units), fst.end)

    lead, before, behind = build.tolerant(build.after(START)), fst.state(), build.tolerant(fst.state(BLANK))
    fst.arc(lead, before)
    for article in vocabulary.language.articles.values():
        whole = [{phone: cost for phone, cost in slot.items() if phone} for slot in slots(article)]
        fst.arc(build.chain(lead, whole)[-1], before, cost=ARTICLE_COST)
    fst.arc(build.held(AFTER_FILLER, FILLER, HUM), before)
    fst.arc(behind, fst.end)

    broken_off, completed = fst.state(), fst.state()
    fst.arc(build.after(broken_off, AFTER_FALSE_START), before)
    fst.arc(build.after(completed, AFTER_CALL), before)
    talk_before, talk_behind = build.any_phones(START, AMID_TALK), fst.state()
    fst.arc(build.any_phones(talk_behind), fst.end, cost=AMID_TALK_COST)
    for answer, pronunciations in vocabulary.language.answers.items():
        build.word(before, behind, answer_token(answer), pronunciations)
    for word in vocabulary.words:
        build.word(before, behind, token(word), word.pronunciations, word.cost)
        if _is_spotted_in_talk(word, vocabulary):
            build.word(talk_before, talk_behind, token(word), word.pronunciations, word.cost)
        if word.pronunciations and word.text == vocabulary.text(word.call):
            *starts, whole_word = build.chain(lead, _heard_from_the_start(slots(word.pronunciations[0])))
            fst.arc(whole_word, completed)
            for state in starts[0 if word.pronunciations[0][0] in VOWELS else 1 :]:
                fst.arc(state, broken_off)
    return fst


def _is_spotted_in_talk(word: Word, vocabulary: Vocabulary) -> bool:
    """Only the usual form of each name is. Plurals and near words would be found in talk by chance."""
    return word.name != Name.NEAR and word.text == vocabulary.text(word.call, word.name)


def _heard_from_the_start(pronunciation: list[Slot]) -> list[Slot]:
    """A false start of which nothing was heard is none."""
    return [{phone: cost for phone, cost in slot.items() if phone or at > 1} for at, slot in enumerate(pronunciation)]


def phrases(vocabulary: Vocabulary) -> list[str]:
    """Every reading, for Vosk's run-time grammar. All words get the same markers, and so the same costs."""
    words = [token(word) for word in vocabulary.words if word.pronunciations]
    readings = [" ".join((*marker, word)) for word in words for marker in MARKERS]
    return [*readings, *map(answer_token, Answer), ANYTHING, NOISE, HUMMING, FILLING, SLURPING]
