"""Model-made labels for Danish recordings that come without a text, or with one that is not quite what is said."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from kakerlak.audio.sound import RATE, Sound, at_level, trimmed
from kakerlak.language.phones import plain, transcribe
from simulation.clips import Clip, read
from simulation.corpus.debian import tux_paint
from simulation.corpus.labels import TRIM_DB, labelled
from simulation.corpus.manifests import rows

# This model writes the text of the recordings that have none.
TRANSCRIBING_MODEL = "openai/whisper-small"
# This faster one is enough to check a text that is already there.
CHECKING_MODEL = "openai/whisper-base"
# Whisper takes as long for one clip as for 30 seconds, so clips are joined into windows of up to this length.
WINDOW_SAMPLES = 28 * RATE
# One second of silence lies between the clips of a window, so that each token's time shows its clip.
GAP_SAMPLES = RATE
# Every clip of a window is brought to this level.
LEVEL_DBFS = -22
# A token's time may be this far past the end of the clip that it belongs to.
TIMESTAMP_SLACK_SECONDS = 0.2
# A recording of 7 s or more is not transcribed: it is too long to train on.
LONGEST_RECORDING_SAMPLES = 7 * RATE
# A stamp of 3 s or more is left out: it holds more than the stamp's name.
LONGEST_STAMP_SAMPLES = 3 * RATE
# A stamp is kept if its phones and those that Whisper hears are at least this similar, from 0 to 1.
LEAST_SIMILARITY = 0.4
# Whisper's text starts like this where the speaker says "en" or "et".
WRITTEN_ARTICLE = r"\W*[eiæ][nmtd]"
# A label starts like this where the stamp's text has "en" or "et".
ARTICLE_PHONES = "^[eɛ][ntd]"


def _windows(sounds: list[Sound]) -> Iterator[list[Sound]]:
    window: list[Sound] = []
    for sound in sounds:
        if sum(len(each) + GAP_SAMPLES for each in [*window, sound]) > WINDOW_SAMPLES:
            yield window
            window = []
        window.append(sound)
    yield window


def _transcribed(sounds: list[Sound], model_name: str) -> Iterator[tuple[Sound, str]]:
    """Give each sound with its text. Whisper is made to spell numbers out."""
    processor = WhisperProcessor.from_pretrained(model_name)
    model = WhisperForConditionalGeneration.from_pretrained(model_name, attn_implementation="eager")
    digits = [number for token, number in processor.tokenizer.get_vocab().items() if re.fullmatch(r"Ġ?\d+", token)]
    model.generation_config.suppress_tokens = [*model.generation_config.suppress_tokens, *digits]
    for window in _windows([at_level(sound, LEVEL_DBFS) for sound in sounds]):
        joined = np.concatenate([np.pad(sound, GAP_SAMPLES // 2) for sound in window])
        ends = np.cumsum([len(sound) + GAP_SAMPLES for sound in window]) / RATE
        features = processor(joined, sampling_rate=RATE, return_tensors="pt", return_attention_mask=True)
        with torch.no_grad():
            result = model.generate(**features, language="da", return_token_timestamps=True)
        tokens: list[list[int]] = [[] for _ in window]
        for token, time in zip(result["sequences"][0].tolist(), result["token_timestamps"][0].tolist(), strict=True):
            tokens[min(int(np.searchsorted(ends, time - TIMESTAMP_SLACK_SECONDS)), len(window) - 1)].append(token)
        for sound, its_tokens in zip(window, tokens, strict=True):
            yield sound, processor.decode(its_tokens, skip_special_tokens=True)


def untranscribed_danish(data: Path, share: float) -> Iterator[Clip]:
    names = sorted(each.name for each in data.glob("*-da-untranscribed"))
    sounds = [trimmed(read(path), TRIM_DB) for path, _ in rows(data, names, "speech", share)]
    short_sounds = [sound for sound in sounds if len(sound) < LONGEST_RECORDING_SAMPLES]
    for sound, text in _transcribed(short_sounds, TRANSCRIBING_MODEL):
        yield from labelled(sound, text, "da")


def danish_stamps(packages: Path, share: float) -> Iterator[Clip]:
    """Give Tux Paint's Danish stamps, with the article taken out of the label where it is not spoken.

    Where the text is "En gris", the speaker says "gris" as often. A model trained on the text hears "en" everywhere.
    """
    clips = [clip for clip in tux_paint(packages, ["da"], share) if len(clip.sound) < LONGEST_STAMP_SAMPLES]
    for clip, (_, text) in zip(clips, _transcribed([clip.sound for clip in clips], CHECKING_MODEL), strict=True):
        heard, label = plain(transcribe(text, "da")), clip.label
        if not re.match(WRITTEN_ARTICLE, text.lower()):
            label = re.sub(ARTICLE_PHONES, "", label)
        if difflib.SequenceMatcher(None, heard, label).ratio() >= LEAST_SIMILARITY:
            yield Clip(clip.sound, label)
