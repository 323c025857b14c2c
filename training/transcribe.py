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
from training.clips import Clip, manifest, read
from training.recordings import said, tux_paint

GAP = RATE
LEAST_ALIKE = 0.4  # of a stamp's text and what Whisper hears


def _windows(sounds: list[Sound]) -> Iterator[list[Sound]]:
    """Whisper pays for 30 seconds however little it hears, so it gets many clips at once."""
    window: list[Sound] = []
    for sound in sounds:
        if sum(len(each) + GAP for each in [*window, sound]) > 28 * RATE:
            yield window
            window = []
        window.append(sound)
    yield window


def _transcribed(sounds: list[Sound], teacher: str) -> Iterator[tuple[Sound, str]]:
    processor = WhisperProcessor.from_pretrained(teacher)
    model = WhisperForConditionalGeneration.from_pretrained(teacher, attn_implementation="eager")
    digits = [number for token, number in processor.tokenizer.get_vocab().items() if re.fullmatch(r"Ġ?\d+", token)]
    model.generation_config.suppress_tokens = [*model.generation_config.suppress_tokens, *digits]  # spell them out
    for window in _windows([at_level(sound, -22) for sound in sounds]):
        joined = np.concatenate([np.pad(sound, (GAP // 2, GAP // 2)) for sound in window])
        ends = np.cumsum([len(sound) + GAP for sound in window]) / RATE
        heard = processor(joined, sampling_rate=RATE, return_tensors="pt", return_attention_mask=True)
        with torch.no_grad():
            result = model.generate(**heard, language="da", return_token_timestamps=True)
        tokens: list[list[int]] = [[] for _ in window]
        for token, time in zip(result["sequences"][0].tolist(), result["token_timestamps"][0].tolist(), strict=True):
            tokens[min(int(np.searchsorted(ends, time - 0.2)), len(window) - 1)].append(token)
        for sound, own in zip(window, tokens, strict=True):
            yield sound, processor.decode(own, skip_special_tokens=True)


def untranscribed_danish(data: Path) -> Iterator[Clip]:
    folders = sorted(data.glob("*-da-untranscribed"))
    sounds = [trimmed(read(folder / row["path"]), 35) for folder in folders for row in manifest(folder)]
    for sound, text in _transcribed([each for each in sounds if len(each) < 7 * RATE], "openai/whisper-small"):
        yield from said(sound, text, "da")


def danish_stamps(debian: Path) -> Iterator[Clip]:
    """Where the text is "En gris", the speaker says "gris" as often. Left so, the model hears "en" everywhere."""
    clips = [clip for clip in tux_paint(debian, "da") if len(clip.sound) < 3 * RATE]
    for clip, (_, text) in zip(clips, _transcribed([clip.sound for clip in clips], "openai/whisper-base"), strict=True):
        heard, label = plain(transcribe(text, "da")), clip.label
        if not re.match(r"\W*[eiæ][nmtd]", text.lower()):
            label = re.sub("^[eɛ][ntd]", "", label)
        if difflib.SequenceMatcher(None, heard, label).ratio() >= LEAST_ALIKE:
            yield Clip(clip.sound, label)
