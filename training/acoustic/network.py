"""Whisper's encoder, cut down to what Kaldi's nnet3 can compute while the sound streams in."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers.audio_utils import hertz_to_mel, mel_to_hertz

from kakerlak.audio.sound import RATE
from kakerlak.hearing import mel
from kakerlak.hearing.model.network import GELU_SLOPE, positions
from kakerlak.language.phones import UNITS


@dataclass(frozen=True)
class Shape:
    """The sizes of the network. The first three are whisper-tiny's."""

    width: int = 384
    heads: int = 6
    layers: int = 4
    back: int = 24  # frames of 20 ms that each layer's attention reaches back
    ahead: int = 4  # and ahead


def gelu(x: Tensor) -> Tensor:
    return functional.silu(x * GELU_SLOPE) / GELU_SLOPE


def _to_whisper_bands() -> tuple[Tensor, Tensor]:
    """Give the affine map from Kaldi's log-mel bands to Whisper's bands and scale."""
    mels = np.linspace(0, hertz_to_mel(RATE / 2, "slaney"), mel.BANDS + 2)[1:-1]
    centres = mel_to_hertz(mels, "slaney")
    weight = np.stack([np.interp(centres, mel.CENTRES_HZ, band) for band in np.eye(mel.BANDS)], axis=1)
    density = -np.log(mel.FILTERS.sum(axis=0) * mel.FULL_SCALE**2 * 40)  # Whisper's bins are 40 Hz apart.
    scale = 1 / (4 * np.log(10))  # Whisper's features are log10(power) / 4 + 1
    return torch.tensor(weight * scale).float(), torch.tensor(weight @ density * scale + 1).float()


class Layer(nn.Module):
    """A transformer layer whose attention sees a window of frames, and has a learnt bias for each offset in it."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.before_attention, self.before_feed = nn.LayerNorm(shape.width), nn.LayerNorm(shape.width)
        self.key_value_query = nn.Linear(shape.width, 3 * shape.width)
        self.offset_bias = nn.Parameter(torch.zeros(shape.heads, shape.back + 1 + shape.ahead))
        self.attended = nn.Linear(shape.width, shape.width)
        self.up, self.down = nn.Linear(shape.width, 4 * shape.width), nn.Linear(4 * shape.width, shape.width)

    def project(self, x: Tensor) -> Tensor:
        """Give the keys, values and queries, each as (batch, head, frame, channel)."""
        projected = self.key_value_query(self.before_attention(x))
        return projected.unflatten(2, (3, self.shape.heads, -1)).permute(2, 0, 3, 1, 4)

    def feed_forward(self, x: Tensor) -> Tensor:
        return x + self.down(gelu(self.up(self.before_feed(x))))

    def attend(self, x: Tensor) -> Tensor:
        """As in Kaldi, keys and values are zero before the start. After the end, the last frame's stand in."""
        back, ahead, frames = self.shape.back, self.shape.ahead, x.shape[1]
        key, value, query = self.project(x)
        key, value = (
            functional.pad(torch.cat([part, part[:, :, -1:].expand(-1, -1, ahead, -1)], 2), (0, 0, back, 0))
            for part in (key, value)
        )
        # Rows that are one too long, read back at their true length, shift by one each: a band along the diagonal.
        rows = functional.pad(self.offset_bias, (0, frames), value=-torch.inf)[:, None].expand(-1, frames, -1)
        band = rows.flatten(1)[:, :-frames].unflatten(1, (frames, -1))
        weights = (query * query.shape[-1] ** -0.5 @ key.transpose(2, 3) + band).softmax(-1)
        return (weights @ value).transpose(1, 2).flatten(2)

    def forward(self, x: Tensor) -> Tensor:
        return self.feed_forward(x + self.attended(self.attend(x)))


class Network(nn.Module):
    """Takes log-mel frames of 10 ms, and gives the log-probability of each of `UNITS` for every second frame."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.bands = nn.Linear(mel.BANDS, mel.BANDS)
        self.bands.weight.data, self.bands.bias.data = _to_whisper_bands()
        self.first, self.second = nn.Conv1d(mel.BANDS, shape.width, 3), nn.Conv1d(shape.width, shape.width, 3, 2)
        for frozen in (self.bands, self.first, self.second):
            frozen.requires_grad_(False)
        self.layers = nn.Sequential(*(Layer(shape) for _ in range(shape.layers)))
        self.last_norm, self.head = nn.LayerNorm(shape.width), nn.Linear(shape.width, len(UNITS))

    def embed(self, features: Tensor) -> Tensor:
        x = functional.pad(self.bands(features.clamp(min=mel.FLOOR)).transpose(1, 2), (2, 2), mode="replicate")
        x = gelu(self.second(gelu(self.first(x)))).transpose(1, 2)
        return x + torch.from_numpy(positions(*x.shape[1:])).to(x.device)

    def forward(self, features: Tensor) -> Tensor:
        return self.head(self.last_norm(self.layers(self.embed(features)))).log_softmax(-1)
