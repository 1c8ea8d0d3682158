"""The learned model as a zip of arrays, with its weights rounded to bytes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from extraction.tiers.learned.calibration import Calibration
from extraction.tiers.learned.model import LearnedModel
from extraction.tiers.learned.network import Network
from extraction.tiers.learned.vocabulary import Vocabulary
from extraction.tiers.model_archives import LOOSE, packed, unpacked


def networks_as_bytes(model: LearnedModel) -> bytes:
    """The calibration is kept apart, since it changes with the tagger and the rules."""
    arrays = {"vectors": model.quick.words.vectors.numpy()}
    for prefix, network in (("quick", model.quick), ("deep", model.deep)):
        for name, weights in network.state_dict().items():
            arrays |= _rounded(f"{prefix}.{name}", weights.numpy())
    return packed({"words": model.vocabulary.words, "documents": model.documents}, arrays, LOOSE)


def model_from(content: bytes, calibration: Calibration) -> LearnedModel:
    def build(about: dict[str, Any], arrays: Mapping[str, Any]) -> LearnedModel:
        vectors = torch.from_numpy(arrays["vectors"])
        quick, deep = Network(vectors, is_deep=False), Network(vectors, is_deep=True)
        for prefix, network in (("quick", quick), ("deep", deep)):
            state = {name: _restored(f"{prefix}.{name}", arrays) for name in network.state_dict()}
            network.eval().load_state_dict(state, assign=True)
        return LearnedModel(
            Vocabulary(about["words"]), quick, deep, calibration, about["documents"]
        )

    return unpacked(content, build)


def _rounded(name: str, weights: NDArray[Any]) -> dict[str, NDArray[Any]]:
    if weights.ndim == 1 or weights.dtype == np.int8:
        return {name: weights}
    steps = np.abs(weights).max(axis=1, keepdims=True).clip(1e-9) / 127
    return {name: (weights / steps).round().astype(np.int8), f"{name}.steps": steps}


def _restored(name: str, arrays: Mapping[str, Any]) -> torch.Tensor:
    steps = f"{name}.steps"
    return torch.from_numpy(arrays[name] * arrays[steps] if steps in arrays else arrays[name])
