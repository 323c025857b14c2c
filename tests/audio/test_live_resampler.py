"""A live stream is resampled as a file is, but no block is held back."""

import numpy as np
import pytest
import soxr

from kakerlak.audio.blocks import Blocks
from kakerlak.audio.live_resampler import DELAY_SECONDS
from kakerlak.audio.sound import BLOCK, RATE, dbfs, resampled
from simulation import sounds


def live(sound, rate, frames):
    blocks = Blocks(rate, 1, live=True)
    return [blocks.cut(sound[at : at + frames, None]) for at in range(0, len(sound), frames)]


@pytest.mark.parametrize("rate", [22_050, 44_100, 48_000, 96_000])
def test_each_callback_gives_its_block_at_once_and_the_sound_is_that_of_a_file(rate):
    sound = resampled(sounds.in_a_room(sounds.said("svamp"), sounds.said("slurp")), RATE, rate)
    cut = live(sound, rate, rate * BLOCK // RATE)
    assert {len(blocks) for blocks in cut[:-1]} == {1}
    heard = np.concatenate([blocks[0] for blocks in cut[:-1]])[round(DELAY_SECONDS * RATE) :]
    from_a_file = soxr.resample(sound, rate, RATE, "MQ")[: len(heard)]
    assert (heard.dtype, dbfs(heard - from_a_file) < dbfs(from_a_file) - 35) == (np.float32, True)


@pytest.mark.parametrize(("hertz", "lowest", "highest"), [(100, -0.1, 0.1), (7_300, -0.1, 0.1), (8_100, -200, -70)])
def test_what_hearing_uses_passes_and_nothing_folds_back(hertz, lowest, highest):
    tone = np.sin(2 * np.pi * hertz * np.arange(48_000) / 48_000).astype(np.float32)
    heard = np.concatenate([block for blocks in live(tone, 48_000, 777) for block in blocks])
    assert len(heard) == RATE
    assert lowest < dbfs(heard[BLOCK:]) - dbfs(tone) < highest


@pytest.mark.parametrize("rate", [8_000, 11_025, 16_000])
def test_a_low_rate_is_heard_too(rate):
    hum = resampled(sounds.hum(), RATE, rate)
    heard = [block for blocks in live(np.pad(hum, (0, rate)), rate, rate // 50) for block in blocks]
    assert dbfs(np.concatenate(heard)[: len(sounds.hum())]) == pytest.approx(dbfs(hum), abs=0.1)
