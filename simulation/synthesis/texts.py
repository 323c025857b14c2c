"""What the synthetic voices say: the game's words, their near misses, and Danish at large."""

import functools
import random
import re

import wordfreq

from kakerlak.language.phones import VOWELS, plain, transcribe

# The ways Danes and their six-year-olds say each call, in the model's phones. The first three are an adult's.
CALLS = (
    "svˈamp svˈamp svˈamp svˈamb svˈamb svˈaːmp sfˈamp swˈamp vˈamp fˈamp svˈambə",
    "pˈɔː pˈɔː pˈɔː pˈɔːɔ pˈɔːɔ pˈɔːɔ pˈɔːʌ pˈɔːʌ pˈoːʌ pˈɔːʁʌ bˈɔːɔ",
    "tʃˈiːli tʃˈiːli tʃˈili tjˈiːli ʃˈiːli ʃˈili sjˈiːli tˈiːli sˈiːli tʃˈiːliʌ",
    "gˈuləʁoð gˈuləʁoːð gˈulʌʁoð gˈulʌʁoːð gˈuːləʁoð gˈulʁoð gˈulʌoð guləʁˈoːð gˈuləʁo gˈuləwoð dˈuləʁoð gˈuləʁøðʌ",
)
# espeak-ng reads these, so that the game's own words and the referee's robot voice are no strangers.
GAME_WORDS = {
    "da": "svamp porre chili gulerod " * 3
    + "champignon løgplante chilifrugt rodfrugt ja nej videre stop pause hund kat",
    "de": "pilz lauch chili karotte paprika tomate zwiebel weiter",
    "en-us": "mushroom leek chili carrot pepper onion",
}
# The variant's second names, and the words that players say for a call by mistake.
RARER_CALLS = (
    "ʃˈampinjʌŋ ʃˈambinjʌŋ ʃˈambenjʌŋ lˈʌjplændə tʃˈiːlifʁogt ʃˈilifʁogd ʁˈoðfʁogt ʁˈoðfʁɔgd pˈewʌ lˈʌj slˈuʌp"
)
# Words that sound like a call, or that are often said at the table, and must not be heard as one.
NEAR_MISSES = (
    "kamp damp lampe svane svar svag svært sving svømme stamp sand sang samt stram hvad vand varm sump "
    "borre korre forre hår går får tørre større på par bare purre pote pære høre morgen hvor vores sorry "
    "lille ville stille tidlig billig chip chips tiger silke sild skille Emilie Willy sige til fordi "
    "guld gule gulv rod rød god kugle hullerod mod fod guldfisk gudskelov "
    "mor far min din tur nej ja okay hvem nu mig dig hov av øv haha igen vent kom så nam mums mand mormor øre øje æg"
)
# Each pattern is an ending that Danes swallow, and what is left of it.
REDUCTIONS = (("ə(?=[nlð](?: |$))", ""), (f"(?<=[{VOWELS}ːjwðlnm])ə(?= |$)", ""), ("ːjə", "ːə"))


@functools.cache
def _danish_words() -> tuple[list[str], list[str]]:
    """List the function words, which are the commonest, and then the content words."""
    words = [word for word in wordfreq.top_n_list("da", 20_000) if re.fullmatch("[a-zæøå]{2,12}", word)]
    return words[:120], [word for word in words[120:] if len(word) > 2]


def danish_text(rng: random.Random, most_words: int = 1) -> str:
    """Draw up to so many content words, the common ones more often, at times with a function word before one."""
    (function_words, content_words), words = _danish_words(), []
    for _ in range(rng.randint(1, most_words)):
        words += [rng.choice(function_words)] if rng.random() < 0.12 * most_words else []
        words.append(content_words[int(len(content_words) * rng.random() ** 1.6)])
    return " ".join(words)


def danish_phones(rng: random.Random) -> str:
    """Draw the phones of a casually spoken Danish word. There are at least two."""
    phones = transcribe(danish_text(rng), "da")
    for pattern, remainder in REDUCTIONS:
        phones = re.sub(pattern, remainder, phones) if rng.random() < 0.3 else phones
    return phones if len(plain(phones)) >= 2 else danish_phones(rng)


def game_phones(rng: random.Random) -> str:
    """Draw the phones of a near miss, or those of a call, which at times comes after "en"."""
    if rng.random() < 0.22:
        return transcribe(rng.choice(NEAR_MISSES.split()), "da")
    call = rng.choice((RARER_CALLS if rng.random() < 0.15 else rng.choice(CALLS)).split())
    return f"en {call}" if rng.random() < 0.07 else call
