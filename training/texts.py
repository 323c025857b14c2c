"""What the synthetic voices say: the game's words, their near misses, and Danish at large."""

import functools
import random
import re

import wordfreq

from kakerlak.language.phones import VOWELS, plain, transcribe

# The ways Danes and their six-year-olds say the calls, in the model's phones.
CALLS = (
    "svˈamp svˈamp svˈamp svˈamb svˈamb svˈaːmp sfˈamp swˈamp vˈamp fˈamp svˈambə",
    "pˈɔː pˈɔː pˈɔː pˈɔːɔ pˈɔːɔ pˈɔːɔ pˈɔːʌ pˈɔːʌ pˈoːʌ pˈɔːʁʌ bˈɔːɔ",
    "tʃˈiːli tʃˈiːli tʃˈili tjˈiːli ʃˈiːli ʃˈili sjˈiːli tˈiːli sˈiːli tʃˈiːliʌ",
    "gˈuləʁoð gˈuləʁoːð gˈulʌʁoð gˈulʌʁoːð gˈuːləʁoð gˈulʁoð gˈulʌoð guləʁˈoːð gˈuləʁo gˈuləwoð dˈuləʁoð gˈuləʁøðʌ",
)
RARER_CALLS = (
    "ʃˈampinjʌŋ ʃˈambinjʌŋ ʃˈambenjʌŋ lˈʌjplændə tʃˈiːlifʁogt ʃˈilifʁogd ʁˈoðfʁogt ʁˈoðfʁɔgd pˈewʌ lˈʌj slˈuʌp"
)
NEAR_MISSES = (
    "kamp damp lampe svane svar svag svært sving svømme stamp sand sang samt stram hvad vand varm sump "
    "borre korre forre hår går får tørre større på par bare purre pote pære høre morgen hvor vores sorry "
    "lille ville stille tidlig billig chip chips tiger silke sild skille Emilie Willy sige til fordi "
    "guld gule gulv rod rød god kugle hullerod mod fod guldfisk gudskelov "
    "mor far min din tur nej ja okay hvem nu mig dig hov av øv haha igen vent kom så nam mums mand mormor øre øje æg"
)


@functools.cache
def _danish() -> tuple[list[str], list[str]]:
    words = [word for word in wordfreq.top_n_list("da", 20_000) if re.fullmatch("[a-zæøå]{2,12}", word)]
    return words[:120], [word for word in words[120:] if len(word) > 2]


def danish_text(rng: random.Random, most_words: int = 1) -> str:
    """A common word, at times with small words and more words around it."""
    small, large = _danish()
    words = []
    for _ in range(rng.randint(1, most_words)):
        words += [rng.choice(small)] * (rng.random() < 0.12 * most_words)
        words.append(large[int(len(large) * rng.random() ** 1.6)])
    return " ".join(words)


def casually(sounds: str, rng: random.Random) -> str:
    """Swallow an ending or two, as Danes do."""
    for pattern, swallowed in (("ə(?=[nlð](?: |$))", ""), (f"(?<=[{VOWELS}ːjwðlnm])ə(?= |$)", ""), ("ːjə", "ːə")):
        if rng.random() < 0.3:
            sounds = re.sub(pattern, swallowed, sounds)
    return sounds


def danish_sounds(rng: random.Random, most_words: int = 1) -> str:
    while len(plain(sounds := casually(transcribe(danish_text(rng, most_words), "da"), rng))) < 2:
        pass
    return sounds


def game_sounds(rng: random.Random) -> str:
    """A call, alone, after "en", or stammered; or a word that is nearly one."""
    draw = rng.random()
    if draw < 0.22:
        return transcribe(rng.choice(NEAR_MISSES.split()), "da")
    call = rng.choice((RARER_CALLS if draw < 0.34 else rng.choice(CALLS)).split())
    if rng.random() < 0.07:
        return "en " + call
    if rng.random() < 0.06:
        return re.split(f"(?<=[{VOWELS}])", rng.choice(CALLS).split()[0])[0] + ", " + call
    return call
