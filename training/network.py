"""Whisper's encoder, cut down to what Kaldi's nnet3 can compute while the sound streams in."""

from dataclasses import dataclass

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from kakerlak.hearing import mel
from kakerlak.language.phones import UNITS

GELU_SLOPE = 1.702  # GELU is x * sigmoid(1.702 x) here, which Kaldi has components for
QUIETEST = 3.0  # features are raised to this, about one bit of noise: a noise gate's zeros would be far below


@dataclass(frozen=True)
class Shape:
    width: int = 384
    heads: int = 6
    layers: int = 4
    back: int = 24  # frames of 20 ms that each layer's attention reaches
    ahead: int = 4


def gelu(x: Tensor) -> Tensor:
    return functional.silu(x * GELU_SLOPE) / GELU_SLOPE


def positions(frames: Tensor, width: int) -> Tensor:
    """Whisper's sines and cosines. An utterance starts at frame 0."""
    angles = frames[:, None] * turn_rates(width).to(frames.device)
    return torch.cat([angles.sin(), angles.cos()], 1)


def turn_rates(width: int) -> Tensor:
    return 10_000 ** -torch.linspace(0, 1, width // 2)


def _to_whisper_bands() -> tuple[Tensor, Tensor]:
    """The affine map from Kaldi's log-mel bands to Whisper's bands and scale."""
    steps = np.linspace(0, 15 + 27 * np.log(8) / np.log(6.4), mel.BANDS + 2)[1:-1]
    centres = np.where(steps < 15, steps * 200 / 3, 1000 * 6.4 ** ((steps - 15) / 27))
    weight = np.stack([np.interp(centres, mel.CENTRES_HZ, band) for band in np.eye(mel.BANDS)], axis=1)
    density = -np.log(mel.FILTERS.sum(axis=0) * mel.FULL_SCALE**2 * 40)
    scale = 1 / (4 * np.log(10))
    return torch.tensor(weight * scale).float(), torch.tensor(weight @ density * scale + 1).float()


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.before_attention, self.before_feed = nn.LayerNorm(shape.width), nn.LayerNorm(shape.width)
        self.key_value_query = nn.Linear(shape.width, 3 * shape.width)
        self.offset_bias = nn.Parameter(torch.zeros(shape.heads, shape.back + 1 + shape.ahead))
        self.attended = nn.Linear(shape.width, shape.width)
        self.up, self.down = nn.Linear(shape.width, 4 * shape.width), nn.Linear(4 * shape.width, shape.width)

    def project(self, x: Tensor) -> Tensor:
        """Keys, values and queries, each as (batch, head, frame, channel)."""
        return (
            self.key_value_query(self.before_attention(x))
            .unflatten(2, (3, self.shape.heads, -1))
            .permute(2, 0, 3, 1, 4)
        )

    def feed_forward(self, x: Tensor) -> Tensor:
        hidden = functional.linear(self.before_feed(x), self.up.weight * GELU_SLOPE, self.up.bias * GELU_SLOPE)
        return x + functional.linear(functional.silu(hidden), self.down.weight / GELU_SLOPE, self.down.bias)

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
    """Log-mel frames of 10 ms in, and for every second frame the log-probability of each of `UNITS` out."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.bands = nn.Linear(mel.BANDS, mel.BANDS)
        self.bands.weight.data, self.bands.bias.data = _to_whisper_bands()
        self.first, self.second = nn.Conv1d(mel.BANDS, shape.width, 3), nn.Conv1d(shape.width, shape.width, 3, 2)
        for frozen in (self.bands, self.first, self.second):
            frozen.requires_grad_(False)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.last_norm = nn.LayerNorm(shape.width)
        self.head = nn.Linear(shape.width, len(UNITS))

    def embed(self, features: Tensor) -> Tensor:
        x = functional.pad(self.bands(features.clamp(min=QUIETEST)).transpose(1, 2), (2, 2), mode="replicate")
        x = gelu(self.second(gelu(self.first(x)))).transpose(1, 2)
        return x + positions(torch.arange(x.shape[1], device=x.device), self.shape.width)

    def forward(self, features: Tensor) -> Tensor:
        x = self.embed(features)
        for layer in self.layers:
            x = layer(x)
        return self.head(self.last_norm(x)).log_softmax(-1)


@torch.no_grad()
def from_whisper(speech: Tensor) -> Network:
    """Start from whisper-tiny. On the features in `speech`, the windowed attention is fitted to Whisper's."""
    stored = load_file(hf_hub_download("openai/whisper-tiny", "model.safetensors"))
    whisper = {name.removeprefix("model.encoder."): weight.float() for name, weight in stored.items()}
    network = Network(Shape())

    def copy(module: nn.Module, name: str) -> None:
        module.load_state_dict({part: whisper[f"{name}.{part}"] for part in ("weight", "bias")})

    for module, name in ((network.first, "conv1"), (network.second, "conv2"), (network.last_norm, "layer_norm")):
        copy(module, name)
    whole = windowed = network.embed(speech)
    for number, layer in enumerate(network.layers):
        at = f"layers.{number}."
        for module, name in (
            (layer.before_attention, "self_attn_layer_norm"),
            (layer.attended, "self_attn.out_proj"),
            (layer.before_feed, "final_layer_norm"),
            (layer.up, "fc1"),
            (layer.down, "fc2"),
        ):
            copy(module, at + name)
        whisper[at + "self_attn.k_proj.bias"] = torch.zeros(network.shape.width)
        for part, joined in layer.key_value_query.named_parameters():
            joined.copy_(torch.cat([whisper[f"{at}self_attn.{which}_proj.{part}"] for which in "kvq"]))
        key, value, query = layer.project(whole)
        whole = whole + layer.attended(
            functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        )
        _refit(layer.attended, layer.attend(windowed), whole - windowed)
        whole, windowed = layer.feed_forward(whole), layer(windowed)
    return network


def _refit(linear: nn.Linear, inputs: Tensor, wanted: Tensor) -> None:
    """Move the layer toward the wanted outputs, by ridge regression."""
    inputs, missing = inputs.flatten(0, 1), (wanted - linear(inputs)).flatten(0, 1)
    centred = inputs - inputs.mean(0)
    gram = centred.T @ centred
    change = torch.linalg.solve(gram + 0.1 * gram.diagonal().mean() * torch.eye(len(gram)), centred.T @ missing)
    linear.weight += change.T
    linear.bias += missing.mean(0) - inputs.mean(0) @ change
