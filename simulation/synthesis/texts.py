"""What the synthetic voices say: the game's words, their near misses, and Danish at large."""

import functools
import random
import re

import wordfreq

from kakerlak.language.phones import VOWELS, plain, transcribe

# The ways Danes and their six-year-olds say each call, in the model's phones. A common way is listed more than once.
CALLS = (
    "svˈamp svˈamp svˈamp svˈamb svˈamb svˈaːmp sfˈamp swˈamp vˈamp fˈamp svˈambə",
    "pˈɔː pˈɔː pˈɔː pˈɔːɔ pˈɔːɔ pˈɔːɔ pˈɔːʌ pˈɔːʌ pˈoːʌ pˈɔːʁʌ bˈɔːɔ",
    "tʃˈiːli tʃˈiːli tʃˈili tjˈiːli ʃˈiːli ʃˈili sjˈiːli tˈiːli sˈiːli tʃˈiːliʌ",
    "gˈuləʁoð gˈuləʁoːð gˈulʌʁoð gˈulʌʁoːð gˈuːləʁoð gˈulʁoð gˈulʌoð guləʁˈoːð gˈuləʁo gˈuləwoð dˈuləʁoð gˈuləʁøðʌ",
)
# The first so many of each are an adult's ways.
ADULTS_WAYS = 3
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

# Words are drawn from this many of the commonest in Danish.
VOCABULARY_WORDS = 20_000
# The commonest of them are function words, which are said only before another word.
FUNCTION_WORDS = 120
# For each word that a text may have, this is the chance of a function word before a word.
FUNCTION_WORD_CHANCE = 0.12
# A word's rank is a uniform draw to this power, which favours the common words.
RANK_POWER = 1.6
# Each reduction is made in this share of the texts.
REDUCTION_SHARE = 0.3
# This share of the game's texts is near misses.
NEAR_MISS_SHARE = 0.22
# This share of them is rarer calls.
RARER_CALL_SHARE = 0.12
# This share of the calls comes after "en".
ARTICLE_SHARE = 0.07


@functools.cache
def _danish_words() -> tuple[list[str], list[str]]:
    """List the function words and the content words, each with the commonest first."""
    words = [word for word in wordfreq.top_n_list("da", VOCABULARY_WORDS) if re.fullmatch("[a-zæøå]{2,12}", word)]
    return words[:FUNCTION_WORDS], [word for word in words[FUNCTION_WORDS:] if len(word) > 2]


def danish_text(rng: random.Random, most_words: int = 1) -> str:
    """Draw up to so many content words, at times with function words among them."""
    function_words, content_words = _danish_words()
    words = []
    for _ in range(rng.randint(1, most_words)):
        function_word = rng.choice(function_words)
        if rng.random() < FUNCTION_WORD_CHANCE * most_words:
            words.append(function_word)
        words.append(content_words[int(len(content_words) * rng.random() ** RANK_POWER)])
    return " ".join(words)


def _reduced(phones: str, rng: random.Random) -> str:
    for pattern, remainder in REDUCTIONS:
        if rng.random() < REDUCTION_SHARE:
            phones = re.sub(pattern, remainder, phones)
    return phones


def danish_phones(rng: random.Random, most_words: int = 1) -> str:
    """Draw the phones of a casually spoken Danish text. There are at least two."""
    while True:
        phones = _reduced(transcribe(danish_text(rng, most_words), "da"), rng)
        if len(plain(phones)) >= 2:
            return phones


def game_phones(rng: random.Random) -> str:
    """Draw the phones of a call, alone or after "en", or those of a near miss."""
    draw = rng.random()
    if draw < NEAR_MISS_SHARE:
        return transcribe(rng.choice(NEAR_MISSES.split()), "da")
    pronunciations = RARER_CALLS if draw < NEAR_MISS_SHARE + RARER_CALL_SHARE else rng.choice(CALLS)
    call = rng.choice(pronunciations.split())
    return f"en {call}" if rng.random() < ARTICLE_SHARE else call
