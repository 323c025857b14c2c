"""Write the network out as a model folder that stock Vosk loads."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from kakerlak.hearing import mel
from kakerlak.hearing.model.network import GELU_SLOPE, LONGEST_TIMESCALE_FRAMES
from kakerlak.language.phones import PHONES, UNITS
from training.acoustic.kaldi import Nnet
from training.acoustic.network import Layer, Network

# The weight and the bias of a linear layer.
Affine = tuple[np.ndarray, np.ndarray]

# These options make Kaldi compute the features that `kakerlak.hearing.mel` does.
FEATURE_OPTIONS = f"""--num-mel-bins={mel.BANDS} --low-freq={mel.LOWEST_HZ} --high-freq={mel.HIGHEST_HZ}
    --window-type=hanning --preemphasis-coefficient=0 --remove-dc-offset=false --dither=0"""
# The lattice beam is as wide as the margins that the referee needs; twice that costs half a second. Phone 1 is blank.
DECODER_OPTIONS = """--frame-subsampling-factor=2 --frames-per-chunk=40 --acoustic-scale=1.0 --beam=18
    --lattice-beam=12 --max-active=3000 --determinize-max-delay=400 --endpoint.silence-phones=1"""


def _affine(module: nn.Module) -> Affine:
    weight, bias = (part.detach().double().numpy() for part in (module.weight, module.bias))
    return (weight.transpose(0, 2, 1).reshape(len(weight), -1) if weight.ndim == 3 else weight), bias


def _with_norm_folded_in(norm: nn.Module, module: nn.Module, scale: float = 1) -> Affine:
    """Give a linear layer with the gain and bias of the LayerNorm before it folded in."""
    (gain, shift), (weight, bias) = _affine(norm), _affine(module)
    return scale * weight * gain, scale * (weight @ shift + bias)


def _centred(weight: np.ndarray, bias: np.ndarray) -> Affine:
    """Kaldi's Normalize takes no mean off, so all that is added to the residual stream has none."""
    return weight - weight.mean(axis=0), bias - bias.mean()


def _three_frames(node: str) -> str:
    return f"Append(Offset({node}, -1), {node}, Offset({node}, 1))"


def _convolutions(nnet: Nnet, network: Network) -> str:
    width = network.shape.width
    x = nnet.affine("input", np.eye(mel.BANDS), np.full(mel.BANDS, -mel.FLOOR), exact=True)
    weight, bias = _affine(network.bands)
    x = nnet.nonlinear("RectifiedLinear", x, mel.BANDS)
    x = nnet.affine(x, weight, bias + mel.FLOOR * weight.sum(1), exact=True)
    weight, bias = _affine(network.first)
    x = nnet.silu(nnet.affine(_three_frames(x), GELU_SLOPE * weight, GELU_SLOPE * bias, exact=True), width)
    weight, bias = _affine(network.second)
    x = nnet.silu(nnet.affine(_three_frames(x), weight, GELU_SLOPE * bias), width)
    return _with_positions(nnet, x, width)


def _with_positions(nnet: Nnet, x: str, width: int) -> str:
    """A node gives how far the position encoding has moved from before the start, by rotating its own last output.

    It also reads `x`, with no weight, so that it begins where the sound does.
    """
    rates = LONGEST_TIMESCALE_FRAMES ** -np.linspace(0, 1, width // 2)
    cos, sin, start = np.diag(np.cos(rates)), np.diag(np.sin(rates)), np.append(np.sin(-rates), np.cos(rates))
    rotation, both = np.block([[cos, sin], [-sin, cos]]), np.hstack([np.eye(width) / GELU_SLOPE, np.eye(width)])
    source = f"Append({nnet.first_dimension(x)}, IfDefined(Offset({nnet.next_name('FixedAffine')}, -2)))"
    moved = nnet.affine(source, np.pad(rotation, ((0, 0), (1, 0))), rotation @ start - start, exact=True)
    return nnet.affine(f"Append({x}, {moved})", *_centred(both, start), exact=True)


def _layer(nnet: Nnet, x: str, layer: Layer) -> str:
    width, heads = layer.shape.width, layer.shape.heads
    offsets = layer.offset_bias.detach().numpy()
    weight, bias = _with_norm_folded_in(layer.before_attention, layer.key_value_query)
    # Kaldi wants key, value, query and the offsets' biases, head by head.
    weight = weight.reshape(3, heads, -1, width).transpose(1, 0, 2, 3).reshape(heads, -1, width)
    weight = np.concatenate([weight, np.zeros((*offsets.shape, width))], axis=1).reshape(-1, width)
    bias = np.concatenate([bias.reshape(3, heads, -1).transpose(1, 0, 2).reshape(heads, -1), offsets], axis=1).ravel()
    inputs = nnet.affine(nnet.normalise(x, width), weight, bias)
    attended = nnet.attention(inputs, heads, width // heads, layer.shape.back, layer.shape.ahead)
    x = nnet.sum(x, nnet.affine(attended, *_centred(*_affine(layer.attended))), width)
    hidden = nnet.affine(nnet.normalise(x, width), *_with_norm_folded_in(layer.before_feed, layer.up, GELU_SLOPE))
    weight, bias = _affine(layer.down)
    return nnet.sum(x, nnet.affine(nnet.silu(hidden, 4 * width), *_centred(weight / GELU_SLOPE, bias)), width)


@torch.no_grad()
def priors(network: Network, features: Iterable[torch.Tensor]) -> np.ndarray:
    """How common each unit is, which Vosk divides its probability by, so that a faint word does not lose to the blank.

    A phone of ordinary frequency gains 3 nats a frame, and a rare one more, but not all that it lacks.
    """
    log_mean = torch.cat([network(batch).exp().flatten(0, 1) for batch in features]).mean(0).log().numpy()
    is_phone = np.array([unit in PHONES for unit in UNITS])
    return np.exp(np.where(is_phone, 0.6 * (log_mean - log_mean[is_phone].mean()) - 3, 0))


def export(network: Network, unit_priors: np.ndarray, folder: Path) -> None:
    """Write the acoustic model and its settings. The game writes the word graph itself."""
    nnet = Nnet(mel.BANDS)
    x = _convolutions(nnet, network)
    for layer in network.layers:
        x = _layer(nnet, x, layer)
    x = nnet.normalise(x, network.shape.width)
    x = nnet.affine(x, *_with_norm_folded_in(network.last_norm, network.head), exact=True)
    files = {
        "am/final.mdl": nnet.model(nnet.nonlinear("LogSoftmax", x, len(UNITS)), unit_priors),
        "am/units.txt": UNITS.encode(),
        "conf/fbank.conf": "\n".join([*FEATURE_OPTIONS.split(), ""]).encode(),
        "conf/model.conf": "\n".join([*DECODER_OPTIONS.split(), ""]).encode(),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
