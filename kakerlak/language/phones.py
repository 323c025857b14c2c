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
BLANK, HUM, FILLER, SLURP, NOISE = "_", "M", "E", "S", "N"
UNITS = BLANK + PHONES + HUM + FILLER + SLURP + NOISE  # the network's outputs, in order
STRESS, LONG = "ˈ", "ː"


def _table(pairs: str) -> dict[int, str]:
    return {ord(pair[0]): pair[1:] for pair in pairs.split()}


_EVERYWHERE = _table(
    "ɑa ɐʌ εɛ ɪe ʏy ʉy œø ɶø ɵø ɜø ʊo ɒɔ ɤʌ ɯu ɨə ᵻə ɘə ɚəɹ ɡg ɢg ɣg qk ck ɟg ɖd ʈt βv ʋv θf ðd zs ʦts ʒʃ ʂʃ ʐʃ "
    "ɕʃ ʑʃ çʃ ɦh xʁ χʁ ʀʁ rɹ ɾɹ ɽɹ ɻɹ ɫl ɭl ɬl ʎlj ɲnj ɳn ɱm ʝj ɥw"
)
_DIPHTHONGS = {"aɪ": "aj", "eɪ": "ɛj", "ɔɪ": "ɔj", "aʊ": "aw", "oʊ": "ow", "əʊ": "əw", "ɔø": "ɔj", "ɛɪ": "ɛj"}
_LOCAL = {
    "da": _table("aæ ðð ɔɔ ɒo"),
    "de": _table("rʁ ɾʁ ɜʌ"),
    "en": _table("ɾd"),
}
_ASPIRATING = {"da", "de", "en", "nb", "sv"}
_LENIS = str.maketrans("ptk", "bdg")
_V = f"[{VOWELS}]"


def _folded(phonemes: Sequence[str], language: str) -> str:
    """espeak's phonemes for one word in our alphabet, with stress and length still marked."""
    sounds = "".join(_DIPHTHONGS.get(p.lstrip("ˈˌ"), p) if p[0] != STRESS else STRESS + _DIPHTHONGS.get(p[1:], p[1:])
                     for p in phonemes if not p.startswith("("))  # fmt: skip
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
        sounds = re.sub(f"(?<={_V}|ː)ʁ(?!ˈ?{_V})", "ʌ", sounds)
    return re.sub(r"(.)ː?\1", lambda twice: twice[1] + LONG * (twice[1] in VOWELS), sounds)


def plain(sounds: str) -> str:
    """Only the phones, with none twice in a row."""
    return re.sub(r"(.)\1+", r"\1", "".join(c for c in sounds if c in PHONES))


def transcribe(text: str, voice: str) -> str:
    """The text as it is said, with stress, length and the spaces between words. `voice` is espeak's, such as en-us."""
    return " ".join(spoken(word, voice.split("-")[0]) for word in espeak.ipa(text, voice))
