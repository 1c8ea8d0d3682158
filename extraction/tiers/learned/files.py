"""The stack as a zip of arrays. Loading it runs no code from the file."""

from collections.abc import Mapping
from typing import Any

import torch

from extraction.tiers.learned.forest import Forest
from extraction.tiers.learned.model import Linear, StackModel, Thresholds
from extraction.tiers.learned.word_network import Reader
from extraction.tiers.model_archives import packed, unpacked


def stack_as_bytes(model: StackModel) -> bytes:
    about = {"parse": model.parse, "thresholds": model.thresholds, "documents": model.documents}
    reader = {name: weights.numpy() for name, weights in model.reader.state_dict().items()}
    return packed(about, reader | model.forest._asdict())


def stack_from(content: bytes) -> StackModel:
    def build(about: dict[str, Any], arrays: Mapping[str, Any]) -> StackModel:
        reader = Reader()
        reader.load_state_dict({name: torch.tensor(arrays[name]) for name in reader.state_dict()})
        forest = Forest(*(arrays[name] for name in Forest._fields))
        thresholds = Thresholds(*about["thresholds"])
        return StackModel(reader, Linear(*about["parse"]), forest, thresholds, about["documents"])

    return unpacked(content, build)
