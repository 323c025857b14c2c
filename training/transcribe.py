"""Model-made labels for the Danish recordings that come without a text."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from kakerlak.sound import RATE, Sound, at_level, trimmed
from training.clips import Clip, manifest, read
from training.recordings import said

TEACHER = "openai/whisper-small"
GAP = RATE


def _windows(sounds: list[Sound]) -> Iterator[list[Sound]]:
    """Whisper pays for 30 seconds however little it hears, so it gets many clips at once."""
    window: list[Sound] = []
    for sound in sounds:
        if sum(len(each) + GAP for each in [*window, sound]) > 28 * RATE:
            yield window
            window = []
        window.append(sound)
    yield window


def untranscribed_danish(data: Path) -> Iterator[Clip]:
    processor = WhisperProcessor.from_pretrained(TEACHER)
    model = WhisperForConditionalGeneration.from_pretrained(TEACHER, attn_implementation="eager")
    digits = [number for token, number in processor.tokenizer.get_vocab().items() if re.fullmatch(r"Ġ?\d+", token)]
    model.generation_config.suppress_tokens = [*model.generation_config.suppress_tokens, *digits]  # spell them out
    folders = sorted(data.glob("*-da-untranscribed"))
    sounds = [trimmed(read(folder / row["path"]), 35) for folder in folders for row in manifest(folder)]
    for window in _windows([at_level(sound, -22) for sound in sounds if len(sound) < 7 * RATE]):
        joined = np.concatenate([np.pad(sound, (GAP // 2, GAP // 2)) for sound in window])
        ends = np.cumsum([len(sound) + GAP for sound in window]) / RATE
        heard = processor(joined, sampling_rate=RATE, return_tensors="pt", return_attention_mask=True)
        with torch.no_grad():
            result = model.generate(**heard, language="da", return_token_timestamps=True)
        tokens: list[list[int]] = [[] for _ in window]
        for token, time in zip(result["sequences"][0].tolist(), result["token_timestamps"][0].tolist(), strict=True):
            tokens[min(int(np.searchsorted(ends, time - 0.2)), len(window) - 1)].append(token)
        for sound, own in zip(window, tokens, strict=True):
            text = processor.decode(own, skip_special_tokens=True)
            print(f"{len(sound) / RATE:.1f} {text}", flush=True)
            yield from said(sound, text, "da")
