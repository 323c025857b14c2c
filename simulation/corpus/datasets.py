"""Every dataset that either recipe trains on, and the step that makes it. A word's label is its phones."""

from collections.abc import Callable

from kakerlak.audio.sound import Sound
from kakerlak.language.phones import FILLER, HUM, SLURP
from simulation.cache import Files, Scratch, Step
from simulation.clips import NOISE_LABEL
from simulation.corpus import alignment, debian, manifests
from simulation.draws import drawn
from simulation.synthesis import clatter, held_sounds, segments, slurps, splicing, texts, tts

PACKAGES = Scratch("packages")
WORD_SOURCES = ("speech-commands-ar", "speech-commands-en", "picovoice-en", "hymel-en", "commons-de", "asterisk-da")
# Tux Paint's stamps are named in these languages, which gives thousands of different words.
STAMP_LANGUAGES = ("fr", "nl", "ro", "ca", "es", "el", "bg", "ru", "be")
# KLettres' other speakers are left out, since fillers and hums of theirs are measured on.
SYLLABLE_LANGUAGES = ("da", "en", "en_GB", "fr", "hu", "it", "es", "lt", "cs")


def datasets(data: Files, model: Files, share: float) -> dict[str, Step]:
    """A step runs only when a recipe asks for it. `model` aligns speech, and `share` is less than 1 for a trial."""

    def many(count: int) -> int:
        return max(20, round(count * share))

    def made(make: Callable[..., Sound], label: str, count: int, *materials: object) -> Step:
        return Step(drawn, make, label, many(count), *materials)

    real = {f"{kind}-real": Step(manifests.sounds, data, kind) for kind in manifests.LABELS}
    words = Step(manifests.speech, data, WORD_SOURCES, share, "word")
    children = Step(alignment.words, data, model, manifests.LEARNERS, 0.7 * share, True)
    germanic = Step(alignment.words, data, model, manifests.SENTENCES, share)
    nasals, vowels, open_vowels = (
        Step(segments.segments, [words, germanic], pattern)
        for pattern in (segments.NASAL_ENDING, segments.FILLER_VOWEL, splicing.VOWEL_OF_PORRE)
    )
    aspirations = Step(splicing.aspirations, [words, germanic, children])
    return real | {
        "words": words,
        "aligned-children": children,
        "aligned-adults": Step(alignment.words, data, model, manifests.LEARNERS, 0.5 * share),
        "aligned-germanic": germanic,
        "stamps": Step(debian.tux_paint, PACKAGES, STAMP_LANGUAGES, share),
        "syllables": Step(debian.syllables, PACKAGES, SYLLABLE_LANGUAGES),
        "danish-stamps": Step(alignment.as_spoken, Step(debian.tux_paint, PACKAGES, ("da",), share), model),
        "danish-transcribed": Step(manifests.transcribed, data, share),
        "family-calls": Step(manifests.speech, data, (), share, "call"),
        "sentences": Step(manifests.speech, data, (*manifests.SENTENCES, "fleurs"), share, "sentence"),
        "sentences-children": Step(manifests.speech, data, manifests.LEARNERS, share, "sentence", True),
        "sentences-dutch": Step(debian.fish_fillets, PACKAGES, share),
        "sentences-telephone": Step(debian.telephone_prompts, PACKAGES, share),
        "talk": Step(manifests.talk, data, share),
        "slurp-made": made(slurps.synthetic, SLURP, 2500, real["slurp-real"], real["noise-real"]),
        "slurp-varied": made(slurps.varied, SLURP, 600, real["slurp-real"]),
        "clatter": made(clatter.clatter, NOISE_LABEL, 1200),
        "din": made(clatter.din, NOISE_LABEL, 600),
        "outbursts": made(held_sounds.outburst, NOISE_LABEL, 900, vowels, nasals),
        "outbursts-real": Step(manifests.sounds, data, "noise", ("cough", "laugh", "sneeze", "burp", "crying baby")),
        "mmm-made": made(held_sounds.hum, HUM, 800, nasals),
        "mmm-drawn": made(splicing.drawn_out, HUM, 800, nasals, real["mmm-real"], 2.5),
        "filler-made": made(held_sounds.filler, FILLER, 700, vowels, nasals),
        "filler-drawn": made(splicing.drawn_out, FILLER, 700, vowels, real["filler-real"], 1),
        "porre": made(splicing.porre, "pɔ", 700, aspirations, open_vowels, real["filler-real"]),
        "espeak": Step(tts.espeak, many(2000), 1),
        "espeak-talk": Step(tts.espeak, many(400), 4),
        "piper-game": Step(tts.neural, texts.game_phones, many(400)),
        "piper-danish": Step(tts.neural, texts.danish_phones, many(4000)),
        "kokoro-game": Step(tts.neural, texts.game_phones, many(500), PACKAGES),
        "kokoro-danish": Step(tts.neural, texts.danish_phones, many(600), PACKAGES),
    }
