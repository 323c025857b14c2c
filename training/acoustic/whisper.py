"""The network's starting weights, taken from whisper-tiny's encoder."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.acoustic.network import Layer, Network, Shape


def _copy(whisper: dict[str, Tensor], prefix: str, modules: dict[str, nn.Module]) -> None:
    for name, module in modules.items():
        module.load_state_dict({part: whisper[f"{prefix}{name}.{part}"] for part in ("weight", "bias")})


def _copy_layer(whisper: dict[str, Tensor], prefix: str, layer: Layer) -> None:
    norms = {"self_attn_layer_norm": layer.before_attention, "final_layer_norm": layer.before_feed}
    _copy(whisper, prefix, norms | {"self_attn.out_proj": layer.attended, "fc1": layer.up, "fc2": layer.down})
    whisper = whisper | {prefix + "self_attn.k_proj.bias": torch.zeros(layer.shape.width)}  # its keys have no bias
    for part, joined in layer.key_value_query.named_parameters():
        joined.copy_(torch.cat([whisper[f"{prefix}self_attn.{which}_proj.{part}"] for which in "kvq"]))


def _refit(linear: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    """Move the layer toward the target outputs, by a ridge regression that keeps it near Whisper's."""
    inputs, residuals = inputs.flatten(0, 1), (targets - linear(inputs)).flatten(0, 1)
    centred = inputs - inputs.mean(0)
    gram = centred.T @ centred
    penalty = 0.1 * gram.diagonal().mean() * torch.eye(len(gram))
    change = torch.linalg.solve(gram + penalty, centred.T @ residuals)
    linear.weight += change.T
    linear.bias += residuals.mean(0) - inputs.mean(0) @ change


@torch.no_grad()
def from_whisper(features: Tensor) -> Network:
    """Copy Whisper's weights, and refit each windowed attention to give what Whisper's full one does on `features`."""
    stored = load_file(hf_hub_download("openai/whisper-tiny", "model.safetensors"))
    whisper = {name.removeprefix("model.encoder."): weight.float() for name, weight in stored.items()}
    network = Network(Shape())
    _copy(whisper, "", {"conv1": network.first, "conv2": network.second, "layer_norm": network.last_norm})
    full = windowed = network.embed(features)
    for number, layer in enumerate(network.layers):
        _copy_layer(whisper, f"layers.{number}.", layer)
        key, value, query = layer.project(full)
        full_attention = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        full = full + layer.attended(full_attention)
        _refit(layer.attended, layer.attend(windowed), full - windowed)
        full, windowed = layer.feed_forward(full), layer(windowed)
    return network
