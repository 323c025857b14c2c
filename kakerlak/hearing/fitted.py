"""Files of fitted weights. Each names the features that it was fitted on, and is refused for any others."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from kakerlak.hearing.model.network import Affine

FOLDER = "hearing"

Arrays = Mapping[str, np.ndarray]


def _path(model: Path, name: str) -> Path:
    return model / FOLDER / f"{name}.npz"


def save(model: Path, name: str, features: str, arrays: Arrays) -> None:
    _path(model, name).parent.mkdir(parents=True, exist_ok=True)
    halved = {key: each.astype(np.float16) for key, each in arrays.items()}
    np.savez_compressed(_path(model, name), allow_pickle=False, features=np.array(features), **halved)


def load(model: Path, name: str, features: str) -> Arrays:
    with np.load(_path(model, name)) as stored:
        if str(stored["features"]) != features:
            raise ValueError(f"{name} was fitted on {stored['features']}, and not on {features}")
        return {key: stored[key].astype(np.float32) for key in stored if key != "features"}


def affine(arrays: Arrays, name: str) -> Affine:
    """A linear layer, as PyTorch names and stores it."""
    return Affine(np.ascontiguousarray(arrays[f"{name}.weight"].T), arrays[f"{name}.bias"])
