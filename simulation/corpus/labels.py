"""Labels for real speech: the phones that espeak-ng gives for its text."""

import functools
import math
import random
import re
from collections.abc import Iterator
from typing import TypeVar

from kakerlak.audio.sound import RATE, Sound, trimmed
from kakerlak.language.phones import plain, transcribe
from simulation.clips import RUMBLE_HZ, Clip, filtered

Item = TypeVar("Item")

# Speech is trimmed this far below its peak, which keeps the soft consonants at its ends.
TRIM_DB = 35
# A longer clip would leave room for very few others in its batch.
LONGEST_SECONDS = 6.5
# Speech has between so many phones a second, after its first second. Any other clip does not hold just its text.
FEWEST_PHONES, MOST_PHONES = 3, 22
# A text with a digit, a placeholder or a remark in brackets is not read out as it is written.
NOT_READ_AS_WRITTEN = r"[\d\[(<%]"
# These are espeak-ng's voices for the languages that the sources name otherwise.
ESPEAK_VOICES = {"en": "en-us", "en_GB": "en"}
# Arabic is written without its short vowels, so espeak-ng cannot read it. These phones are model-labelled.
ARABIC_PHONES = {
    "خلف": "ʁalf", "إلغاء": "elʁa", "إغلاق": "eʁlag", "رقم": "ɹagam", "اتجاه": "etiʃæh", "تعطيل": "tadil",
    "أسفل": "æsfæl", "ثمانية": "fæmænjæ", "تفعيل": "tæfeil", "إدخال": "edʁal", "خمسة": "ʁamsæ", "أمام": "æmæm",
    "أربعة": "aɹbaæ", "يسار": "jæsaɹ", "تحريك": "tæhɹik", "التالي": "ætæli", "تسعة": "tesæ", "لا": "læ",
    "موافق": "muwæfeg", "واحد": "wæhed", "فتح": "fæth", "خيارات": "ʁijaɹat", "السابق": "æsæbeg",
    "استقبال": "esdegbæl", "تسجيل": "tæsʃil", "يمين": "jæmin", "تدوير": "tædwiɹ", "إرسال": "eɹsæl", "سبعة": "sæbæ",
    "ستة": "setæ", "ابدأ": "ebdæ", "توقف": "tawagaf", "ثلاثة": "fælæfæ", "اثنان": "efnæn", "تراجع": "taɹaʃa",
    "أعلى": "alæ", "نعم": "naæm", "صفر": "sefɹ", "تكبير": "tækbiɹ", "تصغير": "tasʁiɹ",
}  # fmt: skip


def some(items: list[Item], share: float) -> list[Item]:
    return random.Random(0).sample(items, math.ceil(len(items) * share))


@functools.cache
def phones_of(text: str, language: str) -> str:
    return ARABIC_PHONES.get(text) or plain(transcribe(text, ESPEAK_VOICES.get(language, language)))


def labelled(sound: Sound, text: str, language: str, speaker: str = "") -> Iterator[Clip]:
    """Give the sound as one clip, or as none if it is too long or the text cannot be what was said."""
    if len(sound) == 0 or re.search(NOT_READ_AS_WRITTEN, text):
        return
    sound, label = trimmed(filtered(sound, low=RUMBLE_HZ), TRIM_DB), phones_of(text, language)
    if label and len(label) / MOST_PHONES < len(sound) / RATE < min(LONGEST_SECONDS, 1 + len(label) / FEWEST_PHONES):
        yield Clip(sound, label, speaker)
