"""What the heads read of a sound: its log-mel features, and some of the acoustic network's hidden layers."""

import numpy as np

from kakerlak.hearing import fitted, mel
from kakerlak.hearing.model.network import Network

# These are the heads' design, and changing one takes a new fit.
# The heads read the acoustic network up to this layer.
DEPTH = 3
# Each take is brought to this mean log-power, which is the level that the acoustic network knows best.
LOG_POWER = 20.4
# A row has two log-mel frames, the convolutions' output, and that of the last two layers.
LOG_MEL, CONVOLUTIONS, MIDDLE_LAYER, LAST_LAYER = slice(0, 160), slice(160, 544), slice(544, 928), slice(928, 1312)


def frame_features(network: Network, frames: np.ndarray, of_take: np.ndarray) -> np.ndarray:
    """A row for every 20 ms of these frames, at the gain that brings the take's frames to one level."""
    gain = LOG_POWER - np.log(np.exp(of_take.astype(np.float32)).mean())
    frames = np.asarray((frames[: len(frames) // 2 * 2].astype(np.float32) + gain).clip(mel.FLOOR), np.float32)
    layers = network.layers(frames)
    return np.hstack([frames.reshape(-1, 2 * mel.BANDS), layers[0], *layers[-2:]])


def standardised(features: np.ndarray, standard: fitted.Arrays) -> np.ndarray:
    return (features - standard["mean"]) * standard["scale"]


def log_mel_of(rows: np.ndarray, standard: fitted.Arrays) -> np.ndarray:
    """The frames of standardised rows."""
    return (rows[:, LOG_MEL] / standard["scale"][LOG_MEL] + standard["mean"][LOG_MEL]).reshape(-1, mel.BANDS)


def features_name(network: Network) -> str:
    return f"{mel.NAME}, and layers 0, {DEPTH - 1} and {DEPTH} of the network {network.checksum}"
