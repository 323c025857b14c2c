"""Every dataset that either recipe trains on, and the step that makes it. A word's label is its phones."""

from kakerlak.language.phones import FILLER, HUM
from simulation.cache import Files, Scratch, Step
from simulation.corpus import alignment, debian, manifests, transcription
from simulation.synthesis import clatter, held_sounds, outbursts, slurps, splicing, tts

PACKAGES = Scratch("packages")
WORD_SOURCES = ("speech-commands-ar", "speech-commands-en", "picovoice-en", "hymel-en", "commons-de", "asterisk-da")
SENTENCE_SOURCES = ("kerstin-de", "asterisk-sv", "fleurs")
# Tux Paint's stamps are named in these languages, which gives thousands of different words.
STAMP_LANGUAGES = ("fr", "nl", "ro", "ca", "es", "el", "bg", "ru", "be")
# KLettres' other speakers are left out, since fillers and hums of theirs are measured on.
SYLLABLE_LANGUAGES = ("da", "en", "en_GB", "fr", "hu", "it", "es", "lt", "cs")


def datasets(data: Files, acoustic_model: Files, share: float) -> dict[str, Step]:
    """A step runs only when a recipe asks for it. `share` is less than 1 for a trial on fewer clips."""

    def many(count: int) -> int:
        return max(20, round(count * share))

    real = {f"{kind}-real": Step(manifests.sounds, data, kind) for kind in manifests.LABELS}
    words = Step(manifests.words, data, WORD_SOURCES, share)
    stamps = Step(debian.tux_paint, PACKAGES, STAMP_LANGUAGES, share)
    aligned = {
        "aligned-children": Step(alignment.words, data, acoustic_model, (manifests.CHILDREN,), 0.5 * share),
        "aligned-germanic": Step(alignment.words, data, acoustic_model, SENTENCE_SOURCES[:2], share),
    }
    return (
        real
        | aligned
        | {
            "words": words,
            "stamps": stamps,
            "syllables": Step(debian.syllables, PACKAGES, SYLLABLE_LANGUAGES),
            "danish-stamps": Step(transcription.danish_stamps, PACKAGES, share),
            "danish-transcribed": Step(transcription.untranscribed_danish, data, share),
            "family-calls": Step(manifests.speech, data, (), share, "call"),
            "sentences": Step(manifests.speech, data, SENTENCE_SOURCES, share),
            "sentences-children": Step(manifests.speech, data, (manifests.CHILDREN,), share),
            "sentences-dutch": Step(debian.fish_fillets, PACKAGES, share),
            "sentences-telephone": Step(debian.telephone_prompts, PACKAGES, share),
            "talk": Step(manifests.talk, data, share),
            "slurp-made": Step(slurps.synthetic_slurps, real["slurp-real"], real["noise-real"], many(2500)),
            "slurp-varied": Step(slurps.varied_slurps, real["slurp-real"], many(600)),
            "clatter": Step(clatter.clatter, many(1200)),
            "din": Step(clatter.din, many(600)),
            "outbursts": Step(outbursts.outbursts, words, many(900)),
            "mmm-made": Step(held_sounds.hums, words, many(700)),
            "mmm-drawn": Step(splicing.drawn_out, words, HUM, many(700)),
            "filler-made": Step(held_sounds.fillers, words, many(700)),
            "filler-drawn": Step(splicing.drawn_out, words, FILLER, many(700)),
            "porre": Step(splicing.porre, [words, *aligned.values()], real["filler-real"], many(700)),
            "espeak": Step(tts.espeak, many(2000), 1),
            "espeak-talk": Step(tts.espeak, many(400), 4),
            "piper-game": Step(tts.piper, "game_phones", many(400)),
            "piper-danish": Step(tts.piper, "danish_phones", many(4000)),
            "kokoro-game": Step(tts.kokoro, "game_phones", many(500), PACKAGES),
            "kokoro-danish": Step(tts.kokoro, "danish_phones", many(600), PACKAGES),
        }
    )
