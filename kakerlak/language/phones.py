"""The sounds that the model knows, one character each, and how a written word turns into them.

All languages share these phones, so they follow what is heard and not each language's own habits of notation:
p, t and k are aspirated stops, and b, d and g are all the others, voiced or not, as in Danish.
"""

import re
import unicodedata
from collections.abc import Sequence

from kakerlak.language import espeak

VOWELS = "aæɛeiyøuoɔʌə"
PHONES = VOWELS + "ptkbdgfvsʃhjwlmnŋʁɹð"
# The network also has an output for CTC's blank, and one for each kind of sound that is no speech.
BLANK = "_"
HUM = "M"
FILLER = "E"
SLURP = "S"
NOISE = "N"
# These are the network's outputs, in order.
UNITS = BLANK + PHONES + HUM + FILLER + SLURP + NOISE
# IPA's marks of a stressed syllable and a long vowel are kept for the synthetic voices, and not for the network.
STRESS = "ˈ"
LONG = "ː"


def _table(pairs: str) -> dict[int, str]:
    """A table for `str.translate`. In each pair, the first character is replaced by the rest."""
    return {ord(pair[0]): pair[1:] for pair in pairs.split()}


# What becomes of the IPA signs that are not among our phones.
_EVERYWHERE = _table(
    "ɑa ɐʌ εɛ ɪe ʏy ʉy œø ɶø ɵø ɜø ʊo ɒɔ ɤʌ ɯu ɨə ᵻə ɘə ɚəɹ ɡg ɢg ɣg qk ck ɟg ɖd ʈt βv ʋv θf ðd zs ʦts ʒʃ ʂʃ ʐʃ "
    "ɕʃ ʑʃ çʃ ɦh xʁ χʁ ʀʁ rɹ ɾɹ ɽɹ ɻɹ ɫl ɭl ɬl ʎlj ɲnj ɳn ɱm ʝj ɥw"
)
# A diphthong is written as a vowel and a glide.
_DIPHTHONGS = {"aɪ": "aj", "eɪ": "ɛj", "ɔɪ": "ɔj", "aʊ": "aw", "oʊ": "ow", "əʊ": "əw", "ɔø": "ɔj", "ɛɪ": "ɛj"}
# Where a language's sign stands for another sound than it does elsewhere.
_LOCAL = {
    "da": _table("aæ ðð ɔɔ ɒo"),
    "de": _table("rʁ ɾʁ ɜʌ"),
    "en": _table("ɾd"),
}
# In these languages p, t and k are aspirated, except after s.
_ASPIRATING = {"da", "de", "en", "nb", "sv"}
_LENIS = str.maketrans("ptk", "bdg")
_VOWEL = f"[{VOWELS}]"


def _with_glide(phoneme: str) -> str:
    if phoneme.startswith(STRESS):
        return STRESS + _DIPHTHONGS.get(phoneme[1:], phoneme[1:])
    return _DIPHTHONGS.get(phoneme.lstrip("ˈˌ"), phoneme)


def _folded(phonemes: Sequence[str], language: str) -> str:
    """espeak's phonemes for one word in our alphabet, with stress and length still marked."""
    sounds = "".join(_with_glide(phoneme) for phoneme in phonemes if not phoneme.startswith("("))  # as in "(en)"
    if language == "da":
        sounds = _danish_ipa(sounds)
    sounds = sounds.translate(_EVERYWHERE | _LOCAL.get(language, {}))
    return "".join(c for c in unicodedata.normalize("NFD", sounds) if c in PHONES + STRESS + LONG)


def _danish_ipa(sounds: str) -> str:
    """Mend espeak's Danish, which marks short vowels with ʔ and has one sign for every r."""
    vowel = "[aɑeεɛiouyœøɒɔʌə]"
    sounds = re.sub(r"ˈ([eɛiouyœɑ]|[aɒ](?=[^ɐ]?(?:ə|ʔʌ|$)))(?![ːɑ])", r"ˈ\1ː", sounds)
    sounds = re.sub("[ʔ?ˌ]", "", sounds)
    sounds = re.sub(f"(?<!{vowel})(?<!ː)ɐ̯", "ʁ", sounds)
    sounds = re.sub("(?:ɒː?ɐ̯|ɒː?ɒ|ʌɐ̯|ʌː|ɔɔ)(?:ʌ$)?", "ɔː", sounds)
    return re.sub("ɒ(?=ː?w)", "ɔ", sounds).replace("ʁa", "ʁɑ").replace("ʁˈa", "ʁˈɑ").replace("aj", "ɑj")


def spoken(phonemes: Sequence[str], language: str) -> str:
    """One word as it is said, with stress and length marked."""
    sounds = _folded(phonemes, language)

    def lenis(pattern: str) -> str:
        return re.sub(pattern, lambda stop: stop[0].translate(_LENIS), sounds)

    sounds = lenis("(?<=s)[ptk](?!$)" if language in _ASPIRATING else "[ptk](?![sʃ]|$)")
    if language == "da":
        sounds = lenis(f"(?<=.)[ptk](?=[əʌ]|[ie]$|eŋ|[^{VOWELS}ˈʁljvʃ]|[lʁ][əʌ])")
        sounds = re.sub("n(?=[kg])", "ŋ", sounds)
    if language == "de":
        sounds = re.sub(f"(?<={_VOWEL}|ː)ʁ(?!ˈ?{_VOWEL})", "ʌ", sounds)
    return re.sub(r"(.)ː?\1", lambda twice: twice[1] + LONG if twice[1] in VOWELS else twice[1], sounds)


def plain(sounds: str) -> str:
    """Only the phones, with none twice in a row."""
    return re.sub(r"(.)\1+", r"\1", "".join(c for c in sounds if c in PHONES))


def transcribe(text: str, voice: str) -> str:
    """The text as it is said, with stress, length and the spaces between words. `voice` is espeak's, such as en-us."""
    return " ".join(spoken(word, voice.split("-")[0]) for word in espeak.ipa(text, voice))
